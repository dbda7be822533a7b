"""The XP ledger as a file that Excel opens properly, and that imports again."""

import csv
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import islice

from django.db.models import F
from django.utils.formats import get_format

from campaigns.core.wording import render_message
from campaigns.models import Campaign, Member
from campaigns.sessions.ledger.models import Award
from characters.models import Character
from fenaria.transfer.spreadsheets.xp import LAYOUT
from rules.messages import Message
from rules.terms import fold

COLUMNS = ("character", "date", "session", "title", "xp", "note")
CHUNK = 2000
FORMULA = ("=", "+", "-", "@", "'")


def distinct_names(campaign: Campaign) -> dict[str, Character]:
    """Namesakes are numbered by age, so that a table can tell them apart."""
    characters = campaign.characters.order_by("created", "id").only("name", "player", "campaign")
    named = [(render_message(character.title), character) for character in characters]
    repeats, seen = Counter(fold(name) for name, _ in named), Counter[str]()
    distinct = {}
    for name, character in named:
        seen[fold(name)] += 1
        number = f" ({seen[fold(name)]})" if repeats[fold(name)] > 1 else ""
        distinct[name[: 80 - len(number)] + number] = character
    return distinct


def ledger_as_csv(member: Member) -> Iterator[bytes]:
    # Where the decimal mark is a comma, Excel expects semicolons between cells.
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    yield BOM_UTF8
    rows = _rows(member)
    while some := list(islice(rows, CHUNK)):
        csv.writer(text := StringIO(), delimiter=delimiter).writerows(some)
        yield text.getvalue().encode()


def _rows(member: Member) -> Iterator[Sequence[object]]:
    campaign = member.campaign
    characters = distinct_names(campaign)
    names = {character.id: name for name, character in characters.items()}
    own = {character.id for character in characters.values() if character.answers_to(member)}
    sessions = {
        session_id: (day, str(number), title)
        for number, (session_id, day, title) in enumerate(
            campaign.sessions.values_list("id", "date", "title"), 1
        )
    }
    awards = Award.objects.filter(character__campaign=campaign).order_by(
        F("session__date").asc(nulls_last=True), "session__created", "created", "id"
    )
    yield [render_message(LAYOUT.roles[role].label) for role in COLUMNS]
    adjustment = render_message(Message("adjustment"))
    columns = ("character_id", "session_id", "xp", "note", "created")
    for character, session, xp, note, created in awards.values_list(*columns).iterator(CHUNK):
        day, number, title = sessions.get(session, (created.date(), adjustment, ""))
        note = note if character in own or not session else ""
        yield _text(names[character]), day, number, _text(title), xp, _text(note)


def _text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(FORMULA) else cell
