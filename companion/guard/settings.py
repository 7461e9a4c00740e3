"""The `[hardware]` table of the settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.guard.pin_map import PinMap

Backend = Literal["lgpio", "rpi-gpio"]


class HardwareSettings(Struct, frozen=True, forbid_unknown_fields=True):
    backend: Backend = "lgpio"
    longest_run_seconds: Annotated[float, Meta(ge=1, le=300)] = 30.0
    allow_kept_outputs: bool = False  # arm even if a dead process's pin might stay high
    knob_reversed: bool = False
    pins: PinMap = PinMap()
