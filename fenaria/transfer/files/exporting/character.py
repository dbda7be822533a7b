from django.db import transaction
from django.db.models import QuerySet
from pydantic_core import to_json

from campaigns.core.wording import render_message
from campaigns.journal.models import Action, Event
from campaigns.journal.selectors import visible_to
from campaigns.library.cache import library_of
from campaigns.models import Member
from campaigns.sessions.ledger.models import Award
from campaigns.sessions.models import GameSession
from characters.models import Character
from characters.profile.models import Portrait
from fenaria.transfer.files import records
from fenaria.transfer.files.exporting import parts
from fenaria.transfer.files.exporting.rows import Json, at_once


def _told(campaign_id: str, member_id: str, character_id: str, *, role: str) -> QuerySet[Event]:
    reader = Member(id=member_id, campaign_id=campaign_id, role=role)
    return visible_to(reader).filter(subject=character_id).order_by("action_id", "id")


_character = at_once(records.CharacterExport, Character, lambda id: Character.objects.filter(id=id))
_portraits = at_once(
    records.CharacterExport, Portrait, lambda id: Portrait.objects.filter(character=id)
)
_awards = at_once(
    records.AwardExport,
    Award,
    lambda id: Award.objects.filter(character=id).order_by("created", "id"),
)
_sessions = at_once(
    records.SessionExport, GameSession, lambda id: GameSession.objects.filter(awards__character=id)
)
_events = at_once(records.EventExport, Event, _told, "action_id")
_actions = at_once(
    records.ActionExport, Action, lambda *ids, role: parts.actions_of(_told(*ids, role=role))
)


@transaction.atomic
def character_file(member: Member, character: Character) -> bytes:
    campaign = parts.held_still(member)
    (row,) = _character(character.id)
    built, carried = parts.uses(campaign, [row])
    used = library_of(campaign).with_dependencies(built | carried)
    entries, masks = parts.readable(member, used, built, carried)
    own = parts.exported_character(member, row, _awards(row["id"]), _portraits(row["id"]), masks)
    file = parts.heading("character", campaign, render_message(character.title)) | {
        "house": campaign.house_rules.to_json(),
        "characters": [own | {"player_id": None}],
        "entries": parts.exported_entries(entries, proposers=False),
        "sessions": [session | {"recap": ""} for session in _sessions(character.id)],
        "history": _history(member, character),
    }
    return to_json(file, indent=1)


def _history(member: Member, character: Character) -> list[Json]:
    """Without the seats, which stay with the campaign."""
    ids = (member.campaign_id, member.id, character.id)
    actions, events = _actions(*ids, role=member.role), _events(*ids, role=member.role)
    for action in actions:
        action["actor_id"] = None
    for event in events:
        event["reader_id"] = None
    return list(parts.exported_history(member, actions, events))
