import pytest

from campaigns.journal.actions import Who, action
from characters.selectors import character_of
from characters.services.revising import revise
from rules.messages import Refusal
from tests.salt_road import BRISA


@action(Who.PLAYER)
def overspend(act, character, points):
    character = character_of(act.campaign, character.id)
    attributes = BRISA.attributes.replace(fight=BRISA.attributes.fight + points)
    revise(act, character, build=character.sheet.build.replace(attributes=attributes))


def overspent(table, character):
    return table.sheet(character).build.attributes.fight - BRISA.attributes.fight


def test_a_player_cannot_break_a_rule_on_a_finished_sheet(prepared):
    with pytest.raises(Refusal, match="point"):
        overspend(prepared.ana.member, prepared.brisa, 1)
    assert overspent(prepared, prepared.brisa) == 0


def test_a_player_may_lessen_a_problem_that_the_referee_made_but_not_worsen_it(prepared):
    table, brisa = prepared, prepared.brisa
    overspend(table.referee.member, brisa, 2)
    overspend(table.ana.member, brisa, 1)
    with pytest.raises(Refusal, match="point"):
        overspend(table.ana.member, brisa, 2)
    assert overspent(table, brisa) == 1


def test_a_draft_may_break_any_rule(prepared):
    draft = prepared.add(prepared.ana, "Ema", BRISA, status="draft")
    overspend(prepared.ana.member, draft, 9)
    assert overspent(prepared, draft) == 9
