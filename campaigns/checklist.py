"""A new referee's first steps. Each is ticked by what the campaign holds, so none is stored."""

from typing import NamedTuple

from django.urls import reverse

from campaigns.journal.models import Event
from campaigns.library.cache import library_of
from campaigns.models import Member, Role
from campaigns.sessions.planning.selectors import Agenda
from characters.models import Character
from rules.messages import Message


class Step(NamedTuple):
    key: str
    emblem: str
    title: Message
    advice: Message
    address: str
    done: bool


def checklist_for(member: Member, characters: list[Character], agenda: Agenda) -> list[Step]:
    """The checklist of a campaign that has had no session: ending one is the last step."""
    campaign = member.campaign
    if not member.is_referee or campaign.archived:
        return []

    def page(name: str) -> str:
        return reverse(name, args=[campaign.id])

    return [
        Step(
            "pitch",
            "flying-flag",
            Message("Say what it is about"),
            Message("One line and an emblem. Your invitation shows them."),
            page("people") + "#cover-form",
            bool(campaign.pitch),
        ),
        Step(
            "players",
            "three-friends",
            Message("Now gather your players"),
            Message("They join by link or QR code, with no account."),
            page("invite"),
            campaign.members.filter(role=Role.PLAYER).exists(),
        ),
        Step(
            "date",
            "hourglass",
            Message("Find a date"),
            Message("Set a date, or offer several for a vote."),
            page("plan_session"),
            bool(agenda.size),
        ),
        Step(
            "homebrew",
            "quill-ink",
            Message("Invent one thing"),
            Message("A creature, a talent or a spell. It works like the book's own."),
            page("library"),
            any(entry.source == "homebrew" for entry in library_of(campaign).values()),
        ),
        Step(
            "roll",
            "rolling-dices",
            Message("Ask for a roll"),
            Message("Describe a problem, ask what they do, and roll if it is in doubt.")
            if any(character.is_active for character in characters)
            else Message("Once somebody has finished a character."),
            page("table"),
            Event.objects.visible_to(member).filter(topic="roll").exists(),
        ),
        Step(
            "session",
            "laurels",
            Message("Award the evening's XP"),
            Message("That ends your first session, and this list."),
            page("end_session"),
            False,
        ),
    ]
