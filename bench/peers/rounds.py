"""The order in which the systems are measured."""

import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import NamedTuple

from bench.peers import workloads
from bench.peers.paired import ratio
from bench.peers.results import OURS, Results
from bench.peers.systems import Start, System
from bench.peers.workloads import Figures
from testbed.rig import rig

# Fewer would too often stop at a lucky run of like rounds.
FEWEST_ROUNDS = 8


class Paired(NamedTuple):
    name: str
    round: Callable[[System], Figures]
    compared: tuple[str, ...]
    """The figures whose intervals decide when there have been enough rounds."""


PAIRED = [
    Paired("instant", workloads.instant, ("CPU ms", "jobs a second")),
    Paired("latency", workloads.latency, ("first call ms",)),
    Paired("streamed", workloads.streamed, ("streamed worker ms",)),
]


def in_pairs(workload: Paired, starts: Mapping[str, Start], results: Results, within: float, most: int) -> None:
    """All of the systems stay started, and take turns until each ratio is known well enough."""
    with ExitStack() as stack:
        systems: dict[str, System] = {}
        for name, start in starts.items():
            with results.trying(name, workload.name):
                system = stack.enter_context(start(stack.enter_context(rig()), workloads.SLOTS))
                # Compiling, connecting and planning are done in a round that does not count.
                workload.round(system)
                systems[name] = system
        for number in range(1, most + 1):
            # No system always follows the same other one.
            for name in list(systems)[:: 1 if number % 2 else -1]:
                with results.trying(name, workload.name):
                    results.add(name, workload.round(systems[name]))
                    continue
                systems.pop(name).close()
            ratios = {
                (name, figure): ratio(results.of(OURS, figure), results.of(name, figure))
                for name in systems
                for figure in workload.compared
                if name != OURS and OURS in systems
            }
            so_far = [f"{figure} over {name}'s {each.median:.2f}" for (name, figure), each in ratios.items()]
            print(f"{workload.name}, round {number}:", ", ".join(so_far), file=sys.stderr)
            if number >= FEWEST_ROUNDS and all(each.is_within(within) for each in ratios.values()):
                return


def afresh(workload: Callable[[Start], Figures], starts: Mapping[str, Start], results: Results, runs: int) -> None:
    """For figures such as memory, which an earlier run would affect: each run starts the system again."""
    for number in range(1, runs + 1):
        for name, start in starts.items():
            with results.trying(name, workload.__name__):
                figures = workload(start)
                results.add(name, figures)
                print(f"{workload.__name__}, run {number}: {name}", figures, file=sys.stderr)
