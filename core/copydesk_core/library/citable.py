"""Passages as a model is given them, to cite."""

import re
from hashlib import sha256

from copydesk_core.content.article import Passage
from copydesk_core.jobs.records import Hit

LABEL = re.compile(r"s[0-9a-f]{6}")


def label(passage: Passage) -> str:
    """Made from the passage, because calls that run side by side cannot share a count."""
    return "s" + sha256(f"{passage['source']} {passage['text']}".encode()).hexdigest()[:6]


def marked(passage: Passage, private: bool | None) -> Passage:
    """`private` is None where that is not known."""
    return passage if private is None else passage | {"private": private}


def of_hit(hit: Hit) -> Passage:
    return marked(Passage(id=hit.id, kind="library", source=hit.source, title=hit.title, text=hit.text), hit.private)
