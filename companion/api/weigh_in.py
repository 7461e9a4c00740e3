"""The weigh-in, as programs and pages see it. Weights are decimals in strings."""

from collections.abc import Mapping
from decimal import Decimal

from msgspec import Struct, structs

from companion.base.sides import PerSide, Side, per_side
from companion.panel import weigh_in_words
from companion.weighin.record import Entry, FigureCall, TeamWeighIn, WeighIn
from companion.weighin.roster import Figure, roster_warnings
from companion.weighin.station import StationSnapshot
from companion.weighin.weight import Limit, Verdict, shown


class FigureLabel(Struct, frozen=True, kw_only=True):
    figure: int | None  # its place on the roster
    number: int | None
    position: str
    name: str
    stationary: bool


class CalledFigure(FigureLabel, frozen=True, kw_only=True):
    entry: int | None


class RosterLine(CalledFigure, frozen=True, kw_only=True):
    grams: str | None
    skipped: bool


class EarlierWeight(Struct, frozen=True):
    grams: str
    typed: bool
    dropped: bool
    withdrawn: bool


class WeighedFigure(FigureLabel, frozen=True, kw_only=True):
    id: int
    side: Side
    grams: str
    verdict: Verdict
    over: str | None
    typed: bool
    withdrawn: bool
    earlier: list[EarlierWeight]
    warnings: list[str]


class TeamStanding(Struct, frozen=True):
    cleared: bool
    words: str
    missing: int
    failing: int
    removed: list[WeighedFigure]
    roster: list[RosterLine]
    roster_warnings: list[str]


class WeightLimit(Struct, frozen=True):
    grams: str
    round_first: bool


class WeighInSheet(Struct, frozen=True, kw_only=True):
    home: list[WeighedFigure]
    away: list[WeighedFigure]
    limit: WeightLimit
    teams: PerSide[TeamStanding]


class CurrentWeighIn(WeighInSheet, frozen=True, kw_only=True):
    game_id: int
    version: int


class StationState(Struct, frozen=True):
    side: Side | None
    grams: str | None
    status: str
    trouble: bool
    words: str
    last: WeighedFigure | None
    on_pan: bool
    withdrawal: str | None
    next: CalledFigure | None
    cleared: PerSide[bool]
    not_cleared: list[Side]
    names: Mapping[Side, str]


def weigh_in_sheet(record: WeighIn, limit: Limit) -> WeighInSheet:
    return WeighInSheet(
        home=_counted(Side.HOME, record.home, limit),
        away=_counted(Side.AWAY, record.away, limit),
        limit=WeightLimit(f"{limit.grams:f}", limit.round_first),
        teams=per_side(lambda side: _standing(side, record[side], limit)),
    )


def station_state(
    station: StationSnapshot, not_cleared: list[Side], names: Mapping[Side, str]
) -> StationState:
    record, limit, side = station.record, station.limit, station.side
    last, withdrawal = _last_weighed(record, limit), weigh_in_words.withdrawal(station)
    return StationState(
        side=side,
        grams=None if station.grams is None else shown(station.grams),
        status=station.status.name.lower(),
        trouble=station.status.trouble,
        words=weigh_in_words.message(station)[1],
        last=last,
        on_pan=bool(last and station.judged and last.id == station.judged[1].id),
        withdrawal=withdrawal[1] if withdrawal else None,
        next=_called(record[side], station.call) if side and station.call else None,
        cleared=per_side(lambda each: record[each].cleared(limit)),
        not_cleared=not_cleared,
        names=names,
    )


def _last_weighed(record: WeighIn, limit: Limit) -> WeighedFigure | None:
    entries = [(side, entry) for side in Side for entry in record[side].counted]
    if not entries:
        return None
    side, entry = max(entries, key=lambda pair: pair[1].latest.serial)
    return _weighed(side, record[side], entry, limit)


def _label(figure: Figure, place: int | None) -> FigureLabel:
    return FigureLabel(
        figure=place,
        number=figure.number,
        position=figure.position,
        name=figure.name,
        stationary=figure.stationary,
    )


def _called(team: TeamWeighIn, call: FigureCall) -> CalledFigure | None:
    if (figure := team.called(call)) is None:
        return None
    return CalledFigure(**structs.asdict(_label(figure, call.figure)), entry=call.entry)


def _weighed(side: Side, team: TeamWeighIn, entry: Entry, limit: Limit) -> WeighedFigure:
    return WeighedFigure(
        **structs.asdict(_label(team.figure_of(entry), entry.figure)),
        id=entry.id,
        side=side,
        grams=f"{entry.grams:f}",
        verdict=team.verdict(entry, limit),
        over=_text(team.over(entry, limit)),
        typed=entry.latest.typed,
        withdrawn=entry.latest.withdrawn,
        earlier=[
            EarlierWeight(f"{e.grams:f}", e.typed, e.dropped, e.withdrawn) for e in entry.others
        ],
        warnings=[],
    )


def _counted(side: Side, team: TeamWeighIn, limit: Limit) -> list[WeighedFigure]:
    warnings = team.warnings()
    return [
        structs.replace(_weighed(side, team, entry, limit), warnings=warnings[entry.id])
        for entry in team.counted
    ]


def _standing(side: Side, team: TeamWeighIn, limit: Limit) -> TeamStanding:
    entry_at = {entry.figure: entry.id for entry in team.counted}
    skipped = set(team.skipped)
    return TeamStanding(
        cleared=team.cleared(limit),
        words=weigh_in_words.standing(team, limit),
        missing=team.missing,
        failing=len(team.failing(limit)),
        removed=[_weighed(side, team, entry, limit) for entry in team.entries if entry.removed],
        roster=[
            RosterLine(
                **structs.asdict(_label(figure, place)),
                entry=entry_at.get(place),
                grams=_text(figure.grams),
                skipped=place in skipped and place not in entry_at,
            )
            for place, figure in enumerate(team.roster)
        ],
        roster_warnings=roster_warnings(team.roster, limit),
    )


def _text(grams: Decimal | None) -> str | None:
    return None if grams is None else f"{grams:f}"
