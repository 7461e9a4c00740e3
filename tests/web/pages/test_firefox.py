"""The main flows in Debian's Firefox, through Selenium: Playwright needs a build of its own."""

import shutil
import sys
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.pin_trace import PATIENCE_SECONDS
from tests.running import eventually

pytestmark = pytest.mark.release

GECKODRIVER = Path(sys.prefix) / "geckodriver/bin/geckodriver"


class Firefox:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self.wait = WebDriverWait(driver, PATIENCE_SECONDS, 0.05, [StaleElementReferenceException])

    def open(self, path):
        """In a window of its own, which it returns."""
        self.driver.switch_to.new_window("window")
        self.driver.get(self.url + path)
        return self.driver.current_window_handle

    def find(self, selector):
        return self.wait.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))

    def sees(self, selector, words):
        def shown(_):
            return words.casefold() in " ".join(self.find(selector).text.casefold().split())

        self.wait.until(shown, f"{selector} never said {words!r}")

    def tap(self, selector):
        """A row of buttons that has just changed ignores taps for a moment."""
        self.find(f"{selector}:not([aria-disabled] *)").click()


@pytest.fixture
def firefox(daemon, monkeypatch):
    program = shutil.which("firefox-esr")
    if program is None or not GECKODRIVER.exists():
        pytest.fail("Firefox or geckodriver is missing. `make test-release` installs them.")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    errors = []
    with webdriver.Firefox(options, webdriver.FirefoxService(str(GECKODRIVER))) as driver:
        driver.script.add_javascript_error_handler(lambda error: errors.append(error.text))
        driver.get(daemon.link)
        yield Firefox(driver, daemon.url)
        # One error on purpose shows that they are heard, and that none is still on its way.
        driver.execute_script("setTimeout(() => { throw new Error('the last'); })")
        eventually(lambda: "Error: the last" in errors)
    assert errors == ["Error: the last"]


def test_a_game_is_played_watched_weighed_and_recorded(firefox, daemon):
    driver = firefox.driver
    daemon.to_first_down()
    daemon.to_set()
    scoreboard = firefox.open("/scoreboard")
    firefox.sees(".situation", "1st & 10")

    firefox.open("/")
    firefox.sees(".hint-words", "hold your switch")
    ActionChains(driver).key_down("a").perform()
    firefox.sees(".board-status", "Board running")
    ActionChains(driver).key_up("a").perform()
    daemon.trace.wait_for("relay", 0)
    ActionChains(driver).key_down(Keys.SHIFT).send_keys(Keys.RIGHT).key_up(Keys.SHIFT).perform()
    eventually(lambda: daemon.state["panel"]["dialed_spot"] == 25)
    ActionChains(driver).key_down(Keys.RETURN).pause(0.1).key_up(Keys.RETURN).perform()
    firefox.sees(".rail", "2nd & 5")

    firefox.open("/referee")
    firefox.tap("[aria-label='Bears 28']")
    firefox.tap(".accept")
    firefox.sees(".situation", "3rd & 2")
    ActionChains(driver).send_keys("22 1", Keys.RETURN, "u", Keys.RETURN, "12 i").perform()
    firefox.sees("#reading", "#12 throws incomplete")
    driver.switch_to.window(scoreboard)
    firefox.sees(".situation", "3rd & 2")

    daemon.do("weigh_in", side="home")
    firefox.open("/weigh-in")
    firefox.find(".typing input").send_keys("2.9", Keys.RETURN)
    firefox.sees("[aria-label='The home team'] tbody", "2.9")

    firefox.open("/teams")
    firefox.sees("main", "Lions")
    firefox.open("/games")
    firefox.sees("main", "Bears")
    firefox.open(f"/games?game={daemon.state['game_id']}")
    firefox.sees("main", "Bears 28")
