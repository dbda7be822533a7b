import pytest

from campaigns.journal.models import Action
from campaigns.journal.services import undo
from campaigns.library.services.entries import save_entry
from characters.models import Character
from characters.profile.selectors import image_of
from rules.fenaria.entries import Extension, Species
from rules.requirements import Has
from tests.cast import Table
from tests.fenaria.transfer.files import TABLES, exported, imported, numbers, salt_road, sent
from tests.salt_road import build, modify

pytestmark = pytest.mark.django_db


def offered(table, file):
    return sent(table.referee, table.url("import_file"), file)


@pytest.mark.parametrize("system", TABLES)
def test_a_character_arrives_with_its_entries_ledger_history_and_portrait(system):
    home, away = TABLES[system](), Table(system)
    entries = set(away.library)
    page = offered(away, exported(home.ana, home.url("export_character", home.first)))
    assert "Every number stays the same." in page
    sheet = page.press("Import", player=away.bia.seat_id)
    page.press("Import", player=away.bia.seat_id)

    copy = away.campaign.characters.get()
    assert numbers(copy) == numbers(home.reload(home.first))
    assert (copy.player_id, bool(image_of(copy))) == (away.bia.seat_id, True)
    ledger = copy.awards.order_by("created").values_list("xp", "note")
    assert list(ledger) == [(7, "2026-03-12 The ford"), (5, "A good map")]
    assert "XP for session 1 was corrected: 8 → 7" in sheet

    undo(away.referee.member, Action.objects.latest("id").id)
    assert (away.campaign.characters.count(), set(away.library)) == (0, entries)


def test_an_ox_with_body_3_bought_still_has_body_5(table):
    ox = table.add(table.ana, "Boi", build("ox", "2/3/3/2", "beauty"), status="draft")
    file = exported(table.ana, table.url("export_character", ox))
    assert imported(table.ana, file).characters.get().sheet["body"] == 5


@pytest.mark.parametrize(
    ("choice", "attack", "names"),
    [
        ("keep", 30, {"duelist"}),
        ("replace", 35, {"Duelist"}),
        ("both", 35, {"duelist", "Duelist (2)"}),
    ],
)
def test_an_entry_that_differs_is_named_and_settled_as_the_referee_says(choice, attack, names):
    home, away = salt_road(), Table()
    away.write(Extension(key="ours", name="duelist", effects=modify(attack=5)))
    page = offered(away, exported(home.ana, home.url("export_character", home.brisa)))
    assert "Attack: 35 → 30" in page
    assert "Effects, in the campaign Attack +5" in page.part("#clashes")
    page.press("Import", {"entry-duelist": choice})
    assert away.campaign.characters.get().sheet["attack"] == attack
    assert {e.name for e in away.library.values() if "uelist" in e.name} == names


def test_a_file_approves_nothing_and_grants_no_claimed_xp(table):
    save_entry(table.ana.member, Species(key="yeti", name="Yeti", effects=modify(body=9)))
    yeti = table.add(table.ana, "Big", build("yeti", "2/3/3/2"), status="draft")
    Character.objects.filter(id=yeti.id).update(claimed_xp=40)
    away = Table()
    page = offered(away, exported(table.ana, table.url("export_character", yeti)))
    assert "awaits your approval" in page
    assert page.press("Import", player=table.ana.seat_id).status == 422
    page.press("Import")
    copy = away.campaign.characters.get()
    assert (away.library["yeti"].status, copy.xp, copy.claimed_xp) == ("proposed", 0, 40)


def test_a_pack_holds_homebrew_and_what_it_depends_on_and_lands_once(prepared):
    prepared.write(Extension(key="diver", name="Diver", requirements=(Has(entry="swimming"),)))
    pack = exported(prepared.referee, prepared.url("export_pack") + "?kind=extension")
    keys = {entry["definition"]["key"] for entry in pack["entries"]}
    assert {"diver", "swimming", "duelist"} <= keys
    assert not {"otter", "lie"} & keys

    away = Table()
    for _ in range(2):
        offered(away, pack).press("Import")
    assert away.library["diver"] == prepared.library["diver"]
    assert away.campaign.actions.count() == 1


def test_hidden_entries_leave_only_when_asked_for_and_stay_hidden(prepared):
    assert "Needle" not in prepared.referee.get(prepared.url("export_pack")).html
    away = Table()
    pack = exported(prepared.referee, prepared.url("export_pack") + "?hidden=on")
    offered(away, pack).press("Import")
    assert away.library["needle"].hidden
    assert "Needle" not in away.ana.get(away.url("history")).html


def test_a_file_in_the_wrong_place_says_where_it_belongs(table):
    pack, whole = (exported(table.referee, table.url(f"export_{k}")) for k in ("pack", "campaign"))
    assert "Import it from within a campaign" in sent(table.referee, "/import/", pack)
    assert "Import it from the home page" in offered(table, whole)
    assert "That file is for Fenária RPG." in offered(Table("imperial"), pack)
