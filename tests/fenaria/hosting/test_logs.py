import io
import logging
import secrets

import httpx
import pytest
from django.conf import settings
from django.test import Client

from campaigns import access
from fenaria.hosting.logs import RedactingFormatter

SECRET = secrets.token_urlsafe(16)


@pytest.fixture
def log():
    """What the server would write."""
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(RedactingFormatter(settings.LOGGING["formatters"]["redacting"]["format"]))
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


def test_a_fault_is_logged_by_its_route_with_its_traceback(table, log, monkeypatch):
    def fail(request, campaign_id):
        raise ValueError(f"postgres://fenaria:hunter2@db/x and /login/?next=%2Fjoin%2F{SECRET}%2F")

    monkeypatch.setattr(access, "member", fail)
    table.ana.client.raise_request_exception = False
    assert "Nothing was half saved" in table.ana.get(table.url("party"))
    assert "Internal Server Error: <party>" in log()
    assert "test_logs.py" in log()
    assert not [each for each in (table.id, SECRET, "hunter2") if each in log()]


def test_a_mistyped_link_and_a_refused_form_leave_no_address(table, log):
    browser = Client(enforce_csrf_checks=True)
    browser.get(f"/joinn/{SECRET}/")
    browser.post(table.url("new_character"))
    assert log().endswith("Forbidden (CSRF cookie not set.): <new_character>\n")
    assert SECRET not in log()


def test_a_webhook_is_named_neither_when_it_is_called_nor_when_it_fails(log):
    with httpx.Client(transport=httpx.MockTransport(lambda request: httpx.Response(500))) as client:
        response = client.post(f"https://chat.example/api/webhooks/1/{SECRET}")
    assert log() == ""
    try:
        response.raise_for_status()
    except httpx.HTTPStatusError:
        logging.getLogger("fenaria").exception("Posting failed")
    assert "/api/webhooks/1/…" in log()
    assert SECRET not in log()
