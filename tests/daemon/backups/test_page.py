import pytest
from playwright.sync_api import expect

from tests.running import PASSCODE, Daemon


@pytest.mark.release
def test_a_failure_is_said_plainly_and_its_folder_takes_the_passcode(visit, check_page, tmp_path):
    (stick := tmp_path / "stick").symlink_to("pulled/out")
    with Daemon(tmp_path / "box", "--backup-dir", stick) as box:
        page = visit("/games", size=(360, 740), signed_in=False, at=box)
        card = page.locator("#backups")
        expect(card).to_contain_text("Last backed up to the data folder:")
        expect(card).to_contain_text("your backup folder has failed. The folder is not there.")
        expect(page.get_by_role("link", name="See why")).to_be_in_viewport()
        expect(card).not_to_contain_text(str(stick))
        check_page(page)

        card.get_by_role("link", name="Back up or restore").click()
        page.get_by_role("button", name="Sign in").click()
        page.get_by_label("Passcode").fill(PASSCODE)
        page.keyboard.press("Enter")
        expect(card).to_contain_text(str(stick))
        check_page(page)
