"""How large a dossier may be."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from copydesk_worker import Kit
from copydesk_worker.workflows.replies import reply_room

Limit = Literal["evidence_tokens", "context", "tpm", "budget"]

MOST_BY_DEFAULT = 40_000


class Size(NamedTuple):
    tokens: int
    limited_by: Limit


async def size(kit: Kit, roles: Sequence[str], words: int, reserved: int) -> Size:
    """`roles` are those whose calls carry the dossier, in their order. `reserved` is for the rest of a prompt."""
    wanted = kit.job.profile.evidence_tokens
    sizes = [Size(wanted or MOST_BY_DEFAULT, "evidence_tokens")]
    for model in map(kit.model_settings, roles):
        room = model.context - reply_room(model) - reserved
        sizes.append(Size(max(room if wanted else min(room, model.context // 2), 0), "context"))
    return min(sizes, key=lambda each: each.tokens)
