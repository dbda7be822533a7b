"""Share links: one sheet, read-only, for whoever has the address."""

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from characters.access import editable_character
from characters.profile.models import ShareLink
from characters.profile.selectors import link_to
from rules.messages import Message


@action(Undo.NOBODY, while_archived=True)
def share(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if link_to(character) is None:
        ShareLink.objects.filter(character=character).delete()
        ShareLink.objects.create(character=character, maker=act.member)
        message = Message("{name}'s sheet is shared by link", name=character.title)
        act.log_event("build", message, subject=character.id)


@action(Undo.NOBODY, while_archived=True)
def revoke(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    deleted, _ = ShareLink.objects.filter(character=character).delete()
    if deleted:
        message = Message("The link to {name}'s sheet was revoked", name=character.title)
        act.log_event("build", message, subject=character.id)
