"""Keeping a sheet as it stands, and reading it back after its library has moved on."""

from collections.abc import Iterable
from functools import cache

from django.db.models import Q, Sum

from campaigns.library.cache import library_of
from campaigns.models import Campaign
from campaigns.sessions.ledger.models import Award, Snapshot
from campaigns.sessions.models import GameSession
from characters.models import Character
from rules.library import Library


def snapshots_of(characters: Iterable[Character], session: GameSession) -> list[Snapshot]:
    library, house = library_of(session.campaign), session.campaign.house_rules.to_json()
    stored = cache(lambda key: [library[key].kind, library[key].to_json()])  # a party shares many
    return [
        Snapshot(
            character=each,
            session=session,
            name=each.name,
            status=each.status,
            xp=each.xp,
            build=each.build,
            state=each.state,
            house=house,
            entries=[stored(entry.key) for entry in library.with_dependencies(each.sheet.uses())],
        )
        for each in characters
    ]


def nearest_snapshot(character: Character, session: GameSession) -> Snapshot | None:
    """The session's own or, for a session that was recorded later, the last one before it."""
    by_then = character.snapshots.filter(Q(session=session) | Q(session__in=session.earlier()))
    return by_then.select_related("session").order_by("session").last()


def ledger_xp_at(snapshot: Snapshot) -> int:
    """What the ledger now says that the character had when the snapshot was taken."""
    session = snapshot.session
    by_then = (
        Q(session=session)
        | Q(session__in=session.earlier())
        | Q(session=None, created__lte=session.created)
    )
    awards = Award.objects.filter(by_then, character=snapshot.character_id)
    total: int = awards.aggregate(total=Sum("xp", default=0))["total"]
    return total


def as_it_stood(snapshot: Snapshot, campaign: Campaign) -> Character:
    """A character to be read and never saved. It has no story and no notes."""
    system = campaign.system
    entries = (system.kinds[kind].model_validate(stored) for kind, stored in snapshot.entries)
    character = Character(
        id=snapshot.character_id,
        campaign=campaign,
        name=snapshot.name,
        status=snapshot.status,
        build=snapshot.build,
        colour=snapshot.character.colour,
        emblem=snapshot.character.emblem,
    )
    character.xp = snapshot.xp
    character.sheet = system.evaluate(
        system.build.model_validate(snapshot.build),
        system.state.model_validate(snapshot.state),
        snapshot.xp,
        Library(entries, system.labels).in_force,
        system.house_rules.model_validate(snapshot.house),
    )
    return character
