"""Reversing a whole action, while all that it changed is still as it left it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, router
from django.db.models import QuerySet
from django.db.models.deletion import Collector
from django.shortcuts import get_object_or_404

from campaigns.journal.actions import Act
from campaigns.journal.changes import Change, Parts, read_part, write_part
from campaigns.journal.models import NEWEST_FIRST, Action, Undo
from campaigns.models import Campaign
from campaigns.rows import Row
from campaigns.writing import update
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

    restore(act, record.changes)
    record.undone = True
    update([record], "undone")
    for event in record.events.order_by("id"):
        act.log_event(
            event.topic,
            Message("Undone: {what}", what=from_json(event.message)),
            subject=event.subject,
            secret=event.secret,
            reader=event.reader_id,
        )


def restore(act: Act, changes: list[Change]) -> None:
    """Put back what the changes changed, last first, with a few queries for each kind of row."""
    for run in _runs(reversed(changes)):
        model = apps.get_model(run[0]["model"])
        found = {act.campaign.id: act.campaign}
        if model is not Campaign:
            found = model.objects.in_bulk([change["id"] for change in run])
        added = [found.get(change["id"]) for change in run if change["before"] is None]
        try:
            with act.batch():
                for change in run:
                    _put_back(act, model, found.get(change["id"]), change)
                if _have_dependants(model, added):
                    raise Refusal(Message("That cannot be undone now: later changes depend on it."))
        except IntegrityError:  # another row has taken its place
            raise Refusal(MOVED_ON) from None
        if not _links_hold(model, [change["before"] or {} for change in run]):
            raise Refusal(MOVED_ON)


def _runs(changes: Iterable[Change]) -> Iterator[list[Change]]:
    """Neighbouring changes to different rows of one model, which can be sent together."""
    for _, alike in groupby(changes, itemgetter("model")):
        run: dict[str, Change] = {}
        for change in alike:
            if change["id"] in run:
                yield list(run.values())
                run = {}
            run[change["id"]] = change
        yield list(run.values())


def _put_back(act: Act, model: Any, row: Row | None, change: Change) -> None:
    before, after = change["before"], change["after"]
    if after is None:
        if row is not None:
            raise Refusal(MOVED_ON)
        row = model()
    elif row is None or any(read_part(row, part) != value for part, value in after.items()):
        raise Refusal(MOVED_ON)
    if before is None:
        return act.delete(row)
    for part, value in before.items():
        write_part(row, part, value)
    return act.save(row)


def _links_hold(model: Any, restored: list[Parts]) -> bool:
    """The database would notice a link to a row that is gone only at the commit."""
    for field in model._meta.concrete_fields:
        ids = {parts.get(field.attname) for parts in restored} - {None} if field.is_relation else ()
        if ids and field.related_model.objects.filter(pk__in=ids).count() < len(ids):
            return False
    return True


def _have_dependants(model: Any, rows: list[Any]) -> bool:
    collector = Collector(router.db_for_write(model))
    collector.collect(rows)
    doomed = sum(len(each) for each in collector.data.values())
    return doomed > len(rows) or any(each.exists() for each in collector.fast_deletes)
