"""Every button that the walk finds: a repeat changes nothing, and htmx needs one round trip.

Ordinarily a seeded sample of the routes is checked, once each, and with `PROOF=full` all.
"""

import re
from collections import Counter
from random import Random
from urllib.parse import urlsplit

from tests.database import changed_tables, read_tables
from tests.pages import parsed
from tests.proof.calls import FULL, Call, browser, taken_back
from tests.proof.stamps import check_stamps
from tests.proof.watching import Faults

# These show a secret once, so they store no result. A repeat replaces the secret.
SHOWN_ONCE = {"api_tokens", "make_seat_link", "make_sign_in_link"}
# A new recovery code is shown only on a real visit, and another seat needs another stream.
RELOADS = {"sign_out_elsewhere", "give_seat_back"}
SAMPLED, TIMES = 1 / 6, 1
PASSING = "[data-flash], #news, [name=once], [name=version], [name=csrfmiddlewaretoken]"
REGION_MARK = re.compile("<!--.*?-->")


def markup(response):
    page = parsed(response.text).css_first("#page")
    while passing := page.css_first(PASSING):
        passing.decompose()
    return REGION_MARK.sub("", page.html).split()


def session_of(cookies):
    return cookies["sessionid"].value if "sessionid" in cookies else None


class Repeats:
    def __init__(self, table, walk):
        self.faults, self.calls, self.checked = Faults(), 0, Counter()

    def inspect(self, call, fields):
        if call.form is None or "once" not in call.form or "preview" in call.form:
            return
        self.checked[call.route] += 1
        if not FULL and (Random(call.route).random() > SAMPLED or self.checked[call.route] > TIMES):
            return
        self.calls += 1
        for check in (self.lands_once, self.answers_at_once):
            with self.faults.noted(call.route):
                check(call)

    def lands_once(self, call):
        """The first answer is lost, and its cookies with it."""
        before = read_tables()
        first = call.send()[0]
        done, session = read_tables(), session_of(browser.cookies)
        check_stamps(before, done)
        second = call.send()[0]
        shown_once = call.route in SHOWN_ONCE
        assert changed_tables(done, read_tables(), counts_only=shown_once) == []
        if first.status_code == 200:
            assert shown_once or not changed_tables(before, done), "It stores no result"
        elif session and "next" not in call.form | call.query:
            assert second["Location"] == first["Location"]
            assert session_of(browser.cookies) == session

    def answers_at_once(self, call):
        """Unless it leaves the page, its answer is the page that a GET would now give."""
        page = call.headers.get("Referer")
        if not page or not self.goes_through_htmx(call, page):
            return
        headers = {"HX-Request": "true", "HX-Current-URL": page}
        answer, *followed = call.replace(headers=headers).send()
        reloads = answer.get("HX-Redirect") == urlsplit(page).path and call.route not in RELOADS
        if followed and Call.to(call.by, page).send()[-1].status_code == 404:
            return  # it took the page away
        if followed or reloads:
            raise AssertionError(f"{page} needs @page_view, and its view `show_page` or `back`")
        if address := answer.get("HX-Replace-Url"):
            visit = Call.to(call.by, address, cookies=browser.cookies, headers=headers)
            shown, fetched = markup(answer), markup(visit.send()[-1])
            odd = [pair for pair in zip(shown, fetched, strict=False) if pair[0] != pair[1]]
            assert shown == fetched, f"It differs from a GET at {odd[:1]}"

    def goes_through_htmx(self, call, page):
        with taken_back():
            shown = Call.to(call.by, page, cookies=call.cookies).send()[-1]
        for form in parsed(shown.text).css("form[method=post]"):
            addresses = [form.attributes.get("action", page)]
            addresses += [each.attributes["formaction"] for each in form.css("[formaction]")]
            if call.path in (urlsplit(each).path for each in addresses):
                return "hx-post" in form.attributes
        return True

    def finish(self):
        assert self.calls
