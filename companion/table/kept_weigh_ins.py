"""Which game a weigh-in is for, and how it is kept with that game."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.game.history.log import Wait
from companion.game.history.sequence import GameRecord
from companion.game.model.state import State
from companion.weighin.record import WeighIn
from companion.weighin.weight import Limit

EMPTY = WeighIn()


class WeighIns(Struct, frozen=True, omit_defaults=True):
    own: WeighIn = EMPTY
    next: WeighIn | None = None  # made after the final, for the game to come


class WeighInRecord(Wait, tag="weigh_in_record", frozen=True):
    """In a log only: the game's weigh-in. It changes nothing in the game."""

    record: WeighIn


def weigh_ins_of(game: GameRecord) -> WeighIns:
    return msgspec.json.decode(game.weigh_ins, type=WeighIns) if game.weigh_ins else WeighIns()


def keep(game: GameRecord, weigh_ins: WeighIns) -> None:
    game.weigh_ins = msgspec.json.encode(weigh_ins)


def limit_of(state: State) -> Limit:
    weighing = state.terms.weigh_in
    return Limit(weighing.limit_grams, weighing.round_first) if weighing else Limit()


def carry(left: GameRecord, entered: GameRecord) -> None:
    """The table has turned from one game to another, and no weight may be left behind."""
    waiting, kept = _for_a_game_to_come(left), weigh_ins_of(entered)
    if waiting is None:
        return
    if _not_begun(entered):
        keep(entered, replace(kept, own=waiting))
    else:  # a new game has been undone, and this one has a weigh-in of its own
        keep(entered, replace(kept, next=waiting))


def _for_a_game_to_come(game: GameRecord) -> WeighIn | None:
    kept = weigh_ins_of(game)
    return kept.own if _not_begun(game) and kept.own != EMPTY else kept.next


def _not_begun(game: GameRecord) -> bool:
    return game.history.steps[-1].after.before_the_game
