"""The play-by-play: each step in football English."""

from companion.game.football import words
from companion.game.history.steps import Step
from companion.game.model import commands as do
from companion.game.model.commands import KICKS, KICKS_AT_GOAL, TRIES, Choice, Play
from companion.game.model.state import Ending, Phase, Recap, State

NEWS = do.NewGame | do.Toss | do.Choose | do.Timeout | do.Correct | do.EndPeriod
CHOICES = {
    Choice.RECEIVE: "will receive",
    Choice.KICK: "will kick",
    Choice.GOAL: "will pick a goal",
    Choice.DEFER: "will defer",
}


def ends_a_play(step: Step) -> bool:
    return step.after.plays_ended > step.before.plays_ended


def is_newsworthy(step: Step) -> bool:
    """Whether a step belongs in the play-by-play, or is only part of getting a play off."""
    if isinstance(step.command, do.Call):
        return step.command.override
    return ends_a_play(step) or isinstance(step.command, NEWS)


def narrate(step: Step) -> str:
    """What happened, and any end of a period that it brought."""
    return " ".join(filter(None, (headline(step), _period_news(step))))


def headline(step: Step) -> str:
    if ends_a_play(step) and step.after.recap:
        return _play(step.before, step.after.recap, step.after)
    if len(step.after.action.story) > len(step.before.action.story):
        return step.after.action.story[-1]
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


def _play(before: State, recap: Recap, after: State) -> str:
    if recap.ending is Ending.PENALTY:
        sentences = [_penalty(before, recap)]
    elif before.next in KICKS_AT_GOAL | TRIES:
        sentences = _attempt(before, recap)
    elif before.next in KICKS:
        sentences = _kick(before, recap)
    else:
        sentences = _down(before, recap)
    sentences[:0] = recap.action.story
    if recap.first_down:
        sentences.append("First down.")
    if recap.on_downs:
        sentences.append("Turnover on downs.")
    if recap.points:
        sentences.append(f"{words.score_line(after)}.")
    return " ".join(sentences)


def _penalty(before: State, recap: Recap) -> str:
    assert recap.offender
    foul = f": {recap.foul.replace('_', ' ')}" if recap.foul else ""
    flag = f"Flag on {before.names[recap.offender]}{foul}"
    if recap.yards:
        return f"{flag}, {words.yards(recap.yards)}{_place(before, recap, 'to')}."
    return f"{flag}."


def _attempt(before: State, recap: Recap) -> list[str]:
    verdict = "good" if recap.ending is Ending.GOOD else "no good"
    sentences = [f"{before.names[before.possession]} {words.PLAY_NAMES[before.next]} is {verdict}."]
    if recap.holder is before.defense:
        sentences.append(f"{before.names[recap.holder]} ball{_place(before, recap, 'at')}.")
    return sentences


def _kick(before: State, recap: Recap) -> list[str]:
    kick = f"{before.names[before.possession]} {words.PLAY_NAMES[before.next]}"
    holder = before.names[recap.holder]
    if recap.ending is not Ending.DOWN:
        return [f"{kick}.", _in_end_zone(before, recap)]
    if recap.holder is before.possession:
        return [f"{kick}, recovered by {holder}{_place(before, recap, 'at')}."]
    if recap.returned:
        return [f"{kick}, returned{_place(before, recap, 'to')}."]
    return [f"{kick}.", f"{holder} ball{_place(before, recap, 'at')}."]


def _down(before: State, recap: Recap) -> list[str]:
    offense, holder = before.names[before.possession], before.names[recap.holder]
    lost = recap.holder is before.defense
    sentences = []
    if lost or recap.action.changed_hands:
        how = words.turnover_name(recap) + (" thrown" if recap.action.intercepted else "")
        sentences.append(f"{how} by {offense}{'' if lost else ', and won back'}.")
        if recap.ending is Ending.DOWN:
            sentences.append(f"{holder} ball{_place(before, recap, 'at')}.")
    elif recap.ending is Ending.DOWN:
        sentences.append(f"{offense} {_gain(before, recap)}.")
        if recap.action.fumbled and not recap.action.story:
            sentences.append("Fumbled, and recovered.")
    if recap.ending is not Ending.DOWN:
        sentences.append(_in_end_zone(before, recap))
    return sentences


def _gain(before: State, recap: Recap) -> str:
    if recap.sacked:
        return f"quarterback sacked{_place(before, recap, 'at')}"
    if recap.yards is None:
        return "keep the ball"
    if recap.yards == 0:
        return "held for no gain"
    kind = "gain" if recap.yards > 0 else "lose"
    return f"{kind} {words.yards(recap.yards)}{_place(before, recap, 'to')}"


def _in_end_zone(before: State, recap: Recap) -> str:
    holder = before.names[recap.holder]
    if recap.ending is Ending.TOUCHDOWN:
        distance = f", from {words.yards(recap.yards)} out" if recap.yards else ""
        return f"Touchdown, {holder}{distance}!"
    if recap.ending is Ending.SAFETY:
        return f"Safety: {holder} down in their own end zone."
    return f"Touchback: {holder} ball{_place(before, recap, 'at')}."


def _place(state: State, recap: Recap, preposition: str) -> str:
    return "" if recap.spot is None else f" {preposition} {words.the_spot(state, recap.spot)}"


def _period_news(step: Step) -> str:
    before, after = step.before, step.after
    if after.phase is Phase.FINAL and before.phase is not Phase.FINAL:
        return f"Final: {words.score_line(after)}."
    if after.period > before.period and not isinstance(step.command, do.Correct):
        return f"End of the {words.period_name(before)}."
    return ""
