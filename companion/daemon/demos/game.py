"""A short, lively game, played on the simulated pins as two coaches would play it."""

import asyncio
from collections.abc import Callable
from decimal import Decimal

from companion.base.sides import PerSide, Side
from companion.daemon.console import Console
from companion.game.model.commands import NewGame
from companion.game.model.field import forward, own
from companion.game.model.state import State
from companion.guard.protocol import Button
from companion.system.host import monotonic
from companion.system.tasks import in_the_background
from companion.table.messages import TableSnapshot
from companion.table.panel.controls import CALL_BUTTONS
from companion.table.panel.panel import CALLS_DEAF_SECONDS, UNREAD_SECONDS
from companion.table.permits import SWITCH_OF
from companion.table.simulation.service import Simulation
from companion.weighin.commands import EndWeighIn, StartWeighIn, TypeWeight
from companion.weighin.pan.reading import PanStatus

from .camera import DrawingCamera
from .drawn_board import DrawnBoard

COLORS = PerSide("#1f8fd6", "#e8622c")
GAME = NewGame(
    rules="league",
    home="Harbor Gulls",
    away="Iron Foxes",
    home_color=COLORS.home,
    away_color=COLORS.away,
    set={
        "periods": 2,
        "plays_per_period": 2,
        "offense_setup_seconds": 11,
        "defense_setup_seconds": 15,
        "coverage_seconds": 1.5,
        "timeout_seconds": 2,
    },
)
WEIGHTS = ("2.71", "2.94", "2.58", "2.83", "3.00", "2.66", "2.90", "2.49", "2.77", "2.97", "2.62")
PATIENCE_SECONDS = 8.0
BEAT_SECONDS = 0.05
ARMED_SECONDS = 0.15
MOST_MENU_ITEMS = 20
TOUCHBACK_LINE = 20  # where the knob begins after a kick


class Demo:
    """Raises TimeoutError if the game goes another way, as when somebody else plays."""

    def __init__(self, console: Console, simulation: Simulation) -> None:
        self._console, self._simulation = console, simulation
        self._pushed_at = 0.0
        assert console.camera
        self._board = DrawnBoard(COLORS)
        self._camera = DrawingCamera(console.camera, console.records.store.folder, self._board)

    async def play(self) -> None:
        async with in_the_background(self._camera.stay_on()):
            await self._play_the_game()

    async def _play_the_game(self) -> None:
        await self._console.submit(GAME)
        await self._weigh_in()
        await self._tap(Button.HOME_CALL)
        await self._push()
        await self._kick(run_back=17)
        await self._down(yards=9)
        await self._menu("FLAG", "OFFSIDE", "ON AWAY")
        await self._down(yards=49, passing=True)
        await self._push()  # the extra point ends the half
        await self._push()  # the visitors receive
        await self._kick(run_back=80)
        await self._menu("2 POINTS")
        await self._down(yards=2)
        await self._kick(run_back=0)
        await self._down(yards=31, passing=True)
        await self._hold(Button.HOME_CALL, lambda: self._state.in_timeout)
        await self._until(lambda: not self._state.in_timeout)
        await self._down(yards=24)
        await self._menu("FLD GOAL")
        await self._set_up()
        await self._push()
        await self._until(lambda: self._state.winner is not None)

    @property
    def _state(self) -> State:
        return self._table.context.state

    @property
    def _spot(self) -> int:
        return self._state.spot or 0

    @property
    def _table(self) -> TableSnapshot:
        assert self._console.table
        return self._console.table.latest

    async def _weigh_in(self) -> None:
        for side, weights in ((Side.HOME, WEIGHTS), (Side.AWAY, WEIGHTS[:0:-1])):
            for grams in weights:
                await self._console.submit(TypeWeight(grams, side=side))
        await self._console.submit(StartWeighIn(side=Side.AWAY))
        if self._console.desk.scale.simulated:
            await self._until(lambda: self._table.context.station.status is PanStatus.READY)
            await self._simulation.load_pan(Decimal("2.88"))
            await self._until(lambda: self._table.context.station.judged is not None)
            await asyncio.sleep(1)
            await self._simulation.load_pan(Decimal(0))
        await self._console.submit(EndWeighIn())

    async def _kick(self, run_back: int) -> None:
        await self._set_up()
        self._board.line_up(self._state.possession, self._spot, is_kick=True)
        await self._tap(Button.REFEREE_SWITCH)
        await self._until(lambda: self._state.action.covered)
        await self._camera.film_the_last_run()
        if run_back:
            await self._run_the_board(1.0, own(self._state.defense, TOUCHBACK_LINE + run_back))
        await self._push(run_back)

    async def _down(self, yards: int, *, passing: bool = False) -> None:
        await self._set_up()
        self._board.line_up(self._state.possession, self._spot, is_kick=False)
        if passing:
            await self._run_the_board(CALLS_DEAF_SECONDS)
        else:
            await asyncio.sleep(CALLS_DEAF_SECONDS)
        await self._tap(CALL_BUTTONS[self._state.possession])
        await self._until(lambda: self._state.action.carrier is not None)
        await self._run_the_board(1.0, forward(self._state.possession, self._spot, yards))
        await self._push(yards)

    async def _set_up(self) -> None:
        await self._push()
        for side, seconds in ((self._state.possession, 1.1), (self._state.defense, 0.3)):
            await asyncio.sleep(seconds)
            await self._tap(CALL_BUTTONS[side])

    async def _run_the_board(self, seconds: float, ball_to: int | None = None) -> None:
        await self._until(lambda: self._table.context.switch is not None)
        await asyncio.sleep(ARMED_SECONDS)
        await self._tap(SWITCH_OF[self._table.context.switch or "referee"], seconds)
        await self._until(lambda: not self._table.run)
        await self._camera.film_the_last_run(ball_to)

    async def _menu(self, *words: str) -> None:
        await asyncio.sleep(ARMED_SECONDS)
        await self._hold(Button.NEXT, lambda: self._table.panel.menu is not None)
        for word in words:
            menu = self._table.panel.menu
            turned = (menu.turned(n, self._state) for n in range(MOST_MENU_ITEMS) if menu)
            offered = [dial.option(self._table.context).word for dial in turned]
            if word not in offered:
                raise TimeoutError
            await self._push(offered.index(word))

    async def _push(self, steps: int = 0) -> None:
        await asyncio.sleep(self._pushed_at + UNREAD_SECONDS - monotonic())
        for _ in range(steps):
            await self._simulation.turn(1)
            await asyncio.sleep(min(2 * BEAT_SECONDS, 0.6 / steps))
        await self._tap(Button.NEXT)
        self._pushed_at = monotonic()

    async def _tap(self, button: Button, seconds: float = BEAT_SECONDS) -> None:
        """Returns once the box has heard the release."""
        is_switch = button in SWITCH_OF.values()
        await self._simulation.press(button, True)
        try:
            await self._until(lambda: bool(self._table.run) if is_switch else self._is_down(button))
            await asyncio.sleep(seconds)
        finally:
            await self._simulation.press(button, False)
        await self._until(lambda: not self._is_down(button))

    async def _hold(self, button: Button, has_fired: Callable[[], bool]) -> None:
        await self._simulation.press(button, True)
        try:
            await self._until(has_fired)
        finally:
            await self._simulation.press(button, False)
        await self._until(lambda: not self._is_down(button))

    def _is_down(self, button: Button) -> bool:
        return button in self._table.panel.buttons_down

    async def _until(self, condition: Callable[[], bool]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                await asyncio.sleep(BEAT_SECONDS / 5)
