"""Takes a sheet into a competition, and tells each change that it makes.

A row belongs to the stage that its round names, and a row of a closed stage never decides a later
one. A sheet fills in results, and may change those that came from a sheet. Where it differs from a
result that was played or typed, the change is held for the organizer.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from companion.base.errors import BadInput
from companion.base.sheet_changes import Imported

from . import dates, history, results, schedules, sheet_matching, words
from .differences import changes_between
from .draw import Draw, EntrantNames
from .matchups import Matchup
from .model import Competition, HeldChange, HoldCause, Meeting, key_of
from .schedules import ScheduleRow, is_of_playoffs, naming
from .sheet_matching import SheetRow, named_by, rounds_of


def with_sheet(
    draw: Draw, names: EntrantNames, rows: Sequence[ScheduleRow]
) -> Imported[Competition]:
    """The same sheet again changes nothing, and a row with no result leaves its matchup's as it is.
    Raises BadInput, which names a bad row."""
    work = _Import(draw, names)
    pairs = (schedules.pair_in(row, names) for row in rows)
    holders = draw.competition.holders
    work.take([SheetRow(row, holders(pair), pair) for row, pair in zip(rows, pairs, strict=True)])
    changes = tuple(changes_between(draw, work.draw, names))
    return Imported(work.draw.competition, changes, tuple(work.warnings))


class _Import:
    def __init__(self, draw: Draw, names: EntrantNames) -> None:
        self.draw, self._names = draw, names
        self.warnings: list[str] = []
        last = len(draw.competition.stages) - 1
        self._bracket_stage = last if draw.bracket else None
        self._tables = [n for n in range(draw.last_opened + 1) if n != self._bracket_stage]
        self._rounds = {stage: rounds_of(self._matchups_of(stage)) for stage in self._tables}
        self._stages: dict[SheetRow, int | None] = {}
        self._dropped = history.dropped_from_sheets(draw.competition)

    def take(self, rows: list[SheetRow]) -> None:
        self._stages = {row: self._stage_named_by(row) for row in rows}
        early = {row: n for row, n in self._stages.items() if n and n > self.draw.last_opened}
        for stage, count in Counter(early.values()).items():
            rows_are = "1 row is" if count == 1 else f"{count} rows are"
            self.warnings.append(f"{rows_are} left out until {self._name_of(stage)} has begun")
        left = [row for row in rows if row not in early]
        for stage in self._tables:
            left = self._take_in_table(stage, left)
        if self._bracket_stage == self.draw.last_opened:
            left = self._take_in_bracket(left)
        for row in left:
            self._refuse_or_leave_out(row)

    def _stage_named_by(self, row: SheetRow) -> int | None:
        """None for a number, or a name that says nothing, which any stage may have."""
        if row.written.stage is not None:
            return row.written.stage
        if row.written.round is None and row.round:
            for stage in reversed(self._tables):
                if row.round in self._rounds[stage]:
                    return stage
        is_playoffs = row.written.in_playoffs or is_of_playoffs(row.written.round_name)
        return self._bracket_stage if is_playoffs else None

    def _take_in_table(self, stage: int, rows: list[SheetRow]) -> list[SheetRow]:
        """Returns the rows that are not this stage's."""
        draw, is_listed = self.draw, self.draw.is_listed(stage)
        matchups = self._matchups_of(stage)
        may_add = is_listed and not draw.is_closed(stage)
        own = [row for row in rows if self._stages[row] in (None, stage)]
        found = sheet_matching.matched(own, matchups, in_any_round=not is_listed, may_add=may_add)
        moves = sheet_matching.moved(own, matchups, found) if is_listed else {}
        if stage < draw.last_opened:
            moves = {r: m for r, m in moves.items() if r.repeats(m) or not r.written.result}
            spare = Counter(row.teams for row in rows if row not in found and row not in moves)
            found = {r: m for r, m in found.items() if spare[r.teams] or self._is_surely_of(r, m)}
        if moves:
            moving = {matchup.key: row.written for row, matchup in moves.items()}
            self._keep(schedules.with_moves(draw, self._names, stage, moving))
        found |= moves
        left = [row for row in rows if row not in found]
        if may_add:
            self._warn_of_the_missing(own, matchups, found)
            found |= self._add(stage, [row for row in own if row not in found], found)
            left = [row for row in rows if self._stages[row] not in (None, stage)]
        else:
            self._warn_of_results_left_behind(matchups, found)
        self._take_results(found)
        return left

    def _is_surely_of(self, row: SheetRow, matchup: Matchup) -> bool:
        """For a closed stage's matchup: whether the row is not rather about a later one between the
        same teams. Raises BadInput if it may be either."""
        if self._stages[row] is not None or row.repeats(matchup):
            return True
        draw, fits = self.draw, row.is_in_round_of(matchup)
        stages = range(matchup.stage + 1, draw.last_opened + 1)
        between = (m for n in stages for m in self._matchups_of(n) if set(m.teams) == row.teams)
        later = [each for each in between if not each.part or not fits]
        fit_later = [each for each in later if not each.part and row.is_in_round_of(each)]
        may_be_added = draw.is_listed(draw.last_opened) and not draw.is_closed(draw.last_opened)
        if fits and not fit_later:
            return True
        is_named_here = row.round in self._rounds[matchup.stage]
        if not (may_be_added or any(not (each.part and is_named_here) for each in later)):
            return True
        if not row.written.result or (fit_later and not fits) or any(map(row.repeats, later)):
            return False
        here, there = self._name_of(matchup.stage), self._name_of(draw.last_opened)
        raise BadInput(
            f"{row.written.place}: {self._teams_in(row)} may be of {here} or of {there}; "
            "say which in a column called Stage"
        )

    def _add(
        self, stage: int, rows: list[SheetRow], found: dict[SheetRow, Matchup]
    ) -> dict[SheetRow, Matchup]:
        """A game that is written twice is added once. With another host, it may be a rematch."""
        seen, new = {_game_in(row): row for row in found}, []
        for row in rows:
            first = seen.setdefault(_game_in(row), row)
            is_a_repeat = first is not row and row.round != "" and row.written.result
            if not (is_a_repeat and first.pair == row.pair):
                new.append(row)
            if is_a_repeat:
                fate = "left out, since" if first.pair == row.pair else "added, though"
                self.warnings.append(
                    f"{row.written.place}: {fate} it repeats {first.written.place}"
                )
        if not new:
            return {}
        numbers = enumerate(new, schedules.next_number(self.draw, stage))
        written = [row.written for row in new]
        self._keep(schedules.with_rows_added(self.draw, self._names, stage, written))
        return {row: self.draw.find(key_of(stage, number)) for number, row in numbers}

    def _warn_of_the_missing(
        self, rows: list[SheetRow], matchups: list[Matchup], found: dict[SheetRow, Matchup]
    ) -> None:
        listed, taken = {row.round for row in rows}, {each.key for each in found.values()}
        for each in matchups:
            if each.key not in taken and not listed.isdisjoint(rounds_of([each])):
                teams = words.teams_words(each, self._names)
                self.warnings.append(f"{each.round_name} also has {teams}, which stays as it is")

    def _warn_of_results_left_behind(
        self, matchups: list[Matchup], found: dict[SheetRow, Matchup]
    ) -> None:
        """As when a row had the wrong team. A sheet that lacks most of them is only one week's."""
        taken = {each.key for each in found.values()}
        earlier = [each for each in matchups if each.meeting and each.meeting.from_sheet]
        missing = [each for each in earlier if each.key not in taken]
        for each in missing if 2 * len(missing) < len(earlier) else ():
            self.warnings.append(
                f"{each.round_name}: {words.matchup_words(each, self._names)} came from a sheet, "
                "and is not in this one; if it was a slip, clear it on the schedule"
            )

    def _take_in_bracket(self, rows: list[SheetRow]) -> list[SheetRow]:
        """Over and over, since each result makes the matchups of other rows."""
        taken: set[str] = set()
        stage = self.draw.last_opened
        left = [row for row in rows if self._stages[row] in (None, stage)]
        others = [row for row in rows if self._stages[row] not in (None, stage)]
        rows_of_teams = Counter(row.teams for row in left)
        while True:
            unplaced = [row for row in left if not self._placed(row, taken, rows_of_teams)]
            if len(unplaced) == len(left):
                return others + left
            left = unplaced

    def _placed(
        self, row: SheetRow, taken: set[str], rows_of_teams: Counter[frozenset[int | None]]
    ) -> bool:
        matchups = self._matchups_of(self.draw.last_opened)
        named = named_by(row, matchups)
        is_earlier = self._stages[row] is None and self._is_of_an_earlier_stage(row)
        if is_earlier or (named and row.written.round is None):
            matchups = named
        free = [each for each in matchups if each.key not in taken]
        match sheet_matching.in_bracket(row, free, rows_of_teams[row.teams]):
            case []:
                return False
            case [matchup]:
                taken.add(matchup.key)
                rows_of_teams[row.teams] -= 1
                self._take_results({row: matchup})
                return True
            case several:
                rounds = " or ".join(each.round_name for each in several)
                cause = f"{self._teams_in(row)} meet more than once; write {rounds} as its round"
                raise BadInput(f"{row.written.place}: {cause}")

    def _is_of_an_earlier_stage(self, row: SheetRow) -> bool:
        """By its round. Teams of different pools, which never met there, cannot be."""
        return any(
            row.round in self._rounds[stage]
            and (
                self.draw.is_listed(stage)
                or any(set(each.teams) == row.teams for each in self._matchups_of(stage))
            )
            for stage in self._tables
        )

    def _take_results(self, found: dict[SheetRow, Matchup]) -> None:
        before = self.draw.competition
        held = dict(before.held)
        meetings: dict[str, Meeting] = {}
        for row, matchup in found.items():
            key, waiting = matchup.key, held.get(matchup.key)
            is_a_sheets = bool(waiting and waiting.meeting and waiting.meeting.from_sheet)
            if (meeting := _meeting_from(row, matchup)) is None:
                # A mended sheet takes its question back. An export, which names stages, does not.
                if is_a_sheets and row.repeats(matchup) and row.written.stage is None:
                    del held[key]
            elif (dropped := self._dropped.get(key)) and dropped.result == meeting.result:
                stands = words.matchup_words(matchup, self._names)
                self.warnings.append(f"{row.written.place}: left out, since you kept {stands}")
            elif waiting and not is_a_sheets:
                cause = f"{self._teams_in(row)} already waits for your decision"
                self.warnings.append(f"{row.written.place}: left out, since {cause}")
            elif matchup.meeting is None or matchup.meeting.from_sheet:
                meetings[key] = meeting
            else:
                held[key] = HeldChange(meeting, HoldCause.SHEET_DIFFERS)
        if meetings or held != before.held:
            self._keep(results.with_proposals(replace(before, held=held), meetings))
        self._take_dates(found)

    def _take_dates(self, found: dict[SheetRow, Matchup]) -> None:
        """An empty date, or an empty time on the same day, leaves the matchup's as it is."""
        before = self.draw.competition
        whens = {
            matchup.key: when
            for row, matchup in found.items()
            if (when := row.written.when) and not before.dates.get(matchup.key, "").startswith(when)
        }
        if whens:
            self._keep(dates.with_dates(before, whens))

    def _refuse_or_leave_out(self, row: SheetRow) -> None:
        """For a row with no matchup. A result is never dropped, unless a decision holds it up."""
        place, teams, stage = row.written.place, self._teams_in(row), self._stages[row]
        if stage is None:
            named = (each for each in self._tables if row.round in self._rounds[each])
            stage = next(named, self.draw.last_opened)
        cause = f"{self._name_of(stage)} has no matchup left between {teams}"
        if self.draw.is_closed(stage):
            cause = f"{self._name_of(stage)} is closed, and has no such matchup between {teams}"
        if stage == self._bracket_stage and self.draw.competition.held:
            cause = f"a decision comes first, and {cause}"
        elif row.written.result:
            raise BadInput(f"{place}: {cause}")
        self.warnings.append(f"{place}: left out, since {cause}")

    def _matchups_of(self, stage: int) -> list[Matchup]:
        """With the teams that now have their places, so a row may name a stand-in or the other."""
        competition, matchups = self.draw.competition, self.draw.matchups_of(stage)
        if not competition.replaced:
            return matchups
        return [replace(e, teams=competition.holders(e.pair)) if e.pair else e for e in matchups]

    def _keep(self, competition: Competition) -> None:
        self.draw = Draw(competition)

    def _name_of(self, stage: int) -> str:
        return words.stage_name(self.draw.competition, stage)

    def _teams_in(self, row: SheetRow) -> str:
        return " and ".join(self._names[team] for team in row.named)


def _game_in(row: SheetRow) -> object:
    """The same for two rows of one game, whichever team each has first."""
    result = row.written.result
    return (
        row.round,
        row.teams,
        result.swapped() if result and row.pair[0] > row.pair[1] else result,
    )


def _meeting_from(row: SheetRow, matchup: Matchup) -> Meeting | None:
    """None if the row tells nothing new. Raises BadInput."""
    if (result := row.result_for(matchup)) is None:
        return None
    if not matchup.part:
        result = replace(result, named_winner=None)
    named_here = matchup.result.named_winner if matchup.result else None
    if row.repeats(matchup) and result.named_winner in (None, named_here):
        return None
    with naming(row.written):
        meeting = results.meeting_with(matchup, result)
    assert meeting
    played_by = row.named if row.pair == matchup.teams else row.named[::-1]
    return replace(meeting, teams=meeting.teams if matchup.meeting else played_by, from_sheet=True)
