"""One team takes another's place, and its open games. What has begun stays the other's."""

from msgspec.structs import replace

from companion.base.errors import BadInput, Reason, Refusal
from companion.base.names import name_key

from . import results
from .draw import Draw, EntrantNames
from .late_teams import with_entrant
from .model import Competition, Meeting
from .plan import NamedEntrant
from .standing_games import AtTables, disturbed


def with_stand_in(
    draw: Draw,
    names: EntrantNames,
    old: int,
    named: NamedEntrant,
    at_tables: AtTables,
    *,
    inherits: bool,
) -> Competition:
    """It may be the team that had the place before. Its name must have its team."""
    competition = draw.competition
    _check_can_be_replaced(draw, names, old, named)
    new = names.find(named.name)
    if new is None or competition.replaced.get(new) != old:
        new, entrant = len(competition.entrants), competition.entrants[old]
        competition = with_entrant(competition, names, named, replace(entrant, first_stage=None))
    changed = replace(
        competition,
        replaced=_passed_on(competition.replaced, old, new),
        heirs=_passed_on(competition.heirs, old, new)
        if inherits
        else _without(competition.heirs, new),
        withdrawn=tuple(team for team in competition.withdrawn if team != old),
    )
    # If the other had withdrawn, its forfeits are open again, but for those that a game follows.
    for each in (each for each in draw.matchups if each.part and old in each.teams):
        is_forfeited = each.result and not (each.meeting and each.meeting.result)
        if is_forfeited and each.pair and disturbed(draw, Draw(changed), at_tables):
            kept = replace(each.meeting or Meeting(each.pair), result=each.result, by_hand=True)
            changed = results.with_meetings(changed, {each.key: kept})
    if (after := Draw(changed)).is_finished or after.champion == new:
        raise Refusal(f"{names[old]} has no game left for a stand-in to play.", Reason.TOO_LATE)
    return changed


def _check_can_be_replaced(draw: Draw, names: EntrantNames, old: int, named: NamedEntrant) -> None:
    competition, entrant = draw.competition, draw.competition.entrants[old]
    if old in competition.replaced:
        stand_in = names[competition.replaced[old]]
        raise Refusal(f"{stand_in} has replaced {names[old]} already.", Reason.ALREADY_SO)
    if draw.is_closed(draw.last_opened):
        raise Refusal("The last stage is closed. Reopen it, or add a stage.", Reason.TOO_LATE)
    if any(old in each.left_out for each in competition.closings):
        sentence = (
            f"{names[old]} left in an earlier stage, so it has no place. Add the team instead."
        )
        raise Refusal(sentence, Reason.TOO_LATE)
    for key in ("conference", "division"):
        if (group := getattr(named, key)) and name_key(group) != name_key(getattr(entrant, key)):
            raise BadInput(f"{key}: a stand-in has that of the team it replaces; leave it out")


def _passed_on(successors: dict[int, int], old: int, new: int) -> dict[int, int]:
    """`old` now leads to `new`, and so does every team that led to `old`."""
    passed = {team: new if to == old else to for team, to in successors.items()}
    return _without(passed | {old: new}, new)


def _without(successors: dict[int, int], team: int) -> dict[int, int]:
    return {each: to for each, to in successors.items() if each != team}
