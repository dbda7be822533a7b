"""Storing what somebody typed, with the pages that it creates in passing."""

from campaigns.journal.actions import Act
from campaigns.journal.audiences import EVERYONE, Audience
from campaigns.journal.events import EventKind
from campaigns.models import Campaign
from campaigns.world.mentions.resolving import resolve
from campaigns.world.mentions.syntax import Ref, match_key
from campaigns.world.models import LONGEST_TITLE, MOST_PAGES, Page
from rules.messages import Message, Refusal

MOST_IN_PASSING = 30

CREATED = EventKind("world.created", "{title} was added to the world")


def store_mentions(
    act: Act,
    typed: str,
    before: str = "",
    *,
    audience: Audience = EVERYONE,
    longest: int | None = None,
    field: str = "text",
) -> str:
    """The text to store in the place of `before`. A new `[[name]]` becomes a page.

    A referee's starts hidden. A player's is for the `audience` of the text that names it. A whisper
    creates none, since referees would read it.
    """
    created: dict[str, Page] = {}

    def create(title: str, words: str) -> str:
        if len(title) > LONGEST_TITLE:
            raise Refusal(Message("A page's title has at most {n} characters.", n=LONGEST_TITLE))
        page = created.setdefault(match_key(title), new_page(act, title, audience))
        return Ref("page", page.id).stored(words)

    try:
        creates = act.member.plays and not audience.whisper
        text = resolve(typed, act.member, before, create if creates else None)
        if len(created) > MOST_IN_PASSING:
            raise Refusal(Message("One text can create at most {n} pages.", n=MOST_IN_PASSING))
        if longest and len(text) > longest:
            over = len(text) - longest
            raise Refusal(Message("With its mentions, this is {n} characters too long.", n=over))
    except Refusal as refusal:
        raise Refusal(refusal.message, field) from None
    if created:
        add_pages(act, list(created.values()))
    return text


def new_page(act: Act, title: str, audience: Audience = EVERYONE) -> Page:
    page = Page(campaign=act.campaign, title=title)
    if not act.member.is_referee:
        page.author, page.hidden = act.member, audience.secret
        page.readers = sorted(audience.readers - {act.member.id})
    return page


def add_pages(act: Act, pages: list[Page]) -> None:
    check_room(act.campaign, len(pages))
    act.add_all(pages)
    for page in pages:
        act.log_event(CREATED(title=page.title), subject=page.id, audience=page.audience)


def check_room(campaign: Campaign, adding: int) -> None:
    if campaign.pages.count() + adding > MOST_PAGES:
        raise Refusal(Message("A campaign holds at most {n} pages.", n=MOST_PAGES))
