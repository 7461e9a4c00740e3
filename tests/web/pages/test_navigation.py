"""What the bar and its menu show to each person, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.running import PASSCODE, Daemon

PHONE = (360, 640)


def check_navigation(page, in_the_bar, in_the_menu):
    items = page.get_by_role("navigation", name="Pages").locator("> *")
    expect(items).to_have_text([*in_the_bar.split(", "), "Menu"])
    for item in items.all():
        box = item.bounding_box()
        assert box["y"] == 0 and box["height"] >= 44 and 0 <= box["x"] <= PHONE[0] - box["width"]
        assert item.evaluate("(item) => item.scrollWidth <= item.clientWidth")
    items.last.dblclick()
    expect(page.get_by_role("dialog").locator("b")).to_have_text(in_the_menu.split(", "))
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)


def test_a_spectator_signs_in_and_is_shown_the_rest(visit, check_page):
    page = visit("/teams", size=PHONE, signed_in=False)
    check_navigation(
        page,
        "Table, Scoreboard, Games, Sign in",
        "Competitions, Teams, Records, Weigh-in, Stream overlay",
    )
    check_page(page)
    page.get_by_role("button", name="Close").click()
    backups = page.get_by_role("heading", name="Backups")
    expect(backups).to_be_hidden()
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Passcode").fill(PASSCODE)
    page.keyboard.press("Enter")
    expect(backups).to_be_visible()
    check_navigation(
        page,
        "Table, Referee, Games, Weigh-in",
        "Competitions, Teams, Records, Coaches' phones, Camera, Scoreboard, Stream overlay, "
        "Settings",
    )
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_role("heading", name="Passcode")).to_be_visible()


@pytest.mark.release
def test_a_coach_alone_is_shown_no_phones_for_two(visit, tmp_path):
    with Daemon(tmp_path / "laptop", "--no-box", "--host", "127.0.0.1") as laptop:
        laptop.do("new_game", rules="solitaire")
        check_navigation(
            visit("/", size=PHONE, at=laptop),
            "Table, Referee, Games, Competitions",
            "Weigh-in, Teams, Records, Camera, Scoreboard, Stream overlay, Settings",
        )


@pytest.mark.release
def test_each_person_in_a_hall_is_shown_his_own_pages(visit, hub):
    check_navigation(
        visit("/", size=PHONE, at=hub),
        "Tables, Competitions, Weigh-in, Teams",
        "Games, Records, Where next, TV, Settings",
    )
    check_navigation(
        visit("/where", size=PHONE, signed_in=False, at=hub),
        "Tables, Where next, Competitions, Sign in",
        "Games, Teams, Records, Weigh-in, TV",
    )
    table = hub.phone_table("By the door")
    page = visit(f"{table.url}/games", size=PHONE, signed_in=False, at=hub)
    check_navigation(page, "By the door, Where next, Games", "Weigh-in, Records")
    page.goto(f"{table.url}/games?key={table.key}")
    check_navigation(
        page, "By the door, Where next, Games", "Coaches' phones, Weigh-in, Scoreboard, Records"
    )
