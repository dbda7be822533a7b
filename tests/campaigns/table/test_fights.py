"""What fights do alike in both games."""

from pathlib import Path

import pytest

from campaigns.journal.models import Undo
from campaigns.journal.services import undo
from campaigns.models import Campaign
from campaigns.table.models import StoredFight
from campaigns.table.services import fights
from fenaria.games.fenaria.fights.services import turns
from fenaria.games.imperial.services import fights as imperial
from fenaria.hosting.restoring import restore
from tests.campaigns.table.fighting import log
from tests.cast import Table
from tests.imperial_cast import imperial_table

# Written by version 0.1.0 in the middle of a fight in each game. Never write it again.
RELEASED = Path(__file__).with_name("released-fights.zip")


@pytest.fixture(params=["fenaria", "imperial"])
def table(request, db):
    return Table().prepare() if request.param == "fenaria" else imperial_table()


def test_end_fight_from_an_old_page_leaves_the_next_fight_alone(table):
    fights.start_fight(table.referee.member)
    first, late = (table.referee.get(table.url("table")) for _ in range(2))
    first.press("End fight").press("Start")
    assert "has moved on" in late.press("End fight")
    assert log(table.ana) == ["A fight begins", "The fight ends in round 1", "A fight begins"]


def test_undo_and_redo_say_what_they_will_do(table):
    page = table.referee.get(table.url("table")).press("Start")
    page = page.press("Undo: A fight begins")
    assert page.part("h1") == "Table"
    assert page.press("Redo: A fight begins").part("h1") == "Round 1"


def test_fights_from_a_released_backup_go_on_and_undo_back_to_their_start(transactional_db):
    restore(RELEASED, replace=False)
    referees = {each.system_key: each.members.get(is_owner=True) for each in Campaign.objects.all()}

    def scene(system):
        return referees[system].campaign.game.table.scene(referees[system])

    before = scene("fenaria")
    assert [str(before.name(each)) for each in before.fight.order()] == [
        *("Conceição", "Bruk", "Captain (hidden)", "Brisa", "Bandit 1", "Ilse")
    ]
    turns.attack(referees["fenaria"], before.fight.order()[1].id, dice=(1, 1))
    assert scene("fenaria").fight.order()[3].wounds.damage > 0  # Bruk was ready to counter
    imperial.end_turn(referees["imperial"], scene("imperial").order.acting.id, 1)
    smuggler = scene("imperial").order.acting
    assert (smuggler.name, smuggler.counters[0].count) == ("Smuggler 1", 3)

    for referee in referees.values():
        for action in referee.campaign.actions.exclude(undo=Undo.NOBODY).order_by("-id"):
            undo(referee, action.id)
        assert not referee.campaign.rolls.exists()
    assert not StoredFight.objects.exists()
