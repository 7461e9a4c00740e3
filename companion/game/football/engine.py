"""The game as a function: a state, a command and the time go in; a Step or a Refusal comes out."""

from collections.abc import Callable, Iterator
from itertools import dropwhile, takewhile

from companion.base.commands import Command
from companion.base.copying import replace
from companion.base.errors import Reason, Refusal
from companion.base.sides import Side
from companion.game.model.box_score import BoxScore
from companion.game.model.clocks import SETUP_CLOCK, Clock, ClockName
from companion.game.model.commands import Choose, Correct, EndPeriod, FinalScore, Resume, Toss
from companion.game.model.events import (
    BallTaken,
    ClockRanLow,
    ClockRanOut,
    Event,
    LastPlayIsNext,
    PeriodEnded,
    PlayEnded,
    PossessionChanged,
    WarningReached,
)
from companion.game.model.players import Players
from companion.game.model.rulebook import Offer, OfferGroup, Rulebook
from companion.game.model.state import BEFORE_THE_SNAP, Phase, State, Step

from . import corrections, crediting, drives, offers, periods, results

LOW_SECONDS = 10.0


def apply(rulebook: Rulebook, before: State, command: Command) -> Step:
    """Rules on a command, at the time of `before`."""
    after = _rule_on(rulebook, before, command)
    is_fresh = any(isinstance(event, PlayEnded | PeriodEnded) for event in after.events)
    if is_fresh and after.phase is Phase.BETWEEN:
        after = rulebook.line_up(after)
    for event in after.events:
        if isinstance(event, PlayEnded):
            after = crediting.remembering(after, event, Players())
    events = (*after.events, *_further_events(before, after))
    after = replace(after, events=(), drive=drives.latest_drive(before, events))
    return Step(command, before, after.at(before.now), events)


def clock_events(before: State, after: State) -> Iterator[Event]:
    """What happened between two instants with no command between them."""
    for name, clock in before.clocks.items():
        was, left = clock.left(before.now), clock.left(after.now)
        if left == 0 < was:
            yield ClockRanOut(name)
        elif clock.has_reached_warning(after.now):
            yield WarningReached()
        elif left <= LOW_SECONDS < was:
            yield ClockRanLow(name)


class LegalOffers:
    """What may be done now, likeliest first. Each has been tried, so it will be accepted.

    Listing and trying them all would be most of the work of a press, so each waits until it is
    wanted. Any thread may ask.
    """

    def __init__(self, rulebook: Rulebook, state: State) -> None:
        self._rulebook, self._state = rulebook, state
        self._candidates: list[Offer] = []
        self._accepted: dict[Command, bool] = {}

    def where(self, wanted: Callable[[Offer], object]) -> list[Offer]:
        self._candidates = self._candidates or list(_candidates(self._rulebook, self._state))
        return [each for each in self._candidates if wanted(each) and self.accepts(each.command)]

    def answers(self) -> list[Offer]:
        """To the game's present question: the toss, or else how the play ends."""
        group = OfferGroup.STEP if self._state.phase is Phase.TOSS else OfferGroup.RESULT
        rest = dropwhile(lambda e: e.group is not group, _candidates(self._rulebook, self._state))
        together = takewhile(lambda each: each.group is group, rest)
        return [each for each in together if self.accepts(each.command)]

    def accepts(self, command: Command) -> bool:
        if command not in self._accepted:
            self._accepted[command] = _accepts(self._rulebook, self._state, command)
        return self._accepted[command]


def _candidates(rulebook: Rulebook, state: State) -> Iterator[Offer]:
    if state.phase is Phase.TOSS:
        yield from offers.at_the_toss(state)
    elif state.phase is not Phase.FINAL:
        yield from rulebook.candidates(state)
        yield Offer(OfferGroup.CLOCK, EndPeriod(), "End the period")


def ready_sides(state: State) -> list[Side]:
    """Those who stopped their own set-up clock."""
    return [
        side for side, clock in _setup_clocks(state) if clock.runs_from is None and clock.banked
    ]


def late_sides(state: State) -> list[Side]:
    """Those whose clock has run out before the snap, and who may be flagged for delay."""
    if state.phase not in BEFORE_THE_SNAP:
        return []
    if state.left(ClockName.PLAY) == 0:
        return [state.possession]
    unstopped = (
        (side, clock) for side, clock in _setup_clocks(state) if clock.runs_from is not None
    )
    return [side for side, clock in unstopped if clock.left(state.now) == 0]


def _setup_clocks(state: State) -> Iterator[tuple[Side, Clock]]:
    return (
        (side, state.clocks[name]) for side, name in SETUP_CLOCK.items() if name in state.clocks
    )


def _accepts(rulebook: Rulebook, state: State, command: Command) -> bool:
    try:
        _rule_on(rulebook, state, command)
    except Refusal:
        return False
    return True


def _rule_on(rulebook: Rulebook, state: State, command: Command) -> State:  # noqa: C901 (a flat table)
    if isinstance(command, Correct):
        return corrections.correct(rulebook, state, command)
    if isinstance(command, FinalScore):
        return periods.declare(state, command)
    if isinstance(command, BoxScore):
        if state.phase is not Phase.FINAL or state.plays_ended:
            raise Refusal("Only a game that was entered as a result takes a typed box score.")
        return state
    if isinstance(command, Resume):
        if not state.in_timeout:
            raise Refusal("The game is not paused.", Reason.ALREADY_SO)
        return state.ending_timeout()
    if state.phase is Phase.FINAL:
        raise Refusal("The game is over.", Reason.GAME_OVER)
    if isinstance(command, Toss):
        return periods.toss(state, command.winner)
    if isinstance(command, Choose):
        return periods.choose(state, command)
    if state.phase is Phase.TOSS:
        if state.choosing:
            raise Refusal(f"{state.names[state.choosing]} must choose first.", Reason.CHOICE_DUE)
        raise Refusal("The toss comes first.", Reason.TOSS_DUE)
    if isinstance(command, EndPeriod):
        return periods.end_period(state)
    return rulebook.apply(state, command)


def _further_events(before: State, after: State) -> Iterator[Event]:
    """Those that many different rules can bring about."""
    carrier = after.action.carrier
    if after.plays_ended > before.plays_ended:
        if after.possession is not before.possession:
            yield PossessionChanged(after.possession)
    elif carrier and carrier is not results.likely_holder(before):
        yield BallTaken(carrier)
    if periods.play_ends_half(after) and not periods.play_ends_half(before):
        yield LastPlayIsNext()
