from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.responses import flash, page_view, show_page
from campaigns.links import Link
from campaigns.models import Member
from campaigns.sessions.planning.clocks import reader_zone
from campaigns.sessions.planning.ical import calendar_response
from fenaria.accounts.guests import signed_in
from fenaria.calendars import services
from fenaria.calendars.models import CalendarFeed, MailReminders
from rules.messages import Message, Refusal


@page_view
def calendar(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    feed = CalendarFeed.objects.filter(user=user).first()
    context = {
        "link": feed and Link.to(request, feed.get_absolute_url()),
        "sends_mail": settings.SENDS_MAIL,
        "mailed": MailReminders.objects.filter(user=user).exists(),
    }
    return render(request, "sessions/calendar.html", context)


@login_not_required
@require_safe
def feed(request: HttpRequest, feed_key: str) -> HttpResponse:
    return _calendar_of(request, get_object_or_404(CalendarFeed, key=feed_key).user_id)


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return _calendar_of(request, signed_in(request).id)


def _calendar_of(request: HttpRequest, user_id: str) -> HttpResponse:
    campaigns = Member.objects.filter(user=user_id).values_list("campaign", flat=True)
    return calendar_response(request, "Fenária", campaigns)


@require_POST
def make_feed(request: HttpRequest) -> HttpResponse:
    services.make_feed(signed_in(request))
    return show_page(request, "calendar")


@require_POST
def revoke_feed(request: HttpRequest) -> HttpResponse:
    services.revoke_feed(signed_in(request))
    flash(request, Message("The calendar link no longer works."))
    return show_page(request, "calendar")


@require_POST
def ask_for_mail(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not settings.SENDS_MAIL:
        raise Refusal(Message("This site sends no email."))
    if not user.email_verified:
        raise Refusal(Message("Reminders by email need an account with a confirmed address."))
    services.ask_for_mail(user, reader_zone(request))
    return show_page(request, "calendar")


@require_POST
def stop_mail(request: HttpRequest) -> HttpResponse:
    services.stop_mail(signed_in(request))
    return show_page(request, "calendar")
