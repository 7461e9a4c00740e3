"""Teams and their rosters."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from companion.base.display_text import in_capitals
from companion.base.sheet_changes import SheetChange
from companion.game.model.commands import Color, check_name
from companion.league.games.api import ListedGame
from companion.weighin.api import TeamSheet
from companion.weighin.roster import MAX_FIGURES, Figure, Roster

from .careers import Career, PlayerCareer, Season
from .directory import LONGEST_SHORT_NAME, Team
from .standings import Standing


class TeamChanges(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    name: str | UnsetType = UNSET
    short_name: str | UnsetType | None = UNSET
    coach: str | UnsetType | None = UNSET
    coached_all_games: bool = False  # so the former coaches' games become its coach's
    color: Color | UnsetType | None = UNSET
    roster: Annotated[tuple[Figure, ...], Meta(max_length=MAX_FIGURES)] | UnsetType = UNSET

    def __post_init__(self) -> None:
        for key in ("name", "short_name", "coach"):
            check_name(key, getattr(self, key) or None)
        if (short := (self.short_name or "").strip()) and not in_capitals(short).strip():
            raise ValueError("short_name: the display can show only Latin letters and digits")
        if len(in_capitals(short)) > LONGEST_SHORT_NAME:
            raise ValueError(f"short_name: the display has {LONGEST_SHORT_NAME} characters")

    def fields(self) -> dict[str, str | None]:
        """As a Team has them."""
        texts = ((key, getattr(self, key)) for key in ("name", "short_name", "coach"))
        tidied = {key: " ".join((text or "").split()) for key, text in texts if text is not UNSET}
        return {**tidied} if self.color is UNSET else {**tidied, "color": self.color}


class Merge(Struct, frozen=True, forbid_unknown_fields=True):
    into: str | None  # null takes a merge back


class ListedTeam(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    short_name: str
    coach: str | None
    color: str | None


class TeamList(Struct, frozen=True):
    teams: list[ListedTeam]


class TeamSaved(ListedTeam, frozen=True, kw_only=True):
    saved: bool
    warnings: tuple[str, ...] = ()  # about its roster
    changes: tuple[SheetChange, ...] = ()  # that a file made to its roster


class RosterFigure(Struct, frozen=True):
    number: str | None
    position: str
    name: str
    grams: str | None
    stationary: bool


class CheckedRoster(Struct, frozen=True):
    figures: list[RosterFigure]
    warnings: tuple[str, ...]


class TeamDetail(ListedTeam, frozen=True, kw_only=True):
    merged: list[ListedTeam]  # the teams that have been merged into it
    record: Standing
    games: list[ListedGame]  # newest first
    career: Career
    seasons: list[Season]  # in which a player has a line, the latest first
    players: list[PlayerCareer]
    former_coaches: list[str]  # oldest first
    roster: list[RosterFigure]
    weigh_in: TeamSheet  # for its next game


def listed_team(team: Team) -> ListedTeam:
    return ListedTeam(
        id=team.id,
        name=team.name,
        short_name=team.display_name,
        coach=team.coach or None,
        color=team.color,
    )


def checked_roster(roster: Roster) -> CheckedRoster:
    return CheckedRoster([roster_figure(figure) for figure in roster.figures], roster.warnings)


def roster_figure(figure: Figure) -> RosterFigure:
    number, grams = figure.worn, figure.grams
    return RosterFigure(
        None if number is None else str(number),
        figure.position,
        figure.name,
        None if grams is None else f"{grams:f}",
        figure.stationary,
    )
