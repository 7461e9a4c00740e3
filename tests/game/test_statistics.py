"""What a play was, who made it, and what that adds up to."""

import msgspec
import pytest

from companion.base.errors import Refusal
from companion.base.sides import PerSide
from companion.game.catalog import SHIPPED, with_defaults
from companion.game.football.crediting import remembered_passer
from companion.game.model.commands import (
    Call,
    Carrier,
    Choice,
    Choose,
    Credit,
    Foul,
    LooseBall,
    NewGame,
    Outcome,
    Penalty,
    Play,
    Redo,
    Result,
    Snap,
    StartClocks,
    Undo,
)
from companion.game.model.players import PlayKind, RosterPlayer
from companion.game.reports.narration import headline
from companion.game.reports.player_lines import Passing, passer_rating
from companion.game.reports.report import report
from companion.game.tabletop.commands import Flip, Lands, Offense, RunPlay, Slide
from tests.game.harness import AWAY, HOME, Game

RUN, PASS, INCOMPLETE, INTERCEPTION = PlayKind
SACK, GOOD, NO_GOOD = Outcome.SACK, Outcome.GOOD, Outcome.NO_GOOD
ROSTERS = PerSide(
    (RosterPlayer(12, "Reed", "QB"), RosterPlayer(80, "Tan", "WR"), RosterPlayer(22, "Cole", "RB")),
    (RosterPlayer(24, "Fox", "CB"), RosterPlayer(12, "Other", "QB")),
)


def record(game):
    return report(game.history.steps, ROSTERS)


def last_play(game):
    return [line for line in record(game).plays if line.play][-1]


def lines(game, side):
    """By number, each group as a tuple."""
    return {
        line.number: {
            group: msgspec.structs.astuple(counts)
            for group, counts in msgspec.structs.asdict(line).items()
            if isinstance(counts, msgspec.Struct)
        }
        for line in record(game).players[side]
    }


@pytest.mark.parametrize(
    ("commands", "kind"),
    [
        ([Carrier(HOME), Snap(), Result(27)], RUN),
        ([Carrier(HOME), Snap(), Result()], RUN),
        ([Carrier(HOME), Snap(), Carrier(AWAY), Result(27)], RUN),
        ([Snap(), Carrier(HOME), Result(27)], PASS),
        ([Snap(), Carrier(HOME), Result(20)], PASS),
        ([Snap(), Carrier(HOME), LooseBall(), Carrier(AWAY), Result(27)], PASS),
        ([Snap(), Carrier(AWAY), Result(27)], INTERCEPTION),
        ([Snap(), Carrier(AWAY), LooseBall(), Carrier(HOME), Result(27)], INTERCEPTION),
        ([Snap(), Result()], INCOMPLETE),
        ([Snap(), Result(20)], INCOMPLETE),
        ([Snap(), Result(23)], RUN),
        ([Snap(), Result(outcome=Outcome.TOUCHDOWN)], RUN),
        ([Snap(), LooseBall(), Carrier(AWAY), Result(20)], RUN),
        ([Snap(), Result(outcome=SACK)], None),
        ([Snap(), Result(30, AWAY)], None),
        ([Result(27)], None),
        ([Result()], None),
        ([Carrier(HOME), Snap(), Result(27, receiver=80)], PASS),
        ([Snap(), Result(receiver=80)], PASS),
        ([Snap(), Result(kind=INCOMPLETE, receiver=80)], INCOMPLETE),
        ([Snap(), Carrier(HOME), Result(27, runner=22)], RUN),
        ([Snap(), Carrier(HOME), Result(27), Credit(runner=22)], RUN),
        ([Snap(), Carrier(HOME), Result(27), Credit(kind=None)], None),
        ([Carrier(HOME), Snap(), Result(27, passer=12)], RUN),
        ([Snap(), Carrier(HOME), Penalty(Foul.OFFSIDE, AWAY), Result(27)], None),
    ],
)
def test_the_kind_of_play_comes_from_the_buttons(game, commands, kind):
    assert last_play(game.to_set().do(*commands)).kind is kind


@pytest.mark.parametrize("commands", [[Result()], [Result(25)], [Carrier(HOME), Result(25)]])
def test_nothing_is_guessed_in_solitaire(commands):
    game = Game("solitaire").to_first_down().do(StartClocks(), Snap(), *commands)
    totals = record(game).totals.home
    assert (totals.yards, totals.runs, totals.pass_attempts) == (game.spot - 20, 0, 0)


def test_without_ball_tracking_a_play_with_no_call_is_not_guessed():
    game = Game(track_ball=False).to_first_down().to_live().do(Result(possession=HOME))
    assert last_play(game).kind is None
    assert (
        last_play(game.to_live().do(Carrier(HOME), Result(passer=12))).words == "#12 Reed passes."
    )


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (
            Result(34, passer=12, receiver=80, tackler=51),
            "#12 Reed passes to #80 Tan for 14 yards, tackled by #51 at the Bears 34. First down.",
        ),
        (
            Result(24, runner=22, out_of_bounds=True),
            "#22 Cole runs for 4 yards to the Bears 24. Out of bounds.",
        ),
        (Result(21, kind=PASS), "Bears pass for 1 yard to the Bears 21."),
        (Result(17, runner=22), "#22 Cole runs for a loss of 3 yards to the Bears 17."),
        (Result(kind=RUN, passer=12), "Bears run for no gain at the Bears 20."),
        (Result(kind=INCOMPLETE, passer=12), "#12 Reed throws incomplete."),
        (Result(25, tackler=24), "Bears gain 5 yards to the Bears 25, tackled by #24 Fox."),
        (
            Result(40, passer=12, interceptor=24, tackler=22),
            "#12 Reed is intercepted by #24 Fox, tackled by #22 Cole. Lions ball at the Bears 40.",
        ),
        (
            Result(40, HOME, kind=INTERCEPTION),
            "Bears pass is intercepted. Bears win it back. Bears ball at the Bears 40.",
        ),
        (Result(25, AWAY, runner=22), "#22 Cole runs. Fumble! Lions ball at the Bears 25."),
        (
            Result(outcome=SACK, kind=PASS, passer=12, tackler=24),
            "#12 Reed is sacked by #24 Fox for a loss of 10 yards at the Bears 10.",
        ),
        (
            Result(100, runner="00", tackler=24),
            "#00 runs for 80 yards. Touchdown, Bears! Bears 6, Lions 0.",
        ),
    ],
)
def test_the_play_by_play_reads_like_football(game, result, words):
    assert last_play(game.do(result)).words == words


def test_a_box_score_with_players_matches_one_worked_out_by_hand():
    game = Game().to_kickoff().do(Result(25, kicker=3, returner=22, tackler=40))
    game.do(Result(39, passer=12, receiver=80, tackler=24))  # +14
    game.do(Result(kind=INCOMPLETE, passer=12), Penalty(Foul.OFFSIDE, AWAY))
    game.do(Result(outcome=SACK, passer=12, tackler=99))  # -10, to the 34
    game.do(Result(60, runner=22, tackler=24), Result(58, runner=22))  # +26, -2
    game.do(Result(63), Result(70, kind=PASS))  # +5 of no kind, and +7 by nobody
    game.do(Result(100, passer=12, receiver=80))  # +30
    game.do(Call(Play.TWO_POINT), Result(100, passer=12, receiver=80))
    game.do(Result(kicker=1, returner=20))  # not returned
    game.do(Result(0, runner=0), Result(outcome=NO_GOOD, kicker=3))  # the Lions, +80
    game.do(Result(), Result(outcome=Outcome.TOUCHDOWN, passer=12, interceptor=24))
    game.do(Result(outcome=GOOD, kicker=3), Result()).place(HOME, 80)
    game.do(Call(Play.FIELD_GOAL), Result(outcome=GOOD, kicker="00"), Result())
    game.do(Call(Play.PUNT), Result(47, returner=22))  # it lands on the 35

    assert lines(game, HOME) == {
        "00": {"kicking": (1, 1, 0, 0, 38, (38,))},
        "12": {"passing": (4, 2, 44, 1, 1, 1, 89.6)},
        "22": {
            "rushing": (2, 24, 0, 26),
            "returns": (2, 37, 0, 25),
            "kick_returns": (1, 25, 0, 25),
            "punt_returns": (1, 12, 0, 12),
        },
        "80": {"receiving": (2, 44, 1, 30)},
    }
    assert lines(game, AWAY) == {
        "0": {"rushing": (1, 80, 1, 80)},
        "3": {"kicking": (0, 0, 1, 2, 0, ())},
        "24": {"defense": (2, 0, 1, 0, 0), "interception_returns": (1, 20, 1, 20)},
        "40": {"defense": (1, 0, 0, 0, 0)},
        "99": {"defense": (1, 1, 0, 0, 0)},
    }
    totals = record(game).totals.home
    assert (totals.yards, totals.runs, totals.rushing_yards) == (70, 2, 24)
    assert (totals.completions, totals.pass_attempts, totals.passing_yards) == (3, 5, 41)
    assert (totals.interceptions_thrown, totals.times_sacked) == (1, 1)
    assert [line.name for line in record(game).players.home] == ["", "Reed", "Cole", "Tan"]


@pytest.mark.parametrize(
    ("line", "rating"),
    [
        (Passing(461, 324, 3969, 35, 10), 112.8),  # Steve Young, 1994
        (Passing(8, 7, 175, 2), 158.3),
        (Passing(1), 39.6),
        (Passing(5, 0, 0, 0, 2), 0.0),
        (Passing(2, 1, 5), 56.3),
        (Passing(sacks=1), None),
    ],
)
def test_the_passer_rating(line, rating):
    assert passer_rating(line) == rating


def test_a_credit_changes_the_record_and_not_the_game(game):
    chains = game.do(Result(27), Penalty(Foul.OFFSIDE, HOME)).to_live().chains
    game.do(Credit(runner="22"), Credit(tackler=24))
    assert (game.chains, game.phase, game.switch) == (chains, "live", HOME)
    assert headline(game.history.steps[-1], ROSTERS) == (
        "Credit: #22 Cole runs for 7 yards, tackled by #24 Fox at the Bears 27."
    )
    assert lines(game.do(Undo()), AWAY) == {}
    assert list(lines(game.do(Redo()), AWAY)) == ["24"]
    assert lines(game.do(Credit(tackler=None)), AWAY) == {}
    assert list(lines(game.do(Credit(passer=12, receiver=80)), HOME)) == ["12", "80"]
    assert list(lines(game.do(Credit(kind=RUN)), HOME)) == ["22"]


def test_any_play_can_be_credited_after_the_final():
    game = Game(periods=2, plays_per_period=1, overtime=False).to_first_down()
    game.do(Result(30, AWAY), Choose(Choice.RECEIVE), Result(), Result())
    assert (game.phase, record(game).drives[0].result) == ("final", "Turnover")
    game.do(Credit(play=2, interceptor=24))
    assert (game.phase, record(game).drives[0].result) == ("final", "Interception")
    assert lines(game, AWAY) == {
        "24": {"defense": (0, 0, 1, 0, 0), "interception_returns": (1, 0, 0, 0)}
    }


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Credit(), "Say what the play was"),
        (Credit(runner=22), "already credited"),
        (Credit(play=9, runner=1), "no play number 9"),
        (Credit(play=3, runner=1), "was a penalty"),
        (Credit(play=1, runner=1), "The kickoff has no runner"),
        (Credit(play=1, kind=RUN), "neither a run nor a pass"),
        (Credit(kicker=1), "has no kicker"),
        (Credit(kind=INCOMPLETE), "at the line of scrimmage"),
        (Credit(interceptor=24), "never had the ball"),
        (Credit(runner=1, receiver=2), "not both"),
        (Credit(kind=RUN, receiver=2), "no receiver"),
        (Result(50, kind=INCOMPLETE), "at the line of scrimmage"),
    ],
)
def test_what_cannot_be_so_is_refused(game, command, words):
    before = record(game.do(Result(27, runner=22), Penalty(Foul.OFFSIDE, HOME)))
    with pytest.raises(Refusal, match=words):
        game.do(command)
    assert record(game) == before


def test_there_is_nothing_to_credit_before_the_first_play():
    with pytest.raises(Refusal, match="no play yet"):
        Game().to_kickoff().do(Credit(runner=1))


def test_each_side_remembers_its_latest_passer(game):
    def passer_after(*commands):
        return remembered_passer(game.do(*commands).state)

    assert passer_after(Result(35, kind=PASS), Result(50, kind=PASS)) is None
    assert passer_after(Credit(play=2, passer=12)) == 12
    assert passer_after(Credit(passer=7)) == 7
    assert passer_after(Credit(play=2, passer=11)) == 7
    assert passer_after(Result(52, AWAY)) is None
    assert passer_after(Result(52, HOME)) == 7
    assert passer_after(Call(Play.PUNT)) is None


@pytest.mark.parametrize(
    ("offense", "formula", "flips", "words"),
    [
        (Offense.INSIDE_RUN, "4", [], "Bears run for 4 yards"),
        (Offense.SHORT_PASS, "7", [], "#12 Reed passes for 7 yards"),
        (Offense.SHORT_PASS, "0", [], "#12 Reed throws incomplete."),
        (Offense.LONG_PASS, "(8) F-COP", ["HT"], "#12 Reed is sacked for a loss of 8 yards"),
        (Offense.LONG_PASS, "30 I-COP", ["HT"], "#12 Reed passes for 30 yards"),
        (Offense.LONG_PASS, "I-COP @ SL +10", ["HT"], "#12 Reed throws incomplete."),
    ],
)
def test_in_table_top_the_call_and_the_flips_say_what_the_play_was(offense, formula, flips, words):
    game = Game("tabletop").to_first_down()
    game.do(RunPlay(offense, formula, passer=12), *map(Flip, flips))
    assert words in last_play(game).words


def test_table_top_counts_a_run_back_and_an_interception_of_a_named_receivers_pass():
    game = Game("tabletop").to_kickoff().do(Slide(Lands.FIELD, 15), Flip("HH", "HT"))
    game.do(Flip("HT", "HT"), Credit(returner=22))
    game.do(RunPlay(Offense.LONG_PASS, "30 I-COP", passer=12, receiver=80))
    game.do(Flip("HH"), Flip("HT", "HT"))
    assert lines(game, HOME) == {
        "12": {"passing": (1, 0, 0, 0, 1, 0, 0.0)},
        "22": {"returns": (1, 10, 0, 10), "kick_returns": (1, 10, 0, 10)},
    }


def test_a_game_in_format_1_keeps_its_words(game):
    game.do(with_defaults(NewGame(home="Bears", away="Lions", format=1), SHIPPED)).to_first_down()
    game.to_live().do(Result(), Result(outcome=SACK)).to_live().do(Carrier(AWAY), Result(30))
    assert [line.words for line in record(game).plays[-3:]] == [
        "Bears held for no gain.",
        "Bears quarterback sacked at the Bears 10.",
        "Turnover by Bears. Lions ball at the Bears 30.",
    ]
