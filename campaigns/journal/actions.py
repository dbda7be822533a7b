"""Every write to a campaign is an action: lock, reload, authorise, apply, journal, announce."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from copy import copy
from enum import Enum
from functools import cache, reduce, wraps
from operator import or_
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import Http404
from pydantic import ValidationError

from campaigns.access import READ_ONLY
from campaigns.journal.audiences import EVERYONE, Audience
from campaigns.journal.batches import Batch, in_chunks
from campaigns.journal.changes import Change, as_json, change_of
from campaigns.journal.documents import VERSION
from campaigns.journal.events import Sentence
from campaigns.journal.models import Action, Event, Undo
from campaigns.journal.selectors import carry_lines_over
from campaigns.live.announcing import send
from campaigns.live.hub import FOR_REFEREES, Nudge
from campaigns.models import EVERY_MODEL, STAMPS, TALK, Campaign, Member, whisper_count
from campaigns.quota import check_quota
from campaigns.rows import Columns, Row, Write, new_id
from campaigns.shared_reads import carry_rows_over, until_written
from rules.messages import Message, Refusal, Text, to_json
from rules.records import fault_in

P = ParamSpec("P")
R = TypeVar("R")

SEATS_A_NUDGE = 200  # PostgreSQL carries 8,000 bytes in one
MOST_TOPICS = 12
NARROW = ("play", "roll")  # the events that show only on their subjects' sheets, and in logs
ROUTINE = (*NARROW, "xp", "gear")  # these change no seat. Like the world, they write only `Row`s


class Who(Enum):
    """Who may do an action. Each includes those below it."""

    MEMBER = "member"
    PLAYER = "player"
    REFEREE = "referee"
    OWNER = "owner"

    def check(self, member: Member) -> None:
        if self is Who.PLAYER and not member.plays:
            raise PermissionDenied(Message("Spectators can watch, but change nothing."))
        if self in (Who.REFEREE, Who.OWNER) and not member.is_referee:
            raise PermissionDenied(Message("Only a referee can do that."))
        if self is Who.OWNER and not member.is_owner:
            raise PermissionDenied(Message("Only the campaign's owner can do that."))


class Act:
    """An action under way, with its campaign locked and freshly loaded."""

    def __init__(self, member: Member, undo: Undo) -> None:
        self.member = member
        self.campaign = member.campaign
        self.name = member.name  # that history gives it
        self.undo = undo
        self.changes: list[Change] = []
        self.events: list[Event] = []
        self.reverts: Action | None = None
        self.refreshes_pages = False
        self.asks_referees = False  # it may raise or settle a prompt, on whatever page they are
        self.changes_texts = False  # in some way that its rows do not show
        self._with_new_texts: set[str] = set()  # models
        self._keeps_texts = False
        self._writes: list[Write] = []
        self._unlogged: set[Audience] = set()
        self._topics: list[set[str] | None] = []  # of each change
        self._earlier: list[Act] = []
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

    @contextmanager
    def keeping_texts(self, kept: bool) -> Iterator[None]:
        """If `kept`, the rows written within keep their names, texts and audiences."""
        before, self._keeps_texts = self._keeps_texts, kept
        try:
            yield
        finally:
            self._keeps_texts = before

    def _record(self, row: Row, before: Columns | None, after: Columns | None) -> None:
        self.changes.append(change_of(type(row), row.id, before, after))
        if not self._keeps_texts and row.changes_texts(self.campaign, before, after):
            self._with_new_texts.add(row._meta.label_lower)
        renewed = row.stamp_names - row.spares(self.campaign, before, after)
        self._writes.append(Write(renewed, row.amendment(self.campaign, before, after)))

    def save(self, row: Row) -> None:
        if row.loaded is None:
            return self.add_all([row])
        before = as_json(row.loaded)
        after = {name: value for name, value in as_json(row.columns()).items() if name in before}
        if columns := tuple(name for name in after if after[name] != before[name]):
            with self.batch() as batch:
                batch.changed[type(row), columns][row.id] = row
            self._topics.append(row.topics(columns))
            row.loaded = row.columns()
            self._record(row, before, after)
        return None

    def add_all(self, rows: Sequence[Row]) -> None:
        with self.batch() as batch:
            for row in rows:
                batch.add(row)
                self._topics.append(row.topics(()))
                row.loaded = row.columns()
                after = as_json(row.loaded) if row.edited else {}
                self._record(row, None, after)

    def delete(self, row: Row) -> None:
        """Delete a row's dependants this way first: undo cannot bring back a cascade."""
        self._record(row, as_json(row.columns()), None)
        with self.batch() as batch:
            batch.gone[type(row)].append(row.id)

    def record_all(self, model: type[Row], changes: list[Change]) -> None:
        """Journal rows that were written as bare columns, since they may be many thousands."""
        self.changes += changes
        self._with_new_texts.add(model._meta.label_lower)
        self._writes.append(Write(model.stamp_names, None))
        model.changed_in(self.campaign)

    def log_event(
        self,
        sentence: Sentence,
        *,
        subject: str = "",
        detail: Text = "",
        referee_detail: Text = "",
        audience: Audience = EVERYONE,
    ) -> None:
        """Add a line to history. An action that logs nothing is not kept, and cannot be undone."""
        if audience.whisper:
            raise ValueError("Referees read the whole journal, so a whisper cannot enter it")
        event = Event(
            campaign_id=self.campaign.id,
            topic=sentence.kind.topic,
            kind=sentence.kind.key,
            data={name: to_json(value) for name, value in sentence.values.items()},
            subject=subject,
            detail=to_json(detail),
            referee_detail=to_json(referee_detail),
            secret=audience.secret,
            readers=sorted(audience.readers),
        )
        self.events.append(event)
        self.changes_texts |= event.topic not in (*ROUTINE, "world")

    def refresh_pages(self) -> None:
        """Refresh everyone's pages with no line in history: a secret move changed what they see."""
        self.refreshes_pages = True

    def announce(self, audience: Audience, *, changes_texts: bool = True) -> None:
        """Refresh this audience's pages for something that history does not keep, such as talk."""
        self._unlogged.add(audience)
        self.changes_texts |= changes_texts

    def concern_everyone(self) -> None:
        """Any page may show what comes of this, whichever rows it changes."""
        self._topics.append(None)

    def topics(self) -> list[str] | None:
        """The characters and seats that it concerns, if a page about anything else is unchanged."""
        told = [event for event in self.events if not event.secret]
        if self._earlier or self.reverts or self.refreshes_pages:
            return None
        if len(self._topics) != len(self.changes) or None in self._topics:
            return None
        if any(event.topic not in NARROW for event in told):
            return None
        if self._unlogged and self.changes_texts:  # each reader sees a mention in their own way
            return None
        named = {event.subject for event in told}.union(*filter(None, self._topics)) - {""}
        if EVERYONE in self._unlogged:  # only its author is offered a message's menu
            named.add(self.member.id)
        if told and not self.member.is_referee:  # a player can undo only their latest action
            named.add(self.member.id)
        if len(named) > MOST_TOPICS:
            return None
        has_secrets = len(told) < len(self.events) or any(each.secret for each in self._unlogged)
        return sorted(named | {FOR_REFEREES} if has_secrets or self.asks_referees else named)

    @property
    def keeps_seats(self) -> bool:
        return bool(self.events) and all(event.topic in ROUTINE for event in self.events)

    def separately(self) -> "Act":
        """For a step that is journalled as an earlier action, and stays when this one is undone."""
        self._earlier.append(Act(self.member, self.undo))
        return self._earlier[-1]

    def finish(self, token: str, result: Any) -> None:
        acts = [*self._earlier, self]
        logged = [act for act in acts if act.events]
        for act in logged:
            act._journal(token if act is logged[-1] else "", result)
        events = [event for act in logged for event in act.events]
        audiences = [event.audience for event in events]
        audiences += [EVERYONE for act in acts if act.refreshes_pages]
        audiences += [each for each in self._unlogged if not each.whisper]
        if self._renew_stamps(acts) and not (audiences or self._unlogged):
            self.campaign.save(update_fields=STAMPS)  # or else they are saved with the counts
        for whisper in (each for each in self._unlogged if each.whisper):
            _announce(self.campaign, whisper, None, reauthorise=False)
        if audiences:
            seats_changed = any(event.topic == "people" for event in events)
            audience = reduce(or_, set(audiences))
            _announce(self.campaign, audience, self.topics(), reauthorise=seats_changed)

    def _renew_stamps(self, acts: list["Act"]) -> bool:
        models = {label for act in acts for label in act._with_new_texts}
        if any(act.changes_texts or act.reverts for act in acts):
            models.add(EVERY_MODEL)
        if models:
            self.campaign.renew_texts(models)
        names = {name for act in acts for write in act._writes for name in write.stamp_names}
        names |= {TALK} if self._unlogged else set()
        self.campaign.model_stamps = self.campaign.model_stamps | dict.fromkeys(names, new_id())
        if outdated := bool(models) or any(act._writes for act in acts):
            self.campaign.stamp = new_id()
        return outdated

    def carry_over(self, before: Campaign) -> None:
        """Once it is finished, amend what this process had read, if it was a routine action."""
        after = self.campaign
        if self._earlier or before.lasting_stamps != after.lasting_stamps:
            return
        carry_rows_over(before, after, self._writes)
        carry_lines_over(before, after, self.events)

    def _journal(self, token: str, result: Any) -> None:
        record = Action.objects.create(
            campaign=self.campaign,
            actor=self.member,
            actor_name=self.name,
            changes=self.changes,
            version=VERSION,
            undo=self.undo if self.changes or self.reverts else Undo.NOBODY,
            subjects=len({event.subject for event in self.events} - {""}),
            reverts=self.reverts,
            refreshes_pages=self.refreshes_pages,
            token=token,
            result=result,
        )
        for event in self.events:
            event.action = record
        Event.objects.bulk_create(self.events)


def _announce(
    campaign: Campaign, audience: Audience, topics: list[str] | None, *, reauthorise: bool
) -> None:
    """Count the change for its audience alone, and nudge their pages once it is committed."""
    keys = map(whisper_count, audience.readers) if audience.whisper else audience.readers
    private = {key: campaign.private_changes.get(key, 0) + 1 for key in keys}
    campaign.changes += not audience.secret
    campaign.secret_changes += audience.secret and not audience.whisper
    campaign.private_changes = campaign.private_changes | private
    campaign.stamp = new_id()
    counts = ("changes", "secret_changes", "private_changes")
    campaign.save(update_fields=[*counts, *STAMPS])
    nudge = Nudge(campaign.id, campaign.changes, campaign.secret_changes, reauthorise)
    if audience.secret:  # a whisper has no topic, which would colour the referees' next nudge
        topics = [] if audience.whisper else [FOR_REFEREES]
    nudge = nudge._replace(topics=topics)
    for seats in list(in_chunks(private, SEATS_A_NUDGE)) or [[]]:
        send(nudge._replace(private_changes={seat: private[seat] for seat in seats}))


# Every action, with who may do it.
ACTIONS: dict[Callable[..., Any], Who] = {}


def action(
    who: Who, undo: Undo | None = None, *, while_read_only: bool = False
) -> Callable[[Callable[Concatenate[Act, P], R]], Callable[Concatenate[Member | Act, P], R]]:
    """Make a service of a function that takes an `Act`, and returns None or plain JSON.

    Called with a member, the service checks their role, and is one transaction and one action in
    the journal. Called with an `Act`, it is a step of that larger action, which answers for it.
    Unless `undo` says otherwise, whoever may do the action may undo it. A campaign that is
    archived or over its quota refuses it, unless it may run `while_read_only`.
    """
    undone_by = undo or (Undo.REFEREE if who in (Who.REFEREE, Who.OWNER) else Undo.OWN)

    def decorate(
        apply: Callable[Concatenate[Act, P], R],
    ) -> Callable[Concatenate[Member | Act, P], R]:
        @wraps(apply)
        def service(by: Member | Act, /, *args: P.args, **kwargs: P.kwargs) -> R:
            if isinstance(by, Act):
                return apply(by, *args, **kwargs)
            by.afterwards, stands_alone = None, not connection.in_atomic_block
            with transaction.atomic():
                act = Act(_locked(by), undone_by)
                if by.token and (results := _results_of(by)):
                    return cast(R, results[0])
                who.check(act.member)
                if act.campaign.archived and not while_read_only:
                    raise Refusal(Message("This campaign is archived, so nothing in it changes."))
                if act.campaign.over_quota and not while_read_only:
                    check_quota(act.campaign)
                before = copy(act.campaign)
                try:
                    with until_written(act.campaign) if stands_alone else nullcontext():
                        result = apply(act, *args, **kwargs)
                except ValidationError as error:
                    raise beyond_limits(error) from error
                act.finish(by.token, result)
                if stands_alone:
                    act.carry_over(before)
            by.campaign, by.afterwards = act.campaign, act.member if act.keeps_seats else None
            return result

        ACTIONS[service] = who
        return service

    return decorate


def _locked(member: Member) -> Member:
    """The member as they are once the campaign's lock is held. They may have been removed."""
    if member.watched:
        raise PermissionDenied(READ_ONLY)
    was_fresh, member.is_fresh = member.is_fresh, False
    try:
        if was_fresh and _lock_if_unchanged(member.campaign):
            campaign, fresh = member.campaign.as_loaded(), member.as_loaded()
        else:
            campaign = Campaign.objects.select_for_update().get(id=member.campaign_id)
            fresh = Member.objects.get(id=member.id, user=member.user_id)
    except ObjectDoesNotExist:
        raise Http404 from None
    if (fresh.role, fresh.is_owner) != (member.role, member.is_owner):
        raise PermissionDenied(Message("Your role has changed. Reload the page."))
    fresh.campaign, fresh.token = campaign, member.token
    return fresh


def _lock_if_unchanged(campaign: Campaign) -> bool:
    """Whatever changes a campaign or a seat renews its `stamp`."""
    return bool(_locks().filter(id=campaign.id, stamp=campaign.stamp))


@cache
def _locks() -> QuerySet[Campaign, str]:
    return Campaign.objects.select_for_update().values_list("id", flat=True)


def _results_of(member: Member) -> list[Any]:
    return list(_results().filter(campaign=member.campaign_id, token=member.token))


@cache
def _results() -> QuerySet[Action, Any]:
    # The index on tokens leaves out the empty ones, and SQLite uses it only if the query does too.
    return Action.objects.exclude(token="").values_list("result", flat=True)


def beyond_limits(error: ValidationError) -> Refusal:
    where, why = fault_in(error)
    return Refusal(Message("That is past a limit ({where}: {why}).", where=where, why=why))
