"""Reads the points out of the passages, has them checked, and decides who works next."""

import asyncio
import math
from typing import Any

from langgraph.types import Command

from copydesk_core.base.text import clean
from copydesk_worker import Kit
from copydesk_worker.workflows.chart import checker
from copydesk_worker.workflows.chart.points import OF_SOMETHING_ELSE, fault_of
from copydesk_worker.workflows.chart.researcher import PASSAGES_A_SEARCH
from copydesk_worker.workflows.chart.state import ChartState, Draft, Point, key_of, named, prompt
from copydesk_worker.workflows.replies import fits, list_of, object_of, reply_to, text_of

MARKS = ("line", "bar", "area", "point", "pie")
MOST_POINTS = 100
MOST_SEARCHES = 2

_POINT = object_of(x=text_of(1, 30), y={"type": "number"}, series=text_of(0, 30), passage={"type": "integer"})
_SCHEMA = object_of(
    title=text_of(3, 80),
    mark={"enum": MARKS},
    x_title=text_of(1, 40),
    y_title=text_of(1, 40),
    points=list_of(_POINT, 0, 12),
    missing=text_of(0, 100),
)


async def make(kit: Kit, state: ChartState) -> Command[str]:
    answer = (await reply_to(kit, "chart_maker", _prompt(kit, state), _SCHEMA)).json()
    draft = await asyncio.to_thread(_checked, answer, state)
    best = max(draft, state.get("best", draft), key=lambda each: (len(each["points"]), -len(each["findings"])))
    update: dict[str, Any] = {"draft": draft, "best": draft if draft["points"] and not draft["findings"] else best}
    revisions = state.get("revisions", 0)
    if draft["missing"] and state["searches"] < MOST_SEARCHES:
        return Command(update=update, goto="researcher")
    if draft["findings"] and revisions < kit.job.profile.max_revisions:
        return Command(update=update | {"revisions": revisions + 1}, goto="chart_maker")
    if not update["best"]["points"]:
        # The job fails there, so that `retry` searches again.
        return Command(update=update | {"barren": True}, goto="search")
    in_doubt = await asyncio.to_thread(checker.waiting, update["best"], state)
    return Command(update=update, goto="chart_checker" if in_doubt else "draw")


def _prompt(kit: Kit, state: ChartState) -> str:
    """With as many passages as fit: those that gave a point, then the newest search's best."""
    draft = state.get("draft")
    used = {point["passage"] for point in draft["points"]} if draft else set()
    numbered = list(enumerate(state["passages"], start=1))
    numbered.sort(key=lambda each: (each[0] not in used, (each[0] - 1) % PASSAGES_A_SEARCH))
    while True:
        asked = prompt("chart_maker", state, passages=dict(sorted(numbered)), marks=MARKS, draft=draft)
        if fits(asked, kit.model_settings("chart_maker")) or len(numbered) == 1:
            return asked
        numbered.pop()


def _checked(answer: dict[str, Any], state: ChartState) -> Draft:
    mark = _line(answer.get("mark")).lower()
    draft = Draft(
        title=_line(answer.get("title"), 100) or _line(state["question"], 100),
        mark=mark if mark in MARKS else "bar",
        x_title=_line(answer.get("x_title")),
        y_title=_line(answer.get("y_title")),
        points=[],
        findings=[],
        missing=_line(answer.get("missing"), 300),
    )
    if draft["missing"].lower() in ("none", "null", "nothing", "n/a", "无"):
        draft["missing"] = ""
    given = answer.get("points")
    if not isinstance(given, list) or len(given) > MOST_POINTS:
        draft["findings"].append(f'The answer needs a list of up to {MOST_POINTS} "points".')
    else:
        for each in given:
            _add(draft, each, state)
    return draft


def _add(draft: Draft, given: Any, state: ChartState) -> None:
    try:
        y, number = float(str(given["y"]).replace(",", "").rstrip("%")), int(str(given["passage"]).strip("[]"))
        point = Point(x=_line(given["x"]), y=y, series=_line(given.get("series")), passage=number)
    except (TypeError, KeyError, ValueError):
        point = None
    if not point or not math.isfinite(point["y"]):
        draft["findings"].append(f'A point needs "x", a number "y" and a "passage": {_line(given, 100)}')
        return
    twins = [each for each in draft["points"] if (each["x"], each["series"]) == (point["x"], point["series"])]
    fault = fault_of(point, draft["y_title"], state["passages"])
    if not fault and state.get("judged", {}).get(key_of(point, draft, state)) == "refused":
        fault = OF_SOMETHING_ELSE
    if not fault and twins and twins[0]["y"] != point["y"]:
        fault = "is a second value for the same place"
    if fault:
        draft["findings"].append(f"{named(point)} {fault}.")
    elif not twins:
        draft["points"].append(point)


def _line(value: Any, longest: int = 60) -> str:
    return str(clean(" ".join(("" if value is None else str(value)).split())[:longest]))
