"""History grows with the change, and only a change to the same thing is in Undo's way."""

import json
from datetime import date, timedelta
from decimal import Decimal

import pytest

from campaigns.journal.actions import Who, action
from campaigns.journal.models import Action
from campaigns.journal.opaque_ids import opaque
from campaigns.journal.services import redo, undo
from campaigns.journal.undo import MOST_REPEATED
from campaigns.sessions.ledger.models import Award
from campaigns.table.services.fights import start_fight
from campaigns.table.services.moves import hurt
from characters.gear.models import Stash
from characters.gear.services.items import add_one_off, buy, drop, equip
from characters.gear.services.money import spend, split_loot
from fenaria.games.fenaria.fights.services.roster import add_npcs
from fenaria.games.fenaria.fights.services.turns import end_turn
from rules.belongings import Belongings, Item
from rules.messages import Refusal
from tests.campaigns.journal.acting import CHANGED, change, latest
from tests.campaigns.table.fighting import BANDIT, acting, ids_at
from tests.factories import AwardFactory, CharacterFactory, SessionFactory
from tests.queries import sql_sent


def bytes_stored(action_id):
    record = Action.objects.filter(id=action_id)
    return len(json.dumps([*record.values(), *record.get().events.values()], default=str))


def belongings(table, character):
    return table.sheet(character).state.belongings


def test_an_item_added_to_a_full_pack_stores_about_a_kilobyte(prepared):
    table, brisa = prepared, prepared.brisa
    items = [Item(id=f"{n:016x}", name=f"Thing {n}") for n in range(495)]
    brisa.state |= {"belongings": Belongings(items=items).to_json()}
    brisa.save()
    add_one_off(table.ana.member, brisa.id, "Rope")
    added = latest()
    drop(table.ana.member, brisa.id, items[200].id)
    dropped = latest()
    assert max(bytes_stored(added), bytes_stored(dropped)) < 1200

    undo(table.referee.member, added)
    undo(table.referee.member, dropped)
    assert list(belongings(table, brisa).items) == items


def test_one_wound_among_forty_npcs_stores_about_a_kilobyte_and_is_undone_alone(prepared):
    table, rui = prepared, prepared.referee.member
    add_npcs(rui, [(BANDIT, 40)])
    first, second = (ids_at(table)[name] for name in ("Bandit 7", "Bandit 8"))
    hurt(rui, first, 5)
    wound = latest()
    assert bytes_stored(wound) < 1200
    hurt(rui, second, 3)
    undo(rui, wound)
    foes = table.campaign.fight.state["foes"]
    assert [foes[each]["wounds"]["damage"] for each in (first, second)] == [0, 3]


def test_a_loot_split_is_undone_after_someone_wields_something(prepared):
    table, rui, brisa = prepared, prepared.referee.member, prepared.brisa
    buy(table.ana.member, brisa.id, "facao")
    purse, [facao] = belongings(table, brisa).money, belongings(table, brisa).items
    split_loot(rui, Decimal(12), [brisa.id, table.ilse.id])
    split = latest()
    equip(table.ana.member, brisa.id, facao.id)
    undo(rui, split)
    assert belongings(table, brisa) == Belongings(money=purse, items=[facao.replace(equipped=True)])


def test_a_split_whose_odd_cent_began_the_stash_is_undone_after_more_goes_in(prepared):
    table, rui = prepared, prepared.referee.member
    split_loot(rui, Decimal("0.03"), [table.brisa.id, table.ilse.id])
    split = latest()
    add_one_off(rui, "stash", "Rope")
    undo(rui, split)
    stash = Belongings.model_validate(Stash.objects.get().belongings)
    assert (stash.money, [item.name for item in stash.items]) == (0, ["Rope"])


def test_a_refused_undo_names_the_change_to_the_same_thing_and_no_other(prepared):
    table, rui, brisa = prepared, prepared.referee.member, prepared.brisa
    split_loot(rui, Decimal(12), [brisa.id, table.ilse.id])
    split = latest()
    spend(table.ana.member, brisa.id, Decimal(1))
    spent = latest()
    add_one_off(rui, brisa.id, "Rope")
    spend(rui, brisa.id, Decimal(2))
    undo(rui, latest())

    page = table.referee.post(table.url("undo"), {"undo": opaque(split)})
    assert page.status == 422
    assert "A later change by Ana is in the way: “Brisa spent $1”." in page
    undo(rui, spent)
    undo(rui, split)


def test_a_turn_is_not_taken_back_from_an_earlier_round(prepared):
    table, rui = prepared, prepared.referee.member
    start_fight(rui)
    for _ in range(3):
        end_turn(rui)
    second_round, now = latest(), acting(table)
    end_turn(rui)
    end_turn(rui)
    assert acting(table) == now
    with pytest.raises(Refusal, match="in the way"):
        undo(rui, second_round)


@action(Who.REFEREE)
def award_every_session(act, characters, sessions):
    for n in range(sessions):
        day = date(2020, 1, 1) + timedelta(n)
        act.save(session := SessionFactory.build(campaign=act.campaign, date=day))
        act.add_all([AwardFactory.build(character=each, session=session) for each in characters])
    act.log_event(CHANGED())


def test_undo_and_redo_take_no_more_queries_for_many_sessions_than_for_two(table):
    rui = table.referee.member
    characters = CharacterFactory.create_batch(2, campaign=table.campaign)

    def queries(sessions):
        award_every_session(rui, characters, sessions)
        imported = latest()
        with sql_sent() as sent:
            undo(rui, imported)
            redo(rui, imported)
        assert Award.objects.count() == 2 * sessions
        undo(rui, imported)
        return len(sent)

    queries(1)
    assert queries(40) == queries(2)


@action(Who.REFEREE)
def log_at_length(act, character):
    change(act, character, damage=1)
    for _ in range(MOST_REPEATED):
        act.log_event(CHANGED())


def test_undoing_a_very_long_action_adds_one_line_to_history(prepared):
    log_at_length(prepared.referee.member, prepared.brisa)
    undo(prepared.referee.member, latest())
    assert Action.objects.get(id=latest()).events.count() == 1
