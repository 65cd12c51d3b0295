"""Install conda-forge packages into a folder. Runs as the child of `downloads.fetched`."""

import asyncio
import platform
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve
from rattler.exceptions import SolverError

from copydesk.embedded.downloads import child_main
from copydesk_core.base.errors import Unavailable
from copydesk_core.settings.loading import load_settings


async def install_packages(prefix: Path, scratch: Path, specs: tuple[str, ...]) -> None:
    gateway = Gateway(cache_dir=scratch / "index", show_progress=True)
    try:
        records = await solve(
            [load_settings().conda_channel], specs, gateway=gateway, virtual_packages=VirtualPackage.detect()
        )
    except SolverError as error:
        cause = " ".join(str(error).split()).rstrip(".")
        raise Unavailable(f"conda-forge has no build for this system ({platform.platform()}): {cause}.") from error
    await install(records, prefix, cache_dir=scratch / "packages")


if __name__ == "__main__":
    child_main(lambda prefix, scratch, *specs: asyncio.run(install_packages(prefix, scratch, specs)))
