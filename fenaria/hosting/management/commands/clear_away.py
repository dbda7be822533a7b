from typing import Any

from django.core.management import BaseCommand

from fenaria.hosting.cleanup import PATIENCE, clear_away


class Command(BaseCommand):
    help = f"Delete untouched demos and empty guests that have been idle for {PATIENCE.days} days."
    requires_system_checks = []

    def handle(self, *, verbosity: int, **options: Any) -> None:
        demos, guests = clear_away()
        if verbosity:
            self.stdout.write(f"Cleared away. Demos: {demos}. Guests: {guests}.")
