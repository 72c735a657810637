"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

from tests.browser.visitors import PHONE, sign_in
from tests.support.rig import Rig
from tests.support.scenes import marks

PATIENCE_MS = 60_000
# The shell is the same engine without the browser's own windows, which take more time than the pages do.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Buttons ignore taps for a moment after they change. A test of double taps sets `window.keepPauses`.
NO_PAUSES = """{
    const later = setTimeout;
    window.setTimeout = (run, ms, ...rest) => later(run, run.name === "wait" && !window.keepPauses ? 0 : ms, ...rest);
}"""


@pytest.fixture(scope="session")
def launch():
    """Starts a browser with these flags. The caller closes it."""
    path = next(filter(None, map(shutil.which, NAMES)), None)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        if not path and not shutil.which(playwright.chromium.executable_path):
            pytest.skip(f"no browser: install one of {', '.join(NAMES)}, or run `playwright install chromium`")
        yield lambda *flags: playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic", *flags]
        )


@pytest.fixture(scope="session")
def browser(launch):
    with launch() as browser:
        yield browser


@pytest.fixture(autouse=True)
def no_script_errors(monkeypatch):
    """An error in a script fails the test, on whatever device it opened."""
    errors, new_context = [], Browser.new_context

    def watched(browser, **options):
        context = new_context(browser, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(NO_PAUSES)
        context.on("weberror", lambda thrown: errors.append(thrown.error.stack or thrown.error.message))
        return context

    monkeypatch.setattr(Browser, "new_context", watched)
    monkeypatch.setattr(Browser, "new_page", lambda browser, **options: watched(browser, **options).new_page())
    yield errors
    assert errors == []


@pytest.fixture
def expected_errors():
    """Add part of a console error's text to allow it. Chromium logs one for each request that is refused."""
    return []


@pytest.fixture
def screens(browser, expected_errors):
    """Opens one more device, with cookies of its own. An error in its console fails the test."""
    contexts, errors = [], []

    def screen(size=PHONE, locale="en-US"):
        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce", locale=locale))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        return page

    yield screen
    for context in contexts:
        context.close()
    assert [error for error in errors if not any(part in error for part in expected_errors)] == []


@pytest.fixture
def page(screens):
    """A phone's screen."""
    return screens()


@pytest.fixture
def served(screens, browser):
    """Serves a table with these seats marked. Every page is closed before it stops."""
    with ExitStack() as servers:

        def served(*seats, game="holdem", folder=None):
            return servers.enter_context(Rig(game, marks(*seats) if seats else None, folder=folder).served())

        yield served
        for context in browser.contexts:
            for each in context.pages:
                each.close()


@pytest.fixture
def visit(page, served):
    """Serves a table, and opens a view of it. The host's is signed in."""

    def visit(*seats, view="/", **options):
        rig = served(*seats, **options)
        if view == "/":
            sign_in(page, rig.url)
        page.goto(rig.url + view)
        expect(page.get_by_role("group", name="Board")).to_be_attached()
        return rig

    return visit
