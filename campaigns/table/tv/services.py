"""Making and revoking a campaign's TV link."""

from datetime import timedelta

from django.utils import timezone

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.table.tv.models import CODE_MINUTES, TvLink, new_code

# Their topic makes every stream authorise itself again, which is what ends an open TV.
OPENED = EventKind("people.tv_opened", "The table can be shown on a TV")
REVOKED = EventKind("people.tv_revoked", "The TV link was revoked")


@action(Who.REFEREE, Undo.NOBODY)
def open_tv(act: Act) -> None:
    """Make the link unless there is one, and give it a new code."""
    code = {"code": new_code(), "code_expires": timezone.now() + timedelta(minutes=CODE_MINUTES)}
    _, is_new = TvLink.objects.update_or_create(campaign=act.campaign, defaults=code)
    if is_new:
        act.log_event(OPENED())


@action(Who.REFEREE, Undo.NOBODY, while_read_only=True)
def revoke_tv(act: Act) -> None:
    deleted, _ = TvLink.objects.filter(campaign=act.campaign).delete()
    if deleted:
        act.log_event(REVOKED())
