"""What the daemon and the child say to each other, as one line of JSON each.

The child waits for an empty line after each `Progress`. So the daemon pauses it by not answering,
and it ends by itself when the daemon does, on every system alike.
"""

from msgspec import Struct

from .api import LeftOutClip
from .script import Script


class Order(Struct, frozen=True):
    script: Script
    clips_folder: str
    logos_folder: str
    draft: str  # the file to write


class Progress(Struct, frozen=True, tag=True):
    share: float


class Finished(Struct, frozen=True, tag=True):
    seconds: float
    left_out: list[LeftOutClip]


class Failed(Struct, frozen=True, tag=True):
    sentence: str

    @classmethod
    def on_the_disk(cls, error: OSError) -> "Failed":
        if isinstance(error, FileNotFoundError):
            return cls("The game's clips were removed while its film was being made.")
        return cls(f"The film could not be written: {error.strerror}.")


Report = Progress | Finished | Failed
