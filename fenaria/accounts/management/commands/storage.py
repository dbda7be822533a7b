from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaigns.models import Campaign
from campaigns.quota import MB, campaign_sizes, review_usage, stored_by
from fenaria.accounts.models import User


class Command(BaseCommand):
    help = "List who stores the most, with the campaigns that they own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--top", type=int, default=20, metavar="N", help="how many people")

    def handle(self, top: int, **options: Any) -> None:
        if top < 1:
            raise CommandError("--top must be at least 1.")
        review_usage()
        totals = stored_by(User.objects.values("id"))
        self.stdout.write(
            f"{totals.total() / MB:.1f} MB in all, of the site's {settings.SITE_QUOTA // MB} MB. "
            f"Each person may store {settings.STORAGE_QUOTA // MB} MB."
        )
        for user_id, size in totals.most_common(top):
            user = User.objects.get(id=user_id)
            # Names are quoted, so that none can send the terminal a control character.
            self.stdout.write(
                f"\n{size / MB:8.1f} MB  {user.id}  {user.email or 'guest'} {user.name!r}"
            )
            owned = Campaign.objects.filter(members__user=user, members__is_owner=True)
            campaigns = {campaign.id: campaign for campaign in owned}
            for campaign_id, part in campaign_sizes(owned).most_common():
                campaign = campaigns[campaign_id]
                name = "characters without a campaign" if campaign.personal else repr(campaign.name)
                self.stdout.write(f"{part / MB:12.1f} MB  {campaign_id}  {name}")
