"""The standing cast: people with browsers, and a table for them to sit at."""

from datetime import date

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.library.cache import library_of
from campaigns.library.services.storing import fill_library
from campaigns.models import Campaign, Member
from characters.selectors import character_of
from tests import salt_road
from tests.factories import (
    AwardFactory,
    CharacterFactory,
    MemberFactory,
    OwnerFactory,
    SessionFactory,
    UserFactory,
)
from tests.pages import Page
from tests.queries import sql_sent


def session_of(user):
    """The key of a session like the one from `force_login`, which makes several more queries."""
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = user.pk, user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session.create()
    return session.session_key


class Person:
    def __init__(self, name=None):
        self.client = Client()
        self.user = self.seat_id = None
        if name:
            self.user = UserFactory(name=name, last_login=timezone.now())
            self.client.cookies[settings.SESSION_COOKIE_NAME] = session_of(self.user)

    @property
    def member(self):
        """Their seat as it is now, for calling a service."""
        return Member.objects.select_related("campaign").get(id=self.seat_id)

    def get(self, address, data=None, **options):
        return Page(self, self.client.get(address, data, follow=True, **options))

    def queries(self, address):
        """How many a page takes, once a first visit has filled the caches."""
        self.get(address)
        with sql_sent() as sent:
            self.get(address)
        return len(sent)

    def post(self, address, data=None, **options):
        return Page(self, self.client.post(address, data or {}, follow=True, **options))


class Table:
    def __init__(self, system="fenaria", name="Salt Road"):
        self.referee = Person("Rui")
        seat = OwnerFactory(title=name, system=system, owner=self.referee.user)
        self.id, self.referee.seat_id = seat.campaign_id, seat.id
        self.ana = self.seat("Ana")
        self.bia = self.seat("Bia")
        self.spectator = self.seat("Sol", "spectator")

    @property
    def campaign(self):
        return Campaign.objects.get(id=self.id)

    @property
    def library(self):
        return library_of(self.campaign)

    def seat(self, name, role="player"):
        person = Person(name)
        seat = MemberFactory(campaign=self.campaign, user=person.user, name=name, role=role)
        person.seat_id = seat.id
        return person

    def url(self, name, *more):
        """`table.url("sheet", brisa)`: rows stand for their ids."""
        return reverse(name, args=[self.id, *(getattr(each, "id", each) for each in more)])

    def write(self, *entries):
        fill_library(self.campaign, entries)

    def add(self, player, name, build=None, state=None, *, status="active"):
        """A character, straight into the database. A finished one is paid its starting money."""
        campaign = self.campaign
        system = campaign.system
        build, state = build or system.build(), state or system.state()
        if status != "draft":
            sheet = system.evaluate(build, state, 0, library_of(campaign), campaign.house_rules)
            build, state = system.finish(sheet)
        return CharacterFactory(
            campaign=campaign,
            player_id=player and player.seat_id,
            name=name,
            status=status,
            build=build.to_json(),
            state=state.to_json(),
        )

    def award(self, xp, day=date(2026, 3, 12), title=""):
        """A past session, straight into the database: `table.award({brisa: 6})`."""
        session = SessionFactory(campaign=self.campaign, date=day, title=title)
        for character, points in xp.items():
            AwardFactory(character=character, session=session, xp=points)
        return session

    def reload(self, character):
        return character_of(self.campaign, character.id)

    def sheet(self, character):
        return self.reload(character).sheet

    def prepare(self):
        self.write(*salt_road.ENTRIES)
        self.brisa = self.add(self.ana, "Brisa", salt_road.BRISA)
        self.ilse = self.add(self.bia, "Ilse", salt_road.ILSE)
        return self
