"""The process that `jobs.py` starts. It reads one job, and writes one picture."""

import sys
from pathlib import Path

from companion.base.errors import BadInput
from companion.system import host

SHARE_OF_MEMORY = 0.4  # of the machine's; a WebP takes 16 bytes a pixel to unpack
REFUSED = 3  # its exit status, when what it has written is the reason


def picture_for(job: str, logos: str = "") -> bytes:
    if job == "card":
        from msgspec import json

        from companion.drawing.card_pictures import draw
        from companion.drawing.cards import Card

        return draw(json.decode(sys.stdin.buffer.read(), type=Card), Path(logos))
    from .scaling import as_logo, as_photo

    return (as_logo if job == "logo" else as_photo)(sys.stdin.buffer)


if __name__ == "__main__":
    import psutil

    host.give_way(int(SHARE_OF_MEMORY * psutil.virtual_memory().total))
    try:
        sys.stdout.buffer.write(picture_for(*sys.argv[1:]))
    except BadInput as error:
        sys.stdout.buffer.write(str(error).encode())
        sys.exit(REFUSED)
