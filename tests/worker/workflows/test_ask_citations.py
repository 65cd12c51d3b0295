"""What an answer cites must say it."""

import re

import pytest

from copydesk_worker.testing import calls_tool, run_workflow
from testbed.model_server import calling, tool_call

NOTES = {"matcha.md": "Matcha grows in the shade for 20 days. A mill grinds 40 grams of matcha an hour."}
笔记 = {"抹茶.md": "抹茶在采摘前要遮阴20天。石磨每小时能磨40克抹茶。"}
LONG = "Matcha " + " ".join(f"leaf{chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(70))


def ask(*answers, documents=NOTES, question="Tell me of matcha."):
    """[n] stands for the label of the one passage."""
    search = calls_tool("library_search", query="matcha 抹茶")
    found = run_workflow("ask", {"question": question}, model=[search, "-", "-"], documents=documents)
    label = re.search(r"\[s\w{6}\]", found.result["steps"][0]["observation"])[0]
    model = [search, *(each.replace("[n]", label) if isinstance(each, str) else each for each in answers)]
    return run_workflow("ask", {"question": question}, model=model, documents=documents)


@pytest.mark.parametrize(
    ("documents", "answer"),
    [
        (NOTES, "Matcha is shaded for twenty days [n]. It was first made in the 12th century."),
        (NOTES, "抹茶要遮阴20天[n]。"),
        (笔记, "采摘前，抹茶要遮阴二十天[n]。"),
        ({"matcha.md": f"{LONG}."}, f"{LONG} [n]."),
    ],
)
def test_a_good_answer_costs_no_further_call(documents, answer):
    job = ask(answer, documents=documents)
    assert (job.result["answer"], job.result["findings"]) == (answer.replace("[n]", "[1]"), [])
    assert [(claim["passages"], claim["verdict"]) for claim in job.result["claims"]] == [([1], "not_checked")]


def test_a_figure_that_a_tool_has_worked_out_needs_no_passage():
    job = ask(calls_tool("calculator", expression="40 * 8"), "A mill grinds 320 grams of matcha in a shift [n].")
    assert job.result["findings"] == []


@pytest.mark.parametrize(
    ("documents", "right", "wrong"),
    [
        (NOTES, "Matcha grows in the shade for 20 days [n]. ", "A mill grinds 90 grams an hour [n]."),
        (笔记, "抹茶要遮阴20天[n]。", "石磨每小时能磨90克抹茶[n]。"),
    ],
)
def test_an_unsupported_sentence_gets_one_chance_and_then_loses_its_citation(documents, right, wrong):
    mended = ask(right + wrong, right + wrong.replace("90", "40"), documents=documents)
    assert re.search(r'"90" is not in source 1.*Source 1 is \[s', mended.requests[-1]["messages"][-1]["content"], re.S)
    assert mended.result["findings"] == []

    result = ask(right + wrong, f"{wrong} {right}", documents=documents).result
    marked = [wrong.replace("[n]", "[?]"), right.replace("[n]", "[1]").strip()]
    assert [result["answer"][claim["start"] : claim["end"]] for claim in result["claims"]] == marked
    assert [claim["verdict"] for claim in result["claims"]] == ["unsupported", "not_checked"]
    assert [each[:14] for each in result["findings"]] == ["Not supported:"]


def test_an_item_under_a_cited_line_is_marked_too():
    answer = "Of matcha [n]:\n\n- It grows in the shade for 20 days\n- A mill grinds 90 grams an hour"
    assert ask(answer, answer).result["answer"].endswith("20 days\n- A mill grinds 90 grams an hour [?]")


@pytest.mark.parametrize(
    "answer", ["Yes, matcha grows in the shade for 35 days [n].", "A mill costs $900. Matcha grows in the shade [n]."]
)
def test_a_doubt_is_reported_at_no_call(answer):
    (finding,) = ask(answer, question="Is matcha shaded for 35 days?").result["findings"]
    assert finding.startswith("Doubtful:")


def test_the_command_shows_the_findings(fleet, model, tmp_path):
    def answer(call):
        if label := re.search(r"\[s[0-9a-f]{6}\]", call.prompt):
            return f"A mill grinds 90 grams an hour {label[0]}."
        return calling(tool_call("library_search", '{"query": "matcha"}'))

    (tmp_path / "matcha.md").write_text(NOTES["matcha.md"])
    fleet.desk.library.add(tmp_path / "matcha.md")
    model.answer = answer
    command = fleet.run("ask", "How fast is a mill?", "--skill", "library_search")
    assert (command.out.splitlines()[0], len(model.calls)) == ("A mill grinds 90 grams an hour [?].", 3)
    assert 'The number "90" is not in source 1.' in command.log
