"""Searches the library for several queries in one statement."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from copydesk_core.jobs.records import Hit
from copydesk_core.library.stems import stems
from copydesk_core.library.terms import MAX_QUERY, terms


class Query(NamedTuple):
    text: str
    limit: int
    vector: Sequence[float] = ()
    """Its embedding."""


class Found(NamedTuple):
    """What some queries found by their words. It holds no text, so that a job can keep it while it waits."""

    edition: str | None = None
    """Of the library. In another, they might find something else."""
    sources: Sequence[str] = ()
    scores: Mapping[tuple[str, int], Mapping[int, float]] = {}
    """By a query's text and limit, and then by a passage's id."""


class Search:
    """Gives the `params` of `LIBRARY_SQL["search"]`, and reads its rows."""

    def __init__(
        self,
        queries: Sequence[Query],
        collection: str | None,
        sources: Sequence[str] = (),
        model: str | None = None,
        earlier: Found | None = None,
    ) -> None:
        """`model` is the `name` of what made the vectors. What was found `earlier` is read again, and not ranked."""
        self._queries, self._sources = queries, list(sources)
        self._earlier = earlier if earlier and earlier.sources == self._sources else Found()
        self._known = [{} if each.vector else self._earlier.scores.get(each[:2], {}) for each in queries]
        asked = [_asked(each) | {"place": n, "known": bool(self._known[n])} for n, each in enumerate(queries)]
        self.params = {
            "collection": collection,
            "sources": self._sources,
            "queries": json.dumps(asked, ensure_ascii=False),
            "model": model,
            "edition": self._earlier.edition,
            # As text, since psycopg is slow to write a long list.
            "known": "{" + ",".join(map(str, set[int]().union(*self._known))) + "}",
        }

    def read(self, rows: Iterable[Mapping[str, Any]]) -> tuple[list[list[Hit]], Found]:
        """Each query's hits, the best first, and what a later search may take as `earlier`."""
        passages = {row["id"]: row for row in rows}
        edition = next((row["edition"] for row in passages.values()), None)
        scores = [dict(each) if edition and edition == self._earlier.edition else {} for each in self._known]
        for id, row in passages.items():
            for place, score in zip(row["found_by"], row["scores"], strict=True):
                scores[place][id] = score
        ranked = (sorted(each.items(), key=lambda hit: (-hit[1], hit[0])) for each in scores)
        hits = [[Hit(**passages[id], score=score) for id, score in each] for each in ranked]
        by_words = {query[:2]: each for query, each in zip(self._queries, scores, strict=True) if not query.vector}
        return hits, Found(edition, self._sources, by_words)


def _asked(query: Query) -> dict[str, Any]:
    stemmed = dict(stems(query.text[:MAX_QUERY]))
    return {
        "terms": terms(query.text[:MAX_QUERY]),
        "stems": list(stemmed),
        "stemmed": list(map(terms, stemmed.values())),
        "vector": json.dumps(list(query.vector)) if query.vector else None,
        "most": query.limit,
    }
