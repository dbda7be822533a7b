"""An answer to htmx leaves out the regions of the page that the browser already holds.

A region begins at each landmark, at each block with an id, and at the edges of a list, and runs
to the next. A comment before it gives its digest. `static/js/requests.js` sends the digests that it
has, and puts its own copy in place of each region that comes back as `same`.
"""

import re
from base64 import b64encode
from collections.abc import Collection, Iterable
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

REGION_START = re.compile(
    rb"<(?:(?:header|main|section|aside|footer)[ >]|ol class=|/ol>"
    rb"|(?:div|form|li|details) (?:class=\"[^\"]*\" )?id=)"
)
# These differ at every rendering, and scripts send their own.
TOKENS = re.compile(rb'name="(?:csrfmiddlewaretoken|once)" value="[^"]*"')
PAGE_START = b'<div id="page"'


class Region(NamedTuple):
    digest: bytes
    markup: bytes


def mark_regions(html: bytes, held: Collection[bytes] = ()) -> bytes:
    head, start, page = html.partition(PAGE_START)
    before, regions = cut(page)
    return b"".join((head, start, before, marked(regions, held)))


def cut(html: bytes) -> tuple[bytes, list[Region]]:
    """Whatever comes before the first region, and the regions."""
    cuts = [*(found.start() for found in REGION_START.finditer(html)), len(html)]
    pieces = (html[begins:ends] for begins, ends in pairwise(cuts))
    return html[: cuts[0]], [Region(_digest(each), each) for each in pieces]


def marked(regions: Iterable[Region], held: Collection[bytes]) -> bytes:
    return b"".join(
        b"<!--same:%s-->" % each.digest if each.digest in held else b"<!--region:%s-->%s" % each
        for each in regions
    )


def _digest(markup: bytes) -> bytes:
    return b64encode(blake2b(TOKENS.sub(b"", markup), digest_size=6).digest())
