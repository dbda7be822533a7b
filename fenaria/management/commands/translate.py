from typing import Any

from django.core.management import BaseCommand, CommandError

from fenaria import catalogue


class Command(BaseCommand):
    help = "Update and compile the Portuguese catalogue, and list what is untranslated."

    def handle(self, **options: Any) -> None:
        if not catalogue.templates():
            raise CommandError("This command needs a checkout of the source.")
        current = catalogue.updated(catalogue.read())
        catalogue.write(current)
        if missing := catalogue.untranslated(current):
            self.stdout.write("\n".join(missing))
            raise CommandError(f"{len(missing)} to translate in {catalogue.PO}")
        self.stdout.write(f"All {len(current)} strings are translated and compiled.")
