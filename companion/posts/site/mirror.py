"""Brings a folder up to date with a site, and touches no file but its own.

A file is its own only if it wrote one under that name, and the content is still what it wrote.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from companion.system.atomic_files import write_whole

from .pages import SiteFile

# By each file's path, the digest of what was written. While it is being replaced, it has two.
Written = Mapping[str, tuple[str, ...]]


def mirror(
    files: Iterable[SiteFile], folder: Path, written: Written, note: Callable[[Written], None]
) -> list[str]:
    """Returns the paths that it had to leave to somebody else's files. Raises OSError.

    `note` stores what is written, before and after, so that a power cut disowns no file.
    """
    wanted = {file.path: (file, _digest_of(file)) for file in files}
    owned: dict[str, tuple[str, ...]] = {}
    due, foreign = list[SiteFile](), list[str]()
    for path, (file, digest) in wanted.items():
        known, target = written.get(path, ()), folder / path
        if known == (digest,) and target.exists():
            owned[path] = known
        elif (found := _digest_at(target)) is None or found in known:
            owned[path] = (digest,)
            due += [file] if found != digest else []
        elif found != digest:
            foreign.append(path)
    if due:
        note({**written, **{e.path: (*written.get(e.path, ()), *owned[e.path]) for e in due}})
    for file in due:
        folder.stat()  # one that has gone, as with its disk, must not be made again
        write_whole(folder / file.path, file.read())
    for path in written.keys() - wanted.keys():
        if _digest_at(folder / path) in written[path]:
            (folder / path).unlink()
    if due or owned != written:
        note(owned)
    return foreign


def _digest_of(file: SiteFile) -> str:
    """A photo is named by its own."""
    return file.content.stem if isinstance(file.content, Path) else _digest(file.content)


def _digest_at(path: Path) -> str | None:
    """None if nothing is there; empty for a link or a folder."""
    if path.is_symlink() or path.is_dir():
        return ""
    return _digest(path.read_bytes()) if path.exists() else None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
