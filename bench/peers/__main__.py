"""copydesk and its peers in turn. Nothing else should be running. Exits with 1 if a target is missed."""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

from bench.peers import workloads
from bench.peers.ledger_size import ledger_size
from bench.peers.report import TARGETS, Run, report
from bench.peers.systems import Aegra, Copydesk, Dbos


def _help_seconds() -> float:
    def once() -> float:
        began = time.perf_counter()
        subprocess.run([Path(sys.executable).with_name("copydesk"), "--help"], check=True, capture_output=True)
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(5))


def _run(ledger: dict[str, float]) -> Run:
    run = {system.name: workloads.instant(system) for system in (Copydesk, Aegra, Dbos)}
    for system in (Copydesk, Aegra, Dbos):
        run[system.name] |= workloads.slow(system)
    for name, figures in workloads.articles().items():
        run[name] = run.get(name, {}) | figures
    run["copydesk"] |= ledger | {"help s": _help_seconds()}
    print(run, file=sys.stderr)
    return run


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    print("Each run takes about seven minutes.", file=sys.stderr)
    runs = [_run(ledger) for ledger in ledger_size(parser.parse_args().runs)]
    print(*report(runs), sep="\n")
    sys.exit(not all(target.is_met(runs) for target in TARGETS))
