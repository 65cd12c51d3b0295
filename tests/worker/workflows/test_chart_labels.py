"""A chart's figure must be the value of what its labels say."""

import json

import pytest

from copydesk_worker.testing import run_workflow
from copydesk_worker.workflows.chart.points import fault_of, is_in_doubt

TRADE = "In 2021, exports were $0.9 trillion and imports $1.2 trillion."
TWO = "France's GDP was $2.9 trillion in 2021, and Germany's $4.2 trillion."
IN_TURN = "In 2021, the GDP of France and Germany was $2.9 trillion and $4.2 trillion respectively."
TEAS = "Green tea has 30 mg of caffeine, and black tea 50 mg."
SHARES = "Of the harvest, 60% is green tea and 25% is black tea."
COLUMNS = (
    "| Year | Exports (billion USD) | Imports (billion USD) | Growth (%) |\n|---|---|---|---|\n| 2021 | 90 | 120 | 7 |"
)
ROWS = "GDP, in billion USD:\n\n| Country | 2020 | 2021 |\n| France | 2,600 | 2,900 |\n| Spain | 1,300 | 1,400 |"
贸易 = "2021年出口额为9000亿元，进口额为12000亿元。"
分别 = "2021年，浙江和福建的茶叶产量分别为18万吨和49万吨。"
表 = "| 省份 | 产量（万吨） | 销量（万吨） |\n|---|---|---|\n| 浙江 | 18 | 15 |\n| 福建 | 49 | 41 |"


def verdict(text, axis, x, series, y):
    given = {"x": x, "y": y, "series": series, "passage": 1}, axis, [{"title": "Report", "text": text}]
    return "wrong" if fault_of(*given) else "in doubt" if is_in_doubt(*given) else "right"


@pytest.mark.parametrize(
    ("text", "axis", "x", "series", "right", "wrong"),
    [
        (TRADE, "Exports (trillion USD)", "2021", "", 0.9, 1.2),
        (TRADE, "Value (trillion USD)", "2021", "Imports", 1.2, 0.9),
        (TWO, "GDP (trillion USD)", "France", "", 2.9, 4.2),
        (TWO, "GDP (trillion USD)", "2021", "Germany", 4.2, 2.9),
        (IN_TURN, "GDP (trillion USD)", "France", "", 2.9, 4.2),
        (IN_TURN, "GDP (trillion USD)", "Germany", "2021", 4.2, 2.9),
        (TEAS, "Caffeine (mg)", "Black tea", "", 50, 30),
        (SHARES, "Share (%)", "Green tea", "", 60, 25),
        (COLUMNS, "Imports (billion USD)", "2021", "", 120, 90),
        (COLUMNS, "Exports (billion USD)", "2021", "", 90, 7),
        (ROWS, "GDP (billion USD)", "2021", "Spain", 1400, 2900),
        (ROWS, "GDP (billion USD)", "France", "2020", 2600, 2900),
        ("Sales were $40 million, or €35 million, in 2021.", "Sales (million EUR)", "2021", "", 35, 40),
        ("In 2021 GDP rose by $0.2 trillion to $3.1 trillion.", "GDP (trillion USD)", "2021", "", 3.1, 0.2),
        ("In 2021 GDP grew 7.5%, while inflation was 3%.", "GDP growth (%)", "2021", "", 7.5, 3),
        ("GDP per capita was $400 in 2021, and GDP $9,000.", "GDP (USD)", "2021", "", 9000, 400),
        ("Plan A costs $5 and plan B costs $9.", "Cost ($)", "Plan A", "", 5, 9),
        ("Revenue was $5 million in Q1 and $7 million in Q2.", "Revenue ($m)", "Q2", "", 7, 5),
        (贸易, "出口额（亿元）", "2021年", "", 9000, 12000),
        (贸易, "金额（亿元）", "2021", "进口", 12000, 9000),
        (分别, "茶叶产量（万吨）", "浙江", "", 18, 49),
        (分别, "产量（万吨）", "2021", "福建", 49, 18),
        (表, "产量（万吨）", "福建", "", 49, 41),
        (表, "销量（万吨）", "浙江", "", 15, 41),
        ("2021年国内生产总值为114万亿元，同比增长8.1%。", "GDP（万亿元）", "2021", "", 114, 8.1),
        ("2021年营收为50亿美元，约合320亿元。", "营收（亿美元）", "2021", "", 50, 320),
    ],
)
def test_code_tells_a_figure_from_its_neighbour(text, axis, x, series, right, wrong):
    assert [verdict(text, axis, x, series, y) for y in (right, wrong)] == ["right", "wrong"]


@pytest.mark.parametrize(
    ("text", "axis", "x", "y"),
    [
        ("Public debt was $3.1 trillion in 2021.", "GDP (trillion USD)", "2021", 3.1),
        ("While GDP stalled, exports hit $3.1 trillion in 2021.", "GDP (trillion USD)", "2021", 3.1),
        ("GDP was $3.1 trillion in 2021. Exports were $0.9 trillion.", "GDP (trillion USD)", "2021", 0.9),
        ("GDP is forecast at $3.1 trillion for 2021.", "GDP (trillion USD)", "2021", 3.1),
        ("Spain's GDP was $1.4 trillion.", "GDP (trillion USD)", "France", 1.4),
        ("Turnover came to $5 million in 2021.", "Revenue ($m)", "2021", 5),
        (TRADE, "出口额（万亿美元）", "2021", 0.9),
        (TRADE, "Value (trillion USD)", "2021", 0.9),
        ("2021年人均收入为3万元。", "收入（万元）", "2021", 3),
    ],
)
def test_what_code_cannot_tell_is_in_doubt(text, axis, x, y):
    assert verdict(text, axis, x, "", y) == "in doubt"


ACCOUNTS = {"a.md": "Turnover came to $5 million in 2020. Turnover was $7 million in 2021, and wages $2 million."}
CAUGHT = {"verdict": "unsupported", "proof": ""}


def draw(*replies, **profile):
    model = ['{"queries": ["turnover"]}', *map(json.dumps, replies)]
    return run_workflow("chart", {"question": "Revenue"}, model=model, documents=ACCOUNTS, profile=profile)


def chart(*values, axis="Revenue ($m)"):
    return {"y_title": axis, "points": [{"x": 2020 + n, "y": y, "passage": 1} for n, y in enumerate(values)]}


def proved(words):
    return {"verdict": "supported", "proof": words}


def test_a_chart_that_code_clears_costs_no_further_call():
    job = draw(chart(5, 7, axis="Turnover ($m)"))
    assert (job.state, len(job.requests)) == ("done", 2)


def test_a_point_that_the_checker_refuses_goes_back_and_none_is_asked_about_twice():
    first = {"1": proved("Turnover came to $5 million"), "2": CAUGHT, "3": CAUGHT}
    job = draw(chart(5, 2), first, chart(5, 7), {"1": CAUGHT, "2": proved("Turnover was $7 million")})
    assert (job.state, [each["y"] for each in job.result["data"]]) == ("done", [5, 7])
    assert "The point 2021: 2 is not the value of that label" in job.requests[3]["messages"][0]["content"]

    stubborn = draw(chart(5, 2), first, chart(5, 2), max_revisions=1)
    assert (stubborn.state, [each["y"] for each in stubborn.result["data"]]) == ("held", [5])


@pytest.mark.parametrize(
    "reply",
    [
        {"1": proved("12 tonnes of bran"), "2": proved("Turnover came to $5 million")},
        {"1": CAUGHT, "2": proved("Revenue was $5 million")},
        {"1": CAUGHT, "2": proved("Turnover was $7 million")},
        {"1": CAUGHT, "2": proved("5")},
        {"1": CAUGHT, "2": "supported"},
        "I cannot say.",
    ],
)
def test_without_proof_from_an_alert_checker_the_chart_is_held(reply):
    job = draw(chart(5), reply)
    assert (job.state, job.result["findings"][0][:32]) == ("held", "Not confirmed: The point 2020: 5")
