"""Searches, and reads as much of each relevant document as a dossier could use."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

from copydesk_core.base.text import estimate_tokens
from copydesk_core.content.article import Passage
from copydesk_core.library.citable import of_hit
from copydesk_worker import Kit
from copydesk_worker.workflows import retrieval
from copydesk_worker.workflows.article.dossier import relevance
from copydesk_worker.workflows.article.dossier.documents import Document, by_source
from copydesk_worker.workflows.retrieval import Ranking, digest, in_turn

_HITS_A_QUERY, _HITS_FOR_THE_SUBJECT = 40, 200
_MOST_CANDIDATES = 60
# Passages that are read of each candidate at first, and the most that are read of one that may go in whole.
_OPENING, _LONGEST_WHOLE = 30, 1000
# Round a hit in a document that is too long to read.
_BEFORE, _AFTER, _MOST_WINDOWS = 5, 10, 24


class Finder:
    """`pages` have been read already. `useless` has the digests of passages to do without."""

    def __init__(
        self, kit: Kit, where: retrieval.Origins, pages: Mapping[str, Document], useless: Collection[str]
    ) -> None:
        self._kit, self._where, self._pages, self._useless = kit, where, pages, set(useless)

    async def rankings(self, queries: relevance.Queries) -> dict[str, Ranking]:
        limits = dict.fromkeys(queries.all, _HITS_A_QUERY) | {queries.subject: _HITS_FOR_THE_SUBJECT}
        library = await retrieval.rank_library(self._kit, self._where, limits)
        web = await retrieval.rank_pages(self._kit, (each.passages for each in self._pages.values()), limits)
        rankings = {}
        for query in limits:
            # The library may have an older copy of a page.
            stored = [each for each in library.get(query, []) if each[0]["source"] not in self._pages]
            hits = [each for each in [*stored, *web.get(query, [])] if digest(each[0]) not in self._useless]
            rankings[query] = sorted(hits, key=lambda each: -each[1])
        return rankings

    async def documents(
        self,
        queries: relevance.Queries,
        rankings: Mapping[str, Ranking],
        settled: Sequence[str],
        known: Sequence[Passage],
        extra: Sequence[Passage],
        room: int,
    ) -> dict[str, Document]:
        """The relevant ones by source, the most relevant first. `settled` are those that an earlier round relied on,
        and `known` passages that it read of them."""
        hits, extras = by_source([*known, *(hit for hit, _ in chain(*rankings.values()))]), by_source(extra)
        chosen = [*settled, *self._where.documents]
        matching = list(relevance.matches(rankings, queries.weights))[:_MOST_CANDIDATES]
        leading = [hit["source"] for ranking in rankings.values() for hit, _ in ranking[:3]]
        names = dict.fromkeys([*chosen, *matching, *leading, *self._pages])
        candidates = [self._pages.get(source) or Document(source) for source in names]
        if self._where.library:
            await self._read([each for each in candidates if each.source not in self._pages], _OPENING)
        for document in candidates:
            document.chosen |= document.source in chosen
            document.add(hits[document.source])
        found = await asyncio.to_thread(relevance.relevant, self._usable(candidates), queries, rankings)
        await self._read_on(found, rankings.values(), room)
        documents = {each.source: each for each in self._usable(found)}
        # What a tool has found goes in, but that makes the rest of its document no more relevant.
        for source, passages in extras.items():
            if source not in documents:
                documents[source] = document = Document(source, chosen=True)
                document.add(passages)
                document.complete = passages[0]["kind"] == "tool"
        return documents

    def _usable(self, documents: Sequence[Document]) -> list[Document]:
        for document in documents if self._useless else ():
            document.passages = [each for each in document.passages if digest(each) not in self._useless]
        return [each for each in documents if each.passages]

    async def _read_on(self, documents: Iterable[Document], rankings: Iterable[Ranking], room: int) -> None:
        """The rest of those that may fit whole, and what stands round the best hits in the others."""
        unread = {each.source: each for each in documents if not (each.complete or each.source in self._pages)}
        short, left = [], 3.0 * room
        for document in unread.values():
            # From its opening, so the guess may be well out.
            mean = sum(estimate_tokens(each["text"]) for each in document.passages) / len(document.passages)
            if document.length <= _LONGEST_WHOLE and (guess := mean * document.length) <= min(2 * room, left):
                short.append(document)
                left -= guess
        await self._read(short, _LONGEST_WHOLE)
        hits = (hit for hit, _ in in_turn(rankings) if hit["source"] in unread and not unread[hit["source"]].complete)
        places = dict.fromkeys((hit["source"], hit.get("position", 1)) for hit in hits)
        for source, position in list(places)[:_MOST_WINDOWS]:
            await self._read([unread[source]], _BEFORE + 1 + _AFTER, max(position - _BEFORE, 1))

    async def _read(self, documents: Sequence[Document], limit: int, start: int = 1) -> None:
        hits = await self._kit.library.passages([each.source for each in documents], limit, start)
        passages, lengths = by_source(map(of_hit, hits)), {hit.source: hit.passages or 0 for hit in hits}
        for document in documents:
            if document.source in lengths:
                document.add(passages[document.source])
                document.length = lengths[document.source]
                document.complete = len(document.passages) >= document.length
