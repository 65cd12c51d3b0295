"""How a skill hands passages to a model, so that an answer can cite them."""

import re
from collections.abc import Iterable
from hashlib import sha256

from copydesk_core.content.article import Passage
from copydesk_core.jobs.records import Hit
from copydesk_worker.skills.limits import Skill

LABEL = re.compile(r"s[0-9a-f]{6}")


def label(passage: Passage) -> str:
    """Made from the passage, because calls that run side by side cannot share a count."""
    return "s" + sha256(f"{passage['source']} {passage['text']}".encode()).hexdigest()[:6]


def marked(passage: Passage, private: bool | None) -> Passage:
    """`private` is None where that is not known."""
    return passage if private is None else passage | {"private": private}


def of_hit(hit: Hit) -> Passage:
    return marked(Passage(id=hit.id, kind="library", source=hit.source, title=hit.title, text=hit.text), hit.private)


def listed(passages: Iterable[Passage]) -> tuple[str, dict[str, Passage]]:
    """A tool's content and its artifact: as many passages as fit whole, and the same by label."""
    blocks: list[str] = []
    kept: dict[str, Passage] = {}
    for passage in passages:
        block = f"[{label(passage)}] {passage['title']} ({passage['source']})\n{passage['text']}"
        if blocks and sum(len(each) + 2 for each in blocks) + len(block) > Skill.max_chars:
            break
        blocks.append(block)
        kept[label(passage)] = passage
    return "\n\n".join(blocks) or "Nothing was found.", kept
