"""Two boxes that each learn the other's weights, in any order and however often."""

import random
from contextlib import suppress
from decimal import Decimal
from itertools import count

import pytest
from msgspec.structs import replace

from companion.base.errors import Refusal
from companion.weighin import commands as c
from companion.weighin import words
from companion.weighin.open_weigh_ins import OpenWeighIns
from companion.weighin.roster import Figure
from companion.weighin.station import WeighInStation
from companion.weighin.valid_readings import Owner, valid_weights
from companion.weighin.weight_limit import Limit
from companion.weighin.weights import Weights

OWLS = Owner(("owls",), "Owls", Limit())


class Box:
    def __init__(self, clock):
        self.open = OpenWeighIns(Weights(), lambda known: max(known + 1, next(clock)))
        self.station = WeighInStation(
            self.open, lambda key: (e := self.team.find(key)) and (OWLS, e)
        )

    @property
    def team(self):
        return self.open[OWLS]

    @property
    def sheet(self):
        """Without the ids, which are each box's own."""
        return replace(self.team, entries=tuple(replace(e, id=0) for e in self.team.entries))

    def type(self, grams, **which):
        self.station.do(c.TypeWeight(grams, team="Owls", **which), OWLS)

    def vouch(self, cleared=True, limit=OWLS.limit):
        self.station.do(c.ClearByWord(cleared, team="Owls"), OWLS._replace(limit=limit))

    def learn(self, other):
        self.open.weights = self.open.weights.merged_with({"owls": other.open.weights["owls"]})

    def play(self, uid):
        weights = self.open.weights
        keys = {each.key for each in valid_weights(weights, OWLS)}
        self.open.weights = weights.having({"owls": weights["owls"].used_up(keys, uid, None)})


@pytest.fixture
def boxes():
    clock = count(1000, 10)
    return Box(clock), Box(clock)


def test_a_restored_desk_learns_a_later_fail_and_does_not_undo_it(boxes):
    desk, table = boxes
    desk.type("2.9", number=30)
    backup = desk.open.weights
    desk.type("3.4", entry=1)
    table.learn(desk)
    desk.open.weights = backup
    table.learn(desk)
    desk.learn(table)
    assert [each.grams for box in boxes for each in box.team.failing(Limit())] == [
        Decimal("3.4")
    ] * 2


def test_a_reading_is_later_than_all_that_its_box_has_learned_whatever_its_clock_says():
    desk, table = Box(count(10**6)), Box(count())
    desk.type("2.9", number=30)
    table.learn(desk)
    table.type("3.4", entry=1)
    desk.learn(table)
    assert len(desk.team.failing(Limit())) == 1


def test_an_old_copy_does_not_bring_used_weights_back(boxes):
    desk, table = boxes
    desk.type("2.9", number=30)
    table.learn(desk)
    for uid in ("first", "second", "third"):
        desk.play(uid)
        desk.learn(table)
        assert desk.team.entries == ()
    table.learn(desk)
    assert table.team.entries == ()


@pytest.mark.parametrize("seed", range(30))
def test_they_come_to_agree_and_to_learn_again_changes_nothing(boxes, seed):
    chance = random.Random(seed)
    for turn in range(40):
        box, other = chance.sample(boxes, 2)
        entry, number = chance.randint(1, 4), chance.choice([None, 9, 30])
        commands = (
            c.TypeWeight(chance.choice(["2.5", "3.5"]), team="Owls", number=number),
            c.TypeWeight("2.7", team="Owls", entry=entry),
            *(c.RemoveEntry(entry), c.RestoreEntry(entry, True), c.NumberEntry(entry, number)),
            c.LoadRoster((Figure(9, "QB"), Figure(chance.choice([30, 31]))), team="Owls"),
            c.SkipFigure(team="Owls"),
        )
        with suppress(Refusal):
            box.station.do(chance.choice(commands), OWLS)
        if (luck := chance.random()) < 0.25:
            box.learn(other)
        elif luck < 0.3:
            box.play(f"game {turn}")
    desk, table = boxes
    desk.learn(table)
    table.learn(desk)
    agreed = desk.open.weights, table.open.weights
    desk.learn(table)
    table.learn(desk)
    assert (desk.sheet, desk.open.weights, table.open.weights) == (table.sheet, *agreed)


def test_a_referees_word_clears_a_team_at_every_box_for_one_game_or_until_taken_back(boxes):
    desk, table = boxes
    for is_cleared in (True, False, True):
        desk.vouch(is_cleared)
        table.learn(desk)
        assert table.team.cleared(Limit()) is is_cleared
    assert words.standing(table.team, Limit()) == "cleared by the referee's word, with no weights"
    table.play("first game")
    desk.learn(table)
    assert not desk.team.cleared(Limit())


def test_a_fail_stands_in_the_way_of_a_referees_word_whichever_came_first(boxes):
    desk, table = boxes
    table.type("3.4", number=30)
    with pytest.raises(Refusal, match=r"Number 30 is on the sheet at 3\.4 g, over the limit"):
        table.vouch()
    desk.vouch()
    desk.learn(table)
    assert words.standing(desk.team, Limit()) == "not cleared: 1 over the limit"
    desk.type("2.9", entry=1)
    assert desk.team.cleared(Limit())


def test_a_pass_that_is_withdrawn_later_puts_a_referees_word_in_doubt(boxes):
    desk, _ = boxes
    desk.vouch()
    desk.type("2.9")
    (entry,) = desk.team.entries
    desk.open.put(OWLS, desk.team.put(entry.with_pass_withdrawn(entry.latest.serial, None)))
    assert not desk.team.cleared(Limit())


@pytest.mark.parametrize(
    ("given_at", "played_at", "holds"),
    [
        (Limit(Decimal("3.3")), Limit(), False),
        (Limit(round_first=True), Limit(), False),
        (Limit(), Limit(Decimal("3.3")), True),
        (Limit(Decimal("2.96"), round_first=True), Limit(Decimal("2.96"), round_first=True), True),
    ],
)
def test_a_referees_word_holds_for_no_stricter_game(boxes, given_at, played_at, holds):
    desk, _ = boxes
    desk.vouch(limit=given_at)
    assert desk.team.cleared(played_at) is holds
