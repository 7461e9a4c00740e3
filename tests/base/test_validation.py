import pytest
from msgspec import Struct

from companion.base.errors import BadInput
from companion.base.validation import convert
from companion.guard.protocol import Button
from companion.guard.settings import PinMap


class Sample(Struct, forbid_unknown_fields=True):
    name: str
    button: Button | None = None
    pins: PinMap = PinMap()


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({}, "'name' is missing"),
        ({"name": 3}, "name: expected text, got a whole number"),
        ({"name": "", "buton": 1}, "unknown key 'buton'; did you mean 'button'?"),
        ({"name": "", "button": "nxt"}, "button: unknown value 'nxt'; did you mean 'next'?"),
        ({"name": "", "pins": {"rely": 1}}, "pins: unknown key 'rely'; did you mean 'relay'?"),
        ({"name": "", "pins": {"relay": 40}}, "pins.relay: expected a whole number <= 27"),
        ({"name": "", "pins": {"buzzer": 17}}, "pins: relay and buzzer are both on pin 17"),
    ],
)
def test_a_complaint_names_the_place_and_the_cause(given, complaint):
    with pytest.raises(BadInput) as raised:
        convert(given, Sample)
    assert str(raised.value) == complaint


def test_a_key_with_a_line_break_stays_on_one_line():
    with pytest.raises(BadInput, match=r"^unknown key 'x\\ny'"):
        convert({"name": "", "x\ny": 1}, Sample)
