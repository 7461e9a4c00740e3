"""The teams that a box knows, and how a name finds its team."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import astuple, replace

from companion.base.caching import cached
from companion.base.display_text import shortened
from companion.base.errors import BadInput, Reason, Refusal
from companion.base.names import is_placeholder_name, name_key
from companion.base.sides import PerSide, Side, per_side
from companion.base.validation import quoted
from companion.game import catalog
from companion.game.catalog import DEFAULT_COLORS, RuleSet
from companion.game.history.sequence import NEW_TEAM, TeamIds
from companion.game.model.commands import NewGame

from .coaches import FormerCoach
from .identity import Ruling

MOST_TEAMS = 5_000
LONGEST_SHORT_NAME = 8

_ALIKE_COLORS = 90  # the distance in RGB under which two teams cannot be told apart


class Team(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    short_name: str = ""  # for the display; by default it is made from the name
    coach: str = ""
    color: str | None = None
    merged_into: str | None = None  # its games and its name then lead to that team
    renamed: bool = False
    logo: str | None = None  # its file; empty once it has been removed
    former_coaches: tuple[FormerCoach, ...] = ()  # oldest first
    rulings: tuple[Ruling, ...] = ()  # on who is who among its players, oldest first

    @property
    def display_name(self) -> str:
        return shortened(self.short_name or self.name)

    def coach_on(self, played_on: str, game_id: int) -> str:
        former = (each for each in self.former_coaches if (played_on[:10], game_id) <= each.until)
        return next((each.name for each in former), self.coach)


@dataclass(frozen=True, eq=False)
class TeamDirectory:
    """A change makes a new one, so any thread may read it."""

    by_id: Mapping[str, Team] = field(default_factory=dict)  # merged ones too

    @cached
    def listed(self) -> list[Team]:
        """Those that are not merged, by name."""
        # Decomposed, an accented letter sorts with its plain one.
        keys = sorted(self._by_key, key=lambda key: unicodedata.normalize("NFD", key))
        return [team for key in keys if not (team := self._by_key[key]).merged_into]

    def get(self, team_id: str | None) -> Team | None:
        """The team itself, or the one that it has been merged into."""
        team = self.by_id.get(team_id) if team_id else None
        return self.get(team.merged_into) or team if team else None

    def find(self, name: str) -> Team | None:
        team = self._by_key.get(name_key(name))
        return self.get(team.id) if team else None

    def require(self, name: str) -> Team:
        if team := self.find(name):
            return team
        raise Refusal(f"There is no team called {quoted(name)}.", Reason.NO_SUCH_ENTRY)

    def ids_of(self, team: Team) -> tuple[str, ...]:
        """Its own, and then those of the teams that have been merged into it."""
        return team.id, *self._merged.get(team.id, ())

    def logo_of(self, team: Team | None) -> str | None:
        """Its own, or else that of a team that has been merged into it."""
        logos = (self.by_id[each].logo for each in self.ids_of(team)) if team else ()
        return next((each for each in logos if each is not None), None) or None

    def ids_in(self, game: NewGame) -> TeamIds:
        def team_id(name: str) -> str | None:
            return (
                team.id
                if (team := self.find(name))
                else None
                if is_placeholder_name(name)
                else NEW_TEAM
            )

        return PerSide(team_id(game.home or ""), team_id(game.away or ""))

    def indexed(self) -> "TeamDirectory":
        """Itself, with every lookup made ready. So the table's thread need not do that."""
        _ = self.listed, self._merged
        return self

    def names_in_game(self, ids: TeamIds, played_as: PerSide[str]) -> PerSide[str]:
        """A game keeps the spellings that it was played under, until a person changes a team."""
        return per_side(lambda side: self._name_in_game(ids[side], side, played_as[side]))

    def having(self, team: Team) -> "TeamDirectory":
        """With this team added, or in place of the one with its id."""
        before = self.by_id.get(team.id)
        if is_placeholder_name(team.name):
            raise BadInput("name: a team needs a name, and Home and Away stand for none")
        if (namesake := self.find(team.name)) and namesake.id != team.id:
            cure = "Merge the two, if they are one team." if before else "Choose another name."
            raise Refusal(f"That name belongs to {namesake.name}. {cure}", Reason.ALREADY_SO)
        self._check_room(before is None)
        if before and before.name != team.name:
            team = replace(team, renamed=True)
        return self._with(team)

    def merging(self, team: Team, into: Team | None) -> "TeamDirectory":
        """With None, it takes a merge back."""
        if into is None:
            if team.merged_into is None:
                raise Refusal(f"{team.name} has not been merged.", Reason.ALREADY_SO)
            if (namesake := self._by_key[name_key(team.name)]).id != team.id:
                raise Refusal(f"Another team is now called {namesake.name}. Rename it first.")
        elif team.merged_into:
            raise Refusal(f"{team.name} has been merged already.", Reason.ALREADY_SO)
        elif into.id == team.id:
            raise Refusal("A team cannot be merged into itself.")
        return self._with(replace(team, merged_into=into.id if into else None))

    def with_teams_named(
        self, names: PerSide[str], new_id: Callable[[], str]
    ) -> tuple["TeamDirectory", TeamIds]:
        """Each name finds its team, or makes it."""
        teams = self.with_names((names.home, names.away), new_id)
        return teams, per_side(lambda side: team.id if (team := teams.find(names[side])) else None)

    def with_names(self, names: Iterable[str], new_id: Callable[[], str]) -> "TeamDirectory":
        """With a new team for each name that finds none."""
        new: dict[str, Team] = {}
        for name in names:
            if not (
                (key := name_key(name)) in self._by_key or key in new or is_placeholder_name(name)
            ):
                new[key] = Team(new_id(), " ".join(name.split()))
        self._check_room(len(new))
        return self._with(*new.values()) if new else self

    def with_colors_of(self, game: NewGame, ids: TeamIds) -> "TeamDirectory":
        """A team with no color takes the first that is chosen for it, unless another has that."""
        teams = self
        for side, color in zip(Side, (game.home_color, game.away_color), strict=True):
            team, taken = teams.get(ids[side]), (each.color for each in teams.by_id.values())
            if team and not team.color and color not in (None, *astuple(DEFAULT_COLORS), *taken):
                teams = teams._with(replace(team, color=color))
        return teams

    def with_defaults(self, request: NewGame, rule_sets: Mapping[str, RuleSet]) -> NewGame:
        """With every setting, its teams' own spellings, and two colors that differ."""
        game = catalog.with_defaults(request, rule_sets)
        home, away = self.find(game.home or ""), self.find(game.away or "")
        home_color = request.home_color or (home and home.color) or DEFAULT_COLORS.home
        asked = request.away_color
        choices = (away.color if away else None, DEFAULT_COLORS.away, DEFAULT_COLORS.home)
        distinct = (color for color in choices if color and not _alike(color, home_color))
        return replace(
            game,
            home=home.name if home else game.home,
            away=away.name if away else game.away,
            home_color=home_color,
            away_color=asked if asked and asked.lower() != home_color.lower() else next(distinct),
        )

    def _name_in_game(self, team_id: str | None, side: Side, played_as: str) -> str:
        if team_id is None:
            return played_as if is_placeholder_name(played_as) else side.title()
        team = self.get(team_id)
        if team is None or (not team.renamed and name_key(played_as) == name_key(team.name)):
            return played_as
        return team.name

    def _check_room(self, added: int) -> None:
        if added and len(self.by_id) + added > MOST_TEAMS:
            raise Refusal(f"A box keeps at most {MOST_TEAMS:,} teams.", Reason.FULL)

    def _with(self, *teams: Team) -> "TeamDirectory":
        return TeamDirectory({**self.by_id, **{team.id: team for team in teams}})

    @cached
    def _merged(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for team in self.by_id.values():
            if team.merged_into and (into := self.get(team.id)):
                found.setdefault(into.id, []).append(team.id)
        return found

    @cached
    def _by_key(self) -> dict[str, Team]:
        merged_first = sorted(self.by_id.values(), key=lambda team: not team.merged_into)
        return {name_key(team.name): team for team in merged_first}


def _alike(one: str, other: str) -> bool:
    channels = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return sum((a - b) ** 2 for a, b in channels) < _ALIKE_COLORS**2
