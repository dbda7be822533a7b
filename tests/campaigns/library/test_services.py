from cProfile import Profile

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.journal.models import Event
from campaigns.library.models import Revision
from campaigns.library.services import entries as services_entries
from campaigns.library.services.entries import check_library_change, save_entry
from rules.effects import Grant, Inflict, Modify
from rules.fenaria.entries import Extension, Species, Weapon
from rules.messages import Refusal
from rules.requirements import Has
from tests.cast import Table


def test_a_name_is_used_once_in_a_kind_whatever_its_case_and_accents(table):
    save_entry(table.referee.member, Weapon(key="a", name="Facão"))
    with pytest.raises(Refusal, match="already has “Facão”"):
        save_entry(table.referee.member, Weapon(key="b", name="FACAO"))
    with pytest.raises(Refusal, match="already has “Facão”"):
        save_entry(table.referee.member, table.library["knife"].replace(name="facão"))
    save_entry(table.referee.member, Extension(key="c", name="Facão"))
    save_entry(Table().referee.member, Weapon(key="a", name="Facão"))


def test_a_proposer_does_not_learn_a_hidden_name_by_choosing_it(prepared):
    save_entry(prepared.ana.member, Weapon(key="mine", name="Widow's Needle"))
    assert prepared.library["mine"].status == "proposed"


@pytest.mark.parametrize(
    ("effect", "reason"),
    [
        (Modify(value="strength", amount=1), "no value “strength”"),
        (Modify(value="", amount=1), "no value “”"),
        (Grant(entry="elsewhere"), "library lacks"),
        (Grant(entry="knife"), "library lacks"),
        (Inflict(entry="poisoned"), "cannot have “Inflict a condition”"),
    ],
)
def test_a_row_must_belong_to_this_game_and_this_library(prepared, effect, reason):
    with pytest.raises(Refusal, match=reason):
        save_entry(prepared.referee.member, Species(key="x", name="X", effects=(effect,)))
    assert "x" not in prepared.library


def test_a_circle_of_dependencies_is_refused_by_name(table):
    acrobat = table.library["acrobat"].replace(requirements=(Has(entry="land-on-your-feet"),))
    with pytest.raises(Refusal, match="circle: Acrobat, Land on Your Feet, Acrobat"):
        save_entry(table.referee.member, acrobat)


def test_a_player_only_proposes_and_only_they_and_the_referee_hear_of_it(table):
    save_entry(table.ana.member, Species(key="x", name="X", source="book", hidden=True))
    entry = table.library["x"]
    assert (entry.status, entry.source, entry.hidden) == ("proposed", "homebrew", False)
    heard = [
        Event.objects.visible_to(each.member).count()
        for each in (table.referee, table.ana, table.bia)
    ]
    assert heard == [1, 1, 0]
    for person, key in ((table.bia, "x"), (table.ana, "cat")):
        with pytest.raises(PermissionDenied):
            save_entry(person.member, table.library[key].replace(name="Mine"))


def test_an_edit_keeps_a_revision_and_retiring_does_not(table):
    cat = table.library["cat"]
    save_entry(table.referee.member, cat.replace(status="retired"))
    assert not Revision.objects.exists()
    save_entry(table.referee.member, cat.replace(name="Lynx"))
    assert Revision.objects.get().definition["name"] == "Cat"


def test_a_library_and_a_players_proposals_have_limits(table, monkeypatch):
    monkeypatch.setattr(services_entries, "MOST_PROPOSALS", 1)
    save_entry(table.ana.member, Species(key="a", name="A"))
    with pytest.raises(Refusal, match="at most 1 proposals"):
        save_entry(table.ana.member, Species(key="b", name="B"))
    monkeypatch.setattr(services_entries, "MOST_ENTRIES", 10)
    with pytest.raises(Refusal, match="at most 10 entries"):
        save_entry(table.referee.member, Species(key="b", name="B"))
    save_entry(table.referee.member, table.library["cat"].replace(name="Lynx"))


def chain(length):
    needs = [(), *((Has(entry=f"e{n}"),) for n in range(length))]
    return [Extension(key=f"e{n}", name=f"Step {n}", requirements=needs[n]) for n in range(length)]


def test_adding_entries_takes_work_in_proportion_to_their_number(table):
    def calls(count):
        services_entries, member, profile = chain(count), table.referee.member, Profile()
        profile.runcall(check_library_change, member, services_entries)
        return sum(each.callcount for each in profile.getstats())

    assert calls(1900) < 11 * calls(190)


def test_a_chain_of_dependencies_may_be_as_long_as_the_library(table):
    services_entries = chain(1900)
    save_entry(table.referee.member, *services_entries)
    assert "Needs Step 1898" in table.referee.get(table.url("entry", "e1899"))
    with pytest.raises(Refusal, match="circle: Step 0, Step 1899, Step 1898"):
        save_entry(
            table.referee.member, services_entries[0].replace(requirements=(Has(entry="e1899"),))
        )
