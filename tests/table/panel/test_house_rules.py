"""Other leagues' rules, played by the buttons alone."""

import pytest

from companion.game.model.commands import Correct, Result, StartClocks
from companion.table.panel.sounds import Sound
from tests.game.harness import AWAY, HOME
from tests.table.panel.rig import Rig


def logged(box):
    return [type(entry.command).__name__ for entry in box.snapshot.game.history.log]


def test_letting_go_to_pass_starts_the_pass_clock_which_only_sounds():
    box = Rig("tournament").to_first_down().to_set().press("home_switch").wait(1)
    assert box.view["clocks"]["pass"] is None
    box.release("home_switch").heard.clear()
    assert box.display == "PASS  30"
    assert box.guard.alarm.rhythm == Sound.OFFENSE.value
    box.wait(30)
    assert (box.display, box.heard) == ("PASS   0", ["TEN_SECONDS", "OFFENSE"])
    assert box.hint.startswith("The time to pass is up. Caught?")
    assert (box.phase, box.switch) == ("live", HOME)
    box.press("home_switch")
    assert box.view["clocks"]["pass"] is None
    assert box.guard.relay
    assert logged(box)[-3:] == ["Snap", "StartTimer", "StopTimer"]


def test_a_catch_clears_the_pass_clock_and_the_next_stop_starts_the_adjust_clock():
    box = Rig("tournament").to_first_down().to_set().hold("home_switch").tap("home_call")
    assert box.running == ["game"]
    assert box.press("away_switch").release("away_switch").display == "ADJ   15"
    assert box.turn(3).display == "BEARS 23"
    assert box.enter().running == ["game"]


def test_the_end_of_coverage_starts_the_adjust_clock():
    box = Rig("club").to_kickoff().to_set().press("referee_switch").wait(3.05)
    assert (box.display, box.run_seconds) == ("ADJ   10", [3.0])


def test_a_stop_that_the_offense_did_not_make_is_no_pass():
    box = Rig("tournament").to_first_down().to_set().press("home_switch").tap("back")
    assert box.paused
    assert box.view["clocks"]["pass"] is None
    assert box.view["clocks"]["adjust"] == pytest.approx(15, abs=0.1)


def test_undo_passes_over_the_timers_and_a_set_without_them_logs_none(box):
    timed = Rig("tournament").to_first_down().to_set().hold("home_switch").hold("home_switch")
    assert timed.hold("back").phase == "set"
    assert logged(box.to_set().hold("home_switch").hold("home_switch"))[-1] == "Snap"


def test_with_auto_start_a_run_takes_five_presses_and_the_dial():
    box = Rig(auto_start_clocks=True).to_kickoff().to_set().enter()
    assert box.phase == "setup"
    box.tap("home_call", "away_call", "home_call").hold("away_switch").enter(4)
    assert (box.chains, box.phase, len(box.runs)) == ((HOME, 24, 2, 6), "setup", 1)


def test_one_undo_takes_back_a_result_and_the_set_up_that_it_started():
    box = Rig(auto_start_clocks=True).to_first_down().enter(4).tap("home_call")
    assert box.hold("back").chains == (HOME, 24, 2, 6)
    assert (box.hold("back").chains, box.phase) == ((HOME, 20, 1, 10), "between")


def test_auto_start_leaves_a_page_a_try_and_a_later_push_alone():
    box = Rig(auto_start_clocks=True).to_first_down().do(Result(24))
    assert box.phase == "between"
    assert box.wait(1).do(StartClocks()).hold("back").chains == (HOME, 24, 2, 6)
    box.enter(76)
    assert (box.next, box.phase, box.snapshot.notice) == ("extra_point", "between", None)


def test_a_switch_that_is_held_through_an_auto_start_does_not_run_the_next_play():
    box = Rig("solitaire", auto_start_clocks=True).to_first_down().tap("next")
    box.press("referee_switch").enter(4).wait(2)
    assert (box.phase, box.guard.relay, len(box.runs)) == ("set", False, 1)


def test_half_time_is_named(box):
    box.do(Correct(period=2, plays_run=11), Result(24))
    assert box.display == "HALFTIME"
    assert box.hint.startswith("Half-time. Lions to choose.")


def test_the_knob_picks_a_goal_and_a_blocked_kick():
    box = Rig().tap("home_call").pick("R GOAL").pick("KICK")
    assert box.view["left_end"] == AWAY
    box.do(Result(), Correct(down=4)).to_set().menu("BLK AWAY").enter(5)
    assert box.chains[:2] == (AWAY, 15)


@pytest.mark.parametrize("rules", ["solitaire", "tournament", "club", "shootout", "pro"])
def test_each_shipped_set_is_played_to_its_end(rules):
    """Home gains 50 yards a down, and Away nothing. The menu ends a timed half."""
    box, hints, shown = Rig(rules, plays_per_period=3).enter(2), set(), set()
    for _ in range(400):
        hints.add(box.hint)
        shown.add(box.display)
        if box.phase == "final":
            break
        if box.phase == "between" and box.plays_run >= 4 and box.period_format.seconds:
            box.menu("END PER")
        elif box.phase == "set" and box.switch:
            box.hold(f"{box.switch}_switch", 0.1).wait(3 if box.guard.relay else 0)
        else:
            is_home_down = (box.phase, box.possession, box.next) == ("live", HOME, "scrimmage")
            box.enter(50 * is_home_down)
    assert (box.winner, box.snapshot.troubles) == (HOME, ())
    assert all(len(text.replace(".", "")) <= 8 for text in shown)
    assert any("Call" in hint for hint in hints) == (rules != "solitaire")


def test_the_warning_sounds_and_leaves_the_board_running():
    box = Rig("timed", half_warning_seconds=60).to_first_down().to_set().do(Correct(game_clock=62))
    box.press("home_switch").heard.clear()
    assert box.guard.alarm.rhythm == Sound.WARNING.value
    box.wait(3)
    assert (box.heard, box.view["clocks"]["game"], box.guard.relay) == (["WARNING"], 60, True)
    box.release("home_switch").tap("home_call").enter(4).to_set()
    assert box.hint.startswith("The clock has stopped for the warning")
    assert box.press("home_switch").running == ["game"]


def test_the_buttons_stop_the_clock_for_an_incomplete_pass_and_out_of_bounds():
    rules = {"incomplete_stops_game_clock": True, "out_of_bounds_stops_game_clock": True}
    box = Rig("timed", **rules).to_first_down().to_set().hold("home_switch").enter()
    assert box.view["clock_stopped_by"] == "incomplete"
    assert box.menu("CREDIT", "WAS RUN").running == ["game"]
    box.to_set().hold("home_switch").menu("OUT BNDS").enter(6)
    assert (box.view["clock_stopped_by"], box.spot) == ("out_of_bounds", 26)
    assert box.to_set().hold("home_switch").menu("INCOMPLT").running == []
