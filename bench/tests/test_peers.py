"""The parts of `make bench` that need no peer, at a small size."""

from pathlib import Path

import pytest

from bench.peers import replies, workloads
from bench.peers.ledger_size import hand_out, two_ledgers
from bench.peers.report import TARGETS, report
from bench.peers.systems import Copydesk
from testbed.rig import rig


def test_an_article_is_five_calls_and_its_text_is_not_stored_again_as_writes():
    with rig() as servers, Copydesk(servers, slots=2) as system:
        servers.fleet.desk.library.add(replies.write_sources(Path("sources")))
        figures = workloads.article(system, rounds=1)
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


@pytest.mark.parametrize(("ours", "verdict"), [((4, 5, 9), "| met |"), ((4, 6, 9), "| **missed** |")])
def test_a_target_is_judged_by_the_median_of_its_runs(ours, verdict):
    class Figures(dict):
        def __missing__(self, name):
            return 1

    runs = [
        {"copydesk": Figures({"worker ms": each}), "aegra": Figures({"worker ms": 10}), "usual": Figures()}
        for each in ours
    ]
    (line,) = (line for line in next(report(runs)).splitlines() if TARGETS[0].measure in line)
    assert line.endswith(f"{ours[1] / 10} (0.4–0.9) {verdict}")
