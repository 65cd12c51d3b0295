"""House style: the words, phrases and patterns that a profile bans."""

import re
from collections.abc import Sequence
from functools import lru_cache

import regex

from copydesk_core.base.markdown import ADDRESS, without_code
from copydesk_core.base.text import UNSPACED
from copydesk_core.settings.banned import pattern_of
from copydesk_worker.workflows.article.checks.words import CITATION, plain, shorten

# Thai and its neighbours have no spaces either, and Korean joins its particles to the word.
_SPACED_LETTER = rf"[^\W_{UNSPACED}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\uac00-\ud7af]"
_NOT_WORDS = re.compile(rf" ?{CITATION.pattern}|\]\([^()\s]*\)|{ADDRESS.pattern}")
_BLOCK_START = re.compile(r"(?:\A|\n)[ >]*(?:#+|[-+]|\d{1,3}[.)]) |\n[ \t]*(?=\n)")
_SECONDS = 0.25
# An article has hundreds of sentences, so a pattern that has run out of time once gets far less from then on.
_SECONDS_IF_SLOW = 0.005
_slow: set[str] = set()


def found(text: str, banned: Sequence[str]) -> list[str]:
    """A finding for each entry that the text has outside its code. `text` is Markdown."""
    if not banned:
        return []
    shown = plain(_NOT_WORDS.sub("", re.sub("`+", "\ufffc", without_code(text))))
    prose = "\n".join(" ".join(block.split()) for block in _BLOCK_START.split(shown))
    findings = []
    for entry in banned:
        try:
            words = _matches(entry, prose)
        except TimeoutError:
            _slow.add(entry)
            findings.append(f"Not checked: the pattern {entry} in `banned` takes too long. Simplify it.")
            continue
        if named := ", ".join(f'"{shorten(each)}"' for each in list(dict.fromkeys(words))[:5]):
            findings.append(f"The house style bans {named}. Say it another way.")
    return list(dict.fromkeys(findings))


def _matches(entry: str, prose: str) -> list[str]:
    if (pattern := pattern_of(entry)) is None:
        return _whole(entry).findall(prose)
    seconds = _SECONDS_IF_SLOW if entry in _slow else _SECONDS
    either = (match[0] for match in regex.finditer(pattern, prose, regex.I | regex.M, timeout=seconds))
    return [each for each in either if each.strip()]


@lru_cache(4096)
def _whole(phrase: str) -> re.Pattern[str]:
    words = re.sub("['’]", "['’]", re.escape(" ".join(phrase.split())))
    before = f"(?<!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, phrase[:1]) else ""
    after = f"(?!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, phrase[-1:]) else ""
    return re.compile(before + words + after, re.IGNORECASE)
