"""Writing an NPC, and grouping NPCs into an encounter."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.face_fields import EmblemField
from campaigns.core.faces import Face, npc_face
from campaigns.core.forms import Form, ProseField, VersionField, WholeField
from campaigns.core.versions import version_of
from campaigns.core.wording import by_name, render_message
from campaigns.library.cache import library_of
from campaigns.models import Campaign
from campaigns.table.models import MOST_NPCS, Beast, Encounter
from rules.kinds import Measure
from rules.library import Entry
from rules.messages import Message
from rules.npcs import MOST_HELD, MOST_SCORES, SIDES, BaseNpc
from rules.records import MAX_SCORE

SCORE = "score-"


class BaseNpcForm(Form):
    """A game's subclass adds a field for each other field of its NPC."""

    # The book's values that go in `scores`, each with its least and its most.
    book_scores: ClassVar[Mapping[str, tuple[int, int]]] = {}

    version = VersionField()
    name = forms.CharField(label=_("Name"), max_length=80)
    emblem = EmblemField()
    side = forms.ChoiceField(label=_("Side"), widget=forms.RadioSelect, required=False)
    holds = forms.MultipleChoiceField(required=False)
    notes = ProseField(label=_("Notes"), max_length=2000)
    count = WholeField(label=_("How many"), min_value=1, max_value=MOST_NPCS, required=False)
    hidden = forms.BooleanField(label=_("Hidden from the players"), required=False)

    def __init__(self, data: Any, campaign: Campaign, npc: BaseNpc | None = None) -> None:
        stored = npc.to_json() if npc else {"count": 1}
        super().__init__(data, initial={"side": "foe", "version": version_of(stored)} | stored)
        self.system, self.library = campaign.system, library_of(campaign).revealed
        self.face = npc_face(npc, npc.side == "foe") if npc else Face("hooded-figure", "red", "foe")
        self.offer("side", [(key, render_message(label)) for key, label in SIDES.items()])

        used = npc.uses() if npc else set()
        offered = [e for e in self.library.values() if e.status == "active" or e.key in used]
        self.holdable = by_name(
            each
            for each in offered
            if each.is_in("held") and (not each.held_by_everyone or (npc and each.key in npc.holds))
        )
        self.offer("holds", [(each.key, "") for each in self.holdable])

        self.measures = by_name(each for each in offered if isinstance(each, Measure))
        scores = npc.scores if npc else {}
        ranges = {**self.book_scores, **{each.key: (0, MAX_SCORE) for each in self.measures}}
        for key, (least, most) in ranges.items():
            self.fields[SCORE + key] = WholeField(
                label=render_message(self.library.label(key)),
                min_value=least,
                max_value=most,
                required=False,
                initial=scores.get(key),
            )

    def score(self, key: str) -> forms.BoundField:
        return self[SCORE + key]

    @property
    def held(self) -> set[str]:
        return set(self["holds"].value() or ())

    @property
    def shelves(self) -> list[tuple[type[Entry], list[Entry]]]:
        """What it could hold, kind by kind, with gear first and then what is picked."""
        kinds = sorted(self.system.kinds.values(), key=lambda k: (k.role != "gear", not k.role))
        by_kind = ((kind, [e for e in self.holdable if type(e) is kind]) for kind in kinds)
        return [(kind, entries) for kind, entries in by_kind if entries]

    def clean(self) -> None:
        """A number for a value or a resource gives the NPC that value or resource."""
        typed = self.cleaned_data
        typed["scores"] = {
            name.removeprefix(SCORE): number
            for name, number in typed.items()
            if name.startswith(SCORE) and number is not None
        }
        numbered = (e for e in self.measures if e.key in typed["scores"] and not e.held_by_everyone)
        typed["holds"] = sorted({*typed.get("holds", ()), *(each.key for each in numbered)})
        typed["side"] = typed.get("side") or "foe"
        if len(typed["holds"]) > MOST_HELD or len(typed["scores"]) > MOST_SCORES:
            message = Message(
                "An NPC holds at most {held} entries and {scores} numbers.",
                held=MOST_HELD,
                scores=MOST_SCORES,
            )
            raise forms.ValidationError(render_message(message))

    def npc(self) -> Any:
        given = {name: self.cleaned_data[name] for name in self.system.npc.model_fields}
        return self.system.npc(**{name: each for name, each in given.items() if each is not None})


class EncounterForm(Form):
    version = VersionField()
    name = forms.CharField(label=_("Name"), max_length=80)
    hidden = forms.BooleanField(label=_("They arrive hidden from the players"), required=False)

    def __init__(self, data: Any, beasts: list[Beast], encounter: Encounter | None = None) -> None:
        plan = encounter.plan if encounter else {"counts": {}}
        super().__init__(data, initial=plan | {"version": version_of(plan)})
        self.beasts = beasts
        for beast in beasts:
            self.fields[beast.id] = WholeField(
                min_value=0,
                max_value=MOST_NPCS,
                required=False,
                initial=plan["counts"].get(beast.id, 0),
            )

    def counts(self) -> dict[str, int]:
        return {beast.id: self.cleaned_data[beast.id] or 0 for beast in self.beasts}
