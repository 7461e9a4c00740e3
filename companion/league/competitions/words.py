"""How a competition's parts are said."""

from collections.abc import Iterable

from companion.base.sides import Side

from .bracket import LoserOf, NonQualifier, Reseeded, Seed, Source, WinnerOf
from .draw import Draw, EntrantNames
from .elimination import FilledBracket
from .matchups import Matchup, is_overruled
from .model import (
    Competition,
    HeldChange,
    HistoryEntry,
    HistoryKind,
    HoldCause,
    Meeting,
    number_in,
)
from .ranking import Placed
from .stages import TieBreaker

STANDINGS = "Standings"  # the first worksheet of an export; each stage has one after it
_MOST_NAMED = 3
_STEPS = {
    TieBreaker.HEAD_TO_HEAD: "head-to-head",
    TieBreaker.SEEDING: "the seeding order",
}


def stage_name(competition: Competition, number: int) -> str:
    stage = competition.stages[number]
    return stage.name or stage.usual_name(number)


def stage_words(competition: Competition, number: int) -> str:
    summary = competition.stages[number].summary()
    return f"{summary}. Under the {competition.rules_of(number)} rules."


def stage_note(competition: Competition, number: int) -> str | None:
    closing = competition.closings[number - 1 : number] if number else ()
    if any(each.kept_seeding for each in closing):
        return "The organizer kept these seeds when an earlier result was changed."
    return None


def why_in_bracket(matchups: Iterable[Matchup]) -> dict[int, str]:
    """For each team whose place is not the one that its results would give it."""
    why = {}
    for each in matchups:
        if each.pair and each.result and each.result.winner != each.result.winner_on_record:
            winner, other = each.pair[:: 1 if each.result.winner is Side.HOME else -1]
            why[winner] = f"Sent on from game {number_in(each.key)} by the organizer"
            why[other] = f"Not sent on from game {number_in(each.key)} by the organizer"
    return why


def why_placed(placed: Placed, names: EntrantNames) -> str | None:
    """None unless a tie between teams that have played was broken."""
    if not (placed.decided_by and placed.among):
        return None
    if (count := len(placed.among) - 1) > _MOST_NAMED:
        others, last = list[str](), f"{count} others"
    else:
        *others, last = (names[team] for team in placed.among if team != placed.team)
    step = _STEPS.get(placed.decided_by, placed.decided_by.replace("_", " "))
    return f"Level with {', '.join(others)}{' and ' * bool(others)}{last}: placed by {step}"


def source_name(source: Source, bracket: FilledBracket) -> str:
    match source:
        case Seed(group, seed):
            return f"{group} seed {seed + 1}" if group else f"Seed {seed + 1}"
        case NonQualifier(place):
            return f"Consolation seed {place + 1}"
        case WinnerOf():
            return f"Winner of game {bracket.number_of(source)}"
        case LoserOf():
            return f"Loser of game {bracket.number_of(source)}"
        case Reseeded(among, place):
            ends = {0: "Best seed left", len(among) - 1: "Worst seed left"}
            return ends.get(place, f"Seed {place + 1} of those left")


def meeting_words(meeting: Meeting | None, names: EntrantNames) -> str:
    if meeting is None:
        return "no result"
    home, away, result = *(names[team] for team in meeting.teams), meeting.result
    if result is None:
        return f"{home} v {away} (being played)"
    if result.score:
        return f"{home} {result.score[0]}, {away} {result.score[1]}"
    if result.both_forfeit:
        return f"{home} v {away} (both forfeited)"
    if result.forfeit:
        return f"{home} v {away} ({home if result.forfeit is Side.HOME else away} forfeited)"
    return f"{home} v {away} (cancelled)"


def teams_words(matchup: Matchup, names: EntrantNames) -> str:
    return " v ".join("nobody yet" if team is None else names[team] for team in matchup.teams)


def sides_words(draw: Draw, matchup: Matchup, names: EntrantNames) -> str:
    """Its teams, or in a bracket where they will come from."""
    if not (matchup.sources and draw.bracket):
        return teams_words(matchup, names)
    return " v ".join(
        source_name(source, draw.bracket) if team is None else names[team]
        for source, team in zip(matchup.sources, matchup.teams, strict=True)
    )


def matchup_words(matchup: Matchup, names: EntrantNames) -> str:
    """How it stands, which for a withdrawn team's forfeit is not stored."""
    is_begun = matchup.meeting or matchup.result
    meeting = Meeting(matchup.pair, matchup.result) if is_begun and matchup.pair else None
    return meeting_words(meeting, names)


def decision_words(standing: Meeting | None, held: HeldChange, names: EntrantNames) -> str:
    now, wanted = meeting_words(standing, names), meeting_words(held.meeting, names)
    match held.cause:
        case HoldCause.LATER_GAME:
            return f"{now} would become {wanted}, but a game that follows from it has begun."
        case HoldCause.SECOND_RESULT:
            return (
                f"A matchup has two results. {now} stands, and {wanted} came after it. "
                "The game that you do not keep will be void."
            )
        case HoldCause.SHEET_DIFFERS:
            return f"A spreadsheet has {wanted}, but here it is {now}."
        case HoldCause.DISPUTED:
            game = f"Game {held.meeting.game_id}" if held.meeting else "A game"
            return (
                f"{game} is in dispute; its page says why. It has {wanted}, and here it is {now}."
            )


def history_words(entry: HistoryEntry, names: EntrantNames) -> str:
    def told(meeting: Meeting | None) -> str:
        side = meeting and meeting.result and meeting.result.named_winner
        goes_on = (
            f" ({names[meeting.teams[side is Side.AWAY]]} sent on)" if meeting and side else ""
        )
        return meeting_words(meeting, names) + goes_on

    before, after = told(entry.before), told(entry.after)
    source = " by a spreadsheet" if entry.after and entry.after.from_sheet else ""
    match entry.kind:
        case HistoryKind.CHANGED if not (entry.before and entry.before.result):
            return f"{after} was entered{source}"
        case HistoryKind.CHANGED if entry.after is None:
            return f"{before} was cleared"
        case HistoryKind.CHANGED:
            return f"{before} was changed{source} to {after}"
        case HistoryKind.HELD:
            return f"A change{source} from {before} to {after} was held for a decision"
        case HistoryKind.DROPPED:
            return f"The change to {after} was dropped"
        case HistoryKind.APPEAL:
            return f"An appeal against {before}"
        case HistoryKind.RULING:
            return f"The ruling on the appeal, which leaves {after}"


def fit_words(matchup: Matchup | None, names: EntrantNames) -> str:
    """A matchup that a game is offered to."""
    if matchup is None:
        return "the open league"
    typed = f", typed as {matchup_words(matchup, names)}" if matchup.result else ""
    return f"{matchup.round_name}: {teams_words(matchup, names)}{typed}"


def result_note(competition: Competition, matchup: Matchup, names: EntrantNames) -> str | None:
    """What its score alone does not tell."""
    result, notes = matchup.result, []
    if matchup.needs_winner:
        notes.append("Level, with no winner named yet")
    notes.append(sent_on(matchup, names))
    if result and result.score and is_overruled(competition, matchup):
        notes.append("The organizer changed the game's score")
    return ". ".join(filter(None, notes)) or None


def sent_on(matchup: Matchup, names: EntrantNames) -> str:
    """Empty unless its winner was named."""
    if not (matchup.pair and matchup.result and (side := matchup.result.named_winner)):
        return ""
    return f"The organizer sent {names[matchup.pair[side is Side.AWAY]]} on"
