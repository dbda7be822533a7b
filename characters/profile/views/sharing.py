from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters.models import Character
from characters.profile.selectors import image_of, working_link

UNLISTED = {"X-Robots-Tag": "noindex, nofollow", "Cache-Control": "no-store"}


def shared_character(token: str) -> Character:
    link = working_link(token=token)
    if link is None:
        raise Http404
    return link.character


@login_not_required
@require_safe
def shared_sheet(request: HttpRequest, share_token: str) -> HttpResponse:
    character = shared_character(share_token)
    context = {
        "title": character.title,
        "characters": [character],
        "shared_portrait": reverse("shared_portrait", args=[share_token]),
    }
    return HttpResponse(render_to_string("print/shared.html", context, request), headers=UNLISTED)


@login_not_required
@require_safe
def shared_portrait(request: HttpRequest, share_token: str) -> HttpResponse:
    return portrait_response(shared_character(share_token), UNLISTED)


def portrait_response(character: Character, headers: dict[str, str]) -> HttpResponse:
    image = image_of(character)
    if image is None:
        raise Http404
    return HttpResponse(image, content_type="image/webp", headers=headers)
