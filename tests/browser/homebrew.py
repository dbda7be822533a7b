"""Writing a referee's own rules in the editor, and playing with them."""

import re
from functools import partial

from playwright.sync_api import expect

from campaigns.table.models import StoredFight
from fenaria.games.fenaria.fights.services.roster import add_npcs
from rules.belongings import Belongings, Item
from rules.fenaria.build import Attributes, Build
from rules.fenaria.state import State, Wounds
from rules.sheets import Pick
from rules.vitals import Owned
from tests.browser.conftest import DESKTOP
from tests.browser.journey.words.screen import Screen, holding, starting
from tests.browser.looking import settled
from tests.factories import CharacterFactory
from tests.pages import name_of, parsed
from tests.proof.calls import FULL
from tests.rules.cases import BANDIT
from tests.writing import Line, named

IDLE = "() => !(working || typingTimers.size || previews.size)"


class LiveEditor:
    """`tests.writing.Editor`, in a real browser."""

    def __init__(self, page):
        self.page = page

    @property
    def tree(self):
        return parsed(self.page.locator("main").evaluate("e => e.outerHTML"))

    def enter(self, control, answer):
        field = self.page.locator(f'[name="{name_of(control)}"]')
        for fold in field.locator("xpath=ancestor::details[not(@open)]/summary").element_handles():
            fold.click()
        if control.tag == "select":
            field.select_option(label=answer)
        elif control.attributes.get("type") == "checkbox":
            field.set_checked(answer)
        else:
            field.fill(str(answer))

    def refresh(self):
        self.page.wait_for_function(IDLE)

    def save(self):
        self.page.get_by_role("button", name="Save", exact=True).click()
        self.page.wait_for_url("**/entries/*/")


def begin_in(page, table, kind, name):
    page.goto(table.url("new_entry", kind))
    return Line(LiveEditor(page)).set({"Name": name})


def stock(table, page, enter, cases):
    if FULL:
        enter(partial(begin_in, page, table))
    else:
        table.write(*cases)


def throw(person, dice, at):
    """Tap each real die's face."""
    within = person.page.locator(at)
    if dice and not within.locator("details.real-dice[open]").count():
        person.unfold("I rolled real dice", at)
    for n, face in enumerate(dice.split(), 1):
        within.locator(f'[name="die-{n}"][value="{face}"]').check()


def line(name):
    return f'.fighter:has(.glance b:text-is("{name}"))'


class Game:
    """Each case begins with a new Wren."""

    def __init__(self, table, open_page):
        self.table = table
        self.rui = Screen("Rui", open_page(table.referee, table.url("table"), viewport=DESKTOP))
        self.ana = Screen("Ana", open_page(table.ana, table.url("table")))

    def key(self, name):
        return named(self.table, name).key

    def wren(self, *holds, points=(1, 2, 9, 2), **state):
        table, entries = self.table, [named(self.table, name) for name in holds]
        StoredFight.objects.all().delete()
        table.campaign.characters.update(status="retired", name="Earlier")
        items = [
            Item(id=e.key, entry=e.key, equipped=not e.works_carried)
            for e in entries
            if e.role == "gear"
        ]
        owned = [
            Owned[Wounds](id="own", entry=e.key, ridden=e.serves == "mount", vitals=Wounds())
            for e in entries
            if e.kind == "companion"
        ]
        build = Build(
            species="human",
            attributes=Attributes(**dict(zip(Attributes.model_fields, points, strict=True))),
            picks=[Pick(entry="affinities", subject="fire")],
            given=[e.key for e in entries if e.role == "picked"],
        )
        state = State(belongings=Belongings(items=items), companions=owned, **state)
        self.character = CharacterFactory(
            campaign=table.campaign,
            player_id=table.ana.seat_id,
            name="Wren",
            status="active",
            build=build.to_json(),
            state=state.to_json(),
        )
        return self

    def meets(self, *npcs):
        """Bandits who act after her, and never faint."""
        usual = {"movement": 1, "damage_cycle": 999}
        lineup = [(BANDIT.replace(**usual | changes), 1) for changes in npcs or [{}]]
        add_npcs(self.table.referee.member, lineup)
        self.go("table")

    def go(self, page):
        address = self.table.url(page, *[self.character] * (page == "sheet"))
        self.rui.page.goto(self.table.url("table"))
        self.ana.page.goto(address)

    def whose(self, name):
        person = self.rui if name.startswith("Bandit") else self.ana
        person.sees(f"{name}'s turn", at="#move h2")
        return person

    def act(self, deed, *targets, dice="", switch="", who="Wren", by=None):
        person = by or self.whose(who)
        move = person.page.locator("#move")
        if deed != "Attack":
            person.choose(deed, "#move .deeds")
            expect(move.locator("[name=set_up_for]")).not_to_have_value("")
        for name in targets:
            target = move.get_by_label(starting(name))
            if not target.is_visible():
                person.unfold("More", "#move")
            target.check()
        if switch:
            move.get_by_label(switch).check()
        throw(person, dice, "#move")
        person.tap(person.page.locator("#move button.big"))
        settled(person.page)

    def passes(self, *names):
        for name in names:
            self.whose(name).press("Pass", "#move")

    def answers(self, person, prompt, dice):
        at = holding("form.prompt", prompt)
        throw(person, dice, at)
        person.press("Roll", at)

    def by_hand(self, name, button, label, answer):
        self.rui.tap(self.rui.page.locator(f"{line(name)} summary.glance"))
        if label != "Condition":
            self.rui.type(label, answer, line(name))
        self.rui.press(answer if label == "Condition" else button, line(name))

    def has(self, name, **numbers):
        glance = self.rui.page.locator(f"{line(name)} .glance")
        for label, number in numbers.items():
            expect(glance).to_contain_text(re.compile(rf"{label}\s{number}(?!\d)"))

    def lacks(self, name, text):
        expect(self.rui.page.locator(f"{line(name)} .glance")).not_to_contain_text(text)

    def rolls(self, value, dice, switch=""):
        self.ana.choose(value, "#attributes")
        self.ana.sees(f"{value} test", at="#roll-tray h2")
        if switch:
            self.ana.tick(switch, "#roll")
        throw(self.ana, dice, "#roll")
        self.ana.press("Roll", "#roll")
