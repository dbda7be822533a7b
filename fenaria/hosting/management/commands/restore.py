from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from fenaria.hosting.restoring import restore
from fenaria.secret import replace_secret_key


class Command(BaseCommand):
    help = "Bring back a backup, from either database into either database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="replace what the site holds now, after saving it in the data folder",
        )

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        manifest = restore(file, replace=replace)
        self.stdout.write(f"Restored {manifest.rows} rows from {manifest.made:%Y-%m-%d %H:%M %Z}.")
        if manifest.secret_key == settings.SECRET_KEY:
            return
        # Sessions are signed with the key, and a session is all that most guests have.
        if settings.GIVEN_SECRET_KEY:
            self.stdout.write(
                "FENARIA_SECRET_KEY is not the key that this site had, so everyone is signed out, "
                "guests too. To keep them in, set it to the key in the backup's manifest.json."
            )
        else:
            replace_secret_key(settings.DATA_DIR, manifest.secret_key)
            self.stdout.write("The site's secret key came with it. Restart any running server.")
