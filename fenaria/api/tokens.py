"""Making, checking and revoking API tokens."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from ninja.security import HttpBearer

from campaigns.core.forms import Form, posted
from campaigns.core.responses import page_view, request_token, show_page
from campaigns.links import digest
from fenaria.api.models import Token
from rules.messages import Message, Refusal

MOST_TOKENS = 20


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        found = Token.objects.select_related("user").filter(digest=digest(token)).first()
        if found:
            request.user = found.user
            if request.method != "GET" and not found.writes:
                raise PermissionDenied(Message("This token can only read."))
        return found


class TokenForm(Form):
    name = forms.CharField(label=_("What it is for"), max_length=80)
    writes = forms.BooleanField(label=_("It may also roll and award XP"), required=False)


def issue(request: HttpRequest, name: str, *, writes: bool) -> str:
    mine = Token.objects.filter(user_id=request.user.pk)
    secret = f"fen_{get_random_string(40)}"
    # A repeat of the same request replaces its token, whose secret the user never saw.
    key = salted_hmac("token", request_token(request) or secret).hexdigest()[:16]
    if mine.exclude(id=key).count() >= MOST_TOKENS:
        raise Refusal(Message("You can have {n} tokens at most. Revoke one first.", n=MOST_TOKENS))
    mine.update_or_create(
        id=key,
        defaults={
            "user_id": request.user.pk or "",
            "name": name,
            "writes": writes,
            "digest": digest(secret),
        },
    )
    return secret


@page_view
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        with form.refusals():
            secret = issue(request, form.cleaned_data["name"], writes=form.cleaned_data["writes"])
            form = TokenForm()
    mine = Token.objects.filter(user_id=request.user.pk).order_by("-created")
    context = {"form": form, "secret": secret, "tokens": mine}
    return render(request, "api/tokens.html", context, status=form.status)


@require_POST
def revoke(request: HttpRequest, api_token_id: str) -> HttpResponse:
    Token.objects.filter(user_id=request.user.pk, id=api_token_id).delete()
    return show_page(request, "api_tokens")
