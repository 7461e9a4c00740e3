"""Has a child process scale a photo or draw a card.

So a picture can take neither the interpreter nor the memory from the table, and all that it used
is given back. Each function waits for the child.
"""

import subprocess
import sys
import threading
from functools import lru_cache
from pathlib import Path
from typing import IO, Literal

from companion.base.errors import BadInput, Fault
from companion.system import host

from .child import REFUSED
from .files import FOLDER_NAME

LONGEST_JOB_SECONDS = 120.0  # a small box that is busy with all else takes 20 over a photo

PictureKind = Literal["photo", "logo"]

_one_child = threading.Lock()


def scaled(upload: IO[bytes], kind: PictureKind) -> bytes:
    """A photo as a JPEG, or a logo as a PNG. Raises BadInput or Fault."""
    return _run([kind], upload, None)


@lru_cache(maxsize=2)  # a game goes on, and its page asks again, with the score as it was
def drawn(card: bytes, folder: Path) -> bytes:
    """A card, given as JSON, as a PNG. Raises Fault."""
    return _run(["card", str(folder / FOLDER_NAME)], None, card)


def _run(job: list[str], file: IO[bytes] | None, content: bytes | None) -> bytes:
    command = [sys.executable, "-P", "-m", "companion.posts.pictures.child", *job]
    try:
        with _one_child:
            done = subprocess.run(
                command,
                stdin=file,
                input=content,
                capture_output=True,
                timeout=LONGEST_JOB_SECONDS,
                **host.child_options(None),
            )
    except (OSError, subprocess.TimeoutExpired):
        raise Fault("The box is too busy for a picture just now. Try again.") from None
    if done.returncode == REFUSED:
        raise BadInput(done.stdout.decode())
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Fault(f"The picture could not be made ({cause or 'its process was ended'}).")
    return bytes(done.stdout)
