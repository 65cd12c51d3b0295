"""Install conda-forge packages into a folder. Runs as the child of `downloads.fetched`."""

import asyncio
import itertools
import platform
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve
from rattler.exceptions import SolverError
from rattler.install import InstallerReporter
from rich.progress import Progress, TaskID

from copydesk.embedded.downloads import child_main, progress_bar
from copydesk_core.base.errors import Unavailable
from copydesk_core.settings.loading import load_settings


class Reporter(InstallerReporter):
    """Adds up rattler's parallel downloads in one bar."""

    def __init__(self, bar: Progress, task: TaskID) -> None:
        self._bar = bar
        self._task = task
        self._ids = itertools.count()
        self._received: dict[int, int] = {}

    def on_download_start(self, cache_entry: int) -> int:
        return next(self._ids)

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._received[download_idx] = progress
        self._bar.update(self._task, completed=sum(self._received.values()))


async def install_packages(prefix: Path, scratch: Path, specs: tuple[str, ...]) -> None:
    with progress_bar() as bar:
        task = bar.add_task("Reading conda-forge's index", total=None)
        try:
            records = await solve(
                [load_settings().conda_channel],
                specs,
                gateway=Gateway(cache_dir=scratch / "index"),
                virtual_packages=VirtualPackage.detect(),
            )
        except SolverError as error:
            raise Unavailable(
                f"conda-forge has no build for this system ({platform.platform()}): "
                f"{' '.join(str(error).split()).rstrip('.')}."
            ) from error
        bar.update(task, description="Downloading", total=sum(record.size or 0 for record in records))
        # mypy takes the protocol's empty default methods for abstract ones.
        reporter = Reporter(bar, task)  # type: ignore[abstract]
        await install(records, prefix, cache_dir=scratch / "packages", reporter=reporter)


if __name__ == "__main__":
    child_main(lambda prefix, scratch, *specs: asyncio.run(install_packages(prefix, scratch, specs)))
