"""Phone tables and paper tables, which need nothing installed."""

import json
import re
import shutil
import signal
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from companion.web import access
from tests.hub.running import Hub
from tests.hub.test_hall import under_way
from tests.league.competitions.cup import KNOCK_OUT, ROUND_ROBIN, Cup, finish_game
from tests.posts.pictures import picture, send
from tests.running import PASSCODE, eventually

PAUSE = {"do": "pause"}


def bearing(secret):
    return {"Authorization": f"Bearer {secret}"}


def opened(hub, link):
    """Where a browser ends up, and the headers with which it then posts."""
    path, cookie = "{0.path}?{0.query}".format(urlsplit(link)), None
    while True:
        with closing(HTTPConnection("127.0.0.1", hub.port)) as connection:
            connection.request("GET", path)
            headers = connection.getresponse().headers
        cookie = headers.get("Set-Cookie", "").partition(";")[0] or cookie
        if "Location" not in headers:
            return path, {"Authorization": None, "Cookie": cookie}
        path = headers["Location"]


def refusal(table, name, **fields):
    status, reply = table.request("/api/commands", {"do": name, **fields})
    assert status == 409, reply
    return reply["error"]


def test_a_box_a_phone_and_paper_play_one_competition(hub):
    box, phone = hub.new_table("Table 1"), hub.phone_table()
    paper = hub.post("/api/hall/tables", {"name": "Table 3", "kind": "paper"})
    assert paper["link"] is paper["key"] is None
    assert hub.request("/api/hall/tables", {"name": "table 3", "kind": "phone"})[0] == 409
    assert hub.request("/api/hall/tables", {"name": "Table 4", "kind": "box"})[0] == 400
    cup = Cup(hub, ROUND_ROBIN, teams=("Owls", "Bears", "Lions", "Jets", "Rams", "Colts"))
    assert [each["kind"] for each in hub.hall["tables"]] == ["box", "phone", "paper"]

    on_paper = eventually(lambda: hub.table("Table 3")["placed"])
    assert hub.team(on_paper["home"]).items() >= {"status": "called", "table": "Table 3"}.items()
    assert [each["id"] for each in phone.get("/api/matchups")["matchups"]] == [
        phone.wait_for_next()["matchup"]
    ]
    assert "not next at this table" in refusal(phone, "new_game", matchup=on_paper["id"])
    played = [table.start_next() for table in (box, phone)]
    assert phone.hub["next"] is None
    for table in (box, phone):
        finish_game(table, 7, 3)
    hub.weigh(on_paper["home"])
    assert hub.team(on_paper["home"])["cleared"]
    cup.enter(on_paper, 7, 3)
    eventually(lambda: all(cup.matchup(each)["status"] == "final" for each in played))
    assert cup.matchup(played[1])["game_id"] == phone.state["game_id"]
    eventually(lambda: hub.table("Table 3")["matchup"] != on_paper["id"])
    assert hub.hall["notices"] == [] and not hub.team(on_paper["home"])["cleared"]

    phone.do("undo")
    eventually(lambda: hub.table("Table 2")["matchup"] == played[1]["id"])
    assert phone.hub["called_off"] is None and cup.matchup(played[1])["status"] == "playing"


def test_a_matchup_goes_to_paper_only_if_no_better_table_is_free(hub):
    hub.post("/api/hall/tables", {"kind": "paper"})
    phone = hub.phone_table()
    Cup(hub, KNOCK_OUT, teams=("Owls", "Bears"))
    assert phone.wait_for_next() and hub.table("Table 1")["matchup"] is None


def test_a_key_opens_its_own_table_and_nothing_else(hub, mocker):
    mocker.patch.object(access, "FREE_GUESSES", 1000)
    one, two = hub.phone_table(), hub.phone_table()
    page, cookie = opened(hub, one.link)
    assert page == f"/tables/{one.id}/referee"
    mine, theirs = (each.to_first_down()["game_id"] for each in (one, two))
    described = one.get("/api/openapi.json")["paths"]
    for credentials in (bearing(one.key), cookie):
        assert two.request("/api/commands", PAUSE, credentials)[0] == 401
        for path in ("/api/commands", "/api/tables", "/api/hall/tables", "/api/competitions"):
            assert hub.request(path, {}, credentials)[0] == 401
        for path in ("/api/hall/cards", "/api/hall/code", "/api/passcode", "/api/backup"):
            assert hub.request(path, None, credentials)[0] == 401
            assert one.request(path, None, credentials)[0] == 404
    statuses = {
        path: one.request(re.sub("{.*?}", "1", path.replace("{id}", f"{theirs}")), {})[0]
        for path in described
        if "post" in described[path]
    }
    open_to_it = {path for path, status in statuses.items() if status not in (401, 403, 404)}
    assert open_to_it == {"/api/commands", "/api/session", "/api/coach-links", "/api/camera/heard"}
    assert one.request(f"/api/games/{mine}", {"void": True})[0] == 403
    one.do("result", spot=40)
    assert one.post(f"/api/games/{mine}/plays/2", {"runner": 22})["changed"]
    assert send(one, f"/api/games/{mine}/photos", picture())["saved"]
    two.do("new_game")
    assert "not played at this table" in refusal(one, "open_game", game_id=theirs)

    coach = one.post("/api/coach-links", {})["links"]["away"]
    assert coach["link"].startswith(f"{one.url}/coach#")
    as_coach = {"Authorization": f"Coach {coach['key']}"}
    ready = {"do": "ready", "version": one.do("start_clocks")["version"]}
    assert two.request("/api/coach", ready, as_coach)[0] == 401
    assert one.request("/api/coach", ready, as_coach)[1]["ready"] == ["away"]

    old, card = bearing(one.key), hub.post(f"/api/hall/tables/{one.id}/key", {})
    for credentials in (old, cookie, opened(hub, one.link)[1]):
        assert "scan its card" in one.request("/api/commands", PAUSE, credentials)[1]["error"]
    assert one.request("/api/coach", ready, as_coach)[0] == 401
    assert one.request("/api/commands", PAUSE, opened(hub, card["link"])[1])[1]["paused"]
    assert one.request("/api/commands", {"do": "resume"}, bearing(PASSCODE))[0] == 200


def test_one_table_neither_hears_of_another_nor_shares_its_ids(hub):
    one, two = hub.phone_table(), hub.phone_table()
    version = one.do("toss", winner="home", id=1)["version"]
    assert two.do("toss", winner="away", id=1)["choosing"] == "away"
    hub.post("/api/teams", {"name": "Owls"})
    hub.weigh("Owls", figures=1)
    assert one.do("toss", winner="home", id=1)["version"] == version
    assert one.do("choose", choice="receive", version=version)["version"] == version + 1
    assert "moved on" in refusal(one, "result", version=version)


def test_a_box_joins_by_a_code_that_opens_nothing_else(hub, no_box, mocker):
    def code():
        return hub.request("/api/hall/code", None, bearing(PASSCODE))[1]["code"]

    def join(given):
        return no_box.request("/api/hub", {"address": hub.url, "code": given})

    old, phone = code(), hub.phone_table()
    assert join(f" {old[:3]} {old[3:]}".lower())[1]["hub"]["name"] == "Table 2"
    assert hub.request("/api/session", {}, bearing(old))[0] == 401
    box = hub.table("Table 2")["id"]
    for asked in ({"id": phone.id}, {"id": box}, {"id": box, "secret": "another"}):
        assert hub.request("/api/tables", asked, bearing(old))[0] == 409
    hub.change("Table 2", remove=True)
    assert hub.request("/api/tables", {"id": box, "secret": "another"}, bearing(old))[0] == 409
    no_box.post("/api/hub", {"address": None})
    assert join(old)[0] == 200 and hub.table("Table 2")["id"] == box
    assert hub.post("/api/hall/code", {})["code"] == code() != old
    assert join(old)[1]["error"] == "That is not the hub's code."
    eventually(lambda: hub.table("Table 2")["online"])

    hub.stop()
    hub.start()
    mocker.patch.multiple(access, FREE_GUESSES=1, GUESS_SECONDS=60)
    current = json.loads((hub.data / "tables.json").read_text())["code"]
    guesses = (current, old, old, current, PASSCODE)
    statuses = [hub.request("/api/tables", {"id": "a-new-box"}, bearing(e))[0] for e in guesses]
    assert statuses == [200, 401, 429, 429, 429]


def test_an_overweight_team_does_not_pass_at_a_phone_table(hub):
    cup, phone = Cup(hub, KNOCK_OUT, teams=("Owls", "Bears"), weigh_once=True), hub.phone_table()
    hub.post("/api/teams", {"name": "Jets"})
    hub.weigh("Bears")
    hub.weigh("Owls", figures=10)
    hub.do("weigh_in", team="Owls")
    heavy = hub.do("type_weight", team="Owls", grams="3.4", number=50)["weigh_in"]["last"]["id"]
    matchup = eventually(lambda: (n := phone.hub["next"])["not_cleared"] == ["home"] and n)[
        "matchup"
    ]
    lax = {"weight_limit_grams": "9"}
    assert "competition's rules" in refusal(phone, "new_game", matchup=matchup, set=lax)
    assert "desk" in refusal(phone, "type_weight", side="home", grams="2.9", number=50)

    phone.to_kickoff("Bears", "Owls")
    finish_game(phone, 7, 0)
    assert phone.do("new_game", matchup=matchup)["weigh_in"]["not_cleared"] == ["home"]
    for name, fields in (
        ("type_weight", {"side": "home", "grams": "2.9", "entry": heavy}),
        ("type_weight", {"team": "Owls", "grams": "2.9", "number": 50}),
        ("type_weight", {"team": "Jets", "grams": "2.9"}),
        ("challenge", {"side": "home", "entry": heavy}),
        *((each, {"entry": heavy}) for each in ("reweigh", "remove_entry", "exempt_entry")),
    ):
        assert "desk" in refusal(phone, name, **fields)

    hub.do("type_weight", team="Owls", grams="2.9", entry=heavy)
    assert phone.state["weigh_in"]["not_cleared"] == []
    phone.do("challenge", side="away", number=20)
    assert phone.do("type_weight", side="away", grams="3.4")["weigh_in"]["not_cleared"] == ["away"]
    assert not hub.team("Bears")["cleared"] and cup.ready == []


def test_a_phone_table_fails_only_a_team_that_it_has_in_a_matchup(hub):
    cup, phone = Cup(hub, KNOCK_OUT, teams=("Owls", "Bears")), hub.phone_table()
    hub.post("/api/teams", {"name": "Jets"})
    hub.weigh("Jets")
    hub.do("weigh_in", team="Jets")
    rivals = hub.do("type_weight", team="Jets", grams="2.9")["weigh_in"]["last"]["id"]
    phone.to_kickoff("Jets", "Owls")
    phone.do("result")
    phone.do("pause")
    assert "its matchup" in refusal(phone, "type_weight", side="home", grams="3.4")
    assert "its matchup" in refusal(phone, "challenge", side="home", number=20)
    phone.do("new_game")

    matchup = phone.start_next()
    assert "Only the desk" in refusal(phone, "challenge", side="home", number=20)
    for team in ("Owls", "Bears"):
        hub.do("clear_by_word", team=team)
    refusal(phone, "type_weight", side="home", grams="3.4", entry=rivals)
    refusal(phone, "challenge", side="home", entry=rivals)
    phone.do("challenge", side="home", number=20)
    assert "home" in phone.do("type_weight", side="home", grams="3.4")["weigh_in"]["not_cleared"]
    cup.post("results", matchup=matchup["id"], forfeit="home")
    eventually(lambda: phone.hub["called_off"])
    assert "its matchup" in refusal(phone, "challenge", side="away", number=20)
    hub.post(cup.path, {"put_away": True})
    eventually(lambda: len(hub.get("/api/hall/teams")["teams"]) == 3)
    assert hub.team("Jets")["cleared"]


def test_nothing_from_the_hub_changes_a_game_in_progress(hub):
    cup, phone = Cup(hub, KNOCK_OUT, teams=("Owls", "Bears")), hub.phone_table()
    matchup = under_way(cup, phone)
    before = phone.do("result")
    game = f"/api/games/{before['game_id']}"
    for path, change in (
        (game, {"score": {"home": 9, "away": 0}}),
        (game, {"void": True}),
        (f"{game}/plays/1", {"returner": 22}),
        (f"/api/tables/{phone.id}", {"remove": True}),
    ):
        assert hub.request(path, change)[0] == 409
    cup.post("results", matchup=matchup["id"], forfeit="home")
    assert "does not count" in eventually(lambda: phone.hub["called_off"])
    assert phone.state["version"] == before["version"]

    hub.change("Table 1", remove=True)
    assert phone.request("/api/commands", PAUSE)[1]["code"] == "no_table"
    assert opened(hub, phone.link)[0] == "/where"
    hub.weigh("Owls", figures=1)
    assert hub.post(game, {"void": True})["changed"] and hub.hall["tables"] == []


@pytest.mark.parametrize("place", ["matchup", "game"])
def test_a_phone_cannot_take_back_the_organizers_change_to_a_result(hub, place):
    cup, phone = Cup(hub, ROUND_ROBIN), hub.phone_table()
    played = phone.start_next()
    finish_game(phone, 7, 3)
    game_id = phone.do("correct", score={"home": 8})["game_id"]
    eventually(lambda: cup.matchup(played)["score"] == {"home": 8, "away": 3})
    if place == "matchup":
        cup.enter(played, 0, 3)
    else:
        hub.post(f"/api/games/{game_id}", {"score": {"home": 0, "away": 3}})
    assert "organizer has changed" in refusal(phone, "correct", score={"home": 9})
    phone.do("new_game", matchup=phone.wait_for_next()["matchup"])
    assert phone.do("undo")["game_id"] == game_id
    assert "organizer has changed" in refusal(phone, "undo")
    eventually(lambda: cup.matchup(played)["score"] == {"home": 0, "away": 3})
    assert phone.start_next()["id"] != played["id"]


def test_a_game_that_is_left_is_stranded_and_a_friendly_is_noticed(hub):
    cup, phone = Cup(hub, KNOCK_OUT), hub.phone_table()
    matchup = under_way(cup, phone)
    left = phone.state["game_id"]
    phone.to_kickoff(matchup["home"], matchup["away"])
    finish_game(phone, 7, 0)
    assert eventually(lambda: hub.hall["stranded"])[0]["id"] == matchup["id"]
    assert "friendly" in eventually(lambda: hub.hall["notices"])[0]["words"]
    friendly = phone.state["game_id"]
    phone.do("open_game", game_id=left)
    eventually(lambda: hub.table("Table 1")["matchup"] == matchup["id"])
    cup.post("results", matchup=matchup["id"], clear=True)
    eventually(lambda: phone.hub["called_off"])
    cup.post("offers", game_id=friendly)
    eventually(lambda: hub.hall["notices"] == [])
    phone.do("new_game")
    assert phone.wait_for_next()["matchup"] != matchup["id"]


@pytest.mark.own_process
def test_a_killed_hub_comes_back_with_every_game_and_so_does_a_copy_of_its_records(hub, tmp_path):
    cup, phones = Cup(hub, KNOCK_OUT), [hub.phone_table(), hub.phone_table()]
    hub.post("/api/hall/tables", {"kind": "paper"})
    matchups = [under_way(cup, each)["id"] for each in phones]
    before = [each.do("result", spot=30 + number) for number, each in enumerate(phones)]
    hub.stop(signal.SIGKILL)
    (tmp_path / "other/data").mkdir(parents=True)
    shutil.copy(hub.data / "games.sqlite", tmp_path / "other/data")
    hub.start()
    for phone, was in zip(phones, before, strict=True):
        now = phone.do("resume")
        assert (now["uid"], now["spot"]) == (was["uid"], was["spot"])
        assert now["version"] > was["version"]

    with Hub(tmp_path / "other") as other:
        assert [each["matchup"] for each in other.hall["tables"]] == [*matchups, None]
        assert other.get(f"/tables/{phones[1].id}/api/state")["spot"] == 31
        cards = other.request("/api/hall/cards", None, bearing(PASSCODE))[1]["cards"]
        assert len({each["key"] for each in cards} - {each.key for each in phones}) == 2


def test_a_change_of_plan_leaves_each_table_its_matchup(hub):
    phone, cup = hub.phone_table(), Cup(hub, ROUND_ROBIN)
    called = phone.wait_for_next()
    assert "given to a table" in cup.refusal("matchups", remove=[called["matchup"]])
    cup.post("teams", add={"name": "Rams"})
    cup.post("teams", replace=called["home"], **{"with": {"name": "Foxes"}})
    eventually(lambda: phone.hub["next"]["home"] == "Foxes")
    played = phone.start_next()
    cup.post("teams", replace=called["away"], **{"with": {"name": "Cubs"}})
    finish_game(phone, 7, 3)
    eventually(lambda: cup.matchup(played)["status"] == "final")
    assert (played["id"], cup.matchup(played)["away"]) == (called["matchup"], called["away"])
    assert hub.hall["notices"] == []
