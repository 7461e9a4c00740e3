"""Seeded random games under every shipped rule set."""

import random
from contextlib import closing
from datetime import UTC, datetime

import msgspec
import pytest

from companion.base.display_text import WIDTH
from companion.daemon.records import SCHEMA
from companion.game.api import game_state
from companion.game.catalog import SHIPPED
from companion.game.football.engine import LegalOffers, apply
from companion.game.history.log import read_log, replay, write_log
from companion.game.model.commands import KICKS, Redo, Undo
from companion.game.model.field import yards_to_goal
from companion.game.model.state import IN_PLAY
from companion.game.reports.report import report
from companion.game.storage import rows
from companion.store import database
from companion.table.panel.words import offer_word
from tests.game.harness import Game
from tests.game.random_play import play_a_game
from tests.game.test_tabletop import chart_of

VARIATIONS = [
    *((name, {}) for name in SHIPPED),
    ("league", {"track_ball": False}),
    ("league", {"periods": 2, "plays_per_period": 1, "longest_field_goal_yards": 117}),
    ("shootout", {"track_ball": False}),
    ("pro", {"plays_per_period": 3, "fouls": {"grounding": {"yards": 5, "loss_of_down": True}}}),
    ("league", {"possessions_per_side": 3, "possession_yard_line": 95, "overtime_plays": 2}),
    (
        "league",
        {"periods": 2, "plays_per_period": 1, "overtime_periods": 0, "overtime_seconds": 60},
    ),
    ("timed", {"period_seconds": 1, "overtime_format": "possessions", "overtime_periods": 3}),
    ("timed", {"period_seconds": 1, "overtime_plays": 1, "overtime_periods": 4}),
    ("club", {"plays_per_period": 4, "kickoff_yard_line": 99, "punt_yards": 1, "sack_yards": 50}),
    ("tabletop", {"track_ball": False, "periods": 4}),
    ("tabletop", {"chart": chart_of("9 I-COP BRK")}),
]


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.release)])
@pytest.mark.parametrize(("rules", "settings"), VARIATIONS)
def test_a_random_game(rules, settings, seed, tmp_path):
    game = Game(rules, **settings)

    def check(before):
        after = game.state
        gains = sorted((after.score.home - before.score.home, after.score.away - before.score.away))
        assert gains[0] == 0
        assert gains[1] in (0, 1, 2, 3, 6)
        if after.phase in IN_PLAY and after.terms.track_ball:
            assert 0 < after.spot < 100
            assert after.down is None or 1 <= after.down <= 4
            assert after.to_go is None or 0 < after.to_go <= yards_to_goal(
                after.possession, after.spot
            )
        if after.in_rounds and after.phase in IN_PLAY:
            assert after.next not in KICKS
        for offer in game.offers:
            apply(game.rulebook, after, offer.command)
            assert len(offer_word(offer, after)) <= WIDTH
        question = "step" if after.phase == "toss" else "result"
        answers = [offer for offer in game.offers if offer.group == question]
        assert LegalOffers(game.rulebook, after).answers() == answers
        if game.games.step_to_undo():
            assert game.do(Undo(), Redo()).state == after

    play_a_game(game, random.Random(seed), check, runs_board=True)

    log = write_log((t, msgspec.to_builtins(command)) for t, command, _ in game.history.log)
    played = list(replay(read_log(log.splitlines(), rule_sets={})))
    assert not any(line.refused for line in played)
    again = played[-1].games
    assert game_state(again.state(game.time), again.current.history) == game_state(
        game.state, game.history
    )
    with closing(database.connect(database.prepare(tmp_path, SCHEMA), writing=True)) as connection:
        rows.write_game(connection, game.games.current, datetime.now(UTC))
        assert rows.read_game(connection, game.games.current.id).history.steps == game.history.steps
    record = report(game.history.steps)
    assert sum(period.home for period in record.line_score) == game.score.home
    assert all(drive.result for drive in record.drives)
    assert all(play.words for play in record.plays)
