"""A seeded model of a real pan, the hands that load it, and a referee who does as the box says.

`make placements` prints the counts that docs/reference/performance.md gives. The numbers here are
guesses at what scales and hands do: none was measured on a physical scale.
"""

import argparse
import math
import random
from collections import Counter, deque
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from enum import Enum
from functools import partial

from companion.weighin.open_weigh_ins import OpenWeighIns
from companion.weighin.pan.reading import PanStatus, Reading, ReadingKind
from companion.weighin.station import WeighInStation
from companion.weighin.valid_readings import Owner
from companion.weighin.weight_limit import Limit, Verdict
from companion.weighin.weights import Weights

LIMIT = Limit()
TEAM = Owner(("bears",), "Bears", LIMIT)
STEP = Decimal("0.01")
CAPACITY_GRAMS = 100
PLACEMENTS_A_SCALE = 20
PATIENCE_SECONDS = 10


class Blind(Enum):
    """What leaves a heavy figure's frames just like a light one's. No software can see these."""

    FINGER = "A finger takes 0.05 to 0.6 g until the figure is lifted"
    DRAFT = "A draft lifts the loaded pan by 0.01 to 0.03 g"
    SLOW_NOISE = "The noise is 8 mg, and takes about a second to change"


class Scale:
    """Its reading lags the load, drifts, and is noisy. Its frames sometimes fail to come."""

    def __init__(self, chance, blind):
        self.chance = chance
        self.period = 1 / chance.choice([2, 3, 5, 10, 10, 20])
        self.marks = chance.choice(["never", "never", "always", "always", "sends only at rest"])
        self.noise = 0.008 if blind is Blind.SLOW_NOISE else chance.choice([0, 0.002, 0.004, 0.008])
        self.noise_kept = math.exp(-self.period) if blind is Blind.SLOW_NOISE else 0
        self.lag_seconds = chance.uniform(0.03, 0.2)
        self.drift = chance.uniform(-0.01, 0.01) / 60  # grams a second
        self.tracks_zero = chance.random() < 0.3  # and so shows no noise while it is empty
        self.offset = chance.uniform(-0.005, 0.005)
        self.sensed = self.error = self.gap_seconds = 0.0
        self.sent_but_for_noise = 0  # hundredths of a gram
        self.lately = deque(maxlen=max(round(0.4 / self.period), 1) + 1)

    def frame(self, load):
        """The next reading, or None if none comes."""
        chance = self.chance
        self.sensed += (load - self.sensed) * (1 - math.exp(-self.period / self.lag_seconds))
        self.offset += self.drift * self.period
        fresh = chance.gauss(0, self.noise) * math.sqrt(1 - self.noise_kept**2)
        self.error = self.error * self.noise_kept + fresh
        self.lately.append(self.sensed)
        at_rest = max(self.lately) - min(self.lately) < 0.02
        grams = self.sensed + self.offset + self.error
        if self.tracks_zero and at_rest and abs(self.sensed) < 0.001 and abs(self.offset) < 0.015:
            grams = self.offset = 0.0

        self.gap_seconds -= self.period
        if chance.random() < self.period / 60:
            self.gap_seconds = chance.uniform(0.3, 3)
        if self.gap_seconds > 0 or (self.marks == "sends only at rest" and not at_rest):
            return None
        if grams > CAPACITY_GRAMS:
            return Reading(ReadingKind.OVERLOAD)
        self.sent_but_for_noise = round(100 * (self.sensed + self.offset))
        stable = None if self.marks == "never" else at_rest
        return Reading(ReadingKind.WEIGHT, round(grams * 100) * STEP, stable, STEP)


class Referee:
    """Weighs figures one after another on one scale, through the box's real station."""

    def __init__(self, seed, blind=None):
        self.chance, self.blind = random.Random(seed), blind
        self.scale = Scale(self.chance, blind)
        self.weigh_ins = OpenWeighIns(Weights(), lambda stamp: stamp + 1)
        self.station = WeighInStation(self.weigh_ins, self._find)
        self.pan = self.station.pan
        self.station.turn_to(TEAM)
        self.now = 0.0
        self.drift_hid_it = False  # of the last figure

    def weigh(self, grams):
        """Sets a figure down once, lifts it, and says whether it is left with a pass."""
        first = self.weigh_ins.weights.last_stamp + 1
        self._prepare(may_ignore_zero=grams > 3)
        zero = self.scale.sent_but_for_noise
        if self.blind is Blind.FINGER:
            grams -= self.chance.uniform(0.05, 0.6)
        elif self.blind is Blind.DRAFT:
            grams -= self.chance.uniform(0.01, 0.03)
        self.chance.choices(
            [self._drop, self._ease, self._prop, self._build, self._knock], [10, 4, 3, 2, 1]
        )[0](grams)
        waiting = (PanStatus.SETTLING, PanStatus.READY, PanStatus.SILENT, PanStatus.OVERLOAD)
        self._hold_until(grams, lambda: self.pan.status not in waiting)
        self._hold(grams, self.chance.uniform(0.3, 1.5))
        # Even with no noise, the scale would have shown a legal weight after that zero.
        self.drift_hid_it = round(100 * (grams + self.scale.offset)) - zero <= 300
        self._lift(grams)
        team = self.weigh_ins[TEAM]
        entries = [entry for entry in team.counted if entry.weighings[0].serial >= first]
        return any(team.verdict(entry, LIMIT) is Verdict.PASS for entry in entries)

    def _find(self, entry_id):
        entry = self.weigh_ins[TEAM].find(entry_id)
        return (TEAM, entry) if entry else None

    def _prepare(self, may_ignore_zero):
        """The zero may have been knocked off. A heavy figure's coach may not care to mend it."""
        chance, scale = self.chance, self.scale
        if chance.random() < 0.1:
            scale.offset = chance.choice([chance.uniform(-0.06, 0.06), chance.uniform(-0.4, 0.4)])
            self._hold(0, 2)
        off_zero = (PanStatus.NEGATIVE, PanStatus.TOO_LIGHT)
        self._hold_until(0, lambda: self.pan.status in (PanStatus.READY, *off_zero))
        shows_an_offset = self.pan.status in off_zero or abs(scale.offset) > 0.015
        if shows_an_offset and chance.random() < (0.5 if may_ignore_zero else 1):
            scale.offset = 0.0
            self._hold(0, 1)
            self._hold_until(0, lambda: self.pan.status is PanStatus.READY)
        self._hold(0, chance.uniform(0.3, 2))

    def _drop(self, grams):
        self._move(0, grams * self.chance.uniform(1, 1.5), 0.1)

    def _ease(self, grams):
        """Slowly, and slowest as the base first touches."""
        self._move(0, grams, self.chance.uniform(0.5, 3), curve=self.chance.choice([1, 2, 3]))

    def _prop(self, grams):
        """A finger takes some of the weight for a while, and may be perfectly still."""
        propped = grams - self.chance.uniform(0.05, 0.6)
        self._hold(propped, self.chance.uniform(0.8, 3), tremor=self.chance.choice([0, 0.03]))
        self._leave_lying(grams)

    def _build(self, grams):
        """The base first, and then the figure on it."""
        self._hold(1.2, self.chance.uniform(1, 3))
        self._move(1.2, grams + 1, 0.3)
        self._leave_lying(grams)

    def _knock(self, _):
        self._hold(2 * CAPACITY_GRAMS, self.chance.uniform(0.1, 0.5))

    def _leave_lying(self, grams):
        """Until the scale has shown it at rest for 2 s. Any less is `Blind.FINGER`."""
        shown_for = 0.0
        while shown_for < 2:
            came = self._frame(grams)
            at_rest = came and abs(self.scale.sensed - grams) < 0.005
            shown_for = shown_for + self.scale.period if at_rest else 0

    def _lift(self, grams):
        chance = self.chance
        if chance.random() < 0.3:
            press = chance.choice([chance.uniform(0.1, 1), chance.uniform(1, 20), CAPACITY_GRAMS])
            self._hold(grams + press, chance.uniform(0.1, 0.6), tremor=press / 10)
        self._move(grams, 0, chance.uniform(0.05, 0.4))
        self._hold_until(0, lambda: not self.pan.holds_a_pass)

    def _move(self, start, end, seconds, curve=1):
        frames = math.ceil(seconds / self.scale.period)
        for frame in range(frames):
            moved = (end - start) * ((frame + 1) / frames) ** curve
            self._frame(start + moved * self.chance.gauss(1, 0.02))

    def _hold(self, load, seconds, tremor=0):
        for _ in range(math.ceil(seconds / self.scale.period)):
            self._frame(load + self.chance.gauss(0, tremor))

    def _hold_until(self, load, done):
        give_up_at = self.now + PATIENCE_SECONDS
        self._frame(load)
        while not done() and self.now < give_up_at:
            self._frame(load)

    def _frame(self, load):
        self.now += self.scale.period * self.chance.uniform(0.98, 1.02)
        while (due := self.pan.wake_at()) is not None and due <= self.now:
            self.station.tick(due)
        if reading := self.scale.frame(load):
            self.station.hear(reading, self.now)
        return reading is not None


def heavy_figure(chance):
    """A step or more over, and mostly by very little. A scale shows less than that as 3.00."""
    return chance.choice([3.01, chance.uniform(3.01, 3.05), chance.uniform(3.05, 3.5)])


def count(seed, blind=None):
    """What came of one scale's placements."""
    referee, counts = Referee(seed, blind), Counter()
    for _ in range(PLACEMENTS_A_SCALE):
        if blind or referee.chance.random() < 0.5:
            passed = referee.weigh(heavy_figure(referee.chance))
            hidden = passed and referee.drift_hid_it and not blind
            counts.update(heavy=1, wrong_passes=passed and not hidden, hidden_by_drift=hidden)
        else:
            grams = referee.chance.uniform(2.4, 3)
            again, near = not referee.weigh(grams), grams > 2.97
            counts.update(light=1, twice=again, near=near, near_twice=near and again)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--placements", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="the first scale's")
    options = parser.parse_args()

    def total(placements, blind=None):
        seeds = range(options.seed, options.seed + math.ceil(placements / PLACEMENTS_A_SCALE))
        with ProcessPoolExecutor() as pool:
            return sum(pool.map(partial(count, blind=blind), seeds, chunksize=10), Counter())

    def show(title, counts, part, whole):
        share = counts[part] / max(counts[whole], 1)
        print(f"{title}: {counts[part]:,} of {counts[whole]:,} ({share:.2%})", flush=True)

    counts = total(options.placements)
    show("Heavy figures left with a pass", counts, "wrong_passes", "heavy")
    show("Light figures to be set down twice", counts, "twice", "light")
    show("  of those within 0.03 g of the limit", counts, "near_twice", "near")
    print("Besides, heavy figures left with a pass where the frames show a legal weight:")
    show(
        "  The zero drifts under the figure, which rounds to 3.00",
        counts,
        "hidden_by_drift",
        "heavy",
    )
    for blind in Blind:
        show(f"  {blind.value}", total(options.placements / 50, blind), "wrong_passes", "heavy")
    return counts["wrong_passes"] > 0 or counts["twice"] >= 0.02 * counts["light"]


if __name__ == "__main__":
    raise SystemExit(main())
