from campaigns.table.talk.selectors import Place
from fenaria.accounts.models import User
from fenaria.inbox.models import InboxMark
from fenaria.inbox.selectors import events_for, seats_of, whispers_for


def mark_read(user: User, up_to: Place) -> None:
    """Up to the newest items that the page knew of, so that what came since stays new."""
    seats, mark = seats_of(user), InboxMark.objects.filter(user=user)
    InboxMark.objects.get_or_create(user=user)
    seen = events_for(seats).filter(id__lte=up_to.event).order_by("id")
    if read := seen.values_list("id", flat=True).last():
        mark.filter(read__lt=read).update(read=read)
    whispers = whispers_for(seats).filter(at__lte=up_to.at).order_by("at")
    if heard := whispers.values_list("at", flat=True).last():
        mark.filter(heard__lt=heard).update(heard=heard)
