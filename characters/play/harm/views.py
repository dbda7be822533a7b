from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.responses import flash
from characters.play import access
from characters.play.harm import services
from characters.play.harm.cards import after_rest
from characters.play.harm.forms import (
    AmountForm,
    OverloadForm,
    RestForm,
    StandingForm,
    VitalityForm,
)
from characters.play.rolls.forms import RulingForm
from characters.play.scene import Scene
from characters.play.table.views import to_table
from rules.messages import Message, Refusal


@require_POST
def hurt(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.commander(request, campaign_id, who)
    services.hurt(member, who, **AmountForm(request.POST).require())
    return to_table(request, member)


@require_POST
def heal(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.commander(request, campaign_id, who)
    services.heal(member, who, **AmountForm(request.POST).require())
    return to_table(request, member)


@require_POST
def rest(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.commander(request, campaign_id, who)
    services.rest(member, [who])
    return to_table(request, member)


def rest_party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    if request.method == "POST":
        who = RestForm(request.POST).require()["who"]
        if not who:
            raise Refusal(Message("Choose who rests."))
        services.rest(member, who)
        flash(request, Message("Eight hours pass."))
        return redirect("table", campaign_id)
    party = Scene(member).characters.values()
    resting = [(each, after_rest(each.sheet)) for each in party if each.sheet.state.damage]
    return render(request, "play/rest.html", {"member": member, "resting": resting})


@require_POST
def suffer_overload(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.commander(request, campaign_id, who)
    services.suffer_overload(member, who, **OverloadForm(request.POST).require())
    return to_table(request, member)


@require_POST
def roll_vitality(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.commander(request, campaign_id, who)
    services.roll_vitality(member, who, **VitalityForm(request.POST).require())
    return to_table(request, member)


@require_POST
def decide_vitality(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    services.decide_vitality(member, who, **RulingForm(request.POST).require())
    return to_table(request, member)


@require_POST
def set_standing(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    services.set_standing(member, who, **StandingForm(request.POST).require())
    return to_table(request, member)


@require_POST
def afflict(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.commander(request, campaign_id, who)
    services.set_condition(member, who, request.POST.get("condition", ""), suffered=True)
    return to_table(request, member)


@require_POST
def cure(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.commander(request, campaign_id, who)
    services.set_condition(member, who, request.POST.get("cured", ""), suffered=False)
    return to_table(request, member)
