"""The hidden fields of every POST form: the CSRF token, and the page's one-use token."""

import secrets
from functools import cached_property

from django.http import HttpRequest
from django.middleware.csrf import get_token

FIELDS = (
    '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
    '<input type="hidden" name="once" value="{}">'
)
GUARD_FIELDS = FIELDS.replace("{}", '[^"]*')  # a pattern that finds anybody's


class Guard:
    """`{{ guard }}` in a template."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    @cached_property
    def fields(self) -> str:
        return FIELDS.format(get_token(self.request), secrets.token_urlsafe(12))

    def __html__(self) -> str:
        return self.fields
