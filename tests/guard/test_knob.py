import pytest

from companion.guard.contacts import Knob


@pytest.mark.parametrize(
    ("contacts", "clicks"),
    [
        ("a ab b -", [1]),
        ("b ab a -", [-1]),
        ("a - a ab a ab b - b -", [1]),  # bounce on every edge
        ("a ab a -", []),  # halfway and back
        ("ab b -", [1]),  # a reading missed
        ("ab -", []),  # noise on both wires
        ("a ab b - a ab b - b ab a -", [1, 1, -1]),
    ],
)
def test_clicks(contacts, clicks):
    knob = Knob()
    readings = [knob.sample("a" in closed, "b" in closed) for closed in contacts.split()]
    assert [reading for reading in readings if reading] == clicks
