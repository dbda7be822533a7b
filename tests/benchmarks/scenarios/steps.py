"""The jobs that a scenario is made of."""

from tests import crawl
from tests.benchmarks.wire import Job, regions_of


def visit(person, address):
    return Job(f"GET {crawl.route_of(address)}", person, address)


def press(person, page, route, /, button=None, about="", files=None, label=None, **typed):
    """The page's button that posts to this route, with `about` in its address."""
    opened = person.get(page)
    for target, name, address, data in crawl.buttons(opened):
        if target == route and about in address and button in (None, name) and name != "preview":
            label = f"POST {route} {button or ''}".strip() if label is None else label
            return Job(
                label, person, address, data | typed, page, files or {}, regions=regions_of(opened)
            )
    raise LookupError(f"{page} has no button for {route}")


def unnamed(job):
    """It sets the scene for the next job, and is not reported."""
    job.name = ""
    return job
