"""What passes over the display for a moment."""

from companion.game.history.steps import Step
from companion.game.model.commands import Redo, Undo
from companion.game.model.state import State
from companion.game.reports.narration import headline
from companion.panel.screen import Notice
from companion.panel.sounds import takeaway

TOO_LONG = Notice("TOO LONG", "One press may run the board no longer. Let go of the switch.")
RESTARTED = Notice("RESTART", "The board's guard was restarted, so the game is paused.", seconds=5)
DROPPED = Notice("DROPPED", "The last reading has been dropped.")
GOODBYE = Notice("GOODBYE", "The box is shutting down.")


def address(address_and_passcode: str) -> Notice:
    sentence = "The box is showing its address and passcode. Tap Back to put them away."
    return Notice(address_and_passcode, sentence, mirrored="SEE BOX", seconds=60)


def travelled(command: Undo | Redo, step: Step) -> Notice:
    word = "Undone" if isinstance(command, Undo) else "Redone"
    return Notice(word.upper(), f"{word}: {headline(step)}")


def news(before: State, after: State) -> Notice | None:
    """What a command did that the display would not show: a flip, or a turnover in mid-play."""
    ended = after.plays_ended > before.plays_ended
    action = after.recap.action if ended and after.recap else after.action
    if action.flipped and action.story != before.action.story:
        return Notice(" V ".join(action.flipped), action.story[-1])
    if taker := takeaway(before, after):
        return Notice(f"{taker.upper()} HAS", f"{after.names[taker]} ball.")
    return None
