"""Lets the researcher use the profile's `research_skills`. Each call, to the model or to a tool, is a step."""

import json
from datetime import UTC, datetime
from typing import Any, TypedDict

from langchain_core.messages import ToolMessage
from langchain_core.utils.function_calling import convert_to_openai_tool

from copydesk_core.base.errors import Code
from copydesk_core.base.text import clean, estimate_tokens
from copydesk_core.base.validation import unknown
from copydesk_core.content.article import Passage
from copydesk_core.library.citable import LABEL, of_document
from copydesk_core.library.document import Document
from copydesk_core.library.passages import MAX_HEADING, split
from copydesk_worker import JobFailure, Kit, Prompts
from copydesk_worker.workflows.article.state import ArticleState, brief
from copydesk_worker.workflows.replies import UNUSABLE, reply_room

MAX_CALLS_A_TURN = 5
# For a chat template, and for the instructions of a model that gets its tools as text.
_MARGIN = 400
# Characters of each output that the researcher sees again, at most and at least. The dossier gets all of it.
_LONGEST, _SHORTEST = 8000, 50
_NOTHING_FOUND = "Nothing was found."
_UNUSABLE = (*UNUSABLE, Code.CONTEXT_OVERFLOW)
_PROMPTS = Prompts((__package__ or "").rpartition(".")[0])


class _Call(TypedDict):
    name: str
    args: dict[str, Any]


class _Use(TypedDict):
    turns: int
    done: bool
    calls: list[_Call]
    """Those that are still to be made."""
    made: list[list[str]]
    """Each call, as text, with its output."""
    evidence: list[Passage]


def is_due(kit: Kit, state: ArticleState) -> bool:
    used, profile = _use(state), kit.job.profile
    return bool(profile.research_skills) and not (used["done"] or used["calls"]) and used["turns"] < profile.max_steps


def calls_are_due(kit: Kit, state: ArticleState) -> bool:
    return bool(_use(state)["calls"])


def evidence(state: ArticleState) -> list[Passage]:
    return _use(state)["evidence"]


async def ask(kit: Kit, state: ArticleState) -> dict[str, Any]:
    used = _use(state)
    tools = [kit.skill(name) for name in dict.fromkeys(kit.job.profile.research_skills)]
    schemas = json.dumps([convert_to_openai_tool(each) for each in tools], ensure_ascii=False)
    calls: dict[str, _Call] = {}
    if prompt := _prompt(kit, state, estimate_tokens(schemas)):
        try:
            reply = await kit.model("researcher").bind_tools(tools).ainvoke(prompt)
        except JobFailure as failure:
            if failure.code not in _UNUSABLE:
                raise
        else:
            asked = (_Call(name=each["name"], args=clean(each["args"])) for each in reply.tool_calls)
            calls = {_as_text(each): each for each in asked}
    made = {text for text, _ in used["made"]}
    new = [call for text, call in calls.items() if text not in made][:MAX_CALLS_A_TURN]
    return {"skill_use": used | {"turns": used["turns"] + 1, "calls": new, "done": not new}}


async def use(kit: Kit, state: ArticleState) -> dict[str, Any]:
    """Makes the next call."""
    used, names = _use(state), kit.job.profile.research_skills
    call, *rest = used["calls"]
    number = len(used["made"]) + 1
    output, found = f"Error: {unknown('tool', call['name'], names)}", []
    if call["name"] in names:
        message = await kit.skill(call["name"]).ainvoke({**call, "id": f"call_{number}", "type": "tool_call"})
        output = str(message.text) if isinstance(message, ToolMessage) else "Error: it gave no text."
        if isinstance(message, ToolMessage) and message.status != "error":
            found = await _passages(kit, call, number, message)
    made = [*used["made"], [_as_text(call), output[:_LONGEST]]]
    new = [each for each in found if each not in used["evidence"]]
    return {"skill_use": used | {"calls": rest, "made": made, "evidence": used["evidence"] + new}}


def _use(state: ArticleState) -> _Use:
    stored: Any = state.get("skill_use")
    return stored or _Use(turns=0, done=False, calls=[], made=[], evidence=[])


def _prompt(kit: Kit, state: ArticleState, schemas: int) -> str | None:
    """The outputs so far are shortened until it fits. None if it cannot."""
    settings, longest = kit.model_settings("researcher"), _LONGEST
    values = {"brief": brief(kit, state), "today": datetime.now(UTC).date().isoformat(), "most": MAX_CALLS_A_TURN}
    while longest >= _SHORTEST:
        made = [(call, output[:longest]) for call, output in _use(state)["made"]]
        prompt = _PROMPTS.render("skills", made=made, **values)
        if estimate_tokens(prompt) + schemas + _MARGIN + reply_room(settings) <= settings.context:
            return prompt
        longest //= 2
    return None


async def _passages(kit: Kit, call: _Call, number: int, message: ToolMessage) -> list[Passage]:
    labelled = message.artifact if isinstance(message.artifact, dict) else {}
    citable = [passage for label, passage in labelled.items() if LABEL.fullmatch(str(label))]
    if citable or message.text == _NOTHING_FOUND:
        return [each for each in citable if each["text"].strip()]
    # The arguments are the model's own words, so they are in no passage's text, where they would pass for evidence.
    name, asked = f"{call['name']} (call {number})", _as_text(call)[:MAX_HEADING]
    parts = await kit.research.pool.run(split, str(message.text))
    passages = [(" › ".join(filter(None, [asked, heading])), text) for heading, text in parts]
    return of_document(Document(name, name, passages, private=True), "tool")


def _as_text(call: _Call) -> str:
    return f"{call['name']} {json.dumps(call['args'], ensure_ascii=False, sort_keys=True)}"
