"""What an organizer does, apart from results. Each returns the competition as it has become."""

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal

from . import results, words
from .draw import Draw, EntrantNames
from .model import (
    MOST_MATCHUPS,
    Closing,
    Competition,
    MatchupResult,
)
from .stages import TableStage

TOO_MANY_MATCHUPS = f"a competition has at most {MOST_MATCHUPS:,} matchups"


def matchup_count(competition: Competition) -> int:
    draw = Draw(replace(competition, closings=(), meetings={}))
    count = len(draw.bracket.matchups) if draw.bracket else 0
    for number, stage in enumerate(competition.stages):
        if number in competition.listed:
            count += len(competition.listed[number])
        elif isinstance(stage, TableStage):
            count += stage.count(draw.groups_of(number))
    return count


def check_as_seen(
    draw: Draw,
    names: EntrantNames,
    key: str,
    teams: tuple[str | None, str | None],
    version: str | None,
    result: MatchupResult | None,
) -> None:
    """Raises Refusal if the matchup is no longer as the sender of this result saw it."""
    competition, matchup = draw.competition, draw.find(key)
    for seen, team in zip(teams, matchup.teams, strict=True):
        if seen is not None and names.require(seen) != team:
            raise Refusal("That matchup now has other teams.", Reason.STALE_VERSION)
    held = competition.held.get(key)
    latest = (held.meeting and held.meeting.result) if held else matchup.result
    is_a_repeat = latest == result and not (result is None and matchup.meeting)
    if version not in (None, results.version_of(competition, matchup)) and not is_a_repeat:
        now = f"It is now: {words.matchup_words(matchup, names)}."
        if held:
            now = words.decision_words(matchup.meeting, held, names)
        raise Refusal(f"That matchup has been changed meanwhile. {now}", Reason.STALE_VERSION)


def advanced(draw: Draw, stage: int | None = None) -> Competition:
    """With `stage`, only if that is the one to close, so that a second tap closes no other."""
    competition, current = draw.competition, draw.stage
    if stage not in (None, current) or (current < len(competition.closings) and draw.is_finished):
        raise Refusal("That stage is not the one that is being played.", Reason.ALREADY_SO)
    if competition.has_bracket_at(current):
        raise Refusal("A bracket moves on by itself, and ends with its final.")
    if not (matchups := draw.matchups_of(current)):
        raise Refusal("This stage has no matchups yet.")
    if count := sum(matchup.is_open for matchup in matchups):
        still_open = "1 matchup is" if count == 1 else f"{count:,} matchups are"
        raise Refusal(f"{still_open} still open. Give each a result, or cancel it.")
    if competition.held:
        raise Refusal("A changed result waits for your decision. Settle that first.")
    everyone, replaced = range(len(competition.entrants)), competition.replaced
    gone = frozenset(team for team in everyone if replaced.get(team, team) in competition.withdrawn)
    closing = Closing(left_out=gone, replaced=replaced)
    return replace(competition, closings=(*competition.closings, closing))


def reopened(competition: Competition) -> Competition:
    """Takes back the last closing of a stage. A bracket that followed it will be drawn afresh."""
    if not competition.closings:
        raise Refusal("No stage has been closed.", Reason.ALREADY_SO)
    if results.has_begun(competition, len(competition.closings)):
        raise Refusal("The next stage has begun. Clear its results first.", Reason.TOO_LATE)
    return replace(competition, closings=competition.closings[:-1], late_seeds=())


def with_withdrawal(competition: Competition, team: int, withdrawn: bool) -> Competition:
    if withdrawn == (team in competition.withdrawn):
        return competition
    if team in competition.replaced:
        raise Refusal("That team has been replaced, so it has no games left to forfeit.")
    others = tuple(each for each in competition.withdrawn if each != team)
    changed = replace(competition, withdrawn=(*others, team) if withdrawn else others)
    if results.new_clashes(competition, changed):
        sentence = "A game has begun that follows from its forfeits. Clear that game first."
        raise Refusal(sentence, Reason.TOO_LATE)
    return results.with_unblocked_changes(changed)
