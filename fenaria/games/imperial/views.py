"""What an Imperial sheet's buttons do."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.core.responses import back, flash
from campaigns.models import Member
from characters import access
from characters.models import Character
from characters.views import show_sheet
from fenaria.games.imperial import magic, tallies
from fenaria.games.imperial.access import at_imperial_table
from fenaria.games.imperial.attempts import AttemptForm, CastForm, CheckForm
from fenaria.games.imperial.forms import RefillForm, TallyForm
from rules.imperial.values import POOLS


def attempt(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    """The tapped skill, spell or pool is set up on the sheet, and then rolled or cast."""
    member, character = access.get_editable_character(request, campaign_id, character_id)
    form = _attempt_form(request.POST, at_imperial_table(member), character)
    if form is None:
        return show_sheet(request, member, character)
    if form.confirmed():
        with form.refusals():
            flash(request, form.carry_out())
            return redirect("sheet", campaign_id, character.id)
    return show_sheet(request, member, character, imperial_attempt=form)


def _attempt_form(data: QueryDict, member: Member, character: Character) -> AttemptForm | None:
    what = data.get("what", "")
    if not what or "close" in data:
        return None
    if what in POOLS:
        return CastForm(data, member, character, spell="", pool=what)
    if spell := what.partition("spell:")[2]:
        return CastForm(data, member, character, spell=spell, pool="")
    return CheckForm(data, member, character)


@require_POST
def learn(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    magic.learn(member, character.id, request.POST.get("spell", ""))
    return redirect("sheet", campaign_id, character.id)


@require_POST
def refill(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    magic.refill(member, character.id, RefillForm(request.POST).require()["pool"])
    return redirect("sheet", campaign_id, character.id)


@require_POST
def end_drain(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    magic.end_drains(member, character.id, request.POST.get("drain", ""))
    return redirect("sheet", campaign_id, character.id)


@require_POST
def count(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    tallies.count(member, character.id, **TallyForm(request.POST).require())
    return back(request, character)


@require_POST
def stock(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    tallies.stock(member, character.id, **TallyForm(request.POST).require())
    return redirect("sheet", campaign_id, character.id)
