"""Every button that writes, found by `tests.proof.walk`, so that a new one joins unasked."""

from base64 import b64encode
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random
from urllib.parse import urljoin

from django.urls import reverse

from campaigns.links import digest
from fenaria.accounts.models import User
from tests.database import changed_tables, read_tables
from tests.fenaria.transfer.tables import upload
from tests.games import SYSTEMS
from tests.proof.calls import Call, taken_back
from tests.proof.planted import Planted
from tests.proof.plants.groups import roll_a_tie
from tests.proof.walk import Walk

SENDS_NOTHING = {"put_away"}  # with scripts, it sets a cookie itself
SAMPLED = 1 / 22
MAIN_PAGES = {"party", "table", "sheet"}
ONCE_FAULTY = {"draw"}  # always in the sample
RECOVERY = "salt-road-salt-road-salt-road-salt-road"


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
    def __init__(self):
        super().__init__(thorough=False)  # each form once, and not for each person and game
        self.buttons, self.named, self.last = [], Counter(), {}
        self.offered = set()  # the routes that some page's form posts to

    def find(self):
        for self.system in SYSTEMS:
            with taken_back():
                self.through(Planted(self.system), [])
                self.visit_corners()
        untapped = self.offered - self.found_routes()
        assert not untapped, f"No way was found to fill in the forms of {sorted(untapped)}"
        return self.buttons

    def found_routes(self):
        return {button.route for button in self.buttons}

    def wants(self, route):
        return route not in SENDS_NOTHING

    def visit_corners(self):
        """Pages that had no button, or not all of them, for whoever came to them first."""
        table = self.table
        if self.system == "fenaria":
            roll_a_tie(table.referee.member)  # the table shows only the latest results
        User.objects.filter(id=table.outsider.user.id).update(recovery_digest=digest(RECOVERY))
        for call in (
            Call(table.referee, table.url("table")),
            Call(table.referee, table.url("edit_entry", "heir")),
            Call(table.referee, reverse("copy_from", args=[table.second.id, table.id])),
            Call(table.outsider, reverse("delete_account")),
            Call(table.visitor, reverse("recover")),
        ):
            self.tries.clear()
            self.submit(self.read(call, call.send()[-1], []))

    def press(self, calls, names):
        *calls, as_it_came = calls
        if not self.wants(as_it_came.route):
            return True
        if is_a_pages(as_it_came):
            self.offered.add(as_it_came.route)
        return super().press([*calls, as_it_came, sparingly_filled(as_it_came)], names)

    def inspect(self, call, fields):
        if not is_a_pages(call):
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


class Sampler(Finder):
    """Opens the main pages and a few others, and takes one button each of a few routes."""

    def find(self):
        for self.system in SYSTEMS:
            with taken_back():
                self.through(Planted(self.system), [])
        return self.buttons

    def wants(self, route):
        is_wanted = route in ONCE_FAULTY or is_drawn(route)
        return is_wanted and super().wants(route) and route not in self.found_routes()

    def sights(self, call):
        return super().sights(call) if call.route in MAIN_PAGES or is_drawn(call.route) else set()

    def read(self, call, response, links):
        return [] if self.pressed else super().read(call, response, links)


def is_drawn(route):
    return Random(route).random() < SAMPLED


def is_a_pages(call):
    return "csrfmiddlewaretoken" in (call.form or ())


def sparingly_filled(call):
    """For a form that takes neither every blank filled nor none. It counts one of everything."""
    if not call.form:
        return call
    date1 = str(date.today() + timedelta(days=9))
    needed = {"name": "Another", "date1": date1, "code": RECOVERY}
    ones = {name: ["1"] for name, values in call.form.items() if values == ["0"]}
    typed = {name: [text] for name, text in needed.items() if name in call.form}
    return call.replace(form=call.form | ones | typed)


def writes(call, tables):
    with taken_back():
        call.send()
        return bool(changed_tables(tables, read_tables()))


def referer(call):
    return call.headers.get("Referer", call.address).removeprefix("http://testserver")
