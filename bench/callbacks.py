"""Runs jobs with callbacks while workers are killed and the receiver fails half the time, then checks what arrived."""

import argparse
import random
import sys
import time
from collections import defaultdict
from dataclasses import dataclass

from standardwebhooks import WebhookVerificationError

from testbed.fleet import Fleet
from testbed.receiver import WORKER, Receiver, Request
from testbed.rig import rig
from testbed.waiting import until

SETTINGS = WORKER | {"concurrency": 20, "lease_seconds": 4}
SETTLE_SECONDS = 900
# A fair coin fails one callback in 500 nine times running, and that retry is half an hour away.
_SHORTEN_WAITS = """
    update callbacks set next_attempt_at = clock()
    where id in (select id from callbacks where next_attempt_at > clock() + %s * interval '1 second'
                 for no key update skip locked)
"""
_LEFT = "select 1 from jobs where state in ('queued', 'running') union select 1 from callbacks where state = 'pending'"


@dataclass
class Verdict:
    expected: int
    requests: int
    accepted: int
    missing: list[str]
    under_several_ids: list[str]
    unverified: list[str]

    @property
    def passed(self) -> bool:
        return not (self.missing or self.under_several_ids or self.unverified)


def judge(expected: set[tuple[str, str]], requests: list[Request], unverified: list[str]) -> Verdict:
    """`expected` holds each event's type and the id that it is about."""
    ids, arrived = defaultdict(set), set()
    for request in requests:
        event = (request.event["type"], request.event["data"]["id"])
        ids[event].add(request.id)
        if request.status == 204:
            arrived.add(event)
    return Verdict(
        expected=len(expected),
        requests=len(requests),
        accepted=sum(request.status == 204 for request in requests),
        missing=sorted(about for _, about in expected - arrived),
        under_several_ids=sorted(about for (_, about), each in ids.items() if len(each) > 1),
        unverified=unverified,
    )


def run(fleet: Fleet, *, jobs: int, workers: int, kills: int, seed: int, longest_wait: float) -> Verdict:
    chance, coin = random.Random(seed), random.Random(seed)
    expected: set[tuple[str, str]] = set()
    unverified: list[str] = []

    def answer(request: Request) -> int | None:
        try:
            request.verify()
        except WebhookVerificationError:
            unverified.append(request.id)
        time.sleep(coin.uniform(0, 0.5))
        return coin.choice([500, 503, 409, None]) if coin.random() < 0.5 else 204

    def nothing_left() -> bool:
        fleet.sql(_SHORTEN_WAITS, longest_wait)
        time.sleep(0.2)
        return not fleet.sql(_LEFT)

    with Receiver() as receiver:
        receiver.answer = answer
        running = fleet.workers(workers, **SETTINGS)
        for number in range(kills):
            # Jobs arrive throughout, so that every kill meets jobs and callbacks in flight.
            size = jobs * (number + 1) // kills - jobs * number // kills
            job = {"workflow": "three_calls", "callback_url": f"{receiver.url}/job"}
            batch = fleet.desk.submit_batch([job] * size, callback_url=f"{receiver.url}/batch")
            expected |= {("batch.done", batch.id), *(("job.done", each.id) for each in fleet.desk.jobs(batch=batch.id))}
            enough = len(receiver.requests) + chance.randint(1, size)
            until(lambda enough=enough: len(receiver.requests) >= enough)
            running.pop(chance.randrange(workers)).kill()
            running.append(fleet.worker(**SETTINGS))
        until(nothing_left, SETTLE_SECONDS)
        return judge(expected, receiver.requests, unverified)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=500)
    parser.add_argument("--kills", type=int, default=10)
    options = parser.parse_args()
    with rig() as system:
        # The wait of 30 s for an attempt that died with its worker is left as it is.
        verdict = run(system.fleet, workers=3, longest_wait=40, **vars(options))
        (lost,) = system.fleet.sql("select count(*) from events where data ->> 'reason' = 'worker_lost'")
    print(f"seed {options.seed}: {options.kills} workers killed, with {lost['count']} jobs in hand")
    print(f"{verdict.expected} events, of {options.jobs} jobs and {options.kills} batches")
    print(f"{verdict.requests} requests, {verdict.accepted} of them accepted")
    print({fault: len(getattr(verdict, fault)) for fault in ("missing", "under_several_ids", "unverified")})
    sys.exit(0 if verdict.passed else 1)


if __name__ == "__main__":
    main()
