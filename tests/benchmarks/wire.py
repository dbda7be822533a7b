"""Sending a request as a browser would: with its cookies, and on to the page that follows."""

import gzip
import json
import re
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.cast import Person

HOST = "127.0.0.1"


def regions_of(page):
    return " ".join(re.findall(r"<!--region:(\S+?)-->", page.html))


@dataclass
class Job:
    name: str
    person: Person
    address: str
    form: dict | None = None
    page: str = ""  # the one whose form this is
    files: dict = field(default_factory=dict)
    json: dict | None = None
    headers: dict = field(default_factory=dict)
    regions: str = ""  # those that the open page holds, which the answer may leave out
    varied: Iterator[dict] | None = None  # fields that differ in each round
    opens_page: bool = False  # afresh before each round, as a person would

    @property
    def posts(self):
        return self.form is not None or self.json is not None

    def request(self):
        """The body and headers of one more round, which must not count as a repeat."""
        fresh = secrets.token_hex(8)
        if self.json is not None:
            headers = {"Content-Type": "application/json", "Idempotency-Key": fresh}
            return json.dumps(self.json), self.headers | headers
        if self.form is None:
            return None, self.headers
        token = self.person.client.cookies["csrftoken"].value
        form = self.form | {"once": fresh, "csrfmiddlewaretoken": token}
        form |= next(self.varied) if self.varied else {}
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://{HOST}{self.page}"}
        headers["X-Held"] = self.regions
        if self.files:
            form |= {name: SimpleUploadedFile(name, sent) for name, sent in self.files.items()}
            return encode_multipart(BOUNDARY, form), headers | {"Content-Type": MULTIPART_CONTENT}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return urlencode(form, doseq=True), headers


class Answer(NamedTuple):
    seconds: float
    status: int
    address: str  # where the browser ends up
    sent: bytes

    @property
    def content(self):
        return gzip.decompress(self.sent) if self.sent.startswith(b"\x1f\x8b") else self.sent


class Wire:
    def __init__(self, port):
        self.connection = HTTPConnection(HOST, port, timeout=300)

    def send(self, job):
        (body, headers), jar = job.request(), job.person.client.cookies
        onward, start = job.address, time.perf_counter()
        while onward:
            address = onward
            cookies = "; ".join(f"{name}={each.coded_value}" for name, each in jar.items())
            always = {"Cookie": cookies, "Accept-Encoding": "gzip", "Host": HOST}
            status, answer, sent = self.exchange(address, body, headers | always, jar)
            if answer.get("HX-Redirect"):  # a real visit
                headers = {}
            onward = answer.get("Location") or answer.get("HX-Redirect") or ""
            onward, body = onward.removeprefix(f"http://{HOST}").partition("#")[0], None
        address = answer.get("HX-Replace-Url", address)
        return Answer(time.perf_counter() - start, status, address, sent)

    def exchange(self, address, body, headers, jar):
        self.connection.request("GET" if body is None else "POST", address, body, headers)
        response = self.connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            jar.update(SimpleCookie(cookie))
        return response.status, response.headers, response.read()

    def close(self):
        self.connection.close()


class InProcess(Wire):
    """The same requests through Django in this process, where their queries can be counted."""

    def __init__(self):
        self.client = Client()

    def exchange(self, address, body, headers, jar):
        method, kind = "GET" if body is None else "POST", headers.get("Content-Type", "")
        response = self.client.generic(method, address, body or "", kind, headers=headers)
        jar.update(response.cookies)
        return response.status_code, response.headers, response.getvalue()
