from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

# A shared sheet is for whoever was given its link, and not for a search engine.
ROBOTS = "User-agent: *\nAllow: /$\nAllow: /about/\nAllow: /static/\nDisallow: /\n"


@login_not_required
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(ROBOTS, content_type="text/plain")
