"""The Pi's 40-pin header."""

from companion.guard.settings import HEADER
from wiring.plan import INPUTS, PINS, physical
from wiring.sheet import (
    BLUE,
    GRAY,
    GREEN,
    PALE_GRAY,
    PURPLE,
    SUPPLY_COLORS,
    WHITE,
    Anchor,
    Sheet,
)

_MIDDLE, _TOP, _PITCH = 500, 125, 36


def header() -> Sheet:
    sheet = Sheet(
        "The Pi's header",
        bottom=870,
        notes=[
            "Seen from above, with the SD card's end at the top and the header on the right. "
            "Even pins lie along the board's edge.",
            "Circles hold physical pin numbers. GPIO numbers are BCM numbers, "
            "which the settings use.",
            "Never let 5 V touch a GPIO pin.",
        ],
    )
    sheet.text((_MIDDLE, 85), "SD card's end", color=GRAY)
    sheet.box((_MIDDLE - 44, _TOP - 24), (88, 19 * _PITCH + 48), PALE_GRAY, GRAY)
    for number in range(1, len(HEADER) + 1):
        _draw_pin(sheet, number)
    legend = {"input": GREEN, "output": BLUE, "display": PURPLE, **SUPPLY_COLORS}
    for index, (meaning, color) in enumerate(legend.items()):
        sheet.circle((45, _TOP + 30 * index), 9, color, color)
        sheet.text((64, _TOP + 30 * index), meaning, "start")
    return sheet


def _draw_pin(sheet: Sheet, number: int) -> None:
    side = -1 if number % 2 else 1
    anchor: Anchor = "end" if number % 2 else "start"
    x, y = _MIDDLE + 20 * side, _TOP + _PITCH * ((number - 1) // 2)
    carries = HEADER[number - 1]
    name = next((name for name, bcm in PINS.items() if bcm == carries), None)
    color = None
    if isinstance(carries, str):
        color = SUPPLY_COLORS[carries]
        sheet.text((x + 38 * side, y), carries, anchor, color, bold=True)
    elif name:
        color = GREEN if name in INPUTS else PURPLE if name in ("SDA", "SCL") else BLUE
        sheet.text((x + 115 * side, y), name, anchor, color, size=17, bold=True)
        sheet.text((x + 38 * side, y), f"GPIO{carries}", anchor, bold=True)
    else:
        sheet.text((x + 38 * side, y), f"GPIO{carries}", anchor, GRAY)
        if _touches(number, physical("relay")):
            sheet.text((x + 115 * side, y), "keep empty: beside the relay's pin", anchor, GRAY)
    radius = 3 if number == 1 else 15  # pin 1 has a square pad
    sheet.box((x - 15, y - 15), (30, 30), color or WHITE, color or GRAY, radius)
    sheet.text((x, y), str(number), color=WHITE if color else GRAY, bold=True)


def _touches(one: int, other: int) -> bool:
    return abs(one - other) == 2 or (one - 1) // 2 == (other - 1) // 2
