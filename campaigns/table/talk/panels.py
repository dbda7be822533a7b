"""What talk adds to the table's page."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from campaigns.core.wording import by_name
from campaigns.journal.selectors import Line
from campaigns.library.cache import library_of
from campaigns.models import Campaign, Member
from campaigns.shared_reads import shared_until_changed
from campaigns.table.models import Beast
from campaigns.table.results import entries_of
from campaigns.table.scene import AnyScene
from campaigns.table.selectors import LOG_LINES
from campaigns.table.talk.forms import TAPPED_DICE, TalkForm
from campaigns.table.talk.selectors import (
    LogPage,
    as_said,
    drawable_tables,
    first_page,
    may_listen,
    table_talk,
    with_talk,
)
from campaigns.table.talk.voices import voices_for
from campaigns.world.mentions.reading import Reader
from characters.models import Character


def on_table(scene: AnyScene, log: Sequence[Line], beasts: Iterable[Beast]) -> dict[str, Any]:
    member = scene.member
    people = _seats_by_name(member.campaign)
    page = first_page(log, table_talk(member), LOG_LINES)
    context = shown_log(member, page, scene.characters, people)
    context["shown_lines"] = page.lines
    context["people"] = [each for each in people if each.user_id]
    if member.may_write:
        context |= {
            "talk_form": SimpleLazyObject(lambda: TalkForm(None, member)),
            "voices": voices_for(scene, beasts),
            "listeners": [each for each in people if may_listen(each, member)],
            "tapped_dice": TAPPED_DICE,
            "random_tables": SimpleLazyObject(lambda: drawable_tables(member)),
        }
    return context


@shared_until_changed(Member)
def _seats_by_name(campaign: Campaign) -> list[Member]:
    return by_name(campaign.members.defer("bookmarks").order_by("id"), "name")


def shown_log(
    member: Member, page: LogPage, characters: dict[str, Character], people: Iterable[Member]
) -> dict[str, Any]:
    """What `table/happenings.html` needs."""
    talk = as_said(member, page.messages, characters, people)
    return {
        "rounds": with_talk(entries_of(page.lines, characters), talk),
        "whole_library": library_of(member.campaign),  # with which its markup is kept
        "zone": timezone.get_current_timezone(),
        "last_said": next(iter(talk), None),
        "reader": Reader(member, (each.text for each in page.messages)),
    }
