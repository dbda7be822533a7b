"""The landing page, the signed-in home, and the two ways to begin."""

from collections import defaultdict

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.forms import Form, posted
from campaigns.core.responses import request_token
from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from campaigns.rows import new_id
from campaigns.services import personal_seat, start_campaign
from characters.builder.services import start_draft
from characters.models import Character
from fenaria.accounts.guests import check_founder, ensure_user, may_found, remember_name
from fenaria.accounts.models import User
from fenaria.accounts.showcase import showcase
from rules.messages import Message, Refusal
from rules.registry import SYSTEMS

FIRST_SYSTEM = next(iter(SYSTEMS))
ON_A_PAGE = 20


class CampaignForm(Form):
    name = forms.CharField(label=_("Campaign name"), max_length=80)
    referee = forms.CharField(
        label=_("Your name"), help_text=_("As your players know you."), max_length=80
    )
    system = forms.ChoiceField(
        label=_("Game"),
        help_text=_("This cannot be changed later."),
        choices=[(key, system.name) for key, system in SYSTEMS.items()],
        widget=forms.RadioSelect,
    )
    starter_pack = forms.BooleanField(
        label=_("Add the starter pack"),
        help_text=_("The book's samples always come along. The pack adds a few entries of ours."),
        initial=True,
        required=False,
    )


# Never cached: becoming a guest renews the CSRF token, and Back must not show the old one.
@login_not_required
@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {"systems": SYSTEMS.values(), "may_found": may_found(request)}
    if not isinstance(request.user, User):
        return render(request, "accounts/landing.html", context | {"sheet": showcase()})
    if request.session.get("renewed") != (today := timezone.now().toordinal()):
        request.session["renewed"] = today  # saving the session renews its cookie
    seats = {seat.id: seat for seat in _seats(request.user.id)}
    tables = [seat for seat in seats.values() if not seat.campaign.personal]
    seated: dict[str, list[Character]] = defaultdict(list)
    unattached: list[Character] = []
    namesakes = {}
    for character in _characters(request.user.id):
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
        "tables": tables[shown],
        "unattached": unattached[shown],
        "seated": seated,
        "namesakes": namesakes,
    }
    return render(request, "accounts/home.html", context)


@compiled
def _seats(user_id: str) -> QuerySet[Member]:
    seats = Member.objects.select_related("campaign").filter(user=user_id)
    return seats.order_by("campaign__archived", "-joined")


@compiled
def _characters(user_id: str) -> QuerySet[Character]:
    characters = Character.objects.filter(player__user=user_id).order_by("status", "-created")
    return characters.only("campaign_id", "player_id", "name", "status", "portrait")


@login_not_required
@require_POST
def build_alone(request: HttpRequest) -> HttpResponse:
    system = SYSTEMS.get(request.POST.get("system", FIRST_SYSTEM))
    if system is None:
        raise Refusal(Message("Choose one of the games listed."))
    seat = personal_seat(ensure_user(request), system)
    return redirect("builder", seat.campaign_id, start_draft(seat))


@login_not_required
@require_POST
def arrive_with_file(request: HttpRequest) -> HttpResponse:
    ensure_user(request)
    return redirect("import_campaign")


@login_not_required
@never_cache
def new_campaign(request: HttpRequest) -> HttpResponse:
    check_founder(request)
    system = request.GET.get("system", FIRST_SYSTEM)
    initial = {"referee": getattr(request.user, "name", ""), "system": system}
    form = CampaignForm(posted(request), initial=initial)
    if form.is_valid():
        user, data = ensure_user(request), form.cleaned_data
        remember_name(user, data["referee"])
        campaign_id = request_token(request)[:16] or new_id()  # the same for a double tap
        campaign = Campaign(id=campaign_id, name=data["name"], system_key=data["system"])
        with form.refusals():
            start_campaign(campaign, user, data["referee"], starter_pack=data["starter_pack"])
            return redirect(campaign)
    return render(request, "accounts/new_campaign.html", {"form": form}, status=form.status)
