"""A weigh-in station with two teams, on the bench's scale and clock."""

from typing import get_args

import msgspec

from companion.base import validation
from companion.base.sides import Side, per_side
from companion.weighin import words as weigh_in_words
from companion.weighin.api import station_state, weigh_in_sheet
from companion.weighin.commands import WeighInCommand
from companion.weighin.exports import weigh_in_csv
from companion.weighin.open_weigh_ins import OpenWeighIns
from companion.weighin.station import WeighInStation
from companion.weighin.valid_readings import Owner
from companion.weighin.weights import Weights
from tests.weighin.bench import AsAPan, Bench

BY_NAME = {command.__struct_config__.tag: command for command in get_args(WeighInCommand)}
NAMES = {Side.HOME: "@Bears", Side.AWAY: "Lions"}
ROSTER = [
    {"number": 9, "position": "QB", "name": "Ray Still", "stationary": True},
    {"number": 30, "position": "RB", "name": "=Bo Dash", "grams": "2.5"},
    {"number": 30, "position": "CB", "name": "Al Twin"},
]


class Table(Bench):
    def __init__(self):
        self.weigh_ins = OpenWeighIns(Weights(), lambda stamp: stamp + 1)
        self.station = WeighInStation(self.weigh_ins, self.find)
        super().__init__(AsAPan(self))
        self.do("weigh_in", side="home")

    def owner(self, side):
        return Owner((side,), NAMES[side], self.limit, side=Side(side), game_uid="the game")

    def find(self, entry_id):
        owners = map(self.owner, Side)
        return next(((o, e) for o in owners if (e := self.weigh_ins[o].find(entry_id))), None)

    def follow_limit(self):
        if weighing := self.station.weighing:
            self.station.continue_with(self.owner(weighing.side))

    def do(self, name, **fields):
        self.follow_limit()
        command = validation.convert({"do": name, **fields}, BY_NAME[name])
        owner = self.owner(fields["side"]) if "side" in fields else self.station.weighing
        if "entry" in fields and "side" not in fields:
            owner, _ = self.station.require(fields["entry"])
        return self.station.do(command, owner or self.owner("home"))

    def named(self, side):
        return self.weigh_ins.named(self.owner(side))

    @property
    def snapshot(self):
        self.follow_limit()
        return self.station.snapshot(self.limit)

    @property
    def csv(self):
        return weigh_in_csv(map(self.named, Side))

    def home(self, *keys):
        rows = [tuple(entry[key] for key in keys) for entry in self.view["home"]]
        return [row[0] for row in rows] if len(keys) == 1 else rows

    @property
    def view(self):
        return msgspec.to_builtins(weigh_in_sheet(per_side(self.named)))

    @property
    def live(self):
        return msgspec.to_builtins(station_state(self.snapshot, per_side(self.named), []))

    @property
    def says(self):
        return weigh_in_words.message(self.snapshot)

    @property
    def standing(self):
        return self.view["teams"]["home"]["words"]
