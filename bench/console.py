"""How long each page of the console takes, with a large ledger that was all filled in the last day."""

import argparse
import json
import statistics
import sys
import time

from bench.batches import RESULT, SENTENCE
from testbed.api import Api
from testbed.ledger import Ledger
from testbed.rig import rig

LIMIT_MS = 300

# One job in ten stays queued, one in twenty is held, and one in a hundred fails.
OUTCOMES = """
    update jobs set state = 'running', token = gen_random_uuid(), worker_id = 'bench'
    where state = 'queued' and (seq %% 20 = 1 or seq %% 100 = 2);
    update jobs set state = 'failed', error = '{"code": "no_sources", "message": "Nothing matches."}'
    where state = 'running' and seq %% 100 = 2;
    update jobs set state = 'held', reason = 'review', hold = 1, result = %(flagged)s::json where state = 'running';
    update jobs set state = 'cancelled' where state = 'queued' and seq %% 10 = 0;
"""
HISTORY = """
    update jobs set state = 'queued' where state = 'cancelled';
    update jobs set finished_at = now() - random() * interval '23 hours' where finished_at is not null;
    insert into calls (id, job_id, batch_id, attempt, at, kind, role, model, outcome,
                       input_tokens, output_tokens, cost, currency, charged_tokens)
    select gen_random_uuid(), id, batch_id, gen_random_uuid(), coalesce(finished_at, now()) as at,
           'chat', role, 'large', 'ok', 3000, 800, 0.004, 'USD', 3800
    from jobs, unnest('{researcher,writer,reviewer,seo}'::text[]) role where state <> 'queued' order by at;
"""


def flagged_article() -> dict:
    """Of 60 sentences, each with two of its 20 passages."""
    line = f"{SENTENCE} [1][2]"
    starts = range(0, 60 * (len(line) + 2), len(line) + 2)
    claim = {"text": SENTENCE, "passages": [1, 2], "reason": "", "checked_by": "model"}
    claims = [
        claim | {"start": start, "end": start + len(line), "verdict": "supported" if n % 10 else "unsupported"}
        for n, start in enumerate(starts)
    ]
    source = {"id": 1, "kind": "library", "source": "tea.md", "title": "Tea", "text": SENTENCE * 8}
    return {
        "title": "Oolong",
        "markdown": "\n\n".join([line] * 60),
        "sources": [source | {"number": n} for n in range(1, 21)],
        "review": {"findings": [], "notes": [], "claims": claims, "words": 1100, "words_asked": 1000},
    }


def measure(jobs: int, rounds: int) -> bool:
    with rig() as system:
        desk = system.fleet.desk
        rows = [{"topic": f"乌龙茶 oolong, part {n}"} for n in range(jobs)]
        batch = desk.submit_batch(rows, name="plan.xlsx", again=False).id
        ledger = Ledger(system.postgres.url)
        ledger.sql("update test_clock set at = now()")
        ledger.sql(OUTCOMES, flagged=json.dumps(flagged_article()))
        ledger.sql(RESULT, batch=batch, sentence=SENTENCE)
        ledger.sql(HISTORY)
        # A sheet that is submitted again lists the first batch's jobs.
        again = desk.submit_batch(rows, name="plan.xlsx", again=False, limit=1).id
        ledger.sql("vacuum analyze")
        ledger.heartbeat("bench")
        ledger.database.close()
        held, done = (next(desk.jobs(state=state)).id for state in ("held", "done"))
        print(f"{jobs:,} jobs: {', '.join(f'{n:,} {state}' for state, n in desk.status().counts.items() if n)}")

        pages = {
            "overview": "/",
            "overview, 30 days": "/?span=month",
            "inbox": "/inbox",
            "a held article": f"/inbox/{held}",
            "batches": "/batches",
            "the batch": f"/batches/{batch}",
            "  its failed jobs": f"/batches/{batch}?state=failed",
            "  its last page": f"/batches/{batch}?after={jobs - 50}",
            "  a search with no match": f"/batches/{batch}?q=sencha",
            "the batch submitted again": f"/batches/{again}",
            "  a search with no match ": f"/batches/{again}?q=sencha",
            "jobs": "/jobs",
            "  a state that none is in": "/jobs?state=cancelled",
            "  a search with no match  ": "/jobs?q=sencha",
            "a finished job": f"/jobs/{done}",
            "new batch": "/new",
        }
        browser = Api(system.fleet)
        browser.post("/login", data={"key": browser.key})
        print(f"{'ms, of ' + str(rounds) + ' requests':30}{'median':>8}{'slowest':>8}")
        slowest = 0.0
        for name, address in pages.items():
            times = []
            for _ in range(rounds):
                began = time.perf_counter()
                reply = browser.get(address)
                times.append(1000 * (time.perf_counter() - began))
                assert (reply.status_code, "csrf-token" in reply.text) == (200, True), browser.process.log
            print(f"{name:30}{statistics.median(times):8.0f}{max(times):8.0f}")
            slowest = max(slowest, *times)
        print(f"The slowest request took {slowest:.0f} ms. The limit is {LIMIT_MS} ms.")
        return slowest < LIMIT_MS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=50_000)
    parser.add_argument("--rounds", type=int, default=20)
    sys.exit(not measure(**vars(parser.parse_args())))
