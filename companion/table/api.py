"""The table's part of the state: the game, and the panel around it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, structs

from companion.base.sides import PerSide, Side, per_side
from companion.game.api import GameState, game_state
from companion.game.catalog import GameCommand
from companion.game.football import crediting, results
from companion.game.model.commands import Play
from companion.game.model.events import Ending, PlayEnded
from companion.game.model.players import Rosters
from companion.game.model.rulebook import Offer, OfferGroup
from companion.game.model.state import State, Step
from companion.game.reports.highlights import is_highlight
from companion.game.reports.narration import latest_words, undo_words
from companion.guard.protocol import Rhythm
from companion.weighin.api import StationState, station_state

from .coach.calls import CoachCall, open_calls
from .hearing import Listening
from .messages import TableSnapshot
from .panel.context import PanelContext
from .panel.dial import ListDial
from .panel.hints import hint
from .panel.sounds import Sound, in_turn
from .permits import SWITCH_OF


class OfferedCommand(Struct, frozen=True, omit_defaults=True):
    group: OfferGroup
    label: str
    command: GameCommand
    asks: tuple[str, ...] = ()
    spot: int | None = None
    gains_for: Side | None = None
    touchback: bool = False  # unless the spot is sent
    holder: Side | None = None


class LatestPlay(Struct, frozen=True):
    number: int
    play: Play
    ending: Ending
    scorer: Side | None
    words: str
    highlight: bool


class BoardState(Struct, frozen=True, omit_defaults=True):
    running: bool
    coverage: float | None
    listening: Listening = Listening.OFF


class MenuState(Struct, frozen=True):
    options: list[str]
    index: int


class PanelState(Struct, frozen=True):
    display: str
    lamps: Mapping[str, bool]
    hint: str
    notice: str | None
    knob: str | None
    dialed_spot: int | None
    clockwise_yards: int | None  # what a click adds to the spot, while the knob is on the spot
    awaits_back: bool  # after an undo into a play, no switch works until Back is tapped
    menu: MenuState | None


class LatestSounds(Struct, frozen=True):
    serial: int
    names: list[str]
    rhythm: Rhythm


class TableView(GameState, frozen=True, kw_only=True):
    game_id: int
    uid: str
    matchup: str | None
    offers: list[OfferedCommand]
    coach_calls: PerSide[list[CoachCall]]
    undo: str | None
    redo: str | None
    latest: LatestPlay | None
    passer: str | None
    board: BoardState
    can_warm_up: bool
    warm_up: bool
    weigh_in: StationState
    panel: PanelState
    sound: LatestSounds
    has_box: bool
    solitaire: bool


def with_offers(state: TableView, context: PanelContext) -> TableView:
    offers = [_offered(context.state, each) for each in context.offers.where(lambda _: True)]
    return structs.replace(state, offers=offers)


def without_offers(table: TableSnapshot, weigh_in: StationState | None = None) -> TableView:
    """The view with no offers, which are over half its size and only the referee needs.

    `weigh_in` is an earlier view's, if that still holds.
    """
    context, history = table.context, table.game.history
    rosters, passer = table.game.rosters, crediting.remembered_passer(context.state)
    is_running = table.run is not None
    return TableView(
        **structs.asdict(game_state(context.state, history)),
        game_id=context.game_id,
        uid=table.game.uid,
        matchup=history.opening.matchup,
        offers=[],
        coach_calls=per_side(lambda side: open_calls(context, side, board_is_running=is_running)),
        undo=undo_words(table.to_undo, rosters) if table.to_undo else None,
        redo=undo_words(table.to_redo, rosters) if table.to_redo else None,
        latest=_latest_play(history.latest_play, context.state, rosters),
        passer=None if passer is None else str(passer),
        board=BoardState(is_running or table.is_heard, table.coverage_left, table.listening),
        can_warm_up=context.can_warm_up,
        warm_up=context.warming_up,
        weigh_in=weigh_in
        or station_state(context.station, table.desk.in_view, context.not_cleared),
        panel=_panel_state(table),
        sound=latest_sounds(table.sound_serial, table.sounded),
        has_box=context.has_box,
        solitaire=context.rulebook.is_solitaire,
    )


def advance_clocks(state: TableView, seconds: float) -> TableView:
    """The same state, once its running clocks have lost that many seconds."""

    def less(left: float | None) -> float | None:
        return left and max(round(left - seconds, 6), 0.0)

    clocks = state.clocks | {name: less(state.clocks[name]) for name in state.running}
    board = structs.replace(state.board, coverage=less(state.board.coverage))
    return structs.replace(state, clocks=clocks, board=board)


def latest_sounds(serial: int, sounds: Sequence[Sound]) -> LatestSounds:
    return LatestSounds(serial, [sound.name.lower() for sound in sounds], in_turn(sounds))


def _offered(state: State, offer: Offer) -> OfferedCommand:
    assert isinstance(offer.command, GameCommand)
    offered = OfferedCommand(offer.group, offer.label, offer.command, offer.asks)
    if offer.spot is None:
        return offered
    gains_for, holder = results.attacking_side(state), results.likely_holder(state)
    return structs.replace(
        offered, spot=offer.spot, gains_for=gains_for, holder=holder, touchback=offer.touchback
    )


def _panel_state(table: TableSnapshot) -> PanelState:
    option, menu = table.panel.option, table.panel.menu
    return PanelState(
        display=table.public_display,
        lamps={holder: switch in table.lit for holder, switch in SWITCH_OF.items()},
        hint=hint(table.context, table.panel, table.run),
        notice=table.notice.sentence if table.notice else None,
        knob=option.label if option else None,
        dialed_spot=table.panel.dialed_spot,
        clockwise_yards=table.panel.clockwise_yards,
        awaits_back=table.panel.awaits_back,
        menu=MenuState([each.label for each in menu.options], menu.index)
        if isinstance(menu, ListDial)
        else None,
    )


def _latest_play(step: Step | None, now: State, rosters: Rosters) -> LatestPlay | None:
    if step is None or (ended := step.event(PlayEnded)) is None:
        return None
    told = latest_words(step, now, rosters), is_highlight(step.before, ended)
    return LatestPlay(step.after.plays_ended, ended.play, ended.ending, ended.scorer, *told)
