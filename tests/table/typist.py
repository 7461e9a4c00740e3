"""A table whose referee types."""

from functools import cache

from companion.table.reading import reading_of
from tests.game.test_tabletop import chart_of
from tests.table.panel.rig import Rig

FIRST_DOWN = "h; r; k tb"
ELECTRIC = "h; r; k; u; k; to h; resume; c; set h; set a; snap; 22 50; fg; b; punt; k; td; two"
TABLE_TOP = "h; r; k 40; hh hh; lp 9 i-cop; ht; td; two; hh; end; end"


def typing(box, lines):
    for text in lines.split(";"):
        reading = reading_of(text, box.snapshot)
        assert reading.command, f"{text}: {reading.words}"
        box.do(reading.command)
    return box


def alone(lines=FIRST_DOWN, rules="solitaire", **settings):
    return typing(Rig(rules, has_box=False, **settings), lines)


@cache
def moments():
    """Snapshots of every kind of moment in both games, with and without spots."""
    games = [
        (Rig("timed"), ELECTRIC),
        (Rig("pro", has_box=False, track_ball=False), ELECTRIC),
        (Rig("tabletop", chart=chart_of()), TABLE_TOP),
        (Rig("tabletop", track_ball=False), TABLE_TOP),
    ]
    found = []
    for box, lines in games:
        found += [box.snapshot, *(typing(box, text).snapshot for text in lines.split(";"))]
    return found
