"""Every write to a campaign is an action: lock, reload, apply, save, journal, announce."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.http import Http404
from pydantic import ValidationError

from campaigns.journal.batches import Batch
from campaigns.journal.changes import Change, Parts, differences, whole
from campaigns.journal.models import Action, Event, Undo
from campaigns.live.announcing import announce
from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from campaigns.rows import Row
from campaigns.writing import insert, insert_numbered
from rules.messages import Message, Refusal, Text, to_json
from rules.records import fault_in

P = ParamSpec("P")
R = TypeVar("R")


class Act:
    """An action under way, with its campaign locked and freshly loaded."""

    def __init__(self, member: Member, undo: Undo) -> None:
        self.member = member
        self.campaign = member.campaign
        self.undo = undo
        self.changes: list[Change] = []
        self.events: list[Event] = []
        self._batch: Batch | None = None

    @contextmanager
    def batch(self) -> Iterator[Batch]:
        """Hold back the writes made within, and send them at its end. Reload none of their rows."""
        if self._batch:
            yield self._batch
            return
        self._batch = Batch()
        try:
            yield self._batch
            self._batch.send(self.campaign)
        finally:
            self._batch = None

    def save(self, row: Row) -> None:
        if row._state.adding:
            return self.add_all([row])
        assert row.loaded is not None
        before, after = differences(row.loaded, row.columns())
        if after:
            with self.batch() as batch:
                columns = tuple(sorted({part.partition(".")[0] for part in after}))
                batch.changed[type(row), columns].append(row)
            row.loaded = row.columns()
            self._record(row, before, after)
        return None

    def add_all(self, rows: Sequence[Row]) -> None:
        with self.batch() as batch:
            for row in rows:
                batch.new[type(row)].append(row)
        for row in rows:
            row.loaded = row.columns()
            self._record(row, None, whole(row) if row.edited else {})

    def delete(self, row: Row) -> None:
        """Delete a row's dependants this way first: undo cannot bring back a cascade."""
        self._record(row, whole(row), None)
        with self.batch() as batch:
            batch.gone[type(row)].append(row)

    def _record(self, row: Row, before: Parts | None, after: Parts | None) -> None:
        model = row._meta.label_lower
        self.changes.append(Change(model=model, id=row.id, before=before, after=after))

    def log_event(
        self,
        topic: str,
        message: Text,
        *,
        subject: str = "",
        detail: Text = "",
        referee_detail: Text = "",
        secret: bool = False,
        reader: str | None = None,
    ) -> None:
        """Add a sentence to history. An action that tells nothing is neither kept nor announced."""
        event = Event(
            campaign=self.campaign,
            topic=topic,
            subject=subject,
            message=to_json(message),
            detail=to_json(detail),
            referee_detail=to_json(referee_detail),
            secret=secret,
            reader_id=reader,
        )
        self.events.append(event)

    def _journal(self, token: str, result: Any) -> None:
        record = Action(
            campaign=self.campaign,
            actor=self.member,
            actor_name=self.member.name,
            changes=self.changes,
            undo=self.undo if self.changes else Undo.NOBODY,
            subjects=len({event.subject for event in self.events} - {""}),
            token=token,
            result=result,
        )
        record.id = insert_numbered(record)
        for event in self.events:
            event.action_id = record.id
        insert(self.events)
        announce(self.campaign, self.events)


def action(
    undo: Undo = Undo.OWN, *, while_archived: bool = False
) -> Callable[[Callable[Concatenate[Act, P], R]], Callable[Concatenate[Member | Act, P], R]]:
    """Make a service of a function that takes an `Act`, and returns None or plain JSON.

    Called with a member, the service is one transaction and one action in the journal. Called
    with an `Act`, it is a step of that larger action.
    """

    def decorate(
        apply: Callable[Concatenate[Act, P], R],
    ) -> Callable[Concatenate[Member | Act, P], R]:
        @wraps(apply)
        def service(by: Member | Act, /, *args: P.args, **kwargs: P.kwargs) -> R:
            if isinstance(by, Act):
                return apply(by, *args, **kwargs)
            with transaction.atomic():
                act = Act(_locked(by), undo)
                if by.token and (results := _results(act.campaign.id, by.token)):
                    return cast(R, results[0])
                if act.campaign.archived and not while_archived:
                    raise Refusal(Message("This campaign is archived, so nothing in it changes."))
                try:
                    result = apply(act, *args, **kwargs)
                except ValidationError as error:
                    raise beyond_limits(error) from error
                if act.events:
                    act._journal(by.token, result)
            by.campaign = act.campaign
            return result

        return service

    return decorate


def _locked(member: Member) -> Member:
    """The member as they are once the campaign's lock is held, which may be: removed."""
    campaigns, seats = _lock(member.campaign_id), _seats(member.id)
    if not campaigns or not seats or seats[0].user_id != member.user_id:
        raise Http404
    campaign, fresh = campaigns[0], seats[0]
    if (fresh.role, fresh.is_owner) != (member.role, member.is_owner):
        raise PermissionDenied(Message("Your role has changed. Reload the page."))
    fresh.campaign = campaign
    return fresh


@compiled
def _lock(campaign_id: str) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(id=campaign_id)


@compiled
def _seats(member_id: str) -> QuerySet[Member]:
    return Member.objects.filter(id=member_id)


@compiled
def _results(campaign_id: str, token: str) -> QuerySet[Action, Any]:
    # The condition of the index on tokens. A kept plan can use that only if it is written out.
    earlier = Action.objects.filter(campaign=campaign_id, token=token).exclude(
        token=RawSQL("''", ())
    )
    return earlier.values_list("result", flat=True)


def beyond_limits(error: ValidationError) -> Refusal:
    where, why = fault_in(error)
    return Refusal(Message("That is past a limit ({where}: {why}).", where=where, why=why))
