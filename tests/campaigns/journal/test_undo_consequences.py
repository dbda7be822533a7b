from datetime import date

from campaigns.journal.opaque_ids import opaque
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.services import end_session
from characters.gear.services import items
from fenaria.games.fenaria.levels.services import level_up
from rules.fenaria.build import Attributes


def latest(table):
    return {"undo": opaque(table.campaign.actions.latest("id").id)}


def test_undoing_a_session_says_that_its_spent_level_stays_as_an_advance(prepared):
    table, brisa = prepared, prepared.brisa.id
    for day in (1, 2):
        end_session(table.referee.member, SessionDetails(date(2026, 3, day)), {brisa: 9})
    second_session = latest(table)
    level_up(table.ana.member, brisa, Attributes(fight=0, body=1, ego=0, luck=0))
    table.referee.post(table.url("undo"), second_session)
    assert "Brisa keeps the level-up as an advance" in table.ana.get(table.url("history"))


def test_undo_gives_a_second_weapon_back_only_to_a_hand_that_held_both(prepared):
    table, brisa, ana = prepared, prepared.brisa.id, prepared.ana.member
    sword, spear = (
        items.grant_item(table.referee.member, brisa, k) for k in ("facao", "boar-spear")
    )
    items.equip(ana, brisa, sword)
    items.unequip(ana, brisa, sword)
    put_away = latest(table)
    items.equip(ana, brisa, spear)
    assert "another weapon in hand" in table.referee.post(table.url("undo"), put_away)

    items.equip(ana, brisa, sword, as_well=True)
    items.unequip(ana, brisa, sword)
    table.referee.post(table.url("undo"), latest(table))
    sheet = table.sheet(table.brisa)
    assert len(sheet.state.belongings.in_hand(sheet.library)) == 2
