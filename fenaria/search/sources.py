"""All that can be found. To add a model, write its documents and list it in `SOURCES`."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, TextField, Value, Window
from django.db.models.functions import Cast, Coalesce, RowNumber
from django.urls import reverse
from django.utils import translation

from campaigns.core.faces import Face, colour_for, entry_face, npc_face
from campaigns.core.wording import dotted, render_message
from campaigns.journal.audiences import EVERYONE, REFEREES, secret_if
from campaigns.library.selectors.entries import audience_of
from campaigns.models import Campaign, Member, Role
from campaigns.sessions.ledger.models import Award
from campaigns.sessions.models import GameSession, RecapNote
from campaigns.sessions.planning.models import PlanLine
from campaigns.table.models import Beast, StoredFight
from campaigns.table.talk.models import ChatMessage
from campaigns.world.models import Page, Secret, Step
from campaigns.world.pictures.models import Picture, Pin
from characters.models import Character
from characters.profile.notebooks import PRIVATE, REFEREE, Notebook
from fenaria.search.documents import Document, Heading, Source
from rules.field_specs import passages
from rules.library import Entry, Library
from rules.messages import Message

NOTE = Face("quill-ink", shape="thing")
SCROLL = Face("scroll-unfurled", shape="thing")


def _as_text(column: str) -> Cast:
    """For a date or JSON, which can then be compared without being parsed."""
    return Cast(column, TextField())


def _page(page: Page) -> Iterator[Document]:
    def heading() -> Heading:
        return Heading(page.title, page.get_kind_display(), page.face, page.get_absolute_url())

    text = "\n".join(filter(None, (page.text, dotted((*page.aliases, *page.tags)))))
    yield Document(("page", page.id), text, page.audience, page.title, page.aliases, heading)


def _secret(secret: Secret) -> Iterator[Document]:
    def heading() -> Heading:
        """The heading of a secret that was revealed while its page is still hidden."""
        address = reverse("world", args=[secret.page.campaign_id]) + "?show=secrets"
        return Heading(Message("A secret"), "", NOTE, address)

    key = ("page", secret.page_id)
    yield Document(key, secret.text, secret.audience, heading=heading, is_part=True)


def _step(step: Step) -> Iterator[Document]:
    yield Document(("page", step.page_id), step.text, secret_if(step.hidden), is_part=True)


def _picture(picture: Picture) -> Iterator[Document]:
    def heading() -> Heading:
        label = Message("Map") if picture.is_map else Message("Picture")
        return Heading(picture.name, label, picture.face, picture.get_absolute_url())

    key = ("picture", picture.id)
    yield Document(key, picture.description, picture.audience, picture.title, heading=heading)


def _pin(pin: Pin) -> Iterator[Document]:
    yield Document(("picture", pin.picture_id), pin.label, pin.audience, is_part=True)


def _sheet_address(character: Character) -> str:
    return reverse("sheet", args=[character.campaign_id, character.id])


def _character(character: Character) -> Iterator[Document]:
    def heading() -> Heading:
        label = Message("Character") if character.is_active else character.get_status_display()
        return Heading(character.title, label, character.face, _sheet_address(character))

    text = "\n".join(filter(None, (character.appearance, character.biography)))
    yield Document(("character", character.id), text, title=character.name, heading=heading)

    def companion_heading(name: str, companion_id: str) -> Heading:
        label = Message("Goes with {name}", name=character.title)
        face = Face("paw-print", colour_for(companion_id))
        return Heading(name, label, face, f"{_sheet_address(character)}#companions")

    # One with no name of its own is found as its entry, which may be hidden.
    for owned in character.state.get("companions", ()):
        if name := owned.get("name"):
            listed = partial(companion_heading, name, owned["id"])
            yield Document((character.id, owned["id"]), "", title=name, heading=listed)


def _notebooks(character: Character) -> Iterator[Document]:
    def heading(notebook: Notebook) -> Heading:
        address = f"{_sheet_address(character)}#{notebook.field}"
        return Heading(character.title, notebook.title, character.face, address)

    for notebook in (PRIVATE, REFEREE):
        if text := notebook.text(character):
            key, listed = (notebook.field, character.id), partial(heading, notebook)
            yield Document(
                key, text, notebook.audience(character), heading=listed, players_only=True
            )


def _award(award: Award) -> Iterator[Document]:
    character = award.character

    def heading() -> Heading:
        address = reverse("xp", args=[character.campaign_id, character.id])
        return Heading(character.title, Message("Note on XP"), character.face, address)

    audience = character.private_audience if award.session_id else EVERYONE
    when = award.created.timestamp()
    yield Document(("award", award.id), award.note, audience, heading=heading, when=when)


def _sessions(campaign: Campaign) -> QuerySet[GameSession]:
    """Each with its number, which takes the place of the property that would ask for it."""
    before = Q(date__lt=OuterRef("date")) | Q(
        date=OuterRef("date"), created__lt=OuterRef("created")
    )
    earlier = GameSession.objects.filter(before, campaign=campaign).order_by().values("campaign")
    count = Subquery(earlier.annotate(n=Count("id")).values("n"))
    with_number = {"number": Coalesce(count, Value(0)) + 1}
    return campaign.sessions.annotate(**with_number)


def _session(session: GameSession) -> Iterator[Document]:
    def heading() -> Heading:
        date = render_message(session.date)
        return Heading(session.heading, date, SCROLL, session.get_absolute_url())

    key, when = ("session", session.id), session.date.toordinal()
    names = _numbered_in_each_language(session.number)
    yield Document(key, session.recap, EVERYONE, session.title, names, heading, when=when)


def _numbered_in_each_language(number: int) -> list[str]:
    """Readers of every language share one index."""
    names = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.append(render_message(Message("Session {n}", n=number)))
    return names


def _recap_note(note: RecapNote) -> Iterator[Document]:
    yield Document(("session", note.session_id), note.text, is_part=True)


def _plan_line(line: PlanLine) -> Iterator[Document]:
    def heading() -> Heading:
        address = reverse("plan", args=[line.campaign_id])
        return Heading(Message("The referee's plan"), "", NOTE, address)

    if line.session_id:
        yield Document(("session", line.session_id), line.text, REFEREES, is_part=True)
    else:
        yield Document(("plan", line.id), line.text, REFEREES, heading=heading)


def _beast(beast: Beast) -> Iterator[Document]:
    npc = beast.npc

    def heading() -> Heading:
        address = reverse("edit_beast", args=[beast.campaign_id, beast.id])
        return Heading(npc.name, Message("Bestiary"), npc_face(npc, npc.side == "foe"), address)

    yield Document(("beast", beast.id), npc.notes, REFEREES, npc.name, heading=heading)


def _fight(fight: StoredFight) -> Iterator[Document]:
    campaign = fight.campaign
    scene = campaign.game.table.scene(Member(campaign=campaign, role=Role.REFEREE))
    address = reverse("table", args=[campaign.id])
    for npc in scene.fighters.values():
        if scene.character_of(npc) is None:
            key, name = ("npc", npc.id), render_message(scene.name(npc))
            heading = partial(Heading, name, Message("In the fight"), scene.face(npc), address)
            yield Document(key, "", secret_if(scene.is_hidden(npc)), name, heading=heading)
            if npc.npc and npc.npc.notes:
                yield Document(key, npc.npc.notes, REFEREES, is_part=True)


def _message(message: ChatMessage) -> Iterator[Document]:
    def heading() -> Heading:
        speaker = message.title
        label = Message("Whisper") if message.whisper else Message("Talk")
        face = Face(message.emblem or "campfire", message.colour or colour_for(message.author_name))
        label_and_time = dotted((label, render_message(message.at)))
        return Heading(speaker, label_and_time, face, message.get_absolute_url())

    key, when = ("message", message.id), message.at.timestamp()
    yield Document(key, message.text, message.audience, heading=heading, when=when)


def entry_document(campaign: Campaign, entry: Entry, names: Library) -> Document:
    """Entries are read from the library in memory, in the reader's language."""

    def heading() -> Heading:
        address = reverse("entry", args=[campaign.id, entry.key])
        return Heading(entry.title, entry.kind_name, entry_face(entry), address)

    prose = (text for _, text in passages(entry))
    text = dotted((*prose, *entry.facts(), *entry.needs(names), *entry.does(names)))
    key, title = ("entry", entry.key), render_message(entry.title)
    return Document(key, text, audience_of(entry), title, [entry.name], heading)


PIN_COLUMNS = (
    *("label", "hidden", "author", "page__hidden", "page__author", _as_text("page__readers")),
    *("picture__hidden", "picture__author", "picture__is_map"),
)
SESSION_NUMBER = Window(RowNumber(), order_by=("date", "created"))  # a backdated one moves others
SOURCES = (
    Source(
        "pages",
        lambda campaign: campaign.pages.all(),
        (_as_text("updated"), "title", "hidden", "author", _as_text("readers")),
        _page,
        stamp="world_stamp",
    ),
    Source(
        "pages",
        lambda campaign: (
            Secret.objects.filter(page__campaign=campaign)
            .select_related("page")
            .defer("page__text")
        ),
        ("text", "hidden", _as_text("readers")),
        _secret,
        stamp="world_stamp",
    ),
    Source(
        "pages",
        lambda campaign: Step.objects.filter(page__campaign=campaign),
        ("text", "hidden"),
        _step,
        stamp="world_stamp",
    ),
    Source(
        "characters",
        lambda campaign: campaign.characters.all(),
        ("name", "appearance", "biography", _as_text("state__companions")),
        _character,
    ),
    Source("npcs", lambda campaign: campaign.beasts.all(), (_as_text("definition"),), _beast),
    Source(
        "npcs",
        lambda campaign: StoredFight.objects.filter(campaign=campaign).select_related("campaign"),
        (_as_text("state"),),
        _fight,
    ),
    Source("sessions", _sessions, ("date", "title", "recap", SESSION_NUMBER), _session),
    Source("sessions", lambda campaign: campaign.recap_notes.all(), ("text",), _recap_note),
    Source(
        "pictures",
        lambda campaign: campaign.pictures.all(),
        ("title", "description", "hidden", "author"),
        _picture,
    ),
    Source(
        "pictures",
        lambda campaign: campaign.pins.exclude(label="").select_related("picture", "page"),
        PIN_COLUMNS,
        _pin,
    ),
    Source(
        "notes",
        lambda campaign: campaign.characters.exclude(private_notes="", referee_notes=""),
        ("player", "private_notes", "referee_notes"),
        _notebooks,
    ),
    Source(
        "notes",
        lambda campaign: (
            Award.objects.filter(character__campaign=campaign)
            .exclude(note="")
            .select_related("character__campaign")
        ),
        ("note", "character__player"),
        _award,
    ),
    Source(
        "notes",
        lambda campaign: campaign.plan_lines.exclude(text=""),
        ("text", "session"),
        _plan_line,
    ),
)
TALK = Source(
    "talk",
    lambda campaign: campaign.messages.exclude(text=""),
    ("text", "secret", "whisper", _as_text("readers")),
    _message,
)
