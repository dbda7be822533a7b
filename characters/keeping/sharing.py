"""Share links: one sheet, read-only, for whoever has the address."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from characters.access import controlled
from characters.keeping.models import ShareLink
from characters.keeping.portraits import image_of
from characters.models import Character
from rules.messages import Message

UNLISTED = {"X-Robots-Tag": "noindex, nofollow", "Cache-Control": "no-store"}


def link_to(character: Character) -> ShareLink | None:
    return working(character=character)


def working(**which: object) -> ShareLink | None:
    links = ShareLink.objects.select_related("maker", "character__campaign").filter(**which)
    link = links.defer("character__private_notes", "character__referee_notes").first()
    return link if link and link.works else None


@action(Undo.NOBODY, while_archived=True)
def share(act: Act, character_id: str) -> None:
    character = controlled(act.member, character_id)
    if link_to(character) is None:
        ShareLink.objects.filter(character=character).delete()
        ShareLink.objects.create(character=character, maker=act.member)
        message = Message("{name}'s sheet is shared by link", name=character.title)
        act.tell("build", message, subject=character.id)


@action(Undo.NOBODY, while_archived=True)
def revoke(act: Act, character_id: str) -> None:
    character = controlled(act.member, character_id)
    deleted, _ = ShareLink.objects.filter(character=character).delete()
    if deleted:
        message = Message("The link to {name}'s sheet was revoked", name=character.title)
        act.tell("build", message, subject=character.id)


def shared(token: str) -> Character:
    link = working(token=token)
    if link is None:
        raise Http404
    return link.character


@login_not_required
@require_safe
def shared_sheet(request: HttpRequest, share_token: str) -> HttpResponse:
    character = shared(share_token)
    context = {
        "title": character.title,
        "characters": [character],
        "shared_portrait": reverse("shared_portrait", args=[share_token]),
    }
    return HttpResponse(render_to_string("print/shared.html", context, request), headers=UNLISTED)


@login_not_required
@require_safe
def shared_portrait(request: HttpRequest, share_token: str) -> HttpResponse:
    return portrait_response(shared(share_token), UNLISTED)


def portrait_response(character: Character, headers: dict[str, str]) -> HttpResponse:
    image = image_of(character)
    if image is None:
        raise Http404
    return HttpResponse(image, content_type="image/webp", headers=headers)
