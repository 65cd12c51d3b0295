"""Ranks passages that are not in the library, such as those of web pages. It runs in the CPU pool."""

from collections.abc import Sequence

from copydesk_core.library.terms import terms


def rank(texts: Sequence[str], queries: Sequence[str], limit: int) -> list[list[tuple[int, float]]]:
    """For each query, the places in `texts` of its best matches, with their BM25 scores."""
    import bm25s  # With numpy, which only the pool's processes need.
    import Stemmer

    def tokens(given: Sequence[str]) -> list[list[str]]:
        prepared = [terms(text) for text in given]
        options = {"token_pattern": r"\w+", "return_ids": False, "show_progress": False}
        return list(bm25s.tokenize(prepared, stemmer=Stemmer.Stemmer("english"), **options))

    corpus = tokens(texts)
    if not any(corpus):
        return [[] for _ in queries]
    index = bm25s.BM25(k1=1.2)
    index.index(corpus, show_progress=False)
    rankings = []
    for query in tokens(queries):
        scores = index.get_scores(query).tolist() if query else []
        best = sorted(enumerate(scores), key=lambda each: -each[1])[:limit]
        rankings.append([(place, score) for place, score in best if score > 0])
    return rankings
