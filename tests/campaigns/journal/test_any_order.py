"""A referee may undo and redo in any order. Whatever is allowed leaves a fight that can go on."""

from contextlib import suppress
from random import Random

import pytest

from campaigns.journal.models import Undo
from campaigns.journal.services import redo, undo
from campaigns.table.models import StoredFight
from campaigns.table.services import fights
from campaigns.table.services.moves import heal, hurt
from fenaria.games.fenaria.fights.services import roster, turns
from fenaria.games.imperial.services import fights as imperial
from rules.messages import Refusal
from tests.campaigns.table.fighting import BANDIT
from tests.imperial_cast import imperial_table


def fenaria_moves(rui, state, random):
    who = random.choice([*state.get("stances", ["nobody"])] or ["nobody"])
    return who, [
        lambda: roster.add_npcs(rui, [(BANDIT, 1)], hidden=random.random() < 0.3),
        lambda: turns.attack(rui, who, grab=random.random() < 0.3),
        lambda: turns.end_turn(rui),
        lambda: turns.ready_counterattack(rui),
        lambda: hurt(rui, who, 9),
        lambda: heal(rui, who, 4),
        lambda: roster.move_up(rui, who),
    ]


def imperial_moves(rui, state, random):
    places = state.get("places") or [{"id": "nobody", "acted": False}]
    who = random.choice(places)["id"]
    acting = next((place["id"] for place in places if not place["acted"]), who)
    return who, [
        lambda: imperial.add_npcs(rui, "Smuggler", 1, hidden=random.random() < 0.3),
        lambda: imperial.end_turn(rui, acting, state.get("round", 1)),
        lambda: imperial.move(rui, who, up=True),
        lambda: imperial.count_for_npc(rui, who, "Wounds", 1),
    ]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["fenaria", "imperial"])
def test_a_fight_survives_undo_and_redo_in_any_order(prepared, game, seed):
    table, moves_in = (prepared, fenaria_moves)
    if game == "imperial":
        table, moves_in = imperial_table(), imperial_moves
    rui, random = table.referee.member, Random(seed)
    actions = table.campaign.actions.filter(reverts=None).exclude(undo=Undo.NOBODY).order_by("-id")
    for _ in range(80):
        row = StoredFight.objects.filter(campaign=table.id).first()
        who, moves = moves_in(rui, row.state if row else {}, random)
        with suppress(Refusal):
            if not row:
                fights.start_fight(rui)
            elif random.random() < 0.05:
                fights.leave_fight(rui, who)
            elif random.random() < 0.5:
                random.choice(moves)()
            else:
                past = random.choice(list(actions[:8]))
                (redo if past.undone else undo)(rui, past.id)
                assert table.referee.get(table.url("table")).status == 200
    assert table.ana.get(table.url("table")).status == 200
    assert table.campaign.actions.exclude(reverts=None).count() > 3
