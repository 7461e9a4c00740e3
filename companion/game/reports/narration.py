"""The play-by-play: each step in football English."""

from companion.game.football import words
from companion.game.model import commands as do
from companion.game.model.commands import KICKS, KICKS_AT_GOAL, TRIES, Choice, Play
from companion.game.model.events import Ending, GameEnded, PeriodEnded, PlayEnded
from companion.game.model.state import Phase, State, Step
from companion.game.tabletop.state import Remarked

NEWS = do.NewGame | do.Toss | do.Choose | do.Timeout | do.Correct | do.EndPeriod
CHOICES = {
    Choice.RECEIVE: "will receive",
    Choice.KICK: "will kick",
    Choice.GOAL: "will pick a goal",
    Choice.DEFER: "will defer",
}


def is_newsworthy(step: Step) -> bool:
    """Whether a step belongs in the play-by-play, or is only part of getting a play off."""
    if isinstance(step.command, do.Call):
        return step.command.override
    return step.event(PlayEnded) is not None or isinstance(step.command, NEWS)


def narrate(step: Step) -> str:
    """What happened, and any end of a period that it brought."""
    return " ".join(filter(None, (headline(step), _period_news(step))))


def headline(step: Step) -> str:
    if ended := step.event(PlayEnded):
        return _play(step.before, ended, step.after)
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
        case do.Choose(choice) if step.before.choosing:
            return f"{names[step.before.choosing]} {CHOICES[choice]}."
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
        case do.LooseBall():
            return "The ball is loose."
        case do.Whistle():
            return "The whistle blows."
        case do.Correct():
            return f"Correction: {_standing(step.after)}."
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


def _play(before: State, ended: PlayEnded, after: State) -> str:
    if ended.ending is Ending.PENALTY:
        sentences = [_penalty(before, ended)]
    elif before.next in KICKS_AT_GOAL | TRIES:
        sentences = _attempt(before, ended)
    elif before.next in KICKS:
        sentences = _kick(before, ended)
    else:
        sentences = _down(before, ended)
    sentences[:0] = ended.remarks
    if ended.first_down:
        sentences.append("First down.")
    if ended.on_downs:
        sentences.append("Turnover on downs.")
    if ended.points:
        sentences.append(f"{words.score_line(after)}.")
    return " ".join(sentences)


def _penalty(before: State, ended: PlayEnded) -> str:
    assert ended.offender
    foul = f": {ended.foul.replace('_', ' ')}" if ended.foul else ""
    flag = f"Flag on {before.names[ended.offender]}{foul}"
    if ended.yards:
        return f"{flag}, {words.yards(ended.yards)}{_place(before, ended, 'to')}."
    return f"{flag}."


def _attempt(before: State, ended: PlayEnded) -> list[str]:
    verdict = "good" if ended.ending is Ending.GOOD else "no good"
    sentences = [f"{before.names[before.possession]} {words.PLAY_NAMES[before.next]} is {verdict}."]
    if ended.lost_ball:
        sentences.append(f"{before.names[ended.holder]} ball{_place(before, ended, 'at')}.")
    return sentences


def _kick(before: State, ended: PlayEnded) -> list[str]:
    kick = f"{before.names[before.possession]} {words.PLAY_NAMES[before.next]}"
    holder = before.names[ended.holder]
    if ended.ending is not Ending.DOWN:
        return [f"{kick}.", _in_end_zone(before, ended)]
    if ended.holder is before.possession:
        return [f"{kick}, recovered by {holder}{_place(before, ended, 'at')}."]
    if ended.returned:
        return [f"{kick}, returned{_place(before, ended, 'to')}."]
    return [f"{kick}.", f"{holder} ball{_place(before, ended, 'at')}."]


def _down(before: State, ended: PlayEnded) -> list[str]:
    offense, holder = before.names[before.possession], before.names[ended.holder]
    lost = ended.lost_ball
    sentences = []
    if lost or ended.changed_hands:
        how = words.turnover_name(ended) + (" thrown" if ended.intercepted else "")
        sentences.append(f"{how} by {offense}{'' if lost else ', and won back'}.")
        if ended.ending is Ending.DOWN:
            sentences.append(f"{holder} ball{_place(before, ended, 'at')}.")
    elif ended.ending is Ending.DOWN:
        sentences.append(f"{offense} {_gain(before, ended)}.")
        if ended.fumbled and not ended.remarks:
            sentences.append("Fumbled, and recovered.")
    if ended.ending is not Ending.DOWN:
        sentences.append(_in_end_zone(before, ended))
    return sentences


def _gain(before: State, ended: PlayEnded) -> str:
    if ended.sacked:
        return f"quarterback sacked{_place(before, ended, 'at')}"
    if ended.yards is None:
        return "keep the ball"
    if ended.yards == 0:
        return "held for no gain"
    kind = "gain" if ended.yards > 0 else "lose"
    return f"{kind} {words.yards(ended.yards)}{_place(before, ended, 'to')}"


def _in_end_zone(before: State, ended: PlayEnded) -> str:
    holder = before.names[ended.holder]
    if ended.ending is Ending.TOUCHDOWN:
        distance = f", from {words.yards(ended.yards)} out" if ended.yards else ""
        return f"Touchdown, {holder}{distance}!"
    if ended.ending is Ending.SAFETY:
        return f"Safety: {holder} down in their own end zone."
    return f"Touchback: {holder} ball{_place(before, ended, 'at')}."


def _place(state: State, ended: PlayEnded, preposition: str) -> str:
    return "" if ended.spot is None else f" {preposition} {words.the_spot(state, ended.spot)}"


def _period_news(step: Step) -> str:
    if step.event(GameEnded):
        return f"Final: {words.score_line(step.after)}."
    return f"End of the {words.period_name(step.before)}." if step.event(PeriodEnded) else ""
