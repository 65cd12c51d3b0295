"""Fills one dossier: whole documents first, then each section's best hits, then what stands round those."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from copydesk_core.content.article import Passage
from copydesk_worker.workflows.article.dossier.documents import Document, Key, by_source, key
from copydesk_worker.workflows.article.dossier.showing import passage_tokens, source_tokens
from copydesk_worker.workflows.article.dossier.wording import Wording, Wordings
from copydesk_worker.workflows.retrieval import Ranking, in_turn

# When not everything fits, the share of the room that may be full after tools' output, after the source that the plan
# follows, and after the other whole documents. Those are the same in every call, so that a provider caches them.
_EXTRA, _FOLLOWED, _WHOLE = 0.75, 0.9, 0.8
# The share of an ample room that is kept from those for the plan: its sections' hits, and then its other sources.
_FOR_THE_PLAN = 0.25
# The share of an ample room that the planner reads. Its excerpts give way to the plan's, so no cache pays for them.
_FIRST_READING = 0.75
# Tokens from which a room is ample.
_AMPLE = 12_000
# Once a document is too long to go in whole, those with less than this share of its relevance leave it their room.
_NEARLY_AS_RELEVANT = 0.6
# A hit that scores less than this share of its query's best is about something else.
_FAINT = 0.25
# Where a title matches, so does every passage under it. The usual way comes early, and the special cases late.
_EARLY = 0.4
# Each section has this many hits before any is grown to its heading's text.
_FIRST_TURNS = 2


@dataclass(frozen=True)
class Wanted:
    room: int
    documents: Sequence[Document]
    """The relevant ones, in the order in which they go in whole."""
    sections: Sequence[Sequence[Ranking]]
    general: Sequence[Ranking]
    """For the subject, and for queries that are no section's."""
    keep: Sequence[Passage]
    planned: Sequence[Passage]
    """Those that the planner has read, and rests its points on."""
    extra: Sequence[Passage]
    follow: Sequence[Document]
    is_first_reading: bool = False


@dataclass(frozen=True)
class Choice:
    passages: list[Passage]
    """The most useful first."""
    whole: list[str]
    """The sources that went in whole before any excerpt, in that order."""


def choose(wanted: Wanted) -> Choice:
    dossier = _Dossier(wanted.documents, wanted.room)
    for passage in wanted.keep:
        dossier.take([passage])
    for passage in wanted.extra:
        dossier.take([passage], _EXTRA)
    first = list(dossier.taken.values())
    originals = _originals(wanted.documents)
    everything = all(each.complete for each in originals) and dossier.fits(_passages_of(originals))
    for document in wanted.follow[:1]:
        dossier.take_whole(document, _FOLLOWED)
    has_the_best = all(dossier.take_whole(each, _WHOLE) for each in originals[:1])
    turns = _turns(dossier, wanted)
    hits: list[Passage] = []
    if everything:
        _take_whole(dossier, originals, 1)
    elif wanted.room >= _AMPLE:
        _take_whole(dossier, originals, _WHOLE - _FOR_THE_PLAN)
        if wanted.is_first_reading:
            dossier.shrink(_FIRST_READING)
    # In a small room, lesser documents must not leave a section, or the best document, with nothing.
    elif has_the_best or dossier.whole:
        hits += chain(*islice(turns, _FIRST_TURNS if wanted.sections else 0))
        _take_whole(dossier, [*wanted.follow, *originals], _WHOLE)
    whole = [each.source for each in originals if each.source in dossier.whole]
    for turn, its_hits in enumerate(turns, start=1):
        hits += its_hits
        if turn >= _FIRST_TURNS:
            dossier.grow(hits if turn == _FIRST_TURNS else its_hits)
        if turn == _FIRST_TURNS:
            _take_whole(dossier, wanted.follow, _FOLLOWED)
    dossier.grow(hits)
    for document in originals:
        dossier.take_whole(document)
    ordered = {key(each): each for each in [*first, *hits, *dossier.taken.values()]}
    return Choice(list(ordered.values()) or _at_least_one(wanted), whole)


class _Dossier:
    def __init__(self, documents: Iterable[Document], room: int) -> None:
        self.documents = {each.source: each for each in documents}
        self.taken: dict[Key, Passage] = {}
        self.whole: set[str] = set()
        self._room, self._used = room, 0
        self._sources: set[str] = set()
        self._wordings = Wordings()

    def shrink(self, share: float) -> None:
        """Of what is beyond this share already, half of the rest is kept, for a taste of the other documents."""
        self._room = max(round(self._room * share), (self._used + self._room) // 2)

    def fits(self, passages: Iterable[Passage]) -> bool:
        return self._used + self._cost(passages) <= self._room

    def take(self, passages: Sequence[Passage], share: float = 1) -> bool:
        """All of them or none, while no more than this share of the room is used."""
        cost = self._cost(passages)
        if cost and self._used + cost > share * self._room:
            return False
        self._used += cost
        for passage in passages:
            if key(passage) not in self.taken:
                self.taken[key(passage)] = passage
                self._sources.add(passage["source"])
                self._wordings.add(Wording([passage]))
        return True

    def take_whole(self, document: Document, share: float = 1) -> bool:
        if document.complete and self.take(document.passages, share):
            self.whole.add(document.source)
        return document.source in self.whole

    def take_hit(self, hit: Passage) -> bool:
        if key(hit) in self.taken:
            return True
        if not self.fits([hit]) or self._wordings.has(Wording([hit])):
            return False
        block = self.documents[hit["source"]].block(hit)
        # Of a table that would crowd out all else, some rows are better than none.
        return self.take([hit] if self._cost(block) > self._room / 2 else block)

    def grow(self, hits: Iterable[Passage]) -> None:
        for hit in hits:
            section = self.documents[hit["source"]].section(hit)
            if self._cost(section) <= (self._room - self._used) / 2:
                self.take(section)

    def _cost(self, passages: Iterable[Passage]) -> int:
        new = {key(each): each for each in passages if key(each) not in self.taken}
        sources = {each["source"]: each for each in new.values() if each["source"] not in self._sources}
        cost = sum(map(source_tokens, sources.values()))
        for passage in new.values():
            document = self.documents.get(passage["source"])
            before = document.before(passage) if document else None
            cost += passage_tokens(
                passage, before if before and (key(before) in new or key(before) in self.taken) else None
            )
        return cost


def _originals(documents: Iterable[Document]) -> list[Document]:
    """Without those that are nearly a copy of an earlier one. What a copy adds can still be a hit."""
    originals, whole = [], Wordings()
    for document in documents:
        if not whole.has(wording := Wording(document.passages)):
            originals.append(document)
            # Only one that can go in whole stands in for another.
            if document.complete:
                whole.add(wording)
    return originals


def _take_whole(dossier: _Dossier, documents: Sequence[Document], share: float) -> None:
    least = 0.0
    for document in documents:
        if document.relevance >= least and not dossier.take_whole(document, share):
            least = max(least, _NEARLY_AS_RELEVANT * document.relevance)


def _turns(dossier: _Dossier, wanted: Wanted) -> Iterator[list[Passage]]:
    """In each turn every section gets its next best hit, and so do the subject and the other documents.

    The first turns are the sections' alone, and begin with what the plan rests on."""

    def lane(hits: Iterable[Passage]) -> Iterator[Passage]:
        return filter(dossier.take_hit, {key(each): each for each in hits}.values())

    sections = [lane(_best(dossier, rankings)) for rankings in wanted.sections]
    general = _best(dossier, wanted.general)
    others = lane(each for each in _tastes(wanted.documents, general) if key(each) not in dossier.taken)
    lanes = [*sections, lane(general), *[others] * (max(len(sections) // 3, 1) if sections else 2)]
    planned = lane(each for each in wanted.planned if each["source"] in dossier.documents)
    for _ in range(_FIRST_TURNS if sections else 0):
        yield [*planned, *(hit for each in sections if (hit := next(each, None)))]
    while hits := [hit for each in lanes if (hit := next(each, None))]:
        yield hits


def _best(dossier: _Dossier, rankings: Iterable[Ranking]) -> list[Passage]:
    """The queries take turns. Of two equal hits, that in the more relevant document comes first, or the earlier."""
    top = max((each.relevance for each in dossier.documents.values()), default=0) or 1
    lists = []
    for ranking in rankings:
        scored = [
            (hit, score * (1 + document.relevance / top) * (1 + _EARLY / hit.get("position", 1) ** 0.5))
            for hit, score in ranking
            if (document := dossier.documents.get(hit["source"]))
        ]
        scored.sort(key=lambda each: -each[1])
        lists.append([hit for hit, score in scored if score >= _FAINT * scored[0][1]])
    return in_turn(lists)


def _tastes(documents: Sequence[Document], hits: Iterable[Passage]) -> list[Passage]:
    """Of each document its opening, which says what it is about, and its best hit. Then the next of each, and so on."""
    found = by_source(hits)
    ranked = sorted(documents, key=lambda each: -each.relevance)
    return in_turn(in_turn([each.passages[: None if each.chosen else 3], found[each.source]]) for each in ranked)


def _passages_of(documents: Iterable[Document]) -> Iterator[Passage]:
    return chain.from_iterable(each.passages for each in documents)


def _at_least_one(wanted: Wanted) -> list[Passage]:
    dossier = _Dossier(wanted.documents, 0)
    hits = _best(dossier, [*chain.from_iterable(wanted.sections), *wanted.general])
    return [*wanted.keep, *wanted.extra, *hits, *_passages_of(wanted.documents)][:1]
