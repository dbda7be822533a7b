import pytest
from django.urls import reverse

from campaigns.library.services.entries import save_entry
from campaigns.people.services.leaving import leave
from campaigns.table.talk.services import send_message
from campaigns.world.mentions.reading import Reader, editable, plain, prose
from campaigns.world.mentions.resolving import resolve
from campaigns.world.mentions.syntax import Ref, shortened
from campaigns.world.models import Page
from campaigns.world.pictures.resizing import resize
from campaigns.world.pictures.services.storing import new_picture
from campaigns.world.selectors import shows_picture
from campaigns.world.services.pages import reveal_page
from characters.models import Character
from characters.profile.selectors import link_to
from characters.profile.services.sharing import share
from tests.campaigns.world.writing import (
    add_secret,
    editor,
    public,
    read,
    typed_in,
    undo_last,
    write,
)
from tests.characters.profile.pictures import picture
from tests.queries import sql_sent


def offered(table, person, letters):
    return person.get(table.url("mention_choices"), {"q": letters}).response.json()["choices"]


def test_a_page_mentions_pages_characters_entries_and_sessions(prepared):
    table, session = prepared, prepared.award({}, title="The Ferry")
    ford = public(table, "Vau do Facão", aliases="Ford")
    text = "@vau do facao, @Brisa's [[Duelist|blade]], [[Session 1]], [[ford]]; a@Brisa.org @nobody"
    shown = read(table.ana, public(table, "Tale", text))
    assert [(link.text, link["href"]) for link in shown.select("#text a.mention")] == [
        ("Vau do Facão", ford.get_absolute_url()),
        ("Brisa", table.url("sheet", table.brisa)),
        ("blade", table.url("entry", "duelist")),
        ("Session 1: The Ferry", session.get_absolute_url()),
        ("Vau do Facão", ford.get_absolute_url()),
    ]
    assert shown.part("#text").endswith("a@Brisa.org @nobody")


def test_mentions_survive_renaming_even_in_an_open_editor(table):
    tom = public(table, "Tom")
    inn = public(table, "Inn", "Ask [[Tom]]")
    opened = editor(table, table.referee, inn)
    editor(table, table.referee, tom).press("Save", title="Old Tom")
    assert typed_in(editor(table, table.referee, inn)) == "Ask [[Old Tom]]"
    assert opened.press("Save", text="Ask [[Tom]] twice").part("#text") == "Ask Old Tom twice"
    assert Page.objects.count() == 2


def test_a_hidden_mention_reads_as_chosen_words_and_survives_a_players_edit(table):
    dragon = write(table, table.referee, "Dragon")
    save_entry(table.referee.member, table.library["acrobat"].replace(hidden=True))
    inn = public(table, "Inn", "[[Dragon]], [[Dragon|a guest]], [[Acrobat]]", party_edits="on")
    form = editor(table, table.ana, inn)
    preview = table.ana.post(table.url("preview_text"), {"text": typed_in(form)})
    saved = form.press("Save", text=typed_in(form) + "!")
    assert saved.part("#text") == "something unrevealed , a guest, something unrevealed !"
    assert "a guest" in preview.html
    for secret in ("dragon", "acrobat", dragon.id):
        assert secret not in (typed_in(form) + saved.html + preview.html).lower()
    reveal_page(table.referee.member, dragon.id)
    assert read(table.ana, inn).part("#text").startswith("Dragon , a guest ,")


def test_the_picker_offers_only_what_its_user_may_see(prepared):
    table = prepared
    nothing_there = offered(table, table.ana, "drag")
    write(table, table.referee, "Red Dragon", aliases="Drag")
    assert offered(table, table.ana, "drag") == nothing_there
    assert [each["new"] for each in nothing_there] == [True]
    assert offered(table, table.spectator, "drag") == []
    assert offered(table, table.referee, "DRÁG")[0]["typed"] == "[[Red Dragon]]"


@pytest.mark.parametrize("title", ["Brisa", "A|B [c]", "Room #3", "page:x", "[]", "<b>*x*</b>"])
def test_any_title_can_be_picked_and_comes_through_an_edit(prepared, title):
    page, member = public(prepared, title), prepared.ana.member
    both = [Ref("page", page.id), Ref("character", prepared.brisa.id)]
    stored = " ".join(ref.stored() for ref in both)
    assert resolve(editable(stored, member), member, stored) == stored
    assert plain(stored, member) == f"{title} Brisa"
    assert "<b>" not in prose(stored, member)
    picks = [each["typed"] for each in offered(prepared, prepared.ana, title) if not each["new"]]
    assert {resolve(each, member) for each in picks} >= {both[0].stored()}


def test_a_new_name_creates_its_page_for_those_who_read_the_text(prepared):
    table = prepared
    public(table, "Tale", "[[Mill]] and [[mill|the mill]]")
    sheet = table.ana.get(table.url("sheet", table.brisa))
    sheet.press("Save the notes", text="[[My debt]]")
    sheet.press("Save the story", biography="Born in [[Saltby]]")
    seen = {each: Page.objects.visible_to(each.member) for each in (table.ana, table.bia)}
    assert {page.title for page in seen[table.ana]} == {"Tale", "My debt", "Saltby"}
    assert {page.title for page in seen[table.bia]} == {"Tale", "Saltby"}
    assert Page.objects.count() == 4
    flood = "".join(f"[[P{n}]]" for n in range(31))
    assert "at most 30 pages" in sheet.press("Save the notes", text=flood)


def test_a_page_lists_only_the_mentions_that_its_reader_may_read(prepared):
    table, tom = prepared, public(prepared, "Tom")
    public(table, "Inn", "[[Tom]]")
    write(table, table.referee, "Plot", "[[Tom]]")
    add_secret(table, public(table, "Cellar"), "[[Tom]]")
    table.ana.get(table.url("sheet", table.brisa)).press("Save the notes", text="@Tom lies")
    table.award({})
    table.campaign.sessions.update(recap=Ref("page", tom.id).stored())

    def listed(person):
        return [each.text for each in read(person, tom).select("#backlinks b")]

    assert listed(table.referee) == ["Cellar", "Inn", "Plot", "Session 1", "Brisa"]
    assert listed(table.ana) == ["Inn", "Session 1", "Brisa"]
    assert listed(table.bia) == ["Inn", "Session 1"]
    editor(table, table.referee, Page.objects.get(title="Inn")).press("Save", text="Shut.")
    assert listed(table.bia) == ["Session 1"]
    undo_last(table.referee)
    send_message(table.ana.member, "Where is @Tom?")
    send_message(table.ana.member, "@Tom lies", to=[table.seat("Caio").seat_id])
    assert listed(table.bia) == ["Inn", "Session 1", "Ana"]
    assert "Tom lies" in read(table.ana, tom)
    assert "Tom lies" not in read(table.referee, tom)


def test_a_story_names_nothing_hidden_on_paper_by_link_or_in_a_copy(prepared, visitor):
    table, brisa = prepared, prepared.brisa
    write(table, table.referee, "Wyrm")
    public(table, "Saltby")
    sheet = table.referee.get(table.url("sheet", brisa))
    assert "Wyrm" in sheet.press("Save the story", biography="From [[Saltby]], by [[Wyrm]].")
    share(table.ana.member, brisa.id)
    for shown in (
        table.ana.get(table.url("sheet", brisa)),
        table.referee.get(table.url("print_sheet", brisa)),
        visitor.get(reverse("shared_sheet", args=[link_to(brisa).token])),
    ):
        assert "Saltby" in shown.html
        assert "Wyrm" not in shown.html
    leave(table.ana.member)
    copy = Character.objects.get(campaign__personal=True)
    assert copy.biography == "From Saltby, by something unrevealed."


def test_nobody_gains_a_hidden_picture_by_typing_its_id(table):
    map_ = new_picture(table.campaign, resize(picture()), title="Lair")
    map_.save()
    for typed in (f"![[picture:{map_.id}]]", f"[[PICTURE:{map_.id}"):
        assert (
            table.ana.get(table.url("new_page")).press("Save", title="X", text=typed).status == 422
        )
    assert not shows_picture(table.ana.member, map_.id)
    shown = read(table.ana, public(table, "Cave", "![[Lair]]"))
    assert shown.select_one("#text img")["src"] == map_.address()
    assert "Lair" not in shown.html
    assert shows_picture(table.ana.member, map_.id)


def test_text_with_no_mention_costs_no_query(table):
    member, text = table.ana.member, "Plain, with [[old brackets]]"
    with sql_sent() as sent:
        assert Reader(member, [text]).prose(text) == f"<p>{text}</p>\n"
        assert resolve("Write to a@b.org", member) == "Write to a@b.org"
    assert sent == []


def test_a_mention_keeps_a_table_whole_and_is_never_cut(table):
    stored = Ref("page", public(table, "Tom").id).stored("old man")
    assert prose(f"| a | b |\n|-|-|\n| {stored} | 2 |", table.ana.member).count("<td>") == 2
    assert shortened(f"Ask {stored} twice", 10) == f"Ask {stored}…"
    assert shortened(f"{stored}andthensome more", len(stored) + 3) == f"{stored}…"
