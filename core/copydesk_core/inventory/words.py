"""The words that say what a title or a text is about, in English and Chinese."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import Stemmer

from copydesk_core.base.text import UNSPACED
from copydesk_core.library.terms import folded

Weights = dict[str, float]
"""From 0 to 1, how much a post is about each term."""

_LISTS = tomllib.loads(folded(Path(__file__).with_name("words.toml").read_text(encoding="utf-8")))
_EMPTY = frozenset(_LISTS["english"]["empty"].split())
_CHINESE = dict.fromkeys(_LISTS["chinese"]["empty"].split(), " ") | {
    word: group.split()[0] for group in _LISTS["chinese"]["alike"] for word in group.split()
}
_IN_CHINESE = re.compile("|".join(sorted(_CHINESE, key=len, reverse=True)))
_WORD = re.compile(rf"(?P<run>[{UNSPACED}]+)|[^\W_{UNSPACED}]+(?:\.\d+)*(?:\+\+|#)?")
_ENDING = r"(?<=\w)['’](?:s|t|re|ve|ll|d|m)\b"
# The 7 of "7 tips" and of "7个技巧".
_COUNT = (
    r"(?<=\btop )\d+|(?<![\w.])\d+(?= best| (?:\w+ ){0,2}(?:tips|ways|steps|reasons|ideas|things|mistakes|benefits))"
    r"|(?<!\d)\d+ ?[个种条招大]"
)
_NOISE = re.compile(f"{_ENDING}|{_COUNT}", re.IGNORECASE)
# Spelled so, these are no empty words, as in "vitamin A".
_NAME = re.compile(r"(?:IT|US|WHO|(?:(?<=[a-z] )|(?<=[^\x00-~]))A)(?![A-Za-z])")
_LONGEST_WORD = 40
# A long post mentions nearly everything once.
_MOST_TERMS = 150


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # The stemmer knows only the American endings, and cannot be shared between threads.
    american = re.sub(
        r"(?<=\w{3})is(?=e[drs]?s?$|ing$|ation)",
        "iz",
        re.sub(r"(?<=\w{3})our(?=(?:s|ite|ites|ed|ing|ful|al)?$)", "or", word),
    )
    return str(Stemmer.Stemmer("english", 0).stemWord(american))


_ALIKE = {_stem(word): _stem(group.split()[0]) for group in _LISTS["english"]["alike"] for word in group.split()}
LIGHT = frozenset(_stem(word) for each in _LISTS.values() for word in each["light"].split())
GENERAL = frozenset(_ALIKE.values()).union(*_CHINESE.values())
"""Such as "cause" and "symptom", which titles on any subject have, however few of one site's do."""


def is_character(term: str) -> bool:
    return len(term) == 1 and "\u3040" <= term <= "\ufaff"


def phrases(text: str) -> list[list[str]]:
    """Each is a word's stem by itself, or a run of Chinese characters, since nothing marks where their words end."""
    plain = _IN_CHINESE.sub(lambda found: _CHINESE[found[0]], _NOISE.sub("", folded(text)))
    found = []
    for word in _WORD.finditer(plain):
        if word["run"]:
            found.append(list(word[0]))
        elif (lower := word[0].casefold()) not in _EMPTY or _NAME.match(plain, word.start()):
            stem = _stem(lower[:_LONGEST_WORD])
            found.append([_ALIKE.get(stem, stem)])
    return found


def terms(text: str) -> list[str]:
    """Stems, and Chinese characters singly and in pairs."""
    return [term for phrase in phrases(text) for term in (*phrase, *map("".join, pairwise(phrase)))]


def spelling(title: str) -> str:
    """The same for titles that differ only in case, spaces and punctuation."""
    return re.sub(r"(?!(?<=\d)\.\d)[^\w+#]", "", folded(title).casefold()) or title


def weights(title: str, headings: Iterable[str] = (), text: str = "") -> Weights:
    """The weightiest first. What a post is about comes up early, and often."""
    counts = Counter(terms(text))
    counts.update({*terms(text.partition("\n\n")[0][:400]), *terms("\n".join(headings))})
    most = _MOST_TERMS * (2 if any(map(is_character, counts)) else 1)
    common = counts.most_common(most)
    own = dict.fromkeys(terms(title), 1.0)
    once = max(counts.total() / most, 1) ** 0.5
    return own | {term: round(min(0.55 * (n / once) ** 0.4, 0.9), 2) for term, n in common if term not in own}
