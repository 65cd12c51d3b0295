"""Reads what the research found, and sets the kind of piece, its promise to the reader, and its sections."""

import re
from typing import Any

from copydesk_core.base.text import estimate_tokens
from copydesk_core.content.inputs import ArticleInput
from copydesk_worker import Kit
from copydesk_worker.workflows.article import parts
from copydesk_worker.workflows.article.prompting import Question, role_for
from copydesk_worker.workflows.article.state import (
    BETWEEN_POINTS,
    ArticleState,
    Plan,
    Section,
    brief,
    by_number,
    drafts_of,
)
from copydesk_worker.workflows.article.steps.researcher import MAX_LOOKUPS, looking_up, queries
from copydesk_worker.workflows.replies import ModelText

KINDS = ("how-to", "comparison", "explainer", "list", "news")
_WORDS_A_SECTION = 250
_MOST_SECTIONS = 10
_MOST_CONFLICTS = 6
_LONGEST_SECTION = 1400


def is_due(kit: Kit, state: ArticleState) -> bool:
    return "first_reading" in state and bool(state.get("replan"))


async def plan(kit: Kit, state: ArticleState) -> dict[str, Any]:
    # A stored job may have been on its way here with nothing read yet, or to ask for more searches.
    if not is_due(kit, state):
        return await queries(kit, state) if drafts_of(state) else {}
    wanted, old = brief(kit, state), state["plan"]
    count = parts.count(kit, wanted)
    refused = old["outline"] if state.get("wishes") and "agreed_outline" not in state else []
    sections = max(count, min(wanted.words // _WORDS_A_SECTION + 1, _MOST_SECTIONS))
    reply = ModelText("")
    # A model that needs a schema writes no headings.
    if not kit.model_settings(role_for(kit, "planner")).constrained:
        values = {"sections": sections, "refused": refused, "unread": state.get("contents", []), "kinds": KINDS}
        values |= {"lookups": MAX_LOOKUPS}
        reply = await Question.trimmed(kit, state, "planner", "planner", state["first_reading"], **values).ask({})
    if refused:
        wanted = wanted.model_copy(update={"outline": []})
    planned = _shortened(_read(reply, state, wanted, 2 * sections), parts.smallest_context(kit) // 5)
    return looking_up(planned, planned["missing"]) | {
        "parts": parts.divided(planned, wanted.words, count),
        "to_write": list(range(count)),
        "replan": False,
    }


def _read(reply: ModelText, state: ArticleState, wanted: ArticleInput, most: int) -> Plan:
    """Whatever is missing or of the wrong shape is left out, down to a plan with no sections."""
    given, old = reply.json(), state["plan"]
    listed = [each if isinstance(each, dict) else {"heading": each} for each in _list(given.get("sections"))]
    headings = [_line(each.get("heading"), 200).lstrip("# ") for each in listed]
    if len(listed) == len(wanted.outline):
        headings = wanted.outline
    sections = {heading: _section(each) for heading, each in zip(headings, listed, strict=True) if heading}
    known = by_number(state["passages"])
    follow = [int(number) for number in re.findall(r"\b\d{1,3}\b", str(given.get("sources", "")))]
    return old | {
        "outline": wanted.outline or list(sections)[:most],
        "sections": sections,
        "kind": next((kind for kind in KINDS if kind in _line(given.get("kind"), 40).lower()), ""),
        "promise": _line(given.get("promise"), 700),
        "assumes": _points(given.get("assumes"), 500),
        "left_out": _points(given.get("left_out"), 500),
        "follow": [number for number in dict.fromkeys(follow) if number in known],
        "conflicts": list(filter(None, (_line(each, 500) for each in _list(given.get("conflicts")))))[:_MOST_CONFLICTS],
        "missing": reply.strings("missing")[:MAX_LOOKUPS],
    }


def _shortened(plan: Plan, tokens: int) -> Plan:
    """Every later prompt holds the plan, so a wordy one would leave no room for the evidence."""
    sections, conflicts = plan["sections"], plan["conflicts"]
    scope = [plan["promise"], plan["assumes"], plan["left_out"]]
    lines, longest = [*scope, *conflicts, *(each["covers"] for each in sections.values())], _LONGEST_SECTION
    while longest and estimate_tokens(" ".join([*plan["outline"], *(each[:longest] for each in lines)])) > tokens:
        longest = longest * 3 // 4
    return plan | {
        "promise": plan["promise"][:longest],
        "assumes": plan["assumes"][:longest],
        "left_out": plan["left_out"][:longest],
        "conflicts": [each[:longest] for each in conflicts if longest],
        "sections": {name: each | {"covers": each["covers"][:longest]} for name, each in sections.items()},
    }


def _section(given: dict[str, Any]) -> Section:
    words = re.search(r"\d{1,5}", str(given.get("length", "")))
    queries = list(filter(None, (_line(each, 200) for each in _list(given.get("searches")))))
    covers = _points(given.get("covers"), _LONGEST_SECTION)
    return Section(covers=covers, words=int(words[0]) if words else 0, queries=queries[:3])


def _points(value: Any, longest: int) -> str:
    return BETWEEN_POINTS.join(filter(None, (_line(each, longest) for each in _list(value))))[:longest]


def _list(value: Any) -> list[Any]:
    return value[:100] if isinstance(value, list) else [value] if value else []


def _line(value: Any, longest: int) -> str:
    pieces = value.values() if isinstance(value, dict) else _list(value)
    return " ".join(" ".join(map(str, pieces)).split())[:longest]
