from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.registry import SYSTEMS


@login_not_required
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about.html", {"systems": SYSTEMS.values()})
