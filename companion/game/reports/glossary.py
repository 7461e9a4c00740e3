"""Every statistic of a player and of a team: its title, and how it adds up over plays and games.

Sums, spreadsheets and tables are all made from these lists.
"""

from enum import StrEnum

from msgspec import Struct


class Combines(StrEnum):
    SUM = "sum"
    MAX = "max"
    DERIVED = "derived"  # worked out again from the sums


class Statistic(Struct, frozen=True):
    name: str  # its field
    title: str  # whole, so that it needs no group beside it
    short: str = ""  # over a narrow column; one with none is shown only through `out_of`
    combines: Combines = Combines.SUM
    needs_spots: bool = False  # a game that does not track the ball has none
    is_feat: bool = True  # more of it is better
    out_of: str | None = None  # the field that it is shown with, as in "6/8"
    in_seconds: bool = False


class Group(Struct, frozen=True):
    name: str  # a field of PlayerLine
    title: str
    ranked_by: tuple[str, ...]  # the fields that put its best player first
    statistics: tuple[Statistic, ...]


def _yards(title: str) -> Statistic:
    return Statistic("yards", title, "Yds", needs_spots=True)


def _longest(title: str) -> Statistic:
    return Statistic("longest", title, "Long", Combines.MAX, needs_spots=True)


def _touchdowns(title: str) -> Statistic:
    return Statistic("touchdowns", title, "TD")


def _returns(name: str, noun: str) -> Group:
    statistics = (
        Statistic("returns", f"{noun}s", "Ret"),
        _yards(f"{noun} yards"),
        _touchdowns(f"{noun} touchdowns"),
        _longest(f"Longest {noun.lower()}"),
    )
    return Group(name, f"{noun}s", ("yards", "returns"), statistics)


_PASSING = (
    Statistic("attempts", "Passes thrown"),
    Statistic("completions", "Passes completed", "C/A", out_of="attempts"),
    _yards("Passing yards"),
    _touchdowns("Touchdown passes"),
    Statistic("interceptions", "Interceptions thrown", "Int", is_feat=False),
    Statistic("sacks", "Times sacked", "Sk", is_feat=False),
    Statistic("rating", "Passer rating", "Rtg", Combines.DERIVED, needs_spots=True),
)
_RUSHING = (
    Statistic("attempts", "Runs", "Att"),
    _yards("Rushing yards"),
    _touchdowns("Rushing touchdowns"),
    _longest("Longest run"),
)
_RECEIVING = (
    Statistic("receptions", "Catches", "Rec"),
    _yards("Receiving yards"),
    _touchdowns("Receiving touchdowns"),
    _longest("Longest catch"),
)
_DEFENSE = (
    Statistic("tackles", "Tackles", "Tkl"),
    Statistic("sacks", "Sacks", "Sk"),
    Statistic("interceptions", "Interceptions", "Int"),
    Statistic("kicks_blocked", "Kicks blocked", "Blk"),
    Statistic("blocked_kick_touchdowns", "Blocked kick touchdowns", "Blk TD"),
)
_KICKING = (
    Statistic("field_goals_made", "Field goals made", "FG", out_of="field_goals_tried"),
    Statistic("field_goals_tried", "Field goals tried"),
    Statistic("extra_points_made", "Extra points made", "XP", out_of="extra_points_tried"),
    Statistic("extra_points_tried", "Extra points tried"),
    _longest("Longest field goal"),
)
_PUNTING = (Statistic("punts", "Punts", "No"), _yards("Punting yards"), _longest("Longest punt"))
_FUMBLES = (
    Statistic("fumbles", "Fumbles", "Fum", is_feat=False),
    Statistic("lost", "Fumbles lost", "Lost", is_feat=False),
    Statistic("recovered", "Fumbles recovered", "Rec"),
    _touchdowns("Fumble recovery touchdowns"),
)

GROUPS = (
    Group("passing", "Passing", ("yards", "attempts"), _PASSING),
    Group("rushing", "Rushing", ("yards", "attempts"), _RUSHING),
    Group("receiving", "Receiving", ("yards", "receptions"), _RECEIVING),
    Group("defense", "Defense", ("tackles", "interceptions"), _DEFENSE),
    Group("kicking", "Kicking", ("field_goals_made", "extra_points_made"), _KICKING),
    _returns("returns", "Return"),  # of kicks and punts together
    Group("punting", "Punting", ("yards", "punts"), _PUNTING),
    _returns("kick_returns", "Kick return"),
    _returns("punt_returns", "Punt return"),
    _returns("interception_returns", "Interception return"),
    Group("fumbles", "Fumbles", ("recovered", "fumbles"), _FUMBLES),
)

# The fields of Totals. Each is a sum.
TEAM_STATISTICS = (
    Statistic("plays", "Plays"),
    Statistic("yards", "Yards", needs_spots=True),
    Statistic("first_downs", "First downs"),
    Statistic("turnovers", "Turnovers", is_feat=False),
    Statistic("penalties", "Penalties", is_feat=False),
    Statistic("penalty_yards", "Penalty yards", needs_spots=True, is_feat=False),
    Statistic("setup_seconds", "Seconds setting up", is_feat=False, in_seconds=True),
    Statistic("runs", "Runs"),
    Statistic("rushing_yards", "Rushing yards", needs_spots=True),
    Statistic("pass_attempts", "Pass attempts"),
    Statistic("completions", "Completions"),
    Statistic("passing_yards", "Passing yards", needs_spots=True),
    Statistic("interceptions_thrown", "Interceptions thrown", is_feat=False),
    Statistic("times_sacked", "Times sacked", is_feat=False),
    Statistic("kicks_blocked", "Kicks blocked"),
    Statistic("sack_yards", "Yards lost to sacks", needs_spots=True, is_feat=False),
    Statistic("fumbles", "Fumbles", is_feat=False),
    Statistic("fumbles_lost", "Fumbles lost", is_feat=False),
    Statistic("punts", "Punts", is_feat=False),
    Statistic("punt_yards", "Punting yards", needs_spots=True, is_feat=False),
    Statistic("kick_returns", "Kick returns", is_feat=False),
    Statistic("kick_return_yards", "Kick return yards", needs_spots=True),
    Statistic("punt_returns", "Punt returns"),
    Statistic("punt_return_yards", "Punt return yards", needs_spots=True),
    Statistic("interception_return_yards", "Interception return yards", needs_spots=True),
    Statistic("field_goals_made", "Field goals made"),
    Statistic("field_goals_tried", "Field goals tried"),
    Statistic("onside_kicks", "Onside kicks", is_feat=False),
    Statistic("onside_kicks_recovered", "Onside kicks recovered"),
    Statistic("possession_seconds", "Seconds of possession", is_feat=False, in_seconds=True),
)


class Glossary(Struct, frozen=True):
    groups: tuple[Group, ...]
    totals: tuple[Statistic, ...]
