"""A first draft of the recap, from what everyone at the table saw happen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta

from campaigns.core.wording import dotted, render_message
from campaigns.journal.events import sentence_of
from campaigns.journal.models import NEWEST_FIRST, Event
from campaigns.models import Campaign
from campaigns.sessions.models import GameSession
from campaigns.world.mentions.syntax import Ref
from campaigns.world.models import Page
from rules.messages import Message, Text, all_of, from_json

FOES = ("play.joined", "play.appeared")
FIGHTS = ("play.fight_began", "play.fight_ended", *FOES)
FINDS = ("gear.received", "gear.loot_split")
PAGES = (
    *("world.revealed", "world.shown", "world.secret_revealed", "world.step_done"),
    *("world.quest_done", "world.quest_failed", "world.reward_paid"),
)
TOLD = (*FIGHTS, *FINDS, *PAGES, "library.revealed", "world.picture_revealed", "build.died")
MOST_EVENTS = 300
LONGEST = 8000  # which leaves most of a recap for the referee's own words
AN_EVENING = timedelta(days=2)  # before its last event, so that weeks of preparation stay out
FORMATTING = re.compile(r"[\\*_`~|\[\]]")
BEGAN = Message("A fight begins")
TITLE = "\ufdd0"  # a noncharacter, which holds the place of a page's title


@dataclass
class Fight:
    foes: list[str] = field(default_factory=list)
    rounds: int = 0

    @property
    def sentence(self) -> Message:
        if not self.foes:
            return Message("A fight, over in round {n}", n=self.rounds) if self.rounds else BEGAN
        names = all_of(list(dict.fromkeys(self.foes)))
        if self.rounds:
            return Message("A fight with {names}, over in round {n}", names=names, n=self.rounds)
        return Message("A fight with {names}", names=names)


def draft_recap(campaign: Campaign, last: GameSession | None) -> str:
    """A list, in the syntax of stored text. `last` is the session before this one."""
    events = Event.objects.public().filter(
        campaign=campaign,
        topic__in={kind.partition(".")[0] for kind in TOLD},
        kind__in=TOLD,
        action__undone=False,
    )
    if last:
        events = events.filter(action__at__gt=last.created)
    found = events.select_related("action").only("kind", "data", "subject", "detail", "action__at")
    newest_first = list(found.order_by(NEWEST_FIRST)[:MOST_EVENTS])
    evening = [e for e in newest_first if newest_first[0].action.at - e.action.at < AN_EVENING]
    draft = ""
    for line in _lines(campaign, evening[::-1]):
        if len(draft) + len(line) < LONGEST:
            draft += f"- {line}\n"
    return draft.rstrip()


def _lines(campaign: Campaign, events: list[Event]) -> Iterator[str]:
    named = {_page_of(event) for event in events if event.kind in PAGES}
    public = Page.objects.filter(campaign=campaign, hidden=False, id__in=named)
    pages = set(public.values_list("id", flat=True))
    told: list[Fight | str] = []
    fight, revealed = None, {_page_of(each) for each in events if each.kind == "world.revealed"}
    for event in events:
        if event.kind in FIGHTS:
            if fight is None or event.kind == "play.fight_began":
                told.append(fight := Fight())
            if event.kind in FOES and not event.subject:
                names = event.data.get("names") or event.data.get("name", "")
                fight.foes += _names_in(from_json(names))
            elif event.kind == "play.fight_ended":
                fight.rounds = event.data.get("n", 0)
        elif event.kind not in PAGES:
            told.append(_as_typed(event.sentence))
        elif event.kind == "world.shown" and event.subject in revealed:
            continue
        elif (page := _page_of(event)) in pages:
            sentence = sentence_of(event.kind, event.data | {"title": TITLE, "name": TITLE})
            line = _as_typed(dotted((sentence, from_json(event.detail))))
            if (line := line.replace(TITLE, Ref("page", page).stored())) not in told:
                told.append(line)
    return (each if isinstance(each, str) else _as_typed(each.sentence) for each in told)


def _page_of(event: Event) -> str:
    return str(event.data.get("page", event.subject))


def _names_in(names: Text) -> list[str]:
    """The reverse of `all_of`, so that those who join later go in one list with the first."""
    if isinstance(names, Message) and isinstance(others := names.values.get("others"), tuple):
        return [render_message(each) for each in (*others, names.values.get("last", ""))]
    return [render_message(names)]


def _as_typed(sentence: Text) -> str:
    """A name must not turn into formatting, or into a mention that makes a page."""
    return FORMATTING.sub(r"\\\g<0>", " ".join(render_message(sentence).split()))
