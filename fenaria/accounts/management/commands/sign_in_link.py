from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.models import Member
from fenaria.accounts.links import one_use_link, printed
from rules.terms import fold


class Command(BaseCommand):
    help = "Print a link that signs in a campaign's owner, once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its name, or the id in its address")

    def handle(self, campaign: str, **options: Any) -> None:
        owners = Member.objects.filter(is_owner=True).select_related("campaign", "user")
        found = list(owners.filter(campaign=campaign)) or [
            seat
            for seat in owners.filter(campaign__personal=False).order_by("joined").iterator()
            if fold(seat.campaign.name) == fold(campaign)
        ]
        if len(found) > 1:
            choices = "".join(
                f"\n  {seat.campaign_id}  owned by {seat.name!r}, "
                f"started {seat.campaign.created:%Y-%m-%d}"
                for seat in found
            )
            raise CommandError(f"Several campaigns are called “{campaign}”. Give an id:{choices}")
        if not found or not (user := found[0].user):
            raise CommandError(f"No campaign has the name or id “{campaign}”.")
        self.stdout.write(
            f"This link signs in as {found[0].name!r}, with all their campaigns. "
            "It works once, within three days:"
        )
        self.stdout.write(printed(one_use_link(user)))
