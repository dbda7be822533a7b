"""Finding a valid request for every route by using the app, so that no list can go stale.

The walk follows each link, fills in each form and presses each button. It then walks on from the
page that results, for the buttons that only appear afterwards, and takes the press back.
"""

import re
from collections import Counter
from html import unescape

from django.urls import reverse

from tests.pages import name_of, parsed
from tests.proof.calls import Call, browser, followed, taken_back
from tests.proof.filling import fillings
from tests.proof.unlinked import unlinked
from tests.routes import routes

DEPTH = 3  # presses in a row
TRIES = 6  # of forms that look alike, until one is accepted
PERSONAL = {"home", "party", "my_sheet", "table"}
# Some route can be reached only after one of these.
LEAD_ON = {"undo", "try_demo", "rest_party", "attack", "reveal_numbers", "sell", "view_as_player"}
LEAD_ON |= {"hand_over", "reveal_picture", "hide_picture", "new_page", "copy_home", "ask_rebuild"}
LEAD_ON |= {"import_campaign", "import_notes", "import_xp", "import_file", "imperial_raise"}
LEAD_ON |= {"build_alone", "take_seat"}

# Parsing whole pages would be most of the walk's work.
FORM = re.compile(r"<form\b.*?</form>", re.DOTALL)
LINK = re.compile(r'(?:href|src)="((?!/static/)[/?][^"#]*)')
OUTLYING = re.compile(r'<input[^>]* form="([^"]+)"[^>]*>')
OUTLINE = re.compile(r'(?:action|name)="[^"]*"| disabled')


def shape(name):
    """A field's name, or an address, without the row or the id in it."""
    return re.sub(r"[0-9a-f]{16}|\d+|(?<=/entries/)[^/]+", "#", name)


def forms_in(page):
    """Each form's HTML, with the controls that belong to it from elsewhere on the page."""
    outlying = list(OUTLYING.finditer(page))
    for html in FORM.findall(page):
        opening = html.partition(">")[0]
        its_own = (each[0] for each in outlying if f' id="{each[1]}"' in opening)
        yield f"<body>{html}{''.join(its_own)}</body>"


class Walk:
    """Has each proof inspect each valid call, with the fields that are new in it.

    Among them "" stands for the route itself. `pressed` holds the presses that led there.
    A form that both systems share is used in the first alone. A `thorough` walk uses each form as
    a player too. A `hasty` one writes once to each route, and walks on only from `LEAD_ON`.
    """

    def __init__(self, *, thorough=False, hasty=False):
        self.thorough, self.hasty = thorough, hasty
        self.accepted, self.fields, self.done, self.pressed = set(), set(), set(), []
        self.used = set()  # the routes that have accepted a write

    def missed(self):
        # The API's root is django-ninja's own, and always a 404.
        return {name for name, _ in routes()} - self.accepted - {"api:api-root"}

    def inspect(self, call, fields):
        for proof in self.proofs:
            proof.inspect(call, fields)

    def through(self, table, proofs):
        self.table, self.proofs = table, proofs
        self.opened, self.linked, self.met, self.tries = set(), set(), set(), Counter()
        forms = []
        for person in (table.referee, table.ana, table.visitor):
            forms += self.browse([Call(person, table.url("party")), Call(person, reverse("home"))])
        for call in unlinked(table):
            if call.posts:
                self.press([call], sorted(call.form or ()))
            else:
                self.opened -= self.sights(call)
                forms += self.browse([call])
        self.submit(forms)

    def sights(self, call):
        """What makes a link new: its kind and, for some links, who follows it to where."""
        kind, ids = (call.route, *sorted(call.query)), call.match.kwargs
        if self.pressed or not (self.thorough or call.route in PERSONAL):
            return {kind}
        return {kind, (kind, call.by, ids.get("campaign_id"))}

    def browse(self, links):
        """The forms on these pages and on all that they lead to, nearest first."""
        forms = []
        for call in links:
            if not self.sights(call) <= self.opened and (page := call.send()[-1]).status_code < 400:
                forms += self.read(call, page, links)
                self.opened |= self.sights(call)
                self.accepted.add(call.route)
                self.inspect(call, self.fresh(call, call.query))
        return forms

    def fresh(self, call, names):
        seen = {(call.route, call.posts, shape(name)): name for name in ("", *names)}
        new = [name for key, name in seen.items() if key not in self.fields]
        self.fields |= seen.keys()
        return new

    def read(self, call, response, links):
        """A page's forms. Its links are added to those to be followed."""
        if "html" not in response["Content-Type"]:
            return []
        here = Call.to(call.by, response.wsgi_request.get_full_path(), cookies=browser.cookies)
        addresses = dict.fromkeys(map(unescape, LINK.findall(response.text)))
        if self.pressed:
            addresses = [each for each in addresses if each not in self.linked]
        else:
            self.linked.update(addresses)
        links += map(here.leading_to, addresses)
        forms = []
        for html in forms_in(response.text):
            looks = tuple(dict.fromkeys(map(shape, OUTLINE.findall(html))))
            if not self.pressed or looks not in self.met:
                self.met.add(looks)
                forms.append((here, looks, html))
        return forms

    def role_of(self, person):
        return self.thorough and person is self.table.ana

    def submit(self, forms):
        for page, looks, html in forms:
            whose = (looks, self.role_of(page.by))
            if whose not in self.done and self.tries[whose] < TRIES:
                self.tries[whose] += 1
                form = parsed(html).css_first("form")
                buttons = form.css("button:not([type=button], [disabled])")
                accepted = [self.use(page, form, button) for button in buttons]
                if all(accepted):
                    self.done.add(whose)

    def use(self, page, form, button):
        address = button.attributes.get("formaction") or form.attributes.get("action") or ""
        call = page.leading_to(address)
        calls = fillings(self.table, call, button)
        if form.attributes.get("method") != "post":
            self.submit(self.browse([next(calls)]))
            return True
        controls = (*form.parent.css("input, select, textarea"), button)
        names = set(map(name_of, controls)) - {"csrfmiddlewaretoken"}
        kind = (call.route, self.role_of(page.by), *sorted({shape(name) for name in names}))
        if self.hasty and call.route in self.used - LEAD_ON:
            return True
        if kind not in self.done:
            self.done.add(kind)
            if not self.press(calls, sorted(names)):
                self.done.remove(kind)
        return kind in self.done

    def press(self, calls, names):
        """The first of these that is accepted, if any is."""
        for call in calls:
            with taken_back():
                response = call.first_response()
                if response.status_code >= 400:
                    continue
                self.accepted.add(call.route)
                if "preview" not in (call.form or ()):
                    self.used.add(call.route)
                fields = self.fresh(call, names)
                self.pressed.append(call)
                if len(self.pressed) < DEPTH and (call.route in LEAD_ON or not self.hasty):
                    links, page = [], followed(response)[-1]
                    self.submit(self.read(call, page, links) + self.browse(links))
                self.pressed.pop()
            self.inspect(call, fields)
            return True
        return False
