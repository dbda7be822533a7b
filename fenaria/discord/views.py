import re

from django import forms
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import Form, posted
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from fenaria.discord.models import Webhook
from rules.messages import Message

ADDRESS = re.compile(
    r"\Ahttps://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api/(?:v\d{1,2}/)?"
    r"webhooks/\d{1,25}/[\w-]{1,150}/?(?:\?thread_id=\d{1,25})?\Z",
    re.ASCII,
)


class WebhookForm(Form):
    address = forms.RegexField(
        ADDRESS,
        strip=True,
        max_length=300,
        label=_("Webhook address"),
        help_text=_("In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL."),
        error_messages={
            "invalid": _(
                "That is not a Discord webhook. It begins https://discord.com/api/webhooks/"
            )
        },
    )


@action(Undo.NOBODY)
def connect(act: Act, address: str, language: str) -> None:
    """Only what happens from now on is posted."""
    Webhook.objects.filter(campaign=act.campaign).delete()
    latest = act.campaign.events.aggregate(id=Max("id"))["id"] or 0
    Webhook.objects.create(campaign=act.campaign, address=address, language=language, posted=latest)
    act.log_event("campaign", Message("Public rolls and news of XP are now posted to Discord"))


@action(Undo.NOBODY, while_archived=True)
def disconnect(act: Act) -> None:
    if Webhook.objects.filter(campaign=act.campaign).delete()[0]:
        act.log_event("campaign", Message("Nothing more is posted to Discord"))


def discord(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    form = WebhookForm(posted(request))
    if form.is_valid():
        with form.refusals():
            connect(member, form.cleaned_data["address"], get_language() or "en")
            return redirect("discord", campaign_id)
    webhook = Webhook.objects.filter(campaign_id=campaign_id).defer("address").first()
    context = {"member": member, "form": form, "webhook": webhook}
    return render(request, "discord/settings.html", context, status=form.status)


@require_POST
def disconnect_discord(request: HttpRequest, campaign_id: str) -> HttpResponse:
    disconnect(access.referee(request, campaign_id))
    return redirect("discord", campaign_id)
