"""`make windows`: lays out the program as it is installed, and has NSIS pack it into dist/."""

import compileall
import json
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from py_compile import PycInvalidationMode
from tempfile import TemporaryDirectory

from companion import TITLE
from companion.system._windows import QUIT_EVENT

from . import licences

ROOT = Path(__file__).parents[1]
ICON = ROOT / "companion/web/static/common/icon.svg"
ICON_PIXELS = (16, 24, 32, 48, 64, 256)
PYTHON = "python{}{}".format(*sys.version_info)
LIBRARIES = "Lib/site-packages"
UNUSED_PACKAGES = ("tk", "ucrt", "vcomp14")  # Windows 10 and later have their own ucrt
UNUSED_MODULES = (
    *("__pycache__", "ensurepip", "idlelib", "pydoc_data", "site-packages", "test", "tkinter"),
    *("turtle*", "venv", "_tkinter.pyd", "*_test*.pyd", "xxlimited*", "*.ico"),
    "_wmi.pyd",  # `platform` does without it, and it crashes Debian 12's Wine
)


def build(conda_python: Path, uv: Path) -> Path:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    set_up = ROOT / "dist" / f"{TITLE.replace(' ', '-')}-{version}-Setup.exe"
    set_up.parent.mkdir(exist_ok=True)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        program = scratch / "program"
        conda_packages = _add_python(conda_python, program)
        _add_standard_library(conda_python, program, scratch)
        _add_companion(uv, program / LIBRARIES, scratch)
        _draw_icon(program / "companion.ico", scratch)
        licences.gather(conda_packages, program / LIBRARIES, program / "Licences")
        defined = {"TITLE": TITLE, "VERSION": version, "QUIT_EVENT": QUIT_EVENT}
        defined |= {"FILES": str(program), "SET_UP": str(set_up)}
        options = (f"-D{key}={value}" for key, value in defined.items())
        _run("makensis", "-V2", "-WX", *options, ROOT / "windows/set-up.nsi")
    return set_up


def _add_python(conda_python: Path, program: Path) -> list[Path]:
    """Returns the unpacked conda packages that it took files from."""
    unused = shutil.ignore_patterns(*UNUSED_MODULES)
    shutil.copytree(conda_python / "DLLs", program / "DLLs", ignore=unused)
    for name in ("python.exe", "pythonw.exe"):
        shutil.copy(conda_python / name, program)
    taken_from = []
    for record in sorted(conda_python.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        files = (Path(name) for name in package["files"] if name.endswith(".dll"))
        libraries = [each for each in files if each.parent in (Path(), Path("Library/bin"))]
        if libraries and package["name"] not in UNUSED_PACKAGES:
            taken_from.append(Path(package["extracted_package_dir"]))
            for library in libraries:
                shutil.copy(conda_python / library, program)  # where Windows looks first
    # With this file, Python heeds no variable, registry key or other Python on the laptop.
    (program / f"{PYTHON}._pth").write_text(f"{PYTHON}.zip\nDLLs\n{LIBRARIES}\n")
    return taken_from


def _add_standard_library(conda_python: Path, program: Path, scratch: Path) -> None:
    """As bytecode in one zip, since a virus scanner takes its time over each file."""
    modules = scratch / "standard library"
    shutil.copytree(conda_python / "Lib", modules, ignore=shutil.ignore_patterns(*UNUSED_MODULES))
    _compile(modules, beside_source=True)
    with zipfile.ZipFile(program / f"{PYTHON}.zip", "w") as archive:
        for path in sorted(modules.rglob("*.pyc")):
            archive.write(path, path.relative_to(modules))


def _add_companion(uv: Path, libraries: Path, scratch: Path) -> None:
    """With its sources and metadata, from which it makes the wheel for a Pi's card."""
    _run(uv, "build", "--quiet", "--python", sys.executable, "--wheel", "--out-dir", scratch, ROOT)
    [wheel] = scratch.glob("*.whl")
    unused = scratch / "unused.txt"
    unused.write_text("setuptools\n")  # colorzero asks for it, and never imports it
    _run(
        *(uv, "pip", "install", "--quiet", "--python", sys.executable, "--link-mode", "copy"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--only-binary", ":all:"),
        *("--excludes", unused, "--target", libraries, f"{wheel}[film]"),
    )
    shutil.rmtree(libraries / "bin")  # scripts for the machine that builds
    for path in libraries.glob("*.dist-info/direct_url.json"):  # and a path of that machine
        path.unlink()
    _compile(libraries, beside_source=False)


def _compile(folder: Path, *, beside_source: bool) -> None:
    """Or the first start would take many seconds. Unchecked, since set-up rounds files' times."""
    if not compileall.compile_dir(
        folder,
        quiet=1,
        legacy=beside_source,
        workers=0,
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
        stripdir=folder,
    ):
        sys.exit("A module does not compile.")


def _draw_icon(icon: Path, scratch: Path) -> None:
    pictures = {pixels: scratch / f"icon-{pixels}.png" for pixels in ICON_PIXELS}
    for pixels, picture in pictures.items():
        _run("rsvg-convert", "--width", pixels, "--height", pixels, "--output", picture, ICON)
    *small, largest = pictures.values()
    _run("icotool", "--create", "--output", icon, *small, "--raw", largest)


def _run(*words: object) -> None:
    subprocess.run(list(map(str, words)), check=True)


if __name__ == "__main__":
    built = build(Path(sys.argv[1]), Path(sys.argv[2]))
    print(f"{built.relative_to(ROOT)}: {built.stat().st_size / 1e6:.0f} MB")
