"""The referee's changes to a team's weigh-in that need no scale."""

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.base.numbers import as_number

from . import commands
from .roster import Figure
from .team_weigh_in import Entry, FigureCall, RefereesWord, TeamWeighIn
from .weight_limit import Limit, shown

EntryEdit = (
    commands.NumberEntry | commands.ExemptEntry | commands.RemoveEntry | commands.RestoreEntry
)


def edited(team: TeamWeighIn, entry: Entry, edit: EntryEdit) -> Entry:
    if isinstance(edit, commands.RestoreEntry):
        if not entry.removed:
            raise Refusal("That entry has not been removed.", Reason.ALREADY_SO)
        if not entry.latest.stands:
            raise Refusal("That entry's pass was withdrawn. Weigh it again.", Reason.PASS_WITHDRAWN)
        if not edit.another_figure and (twin := possible_twin(team, entry)):
            sentence = f"{twin_words(twin)} If it is another figure, say so to restore it."
            raise Refusal(sentence, Reason.SAME_FIGURE)
        restored = replace(entry, removed=False, removed_after=0, is_taken_out=False)
        return team.numbered(restored, entry.number)
    check_counts(entry)
    if isinstance(edit, commands.NumberEntry):
        return team.numbered(entry, None if edit.number is None else as_number(edit.number))
    if isinstance(edit, commands.ExemptEntry):
        return replace(entry, exempt=edit.exempt)
    return replace(entry, removed=True, removed_after=team.last_serial, is_taken_out=True)


def with_word(team: TeamWeighIn, limit: Limit, stamp: int, *, is_given: bool) -> TeamWeighIn:
    """Raises Refusal if a figure of the team has failed."""
    if is_given and (failing := team.failing(limit)):
        which = "A figure" if failing[0].number is None else f"Number {failing[0].number}"
        sentence = f"{which} is on the sheet at {shown(failing[0].grams)} g, over the limit."
        raise Refusal(f"{sentence} Reweigh it or remove it first.")
    return replace(team, word=RefereesWord(stamp, limit.heaviest) if is_given else None)


def possible_twin(team: TeamWeighIn, removed: Entry) -> Entry | None:
    """A counted entry that may be the same figure as a removed one."""
    is_wanted = removed.figure in team.unweighed  # then no other on the roster can be it
    others = [each for each in team.counted if not (is_wanted and each.figure is not None)]
    namesakes = [e for e in others if e.number == removed.number and e.number is not None]
    since = (each for each in others if each.weighings[0].serial > removed.removed_after)
    unknown = [each for each in since if None in (each.number, removed.number)]
    return next(iter(namesakes + unknown), None)


def twin_words(twin: Entry) -> str:
    which = "A figure with no number" if twin.number is None else f"Number {twin.number}"
    return f"{which} is on the sheet at {shown(twin.grams)} g. Is this the same figure?"


def roster_after(team: TeamWeighIn, edit: commands.RosterEdit) -> tuple[Figure, ...]:
    if isinstance(edit, commands.LoadRoster):
        return edit.figures
    if isinstance(edit, commands.ClearRoster):
        if not team.roster:
            raise Refusal("That team has no roster.", Reason.ALREADY_SO)
        return ()
    if team.earlier_roster in ((), team.roster):
        raise Refusal("That team has no earlier roster.", Reason.ALREADY_SO)
    return team.earlier_roster


def call_for(team: TeamWeighIn, place: int) -> FigureCall:
    """For the figure at that place on the roster, whether or not it has been weighed."""
    if place >= len(team.roster):
        raise Refusal("The roster has no such figure.", Reason.NO_SUCH_ENTRY)
    return FigureCall(next((e.id for e in team.counted if e.figure == place), None), place)


def call_for_challenge(team: TeamWeighIn, challenge: commands.Challenge) -> FigureCall:
    """It never guesses, since the wrong figure might be an exempt one."""
    if challenge.figure is not None:
        return call_for(team, challenge.figure)
    if challenge.entry is not None:
        if all(entry.id != challenge.entry for entry in team.counted):
            raise Refusal("That team has no such entry.", Reason.NO_SUCH_ENTRY)
        return FigureCall(challenge.entry)
    if challenge.number is None:
        return FigureCall()
    number = as_number(challenge.number)
    calls = [FigureCall(entry.id) for entry in team.counted if entry.number == number]
    calls += [FigureCall(figure=n) for n in team.unweighed if team.roster[n].worn == number]
    if len(calls) > 1:
        raise Refusal(f"{len(calls)} figures wear number {number}. Choose one from the list.")
    return calls[0] if calls else FigureCall(number=number)


def check_counts(entry: Entry) -> None:
    if entry.removed:
        raise Refusal("That entry has been removed. Restore it first.", Reason.ENTRY_REMOVED)
