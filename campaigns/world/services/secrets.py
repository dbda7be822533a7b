"""A page's secrets. History never holds their text, so that Undo takes a reveal back whole."""

from campaigns.core.optional_writes import optional_write
from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import Audience
from campaigns.journal.changes import Change, as_json, reverted
from campaigns.journal.events import EventKind
from campaigns.models import Member, Role
from campaigns.world.mentions.reading import editable
from campaigns.world.models import LONGEST_SECRET, MOST_SECRETS, Secret
from campaigns.world.selectors import page_for, secret_for
from campaigns.world.services.mentions import store_mentions
from campaigns.world.services.pages import hide, reader_of, reveal, sheet_of
from rules.messages import Message, Refusal

ADDED = EventKind("world.secret_added", "A secret was added to {title}")
EDITED = EventKind("world.secret_edited", "A secret of {title} was edited")
REVEALED = EventKind("world.secret_revealed", "A secret of {title} was revealed")
REVEALED_TO = EventKind("world.secret_revealed_to", "A secret of {title} was revealed to {name}")
HIDDEN = EventKind("world.secret_hidden", "A secret of {title} was hidden again")
DELETED = EventKind("world.secret_deleted", "A secret of {title} was deleted")
# For those who know a secret, but not its page.
TOLD = EventKind("world.secret_told", "A secret was revealed")
TOLD_TO = EventKind("world.secret_told_to", "A secret was revealed to {name}")
CHANGED = EventKind("world.secret_changed", "A revealed secret was changed")


@action(Who.REFEREE)
def add_secret(act: Act, page_id: str, typed: str) -> str:
    page = page_for(act.member, page_id)
    if page.secrets.count() >= MOST_SECRETS:
        raise Refusal(Message("A page holds at most {n} secrets.", n=MOST_SECRETS))
    secret = Secret(page=page, text=store_mentions(act, typed, longest=LONGEST_SECRET))
    act.save(secret)
    _log(act, ADDED, secret, secret.audience)
    return secret.id


@action(Who.REFEREE)
def edit_secret(act: Act, secret_id: str, typed: str, version: str) -> None:
    secret = secret_for(act.member, secret_id)
    stored = secret.text
    secret.text = store_mentions(act, typed, stored, longest=LONGEST_SECRET)
    saved = editable(stored, act.member)
    check_version(version, stored, secret.text, lambda: [(Message("Secret"), saved, typed)])
    if secret.text != stored:
        act.save(secret)
        _log(act, EDITED, secret, secret.audience)


@action(Who.REFEREE)
def reveal_secret(act: Act, secret_id: str, to: str = "") -> None:
    """Reveal a secret to everyone, or to the member whose id is `to`.

    Its page stays as hidden as it was.
    """
    secret, reader = secret_for(act.member, secret_id), reader_of(act, to)
    knew = secret.readers
    if not (told := reveal(act, secret, reader)):
        return
    _notify_new_readers(act, secret, knew)
    page = secret.page
    named = _all_see_the_page(secret, told)
    about = {"title": page.title, "page": page.id} if named else {}
    if reader:
        sentence = (REVEALED_TO if named else TOLD_TO)(name=reader.name, **about)
    else:
        sentence = (REVEALED if named else TOLD)(**about)
    subject = (sheet_of(reader) if reader else "") or (page.id if named else "")
    act.log_event(
        sentence, subject=subject, referee_detail="" if named else page.title, audience=told
    )


@action(Who.REFEREE)
def hide_secret(act: Act, secret_id: str) -> None:
    secret = secret_for(act.member, secret_id)
    if knew := hide(act, secret):
        _log(act, HIDDEN, secret, knew)


@action(Who.REFEREE)
def delete_secret(act: Act, secret_id: str) -> None:
    secret = secret_for(act.member, secret_id)
    act.delete(secret)
    _log(act, DELETED, secret, secret.audience)


def notify_after_reversal(act: Act) -> None:
    """Redoing a reveal, or undoing Hide again, gives the same notice as a reveal does."""
    for change in act.changes:
        if change["model"] == Secret._meta.label_lower and _is_edit(change):
            secret = Secret.objects.get(id=change["id"])
            before = reverted(as_json(secret.columns()), change)
            if before and before["hidden"]:
                _notify_new_readers(act, secret, before["readers"])


def _is_edit(change: Change) -> bool:
    return change["before"] is not None and change["after"] is not None


def _notify_new_readers(act: Act, secret: Secret, knew: list[str]) -> None:
    others = act.campaign.members.exclude(role=Role.REFEREE).exclude(id__in=knew)
    told = others.filter(id__in=secret.readers) if secret.hidden else others
    told.update(unread_secret=secret.id)


def mark_secret_read(member: Member) -> None:
    """Clear the member's notice. Call it from a page that shows them that secret."""
    if member.unread_secret and not member.watched:
        with optional_write():
            unread = Member.objects.filter(id=member.id, unread_secret=member.unread_secret)
            unread.update(unread_secret="")
        member.unread_secret = ""


def _log(act: Act, kind: EventKind, secret: Secret, audience: Audience) -> None:
    page = secret.page
    if _all_see_the_page(secret, audience):
        act.log_event(kind(title=page.title), subject=page.id, audience=audience)
    else:
        act.log_event(CHANGED(), referee_detail=kind(title=page.title), audience=audience)


def _all_see_the_page(secret: Secret, audience: Audience) -> bool:
    return (secret.page.audience | audience) == secret.page.audience
