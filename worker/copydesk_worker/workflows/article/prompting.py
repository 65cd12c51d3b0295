"""A question about the article, from a template."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import structlog

from copydesk_core.base.languages import english_name, language_of
from copydesk_worker import JobFailure, Kit, Prompts
from copydesk_worker.workflows.article import dossier
from copydesk_worker.workflows.article.state import ArticleState, brief
from copydesk_worker.workflows.replies import UNUSABLE, ModelText, Schema, fits, reply_to

log = structlog.get_logger()

_PROMPTS = Prompts(__package__ or "")
# Work of the same kind, so whoever has chosen a model for the one has chosen it for the other.
_LIKE = {"planner": "writer", "editor": "reviewer", "checker": "reviewer"}
# The second look is by the first of these whose model is not the reviewer's.
_COULD_CHECK = ("editor", "planner", "writer", "default", "supervisor", "researcher")


def role_for(kit: Kit, member: str) -> str:
    """The role whose model this member of the team uses."""
    if kit.has_own_model(member):
        return member
    if member == "checker":
        others = {role: kit.model_settings(role) for role in filter(kit.has_own_model, _COULD_CHECK)}
        for role, model in others.items():
            if model.name != kit.model_settings("reviewer").name and not model.constrained:
                return role
    like = _LIKE.get(member, member)
    return like if kit.has_own_model(like) else member


class Question:
    """`ids` are the passages of its dossier."""

    def __init__(
        self, kit: Kit, state: ArticleState, member: str, template: str = "", ids: Sequence[int] = (), **values: Any
    ) -> None:
        self._kit, self._member, self._role = kit, member, role_for(kit, member)
        self._settings = kit.model_settings(self._role)
        self.ids = list(ids)
        wanted, passages = brief(kit, state), state.get("passages", [])
        if member == "writer" and self._settings.constrained:
            # It writes a field for each passage, so each has a number of its own.
            passages = [each | {"number": id} for id, each in enumerate(passages, start=1)]
        language = state["plan"]["language"] if "plan" in state else wanted.language or language_of(wanted.topic)
        self._prompt = _PROMPTS.render(
            template or member,
            brief=wanted,
            language=language and english_name(language),
            unit="characters" if (language or "").split("-")[0] in ("zh", "ja") else "words",
            today=datetime.now(UTC).date().isoformat(),
            banned=kit.job.profile.banned,
            constrained=self._settings.constrained,
            plan=state.get("plan", {}),
            parts=state.get("parts", []),
            passages=dossier.shown(passages, ids),
            **values,
        )

    @classmethod
    def trimmed(
        cls, kit: Kit, state: ArticleState, member: str, template: str, ids: Sequence[int], **values: Any
    ) -> "Question":
        """With as many of these passages as fit, from the front. It has at least one, fitting or not."""
        ids = list(dict.fromkeys(ids))
        while not (question := cls(kit, state, member, template, ids, **values)).fits and len(ids) > 1:
            ids = ids[: len(ids) * 7 // 8]
        return question

    @property
    def fits(self) -> bool:
        return fits(self._prompt, self._settings)

    async def ask(self, schema: Schema) -> ModelText:
        """Only the writer's reply is indispensable. Another's that cannot be used comes back empty."""
        try:
            return await reply_to(self._kit, self._role, self._prompt, schema)
        except JobFailure as failure:
            if self._member == "writer" or failure.code not in UNUSABLE:
                raise
            log.warning("unusable reply", role=self._member, error=str(failure))
            return ModelText("")
