"""An answer to htmx leaves out the regions of the page that the browser already holds.

A region begins at each landmark, and at each block with an id, and runs to the next. A comment
before it gives its digest. `static/js/requests.js` sends the digests that it has, and puts its own
copy in place of each region that comes back as `same`.
"""

import re
from base64 import b64encode
from collections.abc import Collection
from hashlib import blake2b
from itertools import pairwise

REGION_START = re.compile(
    rb"<(?:(?:main|section|aside|footer)[ >]|(?:div|form|li|details) (?:class=\"[^\"]*\" )?id=)"
)
# These differ at every rendering, and scripts send their own.
TOKENS = re.compile(rb'name="(?:csrfmiddlewaretoken|once)" value="[^"]*"')
PAGE_START = b'<div id="page"'


def mark_regions(html: bytes, held: Collection[bytes] = ()) -> bytes:
    head, start, page = html.partition(PAGE_START)
    cuts = [*(found.start() for found in REGION_START.finditer(page)), len(page)]
    marked = [head, start, page[: cuts[0]]]
    for region in (page[begins:ends] for begins, ends in pairwise(cuts)):
        digest = b64encode(blake2b(TOKENS.sub(b"", region), digest_size=6).digest())
        if digest in held:
            marked.append(b"<!--same:%s-->" % digest)
        else:
            marked.append(b"<!--region:%s-->%s" % (digest, region))
    return b"".join(marked)
