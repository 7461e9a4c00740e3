"""When the board ran, whether the relay told it or a microphone."""

from typing import NamedTuple


class RunTimes(NamedTuple):
    """On the table's clock."""

    started_at: float
    stopped_at: float | None = None
    is_lesson: bool = False  # it only shows a microphone the sound
