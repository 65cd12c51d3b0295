"""Finds the job that kills its worker, among the hundreds that die with it.

A job's `crashes` counts the workers that died under it since it last saved a step. The higher the count,
the fewer other suspects it may share a worker with. The innocent save a step and are cleared; the guilty
one ends up the only suspect on a worker that dies again.
"""

from collections.abc import Iterable

# The crash that fails a job: its second as a worker's only suspect.
MAX_CRASHES = 5


def may_join(crashes: int, running: Iterable[int]) -> bool:
    """Whether a suspect may run beside jobs with these counts."""
    suspects = [crashes, *(count for count in running if count)]
    match max(suspects):
        case 1:
            return True
        case 2:
            return len(suspects) <= 8
        case _:
            return len(suspects) == 1
