from random import Random

import pytest

from rules.actions import Action
from rules.fenaria import forecast as forecasting
from rules.fenaria.state import Wounds
from rules.outcomes import Damage
from rules.triggers import Every
from rules.vitals import Owned
from tests.rules.cases import LIBRARY, wren
from tests.rules.table.playing import bandit, seat


@pytest.fixture
def few_fights(monkeypatch):
    monkeypatch.setattr(forecasting, "FIGHTS", 60)


def played(sheet, *npcs):
    _, hero, *foes = seat(sheet, *npcs)
    return forecasting.forecast([hero], foes, Random(1))


def test_the_forecast_of_a_duel_agrees_with_its_exact_odds():
    """Only a double 6 hits, and only a double 6 survives it, so whoever lands one first wins."""
    brittle = {"attack": 0, "defense": 999, "damage_cycle": 0, "vitality": 0}
    _, _, hero, foe = seat(wren(), bandit(movement=12, side="ally", **brittle), bandit(**brittle))
    result = forecasting.forecast([hero], [foe], Random(1))
    fells = 1 / 36 * 35 / 36
    exact = sum(fells * (1 - fells) ** (2 * n) for n in range(forecasting.LONGEST))
    wins = result.estimate(result.wins)
    assert (result.fights, wins.points) == (1000, 4)
    assert abs(wins.chance - exact) < wins.margin
    assert result.fainted[hero.id] + result.died[hero.id] + result.wins + result.undecided == 1000
    assert hero.wounds == Wounds()


def test_a_large_forecast_plays_fewer_fights_and_owns_to_a_wider_margin(monkeypatch):
    monkeypatch.setattr(forecasting, "MOST_WORK", 20_000)
    table, _, *foes = seat(wren(), *[bandit(damage_cycle=100)] * 20)
    party = [table.add_character(f"p{n}", wren()) for n in range(20)]
    result = forecasting.forecast(party, foes, Random(1))
    assert 1 <= result.fights < 10
    assert result.estimate(result.wins).points > 20


def test_a_witch_casts_her_best_spell_for_as_long_as_she_can_pay(few_fights):
    foe = bandit(damage_cycle=60, defense=40)
    plain, witch = played(wren(), foe), played(wren("fire-bolt"), foe)
    assert witch.wins > plain.wins + 20
    assert played(wren("fire-bolt", spent={"mana": 24}), foe).wins == plain.wins


def test_venom_and_armour_count(few_fights):
    deadly = LIBRARY["venom"].replace(
        actions=[Action(trigger=Every(), outcomes=[Damage(amount=999)])]
    )
    foe = bandit(damage_cycle=300)
    assert played(wren("viper-dagger", also=[deadly]), foe).wins > played(wren(), foe).wins + 20
    assert played(wren("chain-mail"), bandit()).wins > played(wren(), bandit()).wins


def test_companions_and_allied_npcs_fight_for_the_party(few_fights):
    foe, hawk = bandit(damage_cycle=60), Owned[Wounds](id="a", entry="hawk", vitals=Wounds())
    alone = played(wren(), foe).wins
    assert played(wren(companions=[hawk]), foe).wins > alone + 10
    assert played(wren(), foe, bandit(side="ally", attack=40)).wins > alone + 10


def test_an_archer_without_bolts_fights_on_with_her_hands(few_fights):
    assert played(wren("crossbow"), bandit()).wins == played(wren(), bandit()).wins


def test_it_names_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr(forecasting, "FIGHTS", 1)
    result = played(wren("fire-bolt", "sleep", "healing-draught", "backstab"), bandit())
    assert list(map(str, result.left_out))[1:] == [
        "Nobody uses what deals no damage itself: Sleep, Healing draught.",
        "These switches stay off: unaware target.",
    ]
