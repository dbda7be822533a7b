"""The live forms that set up a check or a casting, and say how it stands before it is made."""

import dataclasses
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, WholeField
from campaigns.core.wording import name_key, render_message
from campaigns.models import Member
from campaigns.table.secret_rolls import rolls_in_secret
from characters.models import Character
from fenaria.games.imperial.services import checks, magic
from fenaria.games.imperial.services.checks import Terms
from rules.imperial.checks import HARDEST, Check, Dice, Roll
from rules.imperial.entries import MOST_ENERGY
from rules.imperial.magic import Casting, cast, casting_of, known_spell
from rules.imperial.order import Place
from rules.imperial.sheet import Sheet
from rules.imperial.state import Drain
from rules.imperial.values import ATTRIBUTES, HIGHEST, LABELS, LOWEST, POOLS, ROLLED, SKILLS
from rules.messages import Message, Text, sentences

USUAL = {"difficulty": Terms.difficulty, "needed": Terms.needed, "penalty": 0}
# Of what was typed, only these go along when the tray is opened for someone or something else.
CARRIED_OVER = ("who", "what", "difficulty", "needed")
FOR_ONE_SKILL = ("attribute", "penalty")


class FacesField(forms.CharField):
    def validate(self, value: str) -> None:
        if not re.fullmatch(r"[0-9\s,.;]*", value):
            message = Message("Enter the faces as numbers, such as 5 8 1.")
            raise forms.ValidationError(render_message(message))


class AttemptForm(Form):
    """Bound from the first tap, so a field that the page has yet to show takes its default."""

    title: Text
    about: Text = ""
    verb = Message("Roll")

    difficulty = WholeField(label=_("Difficulty"), min_value=1, max_value=HARDEST)
    needed = WholeField(label=_("Successes needed"), min_value=1, max_value=HIGHEST)
    attribute = forms.ChoiceField(label=_("Attribute"), required=False)
    penalty = WholeField(label=_("Penalty in ranks"), min_value=0, max_value=HIGHEST)
    faces = FacesField(label=_("Real dice (optional)"), max_length=60, required=False)
    secret = forms.BooleanField(label=_("In secret"), required=False)

    def __init__(self, request: HttpRequest, member: Member, subject: str, **defaults: Any) -> None:
        """`subject` is whoever rolls, or what is cast."""
        typed = request.POST.dict()
        was_subject, _, was_skill = str(typed.get("set_up_for", "")).partition(" ")
        if was_subject not in ("", subject):
            typed = {name: typed[name] for name in CARRIED_OVER if name in typed} | {"preview": "1"}
        elif "preview" in typed and was_skill not in ("", typed.get("what")):
            typed = {name: value for name, value in typed.items() if name not in FOR_ONE_SKILL}
        if "preview" in typed and was_subject != subject:
            defaults["secret"] = rolls_in_secret(request, subject)
        super().__init__(USUAL | defaults | typed, auto_id="attempt-%s")
        self.member, self.subject = member, subject
        if not member.is_referee:
            self.drop("secret")

    @property
    def set_up_for(self) -> str:
        """Is sent back with the fields, to say whom and what they were filled in for."""
        return f"{self.subject} {self.data.get('what', '')}"

    def drop(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    def ask_attribute_for(self, skill: str) -> None:
        if SKILLS[skill].any_attribute:
            self.offer("attribute", _named(ATTRIBUTES))
            self.data = {"attribute": SKILLS[skill].attribute, **self.data}
        else:
            self.drop("attribute")

    def terms(self) -> Terms:
        names = ("difficulty", "needed", "attribute", "penalty", "secret")
        return Terms(
            **{name: self.cleaned_data[name] for name in names if name in self.cleaned_data}
        )

    def terms_with_faces(self) -> Terms:
        check, typed = self.check, self.cleaned_data.get("faces", "")
        return dataclasses.replace(self.terms(), faces=check.read_faces(typed) if check else ())

    def has(self, *names: str) -> bool:
        self.is_valid()
        return all(name in self.cleaned_data for name in names)

    @property
    def check(self) -> Check | None:
        """What would be rolled, if anything would and the fields say enough."""
        raise NotImplementedError

    def carry_out(self) -> Text:
        """Returns what happened, in words."""
        raise NotImplementedError


class CheckForm(AttemptForm):
    what = forms.ChoiceField(label=_("Skill"))

    def __init__(self, request: HttpRequest, member: Member, character: Character) -> None:
        self.character, self.sheet = character, character.sheet_as(Sheet)
        last = checks.last_check(member, character)
        again = last.roll.check.model_dump(include={"difficulty", "needed"}) if last else {}
        usual = last.skill if last and last.skill in ROLLED else ROLLED[0]
        super().__init__(request, member, character.id, what=usual, **again)
        skills = (
            (key, f"{render_message(LABELS[key])} · {self.sheet.dice(key)}") for key in ROLLED
        )
        self.offer("what", sorted(skills, key=lambda choice: name_key(choice[1])))
        self.skill = self.data["what"] if self.data["what"] in ROLLED else usual
        self.title = Message("{name}: {subject}", name=character.title, subject=LABELS[self.skill])
        self.ask_attribute_for(self.skill)

    def clean(self) -> None:
        attribute = self.sheet.attribute_for(self.skill, self.cleaned_data.get("attribute", ""))
        dice = Message(
            "{attribute} {n}, rank {rank}",
            attribute=LABELS[attribute],
            n=self.sheet[attribute],
            rank=self.sheet[self.skill],
        )
        self.about = sentences([dice, SKILLS[self.skill].scope])

    @property
    def check(self) -> Check | None:
        return self.terms().check(self.sheet, self.skill) if self.has(*USUAL) else None

    def carry_out(self) -> Text:
        terms = self.terms_with_faces()
        return _result(checks.make_check(self.member, self.character.id, self.skill, terms))


class NpcCheckForm(AttemptForm):
    number = WholeField(label=_("Attribute"), min_value=1, max_value=HIGHEST)
    rank = WholeField(label=_("Skill rank"), min_value=0, max_value=HIGHEST)

    def __init__(self, request: HttpRequest, member: Member, npc: Place | None) -> None:
        super().__init__(request, member, npc.id if npc else checks.ANY_NPC, number=3, rank=3)
        self.title = npc.name if npc else checks.AN_NPC
        self.drop("attribute", "penalty", *(["secret"] if npc and npc.hidden else []))

    @property
    def dice(self) -> Dice:
        return Dice(self.cleaned_data["number"], self.cleaned_data["rank"])

    @property
    def check(self) -> Check | None:
        if not self.has("number", "rank", "difficulty", "needed"):
            return None
        terms = self.terms()
        check: Check = self.member.campaign.house_rules.check(
            self.dice, terms.difficulty, terms.needed
        )
        return check

    def carry_out(self) -> Text:
        terms = self.terms_with_faces()
        return _result(checks.make_npc_check(self.member, self.subject, self.dice, terms))


class CastForm(AttemptForm):
    """For a spell, by its key; or to spend freely, by a pool's."""

    verb = Message("Cast")

    name = forms.CharField(label=_("What for"), max_length=80, required=False)
    cost = WholeField(label=_("Energy"), min_value=1, max_value=MOST_ENERGY)
    component = forms.ChoiceField(label=_("Use up"), required=False)
    drain = forms.ChoiceField(label=_("Score to drain"), required=False)
    amount = WholeField(label=_("Lower it by"), min_value=1, max_value=HIGHEST)
    energy = WholeField(label=_("Energy that it yields"), min_value=1, max_value=MOST_ENERGY)

    def __init__(
        self, request: HttpRequest, member: Member, character: Character, *, spell: str, pool: str
    ) -> None:
        super().__init__(request, member, f"cast:{spell or pool}", cost=1, amount=1, energy=1)
        self.character, self.sheet = character, character.sheet_as(Sheet)
        self.spell = known_spell(self.sheet, spell) if spell else None
        self.pool = self.spell.pool if self.spell else pool
        self.title = self.spell.title if self.spell else LABELS[self.pool]
        self.drop("difficulty", "needed", "secret", *(["name", "cost"] if self.spell else []))
        if self.spell and self.spell.skill:
            self.ask_attribute_for(self.spell.skill)
        else:
            self.drop("attribute", "penalty", "faces")

        carried = self.sheet.state.belongings.components(self.sheet.library)
        belongings = [(key, render_message(title)) for key, title in carried]
        self.offer(
            "component", [("", render_message(Message("Components not on my list"))), *belongings]
        )
        if not (belongings and POOLS[self.pool].uses_components):
            self.drop("component")
        self.offer("drain", [("", render_message(Message("None"))), *_named(LOWEST)])
        if not self.data.get("drain"):
            self.drop("amount", "energy")

    @cached_property
    def casting(self) -> Casting | None:
        if not self.has(*self.fields.keys() & {"name", "cost", "drain", "amount", "energy"}):
            return None
        typed, spell = self.cleaned_data, self.spell
        name = spell.name if spell else typed["name"]
        chosen = None
        if score := typed["drain"]:
            chosen = Drain(name=name, score=score, amount=typed["amount"], energy=typed["energy"])
        component = typed.get("component", "")
        if spell:
            return casting_of(spell, chosen, component)
        return Casting(
            name=name, pool=self.pool, cost=typed["cost"], chosen=chosen, component=component
        )

    def clean(self) -> None:
        """The price, or why it cannot be paid, is said while the casting is being set up."""
        if self.casting:
            self.about = sentences(self.casting.price(self.sheet.bearer))
            with self.refusals():
                cast(self.sheet, self.casting)

    @property
    def check(self) -> Check | None:
        spell = self.spell
        if not (spell and spell.skill and self.has("penalty")):
            return None
        return self.terms().set_by(spell).check(self.sheet, spell.skill)

    def carry_out(self) -> Text:
        casting, roll = self.casting, None
        assert casting
        if self.spell:
            roll = magic.cast_spell(
                self.member,
                self.character.id,
                self.spell.key,
                self.terms_with_faces(),
                chosen=casting.chosen,
                component=casting.component,
            )
        else:
            magic.spend(self.member, self.character.id, casting)
        return _result(roll) if roll else self.about


def _result(stored: dict[str, Any]) -> Text:
    roll = Roll.model_validate(stored)
    return sentences([roll.verdict, roll.working()])


def _named(scores: Iterable[str]) -> list[tuple[str, str]]:
    return [(key, render_message(LABELS[key])) for key in scores]
