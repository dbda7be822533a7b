"""Filling in the entry editor."""

import re

from tests.pages import name_of, text_of, value_of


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


def label_of(control):
    if spoken := control.attributes.get("aria-label"):
        return spoken
    label = control
    while label and label.tag != "label":
        label = label.parent
    label = label or control.parser.css_first(f'label[for="{control.id}"]')
    return label and text_of(label)


def options_of(select):
    """Their values by their words. Of two that read the same, the first."""
    return {text_of(option): value_of(option) for option in reversed(select.css("option"))}


class Line:
    """The editor, or one of its rows, filled in by its labels and with only what it offers."""

    def __init__(self, editor, prefix=""):
        self.editor, self.prefix = editor, prefix and f"{prefix}-"

    def _control(self, label, ending):
        """Without scripts, a part appears only once the page has been sent."""
        name = re.compile(f"{self.prefix}{ending}")
        for _ in range(2):
            for control in self.editor.tree.css(":is(input, select, textarea)[name]"):
                if name.fullmatch(name_of(control)) and label_of(control) == label:
                    return control
            self.editor.refresh()
        shown = text_of(self.editor.tree.css_first("main"))
        raise AssertionError(f"No “{label}” in “{self.prefix}”: {shown}")

    def set(self, answers):
        for label, answer in answers.items():
            control = self._control(label, "[a-z_]+")
            if control.tag == "select" and answer not in options_of(control):
                self.editor.refresh()
                control = self._control(label, "[a-z_]+")
            self.editor.enter(control, answer)
        return self

    def add(self, invitation, option, answers=None):
        self.editor.refresh()
        spare = self._control(invitation, r"([a-z_]+-)?\d+(-0)?-type")
        self.editor.enter(spare, option)
        self.editor.refresh()
        return Line(self.editor, name_of(spare).removesuffix("-type")).set(answers or {})

    def new(self, label, kind, name=""):
        """Write the answer to this question in passing, and return its form."""
        control = self._control(label, "[a-z_]+")
        self.editor.enter(control, f"{kind}: write a new one…")
        return Line(self.editor, f"{name_of(control)}-new").set({"Its name": name})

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
    def tree(self):
        return self.page.tree

    def enter(self, control, answer):
        if control.tag == "select":
            options = options_of(control)
            assert answer in options, f"No “{answer}” among {list(options)}"
            answer = options[answer]
        elif control.attributes.get("type") == "checkbox":
            answer = [value_of(control, "on")] if answer else []
        self.typed[name_of(control)] = answer

    def press(self, button):
        self.page, self.typed = self.page.press(button, self.typed), {}
        return self.page

    def refresh(self):
        if self.typed:
            assert self.press("Recalculate").status == 200

    def save(self):
        page = self.press("Save" if self.page.person.member.is_referee else "Propose it")
        assert "/entries/" in page.path, [text_of(each) for each in page.tree.css(".error")]
        return page


def begin(person, table, kind, name):
    """A new entry, or with `kind` as "recipe:buff" a recipe."""
    route = "from_recipe" if kind.startswith("recipe:") else "new_entry"
    page = person.get(table.url(route, kind.removeprefix("recipe:")))
    return Line(Editor(page)).set({"Name": name})
