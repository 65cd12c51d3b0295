"""Plans the searches, which is a call, and makes them, which is a step of its own so that it can wait."""

from collections.abc import Iterable
from typing import Any

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.languages import language_of
from copydesk_core.content.article import Passage
from copydesk_worker import Kit
from copydesk_worker.workflows import retrieval
from copydesk_worker.workflows.chart.state import ChartState, prompt
from copydesk_worker.workflows.replies import list_of, object_of, reply_to, text_of

_QUERIES = 4
PASSAGES_A_SEARCH = 12
# A passage that scores less than this share of the best one is about something else.
_FAINT = 0.2


async def plan(kit: Kit, state: ChartState) -> dict[str, Any]:
    missing = state["draft"]["missing"] if "draft" in state else ""
    asked = prompt("chart_researcher", state, most=_QUERIES, asked=state.get("queries", []), missing=missing)
    reply = await reply_to(kit, "researcher", asked, object_of(queries=list_of(text_of(3, 80), 1, _QUERIES)))
    queries = reply.strings("queries")[:_QUERIES] or [missing or state["question"]]
    return {"queries": queries, "searches": state.get("searches", 0) + 1}


async def search(kit: Kit, state: ChartState) -> dict[str, Any]:
    where = await retrieval.origins(kit)
    useless = set(state["seen"]) if state.get("barren") else set()
    known = [] if useless else state.get("passages", [])
    # Near copies stay: the reports of two years read nearly the same, and a chart needs both.
    found = [each for each in await _found(kit, where, state) if retrieval.digest(each) not in useless]
    new = [passage for passage in found if passage not in known][:PASSAGES_A_SEARCH]
    if not (known or new):
        message = f"No figures for the chart were found in {where}. Add sources or a search provider, then retry."
        raise JobFailure(Code.NO_SOURCES, message)
    seen = useless | set(map(retrieval.digest, [*known, *found]))
    return {"passages": [*known, *new], "seen": sorted(seen), "barren": False}


async def _found(kit: Kit, where: retrieval.Origins, state: ChartState) -> list[Passage]:
    """The best matches or else how the pages begin: a search chose them, even if they share no word with a query."""
    language = kit.job.profile.language or language_of(state["question"]) or "en"
    limits = dict.fromkeys([*state["queries"], state["question"]], 2 * PASSAGES_A_SEARCH)
    pages = await retrieval.found_pages(kit, where, state["queries"], language)
    library, web = await retrieval.rank_library(kit, where, limits), await retrieval.rank_pages(kit, pages, limits)
    return merged([*library.values(), *web.values()]) or retrieval.in_turn(pages)[: 2 * PASSAGES_A_SEARCH]


def merged(rankings: Iterable[retrieval.Ranking]) -> list[Passage]:
    """One ranking from several, without what matches only faintly."""
    passages: dict[tuple[str, str], Passage] = {}
    scores: dict[tuple[str, str], float] = {}
    for ranking in rankings:
        for passage, score in ranking:
            key = passage["source"], passage["text"]
            passages[key] = passage
            scores[key] = scores.get(key, 0) + score / ranking[0][1]
    least = _FAINT * max(scores.values(), default=0)
    return [passages[key] for key in sorted(scores, key=lambda key: -scores[key]) if scores[key] >= least]
