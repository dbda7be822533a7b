"""Filling in the entry editor."""

import re

from tests.pages import words


def rows(name, *each):
    """`rows("effects", {"type": "modify:attack", "amount": "5"})`, as the form names them."""
    return {f"{name}-{n}-{key}": value for n, row in enumerate(each) for key, value in row.items()}


def modifiers(**amounts):
    return rows("effects", *({"type": f"modify:{k}", "amount": n} for k, n in amounts.items()))


def write(person, table, kind, **typed):
    editor = person.get(table.url("new_entry", kind))
    return editor.press("Save" if person.member.is_referee else "Propose it", typed)


def named(table, name):
    return next((entry for entry in table.library.values() if entry.name == name), None)


class Line:
    """The editor, or one of its rows, filled in by its labels and with only what it offers."""

    def __init__(self, editor, prefix=""):
        self.editor, self.prefix = editor, prefix and f"{prefix}-"

    def _control(self, label, ending):
        """Without scripts, a part appears only once the page has been sent."""
        name = re.compile(f"^{self.prefix}{ending}$")
        for _ in range(2):
            soup = self.editor.soup
            for control in soup.find_all(("input", "select", "textarea"), attrs={"name": name}):
                labelled = control.find_parent("label") or soup.find(
                    "label", {"for": control.get("id", "?")}
                )
                if (control.get("aria-label") or (labelled and words(labelled))) == label:
                    return control
            self.editor.refresh()
        raise AssertionError(f"No “{label}” in “{self.prefix}”: {self.editor.soup.main.text}")

    def set(self, answers):
        for label, answer in answers.items():
            control = self._control(label, "[a-z_]+")
            if control.name == "select" and not control.find("option", string=answer):
                self.editor.refresh()
                control = self._control(label, "[a-z_]+")
            self.editor.enter(control, answer)
        return self

    def add(self, invitation, option, answers=None):
        self.editor.refresh()
        spare = self._control(invitation, r"([a-z_]+-)?\d+(-0)?-type")
        self.editor.enter(spare, option)
        self.editor.refresh()
        return Line(self.editor, spare["name"].removesuffix("-type")).set(answers or {})

    def new(self, label, kind, name=""):
        """Write the answer to this question in passing, and return its form."""
        control = self._control(label, "[a-z_]+")
        self.editor.enter(control, f"{kind}: write a new one…")
        return Line(self.editor, f"{control['name']}-new").set({"Its name": name})

    def needs(self, option, answers=None):
        return self.add("Add a dependency…", option, answers)

    def effect(self, option, answers=None):
        return self.add("Add an effect…", option, answers)

    def does(self, option, answers=None):
        """Begin an action with this outcome, and return the outcome."""
        return self.add("Add an action…", option, answers)

    def line(self, option, answers=None):
        return self.add("Add a line…", option, answers)

    def when(self, option, answers=None):
        return self.add("Say when it counts…", option, answers)

    def lasts(self, option, answers=None):
        return self.add("Say how long it lasts…", option, answers)

    def at(self, part):
        return Line(self.editor, f"{self.prefix}{part}")

    @property
    def action(self):
        """The action that this row is a line of."""
        return Line(self.editor, self.prefix.rsplit("-", 2)[0])

    @property
    def top(self):
        return Line(self.editor)

    def save(self):
        return self.editor.save()


class Editor:
    """An open editor, in a browser that has no scripts."""

    def __init__(self, page):
        self.page, self.typed = page, {}

    @property
    def soup(self):
        return self.page.soup

    def enter(self, control, answer):
        if control.name == "select":
            option = control.find("option", string=answer)
            assert option, f"No “{answer}” among {list(control.stripped_strings)}"
            answer = option["value"]
        elif control.get("type") == "checkbox":
            answer = [control.get("value", "on")] if answer else []
        self.typed[control["name"]] = answer

    def press(self, button):
        self.page, self.typed = self.page.press(button, self.typed), {}
        return self.page

    def refresh(self):
        if self.typed:
            assert self.press("Recalculate").status == 200

    def save(self):
        page = self.press("Save" if self.page.person.member.is_referee else "Propose it")
        assert "/entries/" in page.path, [words(each) for each in page.soup.select(".error")]
        return page


def begin(person, table, kind, name):
    """A new entry, or with `kind` as "recipe:buff" a recipe."""
    route = "from_recipe" if kind.startswith("recipe:") else "new_entry"
    page = person.get(table.url(route, kind.removeprefix("recipe:")))
    return Line(Editor(page)).set({"Name": name})
