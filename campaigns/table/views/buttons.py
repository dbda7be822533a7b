"""Most buttons of play differ only in who may press them, their form and their service."""

from collections.abc import Callable, Mapping

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from campaigns.core.forms import Form
from campaigns.core.responses import back
from campaigns.models import Member
from campaigns.table.access import MemberLoader
from characters.access import editable_character

View = Callable[..., HttpResponse]


def button(allowed: MemberLoader, service: Callable[..., None], form: type[Form] = Form) -> View:
    """A view that gives the service the address's ids and the form's fields, by name.

    `who` in an address is a character or an NPC. To a player, every NPC's id is unknown.
    """

    @require_POST
    def press(request: HttpRequest, campaign_id: str, **ids: str) -> HttpResponse:
        member = allowed(request, campaign_id)
        if not member.is_referee and (who := ids.get("who") or ids.get("character_id")):
            editable_character(member, who)
        service(member, **ids, **form(request.POST).require())
        if "character_id" in ids:
            return back(request, reverse("sheet", args=[campaign_id, ids["character_id"]]))
        return back_to_table(request, member)

    return press


def button_paths(prefix: str, buttons: Mapping[str, View], named: str = "") -> list[URLPattern]:
    """The button `end_turn` is at `<prefix>end-turn/`, and its route is `<named>end_turn`."""
    return [
        path(f"{prefix}{name.replace('_', '-')}/", view, name=named + name)
        for name, view in buttons.items()
    ]


def back_to_table(request: HttpRequest, member: Member) -> HttpResponse:
    """Or to the sheet, if that is where the button was."""
    return back(request, reverse("table", args=[member.campaign_id]))
