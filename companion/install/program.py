"""A copy of the running program and its libraries, as a virtual environment of its own.

The service cannot read a home folder, and a `git pull` must not change a box in mid-game. Copying
what is already installed needs no network.
"""

import compileall
import filecmp
import os
import shutil
import site
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

import companion
from companion.base.errors import Fault

_PROJECT = "electric-football-companion"
_EXTRAS = ("lgpio", "RPi.GPIO", "rpi-lgpio", "evdev", "av")
_LIBRARIES = Path(f"lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages")
_PYTHON = Path("bin/python")


def interpreter() -> Path:
    """The Python that the copy runs on."""
    return Path(sys.executable).resolve()


def is_current(copy: Path) -> bool:
    if (copy / _PYTHON).resolve() != interpreter():
        return False
    wanted, found = _without_bytecode(_files()), _without_bytecode(_files_in(copy / _LIBRARIES))
    return wanted.keys() == found.keys() and all(
        filecmp.cmp(source, found[name]) for name, source in wanted.items()
    )


def copy_to(copy: Path) -> None:
    """An older copy stays in place until the new one is whole. Raises OSError."""
    draft, old = copy.with_suffix(".new"), copy.with_suffix(".old")
    for leftover in (draft, old):
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        _build(draft)
        os.sync()
        if copy.exists():
            copy.rename(old)
        draft.rename(copy)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    shutil.rmtree(old, ignore_errors=True)


def _build(folder: Path) -> None:
    (folder / _PYTHON).parent.mkdir(parents=True)
    (folder / _PYTHON).symlink_to(interpreter())
    (folder / "pyvenv.cfg").write_text(
        f"home = {interpreter().parent}\ninclude-system-site-packages = true\n"
    )
    for name, source in _files().items():
        target = folder / _LIBRARIES / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)  # without its mode, which may be private
        times = source.stat()
        os.utime(target, ns=(times.st_atime_ns, times.st_mtime_ns))  # keeps the bytecode valid
    # The service cannot write here, and would compile anything missing at every start.
    compileall.compile_dir(folder / _LIBRARIES, quiet=2)


def _files() -> dict[Path, Path]:
    """Maps each path under the copy's site-packages to the file that it is copied from."""
    package = Path(companion.__file__).parent
    files = {package.name / name: source for name, source in _files_in(package).items()}
    for library in _libraries():
        if str(library.locate_file("")) in site.getsitepackages([sys.base_prefix]):
            continue  # a system package, which the copy imports from where it is
        listed = library.files or []
        if library.name == _PROJECT:  # an editable install's other files point at the clone
            listed = [file for file in listed if file.name in ("METADATA", "RECORD")]
        for file in listed:
            if ".." not in file.parts and (source := Path(file.locate())).is_file():
                files[Path(file)] = source
    return files


def _libraries() -> Iterator[metadata.Distribution]:
    """The project, and whatever is installed of all that it needs."""
    waiting, seen = [_PROJECT, *_EXTRAS], set()
    while waiting:
        name = waiting.pop()
        try:
            library = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            if name == _PROJECT:
                raise Fault("this copy was not set up by pip: run `make install`") from None
            continue  # an extra that is not installed
        if library.name not in seen:
            seen.add(library.name)
            yield library
            needs = map(Requirement, library.requires or ())
            waiting += (n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""}))


def _files_in(folder: Path) -> dict[Path, Path]:
    return {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}


def _without_bytecode(files: dict[Path, Path]) -> dict[Path, Path]:
    return {name: path for name, path in files.items() if "__pycache__" not in name.parts}
