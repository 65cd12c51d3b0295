"""Finds the evidence for each sentence of a text: in the pages that it links to, and in the library."""

import asyncio
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import cast

from copydesk_core.base.languages import language_of
from copydesk_core.base.text import clean
from copydesk_core.content.article import Passage
from copydesk_core.content.sources import identity
from copydesk_core.library.citable import of_document, of_hit
from copydesk_core.library.formats import of_text
from copydesk_core.library.ranking import rank
from copydesk_core.library.terms import MAX_QUERY
from copydesk_worker import Kit, Unreadable
from copydesk_worker.workflows.article.checks.words import tokens
from copydesk_worker.workflows.article.dossier.documents import Key, key
from copydesk_worker.workflows.article.state import Numbered
from copydesk_worker.workflows.retrieval import MAX_PAGE_PASSAGES, Page

MAX_LINKS = 100
_LAST_NUMBER = 999
# A score of 1 means that a passage has all of a sentence's words. Below the first, it is about something else.
_RELATED, _CONVINCING = 0.2, 0.5
# A second source counts if it comes this close to the best.
_RUNNER_UP = 0.7
_HITS, _RANKED = 8, 60
_OF_A_FOUND_SOURCE, _OF_A_LINKED_PAGE = 3, 8
_CPU_SECONDS = 120


class Itself:
    """Tells the text under another name, or in another format, from its sources. An edited copy is a source."""

    def __init__(self, text: str, name: str, url: str) -> None:
        self._file = name.rpartition("/")[2]
        self._address = url and _place(url)
        self._passages = of_text(text, name).passages
        self._words = _words(each for passage in self._passages for each in passage)

    def is_at(self, address: str) -> bool:
        return bool(self._address and address) and _place(address) == self._address

    def may_have(self, passage: Passage) -> bool:
        return self._is_named_by(passage) or _words([passage["text"]]) in self._words

    def is_in(self, document: Page) -> bool:
        if not document:
            return False
        theirs = _words(each for passage in document for each in (passage.get("heading", ""), passage["text"]))
        if self._is_named_by(document[0]):
            # The library may have the file as it was before the last edit.
            ours = set(pairwise(self._words.split()))
            return len(ours & set(pairwise(theirs.split()))) * 2 >= len(ours)
        return all(map(self.may_have, document)) and all(_words([text]) in theirs for _, text in self._passages)

    def _is_named_by(self, passage: Passage) -> bool:
        return bool(self._file) and passage["source"].rpartition("/")[2] == self._file


@dataclass
class Evidence:
    """The passages that the review is given, and the numbers of their sources."""

    reserved: Collection[int] = ()
    """The text's own numbers, which no other source may get."""
    passages: list[Numbered] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    _ids: dict[Key, int] = field(default_factory=dict)

    def number(self, source: str) -> int | None:
        """None once all that a citation can have are taken."""
        if source not in self.numbers:
            taken = {*self.reserved, *self.numbers.values()}
            if (free := next(each for each in count(1) if each not in taken)) > _LAST_NUMBER:
                return None
            self.numbers[source] = free
        return self.numbers[source]

    def add(self, passage: Passage) -> list[int]:
        """Its id, if its source has a number."""
        if (number := self.number(passage["source"])) is None:
            return []
        if key(passage) not in self._ids:
            self.passages.append(cast(Numbered, {**passage, "number": number}))
            self._ids[key(passage)] = len(self.passages)
        return [self._ids[key(passage)]]


@dataclass(frozen=True)
class Wanted:
    words: str
    cited: list[str]
    """The pages that its author gave as its sources. It answers to them alone."""
    linked: list[str]


async def linked_pages(kit: Kit, addresses: Sequence[str], itself: Itself) -> tuple[dict[str, Page], list[str]]:
    """By address, with a note on each that was not read. A dead link is part of the report, so nothing waits for it."""
    addresses = [each for each in addresses if not itself.is_at(each)]
    notes = {}

    async def read(address: str) -> Page:
        try:
            page: Page = clean(of_document(await kit.research.read(address), "page")[:MAX_PAGE_PASSAGES])
        except Unreadable as error:
            notes[address] = f"The link {address} could not be read: {error}"
            return []
        return [] if await asyncio.to_thread(itself.is_in, page) else page

    read_ones = addresses[:MAX_LINKS]
    pages = dict(zip(read_ones, await asyncio.gather(*map(read, read_ones)), strict=True))
    listed = [notes[each] for each in read_ones if each in notes]
    if len(addresses) > MAX_LINKS:
        listed.append(f"Only the first {MAX_LINKS} of its {len(addresses)} links were read.")
    return {address: page for address, page in pages.items() if page}, listed


async def library_hits(kit: Kit, queries: Sequence[str], itself: Itself, by_meaning: bool) -> list[list[Passage]]:
    """For each query, the best first."""
    if not await kit.library.has_document():
        return [[] for _ in queries]
    # One at a time, or a long text would take all of the worker's connections.
    found = [list(map(of_hit, await kit.library.search(each, limit=_HITS, by_meaning=by_meaning))) for each in queries]
    distinct = {key(each): each for hits in found for each in hits}.values()
    own = {each["source"] for each in distinct if itself.is_at(each["source"]) or itself.is_at(each.get("address", ""))}
    for source in {each["source"] for each in distinct if itself.may_have(each)} - own:
        document = list(map(of_hit, await kit.library.passages([source], MAX_PAGE_PASSAGES * 4)))
        if await asyncio.to_thread(itself.is_in, document):
            own.add(source)
    return [[each for each in hits if each["source"] not in own] for hits in found]


async def chosen(
    kit: Kit, wanted: Sequence[Wanted], pages: Iterable[Page], hits: Sequence[list[Passage]]
) -> list[list[Passage]]:
    """The passages for each sentence. Pages and the library are ranked together, so that their scores compare."""
    by_source = {page[0]["source"]: page for page in pages}
    found = (each for some in hits for each in some if each["source"] not in by_source)
    pool = list({key(each): each for some in (*by_source.values(), found) for each in some}.values())
    if not pool:
        return [[] for _ in wanted]
    rankings = await _ranked(kit, pool, [each.words for each in wanted], _RANKED)
    # Among all the others, a sentence's own page may not even be ranked.
    own: list[list[Passage]] = [[] for _ in wanted]
    for source, page in by_source.items():
        if places := [n for n, each in enumerate(wanted) if source in each.cited + each.linked]:
            for place, best in zip(
                places, await _ranked(kit, page, [wanted[n].words for n in places], _OF_A_LINKED_PAGE), strict=True
            ):
                ordered = {key(each): each for each in [*(passage for passage, _ in best), *page[:_OF_A_LINKED_PAGE]]}
                own[place] += list(ordered.values())[:_OF_A_LINKED_PAGE]
    return [
        first + _others(each, ranking, in_library)
        for each, first, ranking, in_library in zip(wanted, own, rankings, hits, strict=True)
    ]


def _others(wanted: Wanted, ranking: Sequence[tuple[Passage, float]], hits: Sequence[Passage]) -> list[Passage]:
    """Those of the one or two sources that match best, unless the sentence's own link does."""
    best: dict[str, float] = {}
    for passage, score in ranking:
        best.setdefault(passage["source"], score)
    if wanted.cited or any(best.get(each, 0) >= _CONVINCING for each in wanted.linked):
        return []
    least = max(_RELATED, _RUNNER_UP * max(best.values(), default=0))
    sources = [source for source, score in best.items() if score >= least and source not in wanted.linked][:2]
    if not sources and not wanted.linked:
        # Shared words say nothing across languages. The library has matched a name, a figure or the meaning.
        language = language_of(wanted.words)
        return [each for each in hits[:_OF_A_FOUND_SOURCE] if language_of(each["text"]) != language]
    of_each = ([passage for passage, _ in ranking if passage["source"] == source] for source in sources)
    return [passage for passages in of_each for passage in passages[:_OF_A_FOUND_SOURCE]]


async def _ranked(
    kit: Kit, passages: Sequence[Passage], queries: Sequence[str], limit: int
) -> list[list[tuple[Passage, float]]]:
    texts = [f"{each.get('heading', '')} {each['text']}" for each in passages]
    asked = [each[:MAX_QUERY] for each in queries]
    ranked = await kit.research.pool.run(rank, texts, asked, limit, timeout=_CPU_SECONDS)
    return [[(passages[place], score) for place, score in best] for best in ranked]


def _words(texts: Iterable[str]) -> str:
    """A page has its links' words without their addresses."""
    return " ".join(["", *tokens(re.sub(r"\]\([^()\s]{0,2000}+\)", " ", " ".join(texts))), ""])


def _place(address: str) -> str:
    return identity(Passage(id=None, kind="page", source=address, title="", text=""))
