"""Which files go into a backup beside the database.

They are chosen by name, so no passcode, key or login can be among them. Nor are the choices of
scale and buttons: on another machine, the same socket may hold the other coach's switch.
"""

import os
import posixpath
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.base.errors import BadInput
from companion.base.text import has_controls
from companion.daemon.settings import FILE_NAME as SETTINGS
from companion.game.rule_sets.files import FOLDER_NAME as RULES
from companion.system.text_files import MIB, read_toml

CHARTS = "charts"
LARGEST_FILE_BYTES = 2 * MIB  # the box reads no rule set or chart that is larger
MOST_FILES = 1000
_DEEPEST = 16
_NOT_ON_EVERY_SYSTEM = re.compile(r'^\.|[\x00-\x1f\\:<>"|?*]')

Files = dict[str, bytes]  # by their names in a backup, which are their places in a data folder


def is_backed_up(name: str) -> bool:
    """Whether a backup may hold a file of that name. None of them leads out of the folder."""
    top, *rest = name.split("/")
    is_plain = all(part and not _NOT_ON_EVERY_SYSTEM.search(part) for part in rest)
    return (
        is_plain and len(rest) <= _DEEPEST and (top in (RULES, CHARTS) if rest else top == SETTINGS)
    )


def carried_paths(folder: Path, settings_path: Path) -> dict[str, Path]:
    """By name. Raises OSError."""
    paths = {SETTINGS: settings_path}
    for top in (RULES, CHARTS):
        with suppress(FileNotFoundError, NotADirectoryError):
            paths |= {f"{top}/{_readable(path.name)}": path for path in (folder / top).iterdir()}
    names = [name for name, path in paths.items() if is_backed_up(name) and _is_small_file(path)]
    names.sort(key=lambda name: (not _is_toml(name), name))
    return {name: paths[name] for name in names[:MOST_FILES]}


def backup_files(folder: Path, settings_path: Path) -> Files:
    """With every chart that they name, wherever that is. Raises OSError."""
    paths = carried_paths(folder, settings_path)
    files = {name: path.read_bytes() for name, path in paths.items()}
    for name in filter(_is_toml, paths):
        with suppress(BadInput):  # a broken file is kept as it is
            files |= _with_its_chart(name, paths[name], files)
    return files


def files_in(folder: Path) -> Files:
    """Of a folder that is laid out as a backup is. Raises OSError."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {n: p.read_bytes() for n, p in paths.items() if is_backed_up(n) and _is_small_file(p)}


def write_files(files: Files, folder: Path) -> None:
    """Raises OSError."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _with_its_chart(name: str, path: Path, files: Files) -> Files:
    """A chart from elsewhere moves into `charts`, and the file that names it then says so."""
    import tomli_w

    tables = read_toml(path)
    rules = _table(_table(tables, "game"), "set") if name == SETTINGS else tables
    if not isinstance(named := rules.get("chart"), str):
        return {}
    chart = path.parent / named
    could_be_a_key = chart.suffix in ("", ".json")
    if could_be_a_key or not _is_small_file(chart):
        return {}
    content, beside = chart.read_bytes(), posixpath.dirname(name)
    place = posixpath.normpath(posixpath.join(beside, named))
    if is_backed_up(place) and files.get(place, content) == content:
        return {place: content}
    place = f"{CHARTS}/{zlib.crc32(content):08x}-{_NOT_ON_EVERY_SYSTEM.sub('_', chart.name)}"
    rules["chart"] = f"../{place}" if beside else place
    return {place: content, name: tomli_w.dumps(tables).encode()}


def _table(tables: dict[str, Any], key: str) -> dict[str, Any]:
    return found if isinstance(found := tables.get(key), dict) else {}


def _is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


def _is_small_file(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size <= LARGEST_FILE_BYTES  # noqa: PTH113 (Path.is_file can raise)


def _readable(name: str) -> str:
    """A file from an old disk may be named in Windows-1252, which a zip cannot hold."""
    return os.fsencode(name).decode("cp1252", "replace") if has_controls(name) else name
