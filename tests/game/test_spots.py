"""Where a ball was caught or fumbled, and the kicks, returns, halves and times that follow."""

import random
from contextlib import suppress

import msgspec
import pytest

from companion.base.errors import Refusal
from companion.base.sides import Side
from companion.game.football import crediting
from companion.game.football.fumbles import is_won_back
from companion.game.model.commands import (
    Call,
    Choice,
    Choose,
    Correct,
    Counts,
    Credit,
    EndPeriod,
    Outcome,
    Pause,
    Play,
    Redo,
    Result,
    Resume,
    Timeout,
    Undo,
)
from companion.game.model.events import PlayEnded
from companion.game.model.players import PlayKind
from companion.game.reports.api import play_credit
from companion.game.reports.glossary import GROUPS, TEAM_STATISTICS
from companion.game.reports.leaders import leaders
from companion.game.reports.player_lines import PlayerLine, summed
from companion.game.reports.shares import player_lines
from companion.game.reports.statistics import Totals, team_totals
from companion.game.tabletop.commands import Flip, Lands, Offense, RunPlay, Slide
from tests.game.harness import AWAY, HOME, Game
from tests.game.random_play import play_a_game
from tests.game.test_statistics import ROSTERS, last_play, lines, record

PUNT, FIELD_GOAL = Call(Play.PUNT), Call(Play.FIELD_GOAL)
KICKOFF = Undo()  # back to the Lions' opening kick, from their own 45
IN_RANGE = Correct(spot=80)


def counts(game):
    """Such as {"home 22 rushing": (1, 30, 0, 30)}, with a * where it rests on an assumed spot."""
    return {
        f"{side} {line.number} {group}{'*' * (group in line.assumed)}": values
        for side in Side
        for line in record(game).players[side]
        for group, values in lines(game, side)[line.number].items()
        if group != "returns"
    }


LOST = (1, 1, 0, 0)
# Each begins with the Bears on their own 20.
PLAYS = [
    (
        [Result(possession=AWAY, runner=22, lost_at=50)],
        "#22 Cole runs for 30 yards. Fumble at midfield! Lions ball at midfield.",
        {"home 22 rushing": (1, 30, 0, 30), "home 22 fumbles": LOST},
    ),
    (
        [Result(50, AWAY, runner=22, fumbler=12)],
        "#22 Cole runs. Fumble by #12 Reed! Lions ball at midfield.",
        {"home 22 rushing*": (1, 30, 0, 30), "home 12 fumbles": LOST},
    ),
    (
        [Result(0, AWAY, runner=22), Credit(lost_at=50, recoverer=24)],
        "#22 Cole runs for 30 yards. Fumble at midfield! Recovered by #24 Fox. Touchdown, Lions!",
        {
            "home 22 rushing": (1, 30, 0, 30),
            "home 22 fumbles": LOST,
            "away 24 fumbles": (0, 0, 1, 1),
        },
    ),
    (
        [Result(53, runner=22, lost_at=50, recoverer=22)],
        "#22 Cole runs for 33 yards. Fumble at midfield! Recovered by #22 Cole.",
        {"home 22 rushing": (1, 33, 0, 33), "home 22 fumbles": (1, 0, 1, 0)},
    ),
    (
        [Result(47, runner=22, lost_at=50)],
        "#22 Cole runs for 27 yards. Fumble at midfield! Bears ball at the Bears 47. First down.",
        {"home 22 rushing": (1, 27, 0, 27), "home 22 fumbles": (1, 0, 0, 0)},
    ),
    (
        [Result(100, receiver=80, lost_at=98, recoverer=22)],
        "Bears pass to #80 Tan for 78 yards. Fumble at the Lions 2! Recovered by #22 Cole. Touch",
        {
            "home 80 receiving": (1, 78, 0, 78),
            "home 80 fumbles": (1, 0, 0, 0),
            "home 22 fumbles": (0, 0, 1, 1),
        },
    ),
    (
        [Result(None, AWAY, Outcome.SACK, passer=12, lost_at=13)],
        "#12 Reed is sacked for a loss of 7 yards. Fumble at the Bears 13! Lions ball at the Bears",
        {"home 12 passing": (0, 0, 0, 0, 0, 1, None), "home 12 fumbles": LOST},
    ),
    (
        [Result(30, AWAY), Credit(caught_at=45), Credit(interceptor=24)],
        "Bears pass is intercepted by #24 Fox at the Bears 45 and returned 15 yards. Lions ball",
        {"away 24 defense": (0, 0, 1, 0, 0), "away 24 interception_returns": (1, 15, 0, 15)},
    ),
    (
        [Result(0, interceptor=24)],
        "Bears pass is intercepted by #24 Fox. Touchdown, Lions!",
        {"away 24 defense": (0, 0, 1, 0, 0), "away 24 interception_returns*": (1, 20, 1, 20)},
    ),
    (
        [Result(30, AWAY, runner=22, lost_at=50, recoverer=12), Credit(interceptor=24)],
        "Bears pass is intercepted by #24 Fox. Lions ball at the Bears 30.",
        {"away 24 defense": (0, 0, 1, 0, 0), "away 24 interception_returns*": (1, 0, 0, 0)},
    ),
    (
        [PUNT, Result(52, kicker=3, returner=24, caught_at=60)],
        "Bears punt by #3, 40 yards, caught at the Lions 40, returned 8 yards by #24 Fox to the",
        {"home 3 punting": (1, 40, 40), "away 24 punt_returns": (1, 8, 0, 8)},
    ),
    (
        [PUNT, Result(52, kicker=3, returner=24)],
        "Bears punt by #3, returned by #24 Fox to the Lions 48.",
        {"home 3 punting*": (1, 45, 45), "away 24 punt_returns*": (1, 13, 0, 13)},
    ),
    (
        [PUNT, Result(72, kicker=3, returner=24)],
        "Bears punt by #3",
        {"home 3 punting*": (1, 52, 52), "away 24 punt_returns*": (1, 0, 0, 0)},
    ),
    (
        [PUNT, Result(80, HOME, returner=24, lost_at=70)],
        "Bears punt",
        {"away 24 punt_returns*": (1, 0, 0, 0), "away 24 fumbles": LOST},
    ),
    (
        [PUNT, Result(0, AWAY, blocker=99, recoverer=24)],
        "Bears punt is blocked by #99. Recovered by #24 Fox",
        {"away 99 defense": (0, 0, 0, 1, 0), "away 24 defense": (0, 0, 0, 0, 1)},
    ),
    (
        [PUNT, Result(kicker=3, returner=24, caught_at=55)],
        "Bears punt by #3, 35 yards. Lions ball at the Lions 45.",
        {"home 3 punting": (1, 35, 35)},
    ),
    (
        [Correct(spot=60), PUNT, Result(kicker=3)],
        "Bears punt by #3, 40 yards. Touchback: Lions ball at the Lions 20.",
        {"home 3 punting": (1, 40, 40)},
    ),
    (
        [PUNT, Result(possession=HOME, returner=24, caught_at=60, lost_at=55)],
        "Bears punt, 40 yards, caught at the Lions 40, returned 5 yards by #24 Fox. Fumble at",
        {"away 24 punt_returns": (1, 5, 0, 5), "away 24 fumbles": LOST},
    ),
    (
        [PUNT, Result(12, AWAY, kicker=3, blocker=99, recoverer=24)],
        "Bears punt by #3 is blocked by #99. Recovered by #24 Fox for Lions at the Bears 12.",
        {"away 99 defense": (0, 0, 0, 1, 0)},
    ),
    (
        [IN_RANGE, FIELD_GOAL, Result(outcome=Outcome.NO_GOOD, kicker=3), Credit(blocker=99)],
        "Bears field goal by #3 is no good from 38 yards, blocked by #99.",
        {"home 3 kicking": (0, 1, 0, 0, 0, ()), "away 99 defense": (0, 0, 0, 1, 0)},
    ),
    (
        [KICKOFF, Result(30, caught_at=5, returner=80)],
        "Lions kickoff, caught at the Bears 5, returned 25 yards by #80 Tan to the Bears 30.",
        {"home 80 kick_returns": (1, 25, 0, 25)},
    ),
]


@pytest.mark.parametrize(("commands", "words", "expected"), PLAYS)
def test_a_play_counts_from_its_spots(game, commands, words, expected):
    assert last_play(game.do(*commands)).words.startswith(words)
    assert counts(game) == expected
    assert bool(last_play(game).missing) is any("*" in key for key in expected)


def test_a_spot_can_be_added_later_and_taken_back(game):
    def run():
        told = record(game)
        (play,) = (line for line in told.plays if line.kind)
        home = told.totals.home
        return home.rushing_yards, told.drives[0].yards, play.missing, "yards" in home.assumed

    game.do(Result(45, AWAY, runner=22), Result(40), Correct(score=Counts(3), spot=30))
    assert run() == (25, 25, ("lost_at",), True)
    assert msgspec.to_builtins(play_credit(game.games.current, 2).spots) == [
        {"name": "lost_at", "given": None, "assumed": 45}
    ]
    game.do(Credit(play=2, lost_at=50))
    assert run() == (30, 30, (), False)
    game.do(Undo())
    assert run()[0] == 25
    game.do(Redo(), Credit(play=2, lost_at=None))
    assert run() == (25, 25, ("lost_at",), True)
    assert leaders(record(game).players.home)[0].words == "1 run, about 25 yards"


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        ([PUNT, Result(52, caught_at=10)], "punt was from the Bears 20.*a kick goes forward"),
        ([PUNT, Result(100), Credit(caught_at=90)], "touchback, so the ball was in the Lions end"),
        ([PUNT, Result(52), Credit(blocker=99)], "The punt was not blocked"),
        ([PUNT, Result(12, blocker=99), Credit(lost_at=12)], "A blocked kick has no fumble"),
        ([Result(30, lost_at=100)], "Lions end zone is a touchdown before any fumble"),
        ([Result(30, caught_at=25, receiver=80)], "Only a kick or an interception"),
        ([Result(30, interceptor=24, caught_at=0)], "would have been a touchdown"),
        ([Result(kind=PlayKind.INCOMPLETE), Credit(lost_at=20)], "incomplete pass has no fumble"),
        ([Result(outcome=Outcome.SACK, lost_at=25)], "behind the line of scrimmage"),
        ([Result(100), Result(outcome=Outcome.GOOD, caught_at=5)], "extra point has no catch"),
    ],
)
def test_an_impossible_spot_is_refused(game, commands, words):
    before = record(game.do(*commands[:-1]))
    with pytest.raises(Refusal, match=words):
        game.do(commands[-1])
    assert record(game) == before


def test_a_game_that_does_not_track_the_ball_has_fumbles_but_no_spots():
    game = Game(track_ball=False).to_first_down().do(Result(possession=AWAY, runner=22))
    assert counts(game) == {"home 22 rushing": (1, 0, 0, 0), "home 22 fumbles": LOST}
    with pytest.raises(Refusal, match="does not track the ball"):
        game.do(Credit(lost_at=50))


@pytest.mark.parametrize(
    ("result", "onside", "recovered", "fumbles_lost"),
    [
        (Result(44, AWAY, recoverer=24), 1, 1, 0),
        (Result(caught_at=44), 1, 0, 0),
        (Result(possession=AWAY, caught_at=44, lost_at=46), 1, 0, 1),
        (Result(44, AWAY, returner=22), 0, 0, 1),
        (Result(15, AWAY), 0, 0, 1),
    ],
)
def test_a_short_kickoff_is_an_onside_kick(game, result, onside, recovered, fumbles_lost):
    totals = record(game.do(KICKOFF, result)).totals
    assert (totals.away.onside_kicks, totals.away.onside_kicks_recovered) == (onside, recovered)
    assert totals.home.fumbles_lost == totals.home.turnovers == fumbles_lost
    assert ("onside kick" in last_play(game).words) == onside


def test_table_top_knows_its_spots_from_the_slides_and_flips():
    game = Game("tabletop").to_first_down()
    game.do(RunPlay(Offense.INSIDE_RUN, "30 F-COP", runner=22), Flip("HH"))
    game.do(RunPlay(Offense.LONG_PASS, "30 I-COP"), Flip("HH"), Flip("HH", "HT"), Flip("HT", "HT"))
    game.do(Credit(interceptor=80), PUNT, Slide(Lands.FIELD, 60), Flip("HT", "HH"))
    game.do(Flip("HH", "HH"), Credit(kicker=3, returner=24))
    assert counts(game) == {
        "home 3 punting": (1, 30, 30),
        "home 22 rushing": (1, 30, 0, 30),
        "home 22 fumbles": LOST,
        "home 80 defense": (0, 0, 1, 0, 0),
        "home 80 interception_returns": (1, 10, 0, 10),
        "away 24 punt_returns": (1, 6, 0, 6),
    }
    with pytest.raises(Refusal, match="flips say where"):
        game.do(RunPlay(Offense.INSIDE_RUN, "4", lost_at=50))


def test_an_older_game_counts_as_it_did_until_a_spot_is_added():
    game = Game().under_version(2).to_first_down().do(Result(50, AWAY, runner=22), PUNT, Result())
    assert [line.words for line in record(game).plays[-2:]] == [
        "#22 Cole runs. Fumble! Lions ball at midfield.",
        "Lions punt. Bears ball at the Bears 5.",
    ]
    assert counts(game)["home 22 rushing*"] == (1, 0, 0, 0)
    assert counts(game.do(Credit(play=2, lost_at=50)))["home 22 rushing"] == (1, 30, 0, 30)


def test_a_drives_time_is_the_game_clocks_and_lines_are_kept_by_half():
    game = Game("timed", periods=2).to_kickoff().do(Result())
    game.wait(20).do(Result(30, runner=22), Timeout(HOME)).wait(35).wait(10).do(Result(100))
    game.wait(15).do(Result(outcome=Outcome.GOOD)).wait(15).do(Result())
    game.wait(7).do(Result(75)).wait(4).do(EndPeriod(), Choose(Choice.KICK), Result())
    told = record(game.wait(9).do(Result(24, runner=22)))
    assert told.is_timed and [drive.seconds for drive in told.drives] == [30, 11, 9]
    assert [
        (half.name, half.totals.home.possession_seconds, half.players.home[0].rushing.yards)
        for half in told.halves
    ] == [("1st half", 30, 10), ("2nd half", 9, 4)]


def test_with_no_game_clock_a_drives_time_is_at_the_table_less_its_pauses(game):
    game.wait(60).do(Pause()).wait(500).do(Resume(), Result(30)).wait(5).do(Result(40, AWAY))
    assert [drive.seconds for drive in record(game).drives] == [65]


def test_the_glossary_has_every_statistic_once(game):
    fields = {each.name: each.type for each in msgspec.structs.fields(PlayerLine)}
    assert ["number", "name", *(group.name for group in GROUPS), "assumed"] == list(fields)
    for group in GROUPS:
        stored = set(fields[group.name].__args__[0].__struct_fields__) - {"lengths"}
        assert {each.name for each in group.statistics} == stored
    assert (*(each.name for each in TEAM_STATISTICS), "assumed") == Totals.__struct_fields__
    titles = [each.title for group in GROUPS for each in group.statistics]
    assert len(set(titles)) == len(titles)


def credit_at_random(game, rng):
    """Says some things of the last play, possible or not, and then names all its players."""
    choices = {
        "kind": list(PlayKind),
        "caught_at": [None, *range(0, 101, 5)],
        "lost_at": [None, *range(0, 101, 5)],
        "fumbler": [None, 1, 2],
        "recoverer": [None, 1, 2],
        "blocker": [None, 1],
    }
    for field in rng.sample(list(choices), 2):
        with suppress(Refusal):
            game.do(Credit(**{field: rng.choice(choices[field])}))
    for _ in range(2):  # a name can change which others count
        ended = crediting.ended_in(crediting.find_play(game.history.steps))
        for role in crediting.roles_that_count(ended):
            if ended.players[role] is None:
                game.do(Credit(**{role.value: rng.randint(1, 2)}))


def sum_of(players, group, name):
    return sum(getattr(getattr(line, group), name, 0) for line in players)


SAME = {
    ("rushing", "attempts"): "runs",
    ("rushing", "yards"): "rushing_yards",
    ("passing", "attempts"): "pass_attempts",
    ("passing", "interceptions"): "interceptions_thrown",
    ("passing", "sacks"): "times_sacked",
    ("receiving", "receptions"): "completions",
    ("punting", "punts"): "punts",
    ("punting", "yards"): "punt_yards",
    ("kick_returns", "returns"): "kick_returns",
    ("kick_returns", "yards"): "kick_return_yards",
    ("punt_returns", "returns"): "punt_returns",
    ("punt_returns", "yards"): "punt_return_yards",
    ("interception_returns", "yards"): "interception_return_yards",
    ("kicking", "field_goals_made"): "field_goals_made",
    ("defense", "kicks_blocked"): "kicks_blocked",
}
SEEDS = [0, pytest.param(1, marks=pytest.mark.release)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ["league", "timed", "tabletop", "shootout"])
def test_players_add_up_to_their_team_and_halves_to_the_game(rules, seed):
    game, rng = (
        Game(rules, **({"period_seconds": 300} if rules == "timed" else {})),
        random.Random(seed),
    )

    def after_each(before):
        if game.plays_ended > before.plays_ended and crediting.find_play(game.history.steps):
            credit_at_random(game, rng)

    told = record(play_a_game(game, rng, after_each))
    steps = crediting.as_credited(game.history.steps)
    for side in Side:
        totals, players = told.totals[side], told.players[side]
        assert {key: sum_of(players, *key) for key in SAME} == {
            key: getattr(totals, name) for key, name in SAME.items()
        }
        passed = sum_of(players, "passing", "yards")
        assert passed == sum_of(players, "receiving", "yards")
        assert passed - totals.sack_yards == totals.passing_yards
        returned = sum_of(players, "returns", "yards")
        assert returned == totals.kick_return_yards + totals.punt_return_yards
        # The second fumble of a ball that is lost and won back is no player's.
        plays = [ended for step in steps if (ended := step.event(PlayEnded))]
        second = sum(is_won_back(e) and not e.intercepted and e.offense is not side for e in plays)
        assert sum_of(players, "fumbles", "fumbles") + second == totals.fumbles
        assert sum_of(players, "fumbles", "lost") + second == totals.fumbles_lost
        assert totals.fumbles_lost + totals.interceptions_thrown <= totals.turnovers

        assert summed(e for half in told.halves for e in half.players[side]) == players
        assert players == player_lines(steps, ROSTERS)[side]
        at_once = team_totals(steps)[side]
        for name in set(Totals.__struct_fields__) - {"possession_seconds", "assumed"}:
            assert getattr(at_once, name) == pytest.approx(getattr(totals, name))
        driven = sum(drive.seconds for drive in told.drives if drive.side is side)
        assert driven == pytest.approx(totals.possession_seconds, abs=0.01)
