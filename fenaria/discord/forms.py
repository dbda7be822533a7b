import re

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form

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
