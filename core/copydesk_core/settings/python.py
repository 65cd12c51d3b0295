"""`[python]`: the sandbox in which the `python` skill runs a model's code."""

from pathlib import Path

from pydantic import Field

from copydesk_core.base.validation import Closed


class PythonSettings(Closed):
    enabled: bool = False
    interpreter: Path | None = None
    """The Python that runs the code, with its installed packages. Without it, the worker's own."""
    timeout: float = Field(default=30, gt=0)
    """Seconds for one run, not counting its wait for a turn."""
    memory_mb: int = Field(default=512, ge=32)
    """For all of a run's processes and files together."""
    processes: int = Field(default=16, ge=1)
    """A run's processes and threads at one time, counting the first."""
    max_concurrent: int = Field(default=2, ge=1)
    """Runs at once on one worker."""
