from fenaria.accounts.models import User
from fenaria.inbox.models import InboxMark
from fenaria.inbox.selectors import events_for, seats_of


def mark_read(user: User, up_to: int) -> None:
    """Up to the newest item that the page showed, so that what came since stays new."""
    seen = events_for(seats_of(user)).filter(id__lte=up_to).order_by("id")
    if newest := seen.values_list("id", flat=True).last():
        InboxMark.objects.get_or_create(user=user)
        InboxMark.objects.filter(user=user, read__lt=newest).update(read=newest)
