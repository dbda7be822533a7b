"""What the writing box asks for: names to mention, and a preview."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.world.forms import PreviewForm
from campaigns.world.mentions.previewing import preview_of
from campaigns.world.mentions.suggesting import suggestions


@require_safe
def mention_choices(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.member(request, campaign_id))
    return JsonResponse({"choices": suggestions(member, request.GET.get("q", "")[:200])})


@require_POST
def preview_text(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    return JsonResponse({"html": preview_of(PreviewForm(request.POST).require()["text"], member)})
