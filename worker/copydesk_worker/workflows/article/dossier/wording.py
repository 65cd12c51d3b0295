"""Tells whether a passage or a document is nearly a copy of another."""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from copydesk_core.base.remembered import remembered
from copydesk_core.content.article import Passage
from copydesk_core.library.terms import words

# The share of a text's word pairs that another must have, for it to add nothing.
_NEARLY_THE_SAME = 0.8
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")


class Wording:
    """Of these passages, as one text."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self._texts = [each["text"] for each in passages]
        self.pairs, before = array("q"), ""
        for first, within, last in filter(None, map(_pairs, self._texts)):
            self.pairs.append(hash((before, first)))
            self.pairs.extend(within)
            before = last

    def is_in(self, other: "Wording") -> bool:
        """Two texts that differ in a figure disagree, or are of different years, and the writer must see both."""
        if not self._figures <= other._figures:
            return False
        return len(self._distinct & other._distinct) >= _NEARLY_THE_SAME * len(self._distinct)

    @cached_property
    def _distinct(self) -> set[int]:
        return set(self.pairs)

    @cached_property
    def _figures(self) -> set[str]:
        return set(_FIGURE.findall("\n".join(self._texts)))


class Wordings:
    """Those that a new text must not repeat."""

    def __init__(self) -> None:
        self._kept: list[Wording] = []
        self._met: set[int] = set()
        """The word pairs of all that have been added or asked about."""

    def add(self, wording: Wording) -> None:
        self._kept.append(wording)
        self._met.update(wording.pairs)

    def has(self, wording: Wording) -> bool:
        before = len(self._met)
        self._met.update(wording.pairs)
        # Most texts bring so many new pairs that they need not be compared with each of the others.
        if len(wording.pairs) - (len(self._met) - before) < _NEARLY_THE_SAME * len(wording.pairs):
            return False
        return any(map(wording.is_in, self._kept))


@remembered(megabytes=3)
def _pairs(text: str) -> tuple[str, Sequence[int], str] | None:
    """Its first word, a hash of each pair, and its last word. Each round of research meets the same passages."""
    found = words(text)
    return (found[0], array("q", map(hash, pairwise(found))), found[-1]) if found else None
