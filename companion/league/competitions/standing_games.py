"""What no change of plan may touch: a matchup that has begun, or has been given to a table."""

from collections.abc import Set

from companion.base.errors import Reason, Refusal

from . import results, words
from .draw import Draw, EntrantNames
from .matchups import Matchup

AtTables = Set[str]  # the matchups that a hub has given to its tables, by key


def is_fixed(draw: Draw, matchup: Matchup, at_tables: AtTables) -> bool:
    return bool(matchup.meeting) or matchup.key in at_tables or matchup.key in draw.competition.held


def disturbed(before: Draw, after: Draw, at_tables: AtTables) -> Matchup | None:
    """The first fixed matchup that would go, or have other teams. A stand-in is no other team."""
    now = {each.key: each.pair for each in after.matchups}
    clashes, holders = (
        results.new_clashes(before.competition, after.competition),
        after.competition.holders,
    )
    for each in before.matchups:
        if each.pair and is_fixed(before, each, at_tables):
            pair = now.get(each.key)
            if pair is None or holders(pair) != holders(each.pair) or each.key in clashes:
                return each
    return None


def check_undisturbed(before: Draw, after: Draw, names: EntrantNames, at_tables: AtTables) -> None:
    """Raises Refusal."""
    if (matchup := disturbed(before, after, at_tables)) is None:
        return
    if matchup.meeting:
        cause = "has a result" if matchup.meeting.result else "is being played"
    else:
        cause = "has been given to a table" if matchup.key in at_tables else "waits for a decision"
    sentence = f"That would change {words.teams_words(matchup, names)}, which {cause}."
    raise Refusal(sentence, Reason.TOO_LATE)
