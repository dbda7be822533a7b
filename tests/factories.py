"""Rows for tests, straight into the database and off the record. The cast is built from these."""

from datetime import date

from django.contrib.auth import get_user_model
from factory import Factory, LazyAttribute, SelfAttribute, Sequence, SubFactory, Trait
from factory.django import DjangoModelFactory

from campaigns.models import Campaign, Member, Role
from campaigns.services import create_campaign
from campaigns.sessions.ledger.models import Award
from campaigns.sessions.models import GameSession
from characters.models import Character, Status


class UserFactory(DjangoModelFactory):
    class Meta:
        model = get_user_model()

    name = Sequence(lambda n: f"Person {n}")
    recovery_saved = True  # or every page would show them a recovery code


class CampaignFactory(DjangoModelFactory):
    """With no library and no people. `OwnerFactory` makes one that is ready for play."""

    class Meta:
        model = Campaign

    name = "Salt Road"
    system_key = "fenaria"


class OwnerFactory(Factory):
    """The owner's seat in a new campaign, which has the sample library."""

    class Meta:
        model = create_campaign

    class Params:
        title = "Salt Road"
        system = "fenaria"

    campaign = LazyAttribute(lambda o: CampaignFactory.build(name=o.title, system_key=o.system))
    owner = SubFactory(UserFactory)
    name = SelfAttribute("owner.name")


class SharedRowFactory(DjangoModelFactory):
    """Pages share their reads of these rows until the campaign's stamp changes."""

    @classmethod
    def _after_postgeneration(cls, row, create, results=None):
        if create:
            getattr(row, "character", row).campaign.restamp()


class MemberFactory(SharedRowFactory):
    class Meta:
        model = Member

    class Params:
        vacant = Trait(user=None)

    campaign = SubFactory(CampaignFactory)
    name = Sequence(lambda n: f"Player {n}")
    user = SubFactory(UserFactory, name=SelfAttribute("..name"))
    role = Role.PLAYER


class CharacterFactory(SharedRowFactory):
    class Meta:
        model = Character

    campaign = SubFactory(CampaignFactory)
    name = Sequence(lambda n: f"Character {n}")
    status = Status.DRAFT
    build = LazyAttribute(lambda o: o.campaign.system.build().to_json())
    state = LazyAttribute(lambda o: o.campaign.system.state().to_json())


class SessionFactory(SharedRowFactory):
    class Meta:
        model = GameSession

    campaign = SubFactory(CampaignFactory)
    date = date(2026, 3, 12)


class AwardFactory(SharedRowFactory):
    """With `session=None`, an adjustment."""

    class Meta:
        model = Award

    character = SubFactory(CharacterFactory)
    session = SubFactory(SessionFactory, campaign=SelfAttribute("..character.campaign"))
    xp = 5
