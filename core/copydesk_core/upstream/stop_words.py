"""The lists in `bm25s.stopwords`, read without importing the package, which would load numpy into every service."""

import runpy
from functools import cache
from importlib.metadata import distribution


@cache
def stop_words(name: str) -> frozenset[str]:
    """Such as "EN" or "GERMAN"."""
    return frozenset(_lists()[f"STOPWORDS_{name}"])


@cache
def _lists() -> dict[str, tuple[str, ...]]:
    return runpy.run_path(str(distribution("bm25s").locate_file("bm25s/stopwords.py")))
