"""One page of the ledger, read in the same few queries however long the campaign has run."""

from collections import Counter
from datetime import date, datetime
from functools import cached_property

from django.core.paginator import Paginator
from django.db.models import Sum
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.sessions.models import GameSession
from characters.advancement.chart import MOST_LINES, Chart, draw
from characters.advancement.models import Award, Correction
from characters.roster import sheets_of
from rules.messages import Message, Text

SESSIONS_A_PAGE = 20
LISTED = 20  # corrections, and adjustments; history has the rest


class Ledger:
    def __init__(self, campaign: Campaign, page: str | None) -> None:
        self.campaign = campaign
        newest_first = campaign.sessions.defer("recap").reverse()
        self.page = Paginator(newest_first, SESSIONS_A_PAGE).get_page(page)
        self.sessions: list[GameSession] = list(self.page)
        for position, session in enumerate(self.sessions, self.page.start_index()):
            session.number = self.page.paginator.count + 1 - position

        awards = Award.objects.filter(session__in=self.sessions)
        self.cells = {(s, c): xp for s, c, xp in awards.values_list("session", "character", "xp")}
        self.everyone = {each.id: each for each in sheets_of(campaign)}
        awarded = {character for _, character in self.cells}
        self.characters = [c for c in self.everyone.values() if c.is_active or c.id in awarded]
        adjustments = Award.objects.filter(session=None, character__campaign=campaign)
        self.adjustments = list(adjustments.order_by("-created"))
        self.adjusted: Counter[str] = Counter()
        for adjustment in self.adjustments:
            self.adjusted[adjustment.character_id] += adjustment.xp

        corrections = list(
            Correction.objects.filter(session__in=self.sessions).order_by("-created")
        )
        self.first_given = {(each.session_id, each.character_id): each.old for each in corrections}
        numbers = {session.id: session.number for session in self.sessions}
        self.listed_corrections = [(numbers[c.session_id], c) for c in corrections[:LISTED]]
        self.listed_adjustments = self.adjustments[:LISTED]

    @cached_property
    def chart(self) -> Chart | None:
        if not (self.sessions and self.characters):
            return None
        leading = sorted(self.characters, key=lambda each: (not each.is_active, -each.xp))
        drawn = {character.id for character in leading[:MOST_LINES]}
        labels, totals = zip(*reversed(self._running_totals(drawn)), strict=True)
        lines = [(c.title, [t[c.id] for t in totals]) for c in self.characters if c.id in drawn]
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
