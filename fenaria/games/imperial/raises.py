"""Raising Imperial scores: players at the house rules' prices, and the referee at will."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.core.forms import Form, WholeField
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from characters import access
from characters.describing import build_changes
from characters.services.revising import revise
from fenaria.games.imperial.access import in_play
from rules.imperial.advancement import raised, steps, taken_back
from rules.imperial.sheet import Sheet
from rules.imperial.values import LABELS, LOWEST
from rules.messages import Message, Refusal
from rules.records import MAX_SCORE


class RaiseForm(Form):
    score = forms.ChoiceField(choices=[(key, key) for key in LOWEST])
    gift = forms.BooleanField(required=False)


class TakeBackForm(Form):
    raises = WholeField(min_value=1, max_value=MAX_SCORE)


@action(Undo.REFEREE)
def raise_score(act: Act, character_id: str, score: str, *, gift: bool = False) -> None:
    character, before = in_play(act.member, character_id)
    if gift and not act.member.is_referee:
        raise PermissionDenied(Message("Only a referee can do that."))
    after = revise(act, character, build=raised(before, score, gift=gift))
    name, label, price = character.title, LABELS[score], after.build.raises[-1].price
    if gift:
        message = Message("The referee raises {name}'s {score}", name=name, score=label)
    else:
        message = Message("{name} raises {score} for {n} XP", name=name, score=label, n=price)
    act.log_event("xp", message, subject=character.id, detail=build_changes(before, after))


@action(Undo.REFEREE)
def take_back(act: Act, character_id: str, raises: int) -> None:
    """`raises` is how many the referee saw, so that a stale tab takes back no other."""
    character, before = in_play(act.member, character_id)
    if len(before.build.raises) != raises:
        raise Refusal(Message("That is no longer the latest raise."))
    after = revise(act, character, build=taken_back(before))
    score = LABELS[before.build.raises[-1].score]
    message = Message("{name}'s raise of {score} is taken back", name=character.title, score=score)
    act.log_event("xp", message, subject=character.id, detail=build_changes(before, after))


def spend_xp(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    sheet = character.sheet_as(Sheet)
    if request.method == "POST":
        raise_score(member, character.id, **RaiseForm(request.POST).require())
        return redirect("imperial_raise", campaign_id, character.id)
    context = {"member": member, "character": character, "sheet": sheet, "steps": steps(sheet)}
    return render(request, "imperial/raise.html", context)


@require_POST
def take_back_raise(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    take_back(member, character.id, TakeBackForm(request.POST).require()["raises"])
    return redirect("imperial_raise", campaign_id, character.id)
