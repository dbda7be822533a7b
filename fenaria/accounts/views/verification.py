"""Proving that an email address is one's own."""

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.forms import posted
from campaigns.core.responses import flash
from fenaria import errors
from fenaria.accounts import links, mail
from fenaria.accounts.forms import PasswordForm
from fenaria.accounts.guests import sign_in, signed_in
from fenaria.accounts.services import set_email
from rules.messages import Message


@require_POST
def send_confirmation(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not settings.SENDS_MAIL or user.is_guest or user.email_verified:
        return redirect("account")
    mail.send_confirmation(request, user, user.email)
    return redirect("confirmation_sent")


@require_safe
def confirmation_sent(request: HttpRequest) -> HttpResponse:
    context = {"next_page": get_next_redirect_url(request)}
    return render(request, "accounts/confirmation_sent.html", context)


@login_not_required
@never_cache
def confirm_email(request: HttpRequest, confirmation_key: str) -> HttpResponse:
    """Another browser needs the password too, or a stranger's sign-up could be confirmed."""
    link = links.find_one_use_link(confirmation_key)
    if link is None or not link.email:
        return errors.explain(request, 404, Message("This link has been used, or is too old."))
    user = link.user
    form = PasswordForm(posted(request), user, needed=request.user != user)
    if form.is_valid():
        with form.refusals():
            set_email(user, link.email, verified=True)
            sign_in(request, user)
            flash(request, Message("Your email is confirmed"))
            return redirect("home")
    context = {"form": form, "email": link.email}
    return render(request, "accounts/confirm_email.html", context, status=form.status)
