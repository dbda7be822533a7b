"""Each person's language: on their user if they have one, and in a cookie either way."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from fenaria.accounts.models import User
from rules.messages import Message, Refusal


@login_not_required
def choose_language(request: HttpRequest) -> HttpResponse:
    page = request.GET.get("next", "")
    if request.method != "POST":
        context = {"languages": settings.LANGUAGES, "next_page": page}
        return render(request, "accounts/language.html", context)
    code = request.POST.get("language", "")
    if code not in dict(settings.LANGUAGES):
        raise Refusal(Message("Choose one of the languages listed."))
    if isinstance(request.user, User):
        request.user.language = code
        request.user.save(update_fields=["language"])
    ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, None)
    response = redirect(page if ours and page.isprintable() else "home")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, code, settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
    )
    return response
