from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.core.responses import page_query, page_view, show_page
from fenaria.accounts.guests import signed_in
from fenaria.inbox import selectors, services
from fenaria.inbox.forms import PageForm, ReadForm
from fenaria.inbox.unanswered import questions_for


@page_view
def inbox(request: HttpRequest) -> HttpResponse:
    user, start = signed_in(request), PageForm(page_query(request)).require()["start"]
    seats = selectors.seats_of(user)
    context = {
        "questions": [] if start else questions_for(seats),
        "page": selectors.inbox_page(user, seats, start),
        "is_latest": start is None,
    }
    return render(request, "inbox/inbox.html", context)


@require_POST
def mark_read(request: HttpRequest) -> HttpResponse:
    services.mark_read(signed_in(request), **ReadForm(request.POST).require())
    return show_page(request, "inbox")
