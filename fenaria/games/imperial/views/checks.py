"""Checks and castings: the tray in which they are set up, and a referee's call for one."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.models import Member
from campaigns.table.secret_rolls import remember_secrecy
from campaigns.table.views.buttons import back_to_table, check_commands, show_result
from campaigns.table.views.table import preview_table, show_table
from characters.access import editable_character
from characters.models import Character
from characters.views import show_sheet
from fenaria.games.imperial import access
from fenaria.games.imperial.forms.attempts import AttemptForm, CheckForm, NpcCheckForm, SpendForm
from fenaria.games.imperial.forms.calls import CallForm
from fenaria.games.imperial.scene import Scene
from fenaria.games.imperial.services import calls
from fenaria.games.imperial.services.checks import ANY_NPC
from rules.imperial.values import POOLS


def attempt(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    character = editable_character(member, character_id)
    form = _sheet_form(request, member, character)
    if form is None:
        return show_sheet(request, member, character)
    if _carried_out(request, form):
        sheet = reverse("sheet", args=[campaign_id, character.id])
        return show_result(request, member, page=sheet, by=character)
    return show_sheet(request, member, character, imperial_attempt=form)


def table_check(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    form = _table_form(request, member)
    if form and _carried_out(request, form):
        return show_result(request, member, page=reverse("table", args=[campaign_id]))
    return show_table(request, member, attempt=form, status=form.status if form else 200)


@require_POST
def call_check(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    form = CallForm(request.POST)
    if form.previewing:
        return preview_table(request, member)
    given, call = form.require(), form.call()
    assert call
    first, against = form.sides(member.campaign)
    options = {"against": against, "their_skill": given["against_skill"], "dice": given["dice"]}
    calls.set_check(member, first, call, given["how"], **options)
    return back_to_table(request, member)


def _carried_out(request: HttpRequest, form: AttemptForm) -> bool:
    if form.confirmed():
        with form.refusals():
            form.carry_out()
            if "secret" in form.fields:
                remember_secrecy(request, form.subject, secret=form.cleaned_data["secret"])
            return True
    return False


def _sheet_form(request: HttpRequest, member: Member, character: Character) -> AttemptForm | None:
    if not (what := request.POST.get("what", "")):
        return None
    if what in POOLS:
        return SpendForm(request, member, character, what)
    scene = Scene(member, character)
    return CheckForm(request, scene, scene.fighters[character.id])


def _table_form(request: HttpRequest, member: Member) -> AttemptForm | None:
    """None once whoever was to roll has left the table."""
    who, scene = request.POST.get("who", ""), Scene(member)
    actor = scene.fighters.get(who)
    if actor and not actor.is_npc:
        check_commands(member, who)
        return CheckForm(request, scene, actor)
    if not member.is_referee or not (actor or who == ANY_NPC):
        return None
    has_numbers = actor and scene.place_of(actor).npc
    return (
        CheckForm(request, scene, actor)
        if actor and has_numbers
        else NpcCheckForm(request, scene, actor)
    )
