"""Reading a response as a person would, and filling in its forms."""

import re
from functools import cached_property
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser

from fenaria.guards import GUARD_FIELDS


def words(element):
    return " ".join(element.get_text(" ").split())


def parsed(html):
    """As a browser without scripts would, and far faster than a `Page.soup`."""
    return LexborHTMLParser(html)


def text_of(node):
    return " ".join(node.text(separator=" ").split())


def form_around(node):
    while node.tag != "form":
        node = node.parent
    return node


def name_of(control):
    return control.attributes.get("name") or ""


def value_of(node, default=""):
    return node.attributes.get("value", default) or ""


def form_of(pressed, path):
    """The address and the values that a button of a `parsed` page sends."""
    form, data = form_around(pressed), {}
    sent = "[name]:not(form, button, [disabled], [type=file])"
    elsewhere = form.parser.css(f'[form="{form.id}"]{sent}')
    for control in (*form.css(f"{sent}:not([form])"), *elsewhere):
        attributes = control.attributes
        if control.tag == "textarea":
            value = control.text()
        elif control.tag == "select":
            option = control.css_first("[selected]") or control.css_first("option")
            value = value_of(option) if option else ""
        elif attributes.get("type") in ("checkbox", "radio"):
            if "checked" not in attributes:
                continue
            value = value_of(control, "on")
        else:
            value = value_of(control)
        data.setdefault(attributes["name"], []).append(value)
    if name := pressed.attributes.get("name"):
        data.setdefault(name, []).append(value_of(pressed))
    return pressed.attributes.get("formaction") or form.attributes.get("action") or path, data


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
    def tree(self):
        return parsed(self.html)

    @cached_property
    def soup(self):
        """The whole page, which takes thirty times as long to parse as its `tree`."""
        return BeautifulSoup(self.html, "html.parser")

    def select(self, selector):
        """These parts of the `soup`, without parsing the rest. They have no parents."""
        nodes = {node.mem_id: node for node in self.tree.css(selector)}
        return [BeautifulSoup(node.html, "html.parser").find() for node in nodes.values()]

    def select_one(self, selector):
        return next(iter(self.select(selector)), None)

    @cached_property
    def text(self):
        return self.part("#page")

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.status} {self.path}: {self.text if 'id=' in self.html else self.html}>"

    def part(self, selector):
        return text_of(self.tree.css_first(selector))

    def value(self, key):
        """A number on a sheet."""
        return int(self.part(f'[data-value="{key}"]').replace("−", "-"))

    def follow(self, text, within="#page"):
        links = self.tree.css(f"{within} a")
        return self.person.get(urljoin(self.path, self._labelled(links, text).attributes["href"]))

    def form(self, button, within="#page"):
        """The address and the values that pressing this button would send."""
        pressed = self._labelled(self.tree.css(f"{within} button"), button)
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
        exact = [each for each in elements if text_of(each) == text]
        found = exact or [each for each in elements if text_of(each).startswith(text)]
        assert found, f"No “{text}” among {[text_of(each) for each in elements]} on {self!r}"
        return found[0]


def without_tokens(page):
    return re.sub(GUARD_FIELDS + r'|name="version" value="[^"]*"|<!--.*?-->', "", page.html)
