"""Reversing a whole action, while all that it changed is still as it left it."""

from django.apps import apps
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import router
from django.db.models import ProtectedError, QuerySet, RestrictedError
from django.db.models.deletion import Collector
from django.shortcuts import get_object_or_404

from campaigns.journal.actions import Act
from campaigns.journal.changes import Change, read_part, write_part
from campaigns.journal.models import NEWEST_FIRST, Action, Undo
from campaigns.models import Campaign
from campaigns.rows import Row
from rules.messages import Message, Refusal, from_json

MOVED_ON = Message("That cannot be undone now: what it changed has changed again since.")


def latest_by(member_id: str) -> QuerySet[Action, int]:
    """The id of the one action that a player could undo."""
    own = Action.objects.filter(actor=member_id, undone=False).order_by(NEWEST_FIRST)
    return own.values_list("id", flat=True)[:1]


def reverse(act: Act, action_id: int) -> None:
    record = get_object_or_404(act.campaign.actions, id=action_id)
    member = act.member
    if not member.is_referee and not (record.actor_id == member.id and record.undo == Undo.OWN):
        raise PermissionDenied(Message("Only a referee can undo that."))
    if record.undone:
        raise Refusal(Message("That is already undone."))
    if record.undo == Undo.NOBODY:
        raise Refusal(Message("That cannot be undone."))
    if not member.is_referee and record.id not in latest_by(member.id):
        raise Refusal(Message("You can undo only the last thing that you did. Ask the referee."))

    for change in reversed(record.changes):
        restore(act, change)
    record.undone = True
    record.save(update_fields=["undone"])
    for event in record.events.order_by("id"):
        act.tell(
            event.topic,
            Message("Undone: {what}", what=from_json(event.message)),
            subject=event.subject,
            secret=event.secret,
            reader=event.reader_id,
        )


def restore(act: Act, change: Change) -> None:
    model = apps.get_model(change["model"])
    before, after = change["before"], change["after"]
    row = act.campaign if model is Campaign else model.objects.filter(id=change["id"]).first()
    if after is None:
        if row is not None:
            raise Refusal(MOVED_ON)
        row = model()
    elif row is None or any(read_part(row, part) != value for part, value in after.items()):
        raise Refusal(MOVED_ON)

    if before is None:
        if _has_dependants(row):
            raise Refusal(Message("That cannot be undone now: later changes depend on it."))
        return act.delete(row)
    for part, value in before.items():
        write_part(row, part, value)
    try:
        row.full_clean(exclude=[f.name for f in row._meta.fields if not _links(row, f.name)])
        row.validate_constraints()
    except ValidationError:
        raise Refusal(MOVED_ON) from None
    return act.save(row)


def _links(row: Row, name: str) -> bool:
    return row._meta.get_field(name).is_relation and getattr(row, f"{name}_id") is not None


def _has_dependants(row: Row) -> bool:
    collector = Collector(router.db_for_write(type(row)))
    try:
        collector.collect([row])
    except (ProtectedError, RestrictedError):
        return True
    doomed = sum(len(rows) for rows in collector.data.values())
    return doomed > 1 or any(rows.exists() for rows in collector.fast_deletes)
