"""A real server in this process, and a real Chromium with one context for each person."""

import os
import socket
import threading
import time
from functools import partial

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from campaigns.journal.models import Event
from campaigns.table.talk.models import ChatMessage
from fenaria import wsgi
from fenaria.asgi import application
from fenaria.discord import delivery
from tests.browser.chromium import launch_lightest, without_toolbar
from tests.browser.contexts import Contexts
from tests.cast import Table
from tests.interpreter import with_room

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
FULL_HD = {"width": 1920, "height": 1080}

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def browser():
    # Playwright's event loop stays on this thread, and Django would take the tests for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        try:
            chromium = launch_lightest(playwright)
        except FileNotFoundError as missing:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))
        yield chromium


@pytest.fixture(scope="session")
def listener():
    """One port for every test, since a browser keeps static files by their addresses."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture(scope="session")
def contexts(browser, listener):
    return Contexts(browser, f"http://127.0.0.1:{listener.getsockname()[1]}")


@pytest.fixture
def site(contexts, listener, transactional_db, monkeypatch):
    """The address of the running app, which has nothing to post to Discord."""
    monkeypatch.setattr(delivery, "public_events", Event.objects.none)
    monkeypatch.setattr(delivery, "public_messages", ChatMessage.objects.none)
    django = wsgi.application
    monkeypatch.setattr(django, "get_response", partial(with_room, django.get_response))
    # A request that outlasted the server would meet the emptying of the database, or the next test.
    config = uvicorn.Config(application, log_level="warning", timeout_graceful_shutdown=10)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener.dup()],))
    thread.start()
    while thread.is_alive() and not server.started:
        time.sleep(0.01)
    yield contexts.site
    server.should_exit = True
    thread.join()


@pytest.fixture
def table(site):
    return Table()


@pytest.fixture
def open_page(contexts, site):
    """`open_page(table.ana, address)` is Ana's phone; `open_page()` is a stranger's.

    Only one that `installs` has a service worker and fetches tabs ahead, since both take time.
    Nothing is animated unless a test asks for it, with `reduced_motion="no-preference"`.
    Its context goes on to later tests, so add scripts and listeners to the page alone.
    """
    errors = []

    def note(message):
        if message.type == "error" and not any(each in message.text for each in EXPECTED):
            errors.append(message.text)

    def open_page(person=None, address="/", *, viewport=PHONE, **options):
        context = contexts.take(viewport, **options)
        if person:
            session = person.client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page = without_toolbar(context.new_page())
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note)
        page.goto(address)
        return page

    yield open_page
    contexts.give_back()
    assert errors == []


@pytest.fixture
def builder(prepared, open_page):
    """On a desktop, where every step shows at once."""
    page = open_page(prepared.ana, prepared.url("party"), viewport=DESKTOP)
    page.get_by_role("button", name="Build a character").click()
    page.wait_for_url("**/build/")
    return page


# What the browser logs about a refusal or a cut connection, which tests cause on purpose,
# and about a header that needs HTTPS.
EXPECTED = ("status of 4", "net::ERR_", "Failed to fetch", "Opener-Policy header has been ignored")
