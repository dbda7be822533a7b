from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.core.responses import back, from_htmx, open_page, show_page
from campaigns.table.overlays import with_tray
from campaigns.table.secret_rolls import remember_secrecy
from campaigns.table.views.buttons import back_to_table, check_commands, show_result
from campaigns.table.views.table import preview_table
from characters.selectors import kept_character
from characters.views import show_sheet
from fenaria.games.fenaria import access
from fenaria.games.fenaria.rolls import services
from fenaria.games.fenaria.rolls.forms import CallForm, QuickTestForm, RollForm

FEAT_FIELDS = ("modifier", "reason", "patient", "damage", "their_score")


@require_POST
def roll(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    check_commands(member, character_id)
    character = kept_character(member.campaign, character_id)
    form = RollForm(request.POST)
    if form.previewing:
        return (
            back(request, character)
            if from_htmx(request)
            else show_sheet(request, member, character)
        )
    given = form.require()
    options = {name: given[name] for name in ("dice", "secret", "thrown")}
    options["edges"] = given["switch"]
    if given["feat"]:
        options |= {name: given[name] for name in FEAT_FIELDS}
        services.use_feat(member, character.id, given["feat"], **options)
    else:
        services.roll_test(member, [character.id], form.required_terms(), **options)
    if "modifier" in request.POST:  # a tray, and not a feat's own button at the table
        remember_secrecy(request, character.id, secret=given["secret"])
    page = open_page(request) or character.get_absolute_url()
    return show_result(request, member, rolled=character.id, page=page, by=character)


@require_POST
def call_test(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    form = CallForm(request.POST)
    if form.previewing:
        return preview_table(request, member)
    given, terms = form.require(), form.required_terms()
    first, against = form.sides(member.campaign)
    options = {"against": against, "their_value": given["against_value"], "dice": given["dice"]}
    services.set_test(member, first, terms, given["how"], **options)
    return back_to_table(request, member)


@require_POST
def roll_for(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    """A test at a tap: a companion's by its player, or anyone's from the referee's screen."""
    member = access.player(request, campaign_id)
    check_commands(member, who)
    form = QuickTestForm(request.POST)
    given, terms = form.require(), form.required_terms()
    if form.how == "call":
        services.call_test(member, [who], terms)
        return back_to_table(request, member)
    options = {"dice": given["dice"], "edges": given["switch"], "secret": form.how == "secret"}
    services.roll_test(member, [who], terms, **options)
    page = open_page(request) or reverse("table", args=[campaign_id])
    return show_page(request, with_tray(page, rolled=who))
