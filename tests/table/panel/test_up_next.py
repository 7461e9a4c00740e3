"""A matchup from a hub, at the box's own controls."""

import pytest

from companion.base.sides import PerSide
from companion.game.model.commands import NewGame
from companion.guard.protocol import Button
from companion.table.panel.context import UpNext
from tests.game.harness import AWAY
from tests.table.panel.rig import Rig


def assign(rig, matchup="cup-0-1", home="Owls", not_cleared=()):
    game, names = NewGame("quick", home, "Chicago Bears", matchup=matchup), PerSide(home, "Bears")
    rig.up_next = UpNext(game, "Cup, Round 1", names, PerSide(home, "BEARS"), not_cleared)
    return rig.table.handle(rig.choices, rig.time)


def test_the_display_says_who_is_next_and_one_push_starts_it():
    assign(rig := Rig())
    shown = set()
    for _ in range(20):
        rig.wait(0.5)
        shown.add(rig.snapshot.display.strip())
    assert shown == {"UP NEXT", "OWLS", "VERSUS", "BEARS"}
    rig.tap(Button.NEXT)
    assert (rig.names.away, rig.rule_set) == ("Chicago Bears", "quick")


def test_it_says_who_is_not_cleared_before_the_game_is_started():
    assign(rig := Rig(), not_cleared=(AWAY,))
    assert "A NOT OK" in {rig.wait(1).display for _ in range(14)}
    assert "Not yet cleared by the weigh-in: Bears." in rig.hint


def test_a_push_never_starts_a_matchup_that_took_the_place_of_the_one_shown():
    assign(rig := Rig())
    rig.press(Button.NEXT)
    assign(rig, "cup-0-2", "Lions")
    rig.release(Button.NEXT)
    assert rig.context.opening.matchup is None


@pytest.mark.parametrize("has_box", [True, False])
def test_news_from_the_hub_has_no_effect_on_a_game_under_way(has_box):
    rig = Rig(has_box=has_box)
    rig.to_first_down()
    rig.to_set()
    before = rig.snapshot
    assert assign(rig) == []
    after = rig.snapshot
    assert (after.game, after.lit, after.panel) == (before.game, before.lit, before.panel)
