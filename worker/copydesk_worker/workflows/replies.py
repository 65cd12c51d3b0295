"""One question to a model, and its reply. No tool is used, so any chat model will do."""

import re
from dataclasses import dataclass
from typing import Any

import json_repair

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.text import estimate_tokens
from copydesk_core.settings.models import ModelSettings
from copydesk_worker import Kit

Schema = dict[str, Any]

# For the tokens that a chat template adds.
_MARGIN = 50


def as_evidence(text: str) -> str:
    """A source's own footnote marks would pass for our citations, and its tags for the end of the passage."""
    return re.sub(r"(?i)<(?=\s*/?\s*(?:passage|draft|s\d))", "&lt;", re.sub(r"\[(\d+)\]", "", text))


@dataclass(frozen=True)
class Reply:
    text: str

    def objects(self) -> list[dict[str, Any]]:
        """However they are wrapped."""
        try:
            found = json_repair.loads(self.text)
        except (ValueError, RecursionError):
            return []
        return [each for each in (found if isinstance(found, list) else [found]) if isinstance(each, dict)]

    def json(self) -> dict[str, Any]:
        """The last object in the reply. Empty if there is none."""
        return ([{}, *self.objects()])[-1]

    def strings(self, key: str) -> list[str]:
        """A list in the reply's object. Models also send a lone string, or objects, in place of one."""
        value = self.json().get(key) or []
        items = (
            " ".join(map(str, item.values())) if isinstance(item, dict) else str(item or "")
            for item in (value if isinstance(value, list) else [value])
        )
        return list(dict.fromkeys(" ".join(item.split())[:200] for item in items if item.strip()))


def reply_room(settings: ModelSettings) -> int:
    """The tokens of the context that are kept for the reply."""
    return min(settings.max_tokens or settings.context // 4, settings.context // 2)


def fits(prompt: str, settings: ModelSettings) -> bool:
    return estimate_tokens(prompt) + _MARGIN + reply_room(settings) <= settings.context


async def reply_to(kit: Kit, role: str, prompt: str, schema: Schema) -> Reply:
    """`schema` binds only a model that is set to be `constrained`; the others follow the prompt."""
    settings = kit.model_settings(role)
    if not fits(prompt, settings):
        raise JobFailure(
            Code.CONTEXT_OVERFLOW,
            f"The brief leaves the {role} no room in a context of {settings.context} tokens. "
            "Shorten its instructions and outline, or use a model with a larger context.",
        )
    options: dict[str, Any] = {}
    if settings.constrained or settings.max_tokens:
        options["max_tokens"] = reply_room(settings)
    if settings.constrained:
        options["response_format"] = {"type": "json_schema", "json_schema": {"name": role, "schema": schema}}
        options["temperature"] = 0.3 if settings.temperature is None else settings.temperature
    return Reply((await kit.model(role).ainvoke(prompt, **options)).text.strip())


def object_of(**properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def text_of(shortest: int, longest: int) -> Schema:
    return {"type": "string", "minLength": shortest, "maxLength": longest}


def list_of(item: Schema, fewest: int, most: int) -> Schema:
    return {"type": "array", "items": item, "minItems": fewest, "maxItems": most}
