"""A hub and its tables as people use them, on a real Mosquitto."""

import signal

import pytest

from tests.hub.running import NO_BOX, Table
from tests.league.competitions.cup import KNOCK_OUT, ROUND_ROBIN, Cup, finish_game
from tests.running import PASSCODE, eventually


def wait_for_status(cup, matchup, status):
    return eventually(lambda: (found := cup.matchup(matchup))["status"] == status and found)


def notices(hub):
    return [each["words"] for each in hub.hall["notices"]]


def test_one_push_starts_the_game_with_its_rules_rosters_and_weights(hub):
    hub.post(
        "/api/rules", {"name": "heavy", "based_on": "quick", "set": {"weight_limit_grams": "4"}}
    )
    cup = Cup(hub, KNOCK_OUT, teams=("Owls", "Bears"), rules="heavy", weigh_once=True)
    hub.do("load_roster", team="Bears", figures=[{"number": 12, "name": "Reed"}])
    hub.weigh("Owls", "3.90")
    eventually(lambda: hub.team("Owls")["cleared"])
    table = hub.new_table("Table 1", has_box=True)
    assert table.wait_for_next().items() >= {"home": "Owls", "away": "Bears"}.items()
    assert "Up next: Owls v Bears" in table.state["panel"]["hint"]
    assert cup.ready and table.state["matchup"] is None

    table.tap("next")
    state = table.wait_for(rules="heavy")
    sheet = table.get("/api/weigh-in")
    assert (sheet["teams"]["home"]["cleared"], sheet["teams"]["away"]["cleared"]) == (True, False)
    assert "Reed" in str(sheet) and state["hub"]["next"] is None
    matchup = wait_for_status(cup, {"id": state["matchup"]}, "playing")

    finish_game(table, 21, 7)
    assert wait_for_status(cup, matchup, "final")["score"] == {"home": 21, "away": 7}
    table.wait_for_hub(unsent=0, next=None)
    assert cup.detail["champion"] == "Owls"
    assert hub.get(f"/api/games/{matchup['game_id']}")["uid"] == state["uid"]
    assert hub.table("Table 1")["state"]["score"] == {"home": 21, "away": 7}
    assert table.trace.pulses("relay") == []


@pytest.mark.own_process
def test_a_table_plays_on_alone_and_catches_up(hub):
    cup, table = Cup(hub, KNOCK_OUT), hub.new_table("Table 1")
    table.wait_for_next()
    hub.stop(signal.SIGKILL)
    table.wait_for_hub(connected=False)
    table.stop(signal.SIGKILL)
    matchup = table.start().start_next()
    finish_game(table, 3, 14)
    assert table.hub.items() >= {"unsent": 1, "next": None}.items()
    table.do("new_game")
    table.stop(signal.SIGKILL)
    assert table.start().hub.items() >= {"unsent": 1, "next": None}.items()

    hub.start()
    table.wait_for_hub(connected=True, unsent=0)
    assert cup.matchup(matchup)["score"] == {"home": 3, "away": 14}
    assert table.wait_for_next()["matchup"] != matchup["id"]
    assert len(hub.get("/api/games")["games"]) == 1


@pytest.mark.own_process
def test_a_result_stays_unsent_until_the_hub_itself_has_stored_it(hub):
    cup, table = Cup(hub, KNOCK_OUT), hub.new_table("Table 1")
    matchup = table.start_next()
    hub.process.send_signal(signal.SIGSTOP)  # its broker still takes everything
    finish_game(table, 7, 0)
    assert table.hub["unsent"] == 1
    hub.process.kill()
    hub.stop()
    hub.start()
    table.wait_for_hub(unsent=0)
    assert cup.matchup(matchup)["status"] == "final"


def test_the_organizer_moves_a_matchup_and_takes_a_table_out(hub):
    one, two = hub.new_table("Table 1"), hub.new_table("Table 2")
    Cup(hub, ROUND_ROBIN)
    first, second = one.wait_for_next(), two.wait_for_next()
    assert hub.change("Table 2", matchup=first["matchup"])[0] == 200
    one.wait_for_hub(next=second)
    two.wait_for_hub(next=first)
    assert one.request("/api/commands", {"do": "new_game", "matchup": first["matchup"]})[0] == 409

    two.start_next()
    eventually(lambda: hub.table("Table 2")["placed"]["has_begun"])
    assert "has begun" in hub.change("Table 1", matchup=first["matchup"])[1]["error"]
    hub.change("Table 1", out=True)
    one.wait_for_hub(next=None)
    assert hub.team(second["home"]).items() >= {"table": None, "ahead": 0}.items()
    hub.change("Table 1", out=False)
    one.wait_for_hub(next=second)

    hub.change("Table 1", remove=True)
    eventually(lambda: "Join it again" in (one.hub["problem"] or ""))
    one.join(hub, "Table 1")
    assert one.wait_for_next() == second


def test_two_tables_report_one_matchup(hub):
    cable = hub.cable()
    one = hub.new_table("Table 1", through=cable)
    cup = Cup(hub, KNOCK_OUT, teams=("Owls", "Bears", "Lions"))
    upcoming = one.wait_for_next()
    two = hub.new_table("Table 2")
    cable.cut()
    matchup = one.start_next()
    finish_game(one, 0, 7)
    hub.change("Table 2", matchup=upcoming["matchup"])
    two.start_next()
    finish_game(two, 14, 0)
    wait_for_status(cup, matchup, "final")

    cable.mend()
    (decision,) = eventually(lambda: cup.detail["decisions"])
    assert "two results" in decision["words"]
    assert cup.matchup(matchup)["score"] == {"home": 14, "away": 0}
    cup.post("settle", matchup=matchup["id"], settlement="replay")
    assert {row["played"] for row in hub.get("/api/standings")["standings"]} == {1}
    eventually(lambda: matchup["away"] in (two.hub["next"] or one.hub["next"] or {}).values())


def test_a_result_changed_after_the_next_round_began_waits_for_the_organizer(hub):
    cup, table = Cup(hub, KNOCK_OUT, teams=("Owls", "Bears", "Lions")), hub.new_table("Table 1")
    first = table.start_next()
    finish_game(table, 7, 0)
    game_id = table.state["game_id"]
    wait_for_status(cup, table.start_next(), "playing")
    table.do("toss", winner="home")
    before = table.do("choose", choice="receive")
    table.post(f"/api/games/{game_id}", {"score": {"home": 7, "away": 9}})
    eventually(lambda: cup.detail["decisions"])
    cup.post("settle", matchup=first["id"], settlement="replay")
    assert first["away"] in table.wait_for_next().values()
    for key in ("uid", "teams", "phase", "score", "switch"):
        assert table.state[key] == before[key]

    finish_game(table, 3, 0)
    assert "does not count" in eventually(lambda: notices(hub))[0]
    hub.post("/api/hall/dismiss", {"notice": hub.hall["notices"][0]["id"]})
    assert notices(hub) == []


def test_a_correction_at_the_hub_is_not_overwritten_nor_a_tables_dropped(hub):
    cup, table = Cup(hub, ROUND_ROBIN), hub.new_table("Table 1")
    matchup = table.start_next()
    path = f"/api/games/{wait_for_status(cup, matchup, 'playing')['game_id']}"
    assert "not over" in hub.request(path, {"score": {"home": 1}})[1]["error"]
    finish_game(table, 7, 0)
    wait_for_status(cup, matchup, "final")
    table.wait_for_hub(unsent=0)
    hub.post(path, {"score": {"home": 8}})
    table.do("correct", score={"home": 9})
    assert f"{matchup['home']} 9" in eventually(lambda: notices(hub))[0]
    table.wait_for_hub(unsent=0)
    assert cup.matchup(matchup)["score"]["home"] == 8


def test_a_score_typed_over_a_boxs_game_stays_once_the_box_plays_on(hub):
    cup, table = Cup(hub, ROUND_ROBIN), hub.new_table("Table 1")
    matchup = table.start_next()
    finish_game(table, 7, 0)
    game_id = wait_for_status(cup, matchup, "final")["game_id"]
    cup.enter(matchup, 0, 7)
    wait_for_status(cup, table.start_next(), "playing")
    table.wait_for_hub(unsent=0)
    scores = hub.get(f"/api/games/{game_id}")["score"], cup.matchup(matchup)["score"]
    assert scores == ({"home": 0, "away": 7},) * 2
    assert cup.detail["decisions"] == notices(hub) == []


def test_a_game_that_is_voided_or_left_at_its_table(hub):
    cup, table = Cup(hub, KNOCK_OUT, teams=("Owls", "Bears")), hub.new_table("Table 1")
    matchup = table.start_next()
    wait_for_status(cup, matchup, "playing")
    table.do("undo")
    wait_for_status(cup, matchup, "ready")
    table.start_next()
    finish_game(table, 7, 0)
    wait_for_status(cup, matchup, "final")
    table.post(f"/api/games/{table.state['game_id']}", {"void": True})
    table.start_next()
    table.do("toss", winner="home")
    table.do("choose", choice="receive")
    table.do("new_game")
    assert eventually(lambda: hub.hall["stranded"])[0]["id"] == matchup["id"]
    cup.post("results", matchup=matchup["id"], clear=True)
    assert table.wait_for_next()["matchup"] == matchup["id"]


def test_a_friendly_between_entrants_is_kept_and_pointed_out(hub):
    Cup(hub, ROUND_ROBIN)
    table = hub.new_table("Table 1")
    table.do("new_game", home="Jets", away="owls")
    finish_game(table, 7, 0)
    assert "as a friendly" in eventually(lambda: notices(hub))[0]
    assert len(eventually(lambda: hub.get("/api/games")["games"])) == 1  # once it is on the disk


def test_a_team_that_is_renamed_in_mid_game_keeps_its_result(hub):
    cup, table = Cup(hub, KNOCK_OUT, teams=("Owlz", "Bearz")), hub.new_table("Table 1")
    table.wait_for_next()
    hub.stop()
    matchup = table.start_next()
    finish_game(table, 7, 0)
    table.post(f"/api/teams/{table.get('/api/teams')['teams'][0]['id']}", {"name": "Bears"})
    table.stop()
    hub.start().post(f"/api/teams/{hub.team('Owlz')['id']}", {"name": "Owls"})
    table.start()
    assert wait_for_status(cup, matchup, "final")["home"] == "Owls"
    assert [each["name"] for each in hub.get("/api/teams")["teams"]] == ["Bearz", "Owls"]


@pytest.mark.parametrize("weigh_once", [True, False])
def test_a_failed_challenge_goes_back_to_the_desk(hub, weigh_once):
    cup = Cup(hub, ROUND_ROBIN | {"times": 2}, teams=("Owls", "Bears"), weigh_once=weigh_once)
    hub.weigh("Owls")
    hub.weigh("Bears")
    table = hub.new_table("Table 1")
    matchup = table.start_next()
    assert table.state["weigh_in"]["not_cleared"] == []
    table.do("toss", winner="home")
    table.do("choose", choice="receive")
    table.do("challenge", side="away", number=25)
    table.do("type_weight", side="away", grams="3.20")
    table.do("end_weigh_in")
    table.do("resume")
    finish_game(table, 7, 0)
    game = hub.get(f"/api/games/{wait_for_status(cup, matchup, 'final')['game_id']}")
    assert any("3.20" in line["words"] for line in game["plays"])
    eventually(lambda: not hub.team(matchup["away"])["cleared"])
    assert hub.team(matchup["home"])["cleared"] is weigh_once
    table.start_next()
    assert table.state["weigh_in"]["not_cleared"] == (["home"] if weigh_once else ["home", "away"])


def test_joining_goes_wrong_in_words(hub, no_box):
    hub.new_table("Table 1")

    def refusal(**changes):
        asked = {"address": hub.url, "passcode": PASSCODE, "name": "Corner"} | changes
        status, reply = no_box.request("/api/hub", asked)
        assert status in (400, 409) and no_box.state["hub"] is None
        return reply["error"]

    assert "not the hub's passcode" in refusal(passcode="1")
    assert "passcode" in refusal(passcode="é\n")
    assert "a table called" in refusal(name=" table  1")
    assert "no hub" in refusal(address=no_box.url)
    assert "Nothing answers" in refusal(address=f"127.0.0.1:{hub.broker_port}")
    for address in ("", "ftp://127.0.0.1", "http://[", "127.0.0.1:99999", "the hub"):
        assert "address: " in refusal(address=address)
    joined = no_box.post("/api/hub", {"address": f" {hub.link} ", "passcode": PASSCODE})
    assert joined["hub"]["name"] == "Table 2"


@pytest.mark.own_process
def test_a_table_that_leaves_gives_its_matchup_back_and_stays_away(hub):
    Cup(hub, KNOCK_OUT, teams=("Owls", "Bears"))
    one = hub.new_table("Table 1")
    upcoming, two = one.wait_for_next(), hub.new_table("Table 2")
    assert one.post("/api/hub", {"address": None})["hub"] is None
    two.wait_for_hub(next=upcoming)
    assert hub.table("Table 1").items() >= {"online": False, "has_left": True}.items()
    one.stop()
    assert one.start().hub is None
    two.stop(signal.SIGKILL)
    eventually(lambda: not hub.table("Table 2")["online"])
    one.join(hub, "Table 1")
    assert hub.table("Table 2")["matchup"] == upcoming["matchup"] and one.hub["next"] is None


def test_no_game_is_played_at_the_hub(hub):
    for command in (
        {"do": "new_game"},
        {"do": "toss", "winner": "home"},
        {"do": "weigh_in", "side": "home"},
    ):
        assert hub.request("/api/commands", command)[0] == 409
    assert b"<title>Tables" in hub.get("/referee")


def test_a_table_that_never_joins_loads_no_mqtt(tmp_path):
    with Table(tmp_path, *NO_BOX, env={"PYTHONPROFILEIMPORTTIME": "1"}) as table:
        finish_game(table, 7, 0)
        assert table.hub is None
    assert "companion.hub.member.service" in (loaded := table.errors.read_text())
    assert "paho" not in loaded and "mqtt" not in loaded


def test_a_damaged_login_stops_no_game(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/hub.json").write_text('{"addr')
    with Table(tmp_path, *NO_BOX) as table:
        assert "join it again" in table.state["troubles"][0]
        finish_game(table, 7, 0)
