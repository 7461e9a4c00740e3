"""What has happened to each result since it was first given: changes, appeals and rulings."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal

from .draw import Draw
from .model import Competition, HistoryEntry, HistoryKind, Meeting, split_matchup_id


def with_changes_noted(
    before: Competition, after: Competition, on: str, reason: str
) -> Competition:
    """`after`, with an entry for each result that differs, whatever has changed it."""
    released = (key for key in before.held if key not in after.held)
    when_held = next((last_reason(before, key) for key in released), "")
    by_games = {
        split_matchup_id(heard.news.matchup)[1]: heard.news.reason or f"Game {game_id} was changed"
        for game_id, heard in after.games.items()
        if game_id in before.games and heard is not before.games[game_id]
    }
    entries = []
    for key, kind, wanted in _changes(before, after):
        why = (
            by_games.get(key)
            or reason.strip()
            or (when_held if kind is HistoryKind.CHANGED else "")
        )
        entries.append(HistoryEntry(on, key, kind, before.meetings.get(key), wanted, why))
    return replace(after, history=(*after.history, *entries)) if entries else after


def last_reason(competition: Competition, key: str) -> str:
    changes = (HistoryKind.CHANGED, HistoryKind.HELD)
    own = (e for e in reversed(competition.history) if e.key == key and e.kind in changes)
    return next((each.remark for each in own), "")


def dropped_from_sheets(competition: Competition) -> dict[str, Meeting]:
    """What a sheet said of a matchup, if that was dropped and the result has not changed since."""
    dropped = {}
    for each in competition.history:
        if each.kind is HistoryKind.DROPPED and each.after and each.after.from_sheet:
            dropped[each.key] = each.after
        elif each.kind is HistoryKind.CHANGED:
            dropped.pop(each.key, None)
    return dropped


def open_appeals(competition: Competition) -> dict[str, str]:
    """Those with no ruling yet, by the matchup's key."""
    appeals: dict[str, str] = {}
    for each in competition.history:
        if each.kind is HistoryKind.APPEAL:
            appeals[each.key] = each.remark
        elif each.kind is HistoryKind.RULING:
            appeals.pop(each.key, None)
    return appeals


def with_appeal(draw: Draw, key: str, words: str, on: str) -> Competition:
    """The result stands meanwhile. The same appeal again changes nothing."""
    competition, matchup = draw.competition, draw.find(key)
    if (waiting := open_appeals(competition).get(key)) == words:
        return competition
    if waiting is not None:
        raise Refusal("That result has an appeal already. Rule on that first.", Reason.ALREADY_SO)
    if matchup.result is None:
        raise Refusal("That matchup has no result to appeal against.")
    return _with_remark(draw, key, HistoryKind.APPEAL, words, on)


def with_ruling(draw: Draw, key: str, words: str, on: str) -> Competition:
    """It ends the appeal, and changes no result. The same ruling again changes nothing.

    Its matchup may have been taken off the schedule meanwhile."""
    competition = draw.competition
    if key in open_appeals(competition):
        return _with_remark(draw, key, HistoryKind.RULING, words, on)
    given = ((each.key, each.kind, each.remark) for each in competition.history)
    if (key, HistoryKind.RULING, words) not in given:
        raise Refusal("That matchup has no appeal that waits for a ruling.", Reason.ALREADY_SO)
    return competition


def _with_remark(draw: Draw, key: str, kind: HistoryKind, words: str, on: str) -> Competition:
    competition, own = draw.competition, (each for each in draw.matchups if each.key == key)
    standing = next((Meeting(e.pair, e.result) for e in own if e.pair and e.result), None)
    entry = HistoryEntry(on, key, kind, standing, standing, words)
    return replace(competition, history=(*competition.history, entry))


def _changes(
    before: Competition, after: Competition
) -> Iterator[tuple[str, HistoryKind, Meeting | None]]:
    has_history = {each.key for each in before.history}
    changed = [
        key
        for key in {**before.meetings, **after.meetings}
        if _is_change(before.meetings.get(key), after.meetings.get(key), key in has_history)
    ]
    yield from ((key, HistoryKind.CHANGED, after.meetings.get(key)) for key in changed)
    for key, held in before.held.items():
        if key not in after.held and key not in changed:
            yield key, HistoryKind.DROPPED, held.meeting
    for key, held in after.held.items():
        if held != before.held.get(key):
            yield key, HistoryKind.HELD, held.meeting


def _is_change(before: Meeting | None, after: Meeting | None, has_history: bool) -> bool:
    """A matchup's first result is none, and nor is the first naming of a level game's winner."""
    old, new = (each.result if each else None for each in (before, after))
    if old is None:
        return new is not None and has_history
    if before and after and before.teams != after.teams:  # a stand-in, or the team it replaced
        return True
    return old != new and (bool(old.named_winner) or not old.ends_like(new))
