"""A guest's recovery code: eight words that sign them in from any browser, at any address.

The server stores only a digest. Until the guest says that they have saved the words, a cookie
holds them, so that the browser that was given them can go on showing them.
"""

import re
import secrets
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import get_language
from mnemonic import Mnemonic

from campaigns.core.optional_writes import optional_write
from campaigns.links import digest
from fenaria.accounts.models import User
from rules.messages import Message, Refusal
from rules.terms import fold

WORDS = 8  # each is one of 2,048, which makes 88 bits
WORD_LISTS = {"en": "english", "pt-br": "portuguese"}
COOKIE = "recovery"


@cache
def word_list(language: str) -> list[str]:
    return Mnemonic(WORD_LISTS[language]).wordlist


def user_with_code(typed: str) -> User:
    """Case, accents, numbering and punctuation do not matter."""
    words = re.findall(r"[^\W\d_]+", fold(typed))
    if len(words) != WORDS:
        message = Message("A recovery code has {n} words, not {typed}.", n=WORDS, typed=len(words))
        raise Refusal(message, "code")
    for word in words:
        if not any(word in word_list(language) for language in WORD_LISTS):
            message = Message("“{word}” is in no recovery code. Check its spelling.", word=word)
            raise Refusal(message, "code")
    user = User.objects.filter(recovery_digest=digest("-".join(words))).first()
    if user is None:
        message = Message("That code opens nothing here. Check its order, or look for a newer one.")
        raise Refusal(message, "code")
    return user


def version(guest: User) -> str:
    """Tells one of a guest's codes from the next, and says nothing of its words."""
    return guest.recovery_digest[:8]


class RecoveryNotice:
    """What one request shows of the code. As with a CSRF token, asking for it sets its cookie."""

    def __init__(self, request: HttpRequest, guest: User) -> None:
        self.guest = guest
        self.received = self.code = request.COOKIES.get(COOKIE, "")

    def words(self) -> list[str]:
        """A new code if the guest has none. Empty if theirs was given to another browser."""
        guest = self.guest
        if not guest.recovery_digest:
            choices = word_list(get_language())
            code = "-".join(secrets.choice(choices) for _ in range(WORDS))
            # Of two tabs that open at once, only one may hand out a code.
            without = User.objects.filter(id=guest.id, recovery_digest="")
            with optional_write():
                if without.update(recovery_digest=digest(code)):
                    guest.recovery_digest, self.code = digest(code), code
        return self.code.split("-") if digest(self.code) == guest.recovery_digest else []

    @property
    def version(self) -> str:
        return version(self.guest)

    def set_cookie(self, response: HttpResponseBase) -> None:
        if self.code != self.received:
            response.set_cookie(
                COOKIE,
                self.code,
                settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
