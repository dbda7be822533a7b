"""Each person's language: on their user if they have one, and in a cookie either way."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from fenaria.accounts.models import User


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
