"""The account page, for guests and account holders alike."""

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.core.forms import posted
from campaigns.core.responses import back, flash, page_view, show_page
from campaigns.links import Link
from fenaria.accounts import links, mail, recovery, services, sessions
from fenaria.accounts.forms import DeletionForm, EmailForm, NameForm
from fenaria.accounts.guests import signed_in
from fenaria.accounts.models import User
from rules.messages import Message


@page_view
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = NameForm(posted(request), initial={"name": user.name})
    if form.is_valid():
        user.name = form.cleaned_data["name"]
        user.save(update_fields=["name"])
        flash(request, Message("Saved"))
        return show_page(request, "account")
    context = {
        "form": form,
        "languages": settings.LANGUAGES,
        "next_page": reverse("account"),
        "offers_recovery": True,
        "sends_mail": settings.SENDS_MAIL,
        "can_sign_up": get_adapter().is_open_for_signup(request),
    }
    return render(request, "accounts/account.html", context, status=form.status)


@never_cache
@require_POST
def make_sign_in_link(request: HttpRequest) -> HttpResponse:
    link = Link.to(request, links.sign_in_link(signed_in(request)))
    return render(request, "accounts/sign_in_link.html", {"link": link})


@require_POST
def revoke_sign_in_link(request: HttpRequest) -> HttpResponse:
    links.revoke_sign_in_link(signed_in(request))
    flash(request, Message("Your sign-in link no longer works"))
    return show_page(request, "account")


@require_POST
def save_recovery_code(request: HttpRequest) -> HttpResponse:
    """A tab may still show a code that has been replaced, so the button says which it saw."""
    user = signed_in(request)
    if request.POST.get("shown") != recovery.version(user):
        flash(request, Message("That recovery code has been replaced"))
        return back(request, "home")
    User.objects.filter(id=user.id).update(recovery_saved=True)
    response = back(request, "home")
    response.delete_cookie(recovery.COOKIE, samesite="Lax")
    return response


@require_POST
def replace_recovery_code(request: HttpRequest) -> HttpResponse:
    """The page that this leads to makes the new code, and shows it."""
    User.objects.filter(id=request.user.pk).update(recovery_digest="", recovery_saved=False)
    return back(request, "account")


@require_POST
def sign_out_elsewhere(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    services.sign_out_everywhere(user)
    sessions.replace_key(request, user)
    services.end_streams(user)  # only now, or this browser's own could ask with a dead session
    flash(request, Message("Only this browser is signed in now"))
    return redirect("home")  # a real visit, which drops the old key and shows a new recovery code


def change_email(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user.is_guest:
        return redirect("account_signup")
    form = EmailForm(posted(request), user)
    if form.is_valid():
        with form.refusals():
            email = form.cleaned_data["email"].lower()
            if settings.SENDS_MAIL:
                mail.send_confirmation(request, user, email)
                return redirect("confirmation_sent")
            services.set_email(user, email, verified=False)
            flash(request, Message("Your email was changed"))
            return redirect("account")
    context = {"form": form, "sends_mail": settings.SENDS_MAIL}
    return render(request, "accounts/change_email.html", context, status=form.status)


def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = DeletionForm(posted(request), user, needed=not user.is_guest)
    if form.is_valid():
        with form.refusals():
            services.delete_user(user)
            logout(request)
            flash(request, Message("Your account was deleted"))
            return redirect("home")
    return render(request, "accounts/delete_account.html", {"form": form}, status=form.status)
