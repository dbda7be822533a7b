"""Undo and Redo. Each reverts whichever came last: the action, or its latest undo or redo."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.journal.actions import Act
from campaigns.journal.changes import Change, upgraded
from campaigns.journal.diffs import value_at
from campaigns.journal.events import OF_IMPORT, TOPICS, EventKind, tells_of_import
from campaigns.journal.models import Action, Event, Undo
from campaigns.journal.reverting import Blocked, revert
from campaigns.journal.selectors import headline, latest_action_by
from campaigns.models import Member, Role
from rules.messages import Message, Refusal

MOST_REPEATED = 250  # more than a session's end, with the largest party

UNDONE = {topic: EventKind(f"{topic}.undone", "Undone: {what}") for topic in TOPICS}
REDONE = {topic: EventKind(f"{topic}.redone", "Redone: {what}") for topic in TOPICS}


def reverse(act: Act, action_id: int, *, redo: bool = False) -> None:
    actions = act.campaign.actions.defer("changes")  # an import's are megabytes
    original = get_object_or_404(actions, id=action_id)
    last = original.reversals.defer("changes").filter(undone=False).first() or original
    _check_allowed(act.member, original, last, redo=redo)
    try:
        revert(act, _changes_of(Action.objects.get(id=last.id)))
    except Blocked as blocked:
        raise cannot(_whose_change(act.member, last, blocked), redo=redo) from None

    Action.objects.filter(id=original.id).update(undone=not redo)
    original.reversals.filter(undone=False).update(undone=True)
    act.reverts, act.undo = original, Undo(original.undo)
    act.refreshes_pages = original.refreshes_pages
    for event in _events_to_repeat(original):
        kind = (REDONE if redo else UNDONE)[event.topic]
        mark = {OF_IMPORT: 1} if tells_of_import(event.kind, event.data) else {}
        sentence = kind(what=event.sentence, **mark)
        act.log_event(sentence, subject=event.subject, audience=event.audience)


def _events_to_repeat(original: Action) -> QuerySet[Event]:
    """All of them or, for something as long as an import, the last that each audience read."""
    events = original.events.order_by("id")
    rows = events.values_list("id", "secret", "readers")
    if len(rows) <= MOST_REPEATED:
        return events
    return events.filter(id__in={(secret, *readers): id for id, secret, readers in rows}.values())


def cannot(reason: Message | str, *, redo: bool) -> Refusal:
    if redo:
        return Refusal(Message("That cannot be redone now. {reason}", reason=reason))
    return Refusal(Message("That cannot be undone now. {reason}", reason=reason))


def _check_allowed(member: Member, original: Action, last: Action, *, redo: bool) -> None:
    own = original.actor_id == member.id and original.undo == Undo.OWN
    if not member.is_referee and not own:
        raise PermissionDenied(Message("Only a referee can undo that."))
    if original.undone and not redo:
        raise Refusal(Message("That is already undone."))
    if redo and not original.undone:
        raise Refusal(Message("That is not undone, so there is nothing to redo."))
    if redo and last == original:  # its undo is from before there was Redo
        raise Refusal(Message("That cannot be redone."))
    if original.undo == Undo.NOBODY or original.reverts_id:
        raise Refusal(Message("That cannot be undone."))
    if not member.is_referee and latest_action_by(member).first() not in (original.id, last.id):
        if redo:
            raise Refusal(Message("You can redo only what you have just undone. Ask the referee."))
        raise Refusal(Message("You can undo only the last thing that you did. Ask the referee."))
    if redo and not member.is_referee and _referee_acted_since(member, last):
        raise Refusal(Message("The referee has done something since. Do it again, or ask them."))


def _referee_acted_since(member: Member, undo: Action) -> bool:
    """A redo checks no rule, and a referee may have begun a fight or changed a price."""
    later = Event.objects.visible_to(member).filter(action__gt=undo.id)
    return later.filter(action__actor__role=Role.REFEREE).exists()


def _changes_of(record: Action) -> list[Change]:
    return [upgraded(change, record.version) for change in record.changes]


def _whose_change(member: Member, record: Action, blocked: Blocked) -> Message:
    """Names the latest action in the way, unless it is a secret from this member."""
    later = member.campaign.actions.filter(id__gt=record.id, undone=False)
    later = later.exclude(reverts__gt=record.id, reverts__undone=True)  # these cancel out
    later = later.filter(changes__icontains=blocked.id or blocked.model).order_by("-id")
    for other in later.iterator(chunk_size=20):
        in_the_way = any(_touches(change, blocked) for change in _changes_of(other))
        if in_the_way and (what := headline(member, other.id)):
            return Message(
                "A later change by {name} is in the way: “{what}”.",
                name=other.actor_name,
                what=what,
            )
    return Message("What it changed has changed again since.")


def _touches(change: Change, blocked: Blocked) -> bool:
    if change["model"] != blocked.model or blocked.id not in ("", change["id"]):
        return False
    return bool(value_at(change["before"], blocked.path) != value_at(change["after"], blocked.path))
