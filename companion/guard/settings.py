"""The `[hardware]` table of the settings, with which part is wired to which pin."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

Bcm = Annotated[int, Meta(ge=2, le=27)]
# TOML has no null, so `false` leaves a part out.
OptionalBcm = Bcm | bool
LAST_PIN_PULLED_UP_AT_RESET = 8
UART_PINS = (14, 15)
# The 40-pin header from pin 1, as a BCM number or the name of a supply.
HEADER: tuple[int | str, ...] = (
    *("3.3 V", "5 V", 2, "5 V", 3, "GND", 4, 14, "GND", 15),
    *(17, 18, 27, "GND", 22, 23, "3.3 V", 24, 10, "GND"),
    *(9, 25, 11, 8, "GND", 7, 0, 1, 5, "GND"),
    *(6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21),
)


def pin_name(bcm: int) -> str:
    """By both of its numbers, as on the drawings."""
    return f"GPIO{bcm} (pin {HEADER.index(bcm) + 1})"


class PinMap(Struct, frozen=True, forbid_unknown_fields=True):
    """BCM numbers. Buttons and the knob switch to ground; outputs are active-high."""

    relay: Bcm = 17
    heartbeat: OptionalBcm = 13
    buzzer: OptionalBcm = 12
    home_lamp: OptionalBcm = 16
    away_lamp: OptionalBcm = 19
    referee_lamp: OptionalBcm = 22
    home_switch: OptionalBcm = 23
    away_switch: OptionalBcm = 24
    referee_switch: OptionalBcm = 25
    home_call: OptionalBcm = 5
    away_call: OptionalBcm = 6
    next: OptionalBcm = 26
    back: OptionalBcm = 4
    knob_a: OptionalBcm = 20
    knob_b: OptionalBcm = 21

    def fitted(self) -> dict[str, int]:
        """The pin of every part that is not left out."""
        return {part: pin for part, pin in structs.asdict(self).items() if pin is not False}

    def __post_init__(self) -> None:
        if self.relay <= LAST_PIN_PULLED_UP_AT_RESET or self.relay in UART_PINS:
            raise ValueError(f"relay: pin {self.relay} is high at boot and would run the board")
        taken: dict[int, str] = {}
        for part, pin in self.fitted().items():
            if pin is True:
                raise ValueError(f"{part}: give a BCM number, or false to leave the part out")
            if taken.setdefault(pin, part) != part:
                raise ValueError(f"{taken[pin]} and {part} are both on pin {pin}")


Backend = Literal["lgpio", "rpi-gpio"]


class HardwareSettings(Struct, frozen=True, forbid_unknown_fields=True):
    backend: Backend = "lgpio"
    longest_run_seconds: Annotated[float, Meta(ge=1, le=300)] = 30.0
    allow_kept_outputs: bool = False  # arm even if a dead process's pin might stay high
    knob_reversed: bool = False
    pins: PinMap = PinMap()
