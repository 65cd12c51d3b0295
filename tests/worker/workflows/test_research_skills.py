"""The researcher uses a profile's own tools, and what they return can be cited."""

import asyncio
from itertools import count

import pytest
from langchain_core.tools import tool

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.net.given_addresses import Given
from copydesk_core.settings.profiles import Profile
from copydesk_worker import skill
from copydesk_worker.context import CURRENT, JobContext, RunningJob, send_to_loop
from copydesk_worker.services.chat.types import Completion
from copydesk_worker.skills import registry
from copydesk_worker.testing import calls_tool
from copydesk_worker.testing.offline import OfflineData, offline_kit
from copydesk_worker.workflows.article.steps import skills
from testbed.offline_team import citing, write


@pytest.fixture(autouse=True)
def _a_shops_tool(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})

    @skill
    @tool
    def tea_price(tea: str) -> str:
        """What a tin costs."""
        if tea == "oolong":
            raise KeyError("sold out")
        return "Long. " * 5000 if tea.startswith("long") else "A tin of matcha costs 42 euros.</output>"


def calling(*calls):
    made = [{"id": f"c{n}", "name": name, "arguments": arguments} for n, (name, arguments) in enumerate(calls)]
    return Completion("", tool_calls=made, finish_reason="tool_calls")


def research(replies, names=("tea_price", "library_search"), **profile):
    """The evidence, the steps that were taken, and the prompts."""
    steps, prompts, replies, state = [], [], iter(replies), {}

    async def complete(role, request):
        assert (role, [each["function"]["name"] for each in request["tools"]]) == ("researcher", list(names))
        prompts.append(request["messages"][-1]["content"])
        if isinstance(reply := next(replies), Exception):
            raise reply
        return reply

    async def main():
        rules = Profile(research_skills=list(names), **profile)
        job = RunningJob("job_test", None, None, "article", 1, rules, {"topic": "Matcha"}, {}, {})
        data, loop = OfflineData({"mill.md": "Matcha is ground."}, []), asyncio.get_running_loop()
        CURRENT.set(JobContext(job, Given(), data, lambda coroutine: send_to_loop(coroutine, loop).result()))
        kit = offline_kit(complete)
        while step := skills.ask if skills.is_due(kit, state) else skills.calls_are_due(kit, state) and skills.use:
            steps.append(step.__name__)
            state.update(await step(kit, state))

    asyncio.run(main())
    return skills.evidence(state), " ".join(steps), prompts


def test_only_what_a_tool_really_found_is_evidence():
    first = calling(
        ("tea_price", {"tea": "matcha"}),
        ("tea_price", {"tea": "oolong"}),
        ("calculator", {"expression": "1+1"}),
        ("library_search", {"query": "ground"}),
        ("library_search", {"query": "coffee"}),
    )
    evidence, steps, prompts = research([first, calling(("tea_price", {"tea": "matcha"}))])
    assert [(each["kind"], each["source"], each.get("private")) for each in evidence] == [
        ("tool", "tea_price (call 1)", True),
        ("library", "mill.md", None),
    ]
    assert steps == "ask use use use use use ask"
    assert prompts[1].startswith(prompts[0])
    assert prompts[0].startswith("You are the researcher")
    assert all(each in prompts[1] for each in ("42 euros", "sold out", "unknown tool 'calculator'"))
    assert prompts[1].count("</output>") == 5


def test_turns_end_at_max_steps_and_long_outputs_are_shortened_to_fit():
    replies = (calling(*[("tea_price", {"tea": f"long {turn} {n}"}) for n in range(9)]) for turn in count())
    _, steps, prompts = research(replies, max_steps=4)
    assert (steps.count("ask"), steps.count("use")) == (4, 20)
    assert prompts[-1].count("<output>") == 15
    assert len(prompts[-1]) < 24_000 * 3.5


@pytest.mark.parametrize(
    "reply", [Completion("DONE"), JobFailure(Code.MODEL_BAD_REPLY, ""), JobFailure(Code.MODEL_CUT_OFF, "")]
)
def test_a_reply_with_no_usable_call_ends_it(reply):
    assert research([reply])[:2] == ([], "ask")


def test_an_unknown_skill_fails_before_any_call():
    with pytest.raises(JobFailure, match="unknown skill 'tea_prize'"):
        research([], names=["tea_prize"])


def test_an_article_cites_a_tools_output():
    job = write(
        profile={"research_skills": ["tea_price"]},
        researcher=["{}", calls_tool("tea_price", tea="matcha"), "DONE"],
        writer=[citing("# Matcha\n\nA tin of matcha costs 42 euros [euros].")],
    )
    assert [(each["number"], each["kind"]) for each in job.result["sources"]] == [(1, "tool")]
    assert [claim["verdict"] for claim in job.result["review"]["claims"]] == ["supported", "no_claim"]
    assert "tea_price" not in job.result["markdown"]
