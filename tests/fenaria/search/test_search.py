from datetime import date

import pytest
from django.db import transaction

from campaigns.core.versions import version_of
from campaigns.journal.actions import Who, action
from campaigns.journal.services import undo
from campaigns.library.services.entries import save_entry
from campaigns.models import Member
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.models import GameSession
from campaigns.sessions.services import end_session
from campaigns.table.services.bestiary import save_beast, send_beast
from campaigns.table.talk.services import delete_message, edit_message, send_message
from campaigns.world.models import Page, Secret, Step
from campaigns.world.pictures.services.pins import Place, save_pin
from characters.models import Character
from characters.profile import notebooks
from characters.profile.services import notes
from rules.effects import Forbid
from rules.fenaria.entries import Extension
from tests.campaigns.journal.acting import CHANGED
from tests.campaigns.table.fighting import BANDIT
from tests.campaigns.world.pictures.drawing import draw, write
from tests.fenaria.search.asking import search, titles
from tests.fenaria.transfer.files import sent, zipped
from tests.imperial_cast import imperial_table
from tests.pages import words


@action(Who.REFEREE)
def change(act, row, **fields):
    row.refresh_from_db()
    row.loaded = row.columns()
    for name, value in fields.items():
        setattr(row, name, value)
    act.save(row)
    act.log_event(CHANGED())


def test_titles_come_first_and_a_word_is_found_by_its_beginning_without_accents(table):
    for title, text in {
        "Aldeia": "Onde mora a **viúva** do barqueiro.",
        "A casa da Viúva": "",
        "Viúva Negra": "",
        "Viúva": "",
        "Enviuvar": "",
    }.items():
        write(table, title, text=text, hidden=False)
    assert titles(table, table.ana, "VIUVA") == [
        "Viúva",
        "Viúva Negra",
        "A casa da Viúva",
        "Aldeia",
    ]
    found = search(table, table.ana, "barq viú")
    assert found.part("#results .passage") == "Onde mora a viúva do barqueiro ."
    assert [each.text for each in found.select("mark")] == ["viúva", "barqueiro"]
    assert found.follow("Aldeia").part("h1").startswith("Aldeia")


def test_each_kind_is_found_by_those_who_may_see_it_and_leads_to_its_page(prepared):
    table, referee, brisa = prepared, prepared.referee.member, prepared.brisa.id
    write(table, "Open page", hidden=False, tags=["zebra"])
    write(table, "Hidden page", aliases=["Zebra"])
    Character.objects.filter(id=table.ilse.id).update(biography="Rode a zebra.")
    notes.write_notes(table.ana.member, brisa, notebooks.PRIVATE, "zebra", version_of(""))
    notes.write_notes(referee, table.ilse.id, notebooks.REFEREE, "zebra", version_of(""))
    end_session(
        referee, SessionDetails(date(2026, 1, 2), "Ford", "A zebra."), {brisa: 1}, {brisa: "zebra"}
    )
    table.campaign.plan_lines.create(session=table.campaign.sessions.get(), text="yak")
    save_entry(referee, Extension(key="a", name="Zebra Riding"))
    save_entry(referee, Extension(key="b", name="Zebra Lore", hidden=True))
    send_beast(referee, save_beast(referee, BANDIT.replace(name="Zebra", notes="yak")))
    send_beast(referee, save_beast(referee, BANDIT.replace(name="Zebra Ghost")), hidden=True)
    send_message(table.bia.member, "A zebra!")
    send_message(table.ana.member, "My zebra", to=[table.bia.seat_id])
    save_pin(referee, draw(table.referee, hidden=False).id, Place(1, 1, label="Zebras"))
    draw(table.referee, "Zebra map")

    public = ["Zebra", "Zebra Riding", "Open page", "Ilse", "Session 1: Ford", "The Coast", "Bia"]
    assert titles(table, table.spectator, "zebra") == public
    assert sorted(titles(table, table.ana, "zebra")) == sorted([*public, "Brisa", "Brisa", "Ana"])
    hidden = ["Hidden page", "Zebra Lore", "Zebra", "Zebra map"]
    hidden += ["Zebra Ghost", "Zebra Ghost (hidden)"]
    everything = search(table, table.referee, "zebra")
    assert sorted(map(words, everything.select("#results b"))) == sorted(
        [*public, *hidden, "Brisa", "Brisa", "Ilse"]
    )
    for address in {each["href"] for each in everything.select("#results a")}:
        assert table.referee.get(address).status == 200
    assert (titles(table, table.ana, "yak"), len(titles(table, table.referee, "yak"))) == ([], 3)
    assert titles(table, table.ana, "zebra", kind="talk") == ["Ana", "Bia"]

    table.referee.post(table.url("view_as_player"), {"seat": table.ana.seat_id})
    assert titles(table, table.referee, "zebra", kind="talk") == ["Bia"]
    Member.objects.filter(id=table.ana.seat_id).update(role="spectator")
    assert "Private notes" not in search(table, table.ana, "zebra")


def test_the_other_game_is_searched_too(db):
    table = imperial_table()
    npc = table.campaign.system.npc(name="Zebra")
    send_beast(table.referee.member, save_beast(table.referee.member, npc))
    assert titles(table, table.ana, "zeb") == ["Zebra"]
    assert titles(table, table.ana, "basal")[0] == "Basalt"


def test_what_is_hidden_changes_nothing_on_a_players_results(table):
    inn = write(table, "Inn", hidden=False, text="A dragon, they say.")
    send_message(table.bia.member, "A dragon?")
    before = search(table, table.ana, "dragon").part("main")
    dragon = write(table, "Dragon")
    Secret.objects.create(page=inn, text="dragon dragon")
    Step.objects.create(page=inn, text="Slay the dragon", hidden=True)
    Step.objects.create(page=dragon, text="Feed the dragon")
    write(table, "Road", hidden=False, text=f"[[page:{dragon.id}]] and [[entry:dragon-lore]]")
    save_entry(table.referee.member, Extension(key="dragon-lore", name="Dragon Lore", hidden=True))
    save_entry(
        table.referee.member, Extension(key="x", name="X", effects=[Forbid(entry="dragon-lore")])
    )
    assert {"Road", "X"} <= set(titles(table, table.referee, "dragon"))
    assert search(table, table.ana, "dragon").part("main") == before
    assert titles(table, table.ana, dragon.id) == titles(table, table.ana, "inn slay") == []
    assert "something unrevealed" in search(table, table.ana, "road").part(".passage")


def test_a_secret_is_found_with_its_page_or_alone_if_that_is_hidden(table):
    told = {"readers": [table.ana.seat_id]}
    Secret.objects.create(page=write(table, "Inn", hidden=False), text="Zebra below", **told)
    Secret.objects.create(page=write(table, "Lair"), text="Zebra above", **told)
    assert titles(table, table.ana, "zebra") == ["Inn", "A secret"]
    assert search(table, table.ana, "inn zebra below").part(".passage") == "Zebra below"
    assert titles(table, table.ana, "lair zebra") == titles(table, table.bia, "zebra") == []


def test_a_mention_is_found_by_what_it_reads_as_through_a_renaming_and_its_undo(table):
    widow = write(table, "Widow", hidden=False)
    write(table, "Inn", hidden=False, text=f"Home of [[page:{widow.id}]].")
    write(table, "Road", hidden=False, text=f"Ask [[page:{widow.id}|the lady]].")
    assert titles(table, table.ana, "widow") == ["Widow", "Inn"]
    assert titles(table, table.ana, "lady") == ["Road"]
    change(table.referee.member, widow, title="Marta")
    assert (titles(table, table.ana, "widow"), titles(table, table.ana, "marta")) == (
        [],
        ["Marta", "Inn"],
    )
    undo(table.referee.member, table.campaign.actions.latest("id").id)
    assert titles(table, table.ana, "widow") == ["Widow", "Inn"]
    change(table.referee.member, widow, hidden=True)
    assert titles(table, table.ana, "widow") == []


def test_talk_and_drafts_are_followed_though_the_journal_does_not_hold_them(table):
    draft, said = table.add(table.ana, "", status="draft"), send_message(table.ana.member, "zebra")
    assert titles(table, table.bia, "zebra") == ["Ana"]
    edit_message(table.ana.member, said, "yak")
    assert (titles(table, table.bia, "zebra"), titles(table, table.bia, "yak")) == ([], ["Ana"])
    delete_message(table.ana.member, said)
    assert titles(table, table.bia, "yak") == []
    table.ana.get(table.url("builder", draft)).press("Recalculate", name="Yakov")
    assert titles(table, table.bia, "yak") == ["Yakov"]


def test_an_imported_vault_is_found_at_once_and_gone_with_its_undo(table):
    assert titles(table, table.referee, "zebra") == []
    vault = zipped({"Vera.md": "Keeps an inn. %%And a zebra.%%"})
    sent(table.referee, table.url("import_notes"), vault).press("Import")
    assert titles(table, table.referee, "zebra inn") == ["Vera"]
    assert titles(table, table.ana, "vera") == []
    undo(table.referee.member, table.campaign.actions.latest("id").id)
    assert titles(table, table.referee, "vera") == []


def test_a_database_that_went_back_in_time_is_searched_as_it_is_now(table):
    """As after a restored backup, the counts of changes come round to the same again."""
    with transaction.atomic():
        send_message(table.ana.member, "zebra")
        assert titles(table, table.ana, "zebra") == ["Ana"]
        transaction.set_rollback(True)
    send_message(table.ana.member, "yak")
    assert (titles(table, table.ana, "zebra"), titles(table, table.ana, "yak")) == ([], ["Ana"])


def test_entries_are_found_in_the_readers_language_and_by_their_english_name(table):
    assert "Cat" in titles(table, table.ana, "cat")
    table.ana.client.cookies["django_language"] = "pt-br"
    assert titles(table, table.ana, "gato")[0] == titles(table, table.ana, "cat")[0] == "Gato"


@pytest.mark.parametrize("typed", ["", "%", "_", "\\", '"', "*", "[[", "\U0001f409"])
def test_signs_alone_find_nothing(table, typed):
    page = search(table, table.ana, typed, page="x", kind="y")
    assert (page.status, page.select("#results a")) == (200, [])


@pytest.mark.parametrize("typed", ["a" * 501, " ".join(map(str, range(21))), "a\0"])
def test_a_search_past_its_limits_is_explained(table, typed):
    page = search(table, table.ana, typed)
    assert (page.status, bool(page.part(".error"))) == (422, True)


def test_queries_are_level_from_20_pages_to_2000_and_every_result_can_be_reached(table):
    counts = []
    for first, last in ((0, 20), (20, 2000)):
        Page.objects.bulk_create(
            Page(campaign_id=table.id, title=f"Inn {n}", text="zebra", hidden=False)
            for n in range(first, last)
        )
        table.campaign.restamp_world()
        send_message(table.ana.member, "Look")
        counts.append(table.ana.queries(table.url("search") + "?q=zebra"))
    assert counts[0] == counts[1]
    second = search(table, table.ana, "zebra").follow("Next")
    assert (second.part("#results b"), second.part("#search-count")) == ("Inn 20", "2000 results")


def test_a_session_is_found_by_its_number_in_either_language_even_once_it_has_moved(table):
    for day in range(2, 14):
        GameSession.objects.create(campaign=table.campaign, date=date(2026, 3, day))
    assert titles(table, table.ana, "Session 12") == ["Session 12"]
    assert titles(table, table.ana, "sessao 1")[:2] == ["Session 1", "Session 12"]
    latest = GameSession.objects.last()
    change(table.referee.member, latest, date=date(2026, 3, 1), title="The Ferry")
    assert titles(table, table.ana, "session 1")[0].endswith("The Ferry")
    assert titles(table, table.ana, "session 12") == ["Session 12"]
