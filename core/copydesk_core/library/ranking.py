"""Ranks passages that are not in the library, such as those of web pages, and compares documents."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from copydesk_core.base.remembered import remembered
from copydesk_core.base.text import UNSPACED
from copydesk_core.library.terms import english_stem, words
from copydesk_core.upstream.stop_words import stop_words

_K1, _B = 1.2, 0.75
# Such as a number, or one Chinese character.
_SAYS_LITTLE = re.compile(rf"\d+|[a-z{UNSPACED}]")


def rank(texts: Sequence[str], queries: Sequence[str], limit: int) -> list[list[tuple[int, float]]]:
    """For each query, the places in `texts` of its best matches, with their BM25 scores.

    As in the library, a text of the usual length that has each of the query's words once scores 1."""
    corpus = [list(filter(None, map(_ranking_stem, words(text)))) for text in texts]
    if not any(corpus):
        return [[] for _ in queries]
    asked = [list(filter(None, map(_ranking_stem, words(query)))) for query in queries]
    wanted, usual = set[str]().union(*asked), sum(map(len, corpus)) / len(corpus)
    shares: dict[str, dict[int, float]] = {term: {} for term in wanted}
    for place, text in enumerate(corpus):
        for term, times in Counter(filter(wanted.__contains__, text)).items():
            shares[term][place] = times / (times + _K1 * (1 - _B + _B * len(text) / usual))
    rankings = []
    for query in asked:
        scores: dict[int, float] = defaultdict(float)
        # A word that no text has counts as the rarest that one could have, or among a few texts it would be all.
        rarities = [_rarity(max(len(shares[term]), 1), len(corpus)) for term in query]
        for term, rarity in zip(query, rarities, strict=True):
            for place, share in shares[term].items():
                scores[place] += rarity * share
        whole = sum(rarities) / (1 + _K1)
        best = sorted(scores.items(), key=lambda each: (-each[1], each[0]))[:limit]
        rankings.append([(place, score / whole) for place, score in best])
    return rankings


def likeness(documents: Sequence[Sequence[str]], weights: Sequence[float]) -> list[float]:
    """From 0 to 1, how like each document's words are to those of all of them, in a mix of these weights.

    A document is given as its passages."""
    counts = [Counter(" ".join(map(_telling, each)).split()) for each in documents]
    rarity = {term: 1 + _rarity(n, len(counts)) for term, n in Counter(chain.from_iterable(counts)).items()}
    vectors = [_unit({term: n * rarity[term] for term, n in each.items()}) for each in counts]
    mix: dict[str, float] = {}
    for vector, weight in zip(vectors, weights, strict=True):
        for term, value in vector.items() if weight else ():
            mix[term] = mix.get(term, 0) + weight * value
    mix = _unit(mix)
    return [sum(value * mix.get(term, 0) for term, value in vector.items()) for vector in vectors]


@remembered(megabytes=3)
def _telling(text: str) -> str:
    """Its stems that say something, each once. Each round of research meets the same passages."""
    return " ".join(set(map(_telling_stem, words(text))))


@remembered(megabytes=2)
def _telling_stem(word: str) -> str:
    return "" if word in stop_words("EN_PLUS") or _SAYS_LITTLE.fullmatch(stem := english_stem(word)) else stem


@remembered(megabytes=2)
def _ranking_stem(word: str) -> str:
    return "" if word in stop_words("EN") else english_stem(word)


def _rarity(found: int, total: int) -> float:
    return math.log(1 + (total - found + 0.5) / (found + 0.5))


def _unit(vector: dict[str, float]) -> dict[str, float]:
    length = math.hypot(*vector.values())
    return {term: value / length for term, value in vector.items()}
