import pytest

from campaigns.library.services.entries import save_entry
from characters.companions.services import give_companion, ride
from characters.models import Character
from rules.imperial.entries import Companion
from rules.messages import Refusal
from rules.vitals import MOST_COMPANIONS
from tests.imperial_cast import imperial_table
from tests.rules.cases import LIBRARY


@pytest.fixture
def stable(prepared):
    prepared.write(LIBRARY["riding-beetle"], LIBRARY["hawk"])
    return prepared


def give(table, entry, name=""):
    return give_companion(table.referee.member, table.brisa.id, entry, name)


def owned(table):
    return table.sheet(table.brisa).state.companions


def test_a_beetle_is_given_named_ridden_lost_and_undone(stable):
    walking = stable.sheet(stable.brisa)["movement"]
    page = stable.referee.get(stable.url("sheet", stable.brisa)).follow("Companions", "#gear")
    page.press("Give the companion", entry="riding-beetle")

    sheet = stable.ana.get(stable.url("sheet", stable.brisa)).press("Ride it")
    assert sheet.value("movement") == 24
    page = sheet.follow("Manage companions").press("Rename", name="<Tambor>")
    assert "<Tambor> ridden" in page.part("#companions")
    page = page.press("Part with <Tambor>")
    assert (owned(stable), stable.sheet(stable.brisa)["movement"]) == ((), walking)
    page.press("Undo")
    assert stable.sheet(stable.brisa)["movement"] == 24


def test_only_one_standing_mount_is_ridden_at_a_time(stable):
    first, second, hawk = (give(stable, key) for key in ("riding-beetle", "riding-beetle", "hawk"))
    ana, brisa = stable.ana.member, stable.brisa.id
    for mount in (first, second):
        ride(ana, brisa, mount, ridden=True)
    assert [each.ridden for each in owned(stable)] == [False, True, False]

    state = stable.reload(stable.brisa).state
    state["companions"][0]["vitals"]["standing"] = "fainted"
    Character.objects.filter(id=brisa).update(state=state)
    for who, why in ((first, "on your feet"), (hawk, "cannot be ridden"), ("gone", "no longer")):
        with pytest.raises(Refusal, match=why):
            ride(ana, brisa, who, ridden=True)


def test_a_gift_reveals_a_hidden_companion_and_nothing_else_is_one(stable):
    save_entry(stable.referee.member, stable.library["hawk"].replace(hidden=True))
    assert "Hawk" not in stable.ana.get(stable.url("companions", stable.brisa)).html
    give(stable, "hawk")
    assert "Hawk" in stable.ana.get(stable.url("sheet", stable.brisa)).part("#companions")
    with pytest.raises(Refusal, match="no longer in the library"):
        give(stable, "facao")


def test_there_is_a_limit_to_them(stable):
    for _ in range(MOST_COMPANIONS):
        give(stable, "hawk")
    with pytest.raises(Refusal, match="at most 20"):
        give(stable, "hawk")


def test_an_imperial_character_has_them_too(db):
    table = imperial_table()
    table.write(Companion(key="mule", name="Mule", serves="mount"))
    page = table.referee.get(table.url("companions", table.basalt))
    assert "Basalt rides Fig" in page.press("Give the companion", name="Fig").press("Ride it")
