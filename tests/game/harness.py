"""A game with a fake clock, for tests that read like play."""

from companion.game.catalog import SHIPPED
from companion.game.history.sequence import GameSequence
from companion.game.model.clocks import ClockName
from companion.game.model.commands import (
    Choice,
    Choose,
    Correct,
    NewGame,
    Ready,
    Result,
    Snap,
    StartClocks,
    Toss,
)
from companion.game.model.field import Side
from companion.game.reports.narration import narrate

HOME, AWAY = Side.HOME, Side.AWAY


def new_scorebook(rules="league", now=0.0, **settings):
    """A scorebook whose pages are all kept in memory."""
    request = NewGame(rules=rules, home="Bears", away="Lions", set=settings)
    pages = {}

    class Remembering(GameSequence):
        def do(self, command, now):
            changed = super().do(command, now)
            pages.update({page.id: page for page in changed})
            return changed

    return Remembering(
        SHIPPED, GameSequence.first_page(request, SHIPPED, now), 1, pages.__getitem__
    )


class Game:
    """Any attribute that is not here is the state's."""

    def __init__(self, rules="league", **settings):
        self.time = 0.0
        self.book = new_scorebook(rules, **settings)

    @property
    def state(self):
        return self.book.state(self.time)

    def __getattr__(self, name):
        return getattr(self.state, name)

    def do(self, *commands):
        for command in commands:
            self.book.do(command, self.time)
        return self

    def wait(self, seconds):
        self.time += seconds
        return self

    def clock(self, name):
        return self.state.left(ClockName(name))

    @property
    def chains(self):
        return (self.possession, self.spot, self.down, self.to_go)

    @property
    def points(self):
        return (self.score.home, self.score.away)

    @property
    def said(self):
        return narrate(self.book.page.match.steps[-1])

    def to_kickoff(self):
        """The Lions are about to kick to the Bears."""
        return self.do(Toss(HOME), Choose(Choice.RECEIVE))

    def to_first_down(self):
        """The Bears have it on their own 20."""
        return self.to_kickoff().do(Result())

    def place(self, side, spot, down=1, to_go=10):
        return self.do(Correct(possession=side, spot=spot, down=down, to_go=to_go))

    def to_set(self):
        return self.do(StartClocks(), Ready(HOME), Ready(AWAY))

    def to_live(self):
        return self.to_set().do(Snap())
