"""What the hall says of each team and table is true."""

import asyncio
from asyncio.selector_events import _SelectorTransport

import pytest
from aiohttp import ClientSession

from tests.hub.test_tournament import wait_for_status
from tests.league.competitions.cup import KNOCK_OUT, ROUND_ROBIN, Cup, finish_game
from tests.pin_trace import PATIENCE_SECONDS
from tests.running import eventually

HEAVY = {"name": "heavy", "based_on": "quick", "set": {"weight_limit_grams": "4"}}


def under_way(cup, table):
    matchup = table.start_next()
    table.do("toss", winner="home")
    table.do("choose", choice="receive")
    eventually(lambda: cup.daemon.team(matchup["home"])["status"] == "playing")
    return matchup


def test_the_desk_weighs_each_team_by_the_limit_of_its_next_game(hub):
    hub.post("/api/rules", HEAVY)
    Cup(hub, KNOCK_OUT, teams=("Owls", "Bears"))
    Cup(hub, KNOCK_OUT, teams=("Lions", "Jets"), name="Heavy Cup", rules="heavy")
    for team in ("Owls", "Lions"):
        hub.weigh(team, "3.60")
    assert (hub.team("Owls")["cleared"], hub.team("Lions")["cleared"]) == (False, True)
    hub.do("weigh_in", team="Owls")
    assert hub.get("/api/weigh-in")["guest"]["limit"]["grams"] == "3"


def test_weights_from_the_desk_reach_a_table_that_has_started_its_game(hub):
    Cup(hub, KNOCK_OUT, teams=("Owls", "Bears"))
    table = hub.new_table("Table 1")
    assert table.wait_for_next()["not_cleared"] == ["home", "away"]
    hub.weigh("Owls")
    eventually(lambda: table.hub["next"]["not_cleared"] == ["away"])
    assert hub.table("Table 1")["placed"]["not_cleared"] == ["away"]
    table.start_next()
    hub.weigh("Bears")
    eventually(lambda: table.state["weigh_in"]["not_cleared"] == [])


@pytest.mark.parametrize("how", ["forfeit", "withdrawal"])
def test_a_game_that_is_settled_while_it_is_on_frees_its_table_when_its_people_agree(hub, how):
    cup, one = Cup(hub, ROUND_ROBIN), hub.new_table("Table 1")
    matchup = under_way(cup, one)
    if how == "forfeit":
        cup.post("results", matchup=matchup["id"], forfeit="home")
    else:
        cup.post("withdraw", team=matchup["home"])
    assert "does not count" in eventually(lambda: one.hub["called_off"])
    assert hub.table("Table 1")["game"]["status"] == "Called off"
    two = hub.new_table("Table 2")
    assert matchup["away"] not in two.wait_for_next().values()
    assert hub.team(matchup["away"]).items() >= {"status": "called_off", "table": "Table 1"}.items()

    one.do("new_game")
    assert one.wait_for(troubles=[])["hub"]["called_off"] is None
    eventually(lambda: hub.team(matchup["away"])["status"] != "called_off")


def test_a_table_that_is_taken_out_in_mid_game_shows_as_out(hub):
    matchup = under_way(Cup(hub, KNOCK_OUT), hub.new_table("Table 1"))
    hub.change("Table 1", out=True)
    assert hub.table("Table 1")["game"]["status"] == "Out"
    assert hub.team(matchup["home"])["status"] == "stranded"


def test_each_team_is_told_what_is_true(hub):
    def statuses():
        return {each["name"]: each["status"] for each in hub.get("/api/hall/teams")["teams"]}

    cup = Cup(hub, KNOCK_OUT, teams=("Owls", "Bears", "Lions"))
    eventually(lambda: statuses() == {"Owls": "waiting", "Bears": "on_deck", "Lions": "on_deck"})
    table = hub.new_table("Table 1")
    eventually(lambda: statuses()["Bears"] == "called")
    table.stop()
    eventually(lambda: statuses()["Bears"] == "table_offline")
    table.start()
    for _ in range(2):
        matchup = table.start_next()
        finish_game(table, 7, 0)
        wait_for_status(cup, matchup, "final")
    eventually(lambda: statuses() == {"Owls": "champion", "Bears": "out", "Lions": "out"})


def test_the_feed_has_only_what_changed_and_the_whole_hall_for_a_page_that_fell_behind(hub, mocker):
    Cup(hub, KNOCK_OUT)
    one, two = hub.phone_table(), hub.phone_table()
    two.wait_for_next()

    async def watch():
        async with ClientSession() as session, session.ws_connect(f"{hub.url}/api/hall/live") as ws:
            assert len((await ws.receive_json())["tables"]) == 2
            one.do("toss", winner="home")
            one.do("choose", choice="receive")
            while not (changes := await ws.receive_json())["tables"]:
                pass
            assert [each["id"] for each in changes["tables"]] == [one.id]

            full = mocker.patch.object(_SelectorTransport, "get_write_buffer_size", return_value=1)
            one.do("correct", score={"home": 7})
            eventually(lambda: full.call_count > 1)
            mocker.stop(full)
            while "is_partial" in (whole := await ws.receive_json()):
                pass
            assert [each["game"] and each["game"]["score"]["home"] for each in whole["tables"]] == [
                7,
                None,
            ]

    asyncio.run(asyncio.wait_for(watch(), PATIENCE_SECONDS))
