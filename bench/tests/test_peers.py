"""The parts of `make bench` that need no peer, at a small size."""

import math
import random
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from bench.peers import replies, rounds, workloads
from bench.peers.ledger_size import hand_out, two_ledgers
from bench.peers.paired import ratio
from bench.peers.report import comparisons, failures, verdicts
from bench.peers.results import Results
from bench.peers.systems import Copydesk, Failure
from testbed.model_server import refusal
from testbed.rig import rig


def test_an_article_is_five_calls_its_text_is_stored_once_and_a_failed_job_ends_the_wait():
    with rig() as servers, Copydesk(servers, 2) as system:
        system.add_sources(replies.write_sources(Path("sources")))
        figures = workloads.write(system, rounds=1)
        assert min(workloads.instant(system, jobs=20).values()) > 0
        with pytest.raises(Failure, match="jobs have failed"):
            workloads._drain(system, 1, "whole", lambda call: refusal(400, "No.") if "write:" in call.prompt else "ok")
    assert figures["calls"] == 5
    # Four of them carry the 34 kB of sources.
    assert 140 < figures["prompt kB"] < 175
    # Stored as writes too, it would be about twice as much.
    assert 100 < figures["checkpoint kB"] < 260


def test_both_ledgers_hand_out_their_jobs():
    def states(ledger):
        return {row["state"]: row["count"] for row in ledger.sql("select state, count(*) from jobs group by 1")}

    with two_ledgers(rounds=2, finished=2000, queued=200) as ledgers:
        empty, long = ledgers["empty"], ledgers["long"]
        assert (states(empty), states(long)) == ({"queued": 20}, {"done": 2000, "queued": 220})
        figures = hand_out(ledgers, rounds=2)
        assert (states(empty), states(long)) == ({"done": 20}, {"done": 2020, "queued": 200})
        # The measure is of batches that take turns, so each of the ten has had its two.
        served = "select count(*) from jobs where attempts = 1 group by batch_id"
        assert [[row["count"] for row in each.sql(served)] for each in (empty, long)] == [[2] * 10] * 2
        with pytest.raises(SystemExit, match="The empty ledger did not fill every slot"):
            hand_out(ledgers, rounds=1)
    assert min(figures.values()) > 0
    assert sorted(figures) == ["claim empty", "claim long", "dispatch empty", "dispatch long"]


@pytest.mark.parametrize(
    ("pairs", "expected"), [(4, (2.5, 0, math.inf)), (5, (3, 1, 5)), (8, (4.5, 2, 7)), (20, (10.5, 6, 15))]
)
def test_the_interval_has_the_ranks_of_the_sign_test(pairs, expected):
    assert ratio([2 * each for each in range(pairs, 0, -1)], [2] * pairs) == expected


def test_nine_intervals_in_ten_hold_the_true_ratio():
    draw = random.Random(1)
    found = [ratio([1.2 * draw.lognormvariate(0, 0.3) for _ in range(13)], [1] * 13) for _ in range(2000)]
    assert 0.89 < sum(each.low <= 1.2 <= each.high for each in found) / 2000 < 0.93


def _in_pairs(monkeypatch, **costs):
    """Each system costs what its list says, round by round, after one to warm up. It fails when the list runs out."""
    order, results = [], Results()

    def one_round(system):
        order.append(system.name)
        cost = system.costs.pop(0)
        return dict.fromkeys(["CPU ms", "worker ms", "servers ms"], cost) | {"jobs a second": 1 / cost}

    def start(name):
        return lambda *_: nullcontext(SimpleNamespace(name=name, costs=[99, *costs[name]], close=lambda: None))

    monkeypatch.setattr(rounds, "rig", nullcontext)
    workload = rounds.PAIRED[0]._replace(round=one_round)
    rounds.in_pairs(workload, {name: start(name) for name in costs}, results, within=0.1, most=20)
    return results, order


def test_systems_take_turns_and_noise_that_both_meet_adds_no_round(monkeypatch):
    noise = [1, 3, 2, 5] * 5
    results, order = _in_pairs(monkeypatch, copydesk=[0.9 * each for each in noise], dbos=noise)
    assert order[2:] == ["copydesk", "dbos", "dbos", "copydesk"] * 4
    assert [row[2:] for row in verdicts(results, [])] == [
        ["0.900 (0.900 to 0.900)", "met"],
        ["1.111 (1.111 to 1.111)", "met"],
    ]


@pytest.mark.parametrize(
    ("ours", "count", "settled"), [([1, 2, 2, 2, 1, 1, 1] + [1] * 13, 13, "yes"), ([1, 2] * 10, 20, "**no**")]
)
def test_rounds_are_added_until_the_interval_is_narrow_or_the_most_have_run(monkeypatch, ours, count, settled):
    results, _ = _in_pairs(monkeypatch, copydesk=ours, dbos=[1] * 20)
    assert len(results.of("dbos", "CPU ms")) == count
    assert comparisons("instant", results, 0.1).endswith(f"| {settled} |\n\n")


def test_a_peer_that_fails_is_a_result_and_every_other_figure_is_kept(monkeypatch):
    results, _ = _in_pairs(monkeypatch, copydesk=[1.04] * 20, aegra=[3, 3], abc1234=[1] * 20)
    assert {name: len(each) for name, each in results.figures["CPU ms"].items()} == {
        "copydesk": 8,
        "aegra": 2,
        "abc1234": 8,
    }
    assert "| aegra | instant | IndexError: pop from empty list |" in failures(results)
    assert [row[-1] for row in verdicts(results, ["abc1234"])] == ["**missed**", "met", "met"]
