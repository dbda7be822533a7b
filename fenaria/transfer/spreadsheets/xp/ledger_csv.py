"""The XP ledger as a file that Excel opens properly, and that imports again."""

import csv
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import islice

from django.db.models import F
from django.utils.formats import get_format

from campaigns.core.wording import render_message
from campaigns.models import Member
from campaigns.sessions.ledger.models import Award
from fenaria.transfer.spreadsheets.xp.layout import LAYOUT
from fenaria.transfer.spreadsheets.xp.selectors import distinct_names
from rules.messages import Message

COLUMNS = ("character", "date", "session", "title", "xp", "note")
CHUNK = 2000
FORMULA = ("=", "+", "-", "@", "'")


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
