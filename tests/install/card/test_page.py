import pytest
from playwright.sync_api import expect

from companion.install.card import layout, service
from companion.install.card.known_boxes import KnownBoxes
from companion.install.card.layout import Card, Secrets
from tests.install.card.cards import finish, prepared
from tests.running import PASSCODE


@pytest.fixture
def daemon(no_box, mocker):
    mocker.patch.object(service, "WATCHED_LOOK_SECONDS", 0.1)
    return no_box


@pytest.mark.release
def test_from_a_card_to_the_box_signed_in(visit, check_page, daemon, box, boot, drives, names):
    drives.append(boot)
    page = visit("/new-box")
    page.get_by_label("Plugged together").check()
    page.get_by_role("button", name="Add a network").click()
    page.get_by_label("Network's name").fill("<b>Hall")
    page.get_by_label("Its password").fill("short")
    page.get_by_role("button", name="Prepare the card").click()
    expect(page.locator("form")).to_contain_text("8 to 63 characters")
    check_page(page)
    page.get_by_label("Its password").fill("touchdown")
    page.get_by_role("button", name="Prepare the card").dblclick()
    expect(page.locator("main")).to_contain_text("It also joins: <b>Hall.")
    expect(page.locator(".passcode")).to_have_text(
        layout.load(Card(boot).secrets, Secrets).passcode
    )

    drives.clear()
    finish(daemon.data, box)
    names["den.local"] = "127.0.0.1"
    page.get_by_role("button", name="Open the box").click()
    page.wait_for_url(f"{box.url}/**")
    assert page.request.get(f"{box.url}/api/session").json() == {"signed_in": True}


@pytest.mark.release
def test_a_failure_a_box_that_is_not_found_and_a_changed_passcode(
    visit, check_page, daemon, box, boot, drives
):
    card = prepared(boot, daemon.data, kind="plugged")
    Card(boot).problem.write_text("The Pi could not reach the internet.\n\npip said no")
    page = visit("/new-box", size=(360, 740), signed_in=False)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_label("Passcode").fill(PASSCODE)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Waiting for it to finish")).to_be_visible()
    drives.append(boot)
    expect(page.locator("main")).to_contain_text("The Pi left a note. The Pi could not reach")
    expect(page.get_by_label("Plugged together")).to_be_checked()
    check_page(page)

    drives.clear()
    finish(daemon.data, box)
    KnownBoxes(daemon.data).change(card.box, passcode="000000")
    page.get_by_text("this page does not find it").click()
    page.get_by_label("The box's address").fill("127.0.0.1")
    page.get_by_role("button", name="Look there").click()
    expect(page.locator(".banner")).to_contain_text("are not reaching this laptop")
    page.get_by_label("The box's passcode").fill(PASSCODE)
    check_page(page)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("main")).to_contain_text("The last came")
    expect(page.locator(".banner")).to_be_empty()

    page.get_by_role("button", name="Run the self-test").click()
    page.wait_for_url(f"{box.url}/settings#self-test")
    page.go_back()
    page.route("**/api/buttons", lambda request: request.abort())  # this stand-in has no guard
    page.get_by_role("button", name="Teach it the buttons").click()
    page.wait_for_url(f"{box.url}/**")
    page.goto(f"{daemon.url}/new-box")
    page.get_by_role("button", name="Forget this box").click()
    page.get_by_role("button", name="Forget", exact=True).click()
    expect(page.get_by_text("Start with the Pi's card")).to_be_visible()
    assert list(daemon.data.glob("backups/den-*/*.zip"))
