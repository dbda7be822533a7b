"""What the server does by itself as a planned session draws near."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.mail import send_mail
from django.http import Http404
from django.urls import reverse
from django.utils import timezone, translation

from campaigns.core.wording import dotted, render_message
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.models import Undo
from campaigns.models import Member
from campaigns.sessions.planning.clocks import clock_in
from campaigns.sessions.planning.models import Answer
from campaigns.sessions.planning.occurrences import Occurrence, occurrences
from campaigns.sessions.planning.selectors import agenda_for, planned_since
from campaigns.sessions.planning.services.answers import has_rolled_since, take_up_answers
from campaigns.sessions.planning.services.dates import remind
from fenaria.accounts.links import printed
from fenaria.calendars.models import MailReminders, SentReminder
from fenaria.discord.models import Webhook
from rules.messages import Message, Refusal

SITE = "Fenária"  # which signs what nobody did by hand
NOTICE = timedelta(days=1)
FRESH = timedelta(hours=1)  # for so long, a date's announcement is reminder enough
REMEMBERED = timedelta(days=7)

logger = logging.getLogger(__name__)


def send_what_is_due() -> None:
    now, mail_works = timezone.now(), settings.SENDS_MAIL
    for date in _near(now):
        # Its owner may hand the campaign over, archive it or fill their quota at any moment.
        with suppress(Refusal, PermissionDenied, Http404):
            _remind_the_table(date, now)
        if mail_works and now < date.starts:
            mail_works = _mail(date)
    if (old := SentReminder.objects.filter(sent__lt=now - REMEMBERED)).exists():
        old.delete()


def _near(now: datetime) -> Iterator[Occurrence]:
    """The sessions that start within a day, or are under way."""
    for planned in list(planned_since(now).filter(campaign__archived=False)):
        date = next(occurrences(planned, now - timedelta(hours=planned.hours)), None)
        if planned.is_vote or date is None or date.starts > now + NOTICE:
            continue
        if date in agenda_for(planned.campaign).sessions:
            yield date


def _remind_the_table(date: Occurrence, now: datetime) -> None:
    """A day ahead, and again as the evening opens, when the table also takes up the answers."""
    planned, is_open = date.planned, now >= date.opens
    owners = Member.objects.filter(campaign=planned.campaign_id, is_owner=True)
    if not _claim(date, "open" if is_open else "day") or not (owner := owners.first()):
        return
    just_announced = planned.changed > now - FRESH
    posts = Webhook.objects.filter(campaign=planned.campaign_id)
    if now < date.starts and not just_announced and posts.exists():
        _remind(owner, planned.id, date.time)
    # Once the referee has begun, or has only just planned it, the table is as they left it.
    untouched = planned.changed < date.opens and not has_rolled_since(owner.campaign_id, date.opens)
    if is_open and untouched:
        _take_up_answers(owner)


@action(Who.OWNER, Undo.NOBODY)
def _remind(act: Act, planned_id: str, time: str) -> None:
    act.name = SITE
    remind(act, planned_id, time)


@action(Who.OWNER)
def _take_up_answers(act: Act) -> None:
    act.name = SITE
    take_up_answers(act)


def _mail(date: Occurrence) -> bool:
    """False if the mail server is down. Whoever is left is tried again on the next round."""
    seats = Member.objects.filter(campaign=date.planned.campaign_id)
    seats = seats.exclude(id__in=date.saying(Answer.NO))
    wanted = MailReminders.objects.filter(user__seats__in=seats, user__email_verified=True)
    for wish in wanted.select_related("user"):
        if claim := _claim(date, wish.user_id):
            with translation.override(wish.user.language or wish.language):
                subject, body = _letter(date, wish.zone)
            try:
                send_mail(subject, body, None, [wish.user.email])
            except SMTPRecipientsRefused:  # which would be the answer every time
                logger.warning("The mail server refused the address of a reminder")
            except OSError as error:  # which every SMTP and TLS failure is
                logger.error("A reminder was not sent. Check EMAIL_URL: %r", error)
                claim.delete()
                return False
    return True


def _letter(date: Occurrence, zone: str) -> tuple[str, str]:
    planned, clock = date.planned, clock_in(zone, date)
    name = " ".join(planned.campaign.name.split())
    subject = Message("{campaign}: we play on {day}", campaign=name, day=clock.day)
    paragraphs = (
        dotted((name, planned.title)),
        dotted((clock.day, clock.time, clock.there)),
        planned.place,
        Message("Say whether you can come: {link}", link=printed(planned.get_absolute_url())),
        Message("To stop these reminders: {link}", link=printed(reverse("calendar"))),
    )
    body = "\n\n".join(render_message(each) for each in paragraphs if each)
    return render_message(subject), f"{body}\n"


def _claim(date: Occurrence, what: str) -> SentReminder | None:
    """Record that a reminder is being sent.

    None if it was sent already. A session that is moved is another, and is told of again.
    """
    key = f"{date.planned.id} {date.starts.isoformat()} {what}"
    claim, is_new = SentReminder.objects.get_or_create(key=key)
    return claim if is_new else None
