"""Timing a request over HTTP, as a browser would send it, beside the floor."""

import gzip
import json
import secrets
import statistics
import time
from dataclasses import dataclass, field
from http.client import HTTPConnection
from urllib.parse import urlencode

SECONDS_A_JOB = 0.4
FEWEST_ROUNDS = 3


@dataclass
class Job:
    name: str
    address: str
    cookies: dict
    form: dict | None = None
    page: str = ""  # the one whose form this is
    json: dict | None = None
    headers: dict = field(default_factory=dict)

    def request(self):
        """The method, body and headers of one more round, which must not count as a repeat."""
        fresh = secrets.token_hex(8)
        if self.json is not None:
            headers = {"Content-Type": "application/json", "Idempotency-Key": fresh}
            return "POST", json.dumps(self.json), self.headers | headers
        if self.form is not None:
            headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
            body = urlencode(self.form | {"once": fresh}, doseq=True)
            return "POST", body, headers | {"HX-Current-URL": f"http://127.0.0.1{self.page}"}
        return "GET", None, self.headers


@dataclass
class Times:
    seconds: list

    @property
    def median(self):
        return statistics.median(self.seconds) * 1000

    @property
    def p95(self):
        return statistics.quantiles(self.seconds, n=20, method="inclusive")[-1] * 1000


class Wire:
    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def send(self, job):
        """The seconds until the page that follows from the job has arrived, and its response."""
        method, body, headers = job.request()
        cookies = "; ".join(f"{name}={value}" for name, value in job.cookies.items())
        always = {"Cookie": cookies, "Accept-Encoding": "gzip", "Host": "127.0.0.1"}
        address, start = job.address, time.perf_counter()
        while address:
            self.connection.request(method, address, body, headers | always)
            response = self.connection.getresponse()
            response.content = response.read()
            address = response.getheader("Location") or response.getheader("HX-Redirect") or ""
            address = address.removeprefix("http://127.0.0.1").partition("#")[0]
            method, body = "GET", None
        return time.perf_counter() - start, response

    def text(self, job):
        response = self.send(job)[1]
        packed = response.getheader("Content-Encoding") == "gzip"
        return (gzip.decompress(response.content) if packed else response.content).decode()


class Stopwatch:
    """Each round of a job is followed by one of the floor, so both meet the same machine."""

    def __init__(self, port, floor_port):
        self.port, self.floor = port, Wire(floor_port)
        cookie = self.floor.send(Job("", "/enter", {}))[1].headers.get_all("Set-Cookie")
        cookies = dict(each.partition(";")[0].strip().split("=") for each in cookie)
        self.floor_job = Job("floor", "/", cookies)
        self.all_floors = []

    def time(self, job, rewind, rounds, seconds=SECONDS_A_JOB):
        """The job's times, the floor's, and the last response."""
        wire, ours, floors = Wire(self.port), [], []
        deadline = time.monotonic() + seconds
        while len(ours) <= rounds and (len(ours) <= FEWEST_ROUNDS or time.monotonic() < deadline):
            took, response = wire.send(job)
            ours.append(took)
            floors.append(self.floor.send(self.floor_job)[0])
            rewind()
        wire.connection.close()
        self.all_floors += floors
        return Times(ours[1:]), Times(floors[1:]), response  # the first round only warms up
