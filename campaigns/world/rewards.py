"""A quest's reward: XP for each character, and money and things for the stash."""

import re
from decimal import Decimal
from typing import Any, NamedTuple, Self, TypedDict

from campaigns.core.wording import render_message
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import may_read, names_of
from campaigns.models import Campaign, Member
from campaigns.world.mentions.reading import UNREVEALED
from campaigns.world.models import Page
from rules.belongings import MOST_OF_A_KIND
from rules.gear import Equipment
from rules.messages import Message, Refusal, Text, dollars
from rules.terms import fold

MOST_THINGS = 20
LONGEST_NAME = 80
COUNTED = re.compile(r"([0-9]{1,9})\s*[x×]?\s+(.+)", re.IGNORECASE)


class Thing(TypedDict):
    entry: str  # or empty, for a one-off thing with a name
    name: str
    quantity: int


class Reward(NamedTuple):
    xp: int
    money: Decimal
    things: list[Thing]
    shown: bool

    @classmethod
    def of(cls, page: Page) -> Self:
        return cls(page.reward_xp, Decimal(page.reward_money), page.reward_items, page.reward_shown)

    @property
    def stored(self) -> list[Any]:
        return [self.xp, f"{self.money:.2f}", self.things, self.shown]

    def parts(self, member: Member) -> list[Text]:
        parts: list[Text] = [Message("{n} XP each", n=self.xp)] if self.xp else []
        parts += [dollars(self.money)] if self.money else []
        return parts + [counted(thing, member) for thing in self.things]


def counted(thing: Thing, member: Member) -> str:
    """A reward's thing as a line of text, such as “3 × Rope”, for the form and the page."""
    name = thing["name"]
    if thing["entry"]:
        entry = library_of(member.campaign).get(thing["entry"])
        name = render_message(entry.title if entry and may_read(member, entry) else UNREVEALED)
    single = thing["quantity"] == 1 and not COUNTED.fullmatch(name)
    return name if single else f"{thing['quantity']} × {name}"


def read_things(text: str, campaign: Campaign) -> list[Thing]:
    """One a line. A name that the library's gear does not have is a one-off thing."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_THINGS:
        raise Refusal(Message("A reward has at most {n} kinds of thing.", n=MOST_THINGS))
    gear = (each for each in library_of(campaign).values() if isinstance(each, Equipment))
    keys = {name: each.key for each in gear if each.approved for name in names_of(each)}
    things = []
    for line in lines:
        count = None if fold(line) in keys else COUNTED.fullmatch(line)
        quantity, name = (int(count[1]), count[2]) if count else (1, line)
        if not 1 <= quantity <= MOST_OF_A_KIND or len(name) > LONGEST_NAME:
            message = Message(
                "Each line has from 1 to {most} of something, named in up to {n} characters.",
                most=MOST_OF_A_KIND,
                n=LONGEST_NAME,
            )
            raise Refusal(message)
        key = keys.get(fold(name), "")
        things.append(Thing(entry=key, name="" if key else name, quantity=quantity))
    return things
