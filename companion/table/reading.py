"""A typed line's command, tried on a copy of the game and told in words."""

from msgspec import Struct

from companion.base.commands import Command
from companion.base.errors import Refusal
from companion.game.catalog import CalledPlay, GameCommand
from companion.game.football import words
from companion.game.model.commands import Pause, Redo, Resume, Undo
from companion.game.model.events import PlayEnded
from companion.game.model.state import IN_PLAY
from companion.game.reports.narration import narrate, undo_words
from companion.game.typed.parser import Form, parse_typed

from .messages import TableSnapshot
from .no_box import as_logged
from .offers import flipped


class Reading(Struct, frozen=True):
    """With no `command` and no `form`, the words say why the line cannot be entered."""

    words: str
    next: str | None = None  # how a play would leave the ball
    command: GameCommand | None = None
    form: Form | None = None


FORM_WORDS = {
    Form.NEW_GAME: "Open the form for a new game.",
    Form.CORRECTIONS: "Open the form that corrects the game.",
    Form.NAMES: "Name the players of the last play.",
    Form.POST: "Open this game's post.",
    Form.REPLAY: "Open the replay of the last play.",
}


def reading_of(text: str, table: TableSnapshot) -> Reading:
    try:
        read = parse_typed(text, table.context.rulebook, table.context.state)
        if isinstance(read, Form):
            return Reading(FORM_WORDS[read], form=read)
        assert isinstance(read, GameCommand)
        return Reading(*_told(read, table), command=read)
    except Refusal as refusal:
        return Reading(str(refusal))


def _told(command: Command, table: TableSnapshot) -> tuple[str, str | None]:
    """Raises Refusal."""
    context, game = table.context, table.game
    if isinstance(command, Undo | Redo):
        verb, step = ("Undo", table.to_undo) if command == Undo() else ("Redo", table.to_redo)
        if step is None:
            raise Refusal(f"There is nothing to {verb.lower()}.")
        return f"{verb}: {undo_words(step, game.rosters)}", None
    history = game.history.copy()
    logged = command if context.has_box else as_logged(command, context.state)
    tried = flipped(logged, lambda: "HT")
    history.do(tried, game.t(table.now))
    if tried != logged:
        return "The box flips the coins.", None
    if isinstance(command, Pause) or (isinstance(command, Resume) and context.state.paused):
        return "Pause the game." if history.paused else "Resume the game.", None
    step = history.steps[-1]
    told = narrate(step, game.rosters)
    if isinstance(command, CalledPlay) and command.call.override:
        told = f"The forced punt is overridden. {told}"
    after = step.after
    if step.event(PlayEnded) and after.phase in IN_PLAY:
        return told, f"{after.names[after.possession]}: {words.situation(after)}"
    return told, None
