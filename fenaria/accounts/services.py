"""Changes to a user."""

from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction

from campaigns.live.announcing import send
from campaigns.live.hub import Nudge
from campaigns.people.services.leaving import give_up_seats
from campaigns.people.services.merging import move_seats
from campaigns.rows import new_id
from fenaria.accounts.models import User
from rules.messages import Message, Refusal

TAKEN = Message("There is already an account with this email.")
MOST_GUEST_IDS = 10  # they travel in a cookie


@transaction.atomic
def absorb(guest: User, user: User) -> None:
    """Give the user all that the guest has, and delete the guest."""
    move_seats(guest, user)
    if not user.calendar_feeds.exists():  # or the guest's calendar would go blank
        guest.calendar_feeds.update(user=user)
    user.name, user.language = user.name or guest.name, user.language or guest.language
    user.guest_ids = [*user.guest_ids, *guest.guest_ids, guest.id][-MOST_GUEST_IDS:]
    user.save(update_fields=["name", "language", "guest_ids"])
    User.objects.filter(id=guest.id).delete()


def remember_name(user: User, name: str) -> None:
    """The first name that somebody gives at a table is offered at the next."""
    if not user.name:
        user.name = name
        user.save(update_fields=["name"])


def set_email(user: User, email: str, *, verified: bool) -> None:
    """A guest becomes an account holder, whose password takes the recovery code's place."""
    try:
        with transaction.atomic():
            User.objects.filter(id=user.id).update(
                email=email, email_verified=verified, recovery_digest=""
            )
            EmailAddress.objects.filter(user_id=user.id).update(email=email)
            user.one_use_links.exclude(email="").delete()
    except IntegrityError:
        raise Refusal(TAKEN, "email") from None
    user.refresh_from_db()


@transaction.atomic
def sign_out_everywhere(user: User) -> None:
    user.devices_stamp = new_id()
    user.save(update_fields=["devices_stamp"])
    user.revoke_keys()


def end_streams(user: User) -> None:
    """Their open pages ask again, and only those that are still signed in are told any more."""
    for campaign_id, seat_id in user.seats.values_list("campaign_id", "id"):
        send(Nudge(campaign_id, signed_out=seat_id))


@transaction.atomic
def delete_user(user: User) -> None:
    give_up_seats(user)
    user.delete()
