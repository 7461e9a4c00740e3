"""Which parts serve which pin. The pins themselves are the code's defaults."""

from typing import NamedTuple

from companion.guard.settings import HEADER, PinMap, pin_name

PINS = PinMap().fitted() | {"SDA": 2, "SCL": 3}
DISPLAY_ADDRESSES = {"DS1": 0x70, "DS2": 0x71}
PICO_PINS = {"DOUT": 14, "SCK": 15}


class Input(NamedTuple):
    """The references of the parts between a contact and its pin."""

    contact: str
    pull_up: str
    series: str
    capacitor: str


class Lamp(NamedTuple):
    """The references of an LED and its resistor."""

    led: str
    series: str


class Driver(NamedTuple):
    """The references of the parts through which a pin switches a load."""

    transistor: str
    base: str
    pull_down: str
    diode: str


class Coach(NamedTuple):
    """The references of the plug and the cable to a coach's control."""

    connector: str
    cable: str


INPUTS = {
    "referee_switch": Input("S1", "R11", "R21", "C11"),
    "back": Input("S2", "R12", "R22", "C12"),
    "next": Input("ENC1", "R13", "R23", "C13"),
    "knob_a": Input("ENC1", "R14", "R24", "C14"),
    "knob_b": Input("ENC1", "R15", "R25", "C15"),
    "home_switch": Input("S3", "R16", "R26", "C16"),
    "home_call": Input("S4", "R17", "R27", "C17"),
    "away_switch": Input("S5", "R18", "R28", "C18"),
    "away_call": Input("S6", "R19", "R29", "C19"),
}
LAMPS = {
    "referee_lamp": Lamp("LED1", "R5"),
    "home_lamp": Lamp("LED2", "R6"),
    "away_lamp": Lamp("LED3", "R7"),
}
DRIVERS = {
    "relay": Driver("Q1", "R1", "R2", "D1"),
    "buzzer": Driver("Q2", "R3", "R4", "D2"),
}
COACHES = {"home": Coach("J2", "W2"), "away": Coach("J3", "W3")}


def physical(name: str) -> int:
    """Where on the header a part's pin is."""
    return HEADER.index(PINS[name]) + 1


def pin_label(name: str) -> str:
    return pin_name(PINS[name])
