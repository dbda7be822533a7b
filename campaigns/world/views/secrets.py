from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import back, show_page
from campaigns.world.forms import RevealForm, SecretForm
from campaigns.world.selectors import page_for, secret_for
from campaigns.world.services import secrets
from campaigns.world.views.pages import render_page


@require_POST
def add_secret(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    page, form = page_for(member, page_id), SecretForm(request.POST)
    if form.is_valid():
        with form.refusals():
            secrets.add_secret(member, page.id, form.cleaned_data["text"])
            return show_page(request, page)
    return render_page(request, member, page, secret_form=form)


def edit_secret(request: HttpRequest, campaign_id: str, secret_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    secret = secret_for(member, secret_id)
    form = SecretForm(posted(request), secret)
    if form.is_valid():
        with form.refusals():
            typed = form.cleaned_data
            secrets.edit_secret(member, secret.id, typed["text"], typed["version"])
            return show_page(request, secret.page)
    context = {"member": member, "page": secret.page, "secret": secret, "form": form}
    return render(request, "world/secret.html", context, status=form.status)


@require_POST
def reveal_secret(request: HttpRequest, campaign_id: str, secret_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    secret = secret_for(member, secret_id)
    secrets.reveal_secret(member, secret.id, RevealForm(request.POST).require()["to"])
    return back(request, secret.page)


@require_POST
def hide_secret(request: HttpRequest, campaign_id: str, secret_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    secret = secret_for(member, secret_id)
    secrets.hide_secret(member, secret.id)
    return back(request, secret.page)


@require_POST
def delete_secret(request: HttpRequest, campaign_id: str, secret_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    secret = secret_for(member, secret_id)
    secrets.delete_secret(member, secret.id)
    return show_page(request, secret.page)
