"""A change of plan, and all that follows from it. A preview and the change itself both ask here."""

from companion.base.sheet_changes import Imported

from . import differences, organizing, results
from .api import ScheduleChanges, StageChanges, TeamChange, Withdrawal
from .draw import Draw, EntrantNames
from .late_teams import with_late_team
from .matchup_changes import with_schedule_changes
from .model import Competition
from .stage_changes import with_stages
from .stand_ins import with_stand_in
from .standing_games import AtTables, check_undisturbed

Change = TeamChange | Withdrawal | ScheduleChanges | StageChanges


def worked_out(
    draw: Draw, names: EntrantNames, change: Change, at_tables: AtTables
) -> Imported[Competition]:
    """Raises BadInput, or Refusal."""
    after = Draw(_made(draw, names, change, at_tables))
    if not isinstance(change, Withdrawal):  # like a result, that may call a table's matchup off
        check_undisturbed(draw, after, names, at_tables)
        after = Draw(results.with_unblocked_changes(after.competition))
    names = EntrantNames(after.competition, names.directory)
    told = tuple(differences.changes_between(draw, after, names))
    warnings = tuple(differences.new_double_headers(draw, after, names))
    return Imported(after.competition, told, warnings)


def _made(draw: Draw, names: EntrantNames, change: Change, at_tables: AtTables) -> Competition:
    match change:
        case TeamChange():
            if change.replace is None:
                return with_late_team(draw, names, change.team, at_tables)
            old = names.require(change.replace)
            return with_stand_in(draw, names, old, change.team, at_tables, inherits=change.inherit)
        case Withdrawal(team, withdrawn):
            return organizing.with_withdrawal(draw.competition, names.require(team), withdrawn)
        case ScheduleChanges():
            return with_schedule_changes(draw, names, change)
        case StageChanges(stages):
            return with_stages(draw, names, stages, at_tables)
