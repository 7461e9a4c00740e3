"""What can be typed: the list on the referee's page, and in the manual."""

from typing import Literal

from msgspec import Struct

from companion.game.model.commands import KICKOFFS, KICKS_AT_GOAL, Play


class Example(Struct, frozen=True):
    typed: list[str]
    meaning: str
    hint_at: list[str]  # when an empty line shows it: at a Play, a toss, choice, flip or final


class ExampleGroup(Struct, frozen=True):
    title: str
    game: Literal["electric", "tabletop"] | None  # None for both
    examples: list[Example]


def _example(typed: str, meaning: str, *hint_at: str) -> Example:
    return Example(typed.split(" | "), meaning, list(hint_at))


EXAMPLES = [
    ExampleGroup(
        "A down",
        "electric",
        [
            _example("22 7", "#22 runs for 7", Play.SCRIMMAGE),
            _example("12 80 15", "#12 passes to #80 for 15", Play.SCRIMMAGE),
            _example("i | 12 i", "Incomplete"),
            _example(
                "22 -3 | 22 a35 | 22 td", "A loss; to the away team's 35 (h is home); a touchdown"
            ),
            _example("7 | r 7 | p 15", "A gain, a run or a pass, with nobody named"),
            _example("p 80 15", "The same passer again, to #80"),
            _example("s | 22 sf", "A sack, with its loss if the rules ask; a safety"),
            _example("x 24 a30 a45", "Intercepted by #24 at the away 30, and returned to the 45"),
            _example("22 7 f 55 | 22 7 f 55 10", "Fumbled, and #55 recovers; and returns it 10"),
            _example("22 7 f own", "Fumbled, and kept"),
            _example("22 7 t55 | 22 7 o", "Tackled by #55; out of bounds"),
        ],
    ),
    ExampleGroup(
        "A kickoff or punt",
        "electric",
        [
            _example("k", "No return", *sorted(KICKOFFS), Play.PUNT),
            _example("k 22 18", "#22 returns it 18", *sorted(KICKOFFS), Play.PUNT),
            _example(
                "3 k 22 a30 a42", "#3 kicks; #22 catches it at the away 30, and gets to the 42"
            ),
            _example("k own a45", "The kickers recover"),
            _example(
                "k b 55 h12", "Blocked by #55, and lost at the home 12; b 55 own if it is kept"
            ),
            _example("go 22 7", "Go for it instead"),
        ],
    ),
    ExampleGroup(
        "Table Top",
        "tabletop",
        [
            _example(
                "k 40 | k a25",
                "The puck slides 40; or to the away 25 (h is home)",
                *sorted(KICKOFFS),
                Play.PUNT,
            ),
            _example(
                "k tb | k o a25 | k off",
                "In the end zone; out; off the mat",
                *sorted(KICKOFFS),
                Play.PUNT,
            ),
            _example(
                "ir 4 | 12 80 sp 12 brk",
                "The play (ir, or, md, sp, lp) and its formula",
                Play.SCRIMMAGE,
            ),
            _example("ir 53 ht", "With a chart: the defense and the coins"),
            _example("22 7 | 12 80 15 | i", "A run, a pass or an incompletion that you worked out"),
            _example(
                "hh | ht tt | box",
                "A flip; the runner's and the other's; the box flips",
                "flip",
                Play.TWO_POINT,
            ),
        ],
    ),
    ExampleGroup(
        "A field goal or try",
        None,
        [
            _example("g | n", "Good; no good", *sorted(KICKS_AT_GOAL), Play.TWO_POINT),
            _example("fg g | 3 fg n", "A field goal is good; #3 misses one"),
            _example("b 55", "The extra point is blocked by #55"),
            _example("two g | two n", "Two points; the try fails"),
            _example("punt | fg | two | go", "Only the call, before the set-up"),
        ],
    ),
    ExampleGroup(
        "The game",
        None,
        [
            _example("h | a", "Home or away won the toss", "toss"),
            _example(
                "r | k | d | left | right", "Receive; kick; defer; defend that goal", "choice"
            ),
            _example(
                "fl h off | fl a 15 first",
                "A flag on home for offside; on away for 15 and a first down",
            ),
            _example("to h | resume", "A time-out; its end"),
            _example("c | set h | snap", "Start the clocks; home is set; the snap"),
            _example("u | redo | pause | end", "Undo; redo; pause; end a timed period"),
            _example("who | fix", "Name the last play's players; correct the game"),
            _example("replay", "The camera's clip of the last play"),
            _example("new", "A new game", "final"),
            _example("post", "The game's post", "final"),
        ],
    ),
]
