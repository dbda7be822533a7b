from django.urls import path

from fenaria.calendars import views

urlpatterns = [
    path("calendar/", views.calendar, name="calendar"),
    path("calendar/sessions.ics", views.download, name="download_calendar"),
    path("calendar/link/", views.make_feed, name="make_feed"),
    path("calendar/link/revoke/", views.revoke_feed, name="revoke_feed"),
    path("calendar/mail/", views.ask_for_mail, name="ask_for_mail"),
    path("calendar/mail/stop/", views.stop_mail, name="stop_mail"),
    path("calendar/<slug:feed_key>/sessions.ics", views.feed, name="calendar_feed"),
]
