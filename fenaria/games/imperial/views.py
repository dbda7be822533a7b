"""The tray in which a check or a casting is set up and then made, on a sheet or at the table."""

from django.http import HttpRequest, HttpResponse

from campaigns.core.responses import flash, show_page
from campaigns.models import Member
from campaigns.table.secret_rolls import remember_secrecy
from campaigns.table.views.table import show_table
from characters.access import editable_character
from characters.models import Character
from characters.views import show_sheet
from fenaria.games.imperial import access
from fenaria.games.imperial.forms.attempts import AttemptForm, CastForm, CheckForm, NpcCheckForm
from fenaria.games.imperial.scene import Scene
from fenaria.games.imperial.services.checks import ANY_NPC
from rules.imperial.values import POOLS


def attempt(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    character = editable_character(member, character_id)
    form = _sheet_form(request, member, character)
    if form is None:
        return show_sheet(request, member, character)
    if _carried_out(request, form):
        return show_page(request, "sheet", campaign_id, character.id)
    return show_sheet(request, member, character, imperial_attempt=form)


def table_check(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    form = _table_form(request, member)
    if form and _carried_out(request, form):
        return show_page(request, "table", campaign_id)
    return show_table(request, member, attempt=form, status=form.status if form else 200)


def _carried_out(request: HttpRequest, form: AttemptForm) -> bool:
    if form.confirmed():
        with form.refusals():
            flash(request, form.carry_out())
            if "secret" in form.fields:
                remember_secrecy(request, form.subject, secret=form.cleaned_data["secret"])
            return True
    return False


def _sheet_form(request: HttpRequest, member: Member, character: Character) -> AttemptForm | None:
    what = request.POST.get("what", "")
    if not what or "close" in request.POST:
        return None
    if what in POOLS:
        return CastForm(request, member, character, spell="", pool=what)
    if spell := what.partition("spell:")[2]:
        return CastForm(request, member, character, spell=spell, pool="")
    return CheckForm(request, member, character)


def _table_form(request: HttpRequest, member: Member) -> AttemptForm | None:
    """None once whoever was to roll has left the table."""
    who = "" if "close" in request.POST else request.POST.get("who", "")
    scene = Scene(member)
    if who in scene.characters:
        return CheckForm(request, member, editable_character(member, who))
    if member.is_referee and (who in scene.fighters or who == ANY_NPC):
        return NpcCheckForm(request, member, scene.fighters.get(who))
    return None
