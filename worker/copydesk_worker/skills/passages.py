"""How a skill hands passages to a model, so that an answer can cite them."""

from collections.abc import Iterable

from copydesk_core.content.article import Passage
from copydesk_core.library.citable import label
from copydesk_worker.skills.limits import Skill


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
