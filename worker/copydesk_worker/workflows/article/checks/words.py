"""Text as words: without its markup, counted, and compared."""

import re
import unicodedata
from collections.abc import Callable
from typing import Generic, TypeVar

from copydesk_core.base.text import UNSPACED
from copydesk_core.library.terms import TYPOGRAPHY

CITATION = re.compile(r"\[([0-9]{1,3})\]")
# A source's own marks, as in Wikipedia. They are no figures, and can stand in the middle of a quotation.
FOOTNOTE = re.compile(r"\[(?:\d{1,3}|citation needed)\]")
INLINE_CODE = re.compile(r"(?<![`\\])(?:`[^`\n]+`|``(?!`)[^\n]+?(?<!`)``)(?!`)")
HAN = re.compile(f"[{UNSPACED}]")

_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&nbsp;": " "}
_MARKUP = re.compile("|".join(_ENTITIES) + r"|(?P<times>\*(?<=\d\*)(?=\d))|[*\\\u200b\u00ad\ufeff]")
_LIST_NUMBER = re.compile(r"^[ >]{0,12}\d{1,3}[.)] ", re.MULTILINE)
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_SPACED = bytes(code if chr(code).isalnum() else 32 for code in range(256))
_ACCENTED = re.compile("[^\x00-\x7f\u4e00-\u9fff\u3001-\u3011“”‘’，：；！？（）]")
# Thai, Lao, Burmese and Khmer have no spaces either. Their words are about five characters long.
_UNBROKEN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_WORD = re.compile(rf"[{UNSPACED}]|[{_UNBROKEN}]{{1,5}}|[^\W_][^\s|—\u3000-\u303f\uff00-\uff0f{UNSPACED}]*")


_T = TypeVar("_T")
_MOST_REMEMBERED = 2**16


class _Answers(dict[str, _T], Generic[_T]):
    def __init__(self, function: Callable[[str], _T]) -> None:
        self._function = function

    def __missing__(self, word: str) -> _T:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        answer = self[word] = self._function(word)
        return answer


def remembered(function: Callable[[str], _T]) -> Callable[[str], _T]:
    """For what is asked of every word of a source. It takes half the time of `lru_cache`, which keeps an order."""
    return _Answers(function).__getitem__


def plain(text: str) -> str:
    if not any(mark in text for mark in "&*\\\u200b\u00ad\ufeff"):
        return text
    return _MARKUP.sub(lambda mark: "×" if mark.lastgroup else _ENTITIES.get(mark[0], ""), text)


def count_words(text: str) -> int:
    """Han and kana count by the character. Citation marks and markup do not count."""
    return len(_WORD.findall(plain(_LIST_NUMBER.sub("", CITATION.sub("", text)))))


def tokens(text: str) -> list[str]:
    """Words and Han characters, the same whatever the case, the accents and the punctuation."""
    text = folded(text if text.isascii() else TYPOGRAPHY.sub(" ", text))
    return ascii_words(text) if text.isascii() else _TOKEN.findall(text)


def ascii_words(text: str) -> list[str]:
    """Its runs of English letters and digits, found several times as fast as by a pattern."""
    return text.encode("ascii", "replace").translate(_SPACED).decode().split()


def folded(text: str) -> str:
    """Without case and accents."""
    # Normalising sorts each run of accents, which takes quadratic time, so it sees one character at a time.
    return (text if text.isascii() else _ACCENTED.sub(lambda each: _bare(each[0]), text)).casefold()


def spans(text: str) -> list[tuple[str, int, int]]:
    """As `tokens`, each with its start and end."""
    return [(_as_token(word[0]), *word.span()) for word in _TOKEN.finditer(text)]


@remembered
def _as_token(word: str) -> str:
    return "".join(tokens(word))


@remembered
def _bare(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character)
    return "".join(part for part in parts if not unicodedata.combining(part))


def shorten(text: str, limit: int = 80) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else text[:limit].rstrip() + "…"
