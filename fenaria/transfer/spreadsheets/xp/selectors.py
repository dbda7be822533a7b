"""What a table of XP is compared with."""

from collections import Counter
from datetime import date, datetime
from typing import NamedTuple

from campaigns.core.wording import render_message
from campaigns.models import Campaign
from campaigns.sessions.ledger.models import Award
from characters.models import Character
from rules.terms import fold


class Ledger(NamedTuple):
    """Plain values, so that two loads are equal if nothing changed between them."""

    characters: set[tuple[str, str, str]]  # id, name, status
    sessions: list[tuple[str, date, str]]  # id, date, title
    awards: set[tuple[str, str, int]]  # session, character, XP
    adjustments: list[tuple[str, int, str, datetime]]  # character, XP, reason, when; oldest first


def ledger_of(campaign: Campaign) -> Ledger:
    rows = Award.objects.filter(character__campaign=campaign)
    adjustments = rows.filter(session=None).order_by("created", "id")
    return Ledger(
        set(campaign.characters.values_list("id", "name", "status")),
        list(campaign.sessions.values_list("id", "date", "title")),
        set(rows.exclude(session=None).values_list("session", "character", "xp")),
        list(adjustments.values_list("character", "xp", "note", "created")),
    )


def distinct_names(campaign: Campaign) -> dict[str, Character]:
    """Namesakes are numbered by age, so that a table can tell them apart."""
    characters = campaign.characters.order_by("created", "id").only(
        "name", "player", "campaign", "status"
    )
    named = [(render_message(character.title), character) for character in characters]
    repeats, seen = Counter(fold(name) for name, _ in named), Counter[str]()
    distinct = {}
    for name, character in named:
        seen[fold(name)] += 1
        number = f" ({seen[fold(name)]})" if repeats[fold(name)] > 1 else ""
        distinct[name[: 80 - len(number)] + number] = character
    return distinct
