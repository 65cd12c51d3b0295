"""Numbers the citations in order of use, and builds the reference list. Its links are a model's article's only ones."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from copydesk_core.base.markdown import escape, unlinked
from copydesk_core.content.article import Passage, Source
from copydesk_core.content.references import entries, joined, shown, wording
from copydesk_worker.workflows.article import drafts, numbering


class References:
    """A text that a person has `typed` stays as it is, with its numbers, and its title is Markdown."""

    def __init__(self, body: str, passages: Sequence[Passage], typed: bool = False) -> None:
        cited = [number for number in drafts.citations(body) if 1 <= number <= len(passages)]
        self._body, self._typed = body, typed
        self._new = {old: old for old in sorted(cited)} if typed else {old: n for n, old in enumerate(cited, start=1)}
        self.sources = [Source(number=new, **shown(passages[old - 1])) for old, new in self._new.items()]

    def numbers(self, old: Iterable[int]) -> list[int]:
        return [self._new[number] for number in old if number in self._new]

    def reworded(self, finding: str) -> str:
        """A finding names passages by the numbers that the writer saw."""
        return numbering.in_finding(finding, self._renumbered).replace("&lt;", "<")

    def article(
        self, title: str, language: str | None, cuts: Sequence[int], list_heading: str = ""
    ) -> tuple[str, list[int]]:
        """The Markdown, and where in it these places of the body, which are in order, have ended up."""
        pieces = [f"# {title if self._typed else escape(title)}\n\n"]
        pieces += [self._finished(self._body[start:end]) for start, end in pairwise([0, *cuts, len(self._body)])]
        listed = [f"## {list_heading or wording(language).heading}", *entries(self.sources, language)]
        return joined("".join(pieces), listed if self.sources else []), list(accumulate(map(len, pieces)))[1:-1]

    def _finished(self, text: str) -> str:
        return text if self._typed else drafts.outside_code(numbering.in_text(text, self._renumbered), unlinked)

    def _renumbered(self, number: int) -> int | str:
        return number if self._typed else self._new.get(number, "?")
