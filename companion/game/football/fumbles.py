"""Who ran with the ball in a play, and whether he kept hold of it.

A play has one fumble on record: that of its runner, receiver, sacked passer, returner or
interceptor. Naming its spot or one of its players is enough to say that there was one.
"""

from companion.base.numbers import Number
from companion.base.sides import Side
from companion.game.model.commands import KICKS, Play
from companion.game.model.events import Ending, PlayEnded
from companion.game.model.players import PlayKind, Role

_CARRIERS = {
    PlayKind.RUN: Role.RUNNER,
    PlayKind.PASS: Role.RECEIVER,
    PlayKind.INTERCEPTION: Role.INTERCEPTOR,
}


def carrier_role(ended: PlayEnded) -> Role | None:
    if ended.play in KICKS:
        return Role.RETURNER
    return Role.PASSER if ended.sacked else _CARRIERS.get(ended.kind) if ended.kind else None


def carrying_side(ended: PlayEnded) -> Side:
    return ended.offense.other if ended.play in KICKS or ended.intercepted else ended.offense


def could_have_fumble(ended: PlayEnded) -> bool:
    if ended.blocked or ended.ending is Ending.PENALTY or ended.kind is PlayKind.INCOMPLETE:
        return False
    return ended.play is Play.SCRIMMAGE or ended.play in KICKS


def has_fumble(ended: PlayEnded) -> bool:
    if not could_have_fumble(ended) or is_recovered_onside_kick(ended):
        return False
    named = (ended.lost_at, ended.players.fumbler, ended.players.recoverer)
    if ended.fumbled or any(each is not None for each in named):
        return True
    # A turnover of no known kind may have been an interception.
    return _went_to_other_side(ended) and carrier_role(ended) is not None


def is_lost(ended: PlayEnded) -> bool:
    return has_fumble(ended) and _went_to_other_side(ended)


def is_won_back(ended: PlayEnded) -> bool:
    """The offense lost the ball and has it again, so the defense fumbled."""
    return ended.play is Play.SCRIMMAGE and ended.changed_hands and not ended.lost_ball


def is_recovered_onside_kick(ended: PlayEnded) -> bool:
    return ended.onside and not (ended.lost_ball or receivers_had_it(ended))


def receivers_had_it(kick: PlayEnded) -> bool:
    """Before the kick was dead."""
    named = (kick.lost_at, kick.players.returner, kick.players.fumbler)
    return kick.changed_hands or any(each is not None for each in named)


def recovering_side(ended: PlayEnded) -> Side:
    """Of a fumble, a blocked kick or an onside kick."""
    side = carrying_side(ended)
    return ended.holder if ended.blocked else side.other if _went_to_other_side(ended) else side


def fumbler(ended: PlayEnded) -> Number | None:
    """The carrier, unless another is named."""
    if not has_fumble(ended):
        return None
    return _carrier(ended) if ended.players.fumbler is None else ended.players.fumbler


def ended_the_carry(ended: PlayEnded) -> bool:
    """Whether the carrier's yards stop at a fumble. They go on if he picks it up himself."""
    if not has_fumble(ended) or _went_to_other_side(ended):
        return is_lost(ended)
    recoverer = ended.players.recoverer
    return ended.lost_at is not None if recoverer is None else recoverer != _carrier(ended)


def _carrier(ended: PlayEnded) -> Number | None:
    return ended.players[role] if (role := carrier_role(ended)) else None


def _went_to_other_side(ended: PlayEnded) -> bool:
    return ended.holder is not carrying_side(ended) or is_won_back(ended)
