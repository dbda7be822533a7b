"""An answer to htmx leaves out the regions of the page that the browser already holds.

A region begins at each landmark, at each block or span with an id, and at the edges of a list, and
runs to the next. A comment before it gives its digest. `static/js/requests.js` sends the digests
that it has, in order. `same:4+20` in the answer stands for 20 of those, after the first 4.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

REGION_START = re.compile(
    rb"<(?:(?:header|main|section|aside|footer)[ >]|ol class=|/ol>"
    rb"|(?:div|form|li|details|span) (?:class=\"[^\"]*\" )?id=)"
)
# These differ at every rendering, and scripts send their own.
TOKENS = re.compile(rb'csrfmiddlewaretoken" value="[^"]*"(?:><[^>]* name="once" value="[^"]*")?')
PAGE_START = b'<div id="page"'


class Region(NamedTuple):
    digest: bytes
    markup: bytes


def mark_regions(html: bytes, held: Sequence[bytes] = ()) -> bytes:
    head, start, page = html.partition(PAGE_START)
    before, regions = cut(page)
    return b"".join((head, start, before, marked(regions, held)))


def cut(html: bytes) -> tuple[bytes, list[Region]]:
    """Whatever comes before the first region, and the regions."""
    cuts = [*(found.start() for found in REGION_START.finditer(html)), len(html)]
    pieces = (html[begins:ends] for begins, ends in pairwise(cuts))
    return html[: cuts[0]], [Region(_digest(each), each) for each in pieces]


def marked(regions: Iterable[Region], held: Sequence[bytes]) -> bytes:
    places = {digest: place for place, digest in enumerate(held)}
    pieces: list[bytes] = []
    start = end = 0  # of the run of held regions that is under way
    for region in regions:
        if start < end < len(held) and held[end] == region.digest:
            end += 1
            pieces.pop()
        elif region.digest in places:
            start, end = places[region.digest], places[region.digest] + 1
        else:
            start = end
            pieces.append(b"<!--region:%s-->%s" % region)
            continue
        pieces.append(b"<!--same:%d+%d-->" % (start, end - start))
    return b"".join(pieces)


def _digest(markup: bytes) -> bytes:
    return b64encode(blake2b(TOKENS.sub(b"", markup), digest_size=6).digest())
