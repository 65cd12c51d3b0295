"""Plans the searches, which is a call, and makes them, which is a step of its own so that it can wait."""

from typing import Any

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.languages import language_of
from copydesk_worker import Kit
from copydesk_worker.workflows import retrieval, selection
from copydesk_worker.workflows.chart.state import ChartState, prompt
from copydesk_worker.workflows.replies import list_of, object_of, reply_to, text_of

_QUERIES = 4
PASSAGES_A_SEARCH = 12


async def plan(kit: Kit, state: ChartState) -> dict[str, Any]:
    missing = state["draft"]["missing"] if "draft" in state else ""
    asked = prompt("chart_researcher", state, most=_QUERIES, asked=state.get("queries", []), missing=missing)
    reply = await reply_to(kit, "researcher", asked, object_of(queries=list_of(text_of(3, 80), 1, _QUERIES)))
    queries = reply.strings("queries")[:_QUERIES] or [missing or state["question"]]
    return {"queries": queries, "searches": state.get("searches", 0) + 1}


async def search(kit: Kit, state: ChartState) -> dict[str, Any]:
    where = await retrieval.origins(kit)
    found = await retrieval.gather(
        kit,
        where,
        searches=state["queries"],
        queries=list(dict.fromkeys([*state["queries"], state["question"]])),
        language=kit.job.profile.language or language_of(state["question"]) or "en",
        limit=2 * PASSAGES_A_SEARCH,
    )
    useless = set(state["seen"]) if state.get("barren") else set()
    known = [] if useless else state.get("passages", [])
    ranking = selection.merge((each, 1) for each in found.rankings.values()) or [(each, 1) for each in found.openings]
    ranking = [each for each in ranking if selection.digest(each[0]) not in useless]
    # Not `picking.pick`: the reports of two years read nearly the same, and a chart needs both.
    ranking.sort(key=lambda each: -each[1])
    new = [passage for passage, _ in ranking if passage not in known][:PASSAGES_A_SEARCH]
    if not (known or new):
        message = f"No figures for the chart were found in {where}. Add sources or a search provider, then retry."
        raise JobFailure(Code.NO_SOURCES, message)
    seen = useless | {selection.digest(passage) for passage in [*known, *(each for each, _ in ranking)]}
    return {"passages": [*known, *new], "seen": sorted(seen), "barren": False}
