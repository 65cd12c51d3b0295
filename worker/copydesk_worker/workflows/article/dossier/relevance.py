"""Which documents bear on the subject, and how much."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from copydesk_core.base.text import UNSPACED
from copydesk_core.library.ranking import likeness, rank
from copydesk_core.library.terms import words
from copydesk_worker.workflows.article.dossier.documents import Document
from copydesk_worker.workflows.retrieval import Ranking

Sections = Sequence[Sequence[str]]
"""Each section's heading, and then its queries."""

# A document is relevant if it matches this well, as a share of the best match, or if its words are this like those of
# the few best matches. In between, the two add up. Any two texts in one language have the likeness of chance.
_PLAIN_MATCH, _PLAIN_LIKENESS, _CHANCE = 0.55, 0.19, 0.03
_FEW = 3
# A hit with this score has nearly all of its query's words.
_OUTRIGHT = 0.8
_PASSAGES_COMPARED = 60
_SNIPPET = 0.4
# Among pages that were all found for the subject, its words are common, and so score less than in a library.
_PAGE = 1.5
_NAMES = 0.2


class Queries:
    def __init__(self, subject: str, general: Sequence[str], sections: Sections) -> None:
        self.subject = subject
        # A heading such as "Common mistakes" says nothing of what a document is about.
        self.telling = list(dict.fromkeys([subject, *general, *(each for _, *rest in sections for each in rest)]))
        # The user's own words weigh as much as all of the model's, which may be beside the point.
        self.weights = {query: 1 / len(self.telling[1:]) for query in self.telling[1:]} | {subject: 1}
        # In a Chinese subject, the names in Latin letters are all that an English document can match.
        if re.search(f"[{UNSPACED}]", subject) and (names := " ".join(re.findall(r"[A-Za-z][A-Za-z\d]+", subject))):
            self.weights.setdefault(names, _NAMES)
        self.all = list(dict.fromkeys([*self.weights, *chain.from_iterable(sections)]))


def matches(rankings: Mapping[str, Ranking], weights: Mapping[str, float]) -> dict[str, float]:
    """How well each source answers these queries, the best first and with a score of 1."""
    totals: dict[str, float] = defaultdict(float)
    for query, weight in weights.items():
        hits = Counter[str]()
        for passage, score in rankings[query]:
            hits[passage["source"]] += 1
            # Squared, a stray word in each query does not add up to one real answer. Further hits count for less and
            # less, or the longest document would always win.
            worth = score * (1 if passage["kind"] == "library" else _PAGE) / hits[passage["source"]]
            totals[passage["source"]] += weight * worth**2
    best = max(totals.values(), default=0) or 1
    return {source: math.sqrt(total / best) for source, total in sorted(totals.items(), key=lambda each: -each[1])}


def answering(rankings: Mapping[str, Ranking], queries: Queries) -> list[str]:
    """The sources that answer one query outright, such as that on the other thing in a comparison."""
    specific = (query for query in queries.telling if len(words(query)) > 1)
    return [hit["source"] for query in specific for hit, score in rankings[query][:_FEW] if score >= _OUTRIGHT]


def relevant(documents: Sequence[Document], queries: Queries, rankings: Mapping[str, Ranking]) -> list[Document]:
    """Those that are, the most relevant first.

    A page on installing a tool has little of the topic "moving to the tool", and no more than a stray text on moving
    house. What tells them apart is that its words are like those of the documents that match best."""
    match, answers = matches(rankings, queries.weights), answering(rankings, queries)
    # With no match at all, the candidates are those that a person or a search provider chose.
    scores = [match.get(each.source, 0 if match else 1) for each in documents]
    least = max([*sorted(scores)[-_FEW:][:1], _PLAIN_MATCH])
    titles = [each.passages[0]["title"] for each in documents]
    texts = [
        [f"{title} {each.get('heading', '')} {each['text']}" for each in document.passages[:_PASSAGES_COMPARED]]
        for title, document in zip(titles, documents, strict=True)
    ]
    likes = likeness(texts, [score**2 * (score >= least) for score in scores])
    (by_title,) = rank(titles, [queries.subject], len(titles))
    titled = {place: score / by_title[0][1] for place, score in by_title}
    asked = set(words(" ".join(queries.telling)))
    kept = []
    for place, (document, title, score, like) in enumerate(zip(documents, titles, scores, likes, strict=True)):
        is_asked_for = document.chosen or document.source in answers or set() < set(words(title)) <= asked
        if is_asked_for or (score / _PLAIN_MATCH) ** 2 + max(like - _CHANCE, 0) / (_PLAIN_LIKENESS - _CHANCE) >= 1:
            worth = _SNIPPET if document.passages[0]["kind"] == "snippet" else 1
            document.relevance = worth * (0.01 + score + like / 2 + titled.get(place, 0) / 4)
            kept.append(document)
    return sorted(kept, key=lambda each: -each.relevance)
