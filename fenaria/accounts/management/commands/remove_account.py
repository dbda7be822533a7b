from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.db.models import Q

from campaigns.core.wording import render_message
from campaigns.models import Member, Role
from campaigns.people.selectors import other_people
from campaigns.people.services import leaving, membership
from fenaria.accounts.models import User
from fenaria.accounts.services import delete_user
from rules.messages import Refusal


class Command(BaseCommand):
    help = "Delete an account or a guest, as “Delete my account” would."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("who", help="an email address, or an id from `fenaria storage`")
        parser.add_argument("--yes", action="store_true", help="do it, and not only describe it")
        parser.add_argument(
            "--shared",
            choices=("hand-over", "delete"),
            default="hand-over",
            help="what becomes of a campaign of theirs that others play in (default: hand-over)",
        )

    def handle(self, who: str, yes: bool, shared: str, **options: Any) -> None:
        named = Q(id=who) | (Q(email=who.strip().lower()) & ~Q(email=""))
        if not (user := User.objects.filter(named).first()):
            raise CommandError(f"Nobody has the email or id “{who}”. `fenaria storage` lists them.")
        owned = user.seats.filter(is_owner=True, campaign__personal=False).order_by("joined")
        heirs = {seat: heir_of(seat) if shared == "hand-over" else None for seat in owned}
        self.stdout.write(f"{user.email or 'Guest'} {user.name!r}:")
        self.stdout.write("  delete the account, and its characters without a campaign")
        for seat, heir in heirs.items():
            name = seat.campaign.name
            self.stdout.write(f"  hand {name!r} to {heir.name!r}" if heir else f"  delete {name!r}")
        if not yes:
            raise CommandError("Nothing was removed. Add --yes to do this. It cannot be undone.")
        try:
            remove(user, heirs)
        except Refusal as refusal:
            raise CommandError(f"Nothing was removed. {render_message(refusal.message)}") from None
        self.stdout.write("Removed.")


def heir_of(owner: Member) -> Member | None:
    """Another referee or else a player or spectator, whoever joined first."""
    people = other_people(owner.campaign)
    return min(people, key=lambda seat: (Role.values.index(seat.role), seat.joined), default=None)


@transaction.atomic
def remove(user: User, heirs: dict[Member, Member | None]) -> None:
    for seat, heir in heirs.items():
        if heir:
            membership.hand_over(seat, heir.id)
        else:
            leaving.delete_campaign(seat)
    delete_user(user)
