from itertools import permutations
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import WholeField
from campaigns.core.wording import by_name, dotted, render_message
from campaigns.models import Member
from characters.builder.forms import BuildForm
from characters.builder.picks import read_picks
from characters.builder.shortlists import shortlist
from characters.models import Character
from rules.imperial.build import Build
from rules.imperial.creation import PICKED, offer
from rules.imperial.entries import Race
from rules.imperial.origins import SLOTS, takes_parent_spirit
from rules.imperial.ready_made import READY_MADE
from rules.imperial.sheet import Sheet
from rules.imperial.values import ASPECTS, CATEGORIES, HIGHEST, LOWEST
from rules.messages import Message

LONG = 20  # the page has five such lists
# No form changes these, so all can have the same ones.
SCORES = {score: WholeField(min_value=0, max_value=HIGHEST, required=False) for score in LOWEST}


class ImperialBuildForm(BuildForm):
    ready_made = READY_MADE

    order = forms.ChoiceField(label=_("Where the most points go"), required=False)
    pick = forms.Field(required=False)

    def __init__(self, data: Any, member: Member, character: Character) -> None:
        super().__init__(data, member, character)
        sheet = character.sheet_as(Sheet)
        self.library, self.stored = library, build = sheet.library, sheet.build
        held = self.held
        self.pickable = {kind: library.offered(kind, member.id, held) for kind in PICKED}
        races, chosen = library.offered(Race, member.id, held), {*held, *self.query.getlist("race")}
        self.races = shortlist("race", races, self.query, chosen, LONG)
        for slot, (kind, label) in SLOTS.items():
            offered = self.races.entries if kind is Race else library.offered(kind, member.id, held)
            self.fields[slot] = forms.ChoiceField(label=render_message(label), required=False)
            empty = [] if kind is Race else [("", render_message(Message("None")))]
            self.offer(
                slot,
                [*empty, *((entry.key, render_message(entry.title)) for entry in by_name(offered))],
            )
            self.initial[slot] = getattr(build, slot)
        self.fields |= SCORES
        # An untrained skill is blank, so that one tap and one digit set it.
        self.initial.update({score: build.bought(score) or None for score in SCORES})
        self.offer("order", _orders(sheet))
        self.initial["order"] = "-".join(build.order)

    def clean(self) -> None:
        self.cleaned_data.pop("pick", None)
        offered = [entry for entries in self.pickable.values() for entry in entries]
        with self.refusals():
            picks = read_picks(self.query, offered, self.stored.picks)
            self.cleaned_data["picks"] = {pick.entry: pick.replace(subject="") for pick in picks}

    def build(self) -> Build:
        typed, stored = self.cleaned_data, self.stored
        scores = {key: typed.get(key, stored.bought(key)) or 0 for key in LOWEST}
        changes = {slot: typed.get(slot, getattr(stored, slot)) for slot in SLOTS}
        if not takes_parent_spirit(changes["race"], self.library):
            changes["parent_spirit"] = ""
        if "order" in typed:
            changes["order"] = typed["order"].split("-") if typed["order"] else ()
        if "picks" in typed:
            changes["picks"] = tuple(typed["picks"].values())
        return stored.replace(scores={k: n for k, n in scores.items() if n != LOWEST[k]}, **changes)

    def context(self, sheet: Sheet) -> dict[str, Any]:
        chosen = {*sheet.uses(), *self.query.getlist("pick")}
        lists = [
            shortlist(kind.kind, entries, self.query, chosen, LONG)
            for kind, entries in self.pickable.items()
        ]
        sort = self.sorter(sheet, offer)
        return {
            "offers": {each.name: sort(each) for each in lists},
            "takes_parent_spirit": takes_parent_spirit(sheet.build.race, sheet.library),
            "aspects": ASPECTS,
        }


def _orders(sheet: Sheet) -> list[tuple[str, str]]:
    choices = [("", render_message(Message("Wherever I spend the most")))]
    for order in permutations(CATEGORIES):
        shares = zip(order, sheet.house_rules.category_points, strict=True)
        words = (
            f"{render_message(CATEGORIES[category].name)} {points}" for category, points in shares
        )
        choices.append(("-".join(order), dotted(words)))
    return choices
