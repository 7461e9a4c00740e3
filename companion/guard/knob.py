"""Turns the knob's two contacts into clicks."""

# Whether A and B are closed, through one clockwise click that ends at rest in a detent.
CLOCKWISE = ((True, False), (True, True), (False, True), (False, False))
_REST = CLOCKWISE[-1]
# By how far the contacts have moved on. A jump of two could have gone either way.
_QUARTERS = (0, 1, 0, -1)


class Knob:
    """Bounce needs no filter here: a quarter forward and a quarter back cancel out."""

    def __init__(self) -> None:
        self._contacts = _REST
        self._quarters = 0

    @property
    def at_rest(self) -> bool:
        return self._contacts == _REST

    def sample(self, a: bool, b: bool) -> int:
        """1 as a clockwise click ends, -1 for the other way, and otherwise 0."""
        moved = CLOCKWISE.index((a, b)) - CLOCKWISE.index(self._contacts)
        self._contacts = (a, b)
        self._quarters += _QUARTERS[moved % 4]
        if not self.at_rest:
            return 0
        quarters, self._quarters = self._quarters, 0
        # Half a cycle is enough, so a fast turn may skip one reading.
        return (quarters >= 2) - (quarters <= -2)
