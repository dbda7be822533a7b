"""Debian's Firefox and WebKit, which Playwright cannot drive, through their own WebDrivers.

Debian has no geckodriver, so Firefox is sent the same commands over Marionette, which it has built
in. Each browser is started here, and listens on loopback only.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

PATIENCE = 40  # seconds


class DriverError(Exception):
    pass


def eventually(attempt, wanted):
    """What `attempt` returns, once that is true."""
    deadline, failure = time.monotonic() + PATIENCE, ""
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (DriverError, ConnectionRefusedError) as error:
            failure = error
        time.sleep(0.2)
    raise AssertionError(f"Waited in vain for {wanted}. {failure}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(*command, home):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = os.environ | {"HOME": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Firefox:
    programs = ("firefox-esr",)

    def __init__(self, stream):
        self.stream = stream
        self.receive()
        self.send("NewSession")

    @classmethod
    @contextmanager
    def start(cls, folder):
        port = free_port()
        preferences = {"intl.accept_languages": "en", "marionette.port": port}
        lines = (f"user_pref({json.dumps(item)[1:-1]});\n" for item in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        with running("firefox-esr", "--headless", "--marionette", "--profile", folder, home=folder):
            link = eventually(lambda: socket.create_connection(("127.0.0.1", port), 90), "Firefox")
            with link, link.makefile("rwb") as stream:
                yield cls(stream)

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **values):
        message = json.dumps([0, 1, f"WebDriver:{command}", values]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise DriverError(error["message"])
        return (result or {}).get("value")


class WebKit:
    programs = ("WebKitWebDriver", "xvfb-run")
    ROUTES = (
        ("Navigate", "POST", "/url"),
        ("ExecuteScript", "POST", "/execute/sync"),
        ("ElementClick", "POST", "/element/{id}/click"),
        ("ElementSendKeys", "POST", "/element/{id}/value"),
        ("SetWindowRect", "POST", "/window/rect"),
        ("TakeScreenshot", "GET", "/screenshot"),
    )

    def __init__(self, port):
        self.port = port
        opened = eventually(
            lambda: self.request("POST", "/session", {"capabilities": {}}), "WebKit"
        )
        self.session = f"/session/{opened['sessionId']}"

    @classmethod
    @contextmanager
    def start(cls, folder):
        port = free_port()
        screen = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24")
        with running(*screen, "WebKitWebDriver", f"--port={port}", home=folder):
            yield cls(port)

    def request(self, method, path, values):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=90)
        connection.request(method, path, json.dumps(values) if method == "POST" else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        if response.status >= 400:
            raise DriverError(value["error"], value["message"])
        return value

    def send(self, command, **values):
        method, path = next(route[1:] for route in self.ROUTES if route[0] == command)
        return self.request(method, self.session + path.format(**values), values)
