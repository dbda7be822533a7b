"""Finding the app's pages and buttons by following its links, so that no list can go stale."""

from urllib.parse import urljoin, urlsplit

from django.urls import resolve

from tests.pages import form_of


def route_of(address):
    return resolve(urlsplit(address).path).view_name


def pages(person, *starts, within="/"):
    """Each route's page, and each kind of entry's, that these lead to: route, address and page."""
    waiting, seen = list(starts), set()
    for address in waiting:
        match = resolve(urlsplit(address).path)
        route, kind = match.view_name, match.kwargs.get("kind")
        if (route, kind) in seen or not address.startswith(within):
            continue
        seen.add((route, kind))
        page = person.get(address)
        yield route, address, page
        if "html" in page.response["Content-Type"]:
            links = (
                link.attributes["href"] for link in page.tree.css('a[href^="/"], a[href^="?"]')
            )
            waiting += [urljoin(address, link).partition("#")[0] for link in links]


def buttons(page):
    """Each button that posts: its route, its name, and the address and values that it sends."""
    if "html" in page.response["Content-Type"]:
        for button in page.tree.css("form[method=post] button:not([type=button], [disabled])"):
            address, data = form_of(button, page.path)
            yield route_of(address), button.attributes.get("name", ""), address, data
