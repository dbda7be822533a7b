"""Raising Imperial scores: players at the house rules' prices, and the referee at will."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.core.forms import Form, WholeField, posted
from campaigns.core.responses import page_view, show_page
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.sessions.ledger.models import MOST_XP
from characters import access
from characters.describing import build_changes
from characters.services.revising import revise
from fenaria.games.imperial.access import in_play
from rules.imperial.advancement import raised, step_for, steps, taken_back
from rules.imperial.build import MOST_RAISES
from rules.imperial.sheet import Sheet
from rules.imperial.values import LABELS, LOWEST
from rules.messages import Message, Refusal
from rules.records import MAX_SCORE

RAISED = EventKind("xp.imperial_raised", "{name} raises {score} for {n} XP")
GIVEN = EventKind("xp.imperial_given", "The referee raises {name}'s {score}")
TAKEN_BACK = EventKind("xp.imperial_taken_back", "{name}'s raise of {score} is taken back")


class RaiseForm(Form):
    score = forms.ChoiceField(choices=[(key, key) for key in LOWEST])
    gift = forms.BooleanField(required=False)
    to = WholeField(min_value=0, max_value=MAX_SCORE, required=False)
    price = WholeField(min_value=1, max_value=MOST_XP, required=False)


class TakeBackForm(Form):
    raises = WholeField(min_value=1, max_value=MOST_RAISES)


@action(Who.PLAYER, Undo.REFEREE)
def raise_score(
    act: Act,
    character_id: str,
    score: str,
    *,
    gift: bool = False,
    to: int | None = None,
    price: int | None = None,
) -> None:
    """`to` and `price` are what the button promised. A stale one buys nothing else."""
    character, before = in_play(act.member, character_id)
    if gift and not act.member.is_referee:
        raise PermissionDenied(Message("Only a referee can do that."))
    step, build = step_for(before, score), raised(before, score, gift=gift)
    name, label = character.title, LABELS[score]
    if to not in (None, step.then) or price not in (None, step.price):
        raise Refusal(Message("{score} or its price has changed. Look again first.", score=label))
    after = revise(act, character, build=build)
    sentence = (
        GIVEN(name=name, score=label)
        if gift
        else RAISED(name=name, score=label, n=before.xp_left - after.xp_left)
    )
    act.log_event(sentence, subject=character.id, detail=build_changes(before, after))


@action(Who.REFEREE)
def take_back(act: Act, character_id: str, raises: int) -> None:
    """`raises` is how many the referee saw, so that a stale tab takes back no other."""
    character, before = in_play(act.member, character_id)
    if len(before.build.raises) != raises:
        raise Refusal(Message("That is no longer the latest raise."))
    after = revise(act, character, build=taken_back(before))
    score = LABELS[before.build.raises[-1].score]
    sentence = TAKEN_BACK(name=character.title, score=score)
    act.log_event(sentence, subject=character.id, detail=build_changes(before, after))


@page_view
def spend_xp(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    sheet = character.sheet_as(Sheet)
    if (data := posted(request)) is not None:
        raise_score(member, character.id, **RaiseForm(data).require())
        return show_page(request, "imperial_raise", campaign_id, character.id)
    context = {"member": member, "character": character, "sheet": sheet, "steps": steps(sheet)}
    return render(request, "imperial/raise.html", context)


@require_POST
def take_back_raise(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    take_back(member, character.id, TakeBackForm(request.POST).require()["raises"])
    return show_page(request, "imperial_raise", campaign_id, character.id)
