"""The headline and the first sentence, which both follow from what kind of game it was."""

from itertools import takewhile

from companion.game.model.events import Ending

from .grammar import capitalized, in_words, period_in_words, sentence, spelled, times, with_article
from .story import ONE_SCORE, ROUT, Story

COMEBACK = 10


def headline(story: Story, prize: str = "") -> str:
    """`prize` is the competition that the game has won."""
    game, one, other = story.game, story.teams[story.ahead], story.teams[story.ahead.other]
    both = f"{one.in_headline} and {other.in_headline}"
    if game.forfeit:
        text = f"{one.does('beat')} {other.in_headline} by forfeit"
    elif not story.is_over and not any(each.play for each in game.plays):
        text = f"{one.does('host')} {other.in_headline}"
    elif not story.is_over:
        level = f"{both} tied {story.score}"
        text = f"{one.does('lead')} {other.in_headline} {story.score}" if story.margin else level
        text += " at half-time" if story.is_half_time else f" in {period_in_words(game.status)}"
    elif not story.margin:
        text = f"{both} play to {_tie(story)}"
    else:
        text = f"{one.does(_opening_of_win(story)[0])} {other.in_headline} {story.score}"
        text += f" in {_overtime(story)}" if story.overtimes else ""
    return capitalized(_apart(text, story) + (f" to win {prize}" if prize else ""))


def lead_sentence(story: Story) -> str:
    game, one, other = story.game, story.teams[story.ahead], story.teams[story.ahead.other]
    if game.forfeit:
        text = f"{one} took the win when {other} forfeited"
    elif not story.is_over:
        text = _so_far(story)
    elif story.margin:
        text = _opening_of_win(story)[1]
    else:
        text = _opening_of_tie(story)
    return sentence(_apart(text, story))


def _opening_of_win(story: Story) -> tuple[str, str]:
    """The headline's verb, and the sentence."""
    winner, loser, score = story.teams[story.ahead], story.teams[story.ahead.other], story.score
    beat, decider = f"beat {loser} {score}", story.decider
    deficit = story.biggest_lead(story.ahead.other)
    came_back = f"came from {spelled(deficit, 'point')} down"
    if story.overtimes:
        if deficit >= COMEBACK:
            return "rally past", f"{winner} {came_back} and {beat} in {_overtime(story)}"
        return story.one_of("outlast", "top"), f"{winner} needed {_overtime(story)} to {beat}"
    if decider and decider.lead_before <= 0 and story.is_last_play(decider):
        how = "kicked a field goal" if decider.line.ending is Ending.GOOD else "scored"
        return "edge", f"{winner} {how} on the last play of the game to {beat}"
    if deficit >= COMEBACK:
        return "rally past", f"{winner} {came_back} to {beat}"
    if not story.game.score[story.ahead.other]:
        return story.one_of("shut out", "blank"), f"{winner} shut out {loser} {score}"
    if story.margin >= ROUT:
        return story.one_of("rout", "roll past", "overwhelm"), _opening_of_rout(story)
    return _opening_of_ordinary_win(story)


def _opening_of_rout(story: Story) -> str:
    winner, loser, score = story.teams[story.ahead], story.teams[story.ahead.other], story.score
    run = [*takewhile(lambda each: each.side is story.ahead, story.scores)]
    if len(run) > 2:
        points = run[-1].after[story.ahead]
        return f"{winner} scored the first {points} points and beat {loser} {score}"
    return f"{winner} {story.one_of('ran away from', 'had too much for')} {loser}, winning {score}"


def _opening_of_ordinary_win(story: Story) -> tuple[str, str]:
    winner, loser, score = story.teams[story.ahead], story.teams[story.ahead.other], story.score
    verb = "edge" if story.margin <= 3 else story.one_of("beat", "top", "defeat")
    beat, lead, decider = f"beat {loser} {score}", story.biggest_lead(story.ahead), story.decider
    if decider is None:
        return verb, f"{winner} {beat}"
    if story.lead_changes >= 3:
        changes = times(story.lead_changes)
        return verb, f"{winner} {beat} in a game in which the lead changed hands {changes}"
    if story.margin <= ONE_SCORE < lead and story.scores[-1].side is not story.ahead:
        return "hold off", f"{winner} led by as many as {in_words(lead)} and held on to {beat}"
    if decider.lead_before <= 0 and 1 < decider.line.period == story.regular_periods:
        tie = "a tie" if decider.before.home else "a scoreless tie"
        how = "went ahead" if decider.lead_before else f"broke {tie}"
        return verb, f"{winner} {how} in {period_in_words(decider.line.period_name)} and {beat}"
    if story.biggest_lead(story.ahead.other):
        run = [*takewhile(lambda each: each.side is story.ahead, reversed(story.scores))]
        if len(run) > 1 and run[-1].lead_before < 0:
            points = run[0].after[story.ahead] - run[-1].before[story.ahead]
            return verb, f"{winner} scored the last {spelled(points, 'point')} to {beat}"
        return verb, f"{winner} came from behind to {beat}"
    return verb, f"{winner} never trailed on the way to {with_article(score)} win over {loser}"


def _opening_of_tie(story: Story) -> str:
    home, away = story.teams.home, story.teams.away
    if story.overtimes:
        extra = "Overtime" if story.overtimes == 1 else _overtime(story).capitalize()
        return f"{extra} could not separate {home} and {away}, who settled for {_tie(story)}"
    if story.scores and (deficit := story.biggest_lead(story.scores[-1].side.other)) >= COMEBACK:
        side = story.scores[-1].side
        came_back = f"{story.teams[side]} came from {deficit} points down"
        return f"{came_back} to earn {_tie(story)} with {story.teams[side.other]}"
    return f"{home} and {away} played to {_tie(story)}"


def _so_far(story: Story) -> str:
    game, one, other = story.game, story.teams[story.ahead], story.teams[story.ahead.other]
    if not any(each.play for each in game.plays):
        return f"The game between {one} and {other} has yet to kick off"
    if story.is_half_time and story.margin:
        return f"{one} took {with_article(story.score)} lead over {other} into half-time"
    if story.is_half_time:
        level = f"tied {story.score}" if game.score.home else "without a score"
        return f"{one} and {other} went into half-time {level}"
    when = period_in_words(game.status)
    if story.margin:
        return f"{one} led {other} {story.score} in {when}"
    return f"{one} and {other} were tied {story.score} in {when}"


def _tie(story: Story) -> str:
    return f"{with_article(story.score)} tie" if story.game.score.home else "a scoreless tie"


def _overtime(story: Story) -> str:
    names = {1: "overtime", 2: "double overtime", 3: "triple overtime"}
    return names.get(story.overtimes) or spelled(story.overtimes, "overtime")


def _apart(text: str, story: Story) -> str:
    """With a comma between the score and a name that ends in a digit."""
    before, score, after = text.rpartition(f" {story.score}")
    return f"{before},{score}{after}" if before[-1:].isdigit() else text
