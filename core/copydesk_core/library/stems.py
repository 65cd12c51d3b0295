"""Stems for languages other than English, which are indexed beside a passage's terms.

Each bears its language, as in de0haus. A query is too short to tell its own, so it is stemmed in all of them."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

import regex
import Stemmer

from copydesk_core.base.languages import language_of
from copydesk_core.upstream.stop_words import stop_words

_BY_SCRIPT = {
    "LATIN": "ca cs da de es et eu fi fr ga hu id it lt nl no pl pt ro sv tr",
    "CYRILLIC": "ru sr",
    "ARABIC": "ar fa",
    "DEVANAGARI": "hi ne",
    "GREEK": "el",
    "ARMENIAN": "hy",
    "TAMIL": "ta",
}
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]{2,40}")
_SAMPLE = 4000
_ALSO_ELSEWHERE = {"was", "had", "will", "over", "for", "her", "has", "are"}


def languages_of(text: str) -> list[str]:
    """Those whose stems suit a document. A short one may get two, which costs little, where a wrong one finds less."""
    import chardet

    sample = " ".join(text[start : start + _SAMPLE // 8] for start in range(0, len(text), max(len(text), _SAMPLE) // 8))
    if language_of(sample) or not (words := _words(sample)):
        return []
    ((script, _),) = Counter(map(_script, words)).most_common(1)
    if not (possible := _BY_SCRIPT.get(script, "").split()):
        return []
    said = regex.findall(r"\p{L}+", sample.lower())
    votes = Counter({language: sum(word in common for word in said) for language, common in _common_words().items()})
    most = max(votes.values())
    # "I", "to" and "a" are Polish and Czech too.
    english = sum(word in _common_words()["en"] and word not in _ALSO_ELSEWHERE for word in words) / len(words)
    if english > 0.1 or (votes["en"] == most and (english > 0.02 or (sample.isascii() and (most or len(words) < 4)))):
        return []
    # Neighbours share their commonest words, and chardet, which goes by pairs of letters, errs on a short text.
    voted = [language for language, count in votes.items() if count == most > 0] if script == "LATIN" else possible[:1]
    guessed = chardet.detect(sample.encode())["language"]
    return [language for language in possible if language in voted or language == guessed]


def stems(text: str, languages: Iterable[str] | None = None) -> list[tuple[str, str]]:
    """Each stem with its word. Without `languages`, in each that has the word's script."""
    by_script: dict[str, list[str]] = {}
    for word in _words(text) if languages is None or languages else ():
        by_script.setdefault(_script(word), []).append(word)
    return [
        (f"{language}0{stem}", word)
        for script, words in by_script.items()
        for language in _BY_SCRIPT.get(script, "").split()
        if languages is None or language in languages
        for stem, word in zip(Stemmer.Stemmer(language, 0).stemWords(words), words, strict=True)
    ]


def _words(text: str) -> list[str]:
    return list(_WORD.findall(unicodedata.normalize("NFKC", text).replace("İ", "i").replace("\xad", "").lower()))


def _script(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0]


@cache
def _common_words() -> dict[str, frozenset[str]]:
    names = {"en": "EN_PLUS", "da": "DANISH", "nl": "DUTCH", "fr": "FRENCH", "de": "GERMAN", "it": "ITALIAN"}
    names |= {"no": "NORWEGIAN", "pt": "PORTUGUESE", "es": "SPANISH", "sv": "SWEDISH", "tr": "TURKISH"}
    return {language: stop_words(name) for language, name in names.items()}
