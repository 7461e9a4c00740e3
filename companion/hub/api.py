"""What a hub shows of its tables, and what the organizer can do to one."""

from enum import StrEnum
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from companion.base.sides import PerSide, Side
from companion.game.model.commands import check_name
from companion.game.reports.report import TeamLabel

from .messages import LiveGame

PHONE_TABLES_PATH = "/tables"


class TableKind(StrEnum):
    BOX = "box"  # or a laptop: it has joined, and keeps its own games
    PHONE = "phone"  # it runs in the hub's process
    PAPER = "paper"


class HallMatchup(Struct, frozen=True):
    id: str
    competition: str  # its id
    round_name: str
    home: str
    away: str
    has_begun: bool
    not_cleared: tuple[Side, ...]  # by the weigh-in, for this matchup's own limit


class HallGame(Struct, frozen=True):
    """The game on a table, in brief."""

    teams: PerSide[TeamLabel]
    score: PerSide[int]
    status: str
    has_begun: bool  # it is past its toss
    is_over: bool
    matchup: str | None
    seconds: int


class HallTable(Struct, frozen=True):
    id: str
    name: str
    kind: TableKind
    online: bool
    has_left: bool
    out: bool  # it is given no matchups
    matchup: str | None  # the one that it is playing, or is to play next
    placed: HallMatchup | None  # the same, with its teams
    game: HallGame | None  # the last that was heard of
    called_off: str | None  # why that game no longer counts, while its people have yet to leave it


class ListedTable(HallTable, frozen=True):
    state: LiveGame | None


class TableList(Struct, frozen=True):
    tables: list[ListedTable]


class HallNotice(Struct, frozen=True):
    """Something that a table sent, and that does not count as it stands."""

    id: str
    words: str
    game_id: int | None


class Hall(Struct, frozen=True):
    tables: list[HallTable]
    on_deck: list[HallMatchup]  # the first of those with no table
    waiting: int  # how many of them there are in all
    stranded: list[HallMatchup]  # they have begun, but are on no table
    notices: list[HallNotice]


class HallChanges(Struct, frozen=True):
    """Since the last message: the tables that have changed, and any other field that has."""

    tables: list[HallTable]
    is_partial: bool = True
    on_deck: list[HallMatchup] | UnsetType = UNSET
    waiting: int | UnsetType = UNSET
    stranded: list[HallMatchup] | UnsetType = UNSET
    notices: list[HallNotice] | UnsetType = UNSET


class Whereabouts(StrEnum):
    PLAYING = "playing"
    CALLED = "called"  # to a table
    TABLE_OFFLINE = "table_offline"
    CALLED_OFF = "called_off"  # its game is still on a table, and no longer counts
    STRANDED = "stranded"  # its game has begun, and is on no table that is in use
    ON_DECK = "on_deck"
    WAITING = "waiting"  # for an opponent, or for the next stage
    OUT = "out"
    CHAMPION = "champion"
    NOT_ENTERED = "not_entered"


class HallTeam(Struct, frozen=True):
    id: str
    name: str
    weighed: int  # figures
    cleared: bool
    status: Whereabouts
    next: HallMatchup | None
    table: str | None  # its name, if `next` has one
    ahead: int | None  # if not, how many matchups are on deck before it


class HallTeams(Struct, frozen=True):
    teams: list[HallTeam]


class NewTable(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["phone", "paper"]
    name: str | None = None  # by default the next free number

    def __post_init__(self) -> None:
        check_name("name", self.name)


class TableCard(Struct, frozen=True):
    """The last three are a phone table's."""

    id: str
    name: str
    kind: TableKind
    link: str | None = None  # whoever opens it runs the table
    key: str | None = None  # a bearer token for that table alone
    qr_code: str | None = None  # the link, as a picture in a data URL


class TableCards(Struct, frozen=True):
    cards: list[TableCard]


class JoinCode(Struct, frozen=True):
    code: str
    problem: str | None  # why no box can join yet


class TableChanges(Struct, frozen=True, forbid_unknown_fields=True):
    matchup: str | None = None  # to be played there next
    out: bool | None = None
    remove: bool = False

    def __post_init__(self) -> None:
        if [self.matchup is not None, self.out is not None, self.remove].count(True) != 1:
            raise ValueError("give one of 'matchup', 'out' and 'remove'")


class DismissNotice(Struct, frozen=True, forbid_unknown_fields=True):
    notice: str
