"""The table, its desk and the guard together, on a fake clock, worked by their buttons."""

from itertools import count, cycle
from math import inf

import msgspec

from companion.base.errors import Refusal
from companion.base.sides import PerSide
from companion.game.catalog import SHIPPED
from companion.game.history.changes import GameChange
from companion.game.model.commands import Choice, Choose, Ready, Result, StartClocks, Toss
from companion.guard.protocol import Alarm, Button, Buzz, KnobTurned, Permit
from companion.guard.state_machine import NO_PERMIT, Guard
from companion.league.games import correcting
from companion.league.league import League
from companion.league.teams.next_game import NextGameLimits
from companion.table.api import with_offers, without_offers
from companion.table.controller import TableController
from companion.table.games import TableGames, first_game
from companion.table.messages import (
    DeskChanged,
    EffectFailed,
    GameSetup,
    Reject,
    Save,
    StartOptions,
    TellDesk,
    Tick,
    UseUpWeights,
)
from companion.weighin.commands import WeighInCommand
from companion.weighin.desk import Desk
from companion.weighin.game_copy import GameWeighIn
from companion.weighin.weights import Weights
from tests.game.harness import AWAY, HOME, new_game

RENEWAL_SECONDS, PERMIT_SECONDS = 0.1, 0.5
ADDRESS = ("http://10.0.0.7:8620/", "135790")


class Rig:
    """Any attribute that is not here is the game state's."""

    def __init__(self, rules="league", longest_run_seconds=30.0, has_box=True, **settings):
        self.time, self.version = 0.0, 0
        self.league, self.games, self.up_next = League(), {}, None
        self.weighs_once_in = None  # for the games that are begun from now on
        self.new_id = (f"id-{number:08}" for number in count(1)).__next__
        flips = cycle(["HH", "TT", "HT"])
        game = first_game(1, self.new_id(), self.setup_for(new_game(rules, **settings)), 0.0)
        teams = NextGameLimits(lambda: self.league, lambda: SHIPPED)
        self.desk = Desk("main", Weights(), teams, lambda stamp: stamp + 1)
        self.desk.follow(game.copy())
        self.table = TableController(
            TableGames(game, count(2).__next__, self.new_id, self._load),
            self.choices,
            self.desk.snapshot(),
            0.0,
            lambda: ADDRESS,
            flips.__next__,
            has_box=has_box,
        )
        self.effects = []
        self.longest_run_seconds = longest_run_seconds
        self.pressed = set()
        self.runs = []  # [closed at, opened at]
        self.heard = []  # the names of the sounds
        self.asked = []  # effects for the daemon
        self._serial = 0
        self.start_guard()
        self.wait(0.2)

    def __getattr__(self, name):
        return getattr(self.context.state, name)

    @property
    def snapshot(self):
        return self.table.snapshot()

    @property
    def context(self):
        return self.snapshot.context

    @property
    def switch(self):
        return self.context.switch

    @property
    def view(self):
        return msgspec.to_builtins(with_offers(without_offers(self.snapshot), self.context))

    @property
    def choices(self):
        teams = self.league.teams.listed
        return StartOptions(self.setup_for, tuple(SHIPPED), teams, lambda: iter(()), self.up_next)

    def setup_for(self, request):
        if request.matchup and request.matchup != (self.up_next and self.up_next.command.matchup):
            raise Refusal("The hub has given this table another matchup.")
        game = self.league.teams.with_defaults(request, SHIPPED)
        teams, ids = self.league.teams.with_teams_named(PerSide(game.home, game.away), self.new_id)
        self.league = self.league.with_teams(teams)
        return GameSetup(game, ids, GameWeighIn(competition_id=self.weighs_once_in))

    def _load(self, game_id):
        if game_id not in self.games:
            raise Refusal("There is no such game.")
        return self.games[game_id].copy()

    def team_id(self, name):
        return next(each.id for each in self.league.teams.by_id.values() if each.name == name)

    def add_team(self, name, **fields):
        return self._league_became(self.league.with_team(self.new_id(), {"name": name, **fields}))

    def merge(self, name, into):
        merged = self.league.merging(self.team_id(name), into and self.team_id(into))
        return self._league_became(merged)

    def change_teams(self, **names):
        game, weights = self.snapshot.game, self.desk.weigh_ins.weights
        teams, change = correcting.with_other_teams(
            GameChange(), game, names, self.league.teams, weights, self.new_id
        )
        self.league = self.league.with_teams(teams)
        return self.do(change)

    def _league_became(self, league):
        self.league = league
        self.desk.follow()
        return self.give(self.choices).tell_table()

    def tell_table(self, news=None):
        return self.give(DeskChanged(self.desk.snapshot(), news))

    @property
    def display(self):
        return self.snapshot.display

    def give(self, given, now=None):
        """Its effects wait for `carry_out`."""
        effects = self.table.handle(given, self.time if now is None else now)
        self.effects += effects
        self._listen()
        if saves := [each for each in effects if isinstance(each, Save)]:
            self.version += 1
            self.games |= {game.id: game.copy() for save in saves for game in save.games}
            for each in effects:
                if isinstance(each, UseUpWeights):
                    self.desk.use_up(each.game)
            self.desk.follow(self.snapshot.game)
            if self.desk.snapshot() != self.snapshot.desk:
                self.tell_table()
            if self.choices.teams != self.context.teams:
                self.give(self.choices)
        return self

    @property
    def hint(self):
        return self.view["panel"]["hint"]

    @property
    def chains(self):
        return (self.possession, self.spot, self.down, self.to_go)

    @property
    def run_seconds(self):
        return [round(opened - closed, 6) for closed, opened in self.runs]

    def start_guard(self):
        self.guard = Guard(self.time, self.longest_run_seconds)
        self.permit, self.renew_at = NO_PERMIT, self.time
        self._note_relay()

    def wait(self, seconds):
        end = self.time + seconds
        self.step()
        while self.time < end:
            due = (self.guard.wake_at(self.time), self.table_due(), self.renew_at, end)
            self.time = max(min(due), self.time + 1e-9)
            self.step()
        return self

    def table_due(self):
        return min(self.snapshot.wake_at or inf, self.desk.station.pan.wake_at() or inf)

    def step(self):
        self.step_guard()
        if self.table_due() <= self.time + 1e-5:
            if self.desk.station.pan.wake_at():
                self.tell_table(self.desk.tick(self.time + 1e-5))
            self.give(Tick())
        self.carry_out()
        if self.time >= self.renew_at:
            self.renew_at = self.time + RENEWAL_SECONDS
            self.grant(self.permit)

    def step_guard(self):
        reports = self.guard.step(self.time, self.levels())
        self._note_relay()
        for report in reports:
            self.report(report)

    def levels(self):
        """What the guard reads."""
        return self.pressed

    def report(self, report):
        self.give(report)

    def grant(self, permit):
        self.guard.grant(permit, self.time + PERMIT_SECONDS, self.time)
        self.step_guard()

    def carry_out(self):
        rejected = None
        while self.effects:
            match effect := self.effects.pop(0):
                case Permit():
                    self.permit = effect
                    self.grant(effect)
                case Alarm():
                    self.guard.alarm = effect
                case Buzz(rhythm):
                    self.guard.sound(rhythm, self.time)
                case TellDesk(command):
                    try:
                        self.tell_table(self.desk.do(command))
                    except Refusal as refusal:
                        self.give(EffectFailed(refusal))
                case Reject(error):
                    rejected = error
                case _:
                    self.asked.append(effect)
        if rejected:
            raise rejected

    def do(self, *commands):
        """As from a page."""
        for command in commands:
            if isinstance(command, WeighInCommand):
                self.tell_table(self.desk.do(command)).carry_out()
            else:
                self.give(command).carry_out()
        return self

    def press(self, button):
        self.pressed.add(Button(button))
        return self.wait(0.01)

    def release(self, button):
        self.pressed.discard(Button(button))
        return self.wait(0.01)

    def hold(self, button, seconds=1.1):
        return self.press(button).wait(seconds - 0.01).release(button).wait(0.3)

    def tap(self, *buttons):
        """Leaves time for each to be no repeat."""
        for button in buttons:
            self.press(button).wait(0.05).release(button).wait(1.05)
        return self

    def turn(self, steps, gap_seconds=None):
        self.report(KnobTurned(self.time, steps, gap_seconds))
        return self.wait(0.01)

    def enter(self, steps=0):
        return (self.turn(steps) if steps else self).tap("next")

    def pick(self, *words):
        """Turns to each word in turn, and pushes."""
        for word in words:
            seen = []
            while (shown := self.snapshot.panel.option.word) != word:
                assert shown not in seen, f"{word} is not among {seen}"
                seen.append(shown)
                self.turn(1)
            self.tap("next")
        return self

    def menu(self, *words):
        return self.hold("next").pick(*words)

    def set_up(self):
        return self.tap("next", "home_call", "away_call")

    def to_kickoff(self):
        return self.do(Toss(HOME), Choose(Choice.RECEIVE))

    def to_first_down(self):
        return self.to_kickoff().do(Result())

    def to_set(self):
        return self.do(StartClocks(), Ready(HOME), Ready(AWAY)).wait(1.1)

    def _listen(self):
        table = self.snapshot
        if table.sound_serial != self._serial:
            self._serial = table.sound_serial
            self.heard += [sound.name for sound in table.sounded]

    def _note_relay(self):
        closed = bool(self.runs) and self.runs[-1][1] is None
        if self.guard.relay and not closed:
            self.runs.append([self.time, None])
        elif closed and not self.guard.relay:
            self.runs[-1][1] = self.time
