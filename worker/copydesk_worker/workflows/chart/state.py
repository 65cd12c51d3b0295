"""What the chart's two agents share."""

from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, Literal, TypedDict

from copydesk_core.content.article import Passage, Source
from copydesk_worker import Prompts
from copydesk_worker.workflows.replies import as_evidence

_PROMPTS = Prompts(__package__ or "")
_PROMPTS.environment.filters["evidence"] = as_evidence

Judgement = Literal["confirmed", "unconfirmed", "refused"]


class Point(TypedDict):
    x: str
    y: float
    series: str
    passage: int


class Draft(TypedDict):
    """Its points have passed the check. The others are in `findings`."""

    title: str
    mark: str
    x_title: str
    y_title: str
    points: list[Point]
    findings: list[str]
    missing: str
    """What the chart maker looked for in the passages, and did not find."""


class Start(TypedDict):
    question: str


class Result(TypedDict):
    title: str
    spec: dict[str, Any]
    data: list[Point]
    sources: list[Source]
    image: str
    markdown: str
    findings: list[str]


class ChartState(Start, Result):
    queries: list[str]
    searches: int
    passages: list[Passage]
    seen: list[str]
    """The digests of all that a search has found."""
    barren: bool
    """Nothing in `seen` gave a point."""
    draft: Draft
    best: Draft
    revisions: int
    judged: dict[str, Judgement]
    """What a model has said of the points that were in doubt, by `key_of`. None is asked about twice."""


def key_of(point: Point, draft: Draft, state: ChartState) -> str:
    passage = sha256(ascii(state["passages"][point["passage"] - 1]["text"]).encode()).hexdigest()[:16]
    return f"{draft['y_title']}|{point['series']}|{point['x']}|{point['y']!r}|{passage}"


def named(point: Point) -> str:
    return f"The point {point['series']} {point['x']}: {point['y']:.15g}".replace("  ", " ")


def prompt(name: str, state: ChartState, **values: Any) -> str:
    today = datetime.now(UTC).date().isoformat()
    return _PROMPTS.render(name, question=state["question"], today=today, **values)
