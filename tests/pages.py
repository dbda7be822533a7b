"""Reading a response as a person would, and filling in its forms."""

from functools import cached_property
from urllib.parse import urljoin

from bs4 import BeautifulSoup


def words(element):
    return " ".join(element.get_text(" ").split())


def form_of(pressed, path):
    form = pressed.find_parent("form")
    data = {}
    sent = "[name]:not(button, [disabled], [type=file])"
    elsewhere = [*form.parents][-1].select(f'[form="{form.get("id")}"]{sent}')
    for control in (*form.select(f"{sent}:not([form])"), *elsewhere):
        if control.name == "textarea":
            value = control.text.removeprefix("\n")
        elif control.name == "select":
            option = control.select_one("[selected]") or control.option
            value = option["value"] if option else ""
        elif control.get("type") in ("checkbox", "radio"):
            if not control.has_attr("checked"):
                continue
            value = control.get("value", "on")
        else:
            value = control.get("value", "")
        data.setdefault(control["name"], []).append(value)
    if pressed.get("name"):
        data.setdefault(pressed["name"], []).append(pressed.get("value", ""))
    return pressed.get("formaction") or form.get("action") or path, data


class Page:
    def __init__(self, person, response):
        self.person = person
        self.response = response
        self.status = response.status_code
        self.path = response.request["PATH_INFO"]
        self.query = response.request.get("QUERY_STRING", "")

    @cached_property
    def html(self):
        return self.response.getvalue().decode()

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    @cached_property
    def text(self):
        return words(self.soup.select_one("#page"))

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.status} {self.path}: {self.text if 'id=' in self.html else self.html}>"

    def part(self, selector):
        return words(self.soup.select_one(selector))

    def value(self, key):
        """A number on a sheet."""
        return int(self.part(f'[data-value="{key}"]').replace("−", "-"))

    def follow(self, text, within="#page"):
        links = self.soup.select(f"{within} a")
        return self.person.get(urljoin(self.path, self._labelled(links, text)["href"]))

    def form(self, button, within="#page"):
        """The address and the values that pressing this button would send."""
        pressed = self._labelled(self.soup.select(f"{within} button"), button)
        return form_of(pressed, self.path)

    def press(self, button, values=None, /, *, within="#page", **typed):
        """Type into the button's form and press it. Pressing again is a double tap."""
        address, data = self.form(button, within)
        referer = {"Referer": f"http://testserver{self.path}?{self.query}".rstrip("?")}
        return self.person.post(address, data | (values or {}) | typed, headers=referer)

    def preview(self, button, /, *, within="#page", **typed):
        """Change a live form, as the page's scripts would send it."""
        address, data = self.form(button, within)
        here = {
            "HX-Request": "true",
            "HX-Current-URL": f"http://testserver{self.path}?{self.query}",
        }
        page = self.person.post(address, data | typed | {"preview": "1"}, headers=here)
        page.path, page.query = self.path, self.query
        return page

    def _labelled(self, elements, text):
        exact = [each for each in elements if words(each) == text]
        found = exact or [each for each in elements if words(each).startswith(text)]
        assert found, f"No “{text}” among {[words(each) for each in elements]} on {self!r}"
        return found[0]
