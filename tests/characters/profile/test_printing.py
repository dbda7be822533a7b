from datetime import date

from characters.models import Character
from rules.fenaria.entries import Condition, Extension
from tests import salt_road


def test_the_settings_page_leads_to_every_printout_with_its_credit(either):
    settings = either.spectator.get(either.url("people"))
    for link in ("Print the party", "Print a blank sheet", "Print the library"):
        assert str(either.campaign.system.credit) in settings.follow(link)
    assert not settings.follow("Print a blank sheet").select("[data-value]")


def test_a_printed_sheet_has_the_numbers_of_the_screen(either):
    screen = either.bia.get(either.url("sheet", either.hero))
    paper, sheet = screen.follow("Print"), either.sheet(either.hero)
    shown = [each["data-value"] for each in paper.select("[data-value]")]
    assert len(shown) >= 12
    assert all(paper.value(key) == sheet[key] for key in shown)


def test_retired_entries_still_print_and_hidden_conditions_do_not(prepared):
    prepared.write(Condition(key="cursed", name="Cursed", hidden=True))
    state = salt_road.equipped("facao").replace(conditions=("poisoned", "cursed"))
    Character.objects.filter(id=prepared.ilse.id).update(state=state.to_json())
    before = prepared.bia.get(prepared.url("print_sheet", prepared.ilse))
    assert ("Poisoned" in before, "Cursed" in before) == (True, False)

    for row in prepared.campaign.entries.filter(key__in=["cat", "facao"]):
        row.definition = row.definition | {"status": "retired"}
        row.save()
    prepared.campaign.restamp_library()
    assert prepared.bia.get(prepared.url("print_sheet", prepared.ilse)).text == before.text


def test_the_handout_holds_only_what_players_may_choose(prepared):
    prepared.write(
        Extension(key="a", name="Old art", status="retired"),
        Extension(key="b", name="New art", status="proposed"),
        Extension(key="c", name="Fine art", description="As seen.", rulings="As ruled."),
    )
    handout = prepared.referee.get(prepared.url("print_library"))
    assert "Fine art As seen. Rulings: As ruled." in handout
    assert not any(name in handout for name in ("Old art", "New art", "Needle"))


def test_printing_a_large_party_costs_no_more_queries(prepared):
    few = prepared.ana.queries(prepared.url("print_party"))
    for n in range(20):
        prepared.add(None, f"Extra {n}", salt_road.BRISA)
    assert prepared.ana.queries(prepared.url("print_party")) == few


def test_the_print_says_what_is_still_to_spend(prepared):
    prepared.award({prepared.brisa: 9})
    prepared.award({prepared.brisa: 3}, date(2026, 3, 19))
    unspent = prepared.bia.get(prepared.url("print_sheet", prepared.brisa)).part(".unspent")
    assert unspent == "Level 2 is ready · 4 points to spend"


def test_private_notes_are_printed_only_when_their_reader_asks(either):
    Character.objects.update(private_notes="1999. Buried the crown.", referee_notes="A changeling")
    page = either.ana.get(either.url("print_sheet", either.hero))
    assert "crown" not in page
    page = page.follow("Include the private notes")
    assert ("1999. Buried the crown." in page, "changeling" in page) == (True, False)
    assert "crown" not in page.follow("Leave out")
    for person, address in ((either.bia, page.path), (either.referee, either.url("print_party"))):
        other = person.get(address, {"notes": 1})
        assert ("crown" in other, "private notes" in other) == (False, False)
