import asyncio
import threading

import pytest
from langchain.tools import ToolRuntime
from langchain_core.messages import AIMessage
from langchain_core.tools import tool

from copydesk import BadInput
from copydesk_worker import JobFailure, skill
from copydesk_worker.testing import calls_tool, run_workflow

MEETING = threading.Barrier(2)


@skill
@tool
def meet(who: str) -> str:
    """Returns only if two calls run at once."""
    MEETING.wait(60)
    return who


@skill(timeout=0.05)
@tool
async def dawdle() -> str:
    """Never ends."""
    await asyncio.Event().wait()


@skill(max_chars=20)
@tool
def ramble(runtime: ToolRuntime) -> str:
    """Says too much."""
    return runtime.state["messages"][0].text * 100


@skill
@tool
def stumble(times: int) -> str:
    """Fails."""
    raise RuntimeError("https://acme.example/acme-secret-0123456789 refused")


def steps(*calls, skills=None):
    turn = AIMessage("", tool_calls=[call.tool_calls[0] for call in calls])
    skills = skills or [call["name"] for call in turn.tool_calls]
    job = run_workflow("ask", {"question": "Go.", "skills": skills}, model=[turn, "Done."])
    told = [each["content"] for each in job.requests[1]["messages"] if each["role"] == "tool"]
    assert (job.result["answer"], told) == ("Done.", [each["observation"] for each in job.result["steps"]])
    return [(each["status"], each["observation"]) for each in job.result["steps"]]


def test_parallel_calls_run_in_parallel():
    assert steps(calls_tool("meet", who="a"), calls_tool("meet", who="b")) == [("success", "a"), ("success", "b")]


def test_a_time_limit_and_a_cap_on_output():
    assert steps(calls_tool("dawdle"), calls_tool("ramble")) == [
        ("error", "Error: no result within 0.05 s"),
        ("success", "Go.Go.Go.Go.Go.Go.Go\n[Cut short: 280 more characters.]"),
    ]


def test_a_failure_goes_back_to_the_model_without_its_secret(monkeypatch):
    monkeypatch.setenv("ACME_KEY", "acme-secret-0123456789")
    assert steps(calls_tool("stumble", times=1), calls_tool("stumble")) == [
        ("error", "Error: https://acme.example/[key] refused"),
        ("error", "Error: wrong arguments: times: is missing"),
    ]


def test_a_model_cannot_call_a_skill_that_the_job_did_not_pick():
    refusal = "Error: unknown tool 'ramble' (known: calculator)"
    assert steps(calls_tool("ramble"), skills=["calculator"]) == [("error", refusal)]


@pytest.mark.parametrize(("name", "cause"), [("calculater", "did you mean 'calculator'"), ("python", "is off")])
def test_a_skill_that_the_worker_lacks_fails_the_job_before_any_call(name, cause):
    with pytest.raises(JobFailure, match=cause):
        run_workflow("ask", {"question": "Go.", "skills": [name]})


def test_what_cannot_be_registered():
    with pytest.raises(BadInput, match="len is not a LangChain BaseTool"):
        skill(len)
    with pytest.raises(BadInput, match="already registered"):
        skill(meet)
    with pytest.raises(BadInput, match="only letters"):
        skill(meet.model_copy(update={"name": "meet up"}))
