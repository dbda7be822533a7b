import pytest

from campaigns.journal.models import Action
from campaigns.journal.services import redo, undo
from campaigns.models import Campaign
from campaigns.people.services.invitations import make_seat_link
from campaigns.people.services.leaving import delete_campaign
from campaigns.people.services.seats import take_seat, undo_move
from campaigns.rows import new_id
from campaigns.table.services.bestiary import save_beast
from campaigns.world.mentions.syntax import Ref
from campaigns.world.merging import merged
from campaigns.world.models import Draft, Page
from campaigns.world.services.pages import hide_page, reveal_page
from tests.campaigns.table.fighting import BANDIT
from tests.campaigns.world.writing import (
    add_secret,
    editor,
    public,
    read,
    typed_in,
    undo_last,
    write,
)
from tests.queries import sql_sent


def test_a_referees_page_starts_hidden_and_a_players_does_not(table):
    dragon = write(table, table.referee, "Dragon", "It sleeps.", kind="person", tags="#foe, Foe")
    diary = write(table, table.ana, "Diary")
    assert len(dragon.tags) == 1
    assert [read(table.bia, each).status for each in (dragon, diary)] == [404, 200]
    assert "dragon" not in table.bia.get(table.url("world")).html.lower()

    read(table.referee, dragon).press("To Ana")
    assert [read(each, dragon).status for each in (table.ana, table.bia)] == [200, 404]
    read(table.referee, dragon).press("Reveal to everyone")
    assert "It sleeps." in read(table.spectator, dragon)
    assert "Dragon" in table.bia.get(table.url("world"), {"tag": "FOE"})
    read(table.referee, dragon).press("Hide the page")
    assert read(table.ana, dragon).status == 404


def test_players_write_their_own_pages_and_those_opened_to_the_party(table):
    shut, opened = public(table, "Shut"), public(table, "Open", party_edits="on")
    assert editor(table, table.ana, shut).status == 403
    assert "We were here." in editor(table, table.ana, opened).press("Save", text="We were here.")
    assert editor(table, table.spectator, opened).status == 403
    assert table.ana.post(table.url("delete_page", opened)).status == 403
    assert Page.objects.get(id=opened.id).party_edits


def test_a_repeated_title_is_refused_unless_the_other_page_is_a_secret(table):
    write(table, table.referee, "Dragão")
    again = table.referee.get(table.url("new_page")).press("Save", title="dragao", text="Kept")
    assert (again.status, typed_in(again)) == (422, "Kept")
    assert write(table, table.ana, "Dragão").author_id == table.ana.seat_id


def test_a_player_neither_sees_nor_erases_a_hidden_parent_or_a_stat_block(table):
    lair = write(table, table.referee, "Lair")
    beast = save_beast(table.referee.member, BANDIT.replace(name="Cutpurse"))
    guard = public(table, "Guard", parent_id=lair.id, beast_id=beast, party_edits="on")
    form = editor(table, table.ana, guard)
    saved = form.press("Save", text="Bribable", beast_id="")
    for secret in ("Lair", lair.id, "Cutpurse", beast):
        assert secret not in form.html + saved.html
    assert "Cutpurse" in read(table.referee, guard).part("#stat-block")
    assert "Guard" in read(table.referee, lair).part("#children")
    circle = editor(table, table.referee, lair).press("Save", parent_id=guard.id)
    assert "cannot be part of one of its own parts" in circle


def test_two_editors_who_change_different_things_both_keep_them(table):
    page = public(table, "Inn", "Beds.\n\nAle.\n\nRats.", party_edits="on")
    ana, bia = (editor(table, each, page) for each in (table.ana, table.bia))
    ana.press("Save", text="Clean beds.\r\n\r\nAle.\r\n\r\nRats.", title="The Inn")
    assert bia.press("Save", text="Beds.\n\nAle.\n\nNo rats.", tags="town").status == 200
    page.refresh_from_db()
    assert (page.title, page.tags) == ("The Inn", ["town"])
    assert page.text == "Clean beds.\n\nAle.\n\nNo rats."


def test_two_editors_of_one_line_see_both_and_the_other_stays_as_a_revision(table):
    page = public(table, "Inn", "Beds.", party_edits="on")
    ana, bia = (editor(table, each, page) for each in (table.ana, table.bia))
    ana.press("Save", text="Clean beds.", title="The Inn")
    clash = bia.press("Save", text="Hard beds at [[Attic]].")
    assert (clash.status, typed_in(clash)) == (409, "Hard beds at [[Attic]].")
    assert "Clean beds." in clash
    assert Page.objects.count() == 1
    assert clash.press("Keep mine").part("h1") == "The Inn"
    revisions = table.ana.get(table.url("page_revisions", page))
    assert revisions.press("Restore this revision").part("#text") == "Clean beds."


@pytest.mark.parametrize(
    ("theirs", "mine", "both"),
    [
        ("a\nb\nc\nx", "a\nb\nc\ny", "a\nb\nc\nx\ny"),
        ("A\nb\nc", "A\nb\nC", "A\nb\nC"),
        ("a\nc", "a\nb\nc\nd", "a\nc\nd"),
        ("a\nB\nc", "a\nb\nx\nc", "a\nB\nx\nc"),
        ("a\nc", "a\nB\nc", None),
    ],
)
def test_edits_are_joined_line_by_line(theirs, mine, both):
    assert merged("a\nb\nc", theirs, mine) == both


def test_what_a_page_said_while_hidden_is_no_revision_for_players(table):
    page = write(table, table.referee, "The Dragon", "It is a dragon.", party_edits="on")
    editor(table, table.referee, page).press("Save", title="Stranger", text="Tall.")
    reveal_page(table.referee.member, page.id)
    revision = page.revisions.get()
    for address in (table.url("page_revisions", page), table.url("history")):
        assert "dragon" not in table.ana.get(address, {"at": revision.id}).html.lower()
    assert table.ana.post(table.url("restore_page", page, revision)).status == 404


def test_a_draft_is_its_writers_alone_and_joins_what_was_saved_meanwhile(table):
    page = public(table, "Inn", "Beds.\n\nAle.", party_edits="on")
    index = editor(table, table.ana, page).press("Keep as a draft", text="Beds.\n\nSour ale.")
    assert "Sour" not in editor(table, table.referee, page).html
    editor(table, table.bia, page).press("Save", text="No beds.\n\nAle.")
    assert index.follow("Inn", "#drafts").press("Save").part("#text") == "No beds. Sour ale."
    assert not Draft.objects.exists()


def test_a_draft_needs_no_title_and_outlives_its_page(table):
    index = table.ana.get(table.url("new_page")).press("Keep as a draft", text="Half a thought")
    index.follow("Untitled").press("Keep as a draft", text="Most of a thought")
    assert "Most of a thought" in index.follow("Untitled").press("Save", title="Thought")
    page = public(table, "Inn", party_edits="on")
    index = editor(table, table.ana, page).press("Keep as a draft", text="Mine")
    hide_page(table.referee.member, page.id)
    assert index.follow("Inn", "#drafts").press("Save").part("#text") == "Mine"
    assert not Draft.objects.exists()


def test_undo_brings_back_a_deleted_page_whole(table):
    town = public(table, "Town", "Old")
    inn = public(table, "Inn", "In [[Town]]", parent_id=town.id)
    editor(table, table.referee, town).press("Save", text="New")
    add_secret(table, town, "Cursed")
    editor(table, table.referee, town).press("Delete the page")
    deletion = Action.objects.latest("id").id
    assert read(table.referee, inn).part("#text") == "In something deleted"
    assert read(table.ana, inn).part("#text") == "In something unrevealed"
    undo_last(table.referee)
    assert "Cursed" in read(table.referee, town)
    assert (town.revisions.count(), town.children.get()) == (1, inn)
    redo(table.referee.member, deletion)
    assert list(Page.objects.all()) == [inn]
    delete_campaign(table.referee.member)
    assert not Page.objects.exists()


def test_every_change_can_be_undone_back_to_an_empty_world_and_redone(prepared):
    table, quest = prepared, public(prepared, "Cargo", "For [[The Guild]]", kind="quest")
    editor(table, table.referee, quest).press("Save", title="Crate", tags="main")
    add_secret(table, quest, "From [[The Widow]]")
    read(table.referee, quest).press("To Ana")
    read(table.referee, quest).press("Add the step", text="Load").press("Tick: Load")
    form = read(table.referee, quest).follow("Set a reward")
    form.press("Save", xp="1", money="2.50", things="Knife").press("Pay the reward")
    done, stood = list(Action.objects.order_by("id")), read(table.referee, quest).text
    for action in reversed(done):
        undo(table.referee.member, action.id)
    assert not Page.objects.exists()
    for action in done:
        redo(table.referee.member, action.id)
    assert read(table.referee, quest).text == stood


def test_a_player_who_deletes_their_page_erases_no_secret(table):
    diary = write(table, table.ana, "Diary")
    add_secret(table, diary, "Forged")
    editor(table, table.ana, diary).press("Delete the page")
    assert read(table.ana, diary).status == 404
    assert "Forged" in read(table.referee, diary)


def test_what_a_seat_knows_follows_it_when_seats_are_joined_and_parted(table):
    diary = write(table, table.ana, "Diary", shown="")
    clue = write(table, table.referee, "Clue")
    reveal_page(table.referee.member, clue.id, table.ana.seat_id)
    make_seat_link(table.referee.member, table.bia.seat_id)
    move = take_seat(table.bia.member.link, table.ana.user)
    assert [read(table.ana, each).status for each in (diary, clue)] == [200, 200]
    undo_move(table.referee.member, table.bia.seat_id, move.id)
    assert [read(table.ana, each).status for each in (diary, clue)] == [200, 200]
    assert [read(table.bia, each).status for each in (diary, clue)] == [404, 404]


def test_query_counts_are_level_from_20_pages_to_2000(prepared):
    table, hub = prepared, public(prepared, "Hub", "[[Brisa]]", kind="quest")
    add_secret(table, hub, "About [[Hub]]")

    def counts(pages):
        text = Ref("page", hub.id).stored()
        more = Page.objects.bulk_create(
            Page(campaign_id=table.id, title=f"P{n}", text=text, parent=hub, hidden=n % 2)
            for n in range(Page.objects.count(), pages)
        )
        mentions = " ".join(Ref("page", page.id).stored() for page in more[:300])
        Page.objects.filter(id=hub.id).update(text=mentions)
        Campaign.objects.update(text_stamp=new_id(), world_stamp=new_id())
        found = []
        for person in (table.referee, table.ana):
            for address in (hub.get_absolute_url(), table.url("world"), table.url("party")):
                found.append(person.queries(address))
                Campaign.objects.update(text_stamp=new_id(), world_stamp=new_id())
                with sql_sent() as after_a_change:
                    person.client.get(address)
                found.append(len(after_a_change))
        return found

    assert counts(20) == counts(2000)
