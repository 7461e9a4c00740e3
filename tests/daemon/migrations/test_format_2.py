"""What format 2 stored must open, whole, in every later release. Never remake this fixture.

It is a hub and one of its tables, as they were killed, with their answers just before.
"""

import csv
import json
import tarfile
from functools import partial
from operator import itemgetter
from pathlib import Path

import pytest

from companion.daemon.records import SCHEMA, StoredRecords
from companion.store import database
from companion.store.values import packed, unpacked
from tests.daemon.migrations.test_format_1 import only_as_in, schema_of
from tests.hub.running import NO_BOX, Hub, Table
from tests.running import eventually
from tests.store.test_store import sql

FIXTURE = Path(__file__).parents[2] / "fixtures/format-2/killed.tar.xz"
UNSEEN = {"version", "earlier_skipped", "merged_from", "serial"}  # by any person
AGUILAS = "/api/teams/27b33a296cde65ac9abc45fa2dd00746"


def edit(path, change):
    path.write_text(json.dumps(change(json.loads(path.read_text()))))


@pytest.fixture(autouse=True)
def unpacked_fixture(tmp_path):
    with tarfile.open(FIXTURE) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (path := tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())


@pytest.fixture
def hub(tmp_path):
    edit(tmp_path / "hub/data/tables.json", lambda stored: stored | {"broker_port": 0})
    with Hub(tmp_path / "hub") as running:
        yield running


def comparable(stored):
    """Games are now listed by their day, and a number is text."""
    if "uniform" in stored:
        stored["number"] = stored.pop("uniform")
    if isinstance(games := stored.get("games"), list):
        games.sort(key=itemgetter("id"))
    return {key: stored[key] for key in stored.keys() - UNSEEN}


def answers_as_before(daemon):
    daemon.wait_for(saved=True)
    read = partial(json.loads, object_hook=comparable)
    for path, answer in read((daemon.folder / "answers.json").read_text()).items():
        if path.endswith("/log"):
            answer = [*map(read, answer.splitlines())]
            now = [*map(read, daemon.get(path).splitlines())][: len(answer)]
        else:
            now = read(json.dumps(daemon.get(path)))
        if path == AGUILAS:  # their weights hold for all of a season, and are now shown meanwhile
            assert not answer.pop("weigh_in")["figures"] and now["weigh_in"]["standing"]["cleared"]
        assert only_as_in(now, answer) == answer, path
    assert daemon.state["troubles"] == []
    fresh = database.prepare(daemon.folder, SCHEMA)
    assert schema_of(daemon.data / "games.sqlite") == schema_of(fresh)


def test_the_hub_opens_whole(hub):
    answers_as_before(hub)
    assert hub.table("Corner")["placed"]["home"] == "Bears"


def test_the_table_opens_whole_and_plays_on(tmp_path):
    (tmp_path / "table/data/hub.json").unlink()
    with Table(tmp_path / "table", *NO_BOX) as table:
        answers_as_before(table)
        assert table.state["teams"]["home"]["name"] == "Rams"
        assert table.do("undo")["saved"]


def test_an_old_report_stands_until_a_play_of_it_is_amended(tmp_path):
    (tmp_path / "table/data/hub.json").unlink()
    with Table(tmp_path / "table", *NO_BOX) as table:
        finished = (each for each in table.get("/api/games")["games"] if each["winner"])
        stored = (table.get(f"/api/games/{each['id']}") for each in finished)
        was = max(stored, key=lambda game: len(game["plays"]))
        path, (kickoff, *_) = f"/api/games/{was['id']}", (p for p in was["plays"] if p["play"])
        assert was["halves"] == [] and was["drives"][0]["seconds"] is None
        headings, home, _ = csv.reader(table.get(f"{path}/totals.csv").decode().splitlines())
        assert home[headings.index("Punts")] == ""
        table.post(f"{path}/plays/{kickoff['number']}", {"kicker": 99})
        now = table.get(path)
    assert len(now["halves"]) >= 2 and now["drives"][0]["seconds"] is not None
    for side in ("home", "away"):
        old_totals = list(was["totals"][side].items())[: list(was["totals"][side]).index("fumbles")]
        assert list(now["totals"][side].items())[: len(old_totals)] == old_totals
    assert [p["words"] for p in now["plays"] if "#99" not in p["words"]] == [
        p["words"] for p in was["plays"] if p is not kickoff
    ]


def test_a_career_from_before_stays_with_its_player(tmp_path):
    (tmp_path / "table/data/hub.json").unlink()
    with Table(tmp_path / "table", *NO_BOX) as table:
        teams = table.get("/api/teams")["teams"]
        rams = next(f"/api/teams/{each['id']}" for each in teams if each["name"] == "Rams")
        table.post(rams, {"roster": [{"number": 7, "name": "Reed"}, {"number": 12, "name": "Ito"}]})
        players = table.get(rams)["career"]["players"]
        assert [(e["number"], e["name"]) for e in players] == [("00", "Tan"), ("7", "Reed")]


def test_the_result_that_was_unsent_reaches_the_hub(hub, tmp_path):
    def at_this_hub(joined):
        login = joined["login"] | {"broker_port": hub.broker_port}
        return joined | {"address": f"{hub.url}/", "login": login}

    edit(tmp_path / "table/data/hub.json", at_this_hub)
    with Table(tmp_path / "table", *NO_BOX) as table:
        eventually(lambda: hub.get("/api/games/3")["score"] == {"home": 28, "away": 27})
        table.wait_for_hub(connected=True, unsent=0)
    assert [game["id"] for game in hub.get("/api/games")["games"]] == [3, 2]
    assert hub.hall["notices"] == []


@pytest.mark.parametrize(("stored", "cause"), [(False, "later_game"), (True, "second_result")])
def test_a_change_that_waited_for_the_organizer_keeps_its_cause(tmp_path, stored, cause):
    path = tmp_path / "table/data/games.sqlite"
    fields = unpacked(sql(path, "SELECT competition FROM competitions")[0][0], dict)
    fields["competition"]["held"] = {"0-1": [[[1, 2], [[7, 0], None, None]], stored]}
    sql(path, f"UPDATE competitions SET competition = x'{packed(fields).hex()}'")
    (competition,) = StoredRecords(path.parent).league.competitions.values()
    assert competition.competition.held["0-1"].cause == cause
