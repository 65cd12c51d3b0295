"""Finds the documents that bear on the subject, reads as much of them as may be used, and says how relevant each is."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

from copydesk_core.base.text import estimate_tokens
from copydesk_core.content.article import Passage
from copydesk_core.library.citable import of_hit
from copydesk_core.library.ranking import likeness, rank
from copydesk_worker import Kit
from copydesk_worker.workflows.article.dossier.documents import Document
from copydesk_worker.workflows.retrieval import Ranking, in_turn

MOST_CANDIDATES = 60
# Passages that are read of each candidate at first, and the most that are read of one that may go in whole.
_OPENING = 30
_LONGEST_WHOLE = 1000
# Around a hit in a document that is too long to read.
_BEFORE, _AFTER, _MOST_WINDOWS = 5, 10, 24

# A document is relevant if it matches this well, as a share of the best match,
_PLAIN_MATCH = 0.45
# or if its words are this like those of the best matches. In between, the two add up.
_PLAIN_LIKENESS = 0.3
_MODELS = 3
_OUTRIGHT = 0.8
_SNIPPET = 0.4
# Among pages that were all found for the subject, its words are common, and so score less than in a library.
_PAGE = 1.5


def matches(rankings: Mapping[str, Ranking], weights: Mapping[str, float]) -> dict[str, float]:
    """How well each source answers these queries, the best first and with a score of 1."""
    totals: dict[str, float] = defaultdict(float)
    for query, weight in weights.items():
        hits: dict[str, int] = defaultdict(int)
        for passage, score in rankings[query]:
            hits[passage["source"]] += 1
            # Further hits count for less and less, or the longest document would always win.
            worth = score * (1 if passage["kind"] == "library" else _PAGE) / hits[passage["source"]] ** 2
            totals[passage["source"]] += weight * worth
    best = max(totals.values(), default=0) or 1
    return {source: total / best for source, total in sorted(totals.items(), key=lambda each: -each[1])}


async def read(kit: Kit, documents: Collection[Document], limit: int = _OPENING, start: int = 1) -> None:
    """More of these documents of the library."""
    passages = defaultdict(list)
    for hit in await kit.library.passages([each.source for each in documents], limit, start):
        passages[hit.source].append(hit)
    for document in documents:
        if hits := passages[document.source]:
            document.add(map(of_hit, hits))
            document.length = hits[0].passages or document.length
            document.complete = len(document.passages) >= document.length


def answering(rankings: Iterable[Ranking]) -> set[str]:
    """The sources that answer one of these queries outright, such as the other thing in a comparison."""
    return {hit["source"] for ranking in rankings for hit, score in ranking[:_MODELS] if score >= _OUTRIGHT}


async def relevant(kit: Kit, documents: Sequence[Document], match: Mapping[str, float], subject: str) -> list[Document]:
    """The most relevant first.

    A page on installing a tool has little of the topic "moving to the tool", and no more than a stray text on moving
    house. What tells them apart is that its words are like those of the documents that match best."""
    scores = [match.get(each.source, 0) for each in documents]
    least = max([*sorted(scores)[-_MODELS:][:1], _PLAIN_MATCH])
    texts = [[_words(passage) for passage in each.passages[: 2 * _OPENING]] for each in documents]
    likes = await kit.research.pool.run(likeness, texts, [score**2 * (score >= least) for score in scores])
    (titles,) = await kit.research.pool.run(
        rank, [each.passages[0]["title"] for each in documents], [subject], len(texts)
    )
    titled = {place: score / titles[0][1] for place, score in titles}
    kept = []
    for place, (document, score, like) in enumerate(zip(documents, scores, likes, strict=True)):
        if document.chosen or document.answers or score / _PLAIN_MATCH + like / _PLAIN_LIKENESS >= 1:
            document.relevance = 0.01 + score + like / 2 + titled.get(place, 0) / 4
            document.relevance *= _SNIPPET if document.passages[0]["kind"] == "snippet" else 1
            kept.append(document)
    return sorted(kept, key=lambda each: -each.relevance)


async def read_on(kit: Kit, documents: Iterable[Document], rankings: Iterable[Ranking], room: int) -> None:
    """The rest of those of the library that may fit whole, and what stands round the best hits in the others."""
    unread = {each.source: each for each in documents if not each.complete and each.passages[0]["kind"] == "library"}
    short, left = [], 3 * room
    for document in unread.values():
        mean = sum(estimate_tokens(each["text"]) for each in document.passages) / len(document.passages)
        # The mean is that of its opening, so the guess may be well out.
        if document.length <= _LONGEST_WHOLE and (guess := mean * document.length) <= min(2 * room, left):
            short.append(document)
            left -= int(guess)
    await read(kit, short, _LONGEST_WHOLE)
    hits = (hit for hit, _ in in_turn(rankings) if hit["source"] in unread and not unread[hit["source"]].complete)
    places = dict.fromkeys((hit["source"], hit.get("position", 1)) for hit in hits)
    for source, position in list(places)[:_MOST_WINDOWS]:
        await read(kit, [unread[source]], _BEFORE + 1 + _AFTER, max(position - _BEFORE, 1))


def by_source(passages: Iterable[Passage]) -> dict[str, list[Passage]]:
    grouped = defaultdict(list)
    for passage in passages:
        grouped[passage["source"]].append(passage)
    return grouped


def hits_of(rankings: Iterable[Ranking]) -> list[Passage]:
    return [passage for passage, _ in chain.from_iterable(rankings)]


def _words(passage: Passage) -> str:
    return f"{passage['title']} {passage.get('heading', '')} {passage['text']}"
