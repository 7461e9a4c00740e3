"""Competitions on a running box."""

import io
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import openpyxl
import pytest

from tests.league.competitions.cup import KNOCK_OUT, PLAYOFFS, ROUND_ROBIN, Cup, finish_game
from tests.running import AS_A_FILE, eventually


@pytest.mark.own_process
def test_a_season_is_played_to_its_champion_and_outlives_a_kill(daemon):
    cup = Cup(daemon, ROUND_ROBIN, PLAYOFFS)
    assert cup.refusal("advance") == "6 matchups are still open. Give each a result, or cancel it."
    for matchup in cup.ready:
        cup.enter(matchup, *(7, 0) if matchup["home"] < matchup["away"] else (0, 7))
    (final,) = [each for each in cup.post("advance")["matchups"] if each["stage"] == 1]
    assert (final["home"], final["away"], final["status"]) == ("Bears", "Jets", "ready")

    state = daemon.do("new_game", matchup=final["id"])
    assert (state["matchup"], state["teams"]["away"]["name"]) == (final["id"], "Jets")
    assert daemon.get("/api/game-rules")["settings"]["overtime_periods"] == 0
    assert cup.matchup(final)["status"] == "playing"
    finish_game(daemon, 3, 10)
    daemon.stop(signal.SIGKILL)
    daemon.start()
    assert (cup.detail["champion"], cup.matchup(final)["game_id"]) == ("Jets", state["game_id"])
    assert [row["wins"] for row in cup.detail["standings"]] == [3, 2, 1, 0]
    assert daemon.get("/api/competitions")["competitions"][0]["champion"] == "Jets"


def test_a_games_result_is_followed_through_undo_correction_and_voiding(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first = cup.ready[0]
    game = daemon.do("new_game", matchup=first["id"])["game_id"]

    def finalist():
        final = cup.detail["matchups"][-1]
        return final["home"] or final["away"]

    finish_game(daemon, 7, 0)
    assert finalist() == "Owls"
    daemon.do("undo")
    assert (finalist(), cup.matchup(first)["status"]) == (None, "playing")
    daemon.do("redo")
    daemon.do("new_game")
    daemon.post(f"/api/games/{game}", {"score": {"away": 9}})
    assert finalist() == "Jets"
    daemon.post(f"/api/games/{game}", {"void": True})
    assert (finalist(), cup.matchup(first)["status"]) == (None, "ready")


def test_a_matchup_that_leaves_the_table_before_its_toss_is_ready_again(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first, second = cup.ready
    for _ in range(2):
        daemon.do("new_game", matchup=first["id"], id="one tap")
    assert daemon.request("/api/commands", {"do": "new_game", "matchup": first["id"]})[0] == 409
    for wrong, status in (({"matchup": "nothing"}, 409), ({"home": "Bears"}, 400)):
        asked = {"do": "new_game", "matchup": second["id"], **wrong}
        assert daemon.request("/api/commands", asked)[0] == status
    daemon.do("new_game", matchup=second["id"])
    assert cup.ready == [first]
    eventually(lambda: [e["id"] for e in daemon.get("/api/matchups")["matchups"]] == [first["id"]])


def test_a_change_behind_a_game_that_has_begun_waits_for_the_organizer(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    first, second = cup.ready
    cup.enter(first, 7, 0)
    cup.enter(second, 7, 0)
    (final,) = cup.ready
    daemon.do("new_game", matchup=final["id"])
    (decision,) = cup.enter(first, 0, 7)["decisions"]
    assert decision["words"].startswith("Owls 7, Jets 0 would become Owls 0, Jets 7")
    assert decision["undoes"] == ["Owls v Bears (being played)"]
    assert cup.matchup(final)["home"] == "Owls"
    cup.post("settle", matchup=first["id"], settlement="replay")
    finish_game(daemon, 7, 0)
    assert ([each["away"] for each in cup.ready], cup.detail["champion"]) == (["Jets"], None)
    left_open = {"matchup": final["id"], "home": "Owls", "forfeit": "away"}
    assert "other teams" in cup.refusal("results", **left_open)


def test_the_box_offers_the_next_matchup_by_knob(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    daemon.press("next")
    options = eventually(lambda: daemon.state["panel"]["menu"])["options"]
    daemon.release("next")
    daemon.turn(options.index("Play a matchup"))
    daemon.tap("next")
    eventually(lambda: daemon.state["panel"]["display"] == "OWLS-JET")
    daemon.tap("next")
    daemon.wait_for(matchup=cup.detail["matchups"][0]["id"])


@pytest.mark.parametrize(("weigh_once", "weights"), [(True, ["2.90", "3.10"]), (False, [])])
def test_one_weigh_in_may_hold_for_every_game_and_so_does_a_fail(daemon, weigh_once, weights):
    cup = Cup(daemon, ROUND_ROBIN, weigh_once=weigh_once)
    for grams in ("2.90", "3.10"):
        daemon.do("type_weight", team="Owls", grams=grams)
    first, second, _ = (each for each in cup.ready if "Owls" in (each["home"], each["away"]))
    daemon.do("new_game", matchup=first["id"])
    finish_game(daemon, 7, 0)
    daemon.to_kickoff(home="Owls")
    assert daemon.get("/api/weigh-in")["home"] == []
    daemon.stop()
    daemon.start().do("new_game", matchup=second["id"])
    side = "home" if second["home"] == "Owls" else "away"
    assert [each["grams"] for each in daemon.get("/api/weigh-in")[side]] == weights


def test_a_preview_and_a_bad_plan_make_nothing_and_a_retry_makes_one(daemon):
    plan = {"name": "Cup", "teams": [{"name": "A"}, {"name": "B"}], "stages": [KNOCK_OUT]}
    assert len(daemon.post("/api/competition-preview", plan)["matchups"]) == 1
    for wrong in ({"rules": "leage"}, {"teams": [{"name": "A"}, {"name": " a"}]}, {"stages": []}):
        assert daemon.request("/api/competitions", plan | wrong)[0] == 400
    assert (
        daemon.get("/api/teams")["teams"] == daemon.get("/api/competitions")["competitions"] == []
    )
    for _ in range(2):
        daemon.post("/api/competitions", plan | {"id": "one-tap-only"})
    assert len(daemon.get("/api/competitions")["competitions"]) == 1
    assert daemon.request("/api/competitions/nothing-here")[0] == 404


def test_results_that_come_together_are_all_kept(daemon):
    cup = Cup(daemon, ROUND_ROBIN, teams="ABCDEFGH")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda each: cup.enter(each, 7, 0), cup.ready))
    assert sum(row["wins"] for row in cup.detail["standings"]) == 28


def test_one_bad_row_is_named_and_changes_nothing(daemon):
    cup = Cup(daemon, {"format": "listed"})
    sheet = b"Week,Home,Away,Home score,Away score\n1,Owls,Jets,7,3\n1,Lions,Bearz,,\n"
    status, reply = daemon.request(f"{cup.path}/import?name=fall.csv", sheet, AS_A_FILE)
    assert (status, cup.detail["matchups"]) == (400, [])
    assert reply["error"] == "fall.csv: row 3: unknown team 'Bearz'; did you mean 'Bears'?"


def test_a_program_previews_a_sheet_says_what_its_columns_mean_and_is_told_the_changes(daemon):
    cup = Cup(daemon, {"format": "listed"})
    team = cup.detail["teams"][0]["id"]
    for path, sheet, columns, words in (
        (
            f"{cup.path}/import",
            b"Home,Away,X,Y\nOwls,Jets,3,7",
            "c:away_score,D:home_score",
            "Owls 7",
        ),
        (f"/api/teams/{team}/roster", b"Name,Bib\nAl,9", "B:number", "#9 Al"),
        ("/api/rosters/away", b"Name,Bib\nBo,8", "B:number", "#8 Bo"),
    ):

        def send(query, path=path, sheet=sheet, columns=columns):
            return daemon.request(f"{path}?columns={columns}&{query}", sheet, AS_A_FILE)

        version, (_, preview) = daemon.state["version"], send("preview=yes")
        assert words in preview["changes"][-1]["words"] and preview["problem"] is None
        assert [send(bad)[0] for bad in ("version=0", "preview=ys", "header=9")] == [409, 400, 400]
        assert daemon.state["version"] == version
        assert send(f"version={preview['version']}")[1]["changes"] == preview["changes"]
        assert send("")[1]["changes"] == []


def test_renames_and_withdrawals_reach_the_table_and_two_entrants_are_never_merged(daemon):
    cup = Cup(daemon, ROUND_ROBIN)
    ids = {team["name"]: team["id"] for team in cup.detail["teams"]}
    daemon.post(f"/api/teams/{ids['Owls']}", {"name": "Night Owls"})
    rows = cup.post("withdraw", team="night owls")["standings"]
    assert (rows[-1]["team"], rows[-1]["losses"], rows[-1]["points_against"]) == (
        "Night Owls",
        3,
        0,
    )
    assert rows[0]["why"] == "Level with Lions and Jets: placed by the seeding order"
    status, reply = daemon.request(f"/api/teams/{ids['Jets']}/merge", {"into": ids["Lions"]})
    assert (status, len(cup.detail["standings"])) == (409, 4)
    assert "Both teams are in Winter Cup" in reply["error"]


def test_what_is_published_keeps_peoples_text_as_text(daemon):
    formula, markup = '=HYPERLINK("x")', "<script>alert(1)</script>"
    stage = ROUND_ROBIN | {"name": "[A/B]: what?"}
    cup = Cup(daemon, stage, teams=(formula, markup), name="</title>Cup")
    daemon.do("new_game", matchup=cup.ready[0]["id"])
    daemon.do("load_roster", side="home", figures=[{"number": 32, "name": "@Tan"}])
    for name, fields in (("toss", {"winner": "home"}), ("choose", {"choice": "receive"})):
        daemon.do(name, **fields)
    daemon.do("result")
    daemon.do("result", spot=34, runner=32)
    finish_game(daemon, 7, 3)

    assert daemon.get(f"{cup.path}/leaders")["rushing"][0]["name"] == "@Tan"
    text = daemon.get(f"{cup.path}/rounds/0/1").decode()
    assert text.startswith(f"</title>Cup: Round 1\n\n{formula} 7, {markup} 3\n")
    assert "Rushing: #32 @Tan, 1 run, 14 yards" in text
    page = daemon.get(f"{cup.path}/html").decode()
    assert "<script" not in page and page.count("</title>") == 1 and "&lt;script&gt;" in page
    workbook = daemon.get(f"{cup.path}/xlsx")
    sheets = openpyxl.load_workbook(io.BytesIO(workbook))
    cells = [cell for sheet in sheets for row in sheet.rows for cell in row]
    assert {cell.data_type for cell in cells if cell.value == formula} == {"s"}

    again = Cup(daemon, {"format": "listed"}, teams=(formula, markup))
    assert daemon.request(f"{again.path}/import", workbook, AS_A_FILE)[0] == 200
    assert again.detail["matchups"][0]["score"] == {"home": 7, "away": 3}


def test_what_is_published_is_named_for_the_competition_and_marks_what_a_score_does_not_tell(
    daemon,
):
    cup = Cup(daemon, KNOCK_OUT, name="Coupe d'été 1/2\"")
    played, level = cup.ready
    daemon.do("new_game", matchup=played["id"])
    finish_game(daemon, 21, 7)
    cup.enter(played, 3, 0)
    daemon.do("undo")  # so the game has its own score again
    cup.post("results", matchup=level["id"], score={"home": 7, "away": 7}, winner="away")
    cup.post("withdraw", team="Owls")
    assert daemon.get(f"{cup.path}/rounds/0/1").decode().splitlines()[2:4] == [
        "Owls 3, Jets 0 (The organizer changed the game's score)",
        "Bears 7, Lions 7 (The organizer sent Lions on)",
    ]
    page = daemon.get(f"{cup.path}/html").decode()
    sheets = openpyxl.load_workbook(io.BytesIO(daemon.get(f"{cup.path}/xlsx")))
    cells = {cell.value for sheet in sheets for row in sheet.rows for cell in row}
    assert all(
        mark in cells and mark in page for mark in ("Withdrew", "The organizer sent Lions on")
    )
    assert daemon.headers["Content-Disposition"] == (
        'attachment; filename="Coupe d\'_t_ 1_2_.xlsx"; '
        "filename*=UTF-8''Coupe%20d%27%C3%A9t%C3%A9%201_2_.xlsx"
    )
    for path, body, place in (
        (cup.path, {"name": "Cup\uffff"}, "name"),
        ("/api/teams", {"name": "A", "roster": [{"name": "\U0001fffe"}]}, "roster entry 1, name"),
        ("/api/commands", {"do": "new_game", "home": "\ufdd0"}, "home"),
    ):
        status, reply = daemon.request(path, body)
        assert status == 400 and reply["error"].startswith(f"{place}: holds U+")


def test_a_competition_outlives_damage_to_one_copy_and_damage_to_both_is_named(daemon):
    cup = Cup(daemon, KNOCK_OUT)
    for column, status in (("competition", 200), ("spare", 404)):
        daemon.stop()
        with closing(sqlite3.connect(daemon.data / "games.sqlite")) as database, database:
            database.execute(f"UPDATE competitions SET {column} = x'00'")
        assert daemon.start().request(cup.path)[0] == status
    assert "Winter Cup is damaged" in daemon.state["troubles"][0]


def test_the_leaders_follow_a_roster_that_is_loaded_later(no_box):
    cup = Cup(no_box, ROUND_ROBIN)
    home = no_box.do("new_game", matchup=cup.ready[0]["id"])["teams"]["home"]["name"]
    for name, fields in (("toss", {"winner": "home"}), ("choose", {"choice": "receive"})):
        no_box.do(name, **fields)
    no_box.do("result")
    no_box.do("result", spot=34, runner=32)
    finish_game(no_box, 7, 3)
    no_box.do("new_game")
    for name in ("Tan", "Reed"):
        no_box.do("load_roster", team=home, figures=[{"number": 32, "name": name}])
        assert no_box.get(f"{cup.path}/leaders")["rushing"][0]["name"] == name
