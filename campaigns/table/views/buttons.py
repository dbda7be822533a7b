"""Most buttons of play differ only in who may press them, their form and their service."""

from collections.abc import Callable, Mapping
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils.encoding import iri_to_uri
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url

from campaigns.core.forms import Form
from campaigns.core.responses import back, lead_to, open_page, show_page
from campaigns.journal.opaque_ids import opaque
from campaigns.journal.selectors import latest_action_by
from campaigns.models import Member
from campaigns.table.access import MemberLoader
from campaigns.table.overlays import result_alone, with_tray
from characters.access import editable_character
from characters.models import Character
from characters.selectors import characters_players

View = Callable[..., HttpResponse]


def button(
    allowed: MemberLoader,
    service: Callable[..., str | None],
    form: type[Form] = Form,
    *,
    rolls: bool = False,
) -> View:
    """A view that gives the service the address's ids and the form's fields, by name.

    If it `rolls`, its form may be a live one, and its result comes up in the tray: the test of
    the roller whose id the service returns, or else the whole move.
    """

    @require_POST
    def press(request: HttpRequest, campaign_id: str, **ids: str) -> HttpResponse:
        member = allowed(request, campaign_id)
        check_commands(member, ids.get("who") or ids.get("character_id", ""))
        if rolls and "preview" in request.POST:
            return back_to_table(request, member)
        roller = service(member, **ids, **form(request.POST).require())
        if rolls:
            return show_result(request, member, rolled=roller or "")
        if "character_id" in ids:
            return back(request, reverse("sheet", args=[campaign_id, ids["character_id"]]))
        return back_to_table(request, member)

    return press


def check_commands(member: Member, who: str) -> None:
    """`who` is a character, a companion or an NPC. To a player, every NPC's id is unknown."""
    character_id = who.partition(".")[0]
    if not who or member.is_referee:
        return
    if not (member.plays and characters_players(member.campaign).get(character_id) == member.id):
        editable_character(member, character_id)  # which says why not


def button_paths(prefix: str, buttons: Mapping[str, View], named: str = "") -> list[URLPattern]:
    """The button `end_turn` is at `<prefix>end-turn/`, and its route is `<named>end_turn`."""
    return [
        path(f"{prefix}{name.replace('_', '-')}/", view, name=named + name)
        for name, view in buttons.items()
    ]


def back_to_table(request: HttpRequest, member: Member) -> HttpResponse:
    """Or to whichever page the button was on."""
    return back(request, reverse("table", args=[member.campaign_id]))


def show_result(
    request: HttpRequest,
    member: Member,
    *,
    rolled: str = "",
    page: str = "",
    by: Character | None = None,
) -> HttpResponse:
    """The page that the button was on, under a tray with the move or with someone's test.

    A referee at the table makes one move after another, and reads them in the log. A test
    `by` one character is answered with its tray alone, to a script that then fetches the page.
    """
    table = reverse("table", args=[member.campaign_id])
    page = page or open_page(request) or table
    if member.is_referee and urlsplit(page).path == table:
        return show_page(request, with_tray(page))
    tray = {"rolled": rolled} if rolled else {"made": opaque(latest_action_by(member).first() or 0)}
    address = iri_to_uri(with_tray(page, **tray))
    if by and "X-Result-First" in request.headers:
        lead_to(request, address)
        shown = result_alone(request, member.campaign.game.table.scene(member, by))
        if shown.result:
            context = {"member": member, "shown": shown}
            return replace_url(render(request, "table/tray.html", context), address)
    return show_page(request, address)
