"""Calls that are billed and lead nowhere."""

import time

import pytest

from testbed.model_server import chunk, events, refusal
from testbed.team import team
from testbed.waiting import until

CUT = events(chunk(role="assistant"), chunk(content="Matcha is"), done=False)
ENDS_IN_429 = events(
    chunk(content="Matcha is"), {"error": {"message": "Rate limit reached. Try again in 10ms", "code": 429}}
)
LOOPING_AGENT = """
from langchain.agents import create_agent
from copydesk_worker import workflow

@workflow("agent")
def agent(kit):
    return create_agent(kit.model(), [kit.skill("calculator")])
"""


def at_its_cap(fleet, job):
    return until(lambda: (now := fleet.desk.job(job.id)).reason == "budget" and now)


def standing_still(fleet, batch):
    return until(lambda: (now := fleet.desk.batch(batch.id)).pause_cause and not now.counts["running"] and now)


def test_a_looping_agent_waits_at_200_calls_until_a_person_allows_more(fleet, model, tmp_path):
    (tmp_path / "looping.py").write_text(LOOPING_AGENT)
    fleet.worker(plugins="looping", notify_url="http://127.0.0.1:1/")
    model.answer = lambda call: '<tool_call>{"name": "calculator", "arguments": {"expression": "1"}}</tool_call>'
    job = at_its_cap(fleet, fleet.submit(workflow="agent", messages=[["user", "Go"]]))
    assert (len(model.calls), job.budget.used_calls, job.waits_for, job.attempts) == (200, 200, job.id, 0)
    assert f"copydesk resume {job.id} --budget calls=" in fleet.run("status", job.id).out
    assert [each.type for each in fleet.desk.callbacks.list(job.id)] == ["budget.reached"]

    assert fleet.run("resume", job.id, "--budget", "calls=203").returncode == 0
    assert (at_its_cap(fleet, job).budget.calls, len(model.calls)) == (203, 203)
    model.answer = lambda call: "One."
    fleet.desk.resume(job.id, budget={"calls": 300})
    assert (fleet.wait(job).state, len(model.calls)) == ("done", 204)
    assert {call.body.get("max_tokens") for call in model.calls} == {None}


def test_the_cap_counts_billed_failures_and_no_free_ones(fleet, model):
    fleet.worker()
    desk = fleet.client(profiles={"default": {"max_calls": 3}})
    free = [refusal(502, "Bad gateway")]
    model.answer = lambda call: free.pop() if free else "fine"
    job = fleet.wait(desk.submit(workflow="three_calls"))
    assert (job.state, job.usage.calls) == ("done", 4)

    # After a 429 the fleet keeps to the pace that it had, so give it one.
    fleet.wait(fleet.submit_batch(60))
    model.answer = lambda call: ENDS_IN_429
    job = at_its_cap(fleet, desk.submit(workflow="three_calls"))
    assert (job.usage.failed_calls, model.steps(job)) == (3, {"one": 3})

    batch = standing_still(fleet, fleet.submit_batch(10))
    assert batch.pause_cause.startswith("model_rate_limited")
    assert sum(job.usage.calls for job in fleet.desk.results(batch.id)) < 60


def test_a_budget_in_calls_holds_for_each_job_of_a_batch(fleet, model):
    fleet.worker()
    rows = [{"workflow": "three_calls"}, {"workflow": "three_calls", "budget": "calls=2, tokens=90000"}]
    batch = fleet.desk.submit_batch(rows, budget="calls=1")
    assert [at_its_cap(fleet, job).usage.calls for job in fleet.desk.results(batch.id)] == [1, 2]
    fleet.desk.resume(batch.id, budget="calls=3")
    assert (fleet.wait(batch).counts["done"], len(model.calls)) == (2, 6)


@pytest.mark.parametrize("reply", [CUT, "<think>and on"], ids=["cut", "unusable"])
def test_a_batch_pauses_before_150_useless_replies_to_100_articles_are_billed(fleet, model, tmp_path, reply):
    (tmp_path / "matcha.md").write_text(
        "# Matcha\n\nMatcha grows in the shade.\n\n## Mill\n\nIt is ground between stones."
    )
    fleet.desk.library.add(tmp_path / "matcha.md")
    fleet.worker(concurrency=100)
    spoilt = team(writer=[reply])
    model.answer = lambda call: "Hello" if call.prompt == "Hi" else spoilt(call)
    batch = standing_still(fleet, fleet.desk.submit_batch([{"topic": "Matcha", "words": 120}] * 100))
    billed = len(model.having("You are the writer"))
    print(f"{billed} replies were billed")
    assert (billed < 150, batch.paused, "'writer'" in batch.pause_cause) == (True, 100, True)

    model.answer = team()
    fleet.desk.retry(batch.id)
    assert (fleet.wait(batch).counts["done"], len(model.having("You are the researcher"))) == (100, 100)


def test_a_hiccup_that_breaks_every_call_in_flight_pauses_nothing(fleet, model):
    fleet.worker()
    model.hold(" two ")
    batch = fleet.submit_batch(40)
    until(lambda: len(model.having(" two ")) == 40)
    hiccup = time.time()
    model.answer = lambda call: CUT if call.at < hiccup else "fine"
    model.release()
    batch = fleet.wait(batch)
    assert (batch.counts["done"], batch.pause_cause, len(model.having(" two "))) == (40, None, 80)


@pytest.mark.parametrize("workflow", ["three_calls", "sync_calls"], ids=["in an earlier step", "in the same step"])
def test_short_calls_that_work_do_not_hide_a_long_one_that_never_does(fleet, model, workflow):
    fleet.worker(concurrency=5)
    model.answer = lambda call: CUT if " two " in call.prompt else "fine"
    batch = standing_still(fleet, fleet.submit_batch(100, workflow=workflow))
    assert len(model.having(" two ")) < 40

    model.answer = lambda call: "fine"
    assert fleet.wait(fleet.desk.resume(next(fleet.desk.results(batch.id)).id)).state == "done"


def test_a_few_bad_rows_fail_and_pause_nothing_while_the_good_ones_are_at_work(fleet, model):
    fleet.worker()
    model.answer = lambda call: CUT if "poison" in call.prompt else "fine"
    model.hold("slow")
    rows = [{"workflow": "three_calls", "text": text} for text in ["slow"] * 4 + ["poison"] * 8]
    batch = fleet.client(profiles={"default": {"max_attempts": 2}}).submit_batch(rows)
    until(lambda: len(model.having("poison")) >= 18)
    assert fleet.desk.batch(batch.id).pause_cause is None
    model.release()
    assert {state: n for state, n in fleet.wait(batch).counts.items() if n} == {"done": 4, "failed": 8}
