from base64 import b64decode

from campaigns.models import Member
from characters.models import Character, Status
from characters.profile.models import Portrait, ShareLink
from rules.library import Entry
from rules.system import AnySheet


def image_of(character: Character) -> bytes | None:
    if not character.portrait:
        return None
    row = Portrait.objects.filter(id=character.portrait, character_id=character.id).first()
    return b64decode(row.image) if row else None


def link_to(character: Character) -> ShareLink | None:
    return working_link(character=character)


def working_link(**which: object) -> ShareLink | None:
    links = ShareLink.objects.select_related("maker", "character__campaign").filter(**which)
    link = links.defer("character__private_notes", "character__referee_notes").first()
    return link if link and link.works else None


def needs_replacement(member: Member, character: Character) -> bool:
    """Whether this is the member's own dead character, and they have begun no other."""
    if character.status != Status.DEAD or character.player_id != member.id:
        return False
    others = member.characters.filter(status__in=[Status.ACTIVE, Status.DRAFT])
    return member.may_write and not others.exists()


def giveable(sheet: AnySheet) -> list[Entry]:
    """What the referee can give outright. A gift has no subject, and the sheet names it."""
    free = {held.entry.key for held in sheet.holdings if held.giver or held.given}
    return [
        entry
        for entry in sheet.library.values()
        if entry.role == "picked"
        and entry.approved
        and not (entry.hidden or entry.held_by_everyone or entry.key in free)
        and not entry.subject_fault("")
    ]
