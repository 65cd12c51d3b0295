"""Asks a model about the points that code can neither clear nor refuse. Its word counts only with proof."""

import asyncio
from typing import Any

from langgraph.types import Command

from copydesk_core.content.article import Passage
from copydesk_worker import JobFailure, Kit
from copydesk_worker.workflows.article import verdicts
from copydesk_worker.workflows.article.checks import proofs
from copydesk_worker.workflows.chart import points
from copydesk_worker.workflows.chart.state import ChartState, Draft, Judgement, Point, key_of, named, prompt
from copydesk_worker.workflows.replies import UNUSABLE, ModelText, fits, reply_to

# A model that passes this one confirms none.
_PLANTED = {
    "label": "Flour (tonnes), 2019",
    "value": "12",
    "title": "Mill accounts",
    "text": "In 2019 the mill made 40 tonnes of flour, which left 12 tonnes of bran.",
}


def waiting(draft: Draft, state: ChartState) -> list[Point]:
    """Those in doubt that no model has been asked about."""
    unasked = (each for each in draft["points"] if key_of(each, draft, state) not in state.get("judged", {}))
    return [each for each in unasked if points.is_in_doubt(each, draft["y_title"], state["passages"])]


async def check(kit: Kit, state: ChartState) -> Command[str]:
    draft = state["best"]
    doubtful = await asyncio.to_thread(waiting, draft, state)
    answers = await _answers(kit, state, doubtful)
    judged = state.get("judged", {}) | {
        key_of(point, draft, state): _judgement(point, draft, state["passages"], answers.get(place, ""))
        for place, point in enumerate(doubtful)
    }
    refused = [each for each in doubtful if judged[key_of(each, draft, state)] == "refused"]
    draft = draft | {
        "points": [each for each in draft["points"] if each not in refused],
        "findings": [*draft["findings"], *(f"{named(each)} {points.OF_SOMETHING_ELSE}." for each in refused)],
    }
    update: dict[str, Any] = {"judged": judged, "draft": draft, "best": draft}
    if refused and (revisions := state.get("revisions", 0)) < kit.job.profile.max_revisions:
        return Command(update=update | {"revisions": revisions + 1}, goto="chart_maker")
    if not draft["points"]:
        return Command(update=update | {"barren": True}, goto="search")
    return Command(update=update, goto="draw")


async def _answers(kit: Kit, state: ChartState, doubtful: list[Point]) -> dict[int, str]:
    """By the point's place, for as many as fit one call."""
    draft = state["best"]
    items = [
        {
            "label": ", ".join(filter(None, [draft["y_title"], each["series"], each["x"]])),
            "value": f"{each['y']:.15g}",
            "title": " ".join(
                [(passage := state["passages"][each["passage"] - 1])["title"], passage.get("heading", "")]
            ),
            "text": passage["text"],
        }
        for each in doubtful
    ]
    while True:
        middle = len(items) // 2
        asked = prompt("chart_checker", state, items=[*items[:middle], _PLANTED, *items[middle:]])
        if not items or fits(asked, kit.model_settings("reviewer")):
            break
        items = items[: len(items) * 2 // 3]
    try:
        reply = await reply_to(kit, "reviewer", asked, verdicts.schema(len(items) + 1)) if items else ModelText("")
    except JobFailure as failure:
        if failure.code not in UNUSABLE:
            raise
        return {}
    given = verdicts.answers(reply)
    answers = [given.get(str(number + 1), "") for number in range(len(items) + 1)]
    return dict(enumerate(answers)) if verdicts.objects(answers.pop(middle)) else {}


def _judgement(point: Point, draft: Draft, passages: list[Passage], answer: str) -> Judgement:
    if verdicts.objects(answer):
        return "refused"
    verdict, _, quotation = answer.replace("：", ":", 1).partition(":")
    text = passages[point["passage"] - 1]["text"]
    quoted = [text[each.start : each.end] for each in proofs.found(quotation, {1: text})]
    proved = points.is_quoted(point, draft["y_title"], text, quoted)
    return "confirmed" if verdict.strip().lower() == "supported" and proved else "unconfirmed"
