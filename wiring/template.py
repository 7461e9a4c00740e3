"""Drilling templates at true size, in millimeters. Each fits both A4 and Letter paper."""

from typing import NamedTuple

from wiring.sheet import GRAY, INK, WHITE, Page, Point

SCALE_BAR_MM = 100


class Hole(NamedTuple):
    label: str
    x: float
    y: float
    diameter: float
    rim: float  # the width of the nut, bezel or knob that sits on it


class Face(NamedTuple):
    """One side of an enclosure, with the holes to drill in it."""

    name: str
    size: Point
    holes: tuple[Hole, ...]


CENTER_LID = Face(
    "Center unit: the middle of the lid",
    (200, 120),
    (
        Hole("BACK", 35, 78, 24, 29),
        Hole("NEXT", 90, 78, 7, 25),
        Hole("REFEREE", 160, 78, 30, 36),
        Hole("lamp", 128, 60, 8, 11),
    ),
)
CENTER_WALL = Face(
    "Center unit: the middle of the wall toward the board",
    (200, 55),
    (
        Hole("HOME J2", 170, 24, 16, 22),
        Hole("AWAY J3", 30, 24, 16, 22),
        Hole("RELAY J1", 65, 24, 12, 17),
    ),
)
COACH_LID = Face(
    "Coach's lid",
    (115, 65),
    (Hole("CALL", 26, 30, 24, 29), Hole("lamp", 55, 22, 8, 11), Hole("RUN", 85, 30, 30, 36)),
)
_WINDOW_CORNER, _WINDOW_SIZE = (49, 16), (102, 22)


class _Template(Page):
    text_size = 3.2
    line_width = 0.25

    def __init__(self, title: str) -> None:
        super().__init__(title, 250, 185, "mm")
        self.add("style").text = "@page { size: landscape; margin: 10mm }"
        self.text((5, 7), title, "start", size=5, bold=True)
        self._scale_bar(5, 171)
        self.text(
            (118, 174),
            "Print at 100%, landscape, with no fit to page. Measure the bar before you drill.\n"
            "Panels are seen from outside. Sizes are in mm. Gray rings show nuts and bezels.\n"
            "Check each size against your own part, and drill a 3 mm pilot hole first.",
            "start",
        )

    def _scale_bar(self, x: float, y: float) -> None:
        self.box((x, y), (SCALE_BAR_MM, 3), WHITE, radius=0).set("id", "scale-bar")
        for start in range(0, SCALE_BAR_MM, 20):
            self.add("rect", x=x + start, y=y, width=10, height=3, fill=INK)
        self.text((x + SCALE_BAR_MM / 2, y + 7), f"{SCALE_BAR_MM} mm (3 15/16 inches)")

    def face(self, corner: Point, face: Face) -> None:
        left, top = corner
        self.box(corner, face.size, radius=3)
        width, height = face.size
        self.text((left, top - 3), f"{face.name}, {width} x {height}", "start", bold=True)
        for hole in face.holes:
            x, y = left + hole.x, top + hole.y
            self.circle((x, y), hole.rim / 2, color="#c8ccd2")
            self.circle((x, y), hole.diameter / 2)
            self.line((x - 2.5, y), (x + 2.5, y))
            self.line((x, y - 2.5), (x, y + 2.5))
            self.text((x, y + hole.rim / 2 + 3.5), hole.label, bold=True)
            self.text((x, y + hole.rim / 2 + 7.5), f"Ø {hole.diameter}")


def lid() -> Page:
    page = _Template("Drilling template 1 of 2")
    left, top = 25, 28
    page.face((left, top), CENTER_LID)
    x, y = left + _WINDOW_CORNER[0], top + _WINDOW_CORNER[1]
    width, height = _WINDOW_SIZE
    page.box((x, y), _WINDOW_SIZE, radius=0)
    page.text((x + width / 2, y + 7), f"DISPLAY: cut out {width} x {height}", bold=True)
    page.text((x + width / 4, y + 15), "DS1", color=GRAY)
    page.text((x + width * 3 / 4, y + 15), "DS2", color=GRAY)
    page.text((x + width / 2, y + height + 4), "Lay your two modules here and check first")
    for column in (-4, 0, 4):
        for row in (-4, 0, 4):
            page.circle((left + 25 + column, top + 27 + row), 1)
    page.text((left + 25, top + 39), "sound and air\nØ 2")
    page.text((left + 100, top + 125), "this edge toward you", color=GRAY)
    return page


def wall_and_coaches() -> Page:
    page = _Template("Drilling template 2 of 2")
    page.face((25, 20), CENTER_WALL)
    page.face((5, 88), COACH_LID)
    page.face((130, 88), COACH_LID)
    for x in range(117, 174, 8):
        for y in (36, 44, 52):
            page.circle((x, y), 2)
    page.text((145, 60), "air, Ø 4")
    page.text((225, 17), "this edge at the lid's seam", "end", GRAY)
    page.text(
        (125, 161),
        "Also drill Ø 22 in the middle of the center unit's right end, for power and USB, "
        "and Ø 12.5 in one end of each coach's box, for its gland.",
    )
    return page
