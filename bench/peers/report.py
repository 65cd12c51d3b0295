"""The runs' figures as Markdown tables. Each is a median, with the least and the most in brackets."""

import operator
import statistics
from collections.abc import Callable, Iterator
from typing import NamedTuple

Run = dict[str, dict[str, float]]
"""Figures by system and by name."""


class Target(NamedTuple):
    measure: str
    figure: Callable[[Run], float]
    relation: str
    limit: float

    def is_met(self, runs: list[Run]) -> bool:
        return _RELATIONS[self.relation](statistics.median(map(self.figure, runs)), self.limit)


def _ours(name: str) -> Callable[[Run], float]:
    return lambda run: run["copydesk"][name]


def _beside(peer: str, name: str) -> Callable[[Run], float]:
    return lambda run: run["copydesk"][name] / run[peer][name]


def _growth(name: str) -> Callable[[Run], float]:
    return lambda run: run["copydesk"][f"{name} long"] / run["copydesk"][f"{name} empty"]


_RELATIONS = {"at most": operator.le, "at least": operator.ge, "under": operator.lt}
TARGETS = [
    Target("Worker CPU for a three-call job, over Aegra's", _beside("aegra", "worker ms"), "at most", 0.5),
    Target("Jobs a second, over Aegra's", _beside("aegra", "jobs a second"), "at least", 2.5),
    Target("1,000 slow jobs: in flight at once", _ours("in flight"), "at least", 1000),
    Target("1,000 slow jobs: MB", _ours("MB"), "under", 600),
    Target("1,000 slow jobs: time, over one job's", _ours("times one job"), "at most", 1.4),
    Target(
        "Memory for each of those jobs, over the usual build's",
        lambda run: run["copydesk"]["MB"] / run["copydesk"]["in flight"] / run["usual"]["MB a job"],
        "at most",
        0.01,
    ),
    Target("Memory for an article in flight, over the usual build's", _beside("usual", "MB a job"), "at most", 0.01),
    Target("Model calls for an article, over the usual build's", _beside("usual", "calls"), "at most", 0.4),
    Target("Prompt bytes, over the usual build's", _beside("usual", "prompt kB"), "at most", 0.5),
    Target("Checkpoint bytes, over the usual build's", _beside("usual", "checkpoint kB"), "at most", 0.2),
    Target("Submit to first call, ms", _ours("first call ms"), "under", 50),
    Target("Dispatch on a long ledger, over an empty one", _growth("dispatch"), "at most", 1.5),
    Target("Claim on a long ledger, over an empty one", _growth("claim"), "at most", 1.5),
    Target("`copydesk --help`, s", _ours("help s"), "under", 0.3),
]
_TABLES = {
    "Three calls, instant": {
        "worker ms": "Worker CPU, ms a job",
        "servers ms": "Postgres and Redis CPU, ms a job",
        "jobs a second": "Jobs a second",
        "first call ms": "Submit to first call, ms",
        "streamed worker ms": "Worker CPU when streamed, ms a job",
    },
    "1,000 slow jobs": {
        "in flight": "Most in flight",
        "MB": "MB",
        "times one job": "Time, over one job's",
        "submit s": "Of which submitting, s",
    },
    "An article": {
        "calls": "Calls",
        "prompt kB": "Prompts, kB",
        "checkpoint kB": "Checkpoints, kB",
        "MB a job": "MB for each in flight",
        "article worker ms": "Worker CPU, ms",
        "article servers ms": "Postgres and Redis CPU, ms",
    },
    "Ledger, ms": {
        "dispatch empty": "Dispatch, empty",
        "dispatch long": "Dispatch, long",
        "claim empty": "Claim, empty",
        "claim long": "Claim, long",
    },
}


def report(runs: list[Run]) -> Iterator[str]:
    rows = [
        [each.measure, f"{each.relation} {each.limit:,}", _spread(list(map(each.figure, runs))), verdict]
        for each in TARGETS
        for verdict in ["met" if each.is_met(runs) else "**missed**"]
    ]
    yield _table(["Measure", "Target", "Measured", ""], rows)
    for title, columns in _TABLES.items():
        rows = [
            [system, *(_spread([run[system][name] for run in runs]) for name in columns)]
            for system, figures in runs[0].items()
            if columns.keys() <= figures.keys()
        ]
        yield _table([title, *columns.values()], rows)


def _spread(values: list[float]) -> str:
    middle, least, most = (
        f"{each:,.0f}" if each >= 100 else f"{each:.3g}"
        for each in (statistics.median(values), min(values), max(values))
    )
    return middle if least == most else f"{middle} ({least}–{most})"


def _table(heads: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [heads, ["---"] * len(heads), *rows])
