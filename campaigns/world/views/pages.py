from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access
from campaigns.core.responses import page_view
from campaigns.world.mentions.reading import Reader
from campaigns.world.models import Page
from campaigns.world.selectors import page_for


@page_view
def world(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.member(request, campaign_id))
    pages = Page.objects.visible_to(member).defer("text")
    return render(request, "world/world.html", {"member": member, "pages": pages})


@page_view
def page(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    shown = page_for(member, page_id)
    context = {
        "member": member,
        "page": shown,
        "reader": Reader(member, [shown.text], in_page=True),
    }
    return render(request, "world/page.html", context)
