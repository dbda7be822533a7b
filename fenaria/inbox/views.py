from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.core.responses import page_query, page_view, show_page
from fenaria.accounts.guests import signed_in
from fenaria.inbox import selectors, services
from fenaria.inbox.forms import PageForm, ReadForm


@page_view
def inbox(request: HttpRequest) -> HttpResponse:
    user, before = signed_in(request), PageForm(page_query(request)).require()["before"]
    seats = selectors.seats_of(user)
    items = selectors.items_for(seats, before)
    context = {
        "questions": [] if before else selectors.questions_for(seats),
        "items": items[: selectors.ON_A_PAGE],
        "more": len(items) > selectors.ON_A_PAGE,
        "read": selectors.read_up_to(user),
        "before": before,
    }
    return render(request, "inbox/inbox.html", context)


@require_POST
def mark_read(request: HttpRequest) -> HttpResponse:
    services.mark_read(signed_in(request), **ReadForm(request.POST).require())
    return show_page(request, "inbox")
