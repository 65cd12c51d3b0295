"""Passages as a model is given them, to cite."""

import re
from hashlib import sha256
from typing import Any, Literal

from copydesk_core.content.article import Passage
from copydesk_core.jobs.records import Hit
from copydesk_core.library.document import Document

LABEL = re.compile(r"s[0-9a-f]{6}")


def label(passage: Passage) -> str:
    """Made from the passage, because calls that run side by side cannot share a count."""
    return "s" + sha256(f"{passage['source']} {passage['text']}".encode()).hexdigest()[:6]


def marked(passage: Passage, private: bool | None) -> Passage:
    """`private` is None where that is not known."""
    return passage if private is None else passage | {"private": private}


def of_hit(hit: Hit) -> Passage:
    passage = Passage(id=hit.id, kind="library", source=hit.source, title=hit.title, text=hit.text)
    return _placed(passage, hit, hit.heading, hit.position)


def of_document(document: Document, kind: Literal["page", "snippet", "tool"]) -> list[Passage]:
    """Those of a document that is not in the library."""
    source, title = document.source, document.title
    return [
        _placed(Passage(id=None, kind=kind, source=source, title=title, text=text), document, heading, position)
        for position, (heading, text) in enumerate(document.passages, start=1)
    ]


def _placed(passage: Passage, of: Hit | Document, heading: str, position: int | None) -> Passage:
    facts = {
        "heading": heading,
        "position": position,
        "date": of.date,
        "publisher": of.publisher,
        "address": of.address,
    }
    known: Any = {name: value for name, value in facts.items() if value}
    return marked(passage | known, of.private)
