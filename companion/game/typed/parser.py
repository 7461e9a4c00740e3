"""Reads a typed line as one command. Whether the rules accept that is for the rules to say."""

from enum import StrEnum

from msgspec import UNSET, structs

from companion.base.commands import Command
from companion.base.errors import Refusal
from companion.base.sides import Side
from companion.game.catalog import CalledPlay
from companion.game.football import crediting, engine, words
from companion.game.model import commands as do
from companion.game.model.commands import KICKOFFS, KICKS_AT_GOAL, Choice, Foul, Goal, Play
from companion.game.model.rulebook import Rulebook
from companion.game.model.state import Phase, State
from companion.game.tabletop.commands import RunPlay, TableTopCommand

from .line import Line
from .results import read_result
from .tabletop import read_tabletop


class Form(StrEnum):
    """What a page opens for these words."""

    NEW_GAME = "new"
    CORRECTIONS = "fix"
    NAMES = "who"
    POST = "post"
    REPLAY = "replay"


WORDS: dict[str, Command | Form] = {
    "u": do.Undo(),
    "undo": do.Undo(),
    "redo": do.Redo(),
    "pause": do.Pause(),
    "resume": do.Resume(),
    "c": do.StartClocks(),
    "snap": do.Snap(),
    "end": do.EndPeriod(),
    **{form.value: form for form in Form},
}
CHOICES = {
    "r": do.Choose(Choice.RECEIVE),
    "k": do.Choose(Choice.KICK),
    "d": do.Choose(Choice.DEFER),
    **{choice.value: do.Choose(choice) for choice in (Choice.RECEIVE, Choice.KICK, Choice.DEFER)},
    **{goal.value: do.Choose(Choice.GOAL, goal) for goal in Goal},
}
CALLS = {
    "k": Play.PUNT,
    "punt": Play.PUNT,
    "fg": Play.FIELD_GOAL,
    "xp": Play.EXTRA_POINT,
    "two": Play.TWO_POINT,
    "go": Play.SCRIMMAGE,
}
_NAMED_KICK = r"#?[0-9]{1,3} ?(?:k|punt|fg|xp)(?![a-z])"


def parse_typed(text: str, rulebook: Rulebook, state: State) -> Command | Form:
    """Raises Refusal."""
    line = Line(text)
    read = _at_any_time(line, rulebook, state)
    if read is None and state.phase is Phase.FINAL:
        raise Refusal("The game is over. Type new for another, or post to write it up.")
    if read is None:
        read = (
            _at_the_toss(line, state) if state.phase is Phase.TOSS else _play(line, rulebook, state)
        )
    if line.rest:
        raise line.unreadable("there")
    return read


def _at_any_time(line: Line, rulebook: Rulebook, state: State) -> Command | Form | None:
    if word := line.word(*WORDS):
        return WORDS[word]
    if line.word("to"):
        return do.Timeout(_side(line, "to"))
    if line.word("set"):
        return do.Ready(_side(line, "set"))
    if state.phase not in (Phase.TOSS, Phase.FINAL) and line.word("fl", "flag"):
        return _flag(line, rulebook, state)
    return None


def _side(line: Line, word: str) -> Side:
    if side := line.side():
        return side
    raise Refusal(f"Say which team: {word} h for the home team, or {word} a for the away team.")


def _at_the_toss(line: Line, state: State) -> Command:
    if state.choosing is None:
        if winner := line.side():
            return do.Toss(winner)
        raise Refusal(
            f"Who won the toss? Type h for {state.names.home}, or a for {state.names.away}."
        )
    if word := line.word(*CHOICES):
        return CHOICES[word]
    receive, kick = ("go first", "go second") if state.in_rounds else ("receive", "kick")
    raise Refusal(f"{state.names[state.choosing]} to choose: type r to {receive}, or k to {kick}.")


def _flag(line: Line, rulebook: Rulebook, state: State) -> do.Penalty:
    side = _side(line, "fl")
    fouls = {
        each.command.foul: words.foul_name(each.command.foul).lower()
        for each in rulebook.candidates(state)
        if isinstance(each.command, do.Penalty)
    }
    typed = line.take(r"(.*?) ?(?<![0-9])([0-9]{1,2})?( first)?$")
    if typed is None:
        raise Refusal("That is too many yards for a penalty.")
    name, yards = typed[1], int(typed[2]) if typed[2] else None
    fitting = [foul for foul, whole in fouls.items() if name == whole] or [
        foul for foul, whole in fouls.items() if _abbreviates(name, whole)
    ]
    if not name and yards is not None:
        fitting = [Foul.OTHER]
    if len(fitting) != 1:
        listed = ", ".join(fouls[foul] for foul in fitting or fouls)
        raise Refusal(f"Which foul? Type the start of its name: {listed}.")
    return do.Penalty(fitting[0], side, yards, True if typed[3] else None)


def _abbreviates(typed: str, name: str) -> bool:
    return all(any(word.startswith(each) for word in name.split()) for each in typed.split())


def _play(line: Line, rulebook: Rulebook, state: State) -> Command:
    is_named = line.comes(_NAMED_KICK) or (
        state.next in KICKS_AT_GOAL and line.comes("[#0-9]+ ?[gnb]")
    )
    kicker = line.player() if is_named else None
    word = line.word(*CALLS)
    call = _call(word, rulebook, state)
    if word is None and state.next is Play.PUNT and state.phase is not Phase.LIVE:
        raise Refusal("A punt is next. Begin with k for the punt, or with go to go for it.")
    if call and word != "k" and not line.rest:
        return call
    lined_up = engine.apply(rulebook, state, call).after if call else state
    play: do.Result | TableTopCommand | None
    play = None if state.terms.has_board else read_tabletop(line, lined_up)
    if play and kicker is not None:
        raise Refusal("A slide names nobody. Enter it, and then type who.")
    play = play or read_result(line, lined_up, rulebook.settings, kicker)
    if isinstance(play, do.Result | RunPlay) and play.passer is UNSET:
        passer = crediting.remembered_passer(lined_up)
        play = play if passer is None else structs.replace(play, passer=passer)
    return CalledPlay(call, play) if call else play


def _call(word: str | None, rulebook: Rulebook, state: State) -> do.Call | None:
    if word is None or CALLS[word] is state.next or (word == "k" and state.next in KICKOFFS):
        return None
    overriding = do.Call(CALLS[word], override=True)
    is_forced = any(each.command == overriding for each in rulebook.candidates(state))
    return overriding if is_forced else do.Call(CALLS[word])
