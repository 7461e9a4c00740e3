"""The weigh-in, as programs and pages see it. Weights are decimals in strings."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from msgspec import Struct, structs

from companion.base.sheet_changes import SheetChange
from companion.base.sides import PerSide, Side, per_side

from . import words
from .editing import possible_twin, twin_words
from .open_weigh_ins import NamedWeighIn
from .roster import Figure, roster_warnings
from .station import StationSnapshot
from .team_weigh_in import Entry, FigureCall, TeamWeighIn
from .weight_limit import Limit, Verdict, shown


class WeightLimit(Struct, frozen=True):
    grams: str
    round_first: bool


class FigureLabel(Struct, frozen=True, kw_only=True):
    figure: int | None  # its place on the roster
    number: str | None  # as it is worn, so 00 is not 0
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
    challenge: bool


class WeighedFigure(FigureLabel, frozen=True, kw_only=True):
    id: int
    side: Side | None  # None for a team that is not at the table
    grams: str
    verdict: Verdict
    over: str | None
    typed: bool
    withdrawn: bool
    challenge: bool
    earlier: list[EarlierWeight]
    warnings: list[str]


class RemovedFigure(WeighedFigure, frozen=True, kw_only=True):
    question: str | None  # to ask before it is restored, if it may have been weighed anew


class TeamStanding(Struct, frozen=True):
    name: str
    cleared: bool
    by_word: bool  # the referee's word stands in place of the weights that are missing
    words: str
    missing: int
    failing: int
    removed: list[RemovedFigure]
    roster: list[RosterLine]
    roster_warnings: list[str]
    has_earlier_roster: bool
    limit: WeightLimit  # of the game that it is weighed for


class ChallengeLine(Struct, frozen=True):
    after_play: int  # how many plays had ended
    side: Side
    verdict: Verdict
    words: str


class TeamSheet(Struct, frozen=True):
    """The weigh-in of one team, whichever side it takes."""

    figures: list[WeighedFigure]
    standing: TeamStanding
    limit: WeightLimit


class WeighInSheet(Struct, frozen=True, kw_only=True):
    home: list[WeighedFigure]
    away: list[WeighedFigure]
    limit: WeightLimit
    teams: PerSide[TeamStanding]
    challenges: list[ChallengeLine]


class CurrentWeighIn(WeighInSheet, frozen=True, kw_only=True):
    game_id: int | None  # None at a hub
    version: int
    for_next_game: bool
    guest: TeamSheet | None  # of a team that is being weighed, and is not at the table


class RosterLoaded(Struct, frozen=True):
    figures: int
    changes: tuple[SheetChange, ...]
    warnings: tuple[str, ...]
    state: Any  # as the answer to a command has it


class StationState(Struct, frozen=True):
    side: Side | None
    team: str | None  # the name of the team that is being weighed, at the table or not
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
    challenge_is_open: bool  # the next weight settles one
    takes_weights: bool  # False once it is settled
    last_challenge: ChallengeLine | None


def weigh_in_sheet(sides: PerSide[NamedWeighIn]) -> WeighInSheet:
    return WeighInSheet(
        home=_counted(sides.home),
        away=_counted(sides.away),
        limit=_limit(sides.home.limit),
        teams=per_side(lambda side: _standing(sides[side])),
        challenges=challenge_lines(sides),
    )


def team_sheet(weighed: NamedWeighIn) -> TeamSheet:
    return TeamSheet(_counted(weighed), _standing(weighed), _limit(weighed.limit))


def challenge_lines(sides: PerSide[NamedWeighIn]) -> list[ChallengeLine]:
    """Oldest first."""
    lines = {
        weighing.serial: ChallengeLine(
            weighing.challenged_after or 0,
            side,
            team.verdict(entry, limit, weighing),
            words.challenge(name, team, entry, weighing, limit),
        )
        for side, (team, name, _, limit) in zip(Side, (sides.home, sides.away), strict=True)
        for entry, weighing in team.challenges
    }
    return [lines[serial] for serial in sorted(lines)]


def station_state(
    station: StationSnapshot, sides: PerSide[NamedWeighIn], not_cleared: list[Side]
) -> StationState:
    weighing, call = station.weighing, station.call
    in_view = [weighing] if weighing and not weighing.side else [sides.home, sides.away]
    last, withdrawal = _last_weighed(in_view), words.withdrawal(station)
    return StationState(
        side=weighing.side if weighing else None,
        team=weighing.name if weighing else None,
        grams=None if station.grams is None else shown(station.grams),
        status=station.status.name.lower(),
        trouble=station.status.trouble,
        words=words.message(station)[1],
        last=last,
        on_pan=bool(last and station.judged and last.id == station.judged[1].id),
        withdrawal=withdrawal[1] if withdrawal else None,
        next=_called(weighing.team, call) if weighing and call else None,
        cleared=per_side(lambda side: sides[side].team.cleared(sides[side].limit)),
        not_cleared=not_cleared,
        names={side: sides[side].name for side in Side},
        challenge_is_open=call is not None and call.challenged_after is not None,
        takes_weights=call is not None,
        last_challenge=next(reversed(challenge_lines(sides)), None),
    )


def _last_weighed(teams: list[NamedWeighIn]) -> WeighedFigure | None:
    entries = [(weighed, entry) for weighed in teams for entry in weighed.team.counted]
    if not entries:
        return None
    (team, _, side, limit), entry = max(entries, key=lambda pair: pair[1].latest.serial)
    return _weighed(side, team, entry, limit)


def _label(figure: Figure, place: int | None) -> FigureLabel:
    return FigureLabel(
        figure=place,
        number=None if figure.worn is None else str(figure.worn),
        position=figure.position,
        name=figure.name,
        stationary=figure.stationary,
    )


def _called(team: TeamWeighIn, call: FigureCall) -> CalledFigure | None:
    if (figure := team.called(call)) is None:
        return None
    return CalledFigure(**structs.asdict(_label(figure, call.figure)), entry=call.entry)


def _weighed(side: Side | None, team: TeamWeighIn, entry: Entry, limit: Limit) -> WeighedFigure:
    return WeighedFigure(
        **structs.asdict(_label(team.figure_of(entry), entry.figure)),
        id=entry.id,
        side=side,
        grams=f"{entry.grams:f}",
        verdict=team.verdict(entry, limit),
        over=_text(team.over(entry, limit)),
        typed=entry.latest.typed,
        withdrawn=entry.latest.withdrawn,
        challenge=entry.latest.is_a_challenge,
        earlier=[
            EarlierWeight(f"{e.grams:f}", e.typed, e.dropped, e.withdrawn, e.is_a_challenge)
            for e in entry.others
        ],
        warnings=[],
    )


def _removed(weighed: NamedWeighIn, entry: Entry) -> RemovedFigure:
    team, _, side, limit = weighed
    twin = possible_twin(team, entry)
    fields = structs.asdict(_weighed(side, team, entry, limit))
    return RemovedFigure(**fields, question=twin_words(twin) if twin else None)


def _counted(weighed: NamedWeighIn) -> list[WeighedFigure]:
    team, _, side, limit = weighed
    warnings = team.warnings()
    return [
        structs.replace(_weighed(side, team, entry, limit), warnings=warnings[entry.id])
        for entry in team.counted
    ]


def _standing(weighed: NamedWeighIn) -> TeamStanding:
    team, name, _, limit = weighed
    entry_at = {entry.figure: entry.id for entry in team.counted}
    skipped = set(team.skipped)
    return TeamStanding(
        name=name,
        cleared=team.cleared(limit),
        by_word=team.is_vouched_for(limit),
        words=words.standing(team, limit),
        missing=team.missing(limit),
        failing=len(team.failing(limit)),
        removed=[_removed(weighed, entry) for entry in team.entries if entry.removed],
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
        has_earlier_roster=team.earlier_roster not in ((), team.roster),
        limit=_limit(limit),
    )


def _limit(limit: Limit) -> WeightLimit:
    return WeightLimit(f"{limit.grams:f}", limit.round_first)


def _text(grams: Decimal | None) -> str | None:
    return None if grams is None else f"{grams:f}"
