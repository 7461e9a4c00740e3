"""Corrections to a game of the last release's rules, at the table and on record."""

import json

from tests.running import companion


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
