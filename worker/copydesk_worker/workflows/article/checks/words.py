"""Text as words: without its markup, counted, and compared."""

import re
import unicodedata
from itertools import islice

from copydesk_core.base.remembered import remembered
from copydesk_core.base.text import UNSPACED
from copydesk_core.library.terms import ascii_words

CITATION = re.compile(r"\[([0-9]{1,3})\]")
# A source's own marks, as in Wikipedia. They are no figures, and can stand in the middle of a quotation.
FOOTNOTE = re.compile(r"\[(?:\d{1,3}|citation needed)\]")
INLINE_CODE = re.compile(r"(?<![`\\])(?:`[^`\n]+`|``(?!`)[^\n]+?(?<!`)``)(?!`)")
HAN = re.compile(f"[{UNSPACED}]")

_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&nbsp;": " "}
_MARKUP = re.compile("|".join(_ENTITIES) + r"|(?P<times>\*(?<=\d\*)(?=\d))|[*\\\u200b\u00ad\ufeff]")
_LIST_NUMBER = re.compile(r"^[ >]{0,12}\d{1,3}[.)] ", re.MULTILINE)
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_ACCENTED = re.compile("[^\x00-\x7f\u4e00-\u9fff\u3001-\u3011“”‘’，：；！？（）]")
# Thai, Lao, Burmese and Khmer have no spaces either. Their words are about five characters long.
_UNBROKEN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_WORD = re.compile(rf"[{UNSPACED}]|[{_UNBROKEN}]{{1,5}}|[^\W_][^\s|—\u3000-\u303f\uff00-\uff0f{UNSPACED}]*")


def plain(text: str) -> str:
    if not any(mark in text for mark in "&*\\\u200b\u00ad\ufeff"):
        return text
    return _MARKUP.sub(lambda mark: "×" if mark.lastgroup else _ENTITIES.get(mark[0], ""), text)


@remembered(megabytes=1)
def count_words(text: str) -> int:
    """Han and kana count by the character. Citation marks and markup do not count."""
    return len(_WORD.findall(plain(_LIST_NUMBER.sub("", CITATION.sub("", text)))))


def tokens(text: str) -> list[str]:
    """Words and Han characters, the same whatever the case, the accents and the punctuation."""
    text = folded(text)
    return ascii_words(text) if text.isascii() else _TOKEN.findall(text)


def folded(text: str) -> str:
    """Without case and accents."""
    # Normalising sorts each run of accents, which takes quadratic time, so it sees one character at a time.
    return (text if text.isascii() else _ACCENTED.sub(lambda each: _bare(each[0]), text)).casefold()


def placed_tokens(text: str) -> list[str]:
    """As `tokens`, but one for each word as it is written, so that `span` can find them."""
    return list(map(_as_token, _TOKEN.findall(text)))


def span(text: str, first: int, count: int) -> tuple[int, int]:
    """Where this run of its `placed_tokens` starts and ends."""
    run = list(islice(_TOKEN.finditer(text), first, first + count))
    return run[0].start(), run[-1].end()


@remembered(megabytes=2)
def _as_token(word: str) -> str:
    return "".join(tokens(word))


@remembered(megabytes=2)
def _bare(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character)
    return "".join(part for part in parts if not unicodedata.combining(part))


def shorten(text: str, limit: int = 80) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else text[:limit].rstrip() + "…"
