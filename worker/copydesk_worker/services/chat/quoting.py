"""Tells what a model wrote itself from what it copied out of a user's text or a tool's result."""

import html
import re
from functools import cached_property

_ESCAPE = re.compile(r"\\++(?:u([0-9a-fA-F]{4})|[nrt])?")


class Sources:
    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self._text = "\n".join(texts)

    def hold(self, marker: str) -> bool:
        """The marker itself, escaped or not. Its mere words, such as "tool call", do not count."""
        return marker.strip() in self._unescaped

    def quoted_by(self, passage: str) -> bool:
        """Whatever became of its spacing, quotation marks and escapes on the way."""
        return bool(letters := _letters(passage)) and letters in self._letters

    @cached_property
    def _unescaped(self) -> str:
        return f"{self._text}\n{_unescape(self._text)}"

    @cached_property
    def _letters(self) -> str:
        return _letters(self._text)


def _unescape(text: str) -> str:
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else "", text)
    return re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", _unescape(text)).casefold()
