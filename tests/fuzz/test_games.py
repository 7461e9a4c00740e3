"""Commands, logs, rule sets, charts and settings."""

import json
import re
from contextlib import suppress

import msgspec
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from companion.base.commands import name_of, parse_command, parse_object
from companion.base.errors import BadInput, Refusal
from companion.daemon.settings import load_rule_sets, load_settings
from companion.game.catalog import GAME_COMMANDS, SHIPPED, as_fields
from companion.game.history.log import read_log, replay, write_log
from companion.game.reports.report import report
from companion.game.rule_sets.files import read_catalog
from companion.game.rule_sets.sheets import read_chart
from companion.game.tabletop.formula import parse_formula
from companion.table.panel.context import TABLE_COMMANDS
from tests.fuzz.damage import WORDS, damaged, fuzz, refused_clearly, values
from tests.game.random_play import seeded_game
from tests.game.rule_sets.charts import filled_chart
from tests.manual import ROOT
from tests.table.panel.rig import Rig

LOG = write_log((t, msgspec.to_builtins(c)) for t, c, _ in seeded_game().history.log[:25]).encode()
set_keys = sorted({key for shipped in SHIPPED.values() for key in as_fields(shipped.settings)})


@st.composite
def commands(draw, kinds):
    kind = draw(st.sampled_from(kinds))
    fields = dict.fromkeys(kind.__struct_fields__, st.sampled_from(WORDS) | values)
    return {"do": name_of(kind), **draw(st.fixed_dictionaries({}, optional=fields))}


@fuzz
@given(st.text("0123456789()+-\u2212 @/=HTBRKFICOPSLß\n") | st.text())
def test_formulas(written):
    with suppress(ValueError):
        formula = parse_formula(written)
        assert str(parse_formula(str(formula))) == str(formula)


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


EXAMPLE_SETTINGS = (ROOT / "companion/settings.example.toml").read_text()
SETTINGS_LINES = re.findall(r"(?m)^(?:# ?)?(\[[a-z.]+]|\w+ = .*)", EXAMPLE_SETTINGS)


@fuzz
@given(st.data())
def test_settings(tmp_path_factory, data):
    (folder := tmp_path_factory.getbasetemp() / "fuzzed-settings").mkdir(exist_ok=True)
    lines = [line for line in SETTINGS_LINES if line[0] == "[" or data.draw(st.integers(0, 9)) == 9]
    at = data.draw(st.integers(0, len(lines) - 1))
    changed = tomli_w.dumps({lines[at].partition(" =")[0]: data.draw(values)})
    whole = "\n".join([*lines[:at], changed, *lines[at + 1 :]]).encode()
    for content in (whole, data.draw(damaged("\n".join(lines).encode()))):
        (path := folder / "settings.toml").write_bytes(content)
        settings = refused_clearly(load_settings, None, folder)
        catalog = settings and refused_clearly(load_rule_sets, settings, path, folder)
        assert catalog is None or settings.game.rules in catalog.rule_sets
