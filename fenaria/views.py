from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.games import GAMES

# A shared sheet is for whoever was given its link, and not for a search engine.
ROBOTS = "User-agent: *\nAllow: /$\nAllow: /about/\nAllow: /guide/\nAllow: /static/\nDisallow: /\n"


@login_not_required
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about.html", {"systems": [game.system for game in GAMES.values()]})


@login_not_required
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(ROBOTS, content_type="text/plain")
