"""Corrections to a game of the last release's rules, at the table and on record."""

import json

from tests.running import AS_A_FILE, companion


def play_regulation(daemon, home, away):
    game_id = daemon.do("new_game", home="Bears", away="Lions", format=2)["game_id"]
    daemon.do("toss", winner="home")
    daemon.do("choose", choice="receive")
    daemon.do("result")
    daemon.do("correct", score={"home": home, "away": away}, period=4, plays_run=11)
    daemon.do("result", outcome="sack")
    return f"/api/games/{game_id}"


def test_an_old_game_is_decided_afresh_and_its_log_replays_so(daemon, tmp_path):
    game = play_regulation(daemon, 7, 7)
    state = daemon.do("correct", score={"away": 6})
    assert state["latest"]["words"] == "Final, as corrected: Bears 7, Lions 6."
    daemon.post(game, {"score": {"away": 7}})
    assert (daemon.state["phase"], daemon.state["period"]) == ("toss", 5)

    daemon.do("new_game")
    daemon.post(game, {"score": {"home": 6}})
    assert daemon.get(game)["winner"] == "away"
    daemon.post(game, {"score": {"home": 7}})
    assert [daemon.get(game)[key] for key in ("winner", "overtime_is_owed")] == ["tie", True]

    (log := tmp_path / "game.jsonl").write_bytes(daemon.get(f"{game}/log"))
    lines = companion("replay", log, "--json").stdout.splitlines()
    phases = [json.loads(line)["state"]["phase"] for line in lines[-5:]]
    assert phases == ["toss", "final", "toss", "final", "final"]
    headings, bears, _ = (
        row.split(",") for row in daemon.get("/api/totals.csv").decode().splitlines()
    )
    assert bears[headings.index('"Yards lost to sacks"')] == "10"


def test_the_list_of_games_gives_the_local_day(daemon, monkeypatch):
    for played_on in ("2026-03-15T01:30:00+00:00", "2026-03-14T01:30:00", "2026-03-14"):
        game = {"home": "Bears", "away": "Lions", "forfeit": "away", "played_on": played_on}
        daemon.post("/api/games", game)
    monkeypatch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
    listed = companion("games", "list", "--data-dir", daemon.data).stdout.splitlines()
    assert [line.split()[1] for line in listed] == ["2026-03-14"] * 3


def test_a_spot_that_is_added_after_the_final_travels_with_the_log(daemon, hub):
    daemon.to_first_down()
    daemon.do("result", spot=45, possession="away", runner=22)
    daemon.do("correct", score={"home": 7}, period=4, plays_run=11)
    game = f"/api/games/{daemon.do('result')['game_id']}"
    daemon.do("new_game")
    assert "where it was fumbled" in daemon.get(f"{game}/csv").decode()
    assert daemon.get(f"{game}/players.csv").decode().splitlines()[1].endswith('"Rushing"')
    assert daemon.request(f"{game}/plays/2", {"lost_at": 100})[0] == 409
    daemon.post(f"{game}/plays/2", {"lost_at": 50, "recoverer": "00"})
    here = daemon.get(game)
    assert here["players"]["home"][0]["rushing"]["yards"] == 30

    _, saved = hub.request("/api/games/import", daemon.get(f"{game}/log"), AS_A_FILE)
    there = hub.get(f"/api/games/{saved['id']}")
    for part in ("players", "totals", "halves", "drives", "plays"):
        assert there[part] == here[part]
    hub.post(f"/api/games/{saved['id']}/plays/2", {"lost_at": 48})
    assert hub.get(f"/api/games/{saved['id']}")["totals"]["home"]["rushing_yards"] == 28
