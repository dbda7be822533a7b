from collections.abc import Iterator, Mapping

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.rows import Row
from campaigns.sessions.models import LONGEST_TITLE, GameSession

MOST_PLANNED = 20  # still to come
MOST_OFFERED = 6  # dates in one vote
MOST_HOURS = 24
MOST_WEEKS = 4
LONGEST_PLACE = 200
MOST_LINES = 200  # of the plan and its notes, until a session takes them with it
LONGEST_LINE = 1000


class Answer(models.TextChoices):
    YES = "yes"
    MAYBE = "maybe"
    NO = "no"


def answer_key(time: str, seat_id: str) -> str:
    """A key of `PlannedSession.answers`. Keys sort by their time."""
    return f"{time} {seat_id}"


def split_answers(answers: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    """Each stored answer as its time, its seat's id, and what was said."""
    for key, said in answers.items():
        time, _space, seat_id = key.partition(" ")
        yield time, seat_id, said


class PlannedSession(Row):
    """One session to come, a series of them, or a vote on the date. The ledger knows none of them.

    Its times are those on the clocks of its zone, so a series stays at 19:30 when clocks change.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="planned_sessions")
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    place = models.CharField(max_length=LONGEST_PLACE, blank=True)
    zone = models.CharField(max_length=64)
    times = models.JSONField()  # such as ["2027-01-08T19:30"]; with several, it is a vote
    hours = models.PositiveSmallIntegerField(default=4)
    repeat_weeks = models.PositiveSmallIntegerField(default=0)
    until = models.DateField(null=True)  # its last day; only a series can go without
    skipped = models.JSONField(default=list)  # the days that a series leaves out
    answers = models.JSONField(default=dict)  # `answer_key` → an `Answer`
    changed = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("sessions", args=[self.campaign_id])

    @property
    def is_vote(self) -> bool:
        return len(self.times) > 1


class PlanLine(Row):
    """A line of the referees' plan, or a note that one jotted. Nobody else may read either."""

    class Kind(models.TextChoices):
        STEP = "step"
        ENCOUNTER = "encounter", _("Encounters")
        PAGE = "page", _("Handouts and pages")
        TABLE = "table", _("Random tables")
        NOTE = "note"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="plan_lines")
    # Ending a session gives it the notes and the lines that are done. The rest carry over.
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="plan_lines")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.STEP)
    text = models.TextField(blank=True)
    # What it runs: an encounter's id, a page's id or a table's key. That may have been deleted.
    target = models.CharField(max_length=80, blank=True)
    position = models.PositiveIntegerField(default=0)
    done = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]
        indexes = [models.Index(fields=["campaign", "session"])]

    @property
    def version(self) -> list[str]:
        """The values that its form overwrites, from which a stale form is detected."""
        return [self.text, self.kind, self.target]
