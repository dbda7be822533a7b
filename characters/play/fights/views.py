from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.models import Member
from characters.play import access
from characters.play.bestiary.services import send_beast
from characters.play.fights import roster, turns
from characters.play.fights.forms import (
    AttackForm,
    OtherActionForm,
    RestraintForm,
    SeenForm,
    SendForm,
    TurnForm,
)
from characters.play.table.views import show_table, to_table


@require_POST
def attack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    form = AttackForm(request.POST)
    if form.previewing:
        return show_table(request, member)
    turns.attack(member, **form.require())
    return to_table(request, member)


@require_POST
def ready_counterattack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    turns.ready_counterattack(member, **TurnForm(request.POST).require())
    return to_table(request, member)


@require_POST
def take_other_action(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    turns.take_other_action(member, **OtherActionForm(request.POST).require())
    return to_table(request, member)


@require_POST
def end_turn(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    turns.end_turn(member, **TurnForm(request.POST).require())
    return to_table(request, member)


@require_POST
def start_fight(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    roster.start_fight(member)
    return to_table(request, member)


@require_POST
def end_fight(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    roster.end_fight(member)
    return to_table(request, member)


@require_POST
def add_npcs(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    given = SendForm(request.POST).require()
    send_beast(member, given["beast"], given["count"], hidden=given["hidden"])
    return to_table(request, member)


@require_POST
def show_npc(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    roster.show_npc(member, who, **SeenForm(request.POST).require())
    return to_table(request, member)


@require_POST
def restrain(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    roster.restrain(member, who, **RestraintForm(request.POST).require())
    return to_table(request, member)


@require_POST
def arrange(
    request: HttpRequest, campaign_id: str, who: str, service: Callable[[Member, str], None]
) -> HttpResponse:
    """One of the referee's moves that needs only to know whom it is about. The route names it."""
    member = access.referee(request, campaign_id)
    service(member, who)
    return to_table(request, member)
