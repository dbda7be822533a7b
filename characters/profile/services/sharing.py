"""Share links: one sheet, read-only, for whoever has the address."""

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from characters.access import editable_character
from characters.profile.models import ShareLink
from characters.profile.selectors import link_to

SHARED = EventKind("build.shared", "{name}'s sheet is shared by link")
REVOKED = EventKind("build.share_revoked", "The link to {name}'s sheet was revoked")


@action(Who.PLAYER, Undo.NOBODY, while_read_only=True)
def share(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if link_to(character) is None:
        ShareLink.objects.filter(character=character).delete()
        ShareLink.objects.create(character=character, maker=act.member)
        act.log_event(SHARED(name=character.title), subject=character.id)


@action(Who.PLAYER, Undo.NOBODY, while_read_only=True)
def revoke(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    deleted, _ = ShareLink.objects.filter(character=character).delete()
    if deleted:
        act.log_event(REVOKED(name=character.title), subject=character.id)
