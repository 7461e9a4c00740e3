"""What an organizer asks for, and the competition that it makes."""

from collections.abc import Sequence

from msgspec import Struct

from companion.base.errors import BadInput
from companion.base.names import is_placeholder_name, name_key
from companion.base.validation import quoted
from companion.game.catalog import DEFAULT_RULE_SET
from companion.game.model.commands import Uid, check_name
from companion.league.teams.directory import TeamDirectory

from .draw import EntrantNames
from .formats import AnyStage
from .model import MOST_MATCHUPS, MOST_STAGES, Competition, Entrant
from .organizing import TOO_MANY_MATCHUPS, matchup_count
from .stages import GROUP_WORDS, MOST_ENTRANTS
from .words import stage_name


class NamedEntrant(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    conference: str | None = None
    division: str | None = None  # or pool

    def __post_init__(self) -> None:
        for key in self.__struct_fields__:
            check_name(key, getattr(self, key))
        if is_placeholder_name(self.name):
            raise ValueError("a team needs a name, and Home and Away stand for none")


class CompetitionPlan(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    teams: tuple[NamedEntrant, ...]
    stages: tuple[AnyStage, ...]
    rules: str | None = None
    weigh_once: bool = False
    id: Uid | None = None  # it makes a retry count once

    def __post_init__(self) -> None:
        check_competition_name(self.name)
        check_name("rules", self.rules)
        if not 2 <= len(self.teams) <= MOST_ENTRANTS:
            raise ValueError(f"teams: a competition needs from 2 to {MOST_ENTRANTS} teams")
        check_stage_count(self.stages)


def check_stage_count(stages: Sequence[AnyStage]) -> None:
    """Raises ValueError."""
    if not 1 <= len(stages) <= MOST_STAGES:
        raise ValueError(f"stages: a competition needs from 1 to {MOST_STAGES} stages")


def check_competition_name(name: str) -> None:
    """Raises ValueError."""
    check_name("name", name)
    if not name.strip():
        raise ValueError("name: a competition needs a name")


def made(competition_id: str, plan: CompetitionPlan, teams: TeamDirectory) -> Competition:
    """Every name must have its team. Raises BadInput if it could not be played."""
    competition = Competition(
        competition_id,
        " ".join(plan.name.split()),
        plan.rules or DEFAULT_RULE_SET,
        _entrants(plan.teams, teams),
        plan.stages,
        plan.weigh_once,
    )
    check_playable(competition, EntrantNames(competition, teams))
    return competition


def check_playable(competition: Competition, names: EntrantNames) -> None:
    """Raises BadInput, which names the stage."""
    last = len(competition.stages) - 1
    for number in range(last + 1):
        if competition.has_bracket_at(number) and number < last:
            raise BadInput(f"stage {number + 1}: a bracket ends the competition, so it goes last")
        if complaint := _complaint_about(number, competition, names):
            raise BadInput(f"stage {number + 1}: {complaint}")
    if (count := matchup_count(competition)) > MOST_MATCHUPS:
        raise BadInput(f"stages: that makes {count:,} games, and {TOO_MANY_MATCHUPS}")


def _entrants(named: Sequence[NamedEntrant], teams: TeamDirectory) -> tuple[Entrant, ...]:
    """A conference or division keeps its first spelling."""
    spellings: dict[str, str] = {}
    entrants: dict[str, Entrant] = {}
    for each in named:
        if (team := teams.require(each.name)).id in entrants:
            raise BadInput(f"teams: {quoted(team.name)} is listed twice")
        groups = (" ".join((group or "").split()) for group in (each.conference, each.division))
        conference, division = (spellings.setdefault(name_key(g), g) for g in groups)
        entrants[team.id] = Entrant(team.id, conference, division)
    return tuple(entrants.values())


def _complaint_about(number: int, competition: Competition, names: EntrantNames) -> str | None:
    stage = competition.stages[number]
    everyone = [
        team for team in range(len(competition.entrants)) if team not in competition.replaced
    ]
    for grouping in stage.groupings_needed:
        groups = competition.grouped(everyone, grouping)
        if grouping != "all" and "" in groups:
            team, group = names[groups[""][0]], GROUP_WORDS[grouping]
            name = stage_name(competition, number)
            return f"for {name}, every team needs a {group}, and {quoted(team)} has none"
    return stage.complaint([*groups.values()])
