"""What a file holds. The published schema is generated from these records.

Ids join the parts of one file, and are all replaced on import. A field that a model also has
bears the same name there, which is how exporting and restoring find it.
"""

from collections.abc import Sequence
from datetime import date
from functools import cache, cached_property, reduce
from operator import or_
from typing import Annotated, Any, Generic, Literal, TypeAlias, TypeVar, cast

from pydantic import (
    Field,
    NonNegativeInt,
    StringConstraints,
    TypeAdapter,
    ValidationInfo,
    create_model,
    field_validator,
)

from campaigns.games import GAMES
from campaigns.journal.documents import VERSION
from campaigns.library.services.entries import MOST_ENTRIES
from campaigns.models import LONGEST_PITCH, Role
from campaigns.rows import new_id
from campaigns.sessions.details import EARLIEST
from campaigns.sessions.ledger.models import MOST_XP
from campaigns.sessions.models import LONGEST_TITLE, MOST_SESSIONS
from campaigns.table.models import MOST_BEASTS, MOST_ENCOUNTERS, MOST_NPCS
from campaigns.world.models import MOST_PAGES
from campaigns.world.pictures.models import MOST_PICTURES
from characters.models import LONGEST_AGE, MOST_CHARACTERS, Status
from fenaria.transfer.files.fields import MOST_SEATS, Colour, Id, Moment, Seats, Story
from fenaria.transfer.files.planning_records import (
    PlanLineExport,
    PlannedSessionExport,
    RecapNoteExport,
)
from fenaria.transfer.files.sentences import Sentence, check_event
from fenaria.transfer.files.talk_records import MessageExport
from fenaria.transfer.files.world_records import PageExport, PictureExport, PinExport
from rules.belongings import Belongings
from rules.library import Entry
from rules.npcs import BaseFight, BaseNpc
from rules.records import Emblem, Key, Line, Name, Record
from rules.sheets import B, H, S

FORMAT = "fenaria"
MOST_TOTAL_XP = 999_999
# Undo can take a campaign past its limits, and its file must still import.
MOST_FILED_PAGES, MOST_FILED_PICTURES = 2 * MOST_PAGES, 2 * MOST_PICTURES

K = TypeVar("K", bound=Entry)
E = TypeVar("E", bound="EntryExport[Any]")
F = TypeVar("F", bound=BaseFight)
N = TypeVar("N", bound=BaseNpc)

Kind = Literal["character", "pack", "campaign"]
Xp = Annotated[int, Field(ge=-MOST_XP, le=MOST_XP)]


class RevisionExport(Record, Generic[K]):
    definition: K
    replaced: Moment
    replaced_by: Name = ""


class EntryExport(Record, Generic[K]):
    kind: str
    definition: K
    note: Line = ""
    revisions: tuple[RevisionExport[K], ...] = ()


class SeatExport(Record):
    id: Id
    name: Name
    role: Role
    joined: Moment


class SessionExport(Record):
    id: Id
    date: Annotated[date, Field(ge=EARLIEST, le=date(2200, 1, 1))]
    title: Annotated[str, StringConstraints(max_length=LONGEST_TITLE)] = ""
    recap: Story = ""
    created: Moment


class AwardExport(Record):
    """An award of XP. One with no session is an adjustment."""

    session_id: Id | None = None
    xp: Xp
    note: Line = ""
    brought_in: bool = False
    created: Moment


class CorrectionExport(Record):
    session_id: Id
    old: Xp | None
    new: Xp | None
    reason: Line = ""
    by: Name = ""
    created: Moment


class SnapshotExport(Record, Generic[B, S, H]):
    """A sheet as it stood when a session ended. `entries` are places in `past_entries`.

    A character's first is whole. A later one leaves out each part that has not changed.
    """

    session_id: Id
    name: Name | None = None
    status: Status | None = None
    xp: Annotated[int, Field(ge=-MOST_TOTAL_XP, le=MOST_TOTAL_XP)] | None = None
    build: B | None = None
    state: S | None = None
    house: H | None = None
    entries: Annotated[tuple[NonNegativeInt, ...], Field(max_length=MOST_ENTRIES)] | None = None


class RebuildExport(Record, Generic[B]):
    """A player's request to change a finished build."""

    build: B
    basis: Key
    reason: Line = ""
    returned: bool = False
    note: Line = ""


class CharacterExport(Record, Generic[B, S, H]):
    id: Id
    player_id: Id | None = None
    status: Status
    created: Moment
    away: bool = False  # from tonight's table
    name: Name
    colour: Colour = ""
    emblem: Emblem = ""
    age: Annotated[str, StringConstraints(max_length=LONGEST_AGE)] = ""
    appearance: Story = ""
    biography: Story = ""
    private_notes: Story = ""
    referee_notes: Story = ""
    build: B
    state: S
    claimed_xp: Annotated[int, Field(ge=0, le=MOST_TOTAL_XP)] = 0
    image: Annotated[str, Field(max_length=500_000, description="The portrait, in base64.")] = ""
    picture: Annotated[Line, Field(description="In a zip, the path of the portrait.")] = ""
    awards: tuple[AwardExport, ...] = ()
    corrections: tuple[CorrectionExport, ...] = ()
    snapshots: Sequence[SnapshotExport[B, S, H]] = ()
    rebuild: RebuildExport[B] | None = None

    @property
    def xp(self) -> int:
        return sum(award.xp for award in self.awards)


class EventExport(Record):
    topic: Annotated[Key, Field(max_length=20)]
    subject: Key = ""
    kind: Key
    data: dict[str, Any]
    detail: Sentence = ""
    referee_detail: Sentence = ""
    secret: bool = False
    readers: Seats = ()

    @field_validator("data")
    @classmethod
    def can_be_shown(cls, data: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        check_event(info.data.get("kind", ""), data)
        return data


class ActionExport(Record):
    """A step of history. It carries no before and after, and so cannot be undone."""

    actor_id: Id | None = None
    actor_name: Name = ""
    at: Moment
    undone: bool = False
    events: Annotated[tuple[EventExport, ...], Field(min_length=1)]


class BeastExport(Record, Generic[N]):
    id: Id
    definition: N
    created: Moment


class EncounterExport(Record):
    id: Id = Field(default_factory=new_id)
    name: Name
    counts: dict[Id, Annotated[int, Field(ge=1, le=MOST_NPCS)]]
    hidden: bool = False


class File(Record, Generic[B, S, H, E, F, N]):
    """A pack has entries alone. A character adds house rules, sessions, itself and its history."""

    format: Literal["fenaria"]
    version: Literal[2]
    kind: Kind
    system: str
    name: Name
    pitch: Annotated[Line, Field(max_length=LONGEST_PITCH)] = ""
    emblem: Annotated[Emblem, Field(max_length=40)] = ""
    colour: Colour = ""
    entries: Annotated[Sequence[E], Field(max_length=MOST_ENTRIES)]
    past_entries: tuple[E, ...] = ()  # each version that any past sheet used, once
    house: H | None = None
    sessions: Annotated[Sequence[SessionExport], Field(max_length=MOST_SESSIONS)] = ()
    characters: Annotated[
        Sequence[CharacterExport[B, S, H]], Field(max_length=MOST_CHARACTERS)
    ] = ()
    history: Sequence[ActionExport] = ()
    seats: Annotated[tuple[SeatExport, ...], Field(max_length=MOST_SEATS)] = ()
    stash: Belongings | None = None
    bestiary: Annotated[tuple[BeastExport[N], ...], Field(max_length=MOST_BEASTS)] = ()
    encounters: Annotated[tuple[EncounterExport, ...], Field(max_length=MOST_ENCOUNTERS)] = ()
    fight: F | None = None
    pages: Annotated[Sequence[PageExport], Field(max_length=MOST_FILED_PAGES)] = ()
    pictures: Annotated[Sequence[PictureExport], Field(max_length=MOST_FILED_PICTURES)] = ()
    pins: Sequence[PinExport] = ()
    talk: Sequence[MessageExport] = ()
    planned_sessions: Annotated[
        tuple[PlannedSessionExport, ...], Field(max_length=MOST_SESSIONS)
    ] = ()
    plan: Sequence[PlanLineExport] = ()
    recap_notes: Sequence[RecapNoteExport] = ()

    @cached_property
    def character(self) -> CharacterExport[B, S, H]:
        """The one that a character's file holds."""
        return self.characters[0]

    @cached_property
    def ids(self) -> list[str]:
        parts: tuple[Any, ...] = (self.seats, self.sessions, self.characters, self.bestiary)
        parts += (self.encounters, self.pages, self.pictures)
        return [row.id for rows in parts for row in rows]

    @cached_property
    def definitions(self) -> list[Entry]:
        return [entry.definition for entry in self.entries]

    @property
    def house_rules(self) -> Any:
        return self.house or GAMES[self.system].system.house_rules()


AnyFile: TypeAlias = File[Any, Any, Any, Any, Any, Any]
AnyCharacter: TypeAlias = CharacterExport[Any, Any, Any]


@cache
def file_of(system_key: str) -> type[AnyFile]:
    """The record of one system's files, with that system's own builds and kinds of entry."""
    system, title = GAMES[system_key].system, system_key.title()
    # These are subscripted with values known only now, which no type checker can follow.
    file, exported, literal, annotated = cast(
        tuple[Any, ...], (File, EntryExport, Literal, Annotated)
    )
    kinds = [
        create_model(f"{title}{kind.__name__}", __base__=exported[kind], kind=literal[key])
        for key, kind in system.kinds.items()
    ]
    entry = annotated[reduce(or_, kinds), Field(discriminator="kind")]
    table = GAMES[system_key].table
    base: type[AnyFile] = file[
        system.build, system.state, system.house_rules, entry, table.fight, system.npc
    ]
    return create_model(f"{title}File", __base__=base, system=literal[system_key])


@cache
def schema() -> dict[str, Any]:
    systems = TypeAdapter[Any](reduce(or_, map(file_of, GAMES))).json_schema()
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Fenária file, version {VERSION}",
        **systems,
    }
