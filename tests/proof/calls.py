"""One request as a value, which can be sent as anybody, altered, and taken back."""

import json
import os
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from http.cookies import SimpleCookie
from urllib.parse import parse_qs, quote, unquote, urlencode, urljoin, urlsplit

from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import resolve

from tests.cast import Person
from tests.fenaria.transfer.tables import upload

FULL = os.environ.get("PROOF") == "full"

browser = Client()  # one for everybody, since each new client loads the middleware again
resolved = lru_cache(4096)(resolve)


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class ServersConnection:
    """As a request would find it, had the test opened no transaction around that request."""

    outer = 0  # how many of the open transactions are the test's

    @property
    def in_atomic_block(self):
        return len(connection.atomic_blocks) > self.outer

    def __getattr__(self, name):
        return getattr(connection, name)

    @contextmanager
    def serving(self):
        self.outer = len(connection.atomic_blocks)
        try:
            yield
        finally:
            self.outer = 0


servers_connection = ServersConnection()


def encoded(values):
    return urlencode(values, doseq=True, errors="surrogatepass")


def whole(response):
    """A download can be read only once, and several proofs may read it."""
    if response.streaming:
        return HttpResponse(response.getvalue(), headers=response.headers)
    return response


@servers_connection.serving()
def followed(response):
    responses = [response]
    while responses[-1].get("Location", "").startswith(("/", "http://testserver/")):
        assert len(responses) < 6, "It redirects in a circle"
        responses.append(browser.get(responses[-1]["Location"]))
    return [*responses[:-1], whole(responses[-1])]


@dataclass(frozen=True)
class Call:
    by: Person
    path: str
    query: dict = field(default_factory=dict)
    form: dict | None = None
    files: dict = field(default_factory=dict)
    json: object = None
    headers: dict = field(default_factory=dict)
    cookies: SimpleCookie | None = None  # if earlier calls have changed them

    replace = replace

    @classmethod
    def to(cls, by, address, **parts):
        split = urlsplit(address)
        return cls(by, unquote(split.path), parse_qs(split.query, keep_blank_values=True), **parts)

    @property
    def match(self):
        return resolved(self.path)

    @property
    def route(self):
        return self.match.view_name

    @property
    def posts(self):
        return self.form is not None or self.json is not None

    @property
    def address(self):
        return quote(self.path, errors="surrogatepass") + f"?{encoded(self.query)}".rstrip("?")

    def leading_to(self, link):
        referer = {"Referer": f"http://testserver{self.address}"}
        return Call.to(self.by, urljoin(self.address, link), cookies=self.cookies, headers=referer)

    def made_by(self, person):
        return self if person is self.by else self.replace(by=person, cookies=None)

    def send(self):
        """The responses, through every redirect. The person's own cookies stay as they were."""
        return followed(self.first_response())

    @servers_connection.serving()
    def first_response(self):
        person = self.by
        browser.cookies = deepcopy(self.cookies or person.client.cookies)
        address, headers = self.address, self.headers
        if self.path.startswith("/api/") and hasattr(person, "token"):
            headers = {"Authorization": f"Bearer {person.token}"} | headers
        if self.json is not None:
            body = self.json if isinstance(self.json, bytes) else json.dumps(self.json).encode()
            response = browser.post(address, body, "application/json", headers=headers)
        elif self.files:
            files = {name: upload(file) for name, file in self.files.items()}
            texts = {
                name: [text.encode(errors="surrogatepass") for text in values]
                for name, values in self.form.items()
            }
            response = browser.post(address, texts | files, headers=headers)
        elif self.form is not None:
            kind = "application/x-www-form-urlencoded"
            response = browser.post(address, encoded(self.form), kind, headers=headers)
        else:
            response = browser.get(address, headers=headers)
        return response
