"""A cache for a function of one text, bounded by its size in memory, since a text may be a word or a book."""

from collections.abc import Callable
from sys import getsizeof
from typing import Generic, TypeVar

_T = TypeVar("_T")
_BYTES_AN_ENTRY = 50


def remembered(*, megabytes: float) -> Callable[[Callable[[str], _T]], Callable[[str], _T]]:
    """When it is full, it starts afresh. So a hit takes half the time of `lru_cache`, which keeps an order."""
    return lambda function: _Answers(function, megabytes * 2**20).__getitem__


class _Answers(dict[str, _T], Generic[_T]):
    def __init__(self, function: Callable[[str], _T], room: float) -> None:
        self._function, self._room, self._used = function, room, 0

    def __missing__(self, text: str) -> _T:
        answer = self._function(text)
        size = _BYTES_AN_ENTRY + getsizeof(text) + getsizeof(answer)
        size += sum(map(getsizeof, answer)) if isinstance(answer, tuple) else 0
        if size <= self._room:
            if self._used + size > self._room:
                self.clear()
                self._used = 0
            self[text] = answer
            self._used += size
        return answer
