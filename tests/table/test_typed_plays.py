"""Typed lines, read and entered as the referee's page does it."""

import msgspec
import pytest

from companion.base.errors import Refusal
from companion.game.catalog import SHIPPED, CalledPlay
from companion.game.history.log import as_entries, read_log, replay, write_log
from companion.game.model.commands import Call, Correct, Outcome, Play, Result
from companion.game.reports.narration import narrate
from companion.game.typed.examples import EXAMPLES
from companion.table.reading import reading_of
from tests.table.panel.rig import Rig
from tests.table.typist import FIRST_DOWN, alone, moments, typing


def sent(box, text):
    reading = reading_of(text, box.snapshot)
    assert reading.command, reading.words
    fields = msgspec.to_builtins(reading.command)
    return {key: value for key, value in fields.get("play", fields).items() if key != "do"}


@pytest.mark.parametrize(
    ("text", "most_keys", "fields"),
    [
        ("22 12", 6, {"runner": 22, "spot": 32}),
        ("22-12", 6, {"runner": 22, "spot": 8}),
        ("22a35", 6, {"runner": 22, "spot": 65}),
        ("22 td", 6, {"runner": 22, "spot": 100, "outcome": "touchdown"}),
        ("12 80 15", 9, {"passer": 12, "receiver": 80, "spot": 35}),
        ("12 80-10", 9, {"passer": 12, "receiver": 80, "spot": 10}),
        ("12 88a35", 9, {"passer": 12, "receiver": 88, "spot": 65}),
        ("12 88 td", 9, {"passer": 12, "receiver": 88, "spot": 100, "outcome": "touchdown"}),
    ],
)
def test_a_named_run_takes_six_keys_and_a_named_pass_nine(text, most_keys, fields):
    assert len(f"{text}\n") <= most_keys
    assert sent(alone(), text) == fields


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("7", {"spot": 27}),
        (" #00, +7 ", {"runner": "00", "spot": 27}),
        (
            "\uff12\uff12 \u22123 T55 O",
            {"runner": 22, "spot": 17, "tackler": 55, "out_of_bounds": True},
        ),
        ("p 80 m", {"kind": "pass", "receiver": 80, "spot": 50}),
        ("12 to #80 for 15 yards", {"passer": 12, "receiver": 80, "spot": 35}),
        ("22 Touchdown", {"runner": 22, "spot": 100, "outcome": "touchdown"}),
        ("12 incomplete", {"kind": "incomplete", "passer": 12}),
        ("12 i", {"kind": "incomplete", "passer": 12}),
        ("12 s t55", {"outcome": "sack", "passer": 12, "tackler": 55}),
        ("22 30 f", {"runner": 22, "lost_at": 50, "spot": 50, "possession": "away"}),
        ("30 f 55 10", {"lost_at": 50, "recoverer": 55, "spot": 40, "possession": "away"}),
        ("7 f own 70", {"lost_at": 27, "recoverer": 70, "spot": 27, "possession": "home"}),
        ("x h45 15", {"kind": "interception", "caught_at": 45, "spot": 30, "possession": "away"}),
        ("3 k 22 a40 8", {"kicker": 3, "returner": 22, "caught_at": 60, "spot": 52}),
        ("k 22 8", {"returner": 22, "caught_at": 65, "spot": 57}),
        ("k a40 0", {"caught_at": 60}),
        ("k b 55 h12", {"outcome": "blocked", "blocker": 55, "spot": 12, "possession": "away"}),
        ("fl a off", {"foul": "offside", "side": "away"}),
        ("fl a 15 first", {"foul": "other", "side": "away", "yards": 15, "first_down": True}),
    ],
)
def test_what_a_line_says_on_the_home_20(text, fields):
    assert sent(alone(), text) == fields


@pytest.mark.parametrize(
    ("before", "text", "cause"),
    [
        ("h", "22 7", "Bears to choose"),
        (FIRST_DOWN, "22 7z", "'z' cannot be read"),
        (FIRST_DOWN, "22 95", "the goal line is 80 away"),
        (FIRST_DOWN, "22 h60", "no 60-yard line"),
        (FIRST_DOWN, "1 2 3 4", "too many numbers"),
        (FIRST_DOWN, "22 80 td", "A touchdown needs no yards"),
        (FIRST_DOWN, "s 7", "take 10 yards for any sack"),
        (FIRST_DOWN, "x 24 15", "Say where it was intercepted"),
        (FIRST_DOWN, "fg g", "98-yard kick"),
        (FIRST_DOWN, "fl h ill", "illegal formation, illegal substitution, illegal procedure."),
        (FIRST_DOWN, "7" * 201, "at most 200 characters"),
        (f"{FIRST_DOWN}; i; i; i", "22 7", "A punt is next"),
        (f"{FIRST_DOWN}; td", "22 7", "Type g if the kick is good"),
    ],
)
def test_a_line_that_cannot_be_entered_says_why(before, text, cause):
    reading = reading_of(text, alone(before).snapshot)
    assert reading.command is None
    assert cause in reading.words


def test_every_example_can_be_entered_at_some_moment():
    for group in EXAMPLES:
        tables = [
            each for each in moments() if group.game in (None, each.context.rulebook.settings.game)
        ]
        for text in (text for example in group.examples for text in example.typed):
            readings = (reading_of(text, table) for table in tables)
            assert any(each.command or each.form for each in readings), text


def test_the_reading_is_what_the_record_then_says():
    box = alone()
    for text in ("12 80 15", "22 -2", "p 81 40", "fg n", "s", "x 24 h30 td", "two g"):
        reading = reading_of(text, box.snapshot)
        assert narrate(typing(box, text).snapshot.game.history.steps[-1]) == reading.words
    assert reading.next == "Bears: Kickoff at the Bears 45"


@pytest.mark.parametrize(
    ("text", "then"),
    [
        ("s f 55 td", "Lions: Extra point at the Bears 10"),
        ("s f own", "Bears: 2nd & 20 at the Bears 10"),
        ("x 24 h45 10 f 22", "Bears: 1st & 10 at the Bears 35"),
        ("k 22 5 f", "Bears: 1st & 10 at the Lions 40"),
        ("k b 55 td", "Lions: Extra point at the Bears 10"),
    ],
)
def test_a_loose_ball_ends_where_the_line_says(text, then):
    assert reading_of(text, alone().snapshot).next == then


def test_a_blocked_extra_point_is_no_good():
    assert sent(alone(f"{FIRST_DOWN}; td"), "3 b 55") == {
        "kicker": 3,
        "blocker": 55,
        "outcome": "no_good",
    }


def test_a_pass_names_the_last_passer():
    assert sent(alone(f"{FIRST_DOWN}; 12 i"), "p 80 9")["passer"] == 12


def test_a_call_and_its_play_are_one_entry_one_undo_and_one_redo():
    box = alone()
    before, entries = box.chains, len(box.snapshot.game.history.log)
    after = typing(box, "k 22 8").chains
    assert len(box.snapshot.game.history.log) == entries + 1
    assert (typing(box, "u").chains, box.next) == (before, Play.SCRIMMAGE)
    assert box.view["redo"].startswith("Bears punt")
    assert (typing(box, "redo").chains, box.view["redo"]) == (after, None)
    log = write_log(as_entries(typing(box, "u; u; redo; redo").snapshot.game.history))
    *_, last = replay(read_log(log.splitlines(), SHIPPED))
    assert (last.refused, last.games.current.state.spot) == (None, box.spot)


def test_a_call_is_not_made_if_its_play_is_refused():
    box = alone()
    with pytest.raises(Refusal):
        box.do(CalledPlay(Call(Play.PUNT), Result(outcome=Outcome.GOOD)))
    assert box.next is Play.SCRIMMAGE


def test_a_called_play_sounds_its_score():
    box = alone().do(Correct(spot=80))
    box.heard.clear()
    assert typing(box, "fg g").heard == ["SCORE"]


def test_only_a_forced_punt_is_overridden():
    forced, called = alone(f"{FIRST_DOWN}; i; i; i"), alone(f"{FIRST_DOWN}; punt")
    assert reading_of("go 22 7", forced.snapshot).words.startswith("The forced punt is overridden.")
    assert not reading_of("go 22 7", called.snapshot).command.call.override


def test_a_whole_game_with_overtime():
    box = alone("a; d; r; 3 k 22 h5 h30; 22 7; fl a off; 12 80 td; 3 g", plays_per_period=2)
    typing(box, "k; to a; s; 12 x 24 a40 a35; 22 3 f 55")
    assert (box.view["words"]["period"], box.choosing) == ("Half-time", "away")
    typing(box, "r; k 30; 33 td; g; k own a48; i; k b 55 own h45; 22 5; 22 1; h; r; k; 22 60; fg g")
    assert (box.winner, box.period, box.score.home, box.score.away) == ("home", 5, 10, 7)
    assert "Type new" in reading_of("22 7", box.snapshot).words


def test_a_whole_game_of_table_top():
    box = alone("h; r; k 40; hh ht; tt tt; ht; 22 ir 4; 12 80 lp 30 i-cop brk", "tabletop")
    assert "A flip is due" in reading_of("22 7", box.snapshot).words
    typing(box, "ht; ht ht; fl h; k o a10; 33 td; two hh; k tb; end; k off; c; 22 50; fg g; end")
    assert (box.winner, box.score.home, box.score.away) == ("away", 0, 11)


def test_the_box_flips_only_once_the_line_is_entered():
    box = alone("h; r; k tb; td", "tabletop")
    assert reading_of("two box", box.snapshot).words == "The box flips the coins."
    assert typing(box, "two box").next is Play.KICKOFF


def test_a_game_with_no_spots_drops_the_yards():
    box = alone("h; r; k 22 18; 22 7; 12 80 td; g; k; x 24; r f; over", track_ball=False)
    assert (box.score.home, box.possession, box.spot) == (7, "home", None)


def test_no_typed_line_moves_the_board_even_with_its_switch_held():
    box = Rig("solitaire", period_seconds=900, incomplete_stops_game_clock=True)
    box.press("referee_switch")
    for text in [
        "h",
        " r",
        " c",
        " snap",
        " k",
        " c",
        " i",
        " snap",
        " u",
        " redo",
        " pause",
        " resume",
        " 22 7",
        " u",
    ]:
        typing(box, text).wait(0.2)
    assert (box.switch, box.run_seconds, box.guard.relay) == ("referee", [], False)


def test_a_typed_field_goal_and_the_clock_that_it_stopped_outlast_a_restart(no_box):
    no_box.to_first_down(rules="solitaire", period_seconds=900, score_stops_game_clock=True)
    version = no_box.do("correct", spot=80)["version"]
    command = no_box.get("/api/reading?text=3+fg+g")["command"]
    left = no_box.post("/api/commands", command | {"version": version})["clocks"]["game"]
    no_box.stop()
    state = no_box.start().do("resume")
    assert (state["clock_stopped_by"], state["clocks"]["game"]) == ("score", left)
    assert "Kick, and start the clock" in [offer["label"] for offer in state["offers"]]
    assert no_box.do("snap")["running"] == ["game"]
    no_box.do("undo")
    state = no_box.do("undo")
    assert (state["next"], state["score"]["home"], state["running"]) == ("scrimmage", 0, ["game"])
    assert "start_clocks" not in [offer["command"]["do"] for offer in state["offers"]]
