"""The real `fenaria` command, in processes of its own, on loopback."""

import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote

import httpx
from django.conf import settings
from django.db import connection

from tests.postgres import free_port

ROOT = Path(__file__).parents[2]
PATIENCE = 120  # seconds: only ever used up by a failure


def suite_database():
    """The URL of the database that this test is using."""
    if connection.vendor == "sqlite":
        return f"sqlite:///{quote(connection.settings_dict['NAME'])}"
    server, _, rest = os.environ["DATABASE_URL"].rpartition("/")
    return f"{server}/{connection.settings_dict['NAME']}?{rest.partition('?')[2]}"


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} never came true"
        time.sleep(0.02)
    return result


class Site:
    def __init__(self, folder, **variables):
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder.with_name(f"{folder.name}-{self.port}.log")
        self.process = None
        self.launcher = []  # a command that runs ours, such as `nohup`
        ours = {"FENARIA_DATA_DIR": str(folder), "DATABASE_URL": ""}
        self.environment = os.environ | ours | {"DJANGO_SETTINGS_MODULE": "fenaria.settings"}
        self.environment |= variables
        self.environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # the browser tests set it

    @classmethod
    def of_the_suite(cls, folder, **variables):
        """It shares the test's rows and key, so the cast is signed in there too."""
        shared = {"DATABASE_URL": suite_database(), "FENARIA_SECRET_KEY": settings.SECRET_KEY}
        return cls.warm(folder, **shared | variables)

    @classmethod
    def warm(cls, folder, **variables):
        """Such sites share their collected files and compiled templates, which take seconds."""
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name, kept in (("static", "collected"), ("templates", "templates")):
            (settings.DATA_DIR / kept).mkdir(exist_ok=True)
            (folder / name).symlink_to(settings.DATA_DIR / kept)
        return cls(folder, **variables)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process:
            self.stop()

    def _launch(self, *arguments, **options):
        command = [*self.launcher, sys.executable, "-m", "fenaria", *map(str, arguments)]
        return subprocess.Popen(command, cwd=ROOT, env=self.environment, text=True, **options)

    def run(self, *arguments, expect=0):
        """What the command printed: its output, or its errors if it is expected to fail."""
        process = self._launch(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        try:
            output, errors = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
        assert process.returncode == expect, errors
        return errors if expect else output

    def start(self, *options):
        with self.log.open("a") as log:
            self.process = self._launch(
                "serve", "--port", self.port, *options, stdout=log, stderr=log
            )
        return self

    def ready(self):
        eventually(self.healthy)
        return self

    def healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def client(self, person=None):
        cookies = {"sessionid": person.client.cookies["sessionid"].value} if person else {}
        # There is no TLS here, and loading the certificates takes longer than most requests.
        return httpx.Client(
            base_url=self.url, cookies=cookies, timeout=PATIENCE, trust_env=False, verify=False
        )

    def get(self, address, **options):
        with self.client() as client:
            return client.get(address, **options)

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
