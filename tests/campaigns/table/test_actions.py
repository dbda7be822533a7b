"""A referee's own rules, played through the pages."""

from datetime import date

import pytest

from campaigns.journal.services import undo
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.services import end_session
from campaigns.table.quick_uses import MOST_TARGETS
from campaigns.table.services import fights, moves, npcs
from fenaria.games.fenaria.fights.services import roster, turns
from fenaria.games.imperial.services import fights as imperial_fights
from rules.actions import Action
from rules.effects import ChangeCheck, ChangeDamage
from rules.fenaria.entries import Condition, Extension, Spell
from rules.fenaria.state import Wounds
from rules.imperial import entries as imperial
from rules.imperial.npcs import Npc as ImperialNpc
from rules.outcomes import Damage, PutOn, Say
from rules.rolls import Resisted, Test
from rules.vitals import Owned
from rules.whens import Switch
from tests.campaigns.table.fighting import acting, ids_at, log
from tests.imperial_cast import imperial_table
from tests.rules import cases

SLOW_BANDIT = cases.BANDIT.replace(movement=1)


@pytest.fixture
def witch(table):
    """Call it with what Wren holds. Ana plays her, and Bia plays Tam."""
    table.write(*cases.FENARIA_CASES)

    def holding(*keys, also=(), foes=0, npc=SLOW_BANDIT, **state):
        table.write(*also)
        sheet = cases.wren(*keys, also=also, **state)
        table.wren = table.add(table.ana, "Wren", sheet.build, status="draft")
        table.wren.state, table.wren.status = sheet.state.to_json(), "active"
        table.wren.save()
        if foes:
            roster.add_npcs(table.referee.member, [(npc, foes)])
        table.ids = ids_at(table)
        return table.ana.get(table.url("table") if foes else table.url("sheet", table.wren))

    return holding


def open_action(page, title):
    link = next(each for each in page.select(".usable") if each.b.text == title)
    return page.person.get(page.path + link["href"])


def choose(page, title):
    """On the turn's card."""
    chip = next(each for each in page.select(".deed") if each.span.text == title)
    return page.preview("Attack", within="#move", action=chip.input["value"])


def switches(page, within):
    return {each.span.text: each.input["value"] for each in page.select(f"{within} .switch")}


def mana(table):
    return table.sheet(table.wren).bearer.left("mana")


def test_a_spell_is_cast_from_the_turns_card_and_undone_whole(table, witch):
    page = choose(witch("fire-bolt", foes=1), "Fire Bolt")
    assert page.part("#move .main-targets .choices") == "Bandit"
    page = page.press("Cast 4 Mana", dice="2 3")
    assert "Bandit takes 48 damage" in page.part("#log")
    assert (mana(table), "Undo" in page) == (23, False)
    table.referee.get(table.url("table")).press("Undo: Wren casts Fire Bolt on Bandit")
    assert (mana(table), acting(table)) == (27, "Wren")


def test_a_referee_casts_from_a_line_with_the_targets_button_and_only_once(table, witch):
    page = table.referee.get(witch("fire-bolt", foes=2).path)
    cast = ("Fire Bolt → Bandit 2", {"dice": "2 3"})
    assert "Bandit 2 takes 48 damage" in page.press(*cast).part("#log")
    page.press(*cast)
    assert mana(table) == 23
    assert not table.ana.get(page.path).select(".at-a-tap")


def test_a_crowds_further_targets_come_with_the_line_that_is_open(table, witch):
    page = table.referee.get(witch("fire-bolt", foes=14).path)
    assert len(page.select(".at-a-tap button")) == MOST_TARGETS
    opened = table.referee.get(page.path + page.select_one("[data-all-targets]")["href"])
    assert len(opened.select(".at-a-tap button")) == 15
    assert opened.part(".at-a-tap .unlikely") == "Fire Bolt → Wren"


def test_a_referee_has_whoever_is_acting_attack_an_ally_from_that_allys_line(table, witch):
    page = table.referee.get(witch(foes=2).path)
    turns.end_turn(table.referee.member)
    stale, line = page, f"#line-{table.ids['Bandit 2']}"
    assert stale.press("Have Wren attack them", within=line).status == 422
    page = table.referee.get(page.path).press("Have Bandit 1 attack them", within=line, dice="6 5")
    assert "Bandit 1 hits Bandit 2" in page.part("#log")
    assert "attack them" not in table.ana.get(page.path)


def test_odds_against_an_npc_are_the_referees_until_its_numbers_are_revealed(table, witch):
    page = witch("fire-bolt", foes=1)
    assert "%" not in choose(page, "Fire Bolt").part(".main-targets")
    assert "Bandit 97%" in choose(table.referee.get(page.path), "Fire Bolt").part("#move")
    npcs.reveal_numbers(table.referee.member, table.ids["Bandit"])
    assert "Bandit 97%" in choose(page, "Fire Bolt").part("#move")


def test_what_cannot_be_paid_says_why_before_and_after_the_tap(table, witch):
    page = choose(witch("fire-bolt", foes=1, spent={"mana": 24}), "Fire Bolt")
    assert page.part("#move .refusal") == "Needs 4 Mana; you have 3."
    assert (page.press("Cast").status, acting(table)) == (422, "Wren")


def test_a_potion_is_aimed_at_oneself_and_never_at_the_foe_who_was_to_be_attacked(table, witch):
    page = witch("healing-draught", foes=1, damage=12)
    assert page.form("Attack", "#move")[1]["target"] == [table.ids["Bandit"]]
    page = choose(page, "Healing draught")
    page = page.press("Use", within="#move", **{"die-1": 3, "die-2": 4})
    assert "Wren is healed by 12" in page.part("#log")
    assert not table.sheet(table.wren).state.belongings.items


def test_an_action_on_the_sheet_opens_a_tray_and_ends_in_its_result(table, witch):
    tray = open_action(witch("mending-water", damage=19), "Mending Water")
    assert "Wren 44%" in tray.part("#use")
    page = tray.press("Cast", within="#use", dice="4 5")
    assert "4 Tens 5 Units Success" in page.part("#result")
    assert "Wren is healed by 19" in page.part("#result")
    assert page.part(".resource .gauge") == "Mana 24 of 27"
    assert not page.follow("Done").select("#tray")


def test_a_player_undoes_an_action_that_rolled_nothing_and_touched_nobody_else(table, witch):
    page = open_action(witch("stone-skin"), "Stone Skin").press("Cast", within="#use")
    assert (page.value("defense"), page.part(".condition summary")) == (25, "Stony 3 turns left")
    table.ana.get(table.url("table")).press("Undo")
    assert mana(table) == 27


def test_a_flask_reaches_several_with_one_roll(table, witch):
    page = choose(witch("fire-flask", foes=2), "Fire flask")
    page.press("Use", within="#move", target=[table.ids[f"Bandit {n}"] for n in (1, 2)], dice="66")
    assert log(table.ana)[-2:] == [
        f"Bandit {n} takes 17 damage | Fire flask. 2d6 + 5 (dice 6, 6) = 17. Fire damage"
        for n in (1, 2)
    ]


def test_switches_are_on_tests_attacks_and_vitality_tests(table, witch):
    page = witch("bat", "backstab", foes=1, points=(3, 2, 9, 2))
    on = switches(page, "#move")
    assert set(on) == {"bright daylight", "unaware target"}
    page = page.press("Attack", within="#move", switch=on["unaware target"], dice="25")
    assert "Wren hits Bandit for 35" in page.part("#log")

    page = page.preview("Roll", within="#roll", value="body")
    assert list(switches(page, "#roll")) == ["bright daylight"]
    page = page.press("Roll", within="#roll", switch=on["bright daylight"], dice="34")
    assert "Total 26" in page.part("#result")

    moves.hurt(table.referee.member, table.wren.id, 60)
    page = table.ana.get(page.path)
    assert "Stays up 44%" in page.part("#alerts")
    dazzled = page.preview("Roll", within="#alerts", switch=on["bright daylight"])
    assert "Stays up 25%" in dazzled.part("#alerts")


def test_an_invented_value_is_tested_and_called_for(table, witch):
    page = witch()
    assert "Sanity 47" in page.part("#attributes")
    assert "12 + Sanity 47" in page.press("Roll", within="#roll", value="sanity", dice="12")
    table.referee.get(table.url("table")).press("Ask them", value="sanity", difficulty=80)
    assert "Sanity test against 80" in table.ana.get(page.path).part("#alerts")
    assert page.press("Roll", within="#roll", value="mana").status == 422


def test_venom_ticks_once_a_turn_and_its_ending_test_holds_the_fight(table, witch):
    witch(foes=1)
    referee = table.referee.member
    moves.set_condition(referee, table.wren.id, "venom")
    turns.end_turn(referee)
    for dice in ("12", "13", "56"):
        turns.end_turn(referee)
        page = table.ana.get(table.url("table"))
        assert not page.select("#move")
        assert "Wren rolls to be rid of Venom." in page.part("#alerts")
        page.press("Roll", within="#alerts", dice=dice).press("Pass")
    state = table.sheet(table.wren).state
    assert (state.damage, state.conditions) == (15, ())


def test_a_player_cannot_undo_a_pass_that_made_someone_else_tick(table, witch):
    page = witch(foes=1)
    moves.set_condition(table.referee.member, table.ids["Bandit"], "venom")
    assert "Undo" not in page.press("Pass")


def test_game_time_passes_and_pauses_at_a_test(table, witch):
    witch().press("Put on", condition="marsh-fever")
    page = table.referee.get(table.url("table")).press("Let it pass", amount=4, unit="days")
    assert table.sheet(table.wren).state.damage == 24
    assert "Roll it first" in page.press("Let it pass")
    page = table.ana.get(page.path).press("Roll", within="#alerts", dice="66")
    assert "against 12" in page.part("#alerts")


def test_a_resource_is_moved_by_hand_and_refilled_by_a_rest(table, witch):
    page = witch().press("Lower Mana", amount=99)
    assert page.part(".resource .gauge") == "Mana 0 of 27"
    assert page.press("Rest").part(".resource .gauge") == "Mana 27 of 27"


def test_a_tonic_ends_with_the_fight(table, witch):
    choose(witch("ox-blood-tonic", foes=1), "Ox-blood tonic").press("Use", within="#move")
    assert table.sheet(table.wren)["damage_cycle"] == 50
    fights.end_fight(table.referee.member)
    assert table.sheet(table.wren).state.damage == 10


def test_a_test_is_rolled_again_once_a_session(table, witch):
    sheet = witch("lucky-star")
    assert "There is no roll to make again" in open_action(sheet, "Lucky Star").part("#use")
    page = sheet.press("Roll", within="#roll", value="body", difficulty=14, dice="12")
    assert "Wren tied" in table.referee.get(table.url("table")).part("#alerts")
    page = page.follow("Roll again with Lucky Star").press("Use", within="#use", dice="45")
    assert "45 + Body 2 = 47 against 14" in page.part("#result")
    assert table.referee.get(table.url("table")).part("#alerts") == ""
    assert "Roll again with" not in page
    end_session(table.referee.member, SessionDetails(date(2026, 3, 12), "", ""), {})
    assert "1 of 1 use this session" in open_action(sheet, "Lucky Star").part("#use")


def test_an_attack_is_rolled_again_in_place_of_all_that_it_caused(table, witch):
    page = witch("lucky-star", foes=1).press("Attack", within="#move", dice="12")
    page = page.follow("Roll again with Lucky Star").press("Use", within="#use", dice="34")
    assert "Wren hits Bandit for 19" in page.part("#result")
    undo(table.referee.member, table.campaign.actions.latest("id").id)
    assert "Roll again with Lucky Star" in table.ana.get(page.path)


def test_a_companion_takes_its_own_turn_and_a_mount_none(table, witch):
    owned = [Owned[Wounds](id=key, entry=key, vitals=Wounds()) for key in ("hawk", "riding-beetle")]
    page = witch(foes=1, companions=owned)
    assert page.part("#move h2").startswith("Hawk's turn")
    assert len(page.select("#turn-order .face")) == 3
    assert "Hawk hits Bandit for 7" in page.press("Attack", within="#move", dice="12")
    hawk = table.url("hurt", f"{table.wren.id}.hawk")
    assert [each.post(hawk, {"amount": 1}).status for each in (table.ana, table.bia)] == [200, 403]
    assert "Hawk Damage 1" in table.ana.get(table.url("sheet", table.wren)).part(".companion")


def test_a_hidden_entry_offers_a_player_no_action_and_no_switch(table, witch):
    boost = ChangeDamage(side="dealt", amount=50, when=[Switch(name="blood moon")])
    pact = Extension(
        key="pact",
        name="Pact",
        hidden=True,
        effects=[boost],
        actions=[Action(outcomes=[Damage(amount=1)])],
    )
    page = witch("pact", also=[pact], foes=1)
    assert not [word for word in ("pact", "blood moon") if word in page.html.lower()]
    assert table.ana.post(table.url("use_action", table.wren), {"action": "pact::0"}).status == 422
    key = switches(table.referee.get(page.path), "#move")["blood moon"]
    assert "hits Bandit for 10" in page.press("Attack", within="#move", switch=key, dice="25")


def test_a_hidden_npc_is_no_target_and_a_player_throws_no_npcs_dice(table, witch):
    resisted = Resisted(theirs="{ego}", difficulty=40)
    fear = Spell(
        key="fear",
        name="Fear",
        actions=[Action(aim="one", roll=resisted, outcomes=[Damage(amount=1)])],
    )
    page = witch("fear", also=[fear], foes=1)
    roster.add_npcs(table.referee.member, [(SLOW_BANDIT.replace(name="Lurker"), 1)], hidden=True)
    page, lurker = choose(page, "Fear"), ids_at(table)["Lurker (hidden)"]
    assert ("Lurker" in page.html, page.select("#move .real-dice")) == (False, [])
    assert "no longer in play" in page.press("Cast", within="#move", target=lurker)
    assert page.press("Cast", within="#move", dice="11").status == 422


@pytest.fixture
def empire(db):
    table = imperial_table()
    table.write(*cases.IMPERIAL_CASES)
    build = table.sheet(table.wren).build.replace(given=["knit-flesh"])
    table.wren.build = build.to_json()
    table.wren.save()
    return table


def test_an_imperial_spell_restores_its_target_and_takes_the_turn(empire):
    referee = empire.referee.member
    moves.hurt(referee, empire.basalt.id, 5)
    imperial_fights.add_lineup(referee, [(ImperialNpc(name="Ghoul"), 1)])
    imperial_fights.end_turn(referee, empire.basalt.id, 1)
    tray = open_action(empire.bia.get(empire.url("table")), "Knit Flesh")
    page = tray.press("Cast", within="#use", target=empire.basalt.id, dice="4 5 6 7 2")
    assert "Basalt gains 3 Health" in page.part("#result")
    assert "It is Ghoul's turn" in page
    assert "Health" not in page.part("#order .seat:last-child")
    empire.referee.get(page.path).press("Refill all pools")
    assert empire.sheet(empire.basalt).state.spent == {"health": 2}


def test_an_imperial_check_has_its_switches_and_ends_what_lasts_one_roll(empire):
    more = ChangeCheck(part="dice", amount=2, when=[Switch(name="high ground")])
    empire.write(imperial.Blessing(key="nimble", name="Nimble", effects=[more], everyone=True))
    sheet = empire.ana.get(empire.url("sheet", empire.basalt)).press("Put on", condition="dazed")
    tray = sheet.press("Set up what is chosen", what="athletics")
    assert tray.part("#odds .n") == "2d8"
    key = switches(tray, "#attempt")["high ground"]
    page = tray.press("Roll", what="athletics", switch=key, faces="4 4 4 4")
    assert ("Success" in page.part("#result"), page.part('[data-dice="athletics"]')) == (
        True,
        "3d8",
    )


def test_only_the_referee_refills_a_pool_by_hand(empire):
    sent = {"up": "divine", "amount": 1}
    assert empire.bia.post(empire.url("adjust_resource", empire.wren), sent).status == 422


@pytest.mark.parametrize(
    ("outcome", "offered", "chosen"),
    [(PutOn(entry="venom"), {"Bandit"}, ["Bandit"]), (Say(text="Hm"), {"Bandit", "Wren"}, [])],
)
def test_a_curse_is_aimed_at_a_foe_and_what_could_be_either_at_nobody(
    table, witch, outcome, offered, chosen
):
    hexing = cases.spell("hex", "Hex", aim="one", outcomes=[outcome])
    page = choose(witch("hex", also=[hexing], foes=1), "Hex")
    assert set(page.part("#move .main-targets .choices").split()) == offered
    assert page.form("Cast", "#move")[1].get("target", []) == [table.ids[e] for e in chosen]


def test_only_the_referee_is_prompted_with_an_npc_casters_number(table, witch):
    ending = Test(value="{ego}", difficulty="30 + {caster:ego}")
    hexed = Condition(key="hexed", name="Hexed", ends_on=ending)
    hexing = cases.spell("hex", "Hex", aim="one", outcomes=[PutOn(entry="hexed")])
    witch(also=[hexed, hexing], foes=1, npc=cases.BANDIT.replace(movement=30, ego=7, holds=["hex"]))
    moves.use_action(
        table.referee.member, table.ids["Bandit"], "hex::0", {"targets": [table.wren.id]}
    )
    hers, theirs = (e.get(table.url("table")).part(".prompt") for e in (table.ana, table.referee))
    assert ("30 + caster's Ego" in hers, "37" in hers, "%" in hers) == (True, False, False)
    assert "against 37" in theirs
