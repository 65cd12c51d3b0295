"""The terms by which a passage is found."""

import re
import unicodedata
from functools import cache
from itertools import pairwise
from threading import local
from typing import Any

from copydesk_core.base.text import UNSPACED

MAX_QUERY = 2000
# All that keeps most English texts from being ASCII.
_TYPOGRAPHY = re.compile("[‘’“”–—…›→\xa0]")
_LOWER_CASE = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))
# A stemmer must not be shared among threads.
_OWN = local()


def terms(text: str) -> str:
    """Prepare text for Postgres, which stems English but cannot split Chinese.

    That is indexed in pairs, since most words have two characters, and singly, since some (茶) have one.
    """

    def pieces(match: re.Match[str]) -> str:
        return " ".join(["", *match[0], *map("".join, pairwise(match[0])), ""])

    return re.sub(f"[{UNSPACED}]+", pieces, re.sub(r"[\W_]+", " ", folded(text)))


def words(text: str) -> list[str]:
    """Its `terms`, in lower case. For English this is much faster."""
    plain = text if text.isascii() else _TYPOGRAPHY.sub(" ", text)
    return ascii_words(plain) if plain.isascii() else terms(text).lower().split()


def ascii_words(text: str) -> list[str]:
    """Its runs of English letters and digits in lower case, found several times as fast as by a pattern."""
    return text.encode("ascii", "replace").translate(_LOWER_CASE).decode().split()


def english_stem(word: str) -> str:
    if not hasattr(_OWN, "stemmer"):
        import Stemmer

        _OWN.stemmer = Stemmer.Stemmer("english", 0)
    return str(_OWN.stemmer.stemWord(word))


def folded(text: str) -> str:
    """One spelling for what people type in several: "cafe" for "café", and 乌龙 for 烏龍."""
    if text.isascii():
        return text
    # The year in "1990¹" is not 19901.
    text = re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹])", " ", text)
    plain = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f\xad]", "", unicodedata.normalize("NFKD", text)))
    return re.sub(f"[{UNSPACED}]+", lambda run: "".join(map(_simplified, run[0])), plain)


@cache
def _simplified(character: str) -> str:
    """One by one, so that a word is spelled alike whatever stands beside it."""
    # Twice, since 麼 becomes 么, which Taiwan reads as 幺.
    for converter in _converters() * 2:
        character = converter.convert(character)
    return character


@cache
def _converters() -> list[Any]:
    from opencc import OpenCC

    # Taiwan and Hong Kong each have forms of their own.
    return [OpenCC("tw2s"), OpenCC("hk2s")]
