"""Each person's language: on their user if they have one, and in a cookie either way."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme

from fenaria.accounts.models import User
from rules.messages import Message, Refusal


class LanguageMiddleware:
    """A user's own choice comes before what their browser asks for."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, User) and request.user.language:
            translation.activate(request.user.language)
        return self.get_response(request)


def chosen_language(request: HttpRequest) -> str:
    """What a visitor chose before they had a user, if anything."""
    code = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return code if code in dict(settings.LANGUAGES) else ""


@login_not_required
def choose_language(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/language.html", {"languages": settings.LANGUAGES})
    code = request.POST.get("language", "")
    if code not in dict(settings.LANGUAGES):
        raise Refusal(Message("Choose one of the languages listed."))
    if isinstance(request.user, User):
        request.user.language = code
        request.user.save(update_fields=["language"])
    page = request.GET.get("next", "")
    ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, None)
    response = redirect(page if ours and page.isprintable() else "home")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, code, settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
    )
    return response
