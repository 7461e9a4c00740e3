import json

import pytest
from playwright.sync_api import expect

from tests.league.pages.records import (
    MARKUP,
    PHONE,
    cells,
    check_download,
    fill,
    finish,
    lose_next_reply,
    part,
    rows,
    tap,
    upload,
)
from tests.running import eventually


def total(page, title):
    heading = page.get_by_role("rowheader", name=title, exact=True)
    return page.locator("tr", has=heading).locator("td")


def test_a_box_score_matches_totals_worked_out_from_the_plays(visit, daemon, check_page):
    daemon.do("type_weight", side="away", grams="3.2", number=44)
    daemon.to_first_down(away=MARKUP)  # at the Bears 20
    daemon.do("result", spot=35)
    daemon.do("penalty", foul="offside", side="away")
    daemon.do("result", spot=100)
    daemon.do("result", outcome="good")
    daemon.do("result")
    daemon.do("result", spot=76)
    daemon.do("correct", period=4, plays_run=11)
    game_id = daemon.do("result", spot=70, possession="home")["game_id"]

    page = visit("/games", size=(360, 740))
    standings = [*"10070", "+7", *"01007", "\N{MINUS SIGN}7"]
    expect(cells(page, "All-time standings")).to_have_text(standings)
    check_page(page)
    check_download(page, daemon, "Standings CSV", "/api/standings.csv")
    check_download(page, daemon, "Totals CSV", "/api/totals.csv")
    part(page, "Results").get_by_role("link", name=MARKUP).press("Enter")
    expect(cells(page, "Score")).to_have_text(list("7000700000"))
    totals = {"Plays": "2 2", "Yards": "75 4", "Turnovers": "0 1", "Penalty yards": "0 5"}
    for title, both in totals.items():
        expect(total(page, title)).to_have_text(both.split())
    expect(part(page, "Scoring").locator(".points")).to_have_text(["+6", "+1"])
    drive = part(page, "Drives").get_by_role("listitem").first
    expect(drive).to_contain_text("Touchdown 2 plays, 80 yards")
    expect(drive.get_by_role("img")).to_have_accessible_name(
        f"From the Bears 20 to the {MARKUP} end zone"
    )
    expect(part(page, "Play-by-play")).to_contain_text(f"Flag on {MARKUP}: offside")
    expect(part(page, "Weigh-in")).to_contain_text("+0.20 g")
    check_page(page)
    downloads = {
        "Play-by-play CSV": "csv",
        "Team totals CSV": "totals.csv",
        "Weigh-in CSV": "weigh-in.csv",
        "Log": "log",
    }
    for link, form in downloads.items():
        check_download(page, daemon, link, f"/api/games/{game_id}/{form}")
    sheet = page.get_by_role("link", name="Signature sheet")
    expect(sheet).to_have_attribute("href", f"/weigh-in?game={game_id}")


@pytest.mark.release
def test_the_list_fills_by_itself_and_reaches_older_games(visit, daemon, check_page):
    page = visit("/games")
    expect(page.get_by_text("No games yet")).to_be_visible()
    check_page(page)
    for number in range(27):
        daemon.to_kickoff(home=f"Team {number}")
    expect(page.locator(".result").first).to_contain_text("Team 26")
    expect(page.locator(".result")).to_have_count(25)
    page.get_by_role("button", name="Older games").click()
    expect(page.locator(".result")).to_have_count(27)
    expect(page.locator(".result").nth(25)).to_be_focused()
    expect(page.locator(".result .tag").first).to_contain_text("Live")
    expect(page.locator(".result .tag").last).to_contain_text("Unfinished")


@pytest.mark.release
def test_a_game_without_yardage_is_followed_across_a_restart(visit, daemon, check_page):
    game_id = daemon.to_first_down(track_ball=False)["game_id"]
    page = visit(f"/games?game={game_id}")
    expect(part(page, "Scoring")).to_contain_text("Nobody has scored")
    daemon.stop()
    expect(page.locator(".banner")).to_contain_text("No connection")
    daemon.start()
    daemon.do("resume")
    daemon.do("result", outcome="touchdown", runner=34)
    expect(part(page, "Drives")).to_contain_text("Touchdown 1 play")
    expect(page.locator(".lane")).to_have_count(0)
    expect(part(page, "Team totals")).not_to_contain_text("yards", ignore_case=True)
    expect(rows(page, "rushing")).to_have_text(["#34 1 1"], use_inner_text=True)
    check_page(page)


@pytest.mark.release
def test_an_address_that_names_no_game_says_so(visit):
    page = visit("/games?game=../state")
    expect(page.locator("#problem")).to_have_text("There is no such game.")
    expect(page.get_by_role("link", name="All games")).to_be_visible()


@pytest.mark.release
def test_a_game_from_elsewhere_counts_once_and_keeps_its_day(visit, daemon, check_page):
    owls = daemon.post("/api/teams", {"name": "Owls"})["id"]
    daemon.to_first_down()
    page = visit("/games", size=PHONE, timezone_id="Pacific/Honolulu", locale="en-US")
    tap(page, "Enter a game")
    expect(page.locator("datalist option")).to_have_count(3)
    fill(page, {"Home team": "owls", "Away team": MARKUP + "!", "Date": "2020-03-14"})
    fill(page, {"Home score": "14", "Away score": "7"})
    tap(page, "Enter it")
    problem = page.get_by_role("dialog").get_by_role("alert")
    expect(problem).to_have_text("Away team: a name has at most 40 characters")
    check_page(page)

    fill(page, {"Away team": MARKUP})
    lose_next_reply(page, "/api/games")
    tap(page, "Enter it")
    expect(problem).to_contain_text("did not answer")
    fill(page, {"Away score": "9"})
    page.get_by_role("button", name="Enter it").dblclick()
    expect(page.locator(".result b")).to_have_text(["0", "0", "14", "9"])
    expect(part(page, "Results").get_by_role("heading").last).to_contain_text("March 14, 2020")
    link = part(page, "All-time standings").get_by_role("link", name="Owls")
    expect(link).to_have_attribute("href", f"/teams?team={owls}")

    tap(page, "Enter a game")
    fill(page, {"Home team": "Owls", "Away team": "Bears", "Date": "2020-03-15"})
    page.get_by_label("Forfeit").select_option("home")
    tap(page, "Enter it")
    expect(page.locator(".result .tag")).to_contain_text(["Live", "Forfeit", "Final"])
    daemon.post("/api/games/3", {"void": True})
    expect(page.locator(".result .tag")).to_contain_text(["Live", "Forfeit", "Void"])

    page.get_by_role("status").get_by_role("link", name="Owls vs. Bears").click()
    expect(part(page, "Score")).to_contain_text("home · forfeited")
    expect(page.get_by_role("region")).to_have_count(2)  # its score, and the box score to type
    expect(page.get_by_role("table")).to_have_count(0)
    check_page(page)
    tap(page, "Change")
    expect(page.get_by_label("Date")).to_have_value("2020-03-15")
    page.get_by_label("Forfeit").select_option("")
    fill(page, {"Home score": "3"})
    tap(page, "Save")
    expect(part(page, "Score")).to_contain_text("home · winner")
    expect(part(page, "Earlier revisions")).to_contain_text("won by Bears on a forfeit")


@pytest.mark.release
def test_logs_are_imported_together_and_each_says_what_came_of_it(visit, daemon, check_page):
    game_id = daemon.to_first_down()["game_id"]
    known = daemon.get(f"/api/games/{game_id}/log")
    new = known.replace(daemon.state["uid"].encode(), b"another-box").replace(b"Bears", b"Owls")
    page = visit("/games", size=PHONE)
    tap(page, "Import")
    upload(page, "Choose logs", {"known.jsonl": known, "notes.txt": b"Hello", "new.jsonl": new})
    outcomes = page.get_by_role("dialog").get_by_role("listitem")
    expect(outcomes).to_contain_text(["The box had it already", "line 1", "Imported"])
    check_page(page)
    tap(page, "Close")
    expect(page.locator(".result")).to_contain_text(["Owls", "Bears"])


@pytest.mark.release
def test_a_result_is_changed_and_voided_with_its_revisions_kept(visit, daemon, check_page):
    daemon.to_first_down()
    daemon.do("result", spot=100)
    daemon.do("result", outcome="good")
    daemon.do("result")
    game_id = finish(daemon)
    page = visit(f"/games?game={game_id}", size=PHONE)
    tap(page, "Change")
    expect(page.get_by_label("Forfeit")).to_have_count(0)
    daemon.post(f"/api/games/{game_id}", {"away": "Owls", "score": {"away": 2}})
    expect(page.locator(".final-name")).to_have_text(["Bears", "Owls"])
    fill(page, {"Home score": "6"})
    with page.expect_request(lambda request: request.method == "POST") as sent:
        tap(page, "Save")
    assert json.loads(sent.value.post_data) == {"score": {"home": 6}}
    points = ["+6", "+1", "+2", "\N{MINUS SIGN}1"]
    expect(part(page, "Scoring").locator(".points")).to_have_text(points)

    tap(page, "Void")
    tap(page, "Void it")
    expect(page.get_by_text("This game is void")).to_be_visible()
    assert daemon.get("/api/standings")["standings"] == []
    check_page(page)
    tap(page, "Count it again")
    expect(part(page, "Earlier revisions").get_by_role("listitem")).to_contain_text(
        ["Bears 6, Owls 2 Void", "Bears 6, Owls 2", "Bears 7, Owls 2", "Bears 7, Lions 0"]
    )
    assert len(daemon.get("/api/standings")["standings"]) == 2


@pytest.mark.release
def test_reopening_warns_of_the_game_that_it_would_leave(visit, daemon, check_page):
    game_id = daemon.to_first_down()["game_id"]
    daemon.do("new_game", home="Owls", away="Jets")
    page = visit(f"/games?game={game_id}", size=PHONE)
    tap(page, "Reopen")
    expect(page.get_by_role("dialog")).not_to_contain_text("left unfinished")
    daemon.do("toss", winner="home")
    daemon.do("choose", choice="receive")
    expect(page.get_by_role("dialog")).to_contain_text("Owls 0, Jets 0. It will be left unfinished")
    check_page(page)
    tap(page, "Reopen it")
    expect(page.get_by_text("This game is on the table, paused.")).to_be_visible()
    assert daemon.state["game_id"] == game_id


@pytest.mark.release
def test_an_amended_play_reaches_the_box_score(visit, daemon, check_page):
    roster = [{"number": "00", "name": "Reed"}, {"number": "0", "name": MARKUP}]
    daemon.post("/api/teams", {"name": "Bears", "roster": roster})
    daemon.to_first_down()
    daemon.do("result", spot=34)
    daemon.do("pause")
    daemon.do("challenge", side="away", number=44)
    daemon.do("type_weight", side="away", grams="3.3")
    game_id = daemon.to_first_down(home="Jets")["game_id"] - 1

    page = visit(f"/games?game={game_id}", size=PHONE)
    expect(part(page, "Play-by-play")).to_contain_text("Challenge of #44")
    expect(part(page, "Players")).to_have_count(0)
    tap(page, "Amend play 2")
    kind = page.get_by_label("Kind of play")
    expect(kind.locator("option")).to_have_text(["Not known", "Run", "Completed pass"])
    kind.select_option("pass")
    expect(page.get_by_label("Passer, Bears")).to_be_visible()
    check_page(page)

    held = []
    page.route("**/plays/2", lambda route: held.append(route), times=1)
    page.get_by_label("Passer, Bears").select_option(label="#00 Reed")
    page.get_by_label("Receiver, Bears").select_option("0")
    fill(page, {"Tackler\N{RIGHT SINGLE QUOTATION MARK}s number": "51"})
    tap(page, "Done")
    expect(page.get_by_role("dialog")).to_contain_text("Saving")
    eventually(lambda: page.title() and held)[0].continue_()
    expect(page.get_by_role("dialog")).to_have_count(0)
    lines = {
        "passing": "#00 Reed 1/1 14 0 0 0 118.8",
        "receiving": f"#0 {MARKUP} 1 14 0 14",
        "defense": "#51 1 0 0 0 0",
    }
    for group, line in lines.items():
        expect(rows(page, group)).to_have_text([line], use_inner_text=True)
    expect(total(page, "Passing yards")).to_have_text(["14", "0"])
    check_page(page)
    check_download(page, daemon, "Players CSV", f"/api/games/{game_id}/players.csv")
    page.emulate_media(media="print")
    expect(rows(page, "passing")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


@pytest.mark.release
def test_missing_spots_are_marked_until_they_are_added(visit, daemon, check_page):
    daemon.to_first_down()
    daemon.do("result", spot=45, possession="away", runner=22)
    daemon.do("correct", period=3)
    daemon.do("call", play="punt", override=True)
    game_id = daemon.do("result", spot=18, kicker=3, returner=80)["game_id"]
    page = visit(f"/games?game={game_id}", size=PHONE)
    expect(rows(page, "rushing")).to_have_text(["#22 1 25* 0 25*"], use_inner_text=True)
    expect(part(page, "Play-by-play")).to_contain_text("Not known: where it was fumbled")
    check_page(page)

    tap(page, "Amend play 2")
    fill(
        page,
        {"Fumbled at: yard line": "50", "Recoverer\N{RIGHT SINGLE QUOTATION MARK}s number": "9"},
    )
    tap(page, "Done")
    expect(rows(page, "rushing")).to_have_text(["#22 1 30 0 30"], use_inner_text=True)
    tap(page, "Amend play 3")
    page.get_by_label("Caught at: whose half").select_option("away")
    fill(page, {"Caught at: yard line": "10"})
    tap(page, "Done")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("a kick goes forward")
    check_page(page)
    page.get_by_label("Caught at: whose half").select_option("home")
    tap(page, "Done")
    expect(rows(page, "punt returns")).to_have_text(["#80 1 8 0 8"], use_inner_text=True)
    expect(page.get_by_text("Rests on an assumed spot")).to_have_count(0)

    part(page, "Players").get_by_label("Part of the game").select_option("2nd half")
    expect(part(page, "Team totals, 2nd half")).to_contain_text("1\N{EN DASH}35")
    expect(rows(page, "rushing")).to_have_count(0)
    check_page(page)


@pytest.mark.release
def test_a_play_that_was_replaced_while_it_was_open_is_not_amended(visit, daemon):
    daemon.to_first_down()
    game_id = daemon.do("result", spot=34)["game_id"]
    page = visit(f"/games?game={game_id}")
    tap(page, "Amend play 2")
    expect(page.get_by_role("dialog")).to_contain_text("14 yards")
    daemon.do("undo")
    daemon.do("result", spot=25)
    page.get_by_label("Kind of play").select_option("run")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(page.get_by_role("dialog")).to_contain_text("5 yards")
    expect(page.get_by_label("Kind of play")).to_have_value("")
    assert daemon.get(f"/api/games/{game_id}/plays/2")["kind"] is None


@pytest.mark.release
def test_a_game_that_was_corrected_to_a_tie_offers_its_overtime(visit, daemon, check_page):
    daemon.to_first_down()
    daemon.do("result", spot=45, passer=12, receiver=80)
    daemon.do("correct", score={"home": 7, "away": 6}, period=4, plays_run=11)
    game_id = daemon.do("result", outcome="sack")["game_id"]
    daemon.do("new_game")
    daemon.post(f"/api/games/{game_id}", {"score": {"away": 7}})
    page = visit(f"/games?game={game_id}", size=(360, 740))
    expect(page.get_by_role("row", name="Lost to sacks")).to_contain_text("10")
    expect(page.get_by_role("row", name="Net passing")).to_contain_text("15")
    check_page(page)
    page.get_by_role("button", name="Play the overtime").click()
    page.get_by_role("button", name="Go to the toss").dblclick()
    daemon.wait_for(game_id=game_id, phase="toss", period=5)
    expect(page.get_by_role("link", name="Referee it")).to_be_visible()


@pytest.mark.release
def test_a_game_that_is_entered_with_an_early_date_is_shown(visit, daemon):
    for points in range(26):
        daemon.post("/api/games", {"home": "A", "away": "B", "score": {"home": points, "away": 0}})
    page = visit("/games")
    tap(page, "Enter a game")
    scores = {"Home score": "3", "Away score": "0"}
    fill(page, {"Home team": "Owls", "Away team": "Jets", **scores, "Date": "1999-01-02"})
    tap(page, "Enter it")
    expect(page.locator(".result").last).to_contain_text("Owls")
