"""The results as Markdown tables."""

import operator
import statistics
from typing import NamedTuple

from bench.peers.paired import Ratio, ratio
from bench.peers.results import OURS, Results
from bench.peers.rounds import PAIRED

MET = "met"
_RELATIONS = {"at most": operator.le, "at least": operator.ge, "under": operator.lt}


class Target(NamedTuple):
    measure: str
    figure: str
    relation: str
    limit: float
    over: tuple[str, str] | None = None
    """The system and the figure that ours is divided by."""


TARGETS = [
    Target("CPU for a three-call job, servers included, over DBOS's", "CPU ms", "at most", 1, ("dbos", "CPU ms")),
    Target("Jobs a second, over DBOS's", "jobs a second", "at least", 1, ("dbos", "jobs a second")),
    Target("Worker CPU for a three-call job, over Aegra's", "worker ms", "at most", 0.5, ("aegra", "worker ms")),
    Target("Jobs a second, over Aegra's", "jobs a second", "at least", 2.5, ("aegra", "jobs a second")),
    Target("1,000 slow jobs: in flight at once", "in flight", "at least", 1000),
    Target("1,000 slow jobs: MB", "MB", "under", 600),
    Target("1,000 slow jobs: time, over one job's", "times one job", "at most", 1.15),
    Target("Memory for each of those, over the usual build's", "MB a slow job", "at most", 0.01, ("usual", "MB a job")),
    Target(
        "Memory for an article in flight, over the usual build's", "MB a job", "at most", 0.01, ("usual", "MB a job")
    ),
    Target("Model calls for an article, over the usual build's", "calls", "at most", 0.4, ("usual", "calls")),
    Target("Prompt bytes, over the usual build's", "prompt kB", "at most", 0.5, ("usual", "prompt kB")),
    Target("Checkpoint bytes, over the usual build's", "checkpoint kB", "at most", 0.2, ("usual", "checkpoint kB")),
    Target("Submit to first call, ms", "first call ms", "under", 50),
    Target("Dispatch on a long ledger, over an empty one", "dispatch long", "at most", 1.5, (OURS, "dispatch empty")),
    Target("Claim on a long ledger, over an empty one", "claim long", "at most", 1.5, (OURS, "claim empty")),
    Target("`copydesk --help`, s", "help s", "under", 0.3),
]
TABLES = {
    "instant": {
        "CPU ms": "CPU, ms a job",
        "worker ms": "The worker's part",
        "servers ms": "The servers' part",
        "jobs a second": "Jobs a second",
    },
    "latency": {"first call ms": "Submit to first call, ms"},
    "streamed": {"streamed worker ms": "Worker CPU, ms a job"},
    "slow": {
        "in flight": "Most in flight",
        "MB": "MB",
        "times one job": "Time, over one job's",
        "submit s": "Of which submitting, s",
    },
    "article": {
        "calls": "Calls",
        "prompt kB": "Prompts, kB",
        "checkpoint kB": "Checkpoints, kB",
        "MB a job": "MB for each in flight",
        "article worker ms": "Worker CPU, ms",
        "article servers ms": "Postgres and Redis CPU, ms",
    },
    "ledger": {
        "dispatch empty": "Dispatch, empty, ms",
        "dispatch long": "Dispatch, long, ms",
        "claim empty": "Claim, empty, ms",
        "claim long": "Claim, long, ms",
    },
    "help": {"help s": "`copydesk --help`, s"},
}


def figures(workload: str, results: Results) -> str:
    columns = TABLES[workload]
    rows = [
        [system, str(len(values)), *(_spread(results.of(system, name)) for name in columns)]
        for system, values in results.figures.get(next(iter(columns)), {}).items()
    ]
    return _table([f"{workload}: median (least to most)", "Rounds", *columns.values()], rows)


def comparisons(workload: str, results: Results, within: float) -> str:
    """Empty for a workload whose rounds are not paired."""
    columns, rows = TABLES[workload], []
    for compared in (each.compared for each in PAIRED if each.name == workload and results.of(OURS, each.compared[0])):
        for peer in [name for name in results.figures[compared[0]] if name != OURS]:
            ratios = {name: ratio(results.of(OURS, name), results.of(peer, name)) for name in columns}
            is_settled = all(ratios[name].is_within(within) for name in compared)
            rows.append([peer, *map(_interval, ratios.values()), "yes" if is_settled else "**no**"])
    return _table(["copydesk over: median (90% interval)", *columns.values(), f"Within {within * 100:g}%"], rows)


def verdicts(results: Results, commits: list[str]) -> list[list[str]]:
    """A row for each target that was measured."""
    since = [Target(f"CPU for a job, over {each}'s", "CPU ms", "at most", 1.03, (each, "CPU ms")) for each in commits]
    rows = []
    for target in [*since, *TARGETS]:
        ours = results.of(OURS, target.figure)
        theirs = results.of(*target.over) if target.over else [1] * len(ours)
        if not (ours and theirs):
            continue
        found, holds = ratio(ours, theirs), _RELATIONS[target.relation]
        verdict = MET if holds(found.median, target.limit) else "**missed**"
        if not found.low:
            measured = _spread(list(map(operator.truediv, ours, theirs)))
        elif holds(found.low, target.limit) == holds(found.high, target.limit):
            measured = _interval(found)
        else:
            measured = f"{_interval(found)}, which spans the target"
        rows.append([target.measure, f"{target.relation} {target.limit:,}", measured, verdict])
    return rows


def targets(rows: list[list[str]]) -> str:
    return _table(["Measure", "Target", "Measured", ""], rows)


def failures(results: Results) -> str:
    return _table(["Failed", "At", "Cause"], [[cell.replace("|", "/") for cell in row] for row in results.failures])


def _interval(found: Ratio) -> str:
    return f"{found.median:.3f} ({found.low:.3f} to {found.high:.3f})"


def _spread(values: list[float]) -> str:
    middle, least, most = (
        f"{each:,.0f}" if each >= 100 else f"{each:.3g}"
        for each in (statistics.median(values), min(values), max(values))
    )
    return middle if least == most else f"{middle} ({least} to {most})"


def _table(heads: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in [heads, ["---"] * len(heads), *rows]]
    return "".join([*lines, "\n"]) if rows else ""
