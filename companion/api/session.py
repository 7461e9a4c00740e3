"""Errors, signing in, and the simulated controls."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct

MOST_STEPS = 200


class ErrorReply(Struct, frozen=True):
    error: str  # words for a person
    code: str


class Session(Struct, frozen=True):
    signed_in: bool


class ButtonLevel(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pressed: bool
    hand: str | None = None  # the page that holds it, which lets go if it goes away


class KnobSteps(Struct, frozen=True, forbid_unknown_fields=True):
    steps: Annotated[int, Meta(ge=-MOST_STEPS, le=MOST_STEPS)]


class PanLoad(Struct, frozen=True, forbid_unknown_fields=True):
    grams: Decimal
