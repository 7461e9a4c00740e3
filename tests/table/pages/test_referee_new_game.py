import pytest
from playwright.sync_api import expect

from tests.table.pages.referee import Referee, filled_in, save_team


def rule_sets(daemon):
    return {found["name"]: found for found in daemon.get("/api/rules")["rule_sets"]}


def new_game_form(visit, *groups):
    referee = Referee(visit)
    referee.open_new_game()
    referee.unfold("Change the rules", *groups)
    return referee, referee.page.get_by_label


def test_a_new_game_takes_names_colors_and_changed_settings(visit, daemon):
    referee, field = new_game_form(visit, "Game")
    field("Home team").fill(" Bären ")
    field("Home color").fill("#00aa55")
    referee.page.get_by_role("combobox", name="Rule set").select_option("quick")
    expect(field("Counted plays in a period")).to_have_value("5")
    field("Length of a timed period").fill("7.5")
    field("Periods in a game").select_option("2")
    referee.tap("Start the game")
    expect(referee.sheet).to_have_count(0)
    state = daemon.state
    assert state["teams"]["home"] == {"name": "Bären", "color": "#00aa55"}
    assert (state["rules"], state["periods"], state["clocks"]["game"]) == ("quick", 2, 450)


@pytest.mark.release
def test_a_saved_team_brings_its_color_and_an_unfinished_game_is_warned_of(visit, daemon):
    for name, color in (("Owls", "#00aa55"), ("Elks", "#00aa66")):
        save_team(daemon, name, color=color)
    daemon.to_first_down()
    referee, field = new_game_form(visit)
    expect(referee.sheet).to_contain_text("This game is not over: Bears 0, Lions 0.")
    expect(referee.sheet.get_by_role("link", name="Games")).to_have_attribute("href", "/games")
    field("Home color").fill("#111111")
    field("Saved teams, for home").select_option("Owls")
    expect(field("Home team")).to_have_value("Owls")
    expect(field("Home color")).to_have_value("#00aa55")
    field("Home team").press("Tab")
    expect(field("Away team")).to_be_focused()
    field("Away team").fill("elks")
    referee.tap("Start the game")
    teams = daemon.wait_for(phase="toss")["teams"]
    assert teams["home"] == {"name": "Owls", "color": "#00aa55"}
    assert teams["away"] == {"name": "Elks", "color": "#1f6fd6"}  # its own is too like the Owls'

    referee.tap("Change teams or rules")
    field("Home color").fill("#ffee00")
    field("Away team").fill("Yaks")
    expect(referee.sheet).not_to_contain_text("not over")
    referee.tap("Start the game")
    assert daemon.wait_for(game_id=4)["teams"]["home"] == {"name": "Owls", "color": "#ffee00"}
    assert "Yaks" in [team["name"] for team in daemon.get("/api/teams")["teams"]]


@pytest.mark.release
def test_changing_a_team_keeps_the_games_own_settings_and_chart(visit, daemon):
    chart = filled_in(daemon.get("/api/chart-template.csv"), lambda *_: "3")
    _, read = daemon.request("/api/chart", chart, {"Content-Type": "application/octet-stream"})
    daemon.do("new_game", rules="tabletop", set={**read, "period_seconds": 300})
    own = daemon.get("/api/game-rules")["settings"]
    referee = Referee(visit)
    referee.tap("Change teams or rules")
    expect(referee.sheet).to_contain_text("Using this game's chart.")
    referee.page.get_by_label("Home team").fill("Owls")
    referee.tap("Start the game")
    assert daemon.wait_for(game_id=3)["clocks"]["game"] == 300
    assert daemon.get("/api/game-rules")["settings"] == own

    referee.tap("Change teams or rules", "Drop them", "Start the game")
    daemon.wait_for(game_id=4)
    assert daemon.get("/api/game-rules")["settings"] == rule_sets(daemon)["tabletop"]["settings"]


@pytest.mark.release
def test_every_setting_of_every_set_is_on_the_form(visit, daemon):
    referee, _ = new_game_form(visit)
    schemas = daemon.get("/api/rules")["settings"]
    for name, found in rule_sets(daemon).items():
        referee.page.get_by_role("combobox", name="Rule set").select_option(name)
        for key in found["settings"].keys() - {"chart"}:
            group = schemas[found["game"]][key]["group"]
            fold = referee.sheet.locator(".settings", has=referee.page.locator(f"[name={key}]"))
            assert fold.locator("summary").text_content().strip() == group
        expect(referee.sheet.locator(":invalid")).to_have_count(0)


@pytest.mark.release
def test_a_refusal_names_the_field_and_keeps_the_form(visit, daemon):
    referee, field = new_game_form(visit, "Weigh-in")
    alert = referee.sheet.get_by_role("alert")
    field("Away team").fill("x" * 41)
    field("Heaviest figure").fill("500")
    referee.tap("Start the game")
    expect(alert).to_have_text("Away team: a name has at most 40 characters")
    field("Away team").fill("x" * 40)
    referee.unfold("Weigh-in", "Change the rules")
    referee.tap("Start the game")
    expect(alert).to_have_text("Heaviest figure, with its base: expected 0.1 to 100")
    expect(field("Heaviest figure")).to_be_focused()
    expect(field("Away team")).to_have_value("x" * 40)
    assert daemon.state["game_id"] == 1


@pytest.mark.release
def test_changed_rules_are_saved_as_a_set_and_replaced_only_on_request(visit, daemon):
    referee, field = new_game_form(visit, "Game", "Kicks", "Weigh-in")
    field("Heaviest figure").fill("3.3")
    field("Punt on fourth down").uncheck()
    field("Name for the rule set").fill("Tuesday club")
    field("Name for the rule set").press("Enter")
    expect(referee.sheet).to_contain_text("Saved as Tuesday club")
    changes = {"weight_limit_grams": "3.3", "forced_punt": False}
    league = rule_sets(daemon)["league"]["settings"]
    assert rule_sets(daemon)["Tuesday club"]["settings"] == league | changes

    field("Counted plays in a period").fill("9")
    referee.unfold("Change the rules")
    referee.tap("Start the game")
    expect(referee.sheet).to_contain_text("already a rule set of that name")
    assert rule_sets(daemon)["Tuesday club"]["settings"]["plays_per_period"] == 12
    referee.tap("Replace it")
    expect(referee.sheet).to_contain_text("Saved as Tuesday club")
    referee.tap("Start the game")
    daemon.wait_for(rules="Tuesday club", plays_in_period=9)


@pytest.mark.release
def test_fouls_and_unset_clocks_are_shown_as_changes_and_saved(visit, daemon, check_page):
    daemon.do("new_game", rules="pro", set={"pass_seconds": 20})
    referee, field = new_game_form(visit, "Clocks", "Fouls")
    changes = referee.sheet.get_by_role("group", name="Changes from pro").get_by_role("listitem")
    expect(changes).to_have_text(
        ["Time to pass, once the offense stops the board: 20 s in place of none"]
    )
    field("Time to pass").fill("")
    expect(changes).to_have_count(0)

    def foul(name):
        return referee.sheet.get_by_role("group", name=name, exact=True)

    foul("Holding").get_by_label("Yards").fill("5")
    foul("False start").get_by_role("button", name="Remove").tap()
    referee.tap("Add a foul")
    referee.page.keyboard.type("holding")
    expect(referee.sheet.locator("input:invalid")).to_be_focused()
    referee.page.keyboard.type(" Hands ")
    foul("Holding hands").get_by_label("Loss of down").check()
    expect(changes).to_have_text(
        [
            "False start: taken out",
            "Holding: 5 yd in place of 10 yd",
            "Holding hands: 10 yd and loss of down",
        ]
    )
    check_page(referee.page)
    field("Name for the rule set").fill("Ours")
    referee.tap("Save as a rule set")
    expect(referee.sheet).to_contain_text("Saved as Ours")
    pro = rule_sets(daemon)["pro"]["settings"]
    del pro["fouls"]["false_start"]
    pro["fouls"] |= {"holding": {"yards": 5}, "holding_hands": {"yards": 10, "loss_of_down": True}}
    assert rule_sets(daemon)["Ours"]["settings"] == pro


@pytest.mark.release
def test_a_broken_rule_set_is_named_and_the_rest_are_offered(visit, daemon):
    (daemon.data / "rules").mkdir(exist_ok=True)
    (daemon.data / "rules" / "odd.toml").write_text('based_on = "league"\nperiods = 3\n')
    referee, _ = new_game_form(visit)
    expect(referee.sheet).to_contain_text("odd.toml: periods")
    expect(referee.sheet.get_by_role("option", name="league")).to_have_count(1)
