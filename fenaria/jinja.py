"""What every template can use."""

from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from jinja2.bccache import Bucket
from jinja2.runtime import Context
from markupsafe import Markup

from campaigns.core import faces, prose, wording
from campaigns.core.emblems import EMBLEMS
from campaigns.core.responses import fetched_ahead, from_htmx, page_path, page_shown
from campaigns.core.versions import version_of
from campaigns.journal.opaque_ids import opaque
from campaigns.sessions.planning.clocks import clock_for
from campaigns.sessions.planning.details import repetition
from campaigns.shared_reads import through_play
from campaigns.table.overlays import overlay_for
from campaigns.world.mentions import reading, syntax
from campaigns.world.pictures import shown
from characters.builder import picks
from fenaria import pictures
from fenaria.discord.models import trouble_at
from fenaria.fragments import FOR_GOOD, cached, recently, traits_of
from fenaria.guards import Guard
from fenaria.hosting.bundles import release
from rules import field_specs, messages, terms
from rules.table import timers

# Most pages use these, and an `{% import %}` is slow. Each can use those before it.
MACROS = {
    "ui": "ui.html",
    "kit": "kit.html",
    "writing": "world/writing.html",
    "numbers": "characters/numbers.html",
    "journal": "journal/macros.html",
    "play": "table/parts.html",
    "cards": "table/cards.html",
    "together": "table/groups.html",
    "screen": "table/screen.html",
}


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "guard": Guard(request),
        "flashes": () if fetched_ahead(request) else get_messages(request),
        "has_address": request.method == "GET" or page_shown(request) is not None,
        "page_path": page_path(request),
        "whole_document": not from_htmx(request),
    }


@lru_cache(maxsize=4096)
def url(name: str, *args: str | int) -> str:
    return reverse(name, args=args)


@lru_cache(maxsize=4096)
def posts(address: str) -> Markup:
    """A form's attributes, so that it posts through htmx and without it."""
    return Markup('method="post" action="{0}" hx-post="{0}"').format(address)


@jinja2.pass_context  # or a constant would be worded once, as its template is compiled
def finalize(context: Context, value: Any) -> Any:
    """`{{ }}` writes messages, decimals and dates in the reader's language, and None as nothing."""
    if isinstance(value, (messages.Message, Decimal, date)):
        return wording.render_message(value)
    return "" if value is None else value


class TemplateCache(jinja2.FileSystemBytecodeCache):
    """Compiling a page's templates takes half a second, which no restart should cost again."""

    def __init__(self) -> None:
        folder = settings.DATA_DIR / "templates"
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
        # Jinja notices a changed template, but not a change in this file's options.
        super().__init__(str(folder), f"%s-{version_of(Path(__file__).read_bytes())}")

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # on a full disk, the error page must still be shown
            super().dump_bytecode(bucket)


def environment(**options: Any) -> jinja2.Environment:
    options |= {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    options |= {"bytecode_cache": TemplateCache(), "cache_size": -1}  # which keeps every template
    env = jinja2.Environment(finalize=finalize, **options)
    env.globals.update(
        _=messages.Message,
        ngettext=messages.Plural,
        all_of=messages.all_of,
        any_of=messages.any_of,
        sentences=messages.sentences,
        cached=cached,
        clock_for=clock_for,
        discord_trouble=trouble_at,
        EMBLEMS=EMBLEMS,
        emblem=pictures.emblem,
        emblem_folder=f"{settings.STATIC_URL}{pictures.EMBLEM_FOLDER}",
        emblem_options=pictures.emblem_options,
        entry_face=faces.entry_face,
        Face=faces.Face,
        FOR_GOOD=FOR_GOOD,
        FORMATTING_HELP=prose.FORMATTING_HELP,
        icon=pictures.icon,
        language=get_language,
        npc_face=faces.npc_face,
        overlay_for=overlay_for,
        passages=field_specs.passages,
        posts=posts,
        recently=recently,
        repetition=repetition,
        release=release,
        Reader=reading.Reader,
        shown_alert=shown.shown_alert,
        shown_on_tv=shown.shown_on_tv,
        shown_to=shown.shown_to,
        static=lru_cache(static),
        through_play=through_play,
        time_left=timers.remaining,
        traits_of=traits_of,
        url=url,
    )
    env.filters.update(
        by_name=wording.by_name,
        dollars=messages.dollars,
        dotted=wording.dotted,
        editable=reading.editable,
        inline=reading.inline,
        kilograms=messages.kilograms,
        markdown=prose.markdown,
        opaque=opaque,
        percent=messages.percent,
        picks_as_typed=picks.as_typed,
        plain=reading.plain,
        prose=reading.prose,
        render_message=wording.render_message,
        shortened=syntax.shortened,
        signed=messages.signed,
        spoken=terms.spoken,
    )
    for name, template in MACROS.items():
        env.globals[name] = env.get_template(template).module
    return env
