"""One page of the ledger, read in the same few queries however long the campaign has run."""

from collections import Counter
from datetime import date, datetime
from functools import cached_property

from django.core.paginator import Paginator
from django.db.models import QuerySet, Sum
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.queries import compiled
from campaigns.sessions.ledger.chart import MOST_LINES, Chart, draw
from campaigns.sessions.ledger.models import Award, Correction
from campaigns.sessions.models import GameSession
from campaigns.sessions.selectors import session_ids
from characters.selectors import sheets_of
from rules.messages import Message, Text

SESSIONS_A_PAGE = 20
LISTED = 20  # corrections, and adjustments; history has the rest


class Ledger:
    def __init__(self, campaign: Campaign, page: str | None) -> None:
        self.campaign = campaign
        in_order = session_ids(campaign.id)
        self.page = Paginator(in_order[::-1], SESSIONS_A_PAGE).get_page(page)
        ids = list(self.page)
        self.sessions = _sessions(*ids)
        numbers = {id: number for number, id in enumerate(in_order, 1)}
        for session in self.sessions:
            session.number = numbers[session.id]

        self.cells = {(s, c): xp for s, c, xp in _cells(*ids)}
        self.everyone = {each.id: each for each in sheets_of(campaign)}
        awarded = {character for _, character in self.cells}
        self.characters = [c for c in self.everyone.values() if c.is_active or c.id in awarded]
        self.adjustments = _adjustments(campaign.id)
        self.adjusted: Counter[str] = Counter()
        for adjustment in self.adjustments:
            self.adjusted[adjustment.character_id] += adjustment.xp

        corrections = _corrections(*ids)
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


@compiled
def _sessions(*ids: str) -> QuerySet[GameSession]:
    return GameSession.objects.filter(id__in=ids).defer("recap").reverse()


@compiled
def _cells(*sessions: str) -> QuerySet[Award, tuple[str, str, int]]:
    return Award.objects.filter(session__in=sessions).values_list("session", "character", "xp")


@compiled
def _corrections(*sessions: str) -> QuerySet[Correction]:
    return Correction.objects.filter(session__in=sessions).order_by("-created")


@compiled
def _adjustments(campaign_id: str) -> QuerySet[Award]:
    return Award.objects.filter(session=None, character__campaign=campaign_id).order_by("-created")


def _follows(adjustment: Award, session: GameSession) -> bool:
    made: tuple[date, datetime] = timezone.localdate(adjustment.created), adjustment.created
    return made > (session.date, session.created)
