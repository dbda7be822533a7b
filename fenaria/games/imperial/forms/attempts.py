"""The live forms that set up a check or a casting, and say how it stands before it is made."""

import dataclasses
import re
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, WholeField
from campaigns.core.wording import name_key, render_message
from campaigns.models import Member
from campaigns.table.offline_dice import OfflineDiceField
from campaigns.table.secret_rolls import rolls_in_secret
from campaigns.table.setups import Toggle, toggles
from campaigns.table.sides import Side, tests_of
from characters.models import Character
from fenaria.games.imperial.forms.casting import DrainFields, named
from fenaria.games.imperial.scene import Scene
from fenaria.games.imperial.services import calls, checks, magic
from fenaria.games.imperial.services.checks import Terms
from rules.imperial.checks import HARDEST, Call, Check, Dice
from rules.imperial.entries import MOST_ENERGY
from rules.imperial.magic import Casting, cast
from rules.imperial.sheet import Sheet
from rules.imperial.table import CheckPreview
from rules.imperial.values import ATTRIBUTES, HIGHEST, LABELS, ROLLED, SKILLS
from rules.messages import Message, Text, sentences
from rules.table.actors import Actor

USUAL = {"difficulty": Terms.difficulty, "needed": Terms.needed, "penalty": 0}
# Of what was typed, only these go along when the tray is opened for someone or something else.
CARRIED_OVER = ("who", "what", "difficulty", "needed")
FOR_ONE_SKILL = ("attribute", "penalty", "switch")
# A button of one of these names chooses the skill that is its value, and sends what is beside it.
AT_ONE_TAP: dict[str, dict[str, str]] = {
    "roll_skill": {},
    "ask_skill": {"ask": "1"},
    "secret_skill": {"secret": "on"},
}
FIRST_NPC_DICE = Dice(3, 3)
LAST_NPC_DICE = "last_npc_dice"  # in the session, for the NPC who has not even a name
# Ours: the source names none.
DIFFICULTIES = {
    3: Message("Easy"),
    4: Message("Fair"),
    6: Message("Tricky"),
    8: Message("Hard"),
    10: Message("Heroic"),
}


def check_faces(typed: str) -> str:
    if typed and not (re.fullmatch(r"[0-9\s,.;]+", typed) and re.search("[0-9]", typed)):
        message = Message("Enter the faces as numbers, such as 5 8 1.")
        raise forms.ValidationError(render_message(message))
    return typed


class FacesField(forms.CharField):
    def validate(self, value: str) -> None:
        check_faces(value)


class AttemptForm(Form):
    """Bound from the first tap, so a field that the page has yet to show takes its default."""

    title: Text
    about: Text = ""
    verb = Message("Roll")
    may_ask = False  # its player could be asked to roll instead
    difficulties = DIFFICULTIES

    difficulty = WholeField(label=_("Difficulty"), min_value=1, max_value=HARDEST)
    needed = WholeField(label=_("Successes needed"), min_value=1, max_value=HIGHEST)
    attribute = forms.ChoiceField(label=_("Attribute"), required=False)
    penalty = WholeField(label=_("Penalty in ranks"), min_value=0, max_value=HIGHEST)
    faces = FacesField(label=_("Real dice (optional)"), max_length=60, required=False)
    secret = forms.BooleanField(label=_("In secret"), required=False)
    thrown = OfflineDiceField()

    def __init__(self, request: HttpRequest, member: Member, subject: str, **defaults: Any) -> None:
        """`subject` is whoever rolls, or what is cast."""
        typed = request.POST.dict()
        was_subject, _, was_skill = str(typed.get("set_up_for", "")).partition(" ")
        if was_subject not in ("", subject):
            typed = {name: typed[name] for name in CARRIED_OVER if name in typed} | {"preview": "1"}
        elif "preview" in typed and was_skill not in ("", typed.get("what")):
            typed = {name: value for name, value in typed.items() if name not in FOR_ONE_SKILL}
        for button in AT_ONE_TAP.keys() & typed.keys():
            if typed[button] != was_skill:
                typed = {name: typed[name] for name in typed.keys() - {"attribute", "switch"}}
            typed |= {"what": typed[button], **AT_ONE_TAP[button]}
        if "preview" in typed and was_subject != subject:
            defaults["secret"] = rolls_in_secret(request, subject)
        super().__init__(USUAL | defaults | typed, auto_id="attempt-%s")
        self.member, self.subject = member, subject
        self.switched_on = tuple(request.POST.getlist("switch")) if "switch" in typed else ()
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
        if skill in SKILLS and SKILLS[skill].any_attribute:
            self.offer("attribute", named(ATTRIBUTES))
            self.data = {"attribute": SKILLS[skill].attribute, **self.data}
        else:
            self.drop("attribute")

    def terms(self) -> Terms:
        names = ("difficulty", "needed", "attribute", "penalty", "secret", "thrown")
        given = {name: self.cleaned_data[name] for name in names if name in self.cleaned_data}
        return Terms(switches=self.switched_on, **given)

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

    @property
    def switches(self) -> list[Toggle]:
        return []

    def carry_out(self) -> None:
        raise NotImplementedError


class CheckForm(AttemptForm):
    what = forms.ChoiceField(label=_("Skill"))

    def __init__(self, request: HttpRequest, scene: Scene, actor: Actor) -> None:
        self.scene, self.actor, character = scene, actor, scene.characters.get(actor.id)
        self.figures = checks.figures_of(actor)
        rolled, label = tests_of(scene, actor), scene.library.revealed.label
        last = checks.last_check(character) if character else None
        again = last.roll.check.model_dump(include={"difficulty", "needed"}) if last else {}
        usual = last.skill if last and last.skill in rolled else ROLLED[0]
        super().__init__(request, scene.member, actor.id, what=usual, **again)
        skills = ((k, f"{render_message(label(k))} · {self.figures.dice(k)}") for k in rolled)
        self.offer("what", sorted(skills, key=lambda choice: name_key(choice[1])))
        self.skill = self.data["what"] if self.data["what"] in rolled else usual
        self.title = Message("{name}: {subject}", name=scene.name(actor), subject=label(self.skill))
        self.ask_attribute_for(self.skill)
        self.may_ask = scene.member.is_referee and not actor.is_npc
        if actor.hidden:
            self.drop("secret")

    @property
    def other_skills(self) -> list[tuple[str, str, str]]:
        """For a referee: each one's key, name and dice, the best first."""
        rolled = tests_of(self.scene, self.actor) if self.member.is_referee else ()
        label, figures = self.scene.library.revealed.label, self.figures
        skills = [(k, render_message(label(k)), str(figures.dice(k))) for k in rolled]
        skills.sort(key=lambda each: (-figures.rated(each[0]), name_key(each[1])))
        return [each for each in skills if each[0] != self.skill]

    def clean(self) -> None:
        attribute = self.figures.attribute_for(self.skill, self.cleaned_data.get("attribute", ""))
        dice = Message(
            "{attribute} {n}, rank {rank}",
            attribute=LABELS[attribute],
            n=self.figures.rated(attribute),
            rank=self.figures.rated(self.skill),
        )
        self.about = sentences([dice, SKILLS[self.skill].scope]) if self.skill in SKILLS else dice

    @cached_property
    def preview(self) -> CheckPreview | None:
        if not self.has(*USUAL):
            return None
        terms = self.terms()
        choices = terms.choices(self.scene, self.actor)
        table = self.scene.table
        return table.preview_check(self.actor, self.skill, terms.difficulty, terms.needed, choices)

    @property
    def check(self) -> Check | None:
        return self.preview.check if self.preview else None

    @property
    def switches(self) -> list[Toggle]:
        offered = self.preview.switches if self.preview else ()
        return toggles(self.scene, offered, self.switched_on, self.actor)

    def carry_out(self) -> None:
        if "ask" not in self.data:
            checks.make_check(self.member, self.actor.id, self.skill, self.terms_with_faces())
            return
        given = self.cleaned_data
        terms = {name: given[name] for name in Call.model_fields if name in given}
        call = Call(skill=self.skill, **terms)
        calls.set_check(self.member, Side([self.actor.id]), call, dice=given["faces"])


class NpcCheckForm(AttemptForm):
    number = WholeField(label=_("Attribute"), min_value=1, max_value=HIGHEST)
    rank = WholeField(label=_("Skill rank"), min_value=0, max_value=HIGHEST)

    def __init__(self, request: HttpRequest, scene: Scene, npc: Actor | None) -> None:
        subject = npc.id if npc else checks.ANY_NPC
        self.session = request.session
        last = scene.place_of(npc).dice if npc else self.session.get(LAST_NPC_DICE)
        number, rank = last or FIRST_NPC_DICE
        super().__init__(request, scene.member, subject, number=number, rank=rank)
        self.title = scene.name(npc) if npc else checks.AN_NPC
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

    def carry_out(self) -> None:
        checks.make_npc_check(self.member, self.subject, self.dice, self.terms_with_faces())
        if self.subject == checks.ANY_NPC:
            self.session[LAST_NPC_DICE] = self.dice


class SpendForm(AttemptForm, DrainFields):
    """Energy from a pool, for whatever the player describes."""

    verb = Message("Cast")

    name = forms.CharField(label=_("What for"), max_length=80, required=False)
    cost = WholeField(label=_("Energy"), min_value=1, max_value=MOST_ENERGY)

    def __init__(
        self, request: HttpRequest, member: Member, character: Character, pool: str
    ) -> None:
        super().__init__(request, member, f"cast:{pool}", cost=1, amount=1, energy=1)
        self.character, self.caster, self.pool = character, character.sheet_as(Sheet).bearer, pool
        self.title = LABELS[pool]
        unasked = {"component", "amount", "energy"} - {*self.ask_to_pay(self.caster, pool)}
        self.drop("difficulty", "needed", "secret", "attribute", "penalty", "faces", *unasked)

    @cached_property
    def casting(self) -> Casting | None:
        if not self.has(*self.fields):
            return None
        typed = self.cleaned_data
        return Casting(
            name=typed["name"],
            pool=self.pool,
            cost=typed["cost"],
            chosen=self.chosen_drain(typed["name"]),
            component=typed.get("component", ""),
        )

    def clean(self) -> None:
        """The price, or why it cannot be paid, is said while the casting is being set up."""
        if self.casting:
            with self.refusals():
                cast(self.caster, self.casting)
                self.about = sentences(self.casting.price(self.caster))

    @property
    def check(self) -> None:
        return None

    def carry_out(self) -> None:
        assert self.casting
        magic.spend(self.member, self.character.id, self.casting)
