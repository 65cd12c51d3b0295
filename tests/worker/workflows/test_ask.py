import json
import re

import pytest

from copydesk_core.base.text import estimate_tokens
from copydesk_worker.testing import calls_tool, run_workflow
from testbed.model_server import calling, tool_call
from testbed.waiting import until

NOTES = {"matcha.md": "Matcha is ground between granite stones.", "oolong.md": "Oolong is partly oxidised."}


def uses(call, name, **arguments):
    """As a model would, natively or in the text protocol."""
    if "tools" in call.body:
        return calling(tool_call(name, json.dumps(arguments)))
    assert name in call.prompt
    return f"Action: {name}\nAction Input: {json.dumps(arguments)}"


def labels(text):
    return re.findall(r"\[s[0-9a-f]{6}\]", text)


def assistant(call):
    last = call.body["messages"][-1]["content"]
    if "(100 + 50) * 3 - 80" in last:
        return uses(call, "calculator", expression="(100 + 50) * 3 - 80")
    if "What is matcha" in last:
        return uses(call, "web_search", query="matcha")
    if "Halve that" in last:
        return uses(call, "calculator", expression=re.search(r"It is (\d+)", call.prompt)[1] + " / 2")
    if found := labels(last):
        return f"A green tea {found[0]}."
    return f"It is {number[0]}." if (number := re.search(r"\d+", last)) else "Hello."


def test_a_search_a_sum_a_greeting_and_a_follow_up(fleet, model, web):
    model.answer = assistant
    web.add_page("/matcha", "<p>Tea.</p>", title="Matcha", snippet="Matcha is a powdered green tea.")
    fleet.worker(models__text__base_url=model.url, models__text__name="text", models__text__tools="text")
    questions = ["What is matcha?", "Work out (100 + 50) * 3 - 80", "Hi!", "Halve that."]
    for entry in ("default", "text"):
        desk = fleet.client(profiles={"default": {"search": ["serper"], "models": {"ask": entry}}})
        batch = desk.submit_batch({"workflow": "ask", "question": each, "conversation": entry} for each in questions)
        search, total, greeting, follow_up = (job.result for job in desk.jobs(batch=fleet.wait(batch).id))
        assert (search["answer"], search["steps"][0]["tool"]) == ("A green tea [1].", "web_search")
        assert search["sources"][0]["source"].endswith("/matcha")
        step = {"tool": "calculator", "input": {"expression": "(100 + 50) * 3 - 80"}, "observation": "370"}
        assert total == {"answer": "It is 370.", "steps": [step | {"status": "success"}], "sources": []}
        assert (greeting["answer"], greeting["steps"], follow_up["answer"]) == ("Hello.", [], "It is 185.")
    assert {(call.body["model"], "tools" in call.body) for call in model.calls} == {
        ("test-model", True),
        ("text", False),
    }


def test_a_conversation_runs_in_order_on_any_worker_and_holds_no_other_up(fleet, model):
    model.answer = lambda call: f"re {call.body['messages'][-1]['content']}"
    fleet.workers(2)
    model.hold("first")
    jobs = [fleet.submit(workflow="ask", question=each, conversation="a") for each in ("first", "second", "third")]
    until(lambda: model.having("first"))
    assert fleet.wait(fleet.submit(workflow="ask", question="aside", conversation="b")).state == "done"
    assert [fleet.desk.job(job.id).reason for job in jobs] == [None, "turn", "turn"]
    model.release()
    fleet.wait(jobs[-1])
    said = [each["content"] for each in model.having("third")[0].body["messages"][1:]]
    assert said == ["first", "re first", "second", "re second", "third"]


def test_the_command_starts_a_worker_and_prints_the_answer_with_its_source(fleet, model, tmp_path):
    (tmp_path / "matcha.md").write_text(NOTES["matcha.md"])
    fleet.desk.library.add(tmp_path / "matcha.md")
    model.answer = lambda call: (
        f"With stones {found[0]}." if (found := labels(call.prompt)) else uses(call, "library_search", query="matcha")
    )
    command = fleet.run("ask", "How", "is matcha ground?", "--skill", "library_search")
    assert (command.returncode, command.out.splitlines()[0]) == (0, "With stones [1].")
    assert command.out == "With stones [1].\n\n[1] Internal document\n"
    assert "[1] matcha.md: Matcha is ground between granite stones." in command.log
    assert fleet.run("ask", " ").returncode == 2


def test_an_answer_from_the_library_that_cites_nothing_is_asked_for_once_more():
    search = calls_tool("library_search", query="matcha")
    first = run_workflow("ask", {"question": "How?"}, model=[search, "Stones.", "Stones."], documents=NOTES)
    assert (first.result["answer"], len(first.requests)) == ("Stones.", 3)
    (label,) = labels(first.result["steps"][0]["observation"])
    answers = [search, "Stones.", f"Stones {label} [s000000]."]
    second = run_workflow("ask", {"question": "How?"}, model=answers, documents=NOTES).result
    assert (second["answer"], second["sources"][0]["text"]) == ("Stones [1] [?].", NOTES["matcha.md"])


def test_after_the_step_cap_the_last_turn_has_no_tools():
    again = calls_tool("calculator", expression="1 + 1")
    job = run_workflow("ask", {"question": "Count."}, model=[again, again, "Two."], profile={"max_steps": 2})
    assert ["tools" in request for request in job.requests] == [True, True, False]
    assert (job.result["answer"], len(job.result["steps"])) == ("Two.", 2)


def test_read_page_gives_the_part_that_is_looked_for():
    page = "\n\n".join(f"## Part {n}\n\n{'Filler words here. ' * 30}" for n in range(30)) + "\n\n## End\n\nAlbatross."
    model = [calls_tool("read_page", url="https://a.example/", looking_for="albatross"), "Done."]
    job = run_workflow("ask", {"question": "Read https://a.example/."}, model=model, pages={"https://a.example/": page})
    assert job.result["steps"][0]["observation"].endswith("(https://a.example/)\nAlbatross.")


def test_history_and_observations_are_trimmed_to_the_context():
    earlier = [({"question": f"question {n}"}, {"answer": "茶" * 3000}) for n in range(20)]
    reads = [calls_tool("read_page", url="https://a.example/")] * 5
    pages = {"https://a.example/": "\n\n".join(f"第{n}段" + "茶叶很香。" * 30 for n in range(99))}
    job = run_workflow(
        "ask", {"question": "Now a.example?"}, model=[*reads, "Done."], earlier_jobs=earlier, pages=pages
    )
    asked = [[each["content"] for each in sent["messages"] if each["role"] == "user"] for sent in job.requests]
    assert (asked[0][0], asked[0][-2:], asked[-1]) == (
        "question 13",
        ["question 19", "Now a.example?"],
        ["Now a.example?"],
    )
    assert max(estimate_tokens(json.dumps(sent, ensure_ascii=False)) for sent in job.requests) < 24_500


@pytest.mark.system
def test_the_python_skill_keeps_a_picture_and_sees_no_key(fleet, model):
    code = (
        "import os, matplotlib.pyplot as p; p.plot([1, 2]); p.savefig('line.png'); print(os.getenv('OPENAI_API_KEY'))"
    )
    model.answer = lambda call: "Drawn." if "line.png" in call.prompt else uses(call, "python", code=code)
    fleet.worker(python__enabled=True)
    job = fleet.wait(fleet.submit(workflow="ask", question="Draw.", skills="python"))
    assert job.result["steps"][0]["observation"].split() == ["None", "Saved", "for", "the", "user:", "line.png"]
    assert fleet.desk.artifact(job.id, "line.png").startswith(b"\x89PNG")
