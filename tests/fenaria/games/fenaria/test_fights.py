from contextlib import suppress
from random import Random

import pytest

from campaigns.journal.opaque_ids import opaque
from campaigns.journal.services import undo
from campaigns.table.models import StoredFight
from campaigns.table.services import fights, moves, npcs
from characters.models import Character
from fenaria.games.fenaria.fights.services import roster, turns
from fenaria.games.fenaria.harm import services as harm
from fenaria.games.fenaria.rolls.services import roll_test
from fenaria.games.fenaria.scene import Scene
from rules.fenaria.attempts import Terms
from rules.fenaria.rolls import ALL_DICE
from rules.messages import Refusal
from tests.campaigns.table.fighting import BANDIT, acting, arm, at_table, ids_at, log, order
from tests.queries import sql_sent
from tests.salt_road import BRISA

LURKER = BANDIT.replace(
    name="Lurker", attack=7771, defense=7772, damage_cycle=7773, movement=7774, notes="Owes Ilse"
)


def control(table, name, button, **typed):
    page = at_table(table, table.referee)
    return page.press(button, within=f"#line-{ids_at(table)[name]}", **typed)


def stored(table):
    rows = list(StoredFight.objects.values_list("id", "state"))
    return rows, list(Character.objects.order_by("id").values_list("state", "status"))


def test_the_second_evening(fight):
    referee, ids = fight.referee.member, fight.ids

    def attack(target, dice, vitality=None, **options):
        turns.attack(referee, ids[target], dice=dice, **options)
        if vitality:
            harm.roll_vitality(referee, ids[target], vitality)

    def passes(*names):
        for name in names:
            assert acting(fight) == name
            turns.end_turn(referee)

    bandits = [f"Bandit {n}" for n in range(1, 5)]
    assert order(fight) == ["Conceição", "Bruk", "Captain", "Brisa", *bandits, "Ilse"]
    moves.hurt(referee, ids["Ilse"], 6)
    attack("Bandit 1", (3, 4), (1, 3))
    turns.ready_counterattack(fight.duda.member)
    attack("Bruk", (6, 6), (1, 1))
    harm.set_standing(referee, ids["Bruk"], "dead")
    attack("Bandit 2", (2, 5), (3, 5))
    attack("Ilse", (2, 4), (1, 2))
    attack("Conceição", (3, 5))
    attack("Brisa", (2, 3))
    attack("Captain", (4, 5), grab=True)
    assert order(fight)[:3] == ["Conceição", "Brisa", "Captain"]
    attack("Captain", (3, 6), (1, 2))
    passes("Captain", *bandits[1:], "Conceição")
    turns.ready_counterattack(fight.ana.member)
    passes("Captain")
    attack("Brisa", (1, 4))
    harm.roll_vitality(referee, ids["Bandit 2"], (2, 6))
    fights.end_fight(referee)

    told = [line for line in log(fight.referee)[3:] if "passes" not in line]
    assert [line.split(" | ")[0] for line in told] == [
        *("Conceição hits Bandit 1 for 49", "Bandit 1 faints", "Bruk readies a counterattack"),
        *("Captain hits Bruk for 101", "Bruk is now Poisoned"),
        *("Bruk dies, once the referee confirms it", "Bruk is dead"),
        *("Brisa hits Bandit 2 for 40", "Bandit 2 stays up"),
        *("Bandit 2 hits Ilse for 24", "Ilse faints", "Bandit 3 hits Conceição for 5"),
        *("Bandit 4 misses Brisa", "Conceição grabs Captain for 7"),
        *("Brisa hits Captain for 49", "Captain stays up", "Brisa readies a counterattack"),
        *("Bandit 2 misses Brisa", "Brisa counters Bandit 2 for 35", "Bandit 2 faints"),
        "The fight ends in round 3",
    ]
    assert "36 + Attack 35 against Defense 22. Damage now 56" in told[14]
    assert "26 + Vitality 3 against 55" in told[-2]
    assert [fight.sheet(each).state.damage for each in (fight.conceicao, fight.ilse)] == [5, 30]
    assert "Needle" not in " ".join(log(fight.ana))


def test_an_attack_sent_twice_lands_once_and_a_stale_one_is_refused(fight):
    mine, referees = at_table(fight, fight.caio), at_table(fight, fight.referee)
    for _ in range(2):
        assert mine.press("Attack", target=fight.ids["Captain"], dice="34").status == 200
    assert "has moved on" in referees.press("Pass")
    assert sum("Conceição" in line for line in log(fight.ana)) == 1
    assert acting(fight) == "Bruk"


def test_only_whoever_is_acting_may_act_and_nobody_while_a_test_waits(fight):
    assert not at_table(fight, fight.ana).select("#move")
    assert "not your turn" in fight.ana.post(fight.url("end_turn"))
    turns.attack(fight.caio.member, fight.ids["Bandit 1"], dice=(3, 4))
    assert "waiting for a Vitality test" in fight.referee.post(fight.url("end_turn"))


@pytest.mark.parametrize(
    "sent", [{}, {"target": "nobody"}, {"target": "\x00"}, {"weapon": "needle"}, {"dice": "0"}]
)
def test_an_attack_that_makes_no_sense_changes_nothing(fight, sent):
    before = stored(fight)
    sent = sent if "target" in sent or not sent else sent | {"target": fight.ids["Captain"]}
    assert fight.caio.post(fight.url("attack"), sent).status == 422
    assert stored(fight) == before


def test_an_attack_can_leave_the_weapon_aside_and_shows_the_referee_its_odds(fight):
    page = at_table(fight, fight.referee)
    assert "Captain 97% · about 22" in page.part("#move")
    page = page.press("Attack", weapon="unarmed", modifier="-5", preview="1")
    assert "Captain 44% · about 17" in page.part("#move")
    page.press("Attack", target=fight.ids["Captain"], dice="45")
    assert "for 15 | 45 + Attack 20 − penalty 5 against Defense 45" in log(fight.referee)[-1]


def test_another_action_is_told_as_typed_and_ends_the_turn(fight):
    page = at_table(fight, fight.caio).press("Do it", text="<b>kicks</b> the {door}")
    assert "Conceição: <b>kicks</b> the {door}" in page.part("#log")
    assert "It is Bruk's turn" in page


def test_undo_takes_back_each_move_with_all_that_it_caused(party):
    referee, states = party.referee.member, [stored(party)]
    for move in (
        lambda: roster.add_npcs(referee, [(LURKER.replace(weapon="needle"), 1)]),
        lambda: turns.attack(referee, party.bruk.id, dice=(2, 3), grab=True),
        lambda: harm.roll_vitality(referee, party.bruk.id, (1, 1)),
        lambda: harm.set_standing(referee, party.bruk.id, "dead"),
        lambda: fights.end_fight(referee),
    ):
        move()
        states.append(stored(party))
    for before in reversed(states[:-1]):
        at_table(party, party.referee).press("Undo")
        assert stored(party) == before


@pytest.mark.parametrize("seed", range(3))
def test_undo_walks_back_through_a_random_fight_exactly(fight, seed):
    random, referee, states = Random(seed), fight.referee.member, {}
    for _ in range(25):
        who, dice = random.choice(list(fight.ids.values())), random.choice(ALL_DICE)
        attack = (turns.attack, [who], {"dice": dice, "grab": random.random() < 0.3})
        others = [(turns.ready_counterattack, [], {}), (moves.heal, [who, 9], {})]
        others += [(roster.cut_in, [who], {}), (fights.leave_fight, [who], {})]
        service, arguments, options = random.choice([attack] * 5 + others)
        for tested in Scene(referee).fight.waiting:
            service = harm.decide_vitality if tested.wounds.vitality_tied else harm.roll_vitality
            arguments, options = [tested.id, "success" if tested.wounds.vitality_tied else dice], {}
        before = stored(fight)
        with suppress(Refusal):
            service(referee, *arguments, **options)
            states[fight.campaign.actions.latest("id").id] = before
    assert len(states) > 12
    for action, before in reversed(states.items()):
        undo(referee, action)
        assert stored(fight) == before


def test_a_hidden_weapon_in_a_players_hand_strikes_unnamed(party):
    arm(party, party.conceicao, "needle")
    roster.add_npcs(party.referee.member, [(BANDIT, 1)])
    page = at_table(party, party.caio)
    after = page.press("Attack", target=ids_at(party)["Bandit"], dice="12")
    assert "Bandit is now Poisoned" in after
    assert "needle" not in (page.html + after.html).lower()


def test_an_attack_is_not_undone_from_under_a_later_move_nor_by_its_player(fight):
    turns.attack(fight.caio.member, fight.ids["Captain"], dice=(3, 4))
    attack = {"undo": opaque(fight.campaign.actions.latest("id").id)}
    assert fight.caio.post(fight.url("undo"), attack).status == 403
    turns.end_turn(fight.duda.member)
    assert fight.referee.post(fight.url("undo"), attack).status == 422
    undo(fight.duda.member, fight.campaign.actions.latest("id").id)
    assert fight.referee.post(fight.url("undo"), attack).status == 200


def test_the_referee_reorders_restrains_and_changes_who_is_in(fight):
    control(fight, "Bruk", "Move up")
    assert (order(fight)[:2], acting(fight)) == (["Bruk", "Conceição"], "Bruk")
    control(fight, "Ilse", "Act now")
    turns.end_turn(fight.bia.member)
    control(fight, "Bruk", "Leave the fight")
    control(fight, "Brisa", "Pinned")
    assert (order(fight)[-1], acting(fight)) == ("Brisa", "Conceição")
    assert "Defense 0, Movement 0" in fight.ana.get(fight.url("sheet", fight.brisa))
    control(fight, "Ilse", "Leave the fight")
    control(fight, "Ilse", "Join the fight")
    assert order(fight)[:2] == ["Ilse", "Conceição"]


@pytest.mark.parametrize("fate", ["retired", "deleted"])
def test_the_fight_goes_on_when_whoever_is_acting_is_taken_away(fight, fate):
    row = Character.objects.filter(id=fight.conceicao.id)
    row.delete() if fate == "deleted" else row.update(status=fate)
    assert "It is Captain's turn" in at_table(fight, fight.duda).press("Pass")


def test_a_hidden_npc_reaches_no_player_even_when_it_acts(party):
    referee = party.referee.member
    fights.start_fight(referee)
    roster.add_npcs(referee, [(LURKER.replace(attack=5), 2)], hidden=True)
    ids = ids_at(party)
    assert "It is Conceição's turn" in at_table(party, party.ana)
    roll_test(referee, [ids["Lurker 1 (hidden)"]], Terms(value="ego", difficulty=12), dice=(1, 2))
    turns.attack(referee, party.brisa.id, dice=(1, 2))
    turns.end_turn(referee)
    assert "Something unseen misses Brisa | Against Defense 40" in log(party.ana)

    hidden = [ids["Lurker 1 (hidden)"], ids["Lurker 2 (hidden)"]]
    for person in (party.caio, party.spectator):
        for address in (
            *map(party.url, ("table", "party", "history")),
            party.url("sheet", party.conceicao),
        ):
            html = person.get(address).html
            assert not [each for each in ("Lurker", "Owes", *hidden) if each in html]
    assert party.caio.post(party.url("attack"), {"target": hidden[0]}).status == 422
    assert party.caio.post(party.url("hurt", hidden[0]), {"amount": 1}).status == 404
    control(party, "Lurker 2 (hidden)", "Show")
    assert "Lurker appears" in log(party.ana)


def test_an_npcs_numbers_and_the_odds_against_it_wait_to_be_revealed(party):
    referee = party.referee.member
    roster.add_npcs(referee, [(LURKER, 1)])
    lurker = ids_at(party)["Lurker"]
    roll_test(referee, [lurker], Terms(value="attack"), dice=(6, 6))
    turns.attack(referee, party.brisa.id, dice=(1, 1))
    page = at_table(party, party.caio)
    assert page.part("#move .targets") == "Lurker"
    page = page.press("Attack", target=lurker, dice="12")
    moves.hurt(referee, lurker, 8000)
    page = at_table(party, party.caio)
    assert page.part("#held") == "Lurker must test Vitality."
    assert not [each for each in ("777", "783", "227", "Owes") if each in page]
    assert not page.select(f"#line-{lurker} .meter")

    harm.roll_vitality(referee, lurker, (6, 6))
    control(party, "Lurker", "Reveal numbers")
    page = at_table(party, party.duda)
    assert "Damage 8000 may faint above 7773 Attack 7771" in page.part(f"#line-{lurker}")
    assert "Lurker 3%" in page.part("#move")
    assert "Owes" not in page.html


def test_an_npc_is_changed_in_the_fight_alone(fight):
    page = at_table(fight, fight.referee).follow("Change", f"#line-{fight.ids['Bandit 3']}")
    page.press("Save", movement="30")
    assert order(fight)[:2] == ["Conceição", "Bandit 3"]
    assert page.press("Save", movement="2").status == 409


def test_the_pages_cost_no_more_queries_as_the_table_fills(fight):
    def queries():
        counts = []
        for person, address in pages:
            with sql_sent() as made:
                person.get(address)
            counts.append(made)
        return counts

    sheet = (fight.ana, fight.url("sheet", fight.brisa))
    pages = [sheet, *((person, fight.url("table")) for person in (fight.ana, fight.referee))]
    roll_test(fight.referee.member, [fight.brisa.id, fight.ilse.id], Terms(value="ego"))
    queries()
    few = queries()
    for n in range(12):
        fight.add(None, f"Extra {n}", BRISA)
    roster.add_npcs(fight.referee.member, [(BANDIT, 20)])
    roll_test(fight.referee.member, list(ids_at(fight).values()), Terms(value="ego"))
    queries()  # the first visit marks the news as read
    many = queries()
    assert list(map(len, many)) == list(map(len, few))


def test_act_now_leaves_the_postponed_fighter_ready_to_counter(party):
    referee = party.referee.member
    roster.add_npcs(referee, [(BANDIT, 1)])
    turns.ready_counterattack(referee)
    while acting(party) != "Conceição":
        turns.end_turn(referee)
    assert "ready to counter" not in at_table(party, party.ana)
    assert "Conceição ready to counter" in control(party, "Bandit", "Act now").part("#order")
    turns.attack(referee, party.conceicao.id, dice=(1, 1))
    assert "Conceição counters Bandit for 35" in log(party.ana)


def test_act_now_from_an_earlier_turn_is_refused(fight):
    page = at_table(fight, fight.referee)
    turns.end_turn(fight.referee.member)
    assert "has moved on" in page.press("Act now", within=f"#line-{fight.ilse.id}")
    assert acting(fight) == "Bruk"


def test_a_move_meant_for_one_fight_never_lands_in_the_next(fight):
    page = at_table(fight, fight.caio)
    fights.end_fight(fight.referee.member)
    fights.start_fight(fight.referee.member)
    assert "has moved on" in page.press("Pass")


def players_pages(table):
    pages = [(each, table.url("table")) for each in (table.caio, table.duda, table.spectator)]
    others = (table.url("sheet", table.conceicao), table.url("party"), table.url("history"))
    pages += [(table.caio, address) for address in others]
    return table.caio.member.changes_seen, [person.get(address).text for person, address in pages]


@pytest.mark.parametrize("movement", [99, 18, 1])
def test_a_hidden_npcs_turns_and_wounds_move_nothing_on_a_players_page(party, movement):
    referee = party.referee.member
    fights.start_fight(referee)
    before = players_pages(party)
    roster.add_npcs(referee, [(BANDIT.replace(movement=movement), 1)], hidden=True)
    assert players_pages(party) == before
    hidden = ids_at(party)["Bandit (hidden)"]
    while acting(party) != "Bandit (hidden)":
        turns.end_turn(referee)
    before = players_pages(party)
    for move in (
        lambda: moves.hurt(referee, hidden, 25),
        lambda: harm.roll_vitality(referee, hidden, (5, 6)),
        lambda: turns.take_other_action(referee, "creeps closer"),
        lambda: moves.hurt(referee, hidden, 900),
        lambda: harm.roll_vitality(referee, hidden, (1, 2)),
        lambda: fights.leave_fight(referee, hidden),
    ):
        move()
        assert players_pages(party) == before


def test_a_player_who_is_quicker_than_the_referee_does_not_take_a_hidden_npcs_turn(party):
    roster.add_npcs(party.referee.member, [(LURKER, 1)], hidden=True)
    page = at_table(party, party.caio)
    assert "not ready yet" in page.press("Pass")
    referees = at_table(party, party.referee)
    assert "their turns wait" in referees
    assert "their turns wait" not in referees.press("Pass")
    assert "It is Bruk's turn" in page.press("Pass")


def test_a_secret_change_to_the_order_refreshes_the_players_pages_with_no_line(fight):
    seen, lines = fight.ana.member.changes_seen, log(fight.ana)
    control(fight, "Bruk", "Move up")
    assert fight.ana.member.changes_seen > seen
    assert log(fight.ana) == lines


def test_an_npc_that_hides_keeps_its_number_and_nobody_takes_it(party):
    referee = party.referee.member
    roster.add_npcs(referee, [(BANDIT, 2)])
    first, second = (ids_at(party)[f"Bandit {n}"] for n in (1, 2))
    for name in ("Bandit 1", "Bandit 2"):
        control(party, name, "Hide")
    roster.add_npcs(referee, [(BANDIT, 1)])
    roster.add_npcs(referee, [(BANDIT, 2)], hidden=True)
    for name in ("Bandit 2 (hidden)", "Bandit 2 (out of sight)", "Bandit 1 (out of sight)"):
        control(party, name, "Show")
    assert (ids_at(party)["Bandit 1"], ids_at(party)["Bandit 2"]) == (first, second)
    assert log(party.ana)[-4:] == [
        *("Joining the fight: Bandit 3", "Bandit 4 appears"),
        *("Bandit 2 appears", "Bandit 1 appears"),
    ]


@pytest.mark.parametrize("button", ["Reveal numbers", "Hide numbers", "Hide"])
def test_a_late_button_never_shows_an_npc_that_has_been_hidden_since(fight, button):
    captain = fight.ids["Captain"]
    if button == "Hide numbers":
        npcs.reveal_numbers(fight.referee.member, captain)
    page = at_table(fight, fight.referee)
    npcs.hide_npc(fight.referee.member, captain)
    page.press(button, within=f"#line-{captain}")
    assert "Captain" not in at_table(fight, fight.ana).part("#order")


def test_a_renamed_npc_is_numbered_among_its_new_namesakes(fight):
    for old in ("Bandit 3", "Bandit 4"):
        page = at_table(fight, fight.referee).follow("Change", f"#line-{fight.ids[old]}")
        page.press("Save", name="Chief")
    assert order(fight)[-3:-1] == ["Chief", "Chief 2"]


def test_a_hidden_move_in_the_way_of_a_players_undo_is_not_named(party):
    roster.add_npcs(party.referee.member, [(LURKER.replace(movement=1), 1)], hidden=True)
    page = at_table(party, party.caio).press("Pass")
    roster.cut_in(party.referee.member, ids_at(party)["Lurker (hidden)"])
    refused = page.press("Undo")
    assert (refused.status, "Lurker" in refused.html) == (422, False)
