import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.league.competitions.cup import KNOCK_OUT, PLAYOFFS, ROUND_ROBIN, Cup, finish_game
from tests.table.pages.referee import Referee

PHONE = (360, 740)
MARKUP = "<img src=x onerror=alert(1)> Éléphants"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def matchup(page, *teams):
    return page.get_by_role("button", name=re.compile(".*".join(teams))).first


def enter(page, box, home, away):
    box.click()
    for field, points in zip(page.get_by_role("spinbutton").all(), (home, away), strict=True):
        field.fill(str(points))
    press(page, "Save")


def choose_sheet(page, content):
    page.locator("[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "", "buffer": content}
    )


@pytest.mark.release
def test_pools_are_set_up_on_a_phone_and_nothing_is_saved_before_the_start(
    visit, daemon, check_page
):
    daemon.post("/api/teams", {"name": "Smith, Jones & Co"})
    page = visit("/competitions", size=PHONE)
    page.get_by_role("link", name="Set one up").click()
    page.get_by_label("Name", exact=True).fill("Winter Cup")
    teams = page.get_by_role("textbox", name="Teams")
    teams.fill("Owls")
    press(page, "See the schedule")
    expect(page.locator(".setup")).to_contain_text("A competition needs from 2 to 256 teams.")
    teams.fill("Owls\nBears")
    press(page, "See the schedule")
    expect(page.get_by_role("region", name="Preview")).to_contain_text("1 game in 1 round")
    teams.fill(f"Owls\nBears\nLions\nJets\n{MARKUP}\nowls")
    page.get_by_text("Pools, then a bracket").click()
    press(page, "See the schedule")
    expect(page.locator(".setup")).to_contain_text("row 6: 'owls' is listed twice")
    teams.fill("Owls, North\nBears")
    press(page, "See the schedule")
    expect(page.locator(".setup .error").last).to_have_text(
        "For Pools, every team needs a pool or division, and 'Bears' has none."
    )
    choose_sheet(
        page, f"Squad,Dues\nOwls,5\nBears,5\nLions,5\nJets,5\n{MARKUP},5\nTotal,25".encode()
    )
    expect(page.get_by_role("dialog")).to_contain_text("'Total' is not a team")
    press(page, "Accept")
    expect(teams).to_have_value(f"Owls\nBears\nLions\nJets\n{MARKUP}")
    page.get_by_label("Teams that go on from each").fill("1")
    page.reload()
    expect(page.get_by_label("Teams that go on from each")).to_have_value("1")
    press(page, "See the schedule")
    preview = page.get_by_role("region", name="Preview")
    expect(preview).to_contain_text("5 teams. 4 games")
    page.get_by_text("Pick saved teams").click()
    press(page, "Smith, Jones & Co")
    expect(preview).to_be_hidden()
    press(page, "See the schedule")
    expect(preview).to_contain_text("Pool B: Bears, Lions, Smith, Jones & Co")
    check_page(page)
    assert daemon.get("/api/competitions")["competitions"] == []
    page.get_by_role("button", name="Start it").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("Winter Cup")
    assert len(daemon.get("/api/competitions")["competitions"]) == 1
    check_page(page)


def test_a_season_is_entered_closed_mended_and_decided(visit, daemon, check_page):
    cup = Cup(daemon, {"format": "listed"}, PLAYOFFS, teams=("Owls", "Bears", "Jets"))
    page = visit(f"/competitions?id={cup.id}", size=PHONE)
    sheet = b"Home,Away,Score\nOwls,Bears,7-3\nBears,Jets,30-0\n"
    choose_sheet(page, sheet)
    press(page, "Accept")
    press(page, "Add a matchup")
    page.get_by_role("combobox", name="Home").select_option("Jets")
    page.get_by_role("combobox", name="Away").select_option("Owls")
    press(page, "See what follows")
    press(page, "Add it")
    matchup(page, "Jets", "Owls").click()
    page.get_by_label("Result").select_option("Owls forfeited")
    check_page(page)
    press(page, "Save")
    page.get_by_role("link", name="Standings").click()
    expect(page.locator(".why").first).to_contain_text("placed by point difference")
    check_page(page)

    press(page, "Go on to: Playoffs")
    press(page, "Yes")
    page.get_by_role("link", name="Bracket").click()
    enter(page, matchup(page, "Bears", "Owls"), 7, 7)
    page.get_by_label("Who goes on?").select_option("Owls")
    press(page, "Save")
    expect(page.locator(".champion")).to_contain_text("Owls")
    page.get_by_role("link", name="Schedule").click()
    enter(page, matchup(page, "Bears 30", "Jets"), 0, 30)
    question = page.get_by_role("dialog", name="A change waits for you")
    expect(question).to_be_in_viewport(ratio=1)
    press(question, "Make the change")
    expect(page.get_by_role("dialog").last).to_contain_text("It clears Bears 7, Owls 7")
    press(page, "Yes")
    expect(page.locator(".champion")).to_be_hidden()
    page.get_by_role("link", name="Teams").last.click()
    press(page, "Withdraw Jets")
    press(page, "Yes")
    expect(page.locator(".champion")).to_contain_text("Owls")
    check_page(page)


@pytest.mark.release
def test_a_sheet_is_shown_put_right_and_accepted_only_as_shown(visit, daemon, check_page):
    cup = Cup(daemon, {"format": "listed"})
    (matchup,) = cup.post("matchups", add=[{"home": "Owls", "away": "Jets"}])["matchups"]
    page = visit(f"/competitions?id={cup.id}", size=PHONE)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.get_by_role("link", name="Leaders")).to_be_visible()
    check_page(page)
    choose_sheet(page, b"Week,Home,Away,Them,Us\n1,Owls,Jets,14,21\n2,Bears,Lions,,\n")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("'Them' looks like scores")
    dialog.get_by_label("Them").select_option("Away score")
    dialog.get_by_label("Us", exact=True).select_option("Home score")
    expect(dialog).to_contain_text("Round 1: Owls 21, Jets 14")
    check_page(page)
    assert len(cup.detail["matchups"]) == 1
    cup.enter(matchup, 3, 0)
    press(page, "Accept")
    expect(dialog).to_contain_text("nothing was imported")
    expect(dialog).to_contain_text("A spreadsheet has Owls 21, Jets 14, but here it is Owls 3")
    assert len(cup.detail["matchups"]) == 1
    press(page, "Accept")
    expect(page.get_by_role("status").last).to_have_text("a.csv has been imported, with 2 changes.")
    assert [each["cause"] for each in cup.detail["decisions"]] == ["sheet_differs"]
    page.get_by_role("link", name="Standings").click()
    expect(page.get_by_role("rowheader")).to_have_count(4)
    check_page(page)


@pytest.mark.release
def test_of_two_organizers_with_one_matchup_open_the_later_is_told(visit, daemon):
    cup = Cup(daemon, KNOCK_OUT)
    page, first = visit(f"/competitions?id={cup.id}"), cup.ready[0]
    matchup(page, "Owls", "Jets").click()
    cup.enter(first, 7, 3)
    page.get_by_label("Result").select_option("Both forfeited")
    page.get_by_role("button", name="Save").dblclick(delay=150)
    expect(page.get_by_role("dialog")).to_contain_text("It is now: Owls 7, Jets 3. Save again")
    assert cup.matchup(first)["score"] == {"home": 7, "away": 3}
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert cup.matchup(first)["forfeit"] == "both"


@pytest.mark.release
def test_a_matchup_is_played_here_and_the_form_then_offers_the_next(visit, daemon):
    cup = Cup(daemon, KNOCK_OUT)
    watching, page = (visit(f"/competitions?id={cup.id}") for _ in range(2))
    matchup(page, "Owls", "Jets").click()
    press(page, "Play it on this table")
    page.wait_for_url("**/referee")
    expect(matchup(watching, "Owls", "Jets")).to_contain_text("Live")
    finish_game(daemon, 3, 21)
    expect(watching.locator(".node").last).to_contain_text("Jets")
    referee = Referee(visit)
    referee.tap("New game")
    expect(referee.page.get_by_role("dialog")).to_contain_text("Semifinals, under the league rules")
    referee.tap("Start the game")
    daemon.wait_for(matchup=cup.detail["matchups"][1]["id"])


@pytest.mark.parametrize(
    "stage",
    [
        KNOCK_OUT | {"third_place": True},
        KNOCK_OUT | {"reseed": True},
        {"format": "double_elimination"},
    ],
)
@pytest.mark.release
def test_no_two_boxes_of_a_bracket_overlap_and_it_prints_whole(visit, daemon, check_page, stage):
    cup = Cup(daemon, stage, teams=[f"{'W' * 38}{n}" for n in range(13)])
    page = visit(f"/competitions?id={cup.id}", size=PHONE)
    expect(page.locator(".node")).to_have_count(len(cup.detail["matchups"]))
    check_page(page)
    page.emulate_media(media="print")
    boxes = sorted((box["x"], box["y"], box["height"]) for box in boxes_of(page, ".node"))
    for (x, y, height), (next_x, next_y, _) in pairwise(boxes):
        assert x != next_x or y + height <= next_y
    assert max(box["width"] for box in boxes_of(page, ".drawing")) < 700


def boxes_of(page, selector):
    return [each.bounding_box() for each in page.locator(selector).all()]


@pytest.mark.release
def test_the_tv_goes_round_by_itself_and_fits_each_slide(visit, daemon, check_page):
    cup = Cup(daemon, ROUND_ROBIN, KNOCK_OUT, teams=[f"Team {n}" for n in range(20)])
    page = visit("/tv", size=(1280, 720), signed_in=False, before=lambda page: page.clock.install())
    expect(page.get_by_role("heading", level=1)).to_have_text("Winter Cup")
    cup.enter(cup.ready[0], 77, 0)
    expect(page.locator(".slide")).to_contain_text("77")
    check_page(page)
    for name in ("Standings", "Standings", "Schedule"):
        page.clock.fast_forward(12_500)
        expect(page.locator(".title p")).to_have_text(name)
        expect(page.locator(".slide")).to_be_in_viewport(ratio=0.999)


@pytest.mark.release
def test_a_friendly_is_counted_appealed_against_and_changed_with_its_history(
    visit, daemon, check_page
):
    cup = Cup(daemon, ROUND_ROBIN)
    daemon.do("new_game", home="Jets", away="Owls")
    finish_game(daemon, 14, 7)
    page = visit(f"/competitions?id={cup.id}", size=PHONE)
    expect(page.locator(".notice")).to_contain_text("Jets 14, Owls 7 was played")
    check_page(page)
    press(page, "Count it")
    matchup(page, "Owls", "7", "Jets", "14").click()
    press(page, "Note an appeal")
    page.get_by_label("Who appeals").fill(MARKUP)
    press(page, "Note the appeal")
    press(page, "Rule on it")
    page.get_by_role("spinbutton").first.fill("15")
    page.get_by_label("Your ruling").fill("The touchdown was good")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("link", name="History").click()
    expect(page.locator(".history blockquote")).to_have_text(
        ["The touchdown was good", "After an appeal", MARKUP]
    )
    check_page(page)

    (counted,) = (each["id"] for each in cup.detail["matchups"] if each["score"])
    cup.post("appeals", matchup=counted, appeal="An overweight figure")
    cup.post("results", matchup=counted, clear=True)
    expect(page.locator(".notice").first).to_contain_text("since been cleared")
    press(page, "Rule on it")
    page.get_by_label("Your ruling").fill("Play it again")
    press(page, "Save")
    expect(page.locator(".history blockquote").first).to_have_text("Play it again")

    for away in ("Bears", "Lions"):
        daemon.post("/api/games", {"home": "Owls", "away": away, "score": {"home": 3, "away": 0}})
    asked = page.get_by_role("button", name="It was a friendly")
    expect(asked).to_have_count(2)
    asked.first.click()
    expect(asked).to_have_count(1)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    asked.dispatch_event("click", {"detail": 2})  # the second tap of a double one
    page.evaluate("fetch('/api/state')")
    assert sent == []
