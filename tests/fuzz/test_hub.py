"""What a hub and its tables say to each other."""

from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.base.commands import parse_command
from companion.base.errors import BadInput, Refusal
from companion.base.sides import PerSide
from companion.base.text import has_controls
from companion.game.catalog import SHIPPED, with_defaults
from companion.game.history.log import write_log
from companion.game.model.commands import NewGame
from companion.game.reports.report import report
from companion.hub import messages
from companion.hub.hall import HallPlan
from companion.hub.inbox import Inbox
from companion.hub.member.routes import _address_and_host
from companion.hub.registry import JoinedTable, Registry
from companion.hub.rows import HallRecord
from companion.league.games.game_imports import from_log
from companion.league.league import League
from companion.league.teams.next_game import NextGameLimits
from companion.table.panel.context import TABLE_COMMANDS, UpNext
from companion.weighin.valid_readings import Owner, weigh_in_for
from companion.weighin.weight_limit import Limit
from companion.weighin.weights import Weights
from tests.fuzz.damage import fuzz, refused_clearly, spoiled
from tests.game.random_play import seeded_game
from tests.table.panel.rig import Rig

LOG = write_log((t, msgspec.to_builtins(c)) for t, c, _ in seeded_game().history.log[:25]).encode()


def weighed_table():
    box = Rig()
    box.do(
        parse_command(
            {"do": "type_weight", "side": "home", "grams": "2.9", "number": 12}, TABLE_COMMANDS
        )
    )
    return box


WEIGHED = weighed_table()
NAMES = PerSide("Bears", "Lions")
MATCHUP = with_defaults(NewGame(home="Bears", away="Lions", matchup="c0ffee00-0-1"), SHIPPED)
ORDERS = messages.Orders(7, messages.Assignment(MATCHUP, "Cup", "Final", NAMES), {"a-uid": 3}, v=1)
REPORT = messages.TableReport("a-games-uid", 3, True, NAMES, LOG.decode(), v=1)
SCORE = messages.LiveScore(messages.live_game(WEIGHED.snapshot, 1, 9.0), v=1)
COPIES = messages.Copies({"bears": WEIGHED.desk.weigh_ins.weights["main home"]}, v=1)


@pytest.mark.parametrize(("key", "shown"), [("do\n", r"do\n"), ("do\u2028", r"do\u2028")])
def test_a_complaint_about_an_odd_key_in_a_message_is_one_line(key, shown):
    payload = msgspec.json.encode(ORDERS).replace(b'"do"', msgspec.json.encode(key), 1)
    with pytest.raises(BadInput) as complaint:
        messages.read_message(payload, messages.Orders)
    assert f"unknown field `{shown}`" in str(complaint.value)


@fuzz
@given(spoiled(ORDERS))
def test_a_hubs_orders(payload):
    orders = refused_clearly(messages.read_message, payload, messages.Orders)
    if given := orders and orders.assignment:
        box = Rig()
        box.up_next = UpNext(given.game, "", NAMES, given.short_names, given.not_cleared)
        with suppress(BadInput, Refusal):
            box.give(box.choices).do(given.game)
        assert box.view["phase"] == "toss"


@fuzz
@given(spoiled(SCORE), spoiled(messages.Presence(True, v=1)))
def test_a_tables_score_and_presence(score, presence):
    inbox = Inbox()
    for subject, payload in (("status", presence), ("live", score)):
        refused_clearly(inbox.hear, "table", subject, payload, 0.0)
    registry = Registry(tables={"table": JoinedTable("Table 1", "")})
    plan = HallPlan(League(), Weights(), NextGameLimits(League, dict), registry, HallRecord())
    assert msgspec.json.encode(plan.hall(inbox.sightings, 1.0))


@fuzz
@given(spoiled(REPORT))
def test_a_tables_report(payload):
    sent = refused_clearly(messages.read_message, payload, messages.TableReport)
    if game := sent and refused_clearly(from_log, sent.log, {}):
        assert report(game.history.steps).status


@fuzz
@given(spoiled(COPIES))
def test_weights_from_another_box(payload):
    if copies := refused_clearly(messages.read_message, payload, messages.Copies):
        weights = WEIGHED.desk.weigh_ins.weights.merged_with(copies.weights)
        team = weigh_in_for(weights, Owner(("bears", "main home"), "Bears", Limit()))
        assert not team.cleared(Limit())


ADDRESS_PARTS = [
    "http://",
    "https://",
    "hub",
    ".",
    "10.0.0.7",
    ":",
    "8630",
    "/",
    "[",
    "::1",
    "]",
    "@",
]


@fuzz
@given(st.lists(st.sampled_from(ADDRESS_PARTS) | st.text(max_size=2), max_size=6).map("".join))
def test_a_typed_address_is_refused_or_names_one_host(typed):
    """It is only read. Nothing is looked up or sent."""
    if read := refused_clearly(_address_and_host, typed):
        assert _address_and_host(read[0]) == read and not has_controls(read[0])
