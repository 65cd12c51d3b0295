"""Chooses a part's passages: the most relevant, from varied sources, none nearly the same as another."""

import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise

from copydesk_core.content.article import Passage
from copydesk_core.library.terms import terms
from copydesk_worker.workflows.retrieval import Ranking

# A passage that scores less than this share of the best one is about something else.
FAINT = 0.2
# What is left of a passage's score for each one that is already taken from its source.
SAME_SOURCE = 0.8
# What is left if another part has it, or if it is only a snippet.
SECOND_CHOICE = 0.4
# The share of a passage's word pairs that another must have, for it to add nothing.
NEARLY_THE_SAME = 0.8


def digest(passage: Passage) -> str:
    return f"{zlib.crc32(passage['text'].encode()):x}"


def merge(weighted: Iterable[tuple[Ranking, float]]) -> Ranking:
    """One ranking from several, without what matches only faintly."""
    passages: dict[tuple[str, str], Passage] = {}
    scores: dict[tuple[str, str], float] = {}
    for ranking, weight in weighted:
        for passage, score in ranking:
            key = passage["source"], passage["text"]
            passages[key] = passage
            scores[key] = scores.get(key, 0) + weight * score
    best = max(scores.values(), default=0)
    return [(passages[key], score / best) for key, score in scores.items() if score >= FAINT * best]


def pick(ranking: Ranking, most: int, *, has: Sequence[Passage] = (), elsewhere: Collection[str] = ()) -> list[Passage]:
    """`has` is what the part holds already; `elsewhere` has the digests of the other parts' passages."""
    left = [
        (passage, score * SECOND_CHOICE ** ((digest(passage) in elsewhere) + (passage["kind"] == "snippet")))
        for passage, score in ranking
    ]
    picked: list[Passage] = []
    shapes = [_shape(passage) for passage in has]
    sources = Counter(passage["source"] for passage in has)
    while left and len(picked) < most:
        passage, _ = left.pop(_best(left, sources))
        shape = _shape(passage)
        if not any(len(shape & other) >= NEARLY_THE_SAME * len(shape) for other in shapes):
            picked.append(passage)
            shapes.append(shape)
            sources[passage["source"]] += 1
    return picked


def _best(left: Ranking, sources: Mapping[str, int]) -> int:
    scores = [score * SAME_SOURCE ** sources[passage["source"]] for passage, score in left]
    return scores.index(max(scores))


def _shape(passage: Passage) -> set[tuple[str, str]]:
    return set(pairwise(["", *terms(passage["text"]).lower().split()]))
