"""Gathers the licences of all that the set-up program ships."""

import re
import shutil
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

NOTICES = Path(__file__).parent / "notices"  # for the packages that bring no copy of their own
DEBIANS_LICENCES = Path("/usr/share/common-licenses")
_LICENCE = re.compile(r"licen[cs]e|copying|notice|^OFL", re.IGNORECASE)


def gather(conda_packages: Iterable[Path], libraries: Path, target: Path) -> None:
    """Into a folder for each package. Raises LookupError if one has none."""
    for name, version, found in _licences_by_package(conda_packages, libraries):
        if not (paths := found or [*NOTICES.glob(f"{name}.txt")]):
            raise LookupError(f"{name} brings no licence: put its text in {NOTICES}/{name}.txt")
        (folder := target / f"{name} {version}").mkdir(parents=True)
        for path in paths:
            # A package may bring the licences of its own parts, under the same name.
            is_its_own = len(paths) == 1 or path.parent.name in (
                "licenses",
                "common-licenses",
                "notices",
            )
            prefix = "" if is_its_own else f"{path.parent.name} "
            shutil.copy(path, folder / f"{prefix}{path.name}{'' if path.suffix else '.txt'}")


def _licences_by_package(
    conda_packages: Iterable[Path], libraries: Path
) -> Iterator[tuple[str, str, list[Path]]]:
    for package in conda_packages:
        name, version, _ = package.name.rsplit("-", 2)
        yield name, version, [*filter(Path.is_file, package.glob("info/licenses/**/*"))]
    for each in distributions(path=[str(libraries)]):
        texts = (file for file in each.files or () if file.suffix not in (".py", ".js"))
        found = [libraries / file for file in texts if any(map(_LICENCE.search, file.parts))]
        yield each.name, each.version, found + (_of_ffmpeg(libraries) if each.name == "av" else [])


def _of_ffmpeg(libraries: Path) -> list[Path]:
    """PyAV's wheel has FFmpeg and its codecs in it, but none of their licences."""
    notice = NOTICES / "FFmpeg.txt"
    named = set(re.findall(r"[\w+]+", notice.read_text()))
    for path in libraries.glob("av.libs/*.dll"):
        if path.name.partition("-")[0] not in named:
            raise LookupError(f"PyAV now brings {path.name}: put its licence in {notice}")
    return [notice, *(DEBIANS_LICENCES / name for name in ("GPL-3", "LGPL-3", "BSD"))]
