"""Numbers the cited sources in order of use, and builds the reference list."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from copydesk_core.base.markdown import escape, unlinked
from copydesk_core.content.article import Proof, Source
from copydesk_core.content.references import entries, joined, shown, wording
from copydesk_core.content.sources import declared_title
from copydesk_worker.workflows.article import drafts, numbering
from copydesk_worker.workflows.article.checks.words import CITATION
from copydesk_worker.workflows.article.state import Numbered, by_number

_RUN = re.compile(rf"(?:{CITATION.pattern}){{2,20}}")


def _in_order(run: re.Match[str]) -> str:
    return "".join(f"[{number}]" for number in sorted(map(int, CITATION.findall(run[0]))))


def as_source(passage: Numbered, number: int) -> Source:
    fields: Any = {**shown(passage), "number": number}
    fields.pop("last", None)
    source: Source = fields
    return source


class References:
    """`used` has the ids of the passages that claims rest on, and `links` the addresses that the text may link to.

    A text whose numbers are those `on_page` stays as it was typed, and its title is Markdown."""

    def __init__(
        self,
        body: str,
        passages: Sequence[Numbered],
        used: Collection[int],
        on_page: int | None = None,
        links: Collection[str] = (),
    ) -> None:
        known = by_number(passages, on_page)
        cited = [number for number in drafts.citations(body) if number in known]
        self._body, self._typed, self._links = body, on_page is not None, links
        self._new = {n: n for n in sorted(cited)} if self._typed else {old: n for n, old in enumerate(cited, start=1)}
        self._titles = {number: declared_title(passages[ids[0] - 1]) for number, ids in by_number(passages).items()}
        listed = {
            id: new
            for old, new in self._new.items()
            for id in [*filter(used.__contains__, known[old])] or known[old][:1]
        }
        self._indexes = {id: index for index, id in enumerate(listed)}
        self.sources = [as_source(passages[id - 1], number) for id, number in listed.items()]

    def numbers(self, old: Iterable[int]) -> list[int]:
        return [self._new[number] for number in old if number in self._new]

    def indexes(self, ids: Iterable[int]) -> list[int]:
        return [self._indexes[id] for id in ids if id in self._indexes]

    def proof(self, places: Iterable[Proof]) -> list[Proof]:
        return [each | {"source": index} for each in places for index in self.indexes([each["source"]])]

    def reworded(self, finding: str) -> str:
        """A finding names sources by the numbers that the team saw. One that the page does not cite gets its title."""

        def new(number: int) -> int | str:
            return self._new.get(number) or self._titles.get(number) or self._renumbered(number)

        return numbering.in_finding(finding, new).replace("&lt;", "<")

    def article(
        self, title: str, language: str | None, cuts: Sequence[int], list_heading: str = ""
    ) -> tuple[str, list[int]]:
        """The Markdown, and where in it these places of the body, which are in order, have ended up."""
        pieces = [f"# {title if self._typed else escape(title)}\n\n"]
        pieces += [self._finished(self._body[start:end]) for start, end in pairwise([0, *cuts, len(self._body)])]
        listed = [f"## {list_heading or wording(language).heading}", *entries(self.sources, language)]
        return joined("".join(pieces), listed if self.sources else []), list(accumulate(map(len, pieces)))[1:-1]

    def _finished(self, text: str) -> str:
        if self._typed:
            return text
        text = numbering.in_text(text, self._renumbered)
        return drafts.outside_code(text, lambda prose: unlinked(_RUN.sub(_in_order, prose), self._links))

    def _renumbered(self, number: int) -> int | str:
        return number if self._typed else self._new.get(number, "?")
