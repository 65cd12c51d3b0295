"""Ranks passages that are not in the library, such as those of web pages, and compares documents. For the CPU pool."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from copydesk_core.base.text import UNSPACED
from copydesk_core.library.terms import terms

_K1 = 1.2
# Such as a number, or one Chinese character.
_SAYS_LITTLE = re.compile(rf"\d+|[a-z{UNSPACED}]")


def rank(texts: Sequence[str], queries: Sequence[str], limit: int) -> list[list[tuple[int, float]]]:
    """For each query, the places in `texts` of its best matches, with their BM25 scores.

    As in the library, a text of the usual length that has each of the query's words once scores 1."""
    import bm25s  # With numpy, which only the pool's processes need.

    corpus = _tokens(texts, "en")
    if not any(corpus):
        return [[] for _ in queries]
    index = bm25s.BM25(k1=_K1)
    index.index(corpus, show_progress=False)
    found = Counter(term for text in corpus for term in set(text))
    rankings = []
    for query in _tokens(queries, "en"):
        scores = index.get_scores(query).tolist() if query else []
        # A word that no text has counts as the rarest that one could have, or among a few texts it would be all.
        whole = sum(_rarity(max(found[term], 1), len(corpus)) for term in query) / (1 + _K1)
        best = sorted(enumerate(scores), key=lambda each: -each[1])[:limit]
        rankings.append([(place, score / whole) for place, score in best if score > 0])
    return rankings


def likeness(documents: Sequence[Sequence[str]], weights: Sequence[float]) -> list[float]:
    """From 0 to 1, how like each document's words are to those of all of them, in a mix of these weights.

    A document is given as its passages."""
    passages = iter(_tokens([text for document in documents for text in document], "en_plus"))
    counts = [Counter(term for _ in document for term in set(next(passages))) for document in documents]
    found = Counter(term for each in counts for term in each)
    rarity = {term: 1 + _rarity(n, len(counts)) for term, n in found.items() if not _SAYS_LITTLE.fullmatch(term)}
    vectors = [_unit({term: n * rarity[term] for term, n in each.items() if term in rarity}) for each in counts]
    mix: dict[str, float] = {}
    for vector, weight in zip(vectors, weights, strict=True):
        for term, value in vector.items() if weight else ():
            mix[term] = mix.get(term, 0) + weight * value
    mix = _unit(mix)
    return [sum(value * mix.get(term, 0) for term, value in vector.items()) for vector in vectors]


def _tokens(texts: Sequence[str], stopwords: str) -> list[list[str]]:
    import bm25s
    import Stemmer

    options = {"token_pattern": r"\w+", "stopwords": stopwords, "return_ids": False, "show_progress": False}
    return list(bm25s.tokenize([terms(text) for text in texts], stemmer=Stemmer.Stemmer("english"), **options))


def _rarity(found: int, total: int) -> float:
    return math.log(1 + (total - found + 0.5) / (found + 0.5))


def _unit(vector: dict[str, float]) -> dict[str, float]:
    length = math.hypot(*vector.values())
    return {term: value / length for term, value in vector.items()}
