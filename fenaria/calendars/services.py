from django.utils.translation import get_language

from fenaria.accounts.models import User
from fenaria.calendars.models import CalendarFeed, MailReminders


def make_feed(user: User) -> CalendarFeed:
    """Their feed, which is made if they have none."""
    return CalendarFeed.objects.get_or_create(user=user)[0]


def revoke_feed(user: User) -> None:
    CalendarFeed.objects.filter(user=user).delete()


def ask_for_mail(user: User, zone: str) -> None:
    settings = {"zone": zone, "language": get_language()}
    MailReminders.objects.update_or_create(user=user, defaults=settings)


def stop_mail(user: User) -> None:
    MailReminders.objects.filter(user=user).delete()
