"""Takes in a photo or a logo. What was sent is never in the daemon's memory, and is not kept."""

from asyncio import to_thread
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from companion.base.errors import Fault, errors_prefixed
from companion.system.tasks import on_its_own_thread
from companion.system.text_files import MIB
from companion.web.errors import HttpError
from companion.web.routing import LargeUpload

from . import files, jobs

LARGEST_UPLOAD_BYTES = 25 * MIB


async def receive(upload: LargeUpload, kind: jobs.PictureKind, folder: Path) -> str:
    """Returns the name of its file, which is then on the disk."""
    if upload.size_bytes > LARGEST_UPLOAD_BYTES:
        words = (
            f"{upload.name}: is larger than {LARGEST_UPLOAD_BYTES // MIB} MiB; send a smaller copy"
        )
        raise HttpError(413, "too_large", words)
    try:
        await to_thread(files.check_count, folder)
        with await to_thread(lambda: TemporaryFile(dir=folder)) as sent:
            async for chunk in upload.chunks:
                # Each time, since other photos may be coming in as well.
                await to_thread(files.check_room, folder, upload.size_bytes)
                await to_thread(sent.write, chunk)
            with errors_prefixed(upload.name):
                # It may wait its turn, and the pool's few threads are for commands too.
                return await on_its_own_thread(lambda: _kept(sent, kind, folder))
    except OSError as error:
        raise Fault(f"The picture cannot be saved: {error.strerror}.") from None


def _kept(sent: IO[bytes], kind: jobs.PictureKind, folder: Path) -> str:
    sent.flush()
    sent.seek(0)
    return files.keep(folder, jobs.scaled(sent, kind), "png" if kind == "logo" else "jpg")
