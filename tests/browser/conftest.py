import shutil

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor
from tests.needs import need
from tests.servers import PATIENCE_SECONDS

expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 6)  # A wrong page waits this long to fail.

# The first draws no window, and takes half the work.
PROGRAMS = ("chromium-headless-shell", "chromium")
# Chromium otherwise calls home as it starts.
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def chromium(transactional_db, monkeypatch):
    """Started for each test, because Playwright keeps an event loop running on this thread."""
    path = need(next(filter(None, map(shutil.which, PROGRAMS)), None), "chromium on PATH")
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield browser
        browser.close()
        connections.close_all()  # Django keeps separate ones while a loop runs.


@pytest.fixture
def faults():
    """What was wrong with any page that any visitor saw. A journey ends by asserting none."""
    return []


@pytest.fixture
def manner():
    """How visitors work the pages. A test that overrides it can take their mouse away."""
    return Visitor


@pytest.fixture
def visit(chromium, live_server, settings, faults, manner):
    """`visit(director)` is a browser of their own, signed in; `visit()` is a stranger's."""
    settings.SITE_URL = live_server.url

    def arrive(user=None, *, width=1280):
        context = chromium.new_context(
            viewport={"width": width, "height": 800}, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        visitor = manner(context.new_page(), faults)
        visitor.open(live_server.url)
        if user:
            visitor.sign_in(user.email)
        return visitor

    return arrive
