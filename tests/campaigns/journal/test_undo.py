from datetime import date

import pytest

from campaigns.core.versions import version_of
from campaigns.journal.actions import Who, action
from campaigns.journal.opaque_ids import opaque
from campaigns.journal.services import undo
from campaigns.library.models import LibraryEntry
from campaigns.library.services.entries import save_entry
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.services import end_session
from campaigns.table.services.bestiary import save_beast
from characters.gear.services.items import grant_item
from characters.selectors import character_of
from characters.services.revising import revise
from characters.services.story import update_story
from characters.story import story_of
from fenaria.games.fenaria.fights.services.roster import add_npcs
from rules.fenaria.entries import Extension, Weapon
from rules.messages import Refusal
from rules.requirements import Has
from rules.sheets import Pick
from tests.campaigns.journal.acting import CHANGED, latest
from tests.campaigns.table.fighting import BANDIT
from tests.writing import named, write

KNOTS = Extension(key="knots", name="Knots")
NETS = Extension(key="nets", name="Nets", requirements=(Has(entry="knots"),))


@action(Who.PLAYER)
def set_picks(act, character, *keys):
    character = character_of(act.campaign, character.id)
    revise(act, character, build=character.sheet.build.replace(picks=[Pick(entry=k) for k in keys]))
    act.log_event(CHANGED(), subject=character.id)


def rename(table, person, character, name):
    story = story_of(table.reload(character))
    update_story(person.member, character.id, story | {"name": name}, version_of(story))


def test_a_player_undoes_their_latest_change_in_one_tap_and_stays_on_the_page(prepared):
    table = prepared
    rename(table, table.ana, table.brisa, "Marola")
    sheet = table.ana.get(table.url("sheet", table.brisa))
    for page in (sheet.press("Undo"), sheet.press("Undo")):
        assert (page.status, page.path, page.part("h1")) == (200, sheet.path, "Brisa")
        assert page.part("#history").count("Undone: Brisa is now called Marola") == 1


def test_nobody_undoes_another_players_change_or_an_undo(prepared):
    table = prepared
    rename(table, table.ana, table.brisa, "Marola")
    assert table.bia.post(table.url("undo"), {"undo": opaque(latest())}).status == 403
    page = table.referee.get(table.url("party")).press("Undo")
    assert "Redo: Brisa is now called Marola" in page.part("#undo-bar")
    assert "That cannot be undone." in table.referee.post(
        table.url("undo"), {"undo": opaque(latest())}
    )


def test_an_undo_of_nothing_is_turned_away(table):
    for sent in ("", "x", "1", "9" * 22, "9" * 30):
        assert table.referee.post(table.url("undo"), {"undo": sent}).status == 422
    assert table.referee.post(table.url("undo"), {"undo": opaque(999_999)}).status == 404


def test_undoing_the_end_of_a_session_leaves_its_recap_for_the_referee(prepared):
    table = prepared
    end_session(table.referee.member, SessionDetails(date(2026, 3, 5), recap="The gate held."), {})
    page = table.referee.get(table.url("party")).press("Undo")
    assert not page.select("#last-session")
    assert "The gate held." in page.follow("History").part("#history")


def test_undo_beside_one_award_asks_first_because_it_takes_back_everyones(prepared):
    table = prepared
    awards = {table.brisa.id: 6, table.ilse.id: 7}
    end_session(table.referee.member, SessionDetails(date(2026, 3, 5)), awards)
    for name in ("sheet", "character_history"):
        assert table.referee.get(table.url(name, table.brisa)).select("#history [hx-confirm]")
    home = table.referee.get(table.url("party"))
    assert home.part("#undo-bar") == "Undo: Session 1 ended"
    assert not home.select("#undo-bar [hx-confirm]")


def test_undoing_a_new_entry_leaves_its_text_for_the_referee(table):
    write(table.referee, table, "extension", name="Knots", description="Bowline and hitch.")
    page = table.referee.get(table.url("party")).press("Undo")
    assert named(table, "Knots") is None
    assert "Bowline and hitch." in page.follow("History").part("#history")


ROPE = Weapon(key="knots", name="Knotted rope")
ROPER = BANDIT.replace(weapon="knots")
USES = {
    "a character": (KNOTS, lambda rui, table: set_picks(rui, table.brisa, "knots")),
    "an entry": (KNOTS, lambda rui, table: save_entry(rui, NETS)),
    "the stash": (ROPE, lambda rui, table: grant_item(rui, "stash", "knots")),
    "the bestiary": (ROPE, lambda rui, table: save_beast(rui, ROPER)),
    "a fight": (ROPE, lambda rui, table: add_npcs(rui, [(ROPER, 1)])),
}


@pytest.mark.parametrize("user", USES)
def test_the_writing_of_an_entry_in_use_cannot_be_undone(prepared, user):
    table, rui, (entry, use) = prepared, prepared.referee.member, USES[user]
    save_entry(rui, entry)
    written = latest()
    use(rui, table)
    used = latest()
    with pytest.raises(Refusal, match="library entry"):
        undo(rui, written)
    assert "knots" in table.library

    undo(rui, used)
    undo(rui, written)
    assert "knots" not in table.library


def test_an_undo_cannot_give_two_entries_one_name(table):
    rui = table.referee.member
    save_entry(rui, KNOTS)
    save_entry(rui, KNOTS.replace(name="Ropework"))
    renamed = latest()
    save_entry(rui, Extension(key="other", name="knots"))
    with pytest.raises(Refusal, match="already has “knots”"):
        undo(rui, renamed)
    assert table.library["knots"].name == "Ropework"


def test_an_undo_cannot_close_a_circle_of_dependencies(table):
    rui = table.referee.member
    save_entry(rui, NETS, KNOTS)
    save_entry(rui, NETS.replace(requirements=()))
    freed = latest()
    save_entry(rui, KNOTS.replace(requirements=(Has(entry="nets"),)))
    with pytest.raises(Refusal, match="circle"):
        undo(rui, freed)


def test_an_undo_cannot_bring_back_a_pick_whose_entry_is_gone(prepared):
    table, rui = prepared, prepared.referee.member
    save_entry(rui, KNOTS)
    set_picks(rui, table.brisa, "knots")
    set_picks(rui, table.brisa)
    LibraryEntry.objects.filter(key="knots").delete()
    table.campaign.restamp_library()
    with pytest.raises(Refusal, match="library entry"):
        undo(rui, latest())
    assert table.sheet(table.brisa).build.picks == ()
