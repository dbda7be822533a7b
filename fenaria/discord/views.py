from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import page_view, show_page
from fenaria.discord.forms import WebhookForm
from fenaria.discord.models import Webhook
from fenaria.discord.services import connect, disconnect, set_talk_posting


@page_view
def discord(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    form = WebhookForm(posted(request))
    if form.is_valid():
        with form.refusals():
            connect(member, form.cleaned_data["address"], get_language() or "en")
            return show_page(request, "discord", campaign_id)
    webhook = Webhook.objects.filter(campaign_id=campaign_id).defer("address").first()
    context = {"member": member, "form": form, "webhook": webhook}
    return render(request, "discord/settings.html", context, status=form.status)


@require_POST
def discord_talk(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    set_talk_posting(member, posts_talk=request.POST.get("talk") == "on")
    return show_page(request, "discord", campaign_id)


@require_POST
def disconnect_discord(request: HttpRequest, campaign_id: str) -> HttpResponse:
    disconnect(access.referee(request, campaign_id))
    return show_page(request, "discord", campaign_id)
