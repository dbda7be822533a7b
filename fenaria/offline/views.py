import json
import re

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.core.versions import version_of
from fenaria.hosting.bundles import SOURCES, files_of_every_page


@login_not_required
@require_safe
def frame(request: HttpRequest) -> HttpResponse:
    return HttpResponse(frame_markup())


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs it anew when its text differs: after an upgrade, or in a new language."""
    markup = frame_markup()
    emblems = re.findall(r'<use href="([^"#]+)', markup)
    site = {
        "version": version_of(markup),  # which names the release
        "frame": reverse("offline_frame"),
        "static": settings.STATIC_URL,
        "files": [static(name) for name in files_of_every_page()] + emblems,
    }
    source = (SOURCES / "js/service-worker.js").read_text(encoding="utf-8")
    return HttpResponse(f"{source}\nconst SITE = {json.dumps(site)};\n", "text/javascript")


def frame_markup() -> str:
    """Made without the request, so that it can hold nothing of whoever asked for it."""
    return render_to_string("offline/frame.html", {"whole_document": True, "flashes": ()})
