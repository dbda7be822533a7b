import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.urls import reverse

from campaigns.sessions.models import MOST_SESSIONS
from characters.builder.services import start_draft
from characters.models import MOST_CHARACTERS
from fenaria.accounts.links import sign_in_link
from fenaria.accounts.models import User
from fenaria.calendars.services import make_feed
from fenaria.demo.services import SCRIPTS, USUAL_CHARACTERS, USUAL_SESSIONS, make_demo

PAGES = {name: name for name in ("party", "ledger", "library", "table", "world", "search")}
PAGES |= {"award": "end_session"}


class Command(BaseCommand):
    help = "Add a sample campaign, and print how to enter it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", choices=SCRIPTS, default="fenaria")
        parser.add_argument("--characters", type=int, default=USUAL_CHARACTERS, metavar="N")
        parser.add_argument("--sessions", type=int, default=USUAL_SESSIONS, metavar="N")
        parser.add_argument("--json", action="store_true", help="print the links as one object")

    def handle(self, *, system: str, characters: int, sessions: int, **options: Any) -> None:
        if not 1 <= characters < MOST_CHARACTERS:
            raise CommandError(f"--characters must be from 1 to {MOST_CHARACTERS - 1}.")
        if not 0 <= sessions <= MOST_SESSIONS:
            raise CommandError(f"--sessions must be from 0 to {MOST_SESSIONS}.")
        made = add_demo(system, characters, sessions)
        if options["json"]:
            self.stdout.write(json.dumps(made))
            return
        site = settings.PUBLIC_URL or "http://127.0.0.1:8000"
        self.stdout.write(
            "The sample campaign is ready. With the server running, open either link:\n\n"
            f"  as the referee  {site}{made['referee_link']}\n"
            f"  as a player     {site}{made['player_link']}"
        )


@transaction.atomic
def add_demo(system: str, characters: int, sessions: int) -> dict[str, Any]:
    owner = User.objects.create(name="Rui")
    campaign = make_demo(owner, system, characters, sessions).campaign
    hero = campaign.characters.earliest("created")
    seat = hero.player
    assert seat is not None
    seat.user = player = User.objects.create(name=seat.name)
    seat.save()
    pages = {page: reverse(name, args=[campaign.id]) for page, name in PAGES.items()}
    pages["sheet"] = hero.get_absolute_url()
    pages["calendar"] = make_feed(player).get_absolute_url()
    pages["builder"] = reverse("builder", args=[campaign.id, start_draft(seat)])
    return {
        "referee_link": sign_in_link(owner),
        "player_link": sign_in_link(player),
        "pages": pages,
    }
