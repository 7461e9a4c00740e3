"""Games to write posts about."""

from random import Random

from msgspec.structs import replace

from companion.base.sides import PerSide
from companion.daemon.demos.made_up_games import next_command
from companion.game.football.periods import is_half_time
from companion.game.model.commands import KICKS, Play, Result
from companion.game.model.field import forward
from companion.game.model.players import RosterPlayer
from companion.game.reports.report import report
from companion.posts.edits import PostEdits
from companion.posts.game_post import Occasion, game_post
from companion.posts.recap.story import Story
from tests.game.harness import Game

NUMBERS = (12, 32, 44, 81, 88, 51, 24, 3)
ROSTERS = PerSide(
    *(
        tuple(map(RosterPlayer, NUMBERS, names.split()))
        for names in (
            "Reed Tan Okafor Silva Novak Haas Ito Marsh",
            "Quinn Diaz Berg Moss Cole Ward Lund Park",
        )
    )
)
NO_OCCASION = Occasion([], "", "", PerSide(None, None), PerSide("Home", "Away"))


def between(home, away, rules="league", **settings):
    game = Game(rules, **settings)
    return game.do(replace(game.history.opening, home=home, away=away))


def story_of(game, rosters=ROSTERS, game_id=0):
    return Story(report(game.history.steps, rosters), game_id, is_half_time(game.state))


def post_of(game, edits=None, rosters=ROSTERS, game_id=0):
    return game_post(story_of(game, rosters, game_id), NO_OCCASION, edits or PostEdits())


def likely_command(state, dice):
    """As the demo's, with turnovers, returns and short gains."""
    luck = dice.random()
    if state.phase == "toss" or state.spot is None:
        return next_command(state, dice)
    side = state.possession
    if state.next in KICKS and luck < 0.05:
        return Result(spot=forward(side, state.spot, -100), returner=24)
    if state.next is Play.SCRIMMAGE and luck < 0.05:
        spot = forward(side, state.spot, dice.choice((-100, 5, 5, 10)))
        return Result(spot=spot, possession=side.other, passer=12, interceptor=24)
    if state.next is Play.SCRIMMAGE and luck < 0.4:
        return Result(spot=forward(side, state.spot, dice.randint(-3, 4)), runner=32, tackler=51)
    return next_command(state, dice)


def play_on(game, seed, until=lambda state: state.winner, is_named=True):
    dice = Random(seed)
    while not until(state := game.state):
        command = likely_command(state, dice)
        kicks = [e.command for e in game.offers if getattr(e.command, "play", 0) == "field_goal"]
        if kicks and state.down in (3, 4) and dice.random() < 0.6:
            game.do(kicks[0])
            command = replace(next_command(game.state, dice), kicker=3)
        if isinstance(command, Result) and not is_named:
            command = Result(
                spot=command.spot, possession=command.possession, outcome=command.outcome
            )
        game.do(command)
    return game
