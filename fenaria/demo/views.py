from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.models import Member
from campaigns.quota import check_site_quota
from fenaria.accounts.guests import check_may_start_campaigns, ensure_user
from fenaria.accounts.models import User
from fenaria.demo.services import SCRIPTS, make_demo
from rules.messages import Message, Refusal


@login_not_required
@require_POST
def try_demo(request: HttpRequest) -> HttpResponse:
    """The visitor's own demo: the one that they have already, or a new one."""
    system = request.POST.get("system", "fenaria")
    if system not in SCRIPTS:
        raise Refusal(Message("There is no demo of that game."))
    check_may_start_campaigns(request)
    visitor = ensure_user(request)
    with transaction.atomic():
        User.objects.select_for_update().get(id=visitor.id)  # or a double tap makes two
        seats = Member.objects.filter(user=visitor, is_owner=True, campaign__demo=True)
        if not (seat := seats.filter(campaign__system_key=system).first()):
            check_site_quota()
            seat = make_demo(visitor, system)
    return redirect("party", seat.campaign_id)
