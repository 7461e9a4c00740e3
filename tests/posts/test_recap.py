"""The prose: that it is true to the plays, and reads as a person would write it."""

import re
from random import Random

import pytest

from companion.game.football.periods import is_half_time
from companion.game.model.commands import (
    Call,
    Correct,
    Counts,
    FinalScore,
    Outcome,
    Play,
    Result,
    Score,
)
from companion.game.model.field import forward, own
from companion.game.model.players import NO_ROSTERS
from companion.posts.forms import as_text
from companion.posts.recap.grammar import TeamName
from tests.game.harness import AWAY, HOME, Game
from tests.game.random_play import play_a_game
from tests.posts.games import between, play_on, post_of, story_of
from tests.table.typist import FIRST_DOWN, alone


def recap(game, **options):
    return as_text(post_of(game, **options)).partition("\nScoring\n")[0]


def score(game, side, period, *gains, **players):
    """A drive of these gains that ends in a touchdown, and its extra point."""
    game.do(Correct(period=period, plays_run=0))
    game.do(Correct(possession=side, spot=own(side, 100 - sum(gains)), down=1, to_go=1))
    for gain in gains:
        game.do(Result(spot=forward(side, game.spot, gain), **players))
    return game.do(Result(outcome=Outcome.GOOD))


def finish(game):
    game.do(Correct(period=4, plays_run=11)).place(game.possession, 50)
    return game.do(Result(spot=50))


@pytest.mark.parametrize(
    ("name", "in_a_sentence", "in_a_headline"),
    [
        ("Bears", "the Bears", "Bears rally past"),
        ("Chicago", "Chicago", "Chicago rallies past"),
        ("Dallas", "Dallas", "Dallas rallies past"),
        ("Los Angeles", "Los Angeles", "Los Angeles rallies past"),
        ("Ohio Express", "the Ohio Express", "Ohio Express rallies past"),
        ("Minutemen", "the Minutemen", "Minutemen rally past"),
        ("Dave's Raiders", "Dave's Raiders", "Dave's Raiders rally past"),
        ("The Pack", "the Pack", "Pack rallies past"),
        ("Away", "the visitors", "visitors rally past"),
        ("東京", "東京", "東京 rallies past"),
    ],
)
def test_a_name_takes_its_own_article_and_verb(name, in_a_sentence, in_a_headline):
    assert (str(TeamName(name)), TeamName(name).does("rally past")) == (
        in_a_sentence,
        in_a_headline,
    )


def test_a_comeback_is_told_with_its_deciding_drive_and_its_best_lines():
    game = Game().to_first_down()
    score(game, AWAY, 1, 40, runner=32)
    score(game, AWAY, 2, 8, runner=44)
    score(game, HOME, 3, 30, runner=32)
    score(game, HOME, 3, 11, runner=32)
    score(game, HOME, 4, 20, 30, 12, passer=12, receiver=88)
    assert recap(finish(game)).split("\n\n") == [
        "Bears rally past Lions 21-14",
        "The Bears came from 14 points down to beat the Lions 21-14.",
        "The Lions built a 14-0 lead on a 40-yard run by Diaz and an 8-yard run by Berg."
        " That was the score at the half.",
        "The Bears responded with runs of 30 and 11 yards by Tan in the third quarter"
        " to tie it at 14. The winning drive came in the fourth. The Bears drove 62 yards"
        " in three plays and went ahead 21-14 on a 12-yard pass from Reed to Novak.",
        "Tan carried twice for 41 yards and two touchdowns to lead the Bears. Novak caught three"
        " passes for 62 yards and a touchdown. For the Lions, Diaz had a 40-yard touchdown run.\n",
    ]


def test_a_field_goal_on_the_last_play_wins_it():
    game = Game().to_first_down().do(Correct(period=4, plays_run=11)).place(HOME, 80)
    game.do(Call(Play.FIELD_GOAL), Result(outcome=Outcome.GOOD, kicker=3))
    assert "The Bears kicked a field goal on the last play of the game to beat" in recap(game)


def after_typing(lines):
    """The post of a game in which the Bears began on their own 20."""
    return as_text(post_of(alone(f"{FIRST_DOWN}; {lines}").snapshot.game))


@pytest.mark.parametrize(
    ("lines", "scored_on"),
    [
        ("k b 51 td", "a blocked punt."),
        ("k b 51 51 td", "a blocked punt recovered by Ward."),
        ("32 5 f own 81 td", "a fumble recovery by Silva."),
        ("32 5 f own 32 td", "an 80-yard run by Tan."),
        ("12 s f 51 td", "a fumble return by Ward."),
        ("x 24 h45 10 f own 51 td", "a fumble recovery by Ward."),
        ("x 24 h45 10 f 32 td", "a fumble return by Tan."),
        ("k 24 5 f 51 td", "a fumble return by Haas."),
    ],
)
def test_a_loose_ball_is_scored_by_whoever_had_it_last(lines, scored_on):
    assert f"first quarter, on {scored_on}" in after_typing(lines)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("x 24 h45 td", "Lund (Lions) returned an interception for a touchdown.\n"),
        (
            "x 24 h45; x 24 a20; x 24 a20; x 51 a20; x 24 h45 td",
            "Lund (Lions) had three interceptions, and returned one for a touchdown.\n",
        ),
        ("s t51", "Ward (Lions) had a sack.\n"),
        ("3 k 24 a45", "Marsh (Bears): 1 punt, about 45 yards*\n"),
        ("32 5 f 51", "Tan (Bears): 1 fumble, 1 lost\n#51 Ward (Lions): 1 recovered\n"),
    ],
)
def test_a_players_deeds_are_told_once_and_in_words(lines, told):
    assert told in after_typing(lines)


def test_a_score_that_was_corrected_away_is_not_told():
    game = Game().to_first_down()
    score(game, AWAY, 1, 40, runner=32)
    score(game, HOME, 3, 30, runner=32)
    score(game, AWAY, 4, 55, runner=44)
    told = recap(finish(game).do(Correct(score=Counts(home=10, away=7))))
    assert "Bears 10" not in told and "55-yard" not in told
    assert "The Lions led 7-0 at half-time. The Bears outscored the Lions 10-0 after" in told


@pytest.mark.parametrize(
    ("result", "told"),
    [
        (FinalScore(Score(8, 8)), "Bears and Lions play to an 8-8 tie"),
        (FinalScore(Score(0, 0)), "The Bears and the Lions played to a scoreless tie."),
        (FinalScore(Score(3, 45)), "The Lions ran away from the Bears, winning 45-3."),
        (FinalScore(Score(0, 0), HOME), "The Lions took the win when the Bears forfeited."),
    ],
)
def test_a_typed_result_invents_no_plays(result, told):
    lines = as_text(post_of(Game().do(result))).split("\n\n")
    assert len(lines) == 2 and told in map(str.strip, lines)


def test_at_half_time_nobody_has_won():
    game = play_on(between("Chicago", "Lions"), 8, until=is_half_time)
    told = as_text(post_of(game))
    assert "at half-time" in told.splitlines()[0] and "MVP so far" in told
    assert not re.search("beat|won|winning|deciding|for good|Final", told)


def check_against_the_plays(game, game_id, rosters=NO_ROSTERS):
    story, told = story_of(game), recap(game, game_id=game_id, rosters=rosters)
    stood = {frozenset((line.score.home, line.score.away)) for line in story.game.plays}
    if story.scores:
        for figures in re.findall(r"\b(\d+)-(\d+)\b", told):
            assert frozenset(map(int, figures)) in stood, told
    drives = {(each.yards, each.result) for each in story.game.drives}
    for yards in re.findall(r"drove (\d+) yards", told):
        assert {(int(yards), "Touchdown"), (int(yards), "Field goal")} & drives, told
    if "never trailed" in told:
        lines, side = story.game.plays, story.ahead
        assert all(line.score[side] >= line.score[side.other] for line in lines), told
    slips = (
        r"None|  | [,.]|\.\.|\b[Aa] (8|11-|18-|[aeiou])|[Tt]he the|\. [a-z]|\b1 yards|one points"
        r"|play on a|a touchdown for the"
    )
    assert not re.search(slips, told), told
    assert len(told.split()) < 400, told


def sweep(seeds):
    for seed in seeds:
        check_against_the_plays(play_on(between("Bears", "Dallas", "quick"), seed), seed)
    odd = ({"track_ball": False}, {"possessions_per_side": 3}, {"periods": 2})
    for seed in seeds[::4]:
        for game in (Game("tabletop"), Game("quick", **odd[seed // 4 % 3])):
            check_against_the_plays(play_a_game(game, Random(seed)), seed)


def test_every_figure_in_a_recap_is_from_the_game():
    sweep(range(8))


@pytest.mark.release
def test_every_figure_in_many_recaps_is_from_the_game():
    sweep(range(8, 24))
