"""Lines typed at the referee's page, in both games."""

from itertools import cycle

import msgspec
from hypothesis import example, given
from hypothesis import strategies as st

from companion.base.commands import parse_command
from companion.game.catalog import GAME_COMMANDS
from companion.game.history.log import as_entries, write_log
from companion.game.reports.report import report
from companion.game.typed.examples import EXAMPLES
from companion.league.games.game_imports import from_log
from companion.table.reading import reading_of
from tests.fuzz.damage import fuzz, slow_fuzz
from tests.table.typist import alone, moments

LINES = [line for group in EXAMPLES for each in group.examples for line in each.typed]
WORDS = sorted({word for line in LINES for word in line.split()} | {"0", "50", "99", "999", "#"})
numbers = st.integers(1, 99)


@st.composite
def near_an_example(draw):
    words = draw(st.sampled_from(LINES)).split()
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 1))] = draw(
            st.lists(st.sampled_from(WORDS), max_size=2)
        )
    return words


@fuzz
@given(near_an_example() | st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=6))
@example(["fl", "a", "265"])
def test_any_line_at_any_moment_is_a_command_or_one_sentence(words):
    for table, gap in zip(moments(), cycle((" ", " ", ""))):
        reading = reading_of(gap.join(words), table)
        assert len(reading.words.splitlines()) == 1
        sent = msgspec.to_builtins(reading.command)
        assert sent is None or parse_command(sent, GAME_COMMANDS) == reading.command


@slow_fuzz
@given(near_an_example(), st.sampled_from(["  ", ", ", "\t", "\N{NO-BREAK SPACE}"]))
def test_capitals_and_spacing_change_nothing(words, gap):
    for table in moments():
        assert reading_of(f" {gap.join(words).upper()} ", table) == reading_of(
            " ".join(words), table
        )


@fuzz
@given(numbers, st.none() | numbers, st.integers(-9, 9), st.none() | numbers)
def test_a_down_gives_its_yards_to_the_players_that_it_names(first, receiver, yards, tackler):
    box = alone()
    spot = box.spot
    line = f"{first} {receiver or ''} {yards} {f't{tackler}' if tackler else ''}"
    command = reading_of(line, box.snapshot).command
    named = (command.passer, command.receiver) if receiver else (command.runner, None)
    assert named == (first, receiver) and (command.tackler or None) == tackler
    box.do(command)
    assert (box.spot, box.down) == (spot + (yards if box.possession == "home" else -yards), 2)


@slow_fuzz
@given(
    st.sampled_from(["solitaire", "pro", "tabletop"]),
    st.booleans(),
    st.lists(near_an_example(), min_size=40, max_size=40),
)
def test_what_is_read_is_accepted_and_its_log_tells_the_same_game(rules, track_ball, lines):
    box = alone("h; r", rules, track_ball=track_ball)
    for words in lines:
        if command := reading_of(" ".join(words), box.snapshot).command:
            box.do(command)
    history = box.snapshot.game.history
    again = from_log(write_log(as_entries(history)), {}).history
    assert report(again.steps) == report(history.steps)
