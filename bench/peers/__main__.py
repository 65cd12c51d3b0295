"""copydesk beside its peers. Nothing else should be running. Exits with 1 if copydesk fails or misses a target."""

import argparse
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from bench.peers import workloads
from bench.peers.environments import PEERS, commit, install
from bench.peers.ledger_size import ledger_size
from bench.peers.report import MET, TABLES, comparisons, failures, figures, targets, verdicts
from bench.peers.results import OURS, Results
from bench.peers.rounds import PAIRED, afresh, in_pairs
from bench.peers.systems import Start


def _peer(name: str) -> str:
    if name == OURS or not (name in PEERS or commit(name)):
        raise argparse.ArgumentTypeError(f"{name} is not a commit, nor one of {', '.join(PEERS)}")
    return name


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--peers", nargs="*", type=_peer, default=list(PEERS), help=f"{', '.join(PEERS)}, or commits of copydesk")
    add("--workloads", nargs="+", choices=TABLES, default=list(TABLES))
    add("--within", type=float, default=10, help="add rounds until each interval is within this percentage (10)")
    add("--most-rounds", type=int, default=40, help="stop at this many, however wide the intervals are (40)")
    add("--runs", type=int, default=3, help="of each workload that is not paired (3)")
    return parser.parse_args()


def _help_seconds() -> float:
    def once() -> float:
        began = time.perf_counter()
        subprocess.run([Path(sys.executable).with_name("copydesk"), "--help"], check=True, capture_output=True)
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(5))


def _measure(workload: str, starts: dict[str, Start], results: Results, options: argparse.Namespace) -> None:
    paired = {each.name: each for each in PAIRED}
    if workload in paired:
        in_pairs(paired[workload], starts, results, options.within / 100, options.most_rounds)
    elif workload == "ledger":
        with results.trying(OURS, workload):
            for run in ledger_size(options.runs):
                results.add(OURS, run)
    elif workload == "help":
        with results.trying(OURS, workload):
            for _ in range(options.runs):
                results.add(OURS, {"help s": _help_seconds()})
    else:
        afresh(getattr(workloads, workload), starts, results, options.runs)


def _stop(*_: object) -> None:
    """As Ctrl-C does, which reports the figures so far. Both `timeout` and `make` pass the signal on."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    options, results = _options(), Results()
    signal.signal(signal.SIGTERM, _stop)
    with suppress(KeyboardInterrupt), tempfile.TemporaryDirectory(prefix="copydesk-bench-") as scratch:
        starts = {}
        for name in dict.fromkeys([OURS, *options.peers]):
            print(f"Installing {name}.", file=sys.stderr)
            with results.trying(name, "installing"):
                starts[name] = install(name, Path(scratch))
        for workload in options.workloads:
            kind = "article" if workload == "article" else "whole"
            able = {name: each for name, each in starts.items() if kind in each.func.kinds}
            try:
                _measure(workload, able, results, options)
            finally:
                tables = figures(workload, results), comparisons(workload, results, options.within / 100)
                print(*tables, sep="", end="", flush=True)
    commits = [name for name in options.peers if name not in PEERS]
    judged = verdicts(results, commits)
    print(targets(judged), failures(results), sep="")
    sys.exit(any(row[-1] != MET for row in judged) or any(system == OURS for system, *_ in results.failures))


if __name__ == "__main__":
    main()
