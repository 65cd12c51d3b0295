"""The last step. Code builds the Vega-Lite spec, so that no model can put an address or an expression in it."""

from typing import Any

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.markdown import escape
from copydesk_core.content.article import Source
from copydesk_core.content.references import entries, joined
from copydesk_worker import Kit
from copydesk_worker.workflows.chart import rendering
from copydesk_worker.workflows.chart.state import ChartState, Draft, Point, Result, key_of, named


async def draw(kit: Kit, state: ChartState) -> Result:
    draft = state["best"]
    points = list(draft["points"])
    if all(point["x"][:4].isdigit() for point in points):
        points.sort(key=lambda point: point["x"][:4])
    numbers = {old: new for new, old in enumerate(dict.fromkeys(point["passage"] for point in points), start=1)}
    data = [Point(**point | {"passage": numbers[point["passage"]]}) for point in points]
    sources = [Source(number=new, **state["passages"][old - 1]) for old, new in numbers.items()]
    spec = _spec(draft, data)

    labels = [draft["title"], draft["x_title"], draft["y_title"], *(each["x"] + each["series"] for each in data)]
    if unshown := await kit.research.pool.run(rendering.without_a_font, "".join(labels)):
        advice = "Install one, such as Debian's fonts-wqy-microhei for Chinese, restart the worker, and retry."
        raise JobFailure(Code.NO_FONT, f"No font on this worker can show {unshown[:20]!r}. {advice}")
    png, svg = await kit.research.pool.run(rendering.render, spec)
    await kit.artifacts.aput("chart.svg", svg)
    findings = [f"Left out: {each}" for each in draft["findings"]]
    findings += [
        f"Not confirmed: {named(each)} is in its passage, but may be the figure of something else."
        for each in points
        if state.get("judged", {}).get(key_of(each, draft, state)) == "unconfirmed"
    ]
    result = Result(
        title=draft["title"],
        spec=spec,
        data=data,
        sources=sources,
        image=await kit.artifacts.aput("chart.png", png),
        markdown=_markdown(draft, data, sources),
        findings=findings + ([f"Not found: {draft['missing']}"] if draft["missing"] else []),
    )
    if result["findings"]:
        kit.hold("review", result)
    return result


def _spec(draft: Draft, data: list[Point]) -> dict[str, Any]:
    x = {"field": "x", "type": "ordinal", "title": draft["x_title"], "sort": None}
    y = {"field": "y", "type": "quantitative", "title": draft["y_title"]}
    mark: dict[str, Any] = {"type": draft["mark"]} | ({"point": True} if draft["mark"] == "line" else {})
    crowded = sum(map(len, {point["x"] for point in data})) > 60
    encoding: dict[str, Any] = {"x": x | {"axis": {"labelAngle": -40 if crowded else 0}}, "y": y}
    if draft["mark"] == "pie":
        mark, encoding = {"type": "arc"}, {"theta": y, "color": x | {"type": "nominal"}}
    elif len({point["series"] for point in data}) > 1:
        encoding["color"] = {"field": "series", "type": "nominal", "title": None}
        encoding |= {"xOffset": {"field": "series"}} if draft["mark"] == "bar" else {"y": y | {"stack": None}}
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v6.json",
        "title": draft["title"],
        "width": 560,
        "height": 320,
        "padding": 12,
        "data": {"values": data},
        "mark": mark,
        "encoding": encoding,
    }


def _markdown(draft: Draft, data: list[Point], sources: list[Source]) -> str:
    rows = [f"| {escape(draft['x_title'])} | {escape(draft['y_title'])} |", "|---|---|"]
    rows += [f"| {escape(each['series'] + ' ' + each['x'])} | {each['y']:.15g} [{each['passage']}] |" for each in data]
    return joined("\n".join([f"# {escape(draft['title'])}", "", *rows]), entries(sources))
