"""Installs a conda-forge package in a folder, on a machine that has no micromamba."""

import asyncio
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def install_package(package: str, folder: Path) -> None:
    records = await solve(["conda-forge"], [package], virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=folder.resolve(), show_progress=False)


if __name__ == "__main__":
    asyncio.run(install_package(sys.argv[1], Path(sys.argv[2])))
