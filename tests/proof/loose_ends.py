"""All that can be left waiting in a campaign, so that every button is on some page."""

from decimal import Decimal

from campaigns.core.versions import version_of
from campaigns.library.services.entries import save_entry
from campaigns.models import Campaign, SeatLink
from campaigns.people.services.invitations import make_seat_link
from campaigns.people.services.seats import take_seat
from campaigns.services import create_campaign, personal_seat
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.table.services.fights import leave_fight
from characters.gear.services.items import add_one_off, carry
from characters.models import Character
from characters.profile.services import overrides, status
from characters.rebuilds import services
from characters.services.waivers import waive_problem
from fenaria.games.fenaria.rolls.services import roll_test
from rules.fenaria.attempts import Attempt, Terms
from rules.requirements import Confirmed
from tests.cast import Person
from tests.factories import MemberFactory


def leave_loose_ends(table, kind):
    referee, spare, system = table.referee.member, table.spare.id, table.campaign.system
    table.second = create_campaign(
        Campaign(name="Second", system_key=system.key), referee.user, "Rui", starter_pack=False
    ).campaign
    status.make_copy(personal_seat(table.ana.user, system), table.reload(table.hero))
    table.retired = table.add(None, "Retired", table.hero.sheet.build, status="retired")
    table.unclaimed = table.add(None, "Unclaimed", table.hero.sheet.build)

    save_entry(referee, kind(key="oath", name="Oath", requirements=(Confirmed(text="an oath"),)))
    table.teach(table.spare, "oath")
    table.teach(table.spare, "pupil")
    waive_problem(referee, spare, table.sheet(table.spare).problems[-1].key)
    overrides.override(referee, spare, "ego", 5)
    Character.objects.filter(id=spare).update(claimed_xp=4)
    build = table.sheet(table.friend).build
    reason = table.secret("rebuild reason", table.bia)
    version = version_of(services.choices(build, {}))
    services.request_rebuild(
        table.bia.member, table.friend.id, build.replace(picks=build.picks[1:]), reason, version
    )
    {"fenaria": leave_fenarian_ends, "imperial": leave_imperial_ends}[system.key](table)


def leave_seats_moving(table):
    """One person waits for a seat, another has just taken one, and a third seat is empty."""
    referee = table.referee.member
    table.asker, table.taker = table.seat("Caio"), Person("Eli")
    table.add(table.asker, "Moss", status="draft")
    for person in (table.asker, table.taker):
        seat = MemberFactory(campaign=table.campaign)
        make_seat_link(referee, seat.id)
        take_seat(SeatLink.objects.get(seat=seat), person.user)
    MemberFactory(campaign=table.campaign, vacant=True)


def leave_fenarian_ends(table):
    referee, spare, friend = table.referee.member, table.spare, table.friend
    anvil = add_one_off(referee, spare.id, "Anvil", Decimal(500), 2)
    carry(referee, spare.id, anvil, carried=False)
    adjust_xp(referee, spare.id, -table.reload(spare).xp, "Too soon")
    leave_fight(referee, spare.id)
    # None of these is in the fight, which would wait for them.
    bitten = table.campaign.system.state(conditions=("venom",), ending_tests=("venom",))
    table.add(None, "Bitten", table.hero.sheet.build, bitten)
    for character, tied in ((spare, False), (table.unclaimed, True)):
        state = table.sheet(character).state.replace(vitality_tests=(30,), vitality_tied=tied)
        Character.objects.filter(id=character.id).update(state=state.to_json())
    [rolled] = roll_test(referee, [friend.id], Terms(value="luck"), dice=(2, 5))
    tie = Terms(value="luck", difficulty=Attempt.model_validate(rolled).total)
    roll_test(referee, [friend.id], tie, dice=(2, 5))


def leave_imperial_ends(table):
    leave_fight(table.referee.member, table.spare.id)
