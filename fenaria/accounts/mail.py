"""The two mails about an account: one confirms an address, and one resets a password.

An address joins an account only once its link is used. Until then its user stays as they were.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from allauth.core import ratelimit
from django.core.mail import send_mail
from django.http import HttpRequest

from campaigns.core.wording import render_message
from campaigns.links import Link
from fenaria.accounts.links import one_use_link, password_link
from fenaria.accounts.models import User
from rules.messages import Message, Refusal

UNSENT = Message("The email could not be sent. Try again later, or tell whoever runs this site.")
TOO_MANY = Message("Several links were sent. Try in an hour.")
NEW_PASSWORD = Message("Choose a new password for Fenária")

logger = logging.getLogger(__name__)


def send_confirmation(request: HttpRequest, user: User, email: str) -> None:
    """If the address has another account, only its mailbox learns so."""
    if not ratelimit.consume(request, action="reset_password", key=email):
        raise Refusal(TOO_MANY)
    if holder := User.objects.filter(email=email).exclude(id=user.id).first():
        subject, path = NEW_PASSWORD, password_link(holder)
        body = Message(
            "Somebody asked to use this address on Fenária, where it already has an account. "
            "If it was you, sign in, or choose a new password with this link. If not, ignore "
            "this email. The link works once, within three days."
        )
    else:
        subject, path = Message("Confirm your email for Fenária"), one_use_link(user, email)
        body = Message(
            "Open this link to confirm that this address is yours. If you did not ask for that, "
            "ignore this email. The link works once, within three days."
        )
    _send(email, subject, body, Link.to(request, path))


def send_reset(request: HttpRequest, email: str, path: str) -> None:
    body = Message(
        "Somebody asked for a new password for your Fenária account. If it was not you, "
        "ignore this email. The link works once, within three days."
    )
    _send(email, NEW_PASSWORD, body, Link.to(request, path))


def _send(email: str, subject: Message, body: Message, link: Link) -> None:
    text = f"{render_message(body)}\n\n{link.address}\n"
    with refusing_failures():
        send_mail(render_message(subject), text, None, [email])


@contextmanager
def refusing_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:  # which every SMTP and TLS failure is
        logger.error("An email was not sent. Check EMAIL_URL: %r", error)
        raise Refusal(UNSENT) from None
