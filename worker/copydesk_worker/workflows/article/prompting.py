"""A question about the article, from a template."""

from typing import Any

from copydesk_core.base.languages import english_name, language_of
from copydesk_worker import Kit, Prompts
from copydesk_worker.workflows.article.state import ArticleState, brief
from copydesk_worker.workflows.replies import Reply, Schema, as_evidence, fits, reply_to

_PROMPTS = Prompts(__package__ or "")
_PROMPTS.environment.filters["evidence"] = as_evidence


class Question:
    def __init__(self, kit: Kit, state: ArticleState, role: str, template: str = "", **values: Any) -> None:
        self._kit, self._role = kit, role
        self._settings = kit.model_settings(role)
        wanted = brief(kit, state)
        language = state["plan"]["language"] if "plan" in state else wanted.language or language_of(wanted.topic)
        self._prompt = _PROMPTS.render(
            template or role,
            brief=wanted,
            language=language and english_name(language),
            unit="characters" if (language or "").split("-")[0] in ("zh", "ja") else "words",
            constrained=self._settings.constrained,
            **values,
        )

    @property
    def fits(self) -> bool:
        return fits(self._prompt, self._settings)

    async def ask(self, schema: Schema) -> Reply:
        return await reply_to(self._kit, self._role, self._prompt, schema)
