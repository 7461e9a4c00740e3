"""The play-by-play: each step in football English."""

import math
from collections.abc import Iterator

from companion.base.copying import replace
from companion.base.sides import Side
from companion.game.football import periods, words
from companion.game.football.periods import left_end
from companion.game.model import commands as do
from companion.game.model import old_rules
from companion.game.model.box_score import BoxScore
from companion.game.model.clocks import ClockName
from companion.game.model.commands import KICKS, Choice, Play
from companion.game.model.events import Credited, GameEnded, PeriodEnded, PlayEnded, PossessionBegan
from companion.game.model.players import NO_ROSTERS, Rosters
from companion.game.model.state import IN_PLAY, Phase, State, Step
from companion.game.tabletop.state import Remarked

from .play_words import PlayWords

NEWS = do.NewGame | do.Toss | do.Choose | do.Timeout | do.Correct | do.EndPeriod
CHOICES = {
    Choice.RECEIVE: "will receive",
    Choice.KICK: "will kick",
    Choice.GOAL: "will pick a goal",
    Choice.DEFER: "will defer",
}
ROUND_CHOICES = {Choice.RECEIVE: "will go first", Choice.KICK: "will go second"}


def is_newsworthy(step: Step) -> bool:
    """Whether a step belongs in the play-by-play, or is only part of getting a play off."""
    if isinstance(step.command, do.Call):
        return step.command.override
    return step.event(PlayEnded) is not None or isinstance(step.command, NEWS)


def narrate(step: Step, rosters: Rosters = NO_ROSTERS) -> str:
    """What happened, and any end of a period that it brought."""
    news = (headline(step, rosters), _period_news(step), _what_follows(step))
    return " ".join(filter(None, news))


def latest_words(play: Step, now: State, rosters: Rosters = NO_ROSTERS) -> str:
    """The last play, unless a correction has since made its score or its final untrue."""
    was_reopened = play.after.winner and not now.winner
    if now.score == play.after.score and not was_reopened:
        return narrate(play, rosters)
    return f"{'Final, as corrected' if now.winner else 'Corrected'}: {words.score_line(now)}."


def undo_words(step: Step, rosters: Rosters = NO_ROSTERS) -> str:
    """Just what an undo of this step takes back, and a redo brings again."""
    if isinstance(step.command, do.Correct):
        return f"Correction: {correction_words(step.before, step.after)}."
    ended = step.event(PlayEnded)
    if ended and step.before.action.stage:  # the last part of a play
        remark = step.event(Remarked)
        return (
            remark.sentence
            if remark
            else " ".join(PlayWords(step.before, ended, rosters).sentences())
        )
    return headline(step, rosters)


def headline(step: Step, rosters: Rosters = NO_ROSTERS) -> str:
    if ended := step.event(PlayEnded):
        score = [f"{words.score_line(step.after)}."] if ended.points else []
        sentences = PlayWords(step.before, ended, rosters).sentences()
        return " ".join((*ended.remarks, *sentences, *score))
    if credited := step.event(Credited):
        told = PlayWords(replace(step.before, spot=None), credited.ended, rosters)
        return " ".join(("Credit:", *told.sentences()))
    if remarks := [event.sentence for event in step.events if isinstance(event, Remarked)]:
        return remarks[-1]
    return _announcement(step)


def _announcement(step: Step) -> str:  # noqa: C901 (a flat table)
    names = step.before.names
    match step.command:
        case do.NewGame():
            return f"New game: {names.away} at {names.home}, {step.after.rule_set} rules."
        case do.Toss(winner):
            return f"{names[winner]} won the toss."
        case do.Choose(_, goal) if goal and step.before.choosing:
            return f"{names[step.before.choosing]} will defend the {goal} goal."
        case do.Choose(choice) if step.before.choosing:
            choices = ROUND_CHOICES if step.before.in_rounds else CHOICES
            return f"{names[step.before.choosing]} {choices[choice]}."
        case do.Call(play) if play is step.before.next:
            return "The kicker's clock starts again."
        case do.Call(play, override):
            note = " The referee overrides the forced punt." if override else ""
            return f"{names[step.before.possession]} will line up for {_a(play)}.{note}"
        case do.StartClocks():
            return "The clock starts." if step.after.phase is Phase.BETWEEN else "The teams set up."
        case do.Ready(side):
            return f"{names[side]} set."
        case do.Timeout(side):
            return f"Time-out, {names[side]}: {step.after.timeouts[side]} left."
        case do.Resume():
            return "The time-out ends early."
        case do.Snap():
            return "The kick is away." if step.before.next in KICKS else "The ball is snapped."
        case do.Carrier(side):
            return f"{names[side]} ball."
        case do.TakeBack(side):
            return f"{names[side]} take back their claim to the ball."
        case do.LooseBall():
            return "The ball is loose."
        case do.Whistle():
            return "The whistle blows."
        case do.Correct():
            return f"Correction: {_standing(step.after)}."
        case do.FinalScore(_, forfeit):
            how = f", forfeited by {names[forfeit]}" if forfeit else ""
            return f"Result entered: {words.score_line(step.after)}{how}."
        case BoxScore():
            return "Box score entered."
        case do.OpenGame():
            return f"Reopened: {names.away} at {names.home}."
        case do.EndPeriod():
            return "Time is called."
    return ""


def _a(play: Play) -> str:
    return f"{'an' if play is Play.EXTRA_POINT else 'a'} {words.PLAY_NAMES[play]}"


def _standing(state: State) -> str:
    facts = [words.score_line(state), words.period_name(state)]
    if state.phase not in (Phase.TOSS, Phase.FINAL):
        facts.append(f"{state.names[state.possession]} ball, {words.situation(state)}")
    return "; ".join(facts)


def _period_news(step: Step) -> str:
    if step.event(GameEnded):
        return f"Final: {words.score_line(step.after)}."
    if not step.event(PeriodEnded):
        return ""
    name = words.period_name(step.before)
    return f"End of {'the ' if name[0].isdigit() else ''}{name.lower()}."


def _what_follows(step: Step) -> str:
    after = step.after
    if began := step.event(PossessionBegan):
        where = "" if after.spot is None else f" at {words.the_spot(after, after.spot)}"
        return f"{after.names[began.side]} begin their possession{where}."
    if not step.event(PeriodEnded) or old_rules.BREAKS_ARE_NOT_NARRATED.holds_in(after.format):
        return ""
    if periods.opens_second_half(after):
        return f"Half-time: {words.score_line(after)}."
    has_changed_ends = left_end(after) is not left_end(step.before)
    return "The teams change ends." if has_changed_ends else ""


def correction_words(before: State, after: State) -> str:
    """Such as "Bears score from 6 to 7; plays run from 3 to 4"."""
    changed = [
        f"{name} to {now}" if was is None else f"{name} from {was} to {now}"
        for (name, was), (_, now) in zip(_facts(before), _facts(after), strict=True)
        if now is not None and now != was
    ]
    return "; ".join(changed) or "nothing changed"


def _facts(state: State) -> Iterator[tuple[str, object]]:
    for side in Side:
        yield f"{state.names[side]} score", state.score[side]
    for side in Side:
        yield f"{state.names[side]} time-outs", state.timeouts[side]
    yield "period", words.period_name(state)
    yield "plays run", state.plays_run
    left = state.left(ClockName.GAME)
    yield "game clock", None if left is None else "{}:{:02}".format(*divmod(math.ceil(left), 60))
    in_play, (holder, spot) = state.phase in IN_PLAY, state.ball
    yield "possession", state.names[holder] if in_play else None
    yield "down", words.down_and_distance(state) if in_play else None
    yield "spot", words.spot_name(state, spot) if in_play and spot is not None else None
