"""The state that programs and pages get: the game, and the box around it."""

from companion.api.game_state import Json, offer_view, state_view
from companion.game.history.steps import Step
from companion.game.reports.narration import headline, narrate
from companion.panel import hints
from companion.panel.controls import Moment
from companion.panel.dial import ListDial
from companion.panel.sounds import in_turn
from companion.table.controller import TableController
from companion.table.permits import SWITCH_OF


def table_view(table: TableController) -> Json:
    scene = table.scene
    return state_view(scene.state) | {
        "game_id": scene.game_id,
        "version": table.version,
        "offers": [offer_view(scene.state, offer) for offer in scene.offers],
        "undo": _named(table.book.step_to_undo()),
        "redo": _named(table.book.step_to_redo()),
        "latest": _play_view(table.book.page.match.latest_play),
        "board": {"running": table.run is not None, "coverage": table.coverage_left},
        "can_warm_up": scene.can_warm_up,
        "warm_up": scene.warming_up,
        "weigh_in": table.desk.station.live_view(table.desk.limit)
        | {"not_cleared": table.desk.not_cleared, "names": table.desk.names},
        "panel": _panel_view(table),
        "sound": {
            "serial": table.voice.serial,
            "names": [sound.name.lower() for sound in table.voice.sounded],
            "rhythm": in_turn(table.voice.sounded),
        },
        "troubles": [trouble.sentence for trouble in table.voice.troubles.values()],
    }


def hint(table: TableController) -> str:
    scene, panel = table.scene, table.panel
    option = panel.option(scene)
    match panel.moment(scene):
        case Moment.MENU if option:
            return hints.in_menu(option.label)
        case Moment.DIALING if option:
            return hints.dialing(option.label)
        case Moment.WEIGH_IN:
            return f"{table.desk.station.hint(table.desk.limit)} {hints.WEIGH_IN}"
        case Moment.WARM_UP:
            return hints.WARM_UP
    if panel.holding_board:
        return hints.HOLDING_BOARD
    if table.run:
        return hints.COVERAGE if table.run.timed_seconds else hints.RUNNING
    return hints.next_step(scene.state) + hints.not_cleared(scene.state, table.desk.not_cleared)


def _panel_view(table: TableController) -> Json:
    panel, notice = table.panel, table.voice.screen.notice
    option, menu = panel.option(table.scene), panel.menu
    lit = table.permits.current.switches
    return {
        "display": table.voice.screen.text(table.now, mirrored=True),
        "lamps": {holder: switch in lit for holder, switch in SWITCH_OF.items()},
        "hint": hint(table),
        "notice": notice and notice.sentence,
        "knob": option and option.label,
        "dialed_spot": panel.dialed_spot(table.scene),
        "menu": (
            {"options": [option.label for option in menu.options], "index": menu.index}
            if isinstance(menu, ListDial)
            else None
        ),
    }


def _named(step: Step | None) -> str | None:
    return headline(step) if step else None


def _play_view(step: Step | None) -> Json | None:
    if step is None or (recap := step.after.recap) is None:
        return None
    return {
        "number": step.after.plays_ended,
        "play": step.before.next,
        "ending": recap.ending,
        "scorer": recap.scorer,
        "words": narrate(step),
    }
