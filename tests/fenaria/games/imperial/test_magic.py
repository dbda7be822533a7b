import pytest

from characters.gear.services.items import add_one_off
from fenaria.games.imperial.services.checks import last_check


@pytest.fixture
def wren(table):
    return table.bia.get(table.url("sheet", table.wren))


def set_up(page, spell):
    link = next(each for each in page.select(".usable") if each.b.text == spell)
    return page.person.get(page.path + link["href"])


def cast(page, spell, **typed):
    return set_up(page, spell).press("Cast", within="#use", **typed)


def spend(page, pool, **typed):
    tray = page.press("Set up what is chosen", what=pool)
    return tray.press("Cast", within="#attempt", what=pool, **typed)


def energy(page, pool):
    return int(page.part(f'[data-energy="{pool}"]'))


def test_a_spell_costs_its_energy_even_when_its_check_fails(wren):
    page = cast(wren, "Mending Prayer", dice="2 2 2 2 2")
    assert energy(page, "divine") == 12
    assert page.part("#result .verdict") == "Failure"
    assert "4 from the Divine pool. Needs the god's symbol" in page


def test_a_required_drain_lowers_the_dice_until_the_referee_ends_it(table, wren):
    page = cast(wren, "Unseen Blow")
    assert (page.part('[data-dice="swim"]'), page.value("arcane")) == ("1d2", 11)
    assert "Fortitude −1 Unseen Blow · until you have slept" in page
    assert "End drain" not in page
    page = table.referee.get(page.path).press("End drain")
    assert (page.part('[data-dice="swim"]'), energy(page, "arcane")) == ("2d2", 7)


def test_a_drain_begins_after_the_check(table, wren):
    drain = {"drain": "willpower", "amount": 2, "energy": 1}
    cast(wren, "Unseen Blow", dice="6 6 6 6 6", **drain)
    sheet = table.sheet(table.wren)
    assert (last_check(table.wren).roll.successes, sheet["willpower"]) == (
        5,
        3,
    )


def test_overspending_is_refused_with_the_reason_and_a_drain_covers_it(wren):
    refused = spend(wren, "arcane", cost=14, name="Lift the cart")
    assert refused.status == 422
    assert "Needs 14 from the Arcane pool; you have 11" in refused
    page = refused.press("Cast", within="#attempt", what="arcane", drain="ego", energy=3)
    assert (energy(page, "arcane"), page.value("ego")) == (0, 2)
    assert "Ego −1 for 3 energy Lift the cart" in page


@pytest.mark.parametrize(
    ("drain", "reason"),
    [
        ({"drain": "strength"}, "Strength is 1, and a drain stops at 1"),
        ({"drain": "archery"}, "Archery is 0, and a drain stops at 0"),
        ({"drain": "ego", "energy": 2}, "A drain yields at most the cost, which is 1"),
    ],
)
def test_a_chosen_drain_gives_nothing_for_nothing(wren, drain, reason):
    assert reason in cast(wren, "Spark", **drain)


def test_wrong_dice_cost_no_energy(table, wren):
    assert cast(wren, "Mending Prayer", dice="9").status == 422
    assert table.sheet(table.wren).energy("divine") == 16


def test_a_double_tap_casts_once_and_a_stale_tab_cannot_overspend(table, wren):
    first, second = (wren.press("Set up what is chosen", what="arcane", cost=8) for _ in range(2))
    for page, status in ((first, 200), (second, 422)):
        assert page.press("Cast", within="#attempt", what="arcane").status == status
    first.press("Cast", within="#attempt", what="arcane")
    assert table.sheet(table.wren).energy("arcane") == 3


def test_stonekin_have_spirit_magic_only_and_use_up_components(table):
    page = table.ana.get(table.url("sheet", table.basalt))
    assert "This character has no Arcane pool" in spend(page, "arcane")
    salt = add_one_off(table.ana.member, table.basalt.id, "Salt")
    page = cast(table.ana.get(page.path), "Ask the Land", component=salt)
    assert energy(page, "spirit") == 14
    assert "Uses up Salt" in page
    assert table.sheet(table.basalt).state.belongings.items == ()


def test_the_referee_restores_one_pool_or_the_whole_party(table, wren):
    spend(cast(wren, "Unseen Blow"), "divine", cost=5)
    page = table.referee.get(wren.path).press("Refill Divine pool")
    assert (energy(page, "divine"), energy(page, "arcane")) == (16, 7)
    table.referee.get(table.url("table")).press("Refill all pools").press("End all drains")
    sheet = table.sheet(table.wren)
    assert (sheet.energy("arcane"), sheet.state.drains) == (11, ())


def test_the_referee_undoes_a_casting_with_all_that_it_caused(table, wren):
    before = table.sheet(table.wren).state
    cast(wren, "Unseen Blow")
    table.referee.get(table.url("table")).press("Undo")
    assert table.sheet(table.wren).state == before


def test_a_cast_that_is_sent_again_shows_its_first_result(wren):
    tray = set_up(wren, "Mending Prayer")
    for _ in range(2):
        page = tray.press("Cast", within="#use", dice="2 2 2 2 2")
        assert "Failure" in page.part("#result .verdict")
        assert energy(page, "divine") == 12
