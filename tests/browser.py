"""The pages in the system's Chromium. A test fails if a page throws, or logs an error."""

import asyncio
import re
import shutil

import pytest

from tests.pin_trace import PATIENCE_SECONDS

# Chromium logs these by itself when the box refuses a request, or is away.
EXPECTED = re.compile(
    r"WebSocket connection to|Failed to load resource: (net::|.* status of (400|401|409|413|429))"
)
# A letter that no font has is drawn as the same box as U+10FFFF, which is no character.
WITHOUT_A_GLYPH = """(text) => {
    const drawn = (letter) => {
        const canvas = document.createElement("canvas");
        const pen = Object.assign(canvas.getContext("2d"), { font: "32px sans-serif" });
        pen.fillText(letter, 40, 40);
        return canvas.toDataURL();
    };
    return [...new Set(text)].filter((letter) => drawn(letter) === drawn("\\u{10FFFF}")).join("");
}"""

UNTIL_NO_DIALOG_COVERS_IT = """(field) => new Promise((uncovered) => {
    const dialog = !field.closest("dialog") && document.querySelector("dialog:modal");
    if (dialog) dialog.addEventListener("close", () => uncovered());
    else uncovered();
})"""


def fill_as_a_person_would(mocker):
    """A dialog closes on the box's reply, which may come after its news. Playwright's `fill` does
    not wait for that, and its text would go nowhere.
    """
    from playwright.sync_api import Locator

    fill = Locator.fill

    def once_uncovered(field, *arguments, **options):
        field.evaluate(UNTIL_NO_DIALOG_COVERS_IT)
        fill(field, *arguments, **options)

    mocker.patch.object(Locator, "fill", once_uncovered)


@pytest.fixture(scope="session")
def chromium(session_mocker):
    """One for each worker, with the event loop that Playwright keeps running."""
    from playwright.sync_api import expect, sync_playwright

    fill_as_a_person_would(session_mocker)
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    program = shutil.which("chromium-headless-shell")
    if program is None:
        pytest.fail("chromium-headless-shell is not on the PATH. `make test` installs it.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            args=[
                *("--no-proxy-server", "--disable-gpu", "--disable-software-rasterizer"),
                *("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"),
            ],
        )
        yield browser, (loop := asyncio.get_running_loop())
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def browser(chromium):
    """Between the pages' tests its loop is put aside, or it would be in asyncio.run's way."""
    asyncio._set_running_loop(chromium[1])
    yield chromium[0]
    asyncio._set_running_loop(None)


@pytest.fixture
def need_glyphs(browser):
    """`need_glyphs(*names)` fails without their fonts, since the empty boxes are narrower."""

    def need(*names):
        with browser.new_context() as context:
            missing = context.new_page().evaluate(WITHOUT_A_GLYPH, "".join(names).replace(" ", ""))
        if missing:
            pytest.fail(f"No font has {missing}. `make test` installs the fonts.")

    return need


@pytest.fixture
def visit(browser, daemon):
    """`visit("/referee", size=(360, 740))` opens a page as a device of its own.

    `before(page)` runs before it loads, and `at` is another box. Other options go to
    Playwright's `new_context`.
    """
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and not EXPECTED.match(message.text):
            errors.append(f"{message.text} ({message.location['url']})")

    def open_page(path, *, size=(1024, 768), signed_in=True, before=None, at=daemon, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(base_url=at.url, viewport=viewport, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        if signed_in:
            at.post("/api/session", {})
            name, _, value = at.headers["Set-Cookie"].partition(";")[0].partition("=")
            context.add_cookies([{"name": name, "value": value, "url": at.url}])
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        if before:
            before(page)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def check_page():
    """`check_page(page)` runs axe-core, and sees that the page does not scroll sideways."""

    from axe_playwright_python.sync_playwright import Axe

    def check(page):
        # To preload, axe would copy stylesheets inline, which the pages' policy forbids.
        results = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]})
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0

    return check
