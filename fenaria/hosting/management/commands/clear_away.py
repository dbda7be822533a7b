from typing import Any

from django.core.management import BaseCommand

from fenaria.hosting.cleanup import IDLE, clean_up


class Command(BaseCommand):
    help = f"Delete untouched demos and empty guests that have been idle for {IDLE.days} days."
    requires_system_checks = []

    def handle(self, *, verbosity: int, **options: Any) -> None:
        demos, guests = clean_up()
        if verbosity:
            self.stdout.write(f"Cleared away. Demos: {demos}. Guests: {guests}.")
