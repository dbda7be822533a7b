"""The landing page, the signed-in home, and the two ways to begin."""

from collections import defaultdict
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.forms import posted
from campaigns.core.responses import request_token
from campaigns.games import GAMES
from campaigns.models import Campaign, LostSeat
from campaigns.quota import check_quota, check_site_quota
from campaigns.rows import new_id
from campaigns.services import personal_seat, start_campaign
from characters.builder.services import start_draft
from characters.models import Character
from fenaria.accounts import sessions
from fenaria.accounts.forms import CampaignForm, DismissalForm, RecoveryForm
from fenaria.accounts.guests import (
    check_may_start_campaigns,
    ensure_user,
    may_start_campaigns,
    signed_in,
)
from fenaria.accounts.models import User
from fenaria.accounts.selectors import characters_played_by
from fenaria.accounts.services import remember_name
from fenaria.inbox.selectors import count_unread
from rules.messages import Message, Refusal

ON_A_PAGE = 20


# Never cached: becoming a guest renews the CSRF token, and Back must not show the old one.
@login_not_required
@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {
        "games": GAMES.values(),
        "may_start_campaigns": may_start_campaigns(request),
    }
    user = request.user
    if not isinstance(user, User):
        showcases = {key: game.showcase() for key, game in GAMES.items() if game.showcase}
        context |= {"showcases": showcases, "form": RecoveryForm()}
        return render(request, "accounts/landing.html", context)
    sessions.drop_replaced_key(request)
    sessions.renew(request, user)
    own = user.seats.select_related("campaign").order_by("campaign__archived", "-joined")
    seats = {seat.id: seat for seat in own}
    tables = [seat for seat in seats.values() if not seat.campaign.personal]
    seated: dict[str, list[Character]] = defaultdict(list)
    unattached: list[Character] = []
    namesakes = {}
    for character in characters_played_by(user):
        if seat := seats.get(character.player_id or ""):
            character.campaign = campaign = seat.campaign
            (unattached if campaign.personal else seated[seat.id]).append(character)
            if character.name and not campaign.personal:
                namesakes[campaign.system_key, character.name] = campaign.name
    longest = range(max(len(tables), len(unattached)))
    page = Paginator(longest, ON_A_PAGE).get_page(request.GET.get("page"))
    shown = slice((page.number - 1) * ON_A_PAGE, page.number * ON_A_PAGE)
    context |= {
        "page": page,
        "unread": count_unread(user, tables),
        "tables": tables[shown],
        "unattached": unattached[shown],
        "seated": seated,
        "namesakes": namesakes,
        "lost_seats": user.lost_seats.order_by("seen", "-created")[:ON_A_PAGE],
        "offers_recovery": unattached or any(not seat.campaign.demo for seat in tables),
        "sends_mail": settings.SENDS_MAIL,
    }
    return render(request, "accounts/home.html", context)


@require_POST
def dismiss_lost_seat(request: HttpRequest) -> HttpResponse:
    lost = LostSeat.objects.filter(user=signed_in(request))
    lost.filter(campaign_id=DismissalForm(request.POST).require()["campaign"]).update(seen=True)
    return redirect("home")


@login_not_required
@require_POST
def build_alone(request: HttpRequest) -> HttpResponse:
    game = GAMES.get(request.POST.get("system", next(iter(GAMES))))
    if game is None:
        raise Refusal(Message("Choose one of the games listed."))
    check_site_quota()
    seat = personal_seat(ensure_user(request), game.system)
    return redirect("builder", seat.campaign_id, start_draft(seat))


@login_not_required
@require_POST
def arrive_with_file(request: HttpRequest) -> HttpResponse:
    ensure_user(request)
    return redirect("import_campaign")


@login_not_required
@never_cache
def new_campaign(request: HttpRequest) -> HttpResponse:
    check_may_start_campaigns(request)
    system = request.GET.get("system", next(iter(GAMES)))
    initial = {"referee": getattr(request.user, "name", ""), "system": system}
    form = CampaignForm(posted(request), initial=initial)
    if form.is_valid():
        user, data = ensure_user(request), form.cleaned_data
        remember_name(user, data["referee"])
        campaign_id = request_token(request)[:16] or new_id()  # the same for a double tap
        campaign = Campaign(id=campaign_id, name=data["name"], system_key=data["system"])
        with form.refusals():
            check_quota(user)
            start_campaign(campaign, user, data["referee"], starter_pack=data["starter_pack"])
            return redirect(campaign)
    context = {"form": form, "games": GAMES.values()}
    return render(request, "accounts/new_campaign.html", context, status=form.status)
