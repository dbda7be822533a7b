"""Random play with a referee's own rules is undone exactly, move by move."""

from random import Random

import pytest

from campaigns.journal.services import undo
from campaigns.table.models import StoredFight
from campaigns.table.services import fights, moves
from fenaria.games.fenaria.fights.services import turns
from fenaria.games.fenaria.harm import services as harm
from fenaria.games.fenaria.scene import Scene
from rules.fenaria.state import Wounds
from rules.messages import Refusal
from rules.vitals import Owned
from tests.campaigns.table import test_actions

witch = test_actions.witch

SPELLS = ("fire-bolt", "stone-skin", "sleep", "lucky-star")
GEAR = ("viper-dagger", "fire-flask", "ox-blood-tonic", "healing-draught")
MOVES, IN_THE_FIGHT = 35, 28


def stored(table):
    fight = list(StoredFight.objects.values_list("state", flat=True))
    replays = set(table.campaign.replays.values_list("id", flat=True))
    return table.sheet(table.wren).state, fight, replays


def settle_test(referee, fighter):
    if fighter.wounds.vitality_tied:
        harm.decide_vitality(referee, fighter.id, "success")
    elif fighter.ending_test:
        moves.roll_ending(referee, fighter.id)
    else:
        harm.roll_vitality(referee, fighter.id)


def make_move(table, random, number):
    referee, wren = table.referee.member, table.wren.id
    scene = Scene(referee)
    offers = [each for each in scene.offers(scene.fighters[wren]) if not each.refusal]
    target = random.choice(list(scene.fighters))
    if waiting := [each for each in scene.fighters.values() if each.waits]:
        settle_test(referee, waiting[0])
    elif number >= IN_THE_FIGHT and scene.fight:
        fights.end_fight(referee)
    elif number >= IN_THE_FIGHT and number % 2:
        moves.pass_time(referee, 2, "hours")
    elif number >= IN_THE_FIGHT:
        moves.rest(referee, [wren])
    elif offers and random.random() < 0.5:
        moves.use_action(referee, wren, random.choice(offers).key, {"targets": [target]})
    elif random.random() < 0.3:
        moves.set_condition(referee, target, "venom")
    else:
        turns.attack(referee, target)


@pytest.mark.parametrize("seed", range(2))
def test_every_move_is_undone_exactly_and_a_refused_one_changes_nothing(table, witch, seed):
    owned = [Owned[Wounds](id=key, entry=key, vitals=Wounds()) for key in ("hawk", "riding-beetle")]
    witch(*SPELLS, *GEAR, foes=2, companions=owned, points=(3, 4, 9, 2))
    random, actions, made = Random(seed), table.campaign.actions, []
    for number in range(MOVES):
        before, last = stored(table), actions.latest("id")
        try:
            make_move(table, random, number)
        except Refusal:
            assert stored(table) == before
        if (action := actions.latest("id")) != last:
            made.append((action, before))
    assert len(made) > 10
    for action, before in reversed(made):
        if action.changes:
            undo(table.referee.member, action.id)
        assert stored(table) == before
