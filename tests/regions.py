"""What `static/js/requests.js` does with the regions of a page."""

import re

MARK = re.compile(r"<!--(region|same):([\w+/]+)-->")


def regions_of(html, held=()):
    """Each one's digest and markup, with those that were left out taken from `held`."""
    found, pieces = [], MARK.split(html)[1:]
    for kind, name, markup in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if kind == "same":
            first, count = map(int, name.split("+"))
            found += held[first : first + count]
        else:
            found.append((name, markup))
    return found


def patched(regions, pairs):
    """What `static/js/live.js` makes of a patch. None if it does not fit."""
    for digests, markup in pairs:
        held, run = [digest for digest, _ in regions], digests.split()
        places = [at for at in range(len(held)) if held[at : at + len(run)] == run]
        if len(places) != 1:
            return None
        before, rest = regions[: places[0]], regions[places[0] :]
        regions = before + regions_of(markup, rest) + rest[len(run) :]
    return regions
