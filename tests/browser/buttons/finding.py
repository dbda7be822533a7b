"""Every button that writes, found by `tests.proof.walk`, so that a new one joins unasked."""

from base64 import b64encode
from collections import Counter
from dataclasses import dataclass
from urllib.parse import urljoin

from tests.database import changed_tables, read_tables
from tests.fenaria.transfer.tables import upload
from tests.games import SYSTEMS
from tests.proof.calls import Call, taken_back
from tests.proof.planted import Planted
from tests.proof.walk import Walk


@dataclass
class Button:
    """Plain values only, so that a later run can take it up."""

    name: str
    route: str
    page: str
    request: dict  # the path, values and files that it sends
    cookies: dict
    tables: dict  # the database, as it stood when the button was there to be tapped
    bystander: tuple  # another player's seat and character


class Finder(Walk):
    """Presses the buttons of the routes that are `wanted`, and walks on from those alone."""

    def __init__(self, wanted):
        super().__init__()
        self.wanted, self.buttons, self.named, self.last = wanted, [], Counter(), {}

    def find(self):
        for self.system in SYSTEMS:
            with taken_back():
                self.through(Planted(self.system), [])
        return self.buttons

    def press(self, calls, names):
        calls = list(calls)
        return not self.wanted(calls[0].route) or super().press(calls, names)

    def inspect(self, call, fields):
        if "once" not in (call.form or ()):
            return
        tables = self.snapshot()
        if "preview" in call.form and not writes(call, tables):
            return
        self.named[name := f"{self.system} {call.route}"] += 1
        files = {key: b64encode(upload(each).read()).decode() for key, each in call.files.items()}
        cookies = (call.cookies or call.by.client.cookies).items()
        button = Button(
            name=f"{name} {self.named[name]}",
            route=call.route,
            page=self.page_of(call),
            request={"path": call.path, "values": call.form, "files": files},
            cookies={key: each.value for key, each in cookies if key != "messages"},
            tables=tables,
            bystander=(self.table.bia.seat_id, self.table.friend.id),
        )
        self.buttons.append(button)

    def snapshot(self):
        """Most tables are as they were for the last button, and are held only once."""
        tables = read_tables()
        self.last = tables | {
            name: rows for name, rows in self.last.items() if rows == tables[name]
        }
        return self.last

    def page_of(self, call):
        """What a preview showed is reached by filling in the page that it began on."""
        for earlier in reversed(self.pressed):
            if "preview" not in earlier.form or earlier.address != referer(call):
                break
            call = earlier
        page = referer(call)
        with taken_back():
            while Call.to(call.by, page, cookies=call.cookies).send()[0].status_code >= 400:
                page = urljoin(page, "..")  # no page led to it, so try those above it
        return page


def writes(call, tables):
    with taken_back():
        call.send()
        return bool(changed_tables(tables, read_tables()))


def referer(call):
    return call.headers.get("Referer", call.address).removeprefix("http://testserver")
