import json
import re

import pytest

from copydesk_worker import JobFailure
from copydesk_worker.testing import run_workflow
from copydesk_worker.workflows.chart.points import fault_of

REPORTS = {
    "early.md": "The GDP of Ruritania was $2.70 trillion in 2020 and $3.14 trillion in 2021.",
    "late.md": "In 2022, output came to 3,089 billion dollars.",
}
QUESTION = {"question": "Ruritania's GDP, as a line graph"}
SEARCH = '{"queries": ["Ruritania GDP"]}'


def chart(*points, missing="", **labels):
    given = [{"x": x, "y": y, "passage": passage} for x, y, passage in points]
    about = {"title": "GDP", "mark": "line", "x_title": "Year", "y_title": "GDP (trillion USD)"} | labels
    return json.dumps(about | {"points": given, "missing": missing})


def fault(x, y, axis, text):
    return fault_of({"x": x, "y": y, "series": "", "passage": 1}, axis, [{"title": "Report", "text": text}])


@pytest.mark.parametrize(
    ("x", "y", "axis", "text"),
    [
        ("2021", 3.14, "GDP (trillions of USD)", REPORTS["early.md"]),
        ("2021", 3.1, "GDP, $tn", REPORTS["early.md"]),
        ("2021", 3140, "GDP (billion USD)", REPORTS["early.md"]),
        ("2021", 3.14e12, "GDP (USD)", REPORTS["early.md"]),
        ("2021年", 3.14, "国内生产总值（万亿美元）", REPORTS["early.md"]),
        ("2021", 3.14, "GDP (trillion USD)", "2021年为31400亿美元。"),
        ("2021", 3141, "GDP (billion USD)", "| Year | GDP, billion |\n| 2020 | 2,700 |\n| 2021 | 3,141 |"),
        ("2021", 3141, "GDP (billion USD)", "| | 2020 | 2021 |\n| GDP, billion | 2,700 | 3,141 |"),
        ("2020", -10.3, "Growth (%)", "Output fell by 10.3% in 2020."),
        ("2020", -10.3, "Growth (%)", "Growth: −10.3% (2020)."),
        ("2021", 2700, "Sales ($m)", "Sales were $2,700 million in 2021."),
        ("2021", 2021, "Harvest (tonnes)", "| 2020 | 1980 |\n| 2021 | 2021 |"),
        ("2021", 7.5, "Growth (%)", "In 2021, output grew 7.5% from 2020."),
        ("2020", 2.7, "GDP (trillion USD)", "It rose from $2.7 trillion in 2020 to $3.1 trillion."),
        ("2020", 10.3, "Decline (%)", "Output fell by 10.3% in 2020."),
        ("2020", 1.5, "Inflation (%)", "Inflation fell to 1.5% in 2020."),
        ("2020", 1.5, "通胀率（%）", "2020年通胀率降至1.5%。"),
        ("2020", -1.5, "Inflation (%)", "Inflation fell to -1.5% in 2020."),
        ("绿茶", 60, "占比（百分比）", "Green tea makes up 60% of the harvest."),
    ],
)
def test_a_point_that_its_passage_gives(x, y, axis, text):
    assert fault(x, y, axis, text) is None


@pytest.mark.parametrize(
    ("x", "y", "axis", "text"),
    [
        ("2021", 3.41, "GDP (trillion USD)", REPORTS["early.md"]),
        ("2021", 3, "GDP (trillion USD)", REPORTS["early.md"]),
        ("2021", 3.14, "GDP (billion USD)", REPORTS["early.md"]),
        ("2020", 3.14, "GDP (trillion USD)", REPORTS["early.md"]),
        ("2019", 3.14, "GDP (trillion USD)", REPORTS["early.md"]),
        ("2020", 3141, "GDP (billion USD)", "| Year | GDP, billion |\n| 2020 | 2,700 |\n| 2021 | 3,141 |"),
        ("2020", 10.3, "Growth (%)", "Growth: −10.3% (2020)."),
        ("2020", -10.3, "Growth (%)", "Output grew by 10.3% in 2020."),
        ("2020", 10.3, "Growth (%)", "Output fell by 10.3% in 2020."),
        ("2020", 10.3, "增长率（%）", "2020年产出下降了10.3%。"),
        ("2020", -1.5, "Inflation (%)", "Inflation fell to 1.5% in 2020."),
        ("2020", 3141, "GDP (billion USD)", "| | 2020 | 2021 |\n|---|---|---|\n| GDP, billion | 2,700 | 3,141 |"),
        ("2021", 2.7, "GDP (trillion USD)", "In 2021 it was $3.1 trillion, up from $2.7 trillion."),
        ("2020", 3.14, "GDP（万亿美元）", "2021年GDP为3.14万亿美元，比2020年增长7.5%。"),
        ("2020", 10.3, "GDP (trillion USD)", "GDP grew 10.3% in 2020."),
        ("2020", 2020, "GDP (billion USD)", "GDP was $2.7 trillion in 2020."),
    ],
)
def test_a_point_that_it_does_not(x, y, axis, text):
    assert "is not" in fault(x, y, axis, text)


def test_the_maker_sends_the_researcher_back_and_corrects_a_point():
    early = [("2021", 3.14, 1), ("2020", 2.7, 1)]
    model = [
        SEARCH,
        chart(*early, missing="2022"),
        '{"queries": ["output 2022"]}',
        chart(*early, ("2022", 3.8, 2)),
        chart(*early, ("2022", 3.09, 2)),
    ]
    job = run_workflow("chart", QUESTION, model=model, documents=REPORTS)
    assert job.steps == ["researcher", "search", "chart_maker"] * 2 + ["chart_maker", "draw"]
    assert "The point 2022: 3.8 is not in the passage" in job.requests[-1]["messages"][0]["content"]
    cited = {source["number"]: source["source"] for source in job.result["sources"]}
    data = [(point["x"], point["y"], cited[point["passage"]]) for point in job.result["data"]]
    assert data == [("2020", 2.7, "early.md"), ("2021", 3.14, "early.md"), ("2022", 3.09, "late.md")]
    assert (job.state, job.artifacts[job.result["image"]][:4]) == ("done", b"\x89PNG")
    assert b">GDP (trillion USD)<" in job.artifacts["chart.svg"]


def test_a_point_that_stays_wrong_is_left_out_and_the_chart_is_held():
    wrong = chart(("2020", 2.7, 1), ("2021", 9.9, 1), ("2022", "n/a", 1), ("2023", 1, 7), title="<script>")
    job = run_workflow("chart", QUESTION, model=[SEARCH, wrong, wrong, wrong], documents=REPORTS)
    assert (job.state, job.reason, len(job.result["findings"])) == ("held", "review", 3)
    assert [point["x"] for point in job.result["spec"]["data"]["values"]] == ["2020"]
    assert b"<script>" not in job.artifacts["chart.svg"]


def test_with_no_figures_there_is_no_chart():
    with pytest.raises(JobFailure, match="No figures for the chart were found in the library"):
        run_workflow("chart", QUESTION, model=[SEARCH, chart(missing="all")] * 2, documents=REPORTS)


def test_labels_that_no_font_can_show_are_named():
    answer = chart(("2020", 2.7, 1), title="GDP \U00030000")
    with pytest.raises(JobFailure, match="No font on this worker can show '\U00030000'"):
        run_workflow("chart", QUESTION, model=[SEARCH, answer], documents=REPORTS)


@pytest.mark.parametrize("title", ["GDP", pytest.param("国内生产总值", marks=pytest.mark.system)])
def test_a_worker_draws_a_chart_and_the_export_has_it(fleet, model, tmp_path, title):
    def answer(call):
        if call.role == "researcher":
            return SEARCH
        (number,) = map(int, re.findall(r'<passage number="(\d+)"', call.prompt))
        return chart(("2020", 2.7, number), ("2021", 3.14, number), title=title)

    (tmp_path / "early.md").write_text(REPORTS["early.md"])
    fleet.desk.library.add(tmp_path / "early.md")
    model.answer = answer
    fleet.worker()
    job = fleet.wait(fleet.submit(workflow="chart", **QUESTION))
    assert (job.state, job.artifacts, job.usage.calls) == ("done", ["chart.png", "chart.svg"], 2)
    assert fleet.run("export", job.id, "-o", "out").returncode == 0
    (document,) = (tmp_path / "out").glob("*.md")
    picture = re.search(r"!\[chart.png\]\((.*)\)", document.read_text())[1]
    assert (tmp_path / "out" / picture).read_bytes() == fleet.desk.artifact(job.id, "chart.png")
