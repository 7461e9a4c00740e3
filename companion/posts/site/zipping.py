"""A site as a zip, made a file at a time, so that its photos are never all in memory."""

import time
from collections.abc import Iterable, Iterator
from io import BytesIO, UnsupportedOperation
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .pages import SiteFile

_READABLE_BY_ALL = 0o100644 << 16  # or a web server could not read what is unpacked


class _Outflow(BytesIO):
    """Since it cannot tell its place, ZipFile never goes back over what it has written."""

    def tell(self) -> int:
        raise UnsupportedOperation

    def drained(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def zipped(files: Iterable[SiteFile]) -> Iterator[bytes]:
    with ZipFile(outflow := _Outflow(), "w") as archive:
        for file in files:
            level = None if isinstance(file.content, bytes) else 0  # a photo is packed already
            entry = ZipInfo(file.path, time.localtime()[:6])
            entry.external_attr = _READABLE_BY_ALL
            archive.writestr(entry, file.read(), ZIP_DEFLATED, level)
            yield outflow.drained()
    yield outflow.drained()
