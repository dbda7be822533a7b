"""Reading the ledger, and previewing changes to it."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from django.core.paginator import Paginator
from django.db.models import Q, Sum
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.sessions.ledger.chart import MOST_LINES, Chart, draw
from campaigns.sessions.ledger.models import MOST_XP, Award, Correction
from campaigns.sessions.models import GameSession
from campaigns.sessions.selectors import session_ids
from characters.models import Character
from characters.selectors import characters_of, sheets_of
from rules.holdings import Problem
from rules.messages import Message, Refusal, Text
from rules.system import AnySheet, AnySystem

SESSIONS_A_PAGE = 20
LISTED = 20  # corrections, and adjustments; history has the rest


ABSENT = Message("absent")


def award_for(session: GameSession, character: Character) -> Award | None:
    """A character's award for a session, or None if they were absent."""
    return session.awards.filter(character=character).first()


def award_in_words(xp: int | None) -> Text:
    return ABSENT if xp is None else str(xp)


def level_change(system: AnySystem, old: int, new: int) -> Text:
    """Empty if the level stays, or if the system has no levels."""
    level = system.level(new)
    if level is None or level == system.level(old):
        return ""
    if new > old:
        return Message("reaches level {n}", n=level)
    return Message("drops to level {n}", n=level)


def xp_change(system: AnySystem, old: int, new: int) -> Message:
    if level := level_change(system, old, new):
        return Message("{old} → {new} XP · {level}", old=old, new=new, level=level)
    return Message("{old} → {new} XP", old=old, new=new)


def range_error(name: Text, old: int, new: int) -> Message | None:
    """Why a total cannot move so. One that is out of range already may move towards it."""
    if new < min(0, old) or new > max(MOST_XP, old):
        return Message(
            "{name} would have {xp} XP. A character's XP must stay from 0 to {n}.",
            name=name,
            xp=new,
            n=MOST_XP,
        )
    return None


def xp_out_of_range(campaign: Campaign) -> dict[str, Character]:
    characters = characters_of(campaign).only("campaign", "name")
    outside = characters.filter(Q(xp__lt=0) | Q(xp__gt=MOST_XP))
    return {character.id: character for character in outside}


def refuse_worse_totals(campaign: Campaign, before: dict[str, Character]) -> None:
    """For whatever writes many awards directly. `before` is `xp_out_of_range` from beforehand."""
    for id, character in xp_out_of_range(campaign).items():
        if error := range_error(
            character.title, before[id].xp if id in before else 0, character.xp
        ):
            raise Refusal(error)


@dataclass(frozen=True)
class XpPreview:
    """What gaining or losing some XP would do to a character."""

    character: Character
    change: Message
    sheet: AnySheet
    problems: list[Problem]
    loses_level: bool  # one that is already spent
    error: Message | None


def preview_xp(character: Character, gain: int) -> XpPreview:
    game, before = character.campaign.game, character.sheet
    after = game.system.revise(before, xp=before.xp + gain)
    return XpPreview(
        character=character,
        change=xp_change(game.system, before.xp, after.xp),
        sheet=after,
        problems=after.problems_since(before),
        loses_level=game.loses_spent_level(before, after),
        error=range_error(character.title, before.xp, after.xp),
    )


class Ledger:
    """One page of the ledger, read in the same few queries however long the campaign has run."""

    def __init__(self, campaign: Campaign, page: str | None) -> None:
        self.campaign = campaign
        in_order = session_ids(campaign.id)
        self.page = Paginator(in_order[::-1], SESSIONS_A_PAGE).get_page(page)
        ids = list(self.page)
        self.sessions = list(campaign.sessions.filter(id__in=ids).defer("recap").reverse())
        numbers = {id: number for number, id in enumerate(in_order, 1)}
        for session in self.sessions:
            session.number = numbers[session.id]

        cells = Award.objects.filter(session__in=ids).values_list("session", "character", "xp")
        self.cells = {(session, character): xp for session, character, xp in cells}
        self.everyone = {each.id: each for each in sheets_of(campaign)}
        awarded = {character for _, character in self.cells}
        self.characters = [c for c in self.everyone.values() if c.is_active or c.id in awarded]
        adjustments = Award.objects.filter(session=None, character__campaign=campaign)
        self.adjustments = list(adjustments.order_by("-created"))
        self.adjusted: Counter[str] = Counter()
        for adjustment in self.adjustments:
            self.adjusted[adjustment.character_id] += adjustment.xp

        corrections = list(Correction.objects.filter(session__in=ids).order_by("-created"))
        self.first_given = {(each.session_id, each.character_id): each.old for each in corrections}
        self.listed_corrections = [(numbers[c.session_id], c) for c in corrections[:LISTED]]
        self.listed_adjustments = self.adjustments[:LISTED]

    @cached_property
    def chart(self) -> Chart | None:
        if not (self.sessions and self.characters):
            return None
        leading = sorted(self.characters, key=lambda each: (not each.is_active, -each.xp))
        drawn = {character.id for character in leading[:MOST_LINES]}
        labels, totals = zip(*reversed(self._running_totals(drawn)), strict=True)
        lines = [
            (c.title, c.face.colour, [t[c.id] for t in totals])
            for c in self.characters
            if c.id in drawn
        ]
        return draw(labels, lines)

    def _running_totals(self, ids: set[str]) -> list[tuple[Text, Counter[str]]]:
        """Everyone's XP after each session, newest first, worked backwards from today's."""
        total = Counter({id: self.everyone[id].xp for id in ids})
        if self.page.has_previous():
            newer = self.campaign.sessions.reverse().values("id")[: self.page.start_index() - 1]
            awards = Award.objects.filter(session__in=newer, character__in=ids)
            total.subtract(dict(awards.values_list("character").annotate(Sum("xp"))))
        # XP that was brought in is where a character starts, whenever it was accepted.
        later = [
            a for a in reversed(self.adjustments) if a.character_id in ids and not a.brought_in
        ]
        points: list[tuple[Text, Counter[str]]] = []
        if later and not self.page.has_previous() and _follows(later[-1], self.sessions[0]):
            points.append((Message("now"), total.copy()))
        for session in self.sessions:
            while later and _follows(later[-1], session):
                adjustment = later.pop()
                total[adjustment.character_id] -= adjustment.xp
            points.append((str(session.number), total.copy()))
            total.subtract({id: self.cells.get((session.id, id), 0) for id in ids})
        return [*points, ("", total)]


def _follows(adjustment: Award, session: GameSession) -> bool:
    made: tuple[date, datetime] = timezone.localdate(adjustment.created), adjustment.created
    return made > (session.date, session.created)
