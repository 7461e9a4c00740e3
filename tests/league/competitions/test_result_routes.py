"""Typed results as games on record, games that are offered to matchups, and results' history."""

import json

import pytest

from companion.league.service import LeagueService
from tests.league.competitions.cup import KNOCK_OUT, ROUND_ROBIN, Cup, finish_game
from tests.running import AS_A_FILE, Daemon, eventually


def all_time(daemon):
    rows = daemon.get("/api/standings")["standings"]
    return {row["team"]: (row["won"], row["lost"], row["points_for"]) for row in rows}


def history(cup):
    lines = cup.daemon.get(f"{cup.path}/history")["history"]
    return [(each["words"], each["remark"]) for each in reversed(lines)]


def offers(cup):
    return cup.daemon.get(f"{cup.path}/offers")["offers"]


def friendly(daemon, home, away, *score):
    game_id = daemon.do("new_game", home=home, away=away)["game_id"]
    finish_game(daemon, *score)
    return game_id


def test_a_typed_result_is_a_game_on_record_which_follows_each_change(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first = cup.ready[0]
    game_id = cup.enter(first, 21, 14)["matchups"][0]["game_id"]
    assert all_time(daemon) == {"Owls": (1, 0, 21), "Jets": (0, 1, 14)}

    cup.post("results", matchup=first["id"], forfeit="home", reason="An overweight figure")
    game = daemon.get(f"/api/games/{game_id}")
    assert (game["matchup"], game["forfeit"], game["winner"]) == (first["id"], "home", "away")
    assert [each["reason"] for each in game["revisions"]] == ["An overweight figure"]

    mended = {"score": {"home": 3, "away": 0}, "forfeit": None, "reason": "The scale was wrong"}
    daemon.post(f"/api/games/{game_id}", mended)
    assert cup.matchup(first)["score"] == {"home": 3, "away": 0}

    cup.post("results", matchup=first["id"], clear=True)
    assert all_time(daemon) == {}
    cup.enter(first, 6, 7)
    assert all_time(daemon) == {"Owls": (0, 1, 6), "Jets": (1, 0, 7)}
    assert history(cup) == [
        ("Owls 21, Jets 14 was changed to Owls v Jets (Owls forfeited)", "An overweight figure"),
        ("Owls v Jets (Owls forfeited) was changed to Owls 3, Jets 0", "The scale was wrong"),
        ("Owls 3, Jets 0 was cleared", ""),
        ("Owls 6, Jets 7 was entered", ""),
    ]


@pytest.mark.parametrize("ending", [{"cancel": True}, {"forfeit": "both"}])
def test_a_matchup_that_nobody_won_has_no_game_that_counts(daemon, ending):
    cup = Cup(daemon, ROUND_ROBIN)
    first = cup.ready[0]
    cup.enter(first, 21, 14)
    cup.post("results", matchup=first["id"], **ending)
    assert (all_time(daemon), cup.matchup(first)["game_id"], len(cup.ready)) == ({}, None, 5)


def test_voiding_a_typed_game_clears_its_matchup_and_other_teams_keep_it(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first, second = cup.ready
    cup.post("results", matchup=first["id"], forfeit="away")
    cup.enter(second, 7, 0)
    daemon.post(f"/api/games/{cup.matchup(first)['game_id']}", {"void": True})
    daemon.post(f"/api/games/{cup.matchup(second)['game_id']}", {"away": "Rams"})
    assert len(cup.ready) == 2
    assert all_time(daemon) == {"Bears": (1, 0, 7), "Rams": (0, 1, 0)}


def test_a_sheets_results_are_games_and_a_later_sheet_still_changes_them_unasked(daemon):
    cup = Cup(daemon, {"format": "listed"})
    for points in (7, 7, 9):
        sheet = f"Week,Home,Away,Home score,Away score\n1,Owls,Jets,{points},0\n1,Bears,Lions,3,6"
        status, detail = daemon.request(f"{cup.path}/import", sheet.encode(), AS_A_FILE)
        assert (status, detail["decisions"]) == (200, [])
    assert len(daemon.get("/api/games")["games"]) == 2
    assert all_time(daemon)["Owls"] == (1, 0, 9)
    assert history(cup) == [("Owls 7, Jets 0 was changed by a spreadsheet to Owls 9, Jets 0", "")]


def test_a_typed_result_gets_its_game_after_a_stop_that_came_between(daemon, mocker):
    cup = Cup(daemon, KNOCK_OUT)
    cut_off = mocker.patch.object(LeagueService, "_write_typed_games")
    cup.enter(cup.ready[0], 21, 14)
    assert all_time(daemon) == {}
    daemon.stop()
    mocker.stop(cut_off)
    daemon.start()
    eventually(lambda: cup.detail["matchups"][0]["game_id"])
    eventually(lambda: all_time(daemon) == {"Owls": (1, 0, 21), "Jets": (0, 1, 14)})


def test_a_game_that_ends_as_was_typed_takes_the_place_of_the_typed_one(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first = cup.ready[0]
    game_id = daemon.do("new_game", matchup=first["id"])["game_id"]
    cup.enter(first, 7, 0)
    assert all_time(daemon)["Owls"] == (1, 0, 7)
    finish_game(daemon, 7, 0)
    assert (cup.matchup(first)["game_id"], cup.detail["decisions"]) == (game_id, [])
    eventually(lambda: all_time(daemon)["Owls"] == (1, 0, 7))


@pytest.mark.parametrize("is_on_the_table", [True, False])
@pytest.mark.parametrize(("score", "owls"), [((3, 7), (0, 1, 3)), ((7, 7), (0, 0, 7))])
def test_a_score_typed_over_a_played_game_corrects_it(daemon, is_on_the_table, score, owls):
    cup = Cup(daemon, ROUND_ROBIN)
    first, typed = cup.ready[0], dict(zip(("home", "away"), score, strict=True))
    game_id = daemon.do("new_game", matchup=first["id"], set={"overtime": True})["game_id"]
    finish_game(daemon, 7, 3)
    if not is_on_the_table:
        daemon.do("new_game")
    cup.post("results", matchup=first["id"], score=typed, reason="The sheet says so")
    game = daemon.get(f"/api/games/{game_id}")
    assert (game["status"], game["score"]) == ("Final", typed)
    assert [each["reason"] for each in game["revisions"]] == ["The sheet says so"]
    assert (all_time(daemon)[first["home"]], cup.detail["decisions"]) == (owls, [])
    assert len(history(cup)) == 1


def test_an_undo_of_a_typed_score_asks_the_organizer_who_may_put_it_back(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first = cup.ready[0]
    daemon.do("new_game", matchup=first["id"])
    finish_game(daemon, 7, 3)
    cup.enter(first, 3, 7)
    assert daemon.do("undo")["score"] == {"home": 7, "away": 3}
    assert (cup.matchup(first)["score"], len(cup.detail["decisions"])) == (
        {"home": 3, "away": 7},
        1,
    )
    assert cup.post("settle", matchup=first["id"], settlement="discard")["decisions"] == []
    assert (daemon.state["score"], all_time(daemon)["Owls"]) == ({"home": 3, "away": 7}, (0, 1, 3))


def test_a_typed_score_is_turned_round_for_a_game_with_the_other_team_at_home(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first = cup.ready[0]
    game_id = friendly(daemon, "Jets", "Owls", 7, 3)
    cup.post("offers", game_id=game_id, matchup=first["id"])
    cup.enter(first, 9, 7)
    assert daemon.get(f"/api/games/{game_id}")["score"] == {"home": 7, "away": 9}
    assert (cup.matchup(first)["score"], cup.detail["decisions"]) == ({"home": 9, "away": 7}, [])


def test_a_forfeit_leaves_a_played_game_as_it_was(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first = cup.ready[0]
    daemon.do("new_game", matchup=first["id"])
    finish_game(daemon, 7, 3)
    cup.post("results", matchup=first["id"], forfeit="home")
    assert (daemon.state["winner"], all_time(daemon)["Owls"]) == ("home", (1, 0, 7))


@pytest.mark.parametrize(("settlement", "owls"), [("discard", (1, 0, 7)), ("replay", (0, 1, 0))])
def test_of_a_matchups_two_games_only_the_chosen_one_counts(daemon, settlement, owls):
    cup = Cup(daemon, KNOCK_OUT)
    first = cup.ready[0]
    game_id = daemon.do("new_game", matchup=first["id"])["game_id"]
    finish_game(daemon, 0, 3)
    cup.post("results", matchup=first["id"], clear=True)
    daemon.do("new_game", matchup=first["id"])
    finish_game(daemon, 7, 0)
    daemon.post(f"/api/games/{game_id}", {"score": {"away": 6}})
    assert cup.post("settle", matchup=first["id"], settlement=settlement)["decisions"] == []
    assert all_time(daemon)["Owls"] == owls


def test_a_typed_game_takes_the_date_that_its_matchup_is_given_later(daemon):
    cup = Cup(daemon, ROUND_ROBIN)
    first = cup.ready[0]
    path = f"/api/games/{cup.enter(first, 7, 0)['matchups'][0]['game_id']}"
    today = daemon.get(path)["played_on"][:10]
    for when, day in (("2020-03-14T19:00", "2020-03-14"), ("2999-01-01", today)):
        cup.post("matchups", change=[{"matchup": first["id"], "when": when}])
        assert daemon.get(path)["played_on"] == day


def test_a_sheets_result_that_was_dropped_is_not_asked_about_again(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first = cup.ready[0]
    cup.enter(first, 7, 0)

    def load(points):
        sheet = f"Home,Away,Home score,Away score\nOwls,Jets,{points},0"
        detail = daemon.request(f"{cup.path}/import", sheet.encode(), AS_A_FILE)[1]
        return len(detail["decisions"]), detail["warnings"]

    assert load(70) == (1, [])
    cup.post("settle", matchup=first["id"], settlement="discard")
    assert load(70) == (0, ["row 2: left out, since you kept Owls 7, Jets 0"])
    assert load(17) == (1, [])


def test_a_held_change_keeps_its_reason_and_a_dropped_one_puts_the_game_back(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first, second = cup.ready
    game_id = cup.enter(first, 7, 0)["matchups"][0]["game_id"]
    cup.enter(second, 7, 0)
    cup.enter(cup.ready[0], 3, 0)
    for settlement in ("discard", "replay"):
        assert daemon.get(f"/api/games/{game_id}")["score"] == {"home": 7, "away": 0}
        daemon.post(f"/api/games/{game_id}", {"score": {"away": 9}, "reason": "Misread"})
        cup.post("settle", matchup=first["id"], settlement=settlement)
    held = "A change from Owls 7, Jets 0 to Owls 7, Jets 9 was held for a decision", "Misread"
    assert history(cup) == [
        held,
        ("The change to Owls 7, Jets 9 was dropped", ""),
        held,
        ("Owls 7, Jets 0 was changed to Owls 7, Jets 9", "Misread"),
        ("Owls 3, Bears 0 was cleared", "Misread"),
    ]
    assert all_time(daemon)["Owls"] == (0, 1, 7)


def test_an_appeal_waits_for_its_ruling_and_a_second_tap_adds_nothing(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first = cup.ready[0]["id"]
    assert "no result" in cup.refusal("appeals", matchup=first, appeal="Too early")
    cup.enter({"id": first}, 7, 6)
    assert "no appeal" in cup.refusal("appeals", matchup=first, ruling="Denied")
    for _ in range(2):
        assert cup.post("appeals", matchup=first, appeal="<b>Late")["appeals"] == {first: "<b>Late"}
    assert "already" in cup.refusal("appeals", matchup=first, appeal="Another")
    for _ in range(2):
        assert cup.post("appeals", matchup=first, ruling="It was in time")["appeals"] == {}
    assert history(cup) == [
        ("An appeal against Owls 7, Jets 6", "<b>Late"),
        ("The ruling on the appeal, which leaves Owls 7, Jets 6", "It was in time"),
    ]


def test_an_appeal_gets_its_ruling_after_its_matchup_has_gone(daemon):
    cup = Cup(daemon, ROUND_ROBIN)
    first = cup.ready[0]["id"]
    cup.enter({"id": first}, 7, 6)
    cup.post("appeals", matchup=first, appeal="Never played")
    cup.post("results", matchup=first, clear=True)
    cup.post("matchups", remove=[first])
    assert cup.post("appeals", matchup=first, ruling="Upheld")["appeals"] == {}
    assert history(cup)[-1] == ("The ruling on the appeal, which leaves no result", "Upheld")


def test_a_friendly_counts_only_once_the_organizer_says_so(daemon):
    earlier = friendly(daemon, "Owls", "Bears", 3, 0)
    cup = Cup(daemon, ROUND_ROBIN | {"times": 2})
    game_id = friendly(daemon, "Jets", "Owls", 14, 7)
    friendly(daemon, "Jets", "Rams", 1, 0)
    old, new = offers(cup)
    assert (old["game_id"], old["is_new"]) == (earlier, False)
    assert (new["result"], new["is_new"], len(cup.ready)) == ("Jets 14, Owls 7", True, 12)
    assert daemon.get(f"/api/games/{game_id}/offers")["offers"] == [new]
    cup.post("offers", game_id=game_id, counts=False)
    assert not offers(cup)[1]["is_new"]

    for _ in range(2):  # he changes his mind twice, and each time taps twice
        for _ in range(2):
            cup.post("offers", game_id=game_id, matchup=new["matchup"])
        counted = cup.matchup({"id": new["matchup"]})
        assert (counted["home"], counted["game_id"], len(cup.ready)) == ("Jets", game_id, 11)
        assert offers(cup) == [old]
        cup.post("results", matchup=new["matchup"], clear=True)

    cup.post("offers", game_id=game_id)
    daemon.stop()
    daemon.start()
    daemon.post(f"/api/games/{game_id}", {"score": {"away": 20}})
    assert cup.matchup(counted)["score"] == {"home": 14, "away": 20}
    assert daemon.get(f"/api/games/{game_id}")["matchup"] == counted["id"]
    other = Cup(daemon, ROUND_ROBIN)
    assert other.refusal("offers", game_id=game_id) == "That game counts elsewhere."
    cup.post("results", matchup=counted["id"], clear=True)
    assert offers(other)[-1]["game_id"] == game_id
    other.post("offers", game_id=game_id)
    daemon.post(f"/api/games/{game_id}", {"score": {"away": 21}})
    assert (len(cup.ready), len(other.ready), offers(cup)) == (12, 5, [old])


def test_a_game_out_of_an_old_notebook_is_offered_but_not_asked_about(daemon):
    cup = Cup(daemon, {"format": "open"})
    game = {"home": "Owls", "away": "Jets", "score": {"home": 7, "away": 0}}
    for day in ("1987-09-13", None):
        daemon.post("/api/games", game | {"played_on": day})
    assert [each["is_new"] for each in offers(cup)] == [False, True]


def test_games_for_matchups_that_a_restore_has_lost_are_offered_to_their_new_ones(daemon):
    cup = Cup(daemon, ROUND_ROBIN)
    opening = {"do": "new_game", "home": "Rams", "away": "Owls", "matchup": f"{cup.id}-0-99"}
    ending = {"do": "final_score", "score": {"home": 3, "away": 0}}
    daemon.request(
        "/api/games/import", "\n".join(map(json.dumps, (opening, ending))).encode(), AS_A_FILE
    )
    cup.post("teams", add={"name": "Rams"})
    (offer,) = offers(cup)
    assert (offer["result"], offer["is_new"]) == ("Rams 3, Owls 0", True)
    assert cup.post("offers", game_id=offer["game_id"])["standings"][0]["team"] == "Rams"


def test_the_history_tells_of_a_result_that_passes_from_a_stand_in_to_the_team_that_played(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    cup.post("teams", **{"replace": "Owls", "with": {"name": "Rams"}})
    game_id = cup.enter(cup.ready[0], 7, 0)["matchups"][0]["game_id"]
    daemon.post(f"/api/games/{game_id}", {"home": "Owls"})
    assert [words for words, _ in history(cup)] == ["Rams 7, Jets 0 was changed to Owls 7, Jets 0"]


def test_a_log_from_home_brings_its_statistics_to_the_result_that_was_typed(daemon, tmp_path):
    with Daemon(tmp_path / "home") as home:
        game_id = home.do("new_game", home="Jets", away="owls")["game_id"]
        home.do("toss", winner="home")
        home.do("choose", choice="receive")
        home.do("result")
        home.do("result", runner=22)
        finish_game(home, 14, 7)
        _, log = home.request(f"/api/games/{game_id}/log")
    cup = Cup(daemon, KNOCK_OUT)
    first = cup.ready[0]
    cup.enter(first, 7, 14)
    _, imported = daemon.request("/api/games/import", log, AS_A_FILE)
    (offer,) = offers(cup)
    assert offer["fits"] == "Semifinals: Owls v Jets, typed as Owls 7, Jets 14"
    cup.post("offers", game_id=offer["game_id"])
    assert cup.matchup(first)["game_id"] == imported["id"]
    assert all_time(daemon) == {"Jets": (1, 0, 14), "Owls": (0, 1, 7)}
    assert daemon.get(f"{cup.path}/leaders")["rushing"][0]["number"] == "22"
    assert history(cup) == []


def test_in_an_open_league_any_game_between_entrants_is_offered(daemon):
    cup = Cup(daemon, {"format": "open"})
    games = [friendly(daemon, "Jets", "Owls", 14, away) for away in (7, 21)]
    assert [(e["matchup"], e["is_new"]) for e in offers(cup)] == [(None, True)] * 2
    for game_id in games * 2:
        detail = cup.post("offers", game_id=game_id)
    assert [each["game_id"] for each in detail["matchups"]] == games
    assert offers(cup) == []
