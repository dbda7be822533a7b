"""The campaigns that are timed, and putting one back as it was after a round."""

from dataclasses import dataclass

from django.db import connection, transaction
from django.urls import reverse

from campaigns.journal.actions import Act
from campaigns.journal.models import Action, Event, Undo
from campaigns.journal.reverting import revert
from campaigns.library.cache import library_of
from campaigns.library.services.storing import fill_library
from campaigns.links import digest
from campaigns.models import EVERY_MODEL, Invitation, Member
from campaigns.quota import review_usage
from campaigns.rows import new_id
from characters.models import Character
from fenaria.api.models import Token
from fenaria.demo.management.commands.demo import add_demo
from tests.benchmarks.lore import add_messages, add_pages
from tests.cast import Person


@dataclass(frozen=True)
class Size:
    name: str
    characters: int
    sessions: int
    entries: int
    journal: int
    pages: int


USUAL = Size("usual", 6, 30, 50, 5000, 20)
LARGE = Size("large", 60, 300, 500, 50_000, 2000)


def stays(change):
    """The journal cannot take back a hand-over, nor a change to a message that was then deleted."""
    if change["model"] == "talk.chatmessage":
        return True
    return change["model"] == "campaigns.member" and change["before"] and change["after"]


class World:
    def __init__(self, system, size):
        self.system, self.size = system, size
        made = add_demo(system, size.characters, size.sessions)
        self.pages = made["pages"]
        self.id = self.pages["party"].split("/")[2]
        self.hero, self.draft = (self.pages[name].split("/")[4] for name in ("sheet", "builder"))
        self.referee, self.player = Person(), Person()
        self.referee.post(made["referee_link"])
        self.player.post(made["player_link"])
        self.token = new_id()
        Token.objects.create(user=self.member.user, digest=digest(self.token), writes=True)
        self.grow()
        review_usage()  # as the server does every few minutes
        self.mark()

    @property
    def member(self):
        return Member.objects.select_related("campaign").get(campaign=self.id, is_owner=True)

    @property
    def page_id(self):
        return self.pages["page"].split("/")[-2]

    def url(self, name, *more):
        return reverse(name, args=[self.id, *more])

    def grow(self):
        """Copies of the campaign's own entries and history, until there are enough."""
        campaign = self.member.campaign
        entries = list(library_of(campaign).values())
        copies = (entries[n % len(entries)] for n in range(self.size.entries - len(entries)))
        fill_library(
            campaign,
            [
                e.replace(key=new_id(), name=f"{e.name} {n}", source="homebrew")
                for n, e in enumerate(copies)
            ],
        )
        self.pages["page"] = add_pages(campaign, self.size.pages).get_absolute_url()
        self.add_history(self.size.journal - campaign.events.count())

    def add_history(self, lines):
        campaign = self.member.campaign
        events = list(campaign.events.order_by("id"))
        copies = [events[n % len(events)] for n in range(lines)]
        actions = Action.objects.bulk_create(
            Action(campaign=campaign, actor_name="Rui") for _ in copies
        )
        columns = ("topic", "kind", "data", "subject", "detail", "secret", "readers")
        Event.objects.bulk_create(
            Event(campaign=campaign, action=action, **{c: getattr(event, c) for c in columns})
            for event, action in zip(copies, actions, strict=True)
        )
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "ANALYZE")

    def add_talk(self):
        """After the headline jobs, whose sizes are stated without it."""
        add_messages(self.member, self.size.journal // 5)
        review_usage()
        self.mark()

    def mark(self):
        self.seats = list(Member.objects.filter(campaign=self.id).values())
        self.stamp = self.member.campaign.model_stamps.get(EVERY_MODEL)
        self.last_action = Action.objects.latest("id").id
        self.unjournalled = Character.objects.values("build", "name", "biography").get(
            id=self.draft
        )

    @transaction.atomic
    def rewind(self):
        since = Action.objects.filter(campaign=self.id, id__gt=self.last_action)
        act = Act(self.member, Undo.NOBODY)
        for changes in since.order_by("-id").values_list("changes", flat=True):
            revert(act, [each for each in changes if not stays(each)])
        since.delete()
        seats = Member.objects.filter(campaign=self.id)
        seats.exclude(id__in=[seat["id"] for seat in self.seats]).delete()
        for seat in self.seats:
            seats.filter(id=seat["id"]).update(**seat)
        Invitation.objects.filter(campaign=self.id).delete()
        Action.objects.filter(campaign=self.id, undone=True).update(undone=False)
        for draft in Character.objects.filter(id=self.draft):
            vars(draft).update(self.unjournalled)
            act.save(draft)
        # No more is outdated than the job itself outdated.
        if act.campaign.model_stamps.get(EVERY_MODEL) == self.stamp:
            act.finish("", None)
        else:
            act.campaign.restamp()
            self.stamp = act.campaign.model_stamps[EVERY_MODEL]
