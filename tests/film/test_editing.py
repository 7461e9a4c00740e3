"""What a film has, and when it is out of date."""

import pytest
from msgspec.structs import replace

from companion.base.sides import PerSide
from companion.film.api import Clip
from companion.film.making import editing
from companion.game.model.commands import Correct, Counts, Outcome, Result, Undo
from tests.game.harness import AWAY
from tests.posts.games import between, post_of


@pytest.fixture
def game():
    """A kickoff, a short run, a long one, a touchdown and its try."""
    plays = Result(), Result(23, runner=32), Result(60), Result(100), Result(outcome=Outcome.GOOD)
    return between("Bears", "Lions").to_kickoff().do(*plays)


def scripts(game, *plays):
    """Each run lasts from 1 s to 7 s."""
    clips = [Clip(1, play, f"{n}.webm", "video/webm", 1, 1, 7) for n, play in enumerate(plays)]
    return editing.scripts_for(game.games.current, clips, post_of(game).card)


def plays_in(script):
    return [(shot.play, shot.speed) for shot in script.shots]


def test_each_kind_of_film_has_its_plays_and_a_score_comes_again_slowly(game):
    kinds = scripts(game, 2, 3, 4, 4, 6)
    assert plays_in(kinds["touchdowns"]) == [(4, 1), (4, 1), (4, 0.5)]
    assert plays_in(kinds["highlights"]) == [(3, 1), *plays_in(kinds["touchdowns"])]
    assert plays_in(kinds["all"]) == [(2, 1), *plays_in(kinds["highlights"])]

    short, _, first_run, last_run, slow = kinds["all"].shots
    assert short.during.caption == "Bears: 1st & 10 at the Bears 20"
    assert short.after.caption == "#32 runs for 3 yards to the Bears 23."
    assert first_run.after == last_run.during and last_run.during.score == PerSide(0, 0)
    assert last_run.after.score == PerSide(6, 0) and "Touchdown" in last_run.after.caption
    assert (last_run.start, slow.start, slow.end, slow.after.status) == (0.5, 3, 7.25, "Replay")
    assert [team.points for team in kinds["all"].title.teams] == ["", ""]
    assert [team.points for team in kinds["all"].ending.teams] == ["7", "0"]


def test_the_score_bar_follows_corrections(game):
    game.do(Correct(score=Counts(home=0, away=3)), Result())
    kinds = scripts(game, 4, 6)
    touchdown, kickoff = kinds["all"].shots
    assert touchdown.after.caption.endswith("Overturned by a correction.")
    assert (touchdown.after.score, kickoff.during.score) == (PerSide(0, 0), PerSide(0, 3))
    assert kinds["touchdowns"].shots == []


@pytest.mark.parametrize(
    ("commands", "plays", "why"),
    [
        ((), (2, 4), None),
        ((Undo(), Result(outcome=Outcome.GOOD)), (2, 4), None),
        ((), (2, 4, 5), editing.MORE_CLIPS),
        ((Result(),), (2, 4, 6), editing.GONE_ON),
        ((Undo(),), (2, 4), editing.CHANGED),
        ((Correct(score=Counts(**{AWAY: 2})),), (2, 4), editing.CHANGED),
        ((Correct(score=Counts(home=0)), Result()), (2, 4), editing.CHANGED),
    ],
)
def test_a_film_says_why_it_is_out_of_date(game, commands, plays, why):
    made = scripts(game, 2, 4)["all"]
    assert editing.why_outdated(made, scripts(game.do(*commands), *plays)["all"]) == why


def test_a_new_color_outdates_a_film(game):
    made = scripts(game, 2)["all"]
    home, away = made.title.teams
    title = replace(made.title, teams=(replace(home, color="#000000"), away))
    assert editing.why_outdated(made, replace(made, title=title)) == editing.CHANGED
