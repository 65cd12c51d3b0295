"""Models that a graph makes itself: booked, limited, budgeted, streamed and waited for."""

import json
import time

import pytest

from testbed.fleet import KEY, NOWHERE
from testbed.gateway import BUSY
from testbed.model_server import ModelServer, Raw, Reply, calling, refusal, tool_call
from testbed.streaming import Dripping, answer_with, text_of, up_to_a_token
from testbed.waiting import until

BAD_GATEWAY = Raw(502, "<html>Bad Gateway</html>", "text/html")
USAGE = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}
WATCHED = {"stream": ["messages"]}
WAYS = ["ainvoke", "astream", "invoke", "stream", "at_import", "configurable", "structured", "tools", "own_loop"]


def submit(system, how, **fields):
    return system.desk.submit(workflow="own", how=how, **fields)


def run(system, how, **fields):
    return system.wait(submit(system, how, **fields))


def green(call):
    if "tools" in call.body:
        return Reply(None, "tool_calls", calling(tool_call("Tea", '{"name": "green"}')).fields, USAGE)
    return Reply(json.dumps({"name": "green"}) if "response_format" in call.body else "green", usage=USAGE)


@pytest.mark.parametrize("options", [{}, WATCHED], ids=["unwatched", "watched"])
def test_each_call_is_booked_once_with_its_true_tokens(system, options):
    system.model.answer = green
    ways = [*WAYS, "wrapped", "wrapped_kit", "cached", "blocking"]
    for how, job in [(how, submit(system, how, options=options)) for how in ways]:
        job = system.wait(job)
        assert (job.state, job.error) == ("done", None), how
        usage = job.usage.calls, job.usage.input_tokens, job.usage.output_tokens, job.usage.estimated
        assert (job.result["text"], usage) == ("green", (1, 7, 3, False)), how
    assert len(system.model.calls) == len(ways)


def test_no_request_is_sent_that_the_budget_has_no_room_for(system):
    system.model.answer = green
    jobs = [submit(system, how, budget={"tokens": 1}) for how in WAYS]
    until(lambda: all(system.desk.job(job.id).reason == "budget" for job in jobs))
    assert "ainvoke" in run(system, "blocking", budget={"tokens": 1}).error.message
    assert not system.model.calls
    for job in jobs:
        system.desk.resume(job.id, budget={"tokens": 10_000})
    assert {system.wait(job).budget.used_tokens for job in jobs} == {10}
    assert {call.body["max_completion_tokens"] for call in system.model.calls} == {4096}


@pytest.mark.parametrize("how", ["ainvoke", "astream"])
def test_a_budgets_cap_cuts_no_reply_short_and_the_graphs_own_cap_stands(system, how):
    system.model.answer = lambda call: "tea " * 5000
    budget, model = {"tokens": 100_000}, {"model": f"openai:long-{how}"}
    job = run(system, how, budget=budget, model=model)
    assert (len(job.result["text"].split()), job.usage.calls, job.attempts) == (5000, 2, 1)
    job = run(system, how, budget=budget, model=model | {"max_tokens": 20})
    assert (len(job.result["text"].split()), job.usage.calls) == (20, 1)


def test_what_is_added_to_a_request_is_dropped_where_it_is_refused(system):
    def answer(call):
        if "stream_options" in call.body:
            return refusal(400, "Unknown parameter: stream_options")
        return refusal(400, "max_tokens is too large") if call.body["max_completion_tokens"] > 2048 else "green"

    system.model.answer = answer
    job = run(system, "astream", budget={"tokens": 100_000}, model={"model": "openai:fussy"})
    assert (job.result["text"], job.usage.estimated) == ("green", True)

    system.model.answer = lambda call: refusal(400, "Cannot stream") if call.body["stream"] else "green"
    jobs = [run(system, "ainvoke", model={"model": "openai:fussy"}, options=WATCHED) for _ in range(2)]
    assert [(job.result["text"], job.usage.calls) for job in jobs] == [("green", 2), ("green", 1)]


def test_the_matching_entry_gives_its_limit_and_its_price(system):
    open_calls, most = [], []

    def answer(call):
        open_calls.append(call)
        time.sleep(0.05)
        most.append(len(open_calls))
        open_calls.remove(call)
        return green(call)

    system.model.answer = answer
    job = run(system, "abatch", model={"model": "openai:narrow-model"})
    assert (most, job.usage.cost) == ([1, 1, 1], 3 * (7 + 2 * 3))
    assert [(each.role, each.model) for each in system.desk.usage(job.id)] == [("own", "narrow-model")]


@pytest.mark.parametrize("how", ["ainvoke", "stream"])
def test_a_429_is_waited_out_and_each_request_is_booked(system, how):
    with ModelServer() as other:
        busy = Raw(429, BUSY.body, headers={"Retry-After": "0"})
        other.answer = lambda call: busy if len(other.calls) == 1 else "green"
        job = run(system, how, model={"base_url": other.url})
    assert (job.result["text"], job.attempts, job.usage.calls, job.usage.failed_calls) == ("green", 1, 2, 1)


def test_an_outage_is_waited_out_in_the_queue(system):
    with ModelServer() as other:
        other.answer = lambda call: BAD_GATEWAY
        jobs = [submit(system, how, model={"base_url": other.url}) for how in ("invoke", "astream")]
        for job in jobs:
            until(lambda job=job: system.desk.job(job.id).reason == "endpoint")
        other.answer = lambda call: "green"
        assert [(job.result["text"], job.attempts) for job in map(system.wait, jobs)] == [("green", 1)] * 2


@pytest.mark.parametrize("how", ["with_fallbacks", "middleware"])
def test_a_graphs_own_fallback_takes_over_at_once(system, how):
    job = run(system, how, model={"base_url": NOWHERE})
    assert (job.result["text"], job.usage.calls, job.usage.failed_calls) == ("fine", 2, 1)


def test_what_waiting_would_not_mend_reaches_the_graph_as_its_library_raised_it(system):
    system.model.answer = lambda call: refusal(401, "Incorrect API key provided", "invalid_api_key")
    job = run(system, "catching")
    assert (job.result["text"], job.usage.failed_calls, job.usage.input_tokens) == ("caught", 1, 0)


@pytest.mark.parametrize("how", ["ainvoke", "astream"])
def test_tokens_reach_a_watcher_and_are_taken_back_if_the_reply_breaks_off(system, how):
    answer_with(system, (drip := Dripping("Black tea")).reply, "Green tea")
    model = {"model": f"openai:breaking-{how}"} | ({"require_finish_signal": True} if how == "astream" else {})
    stream = system.desk.stream(submit(system, how, model=model, options=WATCHED).id)
    seen = up_to_a_token(stream)
    drip.go_on.set()
    seen += stream
    job = seen[-1].data
    assert (text_of(seen), job["result"]["text"], job["usage"]["calls"]) == ("Green tea", "Green tea", 2)


def test_embeddings_are_booked_and_keep_to_the_budget(system, web):
    model = {"base_url": f"{web.url}/v1"}
    for how in ("aembed", "embed", "blocking_embed"):
        job = run(system, how, model=model)
        assert (job.result["text"], job.usage.calls, job.usage.input_tokens) == (str([[1.0, 0.0]] * 2), 1, 3), how
    web.requests.clear()
    jobs = [submit(system, how, model=model, budget={"tokens": 1}) for how in ("aembed", "embed")]
    until(lambda: all(system.desk.job(job.id).reason == "budget" for job in jobs))
    assert "aembed" in run(system, "blocking_embed", model=model, budget={"tokens": 1}).error.message
    assert not web.requests
    for job in jobs:
        system.desk.resume(job.id, budget={"tokens": 1000})
    assert {system.wait(job).budget.used_tokens for job in jobs} == {3}


def test_embeddings_wait_out_a_rate_limit_and_other_errors_are_the_sdks(system, web):
    # The SDK itself tries three times.
    busy = [Raw(429, BUSY.body, headers={"retry-after-ms": "1"})] * 6
    model, web.embed = {"base_url": f"{web.url}/v1"}, lambda text: busy.pop() if busy else [1.0, 0.0]
    job = run(system, "aembed", model=model)
    assert (job.state, job.attempts, job.usage.calls, job.usage.failed_calls) == ("done", 1, 2, 1)
    web.embed = lambda text: refusal(400, "Too long")
    assert "BadRequestError" in run(system, "aembed", model=model).error.message


def test_a_key_that_a_graphs_own_mcp_server_prints_is_not_in_the_log(system):
    assert run(system, "mcp").state == "done"
    until(lambda: "Signing in with" in system.own_worker.log)
    assert ("Signing in with [key]" in system.own_worker.log, KEY in system.own_worker.log) == (True, False)
