"""Keeping a sheet as it stands, and reading it back after its library has moved on."""

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.sessions.models import GameSession
from characters.advancement.models import Snapshot
from characters.models import Character
from rules.library import Library


def snapshot_of(character: Character, session: GameSession) -> Snapshot:
    sheet = character.sheet
    entries = sheet.library.with_dependencies(sheet.uses())
    return Snapshot(
        character=character,
        session=session,
        name=character.name,
        status=character.status,
        xp=character.xp,
        build=character.build,
        state=character.state,
        house=sheet.house_rules.stored(),
        entries=[[entry.kind, entry.stored()] for entry in entries],
    )


def nearest_snapshot(character: Character, session: GameSession) -> Snapshot | None:
    """The session's own or, for a session that was recorded later, the last one before it."""
    by_then = character.snapshots.filter(Q(session=session) | Q(session__in=session.earlier()))
    return by_then.select_related("session").order_by("session").last()


def as_it_stood(snapshot: Snapshot, campaign: Campaign) -> Character:
    """A character to be read and never saved. It has no story and no notes."""
    system = campaign.system
    entries = (system.kinds[kind].model_validate(stored) for kind, stored in snapshot.entries)
    character = Character(
        id=snapshot.character_id, campaign=campaign, name=snapshot.name, status=snapshot.status
    )
    character.xp = snapshot.xp
    character.sheet = system.evaluate(
        system.build.model_validate(snapshot.build),
        system.state.model_validate(snapshot.state),
        snapshot.xp,
        Library(entries, system.labels),
        system.house_rules.model_validate(snapshot.house),
    )
    return character
