"""Icons and emblems, as markup for templates. Neither is ever a control's only name."""

import re
from functools import cache

from django.conf import settings
from django.templatetags.static import static
from django.utils.translation import get_language
from markupsafe import Markup

from campaigns.core.emblems import GROUPS
from campaigns.core.wording import name_key, render_message

ICONS = settings.ASSETS / "static/vendor/lucide"
EMBLEM_FOLDER = "vendor/game-icons/"


@cache
def icon(name: str) -> Markup:
    """A line icon. These are a few bytes each, so they are written into the page."""
    shapes = re.findall(r"<(?!svg|!|/)[^>]+>", (ICONS / f"{name}.svg").read_text("utf-8"))
    start = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">'
    return Markup(f"{start}{''.join(shapes)}</svg>")


@cache
def emblem(name: str) -> Markup:
    """An emblem is its own file, which a browser fetches when first shown, and keeps."""
    address = static(f"{EMBLEM_FOLDER}{name}.svg")
    return Markup('<svg class="emblem" aria-hidden="true"><use href="{}#i"/></svg>').format(address)


def emblem_options(chosen: str | None) -> Markup:
    """Every emblem, in groups, for a `<select>`."""
    option = Markup('<option value="{}"').format(chosen)
    return _emblem_options(get_language()).replace(option, option + " selected")


@cache
def _emblem_options(language: str) -> Markup:
    parts = []
    for group, emblems in GROUPS.items():
        parts.append(Markup('<optgroup label="{}">').format(render_message(group)))
        for name, label in sorted(emblems.items(), key=lambda each: name_key(each[1])):
            parts.append(
                Markup('<option value="{}">{}</option>').format(name, render_message(label))
            )
        parts.append(Markup("</optgroup>"))
    return Markup().join(parts)
