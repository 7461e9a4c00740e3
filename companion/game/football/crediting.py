"""Saying what a play was and who made it, with its result or later. None of it moves the ball.

A name is kept even while the play has no use for it, as a passer's is on a run. It counts again
if the play turns out to have been a pass.
"""

from collections.abc import Sequence

from msgspec import UNSET, structs

from companion.base.commands import Command
from companion.base.copying import replace
from companion.base.errors import Reason, Refusal
from companion.base.numbers import Number, as_number
from companion.base.sides import Side
from companion.game.model import old_rules
from companion.game.model.commands import KICKOFFS, KICKS, KICKS_AT_GOAL, Credit, CreditFields, Play
from companion.game.model.events import Credited, Ending, PlayEnded
from companion.game.model.players import Players, PlayKind, Role, SpotName
from companion.game.model.state import State, Step

from . import fumbles, spots
from .words import PLAY_NAMES
from .yardage import could_be_returned

ON_A_DOWN = (Role.PASSER, Role.RECEIVER, Role.RUNNER, Role.INTERCEPTOR, Role.TACKLER)
ON_A_KICK = (Role.RETURNER, Role.KICKER, Role.TACKLER)
ON_A_FUMBLE = (Role.FUMBLER, Role.RECOVERER)
ROLES_IN = {
    **dict.fromkeys((Play.SCRIMMAGE, Play.TWO_POINT), (*ON_A_DOWN, *ON_A_FUMBLE)),
    **dict.fromkeys(KICKOFFS, (*ON_A_KICK, *ON_A_FUMBLE)),
    Play.PUNT: (*ON_A_KICK, *ON_A_FUMBLE, Role.BLOCKER),
    Play.FIELD_GOAL: (Role.KICKER, Role.BLOCKER, Role.RECOVERER),
    Play.EXTRA_POINT: (Role.KICKER, Role.BLOCKER),
}
ROLES_OF_KIND = {
    None: (Role.TACKLER,),
    PlayKind.RUN: (Role.RUNNER, Role.TACKLER),
    PlayKind.PASS: (Role.PASSER, Role.RECEIVER, Role.TACKLER),
    PlayKind.INCOMPLETE: (Role.PASSER,),
    PlayKind.INTERCEPTION: (Role.PASSER, Role.INTERCEPTOR, Role.TACKLER),
}
# Naming one of these says what the play was. The first outranks the others.
KIND_OF_ROLE = {
    Role.INTERCEPTOR: PlayKind.INTERCEPTION,
    Role.RECEIVER: PlayKind.PASS,
    Role.RUNNER: PlayKind.RUN,
}


def guessing(state: State, kind: PlayKind | None) -> State:
    """The play in hand is of this kind, unless somebody says otherwise."""
    if state.next is not Play.SCRIMMAGE or old_rules.PLAYS_HAVE_NO_KIND.holds_in(state.format):
        return state
    return replace(state, action=replace(state.action, kind=kind))


def kind_said(said: CreditFields) -> PlayKind | None:
    """Raises Refusal."""
    named = {role for role, number in _numbers(said).items() if number is not None}
    implied = (kind for role, kind in KIND_OF_ROLE.items() if role in named)
    kind = said.kind or next(implied, None)
    if Role.RUNNER in named and (kind is not PlayKind.RUN or Role.RECEIVER in named):
        raise Refusal("A play is a run or a pass, not both: only a run has a runner.")
    if Role.RECEIVER in named and kind is PlayKind.RUN:
        raise Refusal("A run has no receiver.")
    return kind


def with_names(play: Play, players: Players, said: CreditFields) -> Players:
    """Raises Refusal."""
    numbers = _numbers(said)
    for role, number in numbers.items():
        if number is not None and role not in ROLES_IN[play]:
            raise Refusal(f"The {PLAY_NAMES[play]} has no {role}.")
    return structs.replace(players, **{role.value: number for role, number in numbers.items()})


def amended(before: State, ended: PlayEnded, said: CreditFields) -> PlayEnded:
    """`before` is the state that the play ended in. Raises Refusal."""
    as_kind = _with_kind(ended, said)
    if as_kind.intercepted != ended.intercepted:  # so any fumble was the other side's
        players = replace(ended.players, fumbler=None, recoverer=None)
        as_kind = replace(as_kind, players=players, caught_at=None, lost_at=None)
    ended = replace(as_kind, players=with_names(ended.play, as_kind.players, said))
    if ended.players.blocker is not None and not _could_be_blocked(ended):
        raise Refusal(f"The {PLAY_NAMES[ended.play]} was not blocked.")
    return spots.with_spots(before, ended, said)


def _with_kind(ended: PlayEnded, said: CreditFields) -> PlayEnded:
    kind = kind_said(said)
    if kind and Role.RUNNER not in ROLES_IN[ended.play]:
        with_names(ended.play, ended.players, said)  # which may give a closer reason
        raise Refusal(f"The {PLAY_NAMES[ended.play]} is neither a run nor a pass.")
    is_a_bare_turnover = ended.lost_ball and not (ended.kind or ended.sacked)
    if kind is None and is_a_bare_turnover and SpotName.CAUGHT_AT in spots.spots_said(said):
        kind = PlayKind.INTERCEPTION
    if ended.play is not Play.SCRIMMAGE or (kind is None and said.kind is UNSET):
        return ended
    if kind is None:
        return replace(ended, kind=None, intercepted=False)
    if objection := _objection(ended, kind):
        raise Refusal(objection)
    return replace(ended, kind=kind, intercepted=kind is PlayKind.INTERCEPTION, sacked=False)


def credit(before: State, steps: Sequence[Step], command: Credit) -> Step:
    """Rules on a `credit`, which alone of all commands needs the plays before it."""
    if command == Credit(play=command.play):
        raise Refusal("Say what the play was, or give a player or a spot.")
    play = find_play(steps, command.play)
    if play is None:
        which = "yet" if command.play is None else f"number {command.play}"
        raise Refusal(f"There is no play {which} to credit.")
    number, was = play.after.plays_ended, ended_in(play)
    if was.ending is Ending.PENALTY:
        raise Refusal("That was a penalty, which counts for no player.")
    ended = amended(play.before, was, command)
    if ended == was:
        raise Refusal("The play is already credited so.", Reason.ALREADY_SO)
    # Mending an old play does not bring back a passer who has since been replaced.
    is_news = _is_latest_of_its_sort(steps, number, ended)
    after = remembering(before, ended, was.players, overwrite=is_news)
    return Step(command, before, after, (Credited(number, ended),))


def remembering(state: State, ended: PlayEnded, was: Players, *, overwrite: bool = True) -> State:
    """Notes who has just been named in `ended`, in place of those that it `was` credited to."""
    last_named = state.last_named
    for role in Role:
        if (number := ended.players[role]) == was[role]:
            continue
        side = side_of(ended, role)
        if overwrite or last_named[side][role] in (None, was[role]):
            players = structs.replace(last_named[side], **{role.value: number})
            last_named = last_named.having(side, players)
    return replace(state, last_named=last_named)


def remembered_passer(state: State) -> Number | None:
    """Whom the box and the referee's page name with the play in hand."""
    return state.last_named[state.possession].passer if state.next is Play.SCRIMMAGE else None


def with_passer(command: Command, state: State) -> Command:
    """A play's result names the remembered passer. Any other command stays as it is."""
    is_a_result = isinstance(command, CreditFields) and not isinstance(command, Credit)
    passer = remembered_passer(state) if is_a_result else None
    return command if passer is None else structs.replace(command, passer=passer)


def kinds_that_fit(ended: PlayEnded) -> list[PlayKind]:
    if ended.play is not Play.SCRIMMAGE or ended.ending is Ending.PENALTY:
        return []
    return [kind for kind in PlayKind if not _objection(ended, kind)]


def roles_that_count(ended: PlayEnded) -> list[Role]:
    """In the order in which to ask for them."""
    if ended.ending is Ending.PENALTY or ended.play is Play.TWO_POINT:
        return []
    roles = _usual_roles(ended)
    if fumbles.has_fumble(ended):
        is_the_carrier = fumbles.carrier_role(ended) and ended.players.fumbler is None
        return [*roles, *([Role.RECOVERER] if is_the_carrier else ON_A_FUMBLE)]
    if ended.blocked:
        return [Role.BLOCKER, *roles, Role.RECOVERER]
    if ended.players.blocker is not None:
        return [*roles, Role.BLOCKER]
    return [*roles, Role.RECOVERER] if fumbles.is_recovered_onside_kick(ended) else roles


def _usual_roles(ended: PlayEnded) -> list[Role]:
    if ended.sacked:
        return [Role.PASSER, Role.TACKLER]
    if ended.play in KICKS_AT_GOAL or (ended.play in KICKS and not could_be_returned(ended)):
        return [Role.KICKER]
    roles = ROLES_OF_KIND[ended.kind] if ended.play is Play.SCRIMMAGE else ON_A_KICK
    scored = ended.ending is Ending.TOUCHDOWN
    return [role for role in roles if not (scored and role is Role.TACKLER)]


def roles_to_offer(ended: PlayEnded) -> list[Role]:
    """Those that count, and those whose naming would change what the play was."""
    counting, kinds = roles_that_count(ended), kinds_that_fit(ended)
    others = [role for role in ON_A_DOWN if KIND_OF_ROLE.get(role) in kinds]
    others += [Role.RETURNER] if fumbles.is_recovered_onside_kick(ended) else []
    others += ON_A_FUMBLE if fumbles.could_have_fumble(ended) else ()
    others += [Role.BLOCKER] if _could_be_blocked(ended) else []
    offered = [*counting, *(role for role in others if role not in counting)]
    return sorted(offered, key=lambda role: role is Role.RECOVERER)


def credited(ended: PlayEnded) -> dict[Role, Number]:
    """The names that count."""
    numbers = {role: ended.players[role] for role in roles_that_count(ended)}
    numbers[Role.FUMBLER] = fumbles.fumbler(ended)
    return {role: number for role, number in numbers.items() if number is not None}


def side_of(ended: PlayEnded, role: Role) -> Side:
    offense = ended.offense
    match role:
        case Role.TACKLER:
            offense_chases = ended.play in KICKS or (ended.intercepted and ended.lost_ball)
            return offense if offense_chases else offense.other
        case Role.FUMBLER:
            return fumbles.carrying_side(ended)
        case Role.RECOVERER:
            return fumbles.recovering_side(ended)
    return offense.other if role in (Role.INTERCEPTOR, Role.RETURNER, Role.BLOCKER) else offense


def find_play(steps: Sequence[Step], number: int | None = None) -> Step | None:
    """The play with that number, or else the last that was no penalty, as it is now credited."""
    latest: dict[int, PlayEnded] = {}
    for step in reversed(steps):
        if later := step.event(Credited):
            latest.setdefault(later.play, later.ended)
        elif ended := step.event(PlayEnded):
            is_a_play = number is None and ended.ending is not Ending.PENALTY
            if is_a_play or step.after.plays_ended == number:
                return _ending_so(step, latest.get(step.after.plays_ended, ended))
    return None


def as_credited(steps: Sequence[Step]) -> list[Step]:
    """The same steps, with each play as it is now credited."""
    latest = {each.play: each.ended for step in steps if (each := step.event(Credited))}
    return [
        _ending_so(step, latest[step.after.plays_ended])
        if step.after.plays_ended in latest
        else step
        for step in steps
    ]


def ended_in(play: Step) -> PlayEnded:
    ended = play.event(PlayEnded)
    assert ended
    return ended


def _ending_so(step: Step, ended: PlayEnded) -> Step:
    events = tuple(ended if isinstance(event, PlayEnded) else event for event in step.events)
    return step._replace(events=events)


def _is_latest_of_its_sort(steps: Sequence[Step], number: int, ended: PlayEnded) -> bool:
    for step in reversed(steps):
        later = step.event(PlayEnded)
        is_alike = later and (later.play, later.offense) == (ended.play, ended.offense)
        if later and is_alike and later.ending is not Ending.PENALTY:
            return step.after.plays_ended == number
    return False


def _numbers(said: CreditFields) -> dict[Role, Number | None]:
    sent = ((role, getattr(said, role)) for role in Role)
    return {role: n if n is None else as_number(n) for role, n in sent if n is not UNSET}


def _objection(ended: PlayEnded, kind: PlayKind) -> str | None:
    turned_over = ended.lost_ball or ended.changed_hands
    if kind is PlayKind.INTERCEPTION and not turned_over:
        return "That was no interception: the defense never had the ball."
    if kind is PlayKind.INCOMPLETE and (turned_over or ended.yards or ended.points):
        return "An incomplete pass leaves the ball at the line of scrimmage."
    return None


def _could_be_blocked(ended: PlayEnded) -> bool:
    """A kick at goal that is blocked and goes nowhere is entered as no good."""
    return ended.blocked or (ended.play in KICKS_AT_GOAL and ended.ending is Ending.NO_GOOD)
