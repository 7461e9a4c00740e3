"""What a result means: for a table, for a bracket, or for two teams' records."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.base.sides import PerSide, Side, per_side
from companion.league.competitions.api import (
    CompetitionDetail,
    GroupStandings,
    MatchupDetail,
    StandingRow,
)
from companion.league.competitions.bracket import BracketPart
from companion.league.competitions.matchups import MatchupStatus

from .grammar import TeamName, listed, ordinal, sentence


class WinsAndLosses(NamedTuple):
    wins: int
    losses: int
    ties: int

    @classmethod
    def of(cls, outcomes: Iterable[bool | None]) -> "WinsAndLosses":
        """Each is whether the team won, or None for a tie."""
        return cls(*map([*outcomes].count, (True, False, None)))

    def __str__(self) -> str:
        return "-".join(map(str, self if self.ties else self[:2]))


def in_competition(detail: CompetitionDetail, matchup: MatchupDetail) -> str:
    """Empty until the matchup has its result."""
    if matchup.status is not MatchupStatus.FINAL or not (matchup.home and matchup.away):
        return ""
    names = PerSide(matchup.home, matchup.away)
    teams = per_side(lambda side: TeamName(names[side]))
    if matchup.overruled:
        return sentence(f"in the standings, the organizer has it as {result_line(matchup)}")
    if matchup.part:
        return " ".join(_in_bracket(detail, matchup, teams))
    finals = (each for each in detail.matchups if each.status is MatchupStatus.FINAL)
    played = [each for each in finals if each.stage == matchup.stage]
    so_far = [each for each in played if not _is_later(each, matchup)]
    records = per_side(lambda side: _record(names[side], so_far))
    sentences = [records_sentence(teams, records, matchup.winner)]
    # Who stood where is known only of today's table.
    if all(records[side] == _record(names[side], played) for side in Side):
        sentences += _place(detail, matchup, names)
    return " ".join(sentences)


def records_sentence(
    teams: PerSide[TeamName], records: PerSide[WinsAndLosses], winner: Side | None
) -> str:
    if winner is None:
        if records.home == records.away:
            return f"The tie left both teams at {records.home}."
        left = (f"{teams[side]} at {records[side]}" for side in Side)
        return sentence(f"the tie left {listed(left)}")
    won, lost = records[winner], records[winner.other]
    if sum(won) == sum(lost) == 1:
        return "It was the opener for both teams."
    if won == lost:
        return f"The result left both teams at {won}."
    if won.wins == 1 and sum(won) > 1:
        first = f"It was the first win for {teams[winner]}, now {won}"
    else:
        first = f"{teams[winner]} {'opened at' if sum(won) == 1 else 'improved to'} {won}"
    if lost.losses == 1 and lost.wins > 1:
        return sentence(f"{first}, and the first loss for {teams[winner.other]}, now {lost}")
    return sentence(f"{first}, while {teams[winner.other]} fell to {lost}")


def leaders_sentence(table: GroupStandings) -> str:
    """Such as "First place in Pool A belongs to the Owls, at 3-0"."""
    best = table.rows[0]
    level = [TeamName(each.team) for each in table.rows if _merit(each) == _merit(best)]
    where = _in_group(table)
    if len(level) > 3:
        return sentence(f"First place{where} is shared by {len(level)} teams")
    record = WinsAndLosses(best.wins, best.losses, best.ties)
    if len(level) == 1:
        return sentence(f"First place{where} belongs to {level[0]}, at {record}")
    return sentence(f"{listed(map(str, level))} share first place{where}")


def champion_sentence(detail: CompetitionDetail) -> str:
    return sentence(f"the {_bare(detail.name)} title went to {TeamName(detail.champion or '')}")


def prize_of(detail: CompetitionDetail, matchup: MatchupDetail) -> str:
    """The title, if this game won it by its own result."""
    return detail.name if _has_won_the_title(detail, matchup) and not matchup.note else ""


def _has_won_the_title(detail: CompetitionDetail, matchup: MatchupDetail) -> bool:
    winner = getattr(matchup, matchup.winner) if matchup.winner else None
    is_final = matchup.part not in (None, BracketPart.THIRD_PLACE) and not _next_of(detail, matchup)
    return is_final and winner is not None and winner == detail.champion


def result_line(matchup: MatchupDetail) -> str:
    """Such as "Owls 21, Bears 7"."""
    slots = matchup.slots
    home, away = (getattr(matchup, s) or (slots[s].words if slots else "") for s in Side)
    if matchup.forfeit == "both":
        return f"{home} and {away} both forfeited"
    if matchup.forfeit:
        winner, loser = (away, home) if matchup.forfeit == "home" else (home, away)
        return f"{winner} beat {loser} by forfeit"
    if matchup.score is None:
        return f"{home} v {away}{' (cancelled)' * (matchup.status is MatchupStatus.CANCELLED)}"
    return f"{home} {matchup.score.home}, {away} {matchup.score.away}"


def _in_bracket(
    detail: CompetitionDetail, matchup: MatchupDetail, teams: PerSide[TeamName]
) -> Iterator[str]:
    if (side := matchup.winner) is None:
        return
    winner, loser = teams[side], teams[side.other]
    score = matchup.score
    if score and getattr(score, side) <= getattr(score, side.other):
        yield sentence(f"the organizer named {winner} as the winner")
    if _has_won_the_title(detail, matchup):
        yield champion_sentence(detail)
    elif matchup.part is BracketPart.THIRD_PLACE:
        yield sentence(f"{winner} took third place")
    elif matchup.part is BracketPart.CONSOLATION and not _next_of(detail, matchup):
        yield sentence(f"{winner} won the consolation bracket")
    elif (following := _next_of(detail, matchup)) and following.part is BracketPart.SECOND_FINAL:
        yield sentence(f"It was the first loss for {loser}, so the final goes to a second game")
    elif following:
        rival = following.away if following.home == winner.name else following.home
        against = f" against {TeamName(rival)}" if rival else ""
        yield sentence(f"{winner} advanced to {_round_in_words(following.round_name)}{against}")
        onward = _next_of(detail, matchup, side.other)
        if onward and onward.part is BracketPart.LOSERS:
            yield sentence(f"{loser} dropped to the losers' bracket")
    else:  # a bracket that is reseeded has no place for it yet
        yield sentence(f"{winner} advanced to the next round")


def _next_of(
    detail: CompetitionDetail, matchup: MatchupDetail, side: Side | None = None
) -> MatchupDetail | None:
    """That side's next game in the bracket; by default, the winner's."""
    name = getattr(matchup, side or matchup.winner or Side.HOME)
    later = (e for e in detail.matchups if e.stage == matchup.stage and e.round > matchup.round)
    own = (each for each in later if name in (each.home, each.away))
    return next((each for each in own if each.status is not MatchupStatus.CANCELLED), None)


def _round_in_words(name: str) -> str:
    return name.lower() if name[-1].isdigit() and "of" not in name else f"the {name.lower()}"


def _bare(name: str) -> str:
    return name[4:] if name.lower().startswith("the ") else name


def _place(detail: CompetitionDetail, matchup: MatchupDetail, names: PerSide[str]) -> Iterator[str]:
    if detail.champion in (names.home, names.away) and matchup.stage == len(detail.stages) - 1:
        yield champion_sentence(detail)
        return
    name = names[matchup.winner or Side.HOME]
    for table in detail.stages[matchup.stage].tables:
        if own := next((each for each in table.rows if each.team == name), None):
            level = [each.team for each in table.rows if _merit(each) == _merit(own)]
            place = ordinal(1 + [each.team for each in table.rows].index(level[0]))
            others = [str(TeamName(each)) for each in level if each != name]
            where = f"{place} place{_in_group(table)}"
            put = f"{'The win' if matchup.winner else 'That'} put {TeamName(name)}"
            if not others:
                yield sentence(f"{put} alone in {where}")
            elif len(others) < 3:
                yield sentence(f"{put} level with {listed(others)} for {where}")


def _in_group(table: GroupStandings) -> str:
    """Such as " in Pool A" or " in the North". A table of everybody needs no name."""
    if not table.name:
        return ""
    first, last = table.name.lower().split()[0], table.name.split()[-1]
    is_bare = first in ("pool", "group", "division", "the") or len(last) <= 2
    return f" in {'' if is_bare else 'the '}{table.name}"


def _merit(row: StandingRow) -> tuple[float, int]:
    return (row.share, row.wins - row.losses) if row.points is None else (row.points, 0)


def _is_later(matchup: MatchupDetail, than: MatchupDetail) -> bool:
    """Games may be played out of their rounds' order."""
    if matchup.game_id and than.game_id and not (matchup.typed or than.typed):
        return matchup.game_id > than.game_id
    return matchup.round > than.round


def _record(name: str, matchups: Sequence[MatchupDetail]) -> WinsAndLosses:
    own = ((e, side) for e in matchups for side in Side if getattr(e, side) == name)
    return WinsAndLosses.of(e.winner is side if e.winner or e.forfeit else None for e, side in own)
