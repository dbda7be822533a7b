from decimal import Decimal

import pytest

from campaigns.library.services.entries import save_entry
from campaigns.sessions.models import GameSession, RecapNote
from campaigns.sessions.planning.models import PlanLine
from campaigns.sessions.recap_drafts import draft_recap
from campaigns.table.services.attendance import set_attendance
from campaigns.table.services.bestiary import (
    delete_encounter,
    save_beast,
    save_encounter,
    send_beast,
)
from campaigns.table.services.fights import end_fight
from campaigns.world.pictures.services.showing import show_page
from campaigns.world.services.pages import reveal_page
from characters.gear.services.items import add_one_off
from characters.gear.services.money import split_loot
from rules.random_tables.entries import RandomTable, Result
from tests.campaigns.sessions.planning import undo
from tests.campaigns.table.fighting import BANDIT, at_table
from tests.imperial_cast import imperial_table


def add(table, text, link=""):
    page = table.referee.get(table.url("plan")).press("Add to the plan", text=text, link=link)
    assert page.status == 200, page
    return f"#line-{PlanLine.objects.last().id}"


def texts(page, within):
    return [each.text for each in page.select(f"{within} .typed")]


def end_form(table):
    return table.referee.get(table.url("end_session"))


def draft(page):
    return page.select_one("[name=recap]").text.strip()


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_each_line_runs_from_the_table_and_players_see_only_what_it_shows(table, system):
    table = table.prepare() if system == "fenaria" else imperial_table()
    referee = table.referee.member
    npc = BANDIT if system == "fenaria" else table.campaign.system.npc(name="Bandit")
    ambush = save_encounter(referee, "Ambush", {save_beast(referee, npc): 2})
    letter = table.campaign.pages.create(title="The letter", kind="handout")
    save_entry(referee, RandomTable(key="sky", name="Sky", results=(Result(text="Hailstones"),)))
    seen = table.ana.member.changes_seen
    fight = add(table, "On the landing", f"encounter:{ambush}")
    handout, weather = add(table, "", f"page:{letter.id}"), add(table, "At dusk", "table:sky")
    assert "Hailstones" in at_table(table).press("Roll", within=weather)
    assert table.ana.member.changes_seen == seen

    stale = at_table(table)
    assert "Bandit 2" in at_table(table).press("Run", within=fight)
    assert stale.press("Run", within=fight).status == 422
    page = at_table(table).press("Show", within=handout)
    assert len(page.select("#tonight .done")) == 3
    theirs = table.ana.get(table.url("table"))
    assert "The letter" in theirs
    assert not [word for word in ("landing", "dusk", "Hailstones", "Ambush") if word in theirs.html]

    undo(table)
    assert len(at_table(table).select("#tonight .done")) == 2
    assert "The letter" not in table.ana.get(table.url("table"))
    delete_encounter(referee, ambush)
    assert "something deleted" in at_table(table).part(fight)


def test_lines_are_moved_edited_and_removed_and_a_stale_tab_loses_nothing(table):
    add(table, "Toll")
    ford = add(table, "Ford")
    page = table.referee.get(table.url("plan"))
    address = page.soup.select_one(f"{ford} [id^=up]").parent["action"]
    for _ in range(2):
        page = table.referee.post(address, {"before": PlanLine.objects.get(text="Toll").id})
    assert texts(page, "#plan") == ["Ford", "Toll"]

    editor = table.url("edit_line", PlanLine.objects.get(text="Ford"))
    first, second = table.referee.get(editor), table.referee.get(editor)
    assert texts(first.press("Save", text="Ask [[Orsolo]]"), "#plan") == ["Ask Orsolo", "Toll"]
    assert table.campaign.pages.get().hidden
    clash = second.press("Save", text="Swim")
    assert (clash.status, "Ask [[Orsolo]]" in clash) == (409, True)
    assert texts(clash.press("Remove"), "#plan") == ["Toll"]
    assert table.referee.get(table.url("plan")).press("Add to the plan", text=" ").status == 422


def test_ending_a_session_keeps_its_notes_for_referees_and_carries_the_rest_over(prepared):
    table = prepared
    toll = add(table, "Toll")
    add(table, "Ford")
    at_table(table).press("", within=toll)
    at_table(table).press("Jot", text="Brisa owes the ferryman")
    at_table(table).press("Jot", text="He is the spy")
    form = end_form(table)
    assert draft(form) == ""
    form = form.press("Add to the recap", recap="We crossed.")
    assert draft(form.press("Add to the recap")) == "We crossed.\n- Brisa owes the ferryman"
    form.press("End the session", everyone=0)

    address = GameSession.objects.get().get_absolute_url()
    kept = ["Toll", "Brisa owes the ferryman", "He is the spy"]
    assert texts(table.referee.get(address), "#plan-kept") == kept
    assert "spy" not in table.ana.get(address).html
    assert texts(at_table(table), "#tonight") == ["Ford"]
    undo(table)
    assert len(texts(at_table(table), "#tonight")) == 4


def test_end_session_starts_from_who_was_there_and_what_everyone_saw(prepared):
    table, referee = prepared, prepared.referee.member
    split_loot(referee, Decimal(4), [table.brisa.id])
    end_form(table).press("End the session", everyone=1)

    set_attendance(referee, [table.brisa.id])
    send_beast(referee, save_beast(referee, BANDIT), 2)
    send_beast(referee, save_beast(referee, BANDIT.replace(name="Widow")), hidden=True)
    send_beast(referee, save_beast(referee, BANDIT.replace(name="Rat")))
    end_fight(referee)
    add_one_off(referee, table.brisa.id, "[[Key]] *of* salt")
    add_one_off(referee, table.brisa.id, "A mistake")
    undo(table)
    pages = [table.campaign.pages.create(title=title) for title in ("Orsolo", "The plot")]
    reveal_page(referee, pages[0].id)
    reveal_page(referee, pages[1].id, to=table.ana.seat_id)

    form = end_form(table)
    fight, _find, reveal = draft(form).splitlines()
    assert fight == "- A fight with Bandit 1, Bandit 2 and Rat, over in round 1"
    assert "[[Orsolo]]" in reveal
    home = form.press("End the session", everyone=5)
    assert "[[Key]] *of* salt went to Brisa" in home.part("#last-session")
    assert home.part("#last-session a.mention") == "Orsolo"
    assert (table.reload(table.brisa).xp, table.reload(table.ilse).xp) == (6, 1)
    assert table.campaign.pages.count() == 2


def test_a_recap_mentions_a_hidden_page_without_naming_it(prepared):
    table = prepared
    end_form(table).press("End the session", everyone=1, recap="We missed [[The Widow]].")
    session = GameSession.objects.get()
    for address in (table.url("party"), table.url("sessions"), session.get_absolute_url()):
        assert "We missed something unrevealed" in table.ana.get(address)
        assert "Widow" not in table.ana.get(address).html
    assert draft(table.referee.get(session.get_absolute_url())) == "We missed [[The Widow]]."


def test_each_player_adds_their_own_note_to_a_recap(prepared):
    table = prepared
    address = table.award({table.brisa: 3}).get_absolute_url()
    stale = table.ana.get(address)
    table.ana.get(address).press("Save your note", text="I **saw** @Ilse run.")
    table.bia.get(address).press("Save your note", text="I did not.")
    page = table.spectator.get(address)
    assert "Ana I saw Ilse run. Bia I did not." in page.part("#recap-notes")
    assert not page.select("#recap-notes form")
    clash = stale.press("Save your note", text="Second thoughts")
    assert (clash.status, "Second thoughts" in clash, "[[Ilse]]" in clash) == (409, True, True)
    clash.press("Keep mine")
    assert [note.text for note in RecapNote.objects.all()] == ["Second thoughts", "I did not."]

    table.referee.get(address).press("Remove", within="#recap-notes")
    table.referee.get(address).press("Delete this session")
    assert not RecapNote.objects.exists()
    undo(table)
    assert RecapNote.objects.get().author_name == "Bia"


def test_a_handout_that_was_shown_is_in_the_draft_once(table):
    known, new = (table.campaign.pages.create(title="Map", hidden=each) for each in (False, True))
    for page in (known, new, known):
        show_page(table.referee.member, page.id)
    assert draft_recap(table.campaign, None) == (
        f"- Shown on the table: [[page:{known.id}]]\n- [[page:{new.id}]] was revealed"
    )
