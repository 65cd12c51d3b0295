"""Runs jobs on three workers under random faults, then judges the outcome. The seed fixes the faults."""

import argparse
import json
import logging
import shutil
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psycopg

from bench.chaos.faults import Chaos
from bench.chaos.judge import judge
from bench.chaos.work import Work
from testbed.fleet import own_environment
from testbed.forking import ForkServer
from testbed.rig import Rig, rig


def _keep_evidence(system: Rig, chaos: Chaos) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="copydesk-chaos-"))
    for log in system.fleet.folder.glob("*.log"):
        shutil.copy(log, folder)
    (folder / "faults.txt").write_text("".join(f"{at:%T.%f} {what}\n" for at, what in chaos.log))
    calls = (json.dumps([call.at, call.prompt[:100]]) for call in system.model.calls)
    (folder / "requests.jsonl").write_text("\n".join(calls))
    with psycopg.connect(system.postgres.url) as connection:
        for table in ("jobs", "events", "calls", "workers", "posts"):
            with connection.cursor().copy(f"copy (select * from {table}) to stdout csv header") as rows:
                (folder / f"{table}.csv").write_bytes(b"".join(rows))
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=20_000)
    parser.add_argument("--faults", type=int, default=1000)
    options = parser.parse_args()
    # Or each submit would say that Redis is away.
    logging.getLogger("copydesk").setLevel(logging.ERROR)
    began = time.monotonic()
    # Hundreds of workers are started, and their imports would take as much CPU as all of the jobs.
    with closing(ForkServer(own_environment())) as forks, rig() as system, Work(system.fleet, options.seed) as work:
        forks.install()
        chaos = Chaos(system, work, options.seed)
        try:
            chaos.run(options.jobs, options.faults)
        except BaseException:
            print("The run broke off. The evidence is in", _keep_evidence(system, chaos))
            raise
        verdict = judge(work)
        for promise, cases in verdict.violations.items():
            print(f"{promise}:", *cases[:20], sep="\n  ")
        if verdict.violations:
            print("The evidence is in", _keep_evidence(system, chaos))
    print(f"seed {options.seed}: {chaos.faults.total()} faults in {time.monotonic() - began:.0f} s", dict(chaos.faults))
    print(f"{verdict.states.total()} jobs: {dict(verdict.states)}")
    print(verdict.counts)
    print({promise: len(cases) for promise, cases in verdict.broken.items()})
    sys.exit(bool(verdict.violations))


if __name__ == "__main__":
    main()
