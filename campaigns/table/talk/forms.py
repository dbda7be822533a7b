"""The one box on the table, and what is typed or tapped in it."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.core.amounts import AmountField
from campaigns.core.forms import Form, ProseField, WholeField
from campaigns.core.wording import render_message
from campaigns.library.selectors.entries import library_for, may_read
from campaigns.models import Member
from campaigns.table.talk.models import LONGEST_MESSAGE
from campaigns.table.talk.selectors import listeners_of
from rules.amounts import MOST_DICE, MOST_SIDES, Amount, Name, stored, tree
from rules.free_dice import read_roll
from rules.messages import Message, Refusal, Text
from rules.records import Scope
from rules.terms import fold

TAPPED_DICE = (4, 6, 8, 10, 12, 20, 100)
COMMAND = re.compile(r"/([^\W\d_]+)\s*(.*)", re.DOTALL)
ROLLS = ("r", "roll", "rolar")
SECRETS = ("s", "secret", "segredo", "gm")
SECRET_ROLLS = ("sr", "gr", "gmroll")
WHISPERS = ("w", "whisper", "sussurro")
REFEREES = ("gm", "referee", "mestre")


class TextField(ProseField):
    def __init__(self) -> None:
        too_long = _(
            "A message has at most %(limit_value)d characters, and this has %(show_value)d."
        )
        super().__init__(
            max_length=LONGEST_MESSAGE, help_text="", error_messages={"max_length": too_long}
        )


class SeatsField(forms.MultipleChoiceField):
    """The service says whether they still sit here."""

    def valid_value(self, value: str) -> bool:
        return re.fullmatch(r"[\w-]{1,16}", value, re.ASCII) is not None


class EditForm(Form):
    text = TextField()


class AudienceForm(Form):
    to = SeatsField(required=False)
    secret = forms.BooleanField(required=False)


class TalkForm(AudienceForm):
    text = TextField()
    voice = forms.CharField(required=False, max_length=100)
    name = forms.CharField(label=_("Their name"), required=False, max_length=80)
    # For whoever would rather tap than type. They count only when a die is tapped.
    die = WholeField(required=False, min_value=1, max_value=MOST_SIDES)
    count = WholeField(label=_("How many"), initial=1, min_value=1, max_value=MOST_DICE)
    plus = WholeField(label=_("Plus"), initial=0, required=False, min_value=-999, max_value=999)
    value = forms.ChoiceField(label=_("Add a value"), required=False)

    def __init__(self, data: QueryDict | None, member: Member) -> None:
        super().__init__(data, auto_id="talk-%s")
        self.member = member
        if data is not None and not data.get("die"):
            for name in ("count", "plus", "value"):
                del self.fields[name]
        else:
            values = ((key, render_message(label)) for key, label in self._values())
            self.offer("value", [("", _("None")), *values])

    def _values(self) -> list[tuple[str, Text]]:
        system, library = self.member.campaign.system, library_for(self.member)
        own = (
            each.key
            for each in library.values()
            if each.is_in("values") and each.status == "active" and may_read(self.member, each)
        )
        return [(key, library.label(key)) for key in (*system.options["values"], *own)]

    def message(self) -> dict[str, Any]:
        """What `send_message` takes, or a Refusal."""
        sent = self.require()
        text, to, secret, surely = sent["text"], sent["to"], sent["secret"], False
        while command := COMMAND.fullmatch(text):
            word, text = fold(command[1]), command[2]
            if word in WHISPERS:
                to, text = self._addressed(text)
            elif word not in (*ROLLS, *SECRETS, *SECRET_ROLLS):
                message = Message(
                    "/{word} means nothing here. Try /r to roll, /w and a name to whisper, "
                    "or /s for the referees alone.",
                    word=word[:20],
                )
                raise Refusal(message, "text")
            secret |= word in (*SECRETS, *SECRET_ROLLS)
            surely |= word in (*ROLLS, *SECRET_ROLLS)
        amount, text = (self._tapped(), text) if sent["die"] else self._typed(text, surely=surely)
        said = {name: sent[name] for name in ("voice", "name")}
        return said | {"text": text, "amount": amount, "to": to, "secret": secret}

    def _tapped(self) -> Amount:
        sent = self.cleaned_data
        value = f" + {Name(sent['value'])}" if sent["value"] else ""
        plus = f" {sent['plus']:+}" if sent["plus"] else ""
        return stored(tree(f"{sent['count']}d{sent['die']}{value}{plus}"))

    def _typed(self, text: str, *, surely: bool) -> tuple[Amount | None, str]:
        member, library = self.member, library_for(self.member)
        known = (each for each in library.values() if each.approved)
        field = AmountField(member.campaign.system, library, Scope.DICE, entries=known)
        try:
            return read_roll(text, field.vocabulary, surely=surely) or (None, text)
        except Refusal as refusal:
            advice = Message(
                "{reason} Nothing was rolled. Put # before a comment, or quotes round speech.",
                reason=refusal.message,
            )
            raise Refusal(advice, "text") from None

    def _addressed(self, text: str) -> tuple[list[str], str]:
        """Whom the text begins by naming, as a person or by their character, and the rest."""
        people = listeners_of(self.member)
        party = self.member.campaign.characters.filter(player__in=people, status="active")
        names = [(each.name, each.id) for each in people]
        names += party.values_list("name", "player")
        seats: dict[str, set[str]] = {}
        for name, seat in names:
            for spelling in {fold(name), fold(name).partition(" ")[0]}:
                seats.setdefault(spelling, set()).add(seat)
        referees = {key: {each.id for each in people if each.is_referee} for key in REFEREES}
        for word in reversed(list(re.finditer(r"[^\s,:]+", text[:100]))):
            name = fold(text[: word.end()]).strip('"@')
            if found := seats.get(name) if len(seats.get(name, ())) == 1 else referees.get(name):
                return sorted(found), text[word.end() :].lstrip(" ,:\n")
        message = Message("It is not clear whom that whisper is for. Choose them from the list.")
        raise Refusal(message, "text")
