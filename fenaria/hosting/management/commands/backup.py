from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from fenaria.hosting.backup import back_up


class Command(BaseCommand):
    help = "Save the whole site in one file. The server can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            manifest = back_up(file)
        except OSError as error:
            advice = "choose another place"
            raise CommandError(f"Cannot write {file} ({error.strerror}): {advice}.") from error
        self.stdout.write(f"Saved {manifest.rows} rows in {file}. Keep the file private.")
