"""What has been measured so far, and what has failed."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

OURS = "copydesk"


@dataclass
class Results:
    figures: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    """By name and by system, a value for each round."""
    failures: list[tuple[str, str, str]] = field(default_factory=list)
    """The system, the workload and the cause."""

    def add(self, system: str, figures: Mapping[str, float]) -> None:
        for name, value in figures.items():
            self.figures.setdefault(name, {}).setdefault(system, []).append(value)

    def of(self, system: str, name: str) -> list[float]:
        return self.figures.get(name, {}).get(system, [])

    @contextmanager
    def trying(self, system: str, workload: str) -> Iterator[None]:
        """A failure is a result like any other, and the benchmark goes on."""
        try:
            yield
        except Exception as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split())[:400]
            self.failures.append((system, workload, cause))
            print(f"{system} failed at {workload}. {cause}", file=sys.stderr)
