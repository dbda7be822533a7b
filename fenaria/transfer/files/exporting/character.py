from pydantic_core import to_json

from campaigns.core.wording import render_message
from campaigns.journal.models import Event
from campaigns.library.cache import library_of
from campaigns.models import Member
from campaigns.sessions.models import GameSession
from campaigns.world.mentions.reading import Reader
from characters.models import Character
from characters.profile.models import Portrait
from fenaria.transfer.files import records
from fenaria.transfer.files.exporting import parts
from fenaria.transfer.files.exporting.rows import Json, streamed
from fenaria.transfer.files.exporting.texts import with_texts
from rules.library import mentioned_in


def character_file(member: Member, character: Character) -> bytes:
    with parts.one_moment(member):
        contents, texts = _contents(member, character), list[str]()
        with_texts(contents, texts.append)
        # What it mentions stays with the campaign.
        return to_json(with_texts(contents, Reader(member, texts).plain), indent=1)


def _contents(member: Member, character: Character) -> Json:
    campaign = member.campaign
    (row,) = streamed(records.CharacterExport, Character.objects.filter(id=character.id))
    library, used = library_of(campaign), parts.uses(campaign, [row])
    masks = parts.masks_for(member, used)
    rules = mentioned_in(campaign.house_rules) | {entry.key for entry in library.automatic}
    needed = (used.named | used.held | rules) - (masks.secret if masks else set())
    entries = parts.readable(library.with_dependencies(needed), masks)
    awards = streamed(records.AwardExport, character.awards.order_by("created", "id"))
    image = Portrait.objects.filter(character=character).values_list("image", flat=True).first()
    own = parts.exported_character(member, row, list(awards), masks)
    played = GameSession.objects.filter(awards__character=character)
    return parts.heading("character", campaign, render_message(character.title)) | {
        "house": parts.exported_house_rules(campaign, masks),
        "characters": [own | {"player_id": None, "image": image or ""}],
        "entries": parts.exported_entries(entries, proposers=False),
        "sessions": [each | {"recap": ""} for each in streamed(records.SessionExport, played)],
        "history": _history(member, character),
    }


def _history(member: Member, character: Character) -> list[Json]:
    """The character's history, without the ids of seats, which stay with the campaign."""
    events = Event.objects.visible_to(member).filter(subject=character.id)
    return [
        action | {"actor_id": None, "events": [each | {"readers": []} for each in action["events"]]}
        for action in parts.exported_history(member, events)
    ]
