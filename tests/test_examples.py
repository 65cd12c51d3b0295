"""The examples, run as their authors would: with the helper that needs no servers."""

import pytest

import examples.bookkeeper
import examples.digest
import examples.reverse
import examples.slogan
import examples.translate  # noqa: F401
from copydesk import BadInput
from copydesk_worker import JobFailure
from copydesk_worker.testing import calls_tool, run_workflow


def test_a_graph():
    job = run_workflow("digest", {"text": "A long text."}, model=["Short.", "Headline"])
    assert (job.state, job.steps, job.result["headline"]) == ("done", ["summarise", "name_it"], "Headline")
    assert job.requests[1]["messages"][0]["content"].endswith("Short.")


def test_a_tool_and_its_handler(caplog):
    model = [calls_tool("reverse", text="普洱茶"), "It is 茶洱普."]
    job = run_workflow("ask", {"question": "Reverse 普洱茶", "skills": ["reverse"]}, model=model)
    step = {"tool": "reverse", "input": {"text": "普洱茶"}, "observation": "茶洱普", "status": "success"}
    assert job.result == {"answer": "It is 茶洱普.", "steps": [step], "sources": []}
    assert caplog.messages == ["job_test calls reverse with {'text': '普洱茶'}"]


def test_a_chain():
    job = run_workflow("translate", {"language": "Chinese", "text": "tea"}, model=["茶"])
    assert (job.result, job.steps) == ("茶", ["translate"])


def test_an_agent():
    model = [calls_tool("calculator", expression="6 * 7"), "42."]
    job = run_workflow("bookkeeper", {"messages": "Six boxes of seven?"}, model=model)
    said = [(each["type"], each["content"]) for each in job.result["messages"]]
    assert said == [("human", "Six boxes of seven?"), ("ai", ""), ("tool", "42"), ("ai", "42.")]


def test_an_interrupt():
    held = run_workflow("slogan", {"product": "tea"}, model=["Drink up."])
    assert (held.state, held.result["interrupts"][0]["value"]) == ("held", "Will this do? Drink up.")
    done = run_workflow("slogan", {"product": "tea"}, model=["Drink up.", "Sip."], replies=["Shorter", "yes"])
    assert (done.state, done.result["slogan"], done.steps) == ("done", "Sip.", ["propose", "confirm"] * 2)


def test_the_helper_names_what_is_wrong():
    with pytest.raises(BadInput, match="did you mean 'digest'"):
        run_workflow("digets", {})
    with pytest.raises(JobFailure, match="text: is missing"):
        run_workflow("digest", {})
    with pytest.raises(AssertionError, match="no answer for call 2"):
        run_workflow("digest", {"text": "A text."}, model=["Short."])
