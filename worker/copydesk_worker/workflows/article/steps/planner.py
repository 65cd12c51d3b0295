"""Plans the outline and the queries. A step of its own, so that a search that must wait does not pay for it again."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from copydesk_core.base.languages import language_of, language_tag
from copydesk_core.content.inputs import ArticleInput
from copydesk_worker import Kit
from copydesk_worker.workflows import retrieval
from copydesk_worker.workflows.article import claims
from copydesk_worker.workflows.article.prompting import Question
from copydesk_worker.workflows.article.state import ArticleState, Part, Plan, brief
from copydesk_worker.workflows.replies import Reply, list_of, object_of, reply_room, text_of

MAX_SEARCHES = 2
MAX_QUERIES = 8
# Asked for more than this in one reply, models write less than they were asked for.
MAX_PART_WORDS = 1000
# With its citations, and room to run over.
_TOKENS_A_WORD = 2.4
_WORDS_A_SECTION = 300
_QUERIES = object_of(queries=list_of(text_of(3, 60), 1, 3))


def is_due(kit: Kit, state: ArticleState) -> bool:
    if "plan" not in state or state.get("replan"):
        return True
    return not state["to_search"] and state["barren"] and state["searches"] < MAX_SEARCHES


async def plan(kit: Kit, state: ArticleState) -> dict[str, Any]:
    wanted = brief(kit, state)
    # A job that has nothing to read, or nowhere to publish, fails before anything is paid for.
    await retrieval.origins(kit, wanted.sources)
    if wanted.site:
        kit.publishing.check(wanted.site)
    if state.get("replan"):
        given = wanted.model_copy(update={"outline": []})
        return await _first(kit, state, given) | {"replan": False}
    step = _again if "plan" in state else _first
    return await step(kit, state, wanted) | {"to_search": True, "searches": state.get("searches", 0) + 1}


async def _first(kit: Kit, state: ArticleState, wanted: ArticleInput) -> dict[str, Any]:
    count = _count_parts(kit, wanted)
    sections = max(count, min(wanted.words // _WORDS_A_SECTION + 1, 12))
    most = min(max(len(wanted.outline) or sections, 3), MAX_QUERIES)
    refused = state["plan"]["outline"] if state.get("replan") else []
    reply = await Question(kit, state, "researcher", sections=sections, most=most, asked=[], refused=refused).ask(
        _QUERIES
    )
    outline = wanted.outline or [each.lstrip("# ") for each in reply.strings("outline")[: 2 * sections]]
    queries, in_english = reply.strings("queries")[:most], reply.strings("english")[:most]
    parts = [
        Part(
            headings=headings_of(outline, number, count),
            words=wanted.words // count,
            queries=_share(queries, number, count) + _share(in_english, number, count),
            offered=[],
            draft=None,
            earlier=None,
            reviewed=False,
            misses=0,
        )
        for number in range(count)
    ]
    searches = list(dict.fromkeys([wanted.topic[:200], *queries]))
    planned = Plan(language=_language(wanted, reply), outline=outline, queries=searches, asked=searches)
    return {"plan": planned, "parts": parts, "to_write": list(range(count)), "revisions": 0}


async def _again(kit: Kit, state: ArticleState, wanted: ArticleInput) -> dict[str, Any]:
    """Look for what the flagged parts lack."""
    asked = state["plan"]["asked"]
    findings = claims.digest(state["parts"]) or ["The passages that were found say nothing on the topic."]
    reply = await Question(kit, state, "researcher", most=3, asked=asked, findings=findings, refused=[]).ask(_QUERIES)
    queries = reply.strings("queries")[:3]
    wider = queries + reply.strings("english")[:3]
    # After a search that was of no use, a retry makes all of them again.
    searches = asked + queries if state.get("barren") else queries
    return {
        "plan": state["plan"] | {"queries": searches, "asked": asked + queries},
        "parts": [part | {"queries": wider or part["queries"]} for part in state["parts"]],
    }


def headings_of(outline: Sequence[str], number: int, count: int) -> list[str]:
    """Those that begin in one of `count` parts."""
    return [each for place, each in enumerate(outline) if place * count // len(outline) == number]


def _count_parts(kit: Kit, wanted: ArticleInput) -> int:
    """A part must fit in the writer's reply, and in a quarter of any prompt that shows it again."""
    writer, reviewer = kit.model_settings("writer"), kit.model_settings("reviewer")
    tokens = min(reply_room(writer), writer.context // 4, reviewer.context // 4)
    return math.ceil(wanted.words / min(MAX_PART_WORDS, max(tokens / _TOKENS_A_WORD, 100)))


def _share(items: Sequence[str], number: int, count: int) -> list[str]:
    """The queries follow the outline, so each part takes those at its own place in the list."""
    return list(items[number * len(items) // count : math.ceil((number + 1) * len(items) / count)])


def _language(wanted: ArticleInput, reply: Reply) -> str | None:
    if stated := wanted.language or language_of(wanted.topic):
        return stated
    with suppress(ValueError):
        return language_tag(str(reply.json().get("language") or ""))
    return None
