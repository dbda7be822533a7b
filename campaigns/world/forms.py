import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.face_fields import EmblemField
from campaigns.core.forms import (
    Form,
    NumberField,
    ProseField,
    VersionField,
    WholeField,
    refusals_as_errors,
)
from campaigns.core.versions import version_of
from campaigns.core.wording import by_name, render_message
from campaigns.models import Member
from campaigns.sessions.ledger.models import MOST_XP
from campaigns.world.contents import LABELS, Contents, as_version, contents_of, digests_of
from campaigns.world.index import index_of
from campaigns.world.mentions import syntax
from campaigns.world.models import (
    LONGEST_SECRET,
    LONGEST_STEP,
    LONGEST_TAG,
    LONGEST_TEXT,
    LONGEST_TITLE,
    MOST_TAGS,
    Draft,
    Kind,
    Page,
    QuestState,
    Secret,
    Step,
)
from campaigns.world.rewards import Reward, Thing, counted, read_things
from characters.gear.selectors import uses_money
from rules.belongings import MOST_MONEY
from rules.messages import Message

NAME = re.compile(r'\s*"([^"]*,[^"]*)"|([^,]+)')


class NamesField(forms.CharField):
    """Names between commas. A name that has a comma of its own is typed between quotes."""

    def __init__(self, *, longest: int, **options: Any) -> None:
        super().__init__(required=False, max_length=MOST_TAGS * (longest + 4), **options)
        self.longest = longest

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return ", ".join(f'"{name}"' if "," in name else name for name in value)

    def clean(self, value: Any) -> list[str]:
        found = NAME.findall(super().clean(value))
        typed = (" ".join((quoted or bare).split()).removeprefix("#") for quoted, bare in found)
        names = list({syntax.match_key(name): name for name in typed if name}.values())
        if len(names) > MOST_TAGS or any(len(name) > self.longest for name in names):
            message = Message(
                "Give at most {most}, between commas, each of up to {n} characters.",
                most=MOST_TAGS,
                n=self.longest,
            )
            raise forms.ValidationError(render_message(message))
        return names


class PageForm(Form):
    """For `page`, or for a new one. A `draft` takes the place of what is stored."""

    version = VersionField()
    draft_id = forms.SlugField(required=False, max_length=16, widget=forms.HiddenInput)
    title = forms.CharField(label=_("Title"), max_length=LONGEST_TITLE)
    kind = forms.ChoiceField(label=_("Kind"), choices=Kind.choices, widget=forms.RadioSelect)
    text = ProseField(label=_("Text"), max_length=2 * LONGEST_TEXT)  # titles outgrow their ids
    tags = NamesField(label=_("Tags"), longest=LONGEST_TAG, help_text=_("Between commas."))
    aliases = NamesField(
        label=_("Other names"),
        longest=LONGEST_TITLE,
        help_text=_("Between commas. Each mentions this page, and all its readers see them."),
    )
    parent_id = forms.ChoiceField(label=_("Part of"), required=False)
    emblem = EmblemField()
    beast_id = forms.ChoiceField(
        label=_("Stat block"),
        required=False,
        help_text=_("From the bestiary. Only referees see it."),
    )
    party_edits = forms.BooleanField(label=_("The party may write in it"), required=False)
    shown = forms.BooleanField(
        label=_("Everyone can read it"),
        required=False,
        help_text=_("Otherwise only you and the referees can, until it is revealed."),
    )

    def __init__(
        self, data: Any, member: Member, page: Page | None, draft: Draft | None, start: Contents
    ) -> None:
        if page:
            stored = contents_of(page, member)
            start = stored | {"version": as_version(digests_of(stored))}
        else:
            start = {"kind": Kind.NOTE, "shown": not member.is_referee} | start
        super().__init__(data, initial=start | (draft.values if draft else {}))
        self.initial["draft_id"] = draft.id if draft else ""
        self.fields["title"].required = not self.drafting
        self._offer_parents(member, page)
        if member.is_referee:
            self._offer_beasts(member, page)
        else:
            del self.fields["beast_id"]
        if page:
            del self.fields["shown"]
        if page and not page.answers_to(member):
            del self.fields["party_edits"]

    def _offer_parents(self, member: Member, page: Page | None) -> None:
        others = (each for each in index_of(member.campaign).pages.values() if each != page)
        titles = [(each.id, each.title) for each in others if each.audience.visible_to(member)]
        self.offer("parent_id", [("", _("Nothing")), *titles])

    def _offer_beasts(self, member: Member, page: Page | None) -> None:
        beasts = by_name(member.campaign.beasts.order_by("id"), "npc.name")
        names: dict[str, Any] = {"": _("Nothing")} | {each.id: each.npc.name for each in beasts}
        if page and page.beast_id not in names:  # Undo may yet bring it back
            names[page.beast_id] = _("something deleted")
        self.offer("beast_id", names.items())

    @property
    def drafting(self) -> bool:
        return "draft" in self.data

    def clean_title(self) -> str:
        return " ".join(self.cleaned_data["title"].split())

    def contents(self) -> Contents:
        typed = {field: self.cleaned_data[field] for field in LABELS if field in self.fields}
        return typed | {"parent_id": typed["parent_id"] or None}


class SecretForm(Form):
    version = VersionField()
    text = ProseField(label=_("Secret"), max_length=2 * LONGEST_SECRET, required=True)

    def __init__(self, data: Any, secret: Secret | None = None) -> None:
        initial = {"text": secret.text, "version": version_of(secret.text)} if secret else {}
        super().__init__(data, initial=initial, auto_id="secret-%s")


class StepForm(Form):
    version = VersionField()
    text = forms.CharField(label=_("Step"), max_length=2 * LONGEST_STEP)
    hidden = forms.BooleanField(label=_("Hidden from players"), required=False)

    def __init__(self, data: Any, step: Step | None = None) -> None:
        initial: dict[str, Any] = {}
        if step:
            initial = {"text": step.text, "hidden": step.hidden}
            initial["version"] = version_of([step.text, step.hidden])
        super().__init__(data, initial=initial, auto_id="step-%s")


class RewardForm(Form):
    version = VersionField()
    xp = WholeField(
        label=_("XP for each character"), min_value=0, max_value=MOST_XP, required=False
    )
    money = NumberField(
        label=_("Money"), min_value=0, max_value=MOST_MONEY, decimal_places=2, required=False
    )
    things = ProseField(
        label=_("Things"),
        help_text=_("One a line, such as “2 Knife”. Gear from the library goes by its name."),
    )
    shown = forms.BooleanField(label=_("Players can see it before it is paid"), required=False)

    def __init__(self, data: Any, member: Member, page: Page) -> None:
        self.campaign, reward = member.campaign, Reward.of(page)
        initial = {
            "version": version_of(reward.stored),
            "xp": reward.xp or None,
            "money": reward.money or None,
            "things": "\n".join(counted(thing, member) for thing in reward.things),
            "shown": reward.shown,
        }
        super().__init__(data, initial=initial)
        if not self.campaign.game.gear:
            del self.fields["things"]
        if not (self.campaign.game.gear and uses_money(self.campaign)):
            del self.fields["money"]

    def clean_things(self) -> list[Thing]:
        with refusals_as_errors():
            return read_things(self.cleaned_data["things"], self.campaign)

    def reward(self) -> Reward:
        typed = self.cleaned_data
        money = typed.get("money") or Decimal(0)
        return Reward(typed["xp"] or 0, money, typed.get("things", []), typed["shown"])


class RevealForm(Form):
    to = forms.SlugField(label=_("Player"), required=False, max_length=16)


class TickForm(Form):
    done = forms.BooleanField(required=False)


class StateForm(Form):
    state = forms.TypedChoiceField(label=_("State"), choices=QuestState.choices, coerce=QuestState)


class PreviewForm(Form):
    text = ProseField(label=_("Text"), max_length=2 * LONGEST_TEXT)
