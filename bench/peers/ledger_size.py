"""What dispatch and claim cost on a long ledger, beside their cost on an empty one."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from testbed.ledger import Ledger
from testbed.rig import rig

_SLOTS = _BATCHES = 10
# Copies of the ledger's first job, in batches of a thousand. Nothing here needs the triggers, which would be slow.
_FILL = """
    set session_replication_role = replica;
    insert into batches (id) select 'old' || n from generate_series(0, %(finished)s / 1000) n;
    insert into turns select id, nextval('turn_numbers') from batches where id like 'old%%';
    insert into jobs (id, batch_id, workflow, version, priority, profile_name, profile, input, metadata, options,
                      state, finished_at)
    select 'job_' || md5(n::text),
           case when n <= %(finished)s then 'old' || n / 1000 else (%(batches)s::text[])[1 + n %% %(lanes)s] end,
           workflow, version, priority, profile_name, profile, input, metadata, options,
           case when n <= %(finished)s then 'done' else 'queued' end, case when n <= %(finished)s then now() end
    from (select * from jobs limit 1) first, generate_series(1, %(finished)s + %(queued)s) n;
    insert into events (job_id, kind, data) select id, state, '{}' from jobs where state = 'done';
    reset session_replication_role;
"""


def ledger_size(
    runs: int, finished: int = 1_000_000, queued: int = 100_000, rounds: int = 60
) -> list[dict[str, float]]:
    """For each run, the median milliseconds on each ledger. The two take turns, so that they meet the same noise."""
    with two_ledgers(runs * rounds, finished, queued) as ledgers:
        return [hand_out(ledgers, rounds) for _ in range(runs)]


@contextmanager
def two_ledgers(rounds: int, finished: int, queued: int) -> Iterator[dict[str, Ledger]]:
    with ExitStack() as stack:
        ledgers = {}
        for name in ("empty", "long"):
            system = stack.enter_context(rig())

            # Even the empty one needs the jobs that it is to hand out.
            jobs = [{"topic": "tea"}] * (rounds * _SLOTS // _BATCHES)
            batches = [system.fleet.desk.submit_batch(jobs).id for _ in range(_BATCHES)]
            ledger = ledgers[name] = Ledger(system.postgres.url)
            stack.callback(ledger.database.close)
            if name == "long":
                ledger.sql(_FILL, finished=finished, queued=queued, batches=batches, lanes=_BATCHES)
            for statement in ("vacuum analyze", "checkpoint"):
                ledger.sql(statement)
            ledger.heartbeat("bench", slots=_SLOTS)
        yield ledgers


def hand_out(ledgers: dict[str, Ledger], rounds: int) -> dict[str, float]:
    times = defaultdict(list)

    def timed(name, function, *arguments):
        began = time.perf_counter()
        answer = function(*arguments)
        times[name].append(1000 * (time.perf_counter() - began))
        return answer

    for _ in range(rounds):
        for name, ledger in ledgers.items():
            jobs = timed(f"dispatch {name}", ledger.dispatch)
            tokens = [timed(f"claim {name}", ledger.claim, job, "bench") for job in jobs]
            if sum(map(ledger.end, jobs, tokens)) != _SLOTS:
                raise SystemExit(f"The {name} ledger did not fill every slot.")
    return {name: statistics.median(each) for name, each in times.items()}
