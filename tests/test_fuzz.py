"""Every parser ends in a result or a clear refusal. `make fuzz` runs these for much longer."""

import json
import os
from contextlib import suppress
from itertools import cycle

import msgspec
import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.base.commands import name_of, parse_command, parse_object
from companion.base.errors import BadInput, Refusal
from companion.base.sides import PerSide
from companion.game.catalog import GAME_COMMANDS, SHIPPED, as_fields, with_defaults
from companion.game.history.log import read_log, replay, write_log
from companion.game.model.commands import NewGame
from companion.game.reports.report import report
from companion.game.rule_sets.files import read_catalog
from companion.game.rule_sets.sheets import read_chart
from companion.game.tabletop.formula import parse_formula
from companion.game.typed.examples import EXAMPLES
from companion.hub import messages
from companion.hub.hall import HallPlan
from companion.hub.inbox import Inbox
from companion.hub.registry import JoinedTable, Registry
from companion.hub.rows import HallRecord
from companion.league.competitions.schedule_sheet import schedule_importer
from companion.league.competitions.teams_sheet import entrants_importer
from companion.league.games.game_imports import from_log
from companion.league.league import League
from companion.league.teams.next_game import NextGameLimits
from companion.sheets.importing import SheetUpload
from companion.table.panel.context import TABLE_COMMANDS, UpNext
from companion.table.reading import reading_of
from companion.weighin.scale.decoder import Decoder
from companion.weighin.scale.profiles import PROFILES
from companion.weighin.sheets import read_roster
from companion.weighin.valid_readings import Owner, weigh_in_for
from companion.weighin.weight_limit import Limit
from companion.weighin.weights import Weights
from tests.game.random_play import seeded_game
from tests.game.rule_sets.charts import filled_chart
from tests.league.competitions.organizer import LISTED, SINGLE, Organizer
from tests.table.panel.rig import Rig
from tests.table.typist import moments
from tests.weighin.scale.fakes import frame

fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "100")))

LEAGUE = Organizer(("Owls", "Jets"), LISTED, SINGLE)
ROSTER = b'No.,Pos,Player,Weight (g),Stationary\n#12,QB,"Ortiz, Sam",3.4,yes\n55,C,Pat,"2,6 g",no\n'
LOG = write_log((t, msgspec.to_builtins(c)) for t, c, _ in seeded_game().history.log[:25]).encode()
PIECES = [
    b'"',
    b",",
    b";",
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"-",
    b"9" * 5000,
    b"1e999",
    b"\xe2\x80\xa8",
]
WORDS = [
    *(
        "home",
        "away",
        "HH",
        "TH",
        "box",
        "5-3",
        "field",
        "out",
        "punt",
        "two_point",
        "sack",
        "good",
    ),
    *("touchdown", "delay_of_game", "receive", "long_pass", "9 BRK", "tabletop", "2.9", "1e9999"),
]
scalars = st.one_of(
    st.sampled_from([*WORDS, 0, 1, 4, 50, 99, 100, 0.1, 10**30, True]),
    st.integers(),
    st.floats(),
    st.text(max_size=8),
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=3,
)
set_keys = sorted({key for shipped in SHIPPED.values() for key in as_fields(shipped.settings)})


@st.composite
def damaged(draw, sample):
    for _ in range(draw(st.integers(1, 4))):
        at, cut = draw(st.integers(0, len(sample))), draw(st.integers(0, 6))
        piece = draw(st.sampled_from(PIECES) | st.binary(max_size=3))
        sample = sample[:at] + piece + sample[at + cut :]
    return sample


@st.composite
def commands(draw, kinds):
    kind = draw(st.sampled_from(kinds))
    fields = dict.fromkeys(kind.__struct_fields__, st.sampled_from(WORDS) | values)
    return {"do": name_of(kind), **draw(st.fixed_dictionaries({}, optional=fields))}


@st.composite
def altered(draw, message):
    """Still JSON, with a few of its values changed."""
    fields = json.loads(msgspec.json.encode(message))
    places = list(places_in(fields))
    for place in draw(st.sets(st.integers(0, len(places) - 1), min_size=1, max_size=2)):
        holder, key = places[place]
        holder[key] = draw(st.none() | values)
    return json.dumps(fields).encode()


def places_in(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from places_in(value)


def spoiled(message):
    return altered(message) | damaged(msgspec.json.encode(message))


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


def refused_clearly(read, *arguments):
    """The result, or None after a complaint of one line."""
    try:
        return read(*arguments)
    except BadInput as error:
        assert len(str(error).splitlines()) == 1  # noqa: PT017
        return None


@fuzz
@given(st.sampled_from(list(PROFILES)), st.data())
def test_scale_frames(profile, data):
    content = data.draw(damaged(frame(profile, "2.95") * 2))
    for decoded in Decoder(PROFILES[profile]).feed(content):
        grams = decoded.reading and decoded.reading.grams
        assert grams is None or grams.is_finite()


@fuzz
@given(st.text("0123456789()+-\u2212 @/=HTBRKFICOPSLß\n") | st.text())
def test_formulas(written):
    with suppress(ValueError):
        formula = parse_formula(written)
        assert str(parse_formula(str(formula))) == str(formula)


TYPED = sorted({w for g in EXAMPLES for each in g.examples for t in each.typed for w in t.split()})


@fuzz
@given(st.lists(st.sampled_from([*TYPED, "0", "999", "#"]) | st.text(max_size=2), max_size=6))
def test_typed_plays(words):
    for table, gap in zip(moments(), cycle((" ", " ", ""))):
        reading = reading_of(gap.join(words), table)
        assert len(reading.words.splitlines()) == 1
        sent = msgspec.to_builtins(reading.command)
        assert sent is None or parse_command(sent, GAME_COMMANDS) == reading.command


@fuzz
@given(damaged(ROSTER))
def test_rosters(content):
    roster = refused_clearly(read_roster, content, "roster")
    assert roster is None or roster.figures


@fuzz
@given(damaged(b"Week,Home,Score,Away,Score\nR1,Owls,21,Jets,F\n2,Jets,0,Owls,3 (OT)\n"))
def test_schedules(content):
    importer = schedule_importer(LEAGUE.draw, LEAGUE.names)
    imported = refused_clearly(importer.accepted, SheetUpload(content, "schedule"))
    assert imported is None or imported.changes or imported.warnings


@fuzz
@given(damaged(b"Seed,Team,Pool\n2,Owls,A\n1,Jets,B\n") | damaged(b"1. Owls, North\nJets\n"))
def test_lists_of_teams(content):
    entrants = refused_clearly(entrants_importer(LEAGUE.teams).accepted, SheetUpload(content, "t"))
    assert entrants is None or entrants.value


@fuzz
@given(damaged(filled_chart("(3) F-COP").encode()))
def test_charts(content):
    chart = refused_clearly(read_chart, content, "chart")
    assert chart is None or len(chart) == 5


@fuzz
@given(damaged(LOG), st.lists(commands(GAME_COMMANDS), max_size=3))
def test_logs(content, more):
    for lines in (
        content.decode(errors="replace"),
        LOG.decode() + "\n".join(map(json.dumps, more)),
    ):
        for played in replay(refused_clearly(read_log, lines.split("\n"), SHIPPED) or []):
            assert played.games or played.refused


@fuzz
@given(st.sampled_from(["league", "tabletop"]), st.lists(commands(TABLE_COMMANDS), max_size=12))
def test_commands(rules, sent):
    box = Rig(rules).to_first_down()
    for fields in sent:
        version = box.version
        try:
            box.do(parse_command(parse_object(json.dumps(fields)), TABLE_COMMANDS))
        except (BadInput, Refusal):
            assert box.version == version
        assert box.view["phase"]
    assert report(box.snapshot.game.history.steps).status


@fuzz
@given(
    st.sampled_from(list(SHIPPED)),
    st.dictionaries(st.sampled_from(set_keys), values, max_size=2),
    st.data(),
)
def test_rule_sets(tmp_path_factory, base, changes, data):
    rules = tmp_path_factory.getbasetemp() / "fuzzed" / "rules"
    rules.mkdir(parents=True, exist_ok=True)
    content = tomli_w.dumps({"based_on": base, **changes}).encode()
    (rules / "whole.toml").write_bytes(content)
    (rules / "damaged.toml").write_bytes(data.draw(damaged(content)))
    shelf = read_catalog(rules.parent)
    assert len(shelf.rule_sets) + len(shelf.broken) == len(SHIPPED) + 2
    assert all(len(complaint.splitlines()) == 1 for complaint in shelf.broken.values())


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
