import re
import unicodedata

import pytest

from campaigns.world.mentions.reading import plain
from campaigns.world.models import LONGEST_TEXT, Page, Secret
from campaigns.world.pictures.models import PictureFile
from fenaria.transfer import limits
from fenaria.transfer.obsidian import services
from tests.cast import Table
from tests.fenaria.transfer.files import downloaded, sent, unzipped, zipped
from tests.fenaria.transfer.harbour import FOR_FEW, add_world, painted
from tests.fenaria.transfer.vault import VAULT
from tests.queries import sql_sent


def review(table, files):
    content = zipped(files) if isinstance(files, dict) else files
    return sent(table.referee, table.url("import_notes"), content)


def texts(table):
    member = table.referee.member
    return {page.title: plain(page.text, member) for page in table.campaign.pages.all()}


def test_a_vault_is_shown_then_imported_hidden_once_and_can_be_undone(prepared):
    preview = review(prepared, VAULT)
    assert preview.part(".stats") == "Pages 10 Secrets 1 Pictures 1"
    assert "Rules.pdf Only notes and pictures" in preview.part("#left-out")
    assert "These lead nowhere, and stay as words: Nowhere yet" in preview
    assert not Page.objects.exists()

    assert "The notes were imported, all hidden" in preview.press("Import")
    preview.press("Import")
    pages = prepared.campaign.pages
    vera, harbour, quest = (pages.get(title=each) for each in ("Vera", "Harbour", "The bell"))
    assert vera.text == (
        f"- **home:** [[page:{harbour.id}]]\n\n"
        f"Keeps the inn in [[page:{harbour.id}|the port]] with [[character:{prepared.brisa.id}]]."
        f" #salt-road\nSee Nowhere yet and [[page:{harbour.id}]]."
    )
    assert (vera.aliases, vera.tags) == (["The aunt", "Old Vera"], ["innkeeper", "salt-road"])
    eels = pages.get(kind="faction")
    assert vera.secrets.get().text == f"She works for [[page:{eels.id}]]. #traitor"
    assert (vera.kind, vera.parent.title, harbour.parent.title) == ("person", "02 NPCs", "Places")
    inn = harbour.children.get()
    assert harbour.text == (
        f"![[picture:{vera.picture_id}]] [[page:{vera.id}]] lives at [[page:{inn.id}]]."
    )
    steps = [("Ask", True, False), ("Dive", False, False), ("Flee", False, True)]
    assert (quest.state, list(quest.steps.values_list("text", "done", "hidden"))) == ("done", steps)
    assert not Page.objects.visible_to(prepared.ana.member).exists()
    assert (vera.picture.hidden, PictureFile.objects.count(), pages.count()) == (True, 1, 10)
    assert "Notes were imported" not in prepared.ana.get(prepared.url("history"))

    again = review(prepared, VAULT)
    assert "Yours kept: 11" in again
    assert "nothing new to import" in again.press("Import")
    prepared.referee.get(prepared.url("history")).press("Undo")
    assert (pages.count(), Secret.objects.count(), prepared.campaign.pictures.count()) == (0, 0, 0)


def test_a_note_that_has_a_page_leaves_it_alone_or_comes_in_beside_it(table):
    mine = Page.objects.create(campaign=table.campaign, title="vera", text="Mine", hidden=False)
    files = {"Vera.md": "Theirs", "Inn.md": "[[Vera]]"}
    review(table, files).press("Import")
    assert texts(table) == {"vera": "Mine", "Inn": "vera"}
    review(table, files).press("Import", again="on")
    mine.refresh_from_db()
    assert (mine.text, Page.objects.filter(hidden=True).count()) == ("Mine", 3)


def test_links_to_namesakes_lead_where_they_do_in_obsidian(table):
    links = "[[Inn]] [[Games/Salt/🏰 Places/Inn]] [it](Inn.md)"
    files = {"Salt/Inn.md": "", "Salt/🏰 Places/Inn.md": ""}
    files["Salt/🏰 Places/Vera.md"] = f"---\ntags: [npc/villain]\n---\n{links}"
    review(table, files).press("Import")
    top, near = (Page.objects.get(title="Inn", kind=kind).id for kind in ("note", "place"))
    vera = Page.objects.get(kind="person")
    assert vera.text == f"[[page:{top}]] [[page:{near}]] [[page:{near}|it]]"


def test_a_link_that_only_repeats_a_title_does_not_name_a_hidden_page(table):
    inn = "[[Places/Lair|Lair]], [Lair](Places/Lair.md), [[Lair|a cave]]"
    review(table, {"Inn.md": inn, "Places/Lair.md": ""}).press("Import")
    text = Page.objects.get(title="Inn").text
    assert plain(text, table.ana.member) == "something unrevealed, something unrevealed, a cave"


@pytest.mark.parametrize(
    ("spelt", "encoding"),
    [
        (unicodedata.normalize("NFD", "Região/Missão").encode(), "utf-8"),  # by a Mac
        ("Região\\Missão".encode("cp850"), "utf-16"),  # by Windows and Notepad
        ("Região/Missão".encode("cp850"), "cp1252"),
        ("Região/Missão".encode(), "utf-8-sig"),
    ],
)
def test_accents_survive_however_the_vault_was_saved_and_zipped(table, spelt, encoding):
    note, blank = "---\r\ntags: ação\r\n---\r\nA missão é [[missão]].\r\n", "x" * len(spelt)
    content = zipped({f"{blank}.md": note.encode(encoding), "Empty.md": ""})
    review(table, content.replace(blank.encode(), spelt)).press("Import")
    assert texts(table) == {"Região": "", "Missão": "A missão é Missão.", "Empty": ""}
    assert Page.objects.get(title="Missão").tags == ["ação"]


def test_a_note_too_long_for_a_page_goes_on_in_others(table):
    lines = [f"Line {n} {'of rain ' * 100}end" for n in range(200)]
    comments = "".join(f"%%Secret {n}%%" for n in range(101))
    review(table, {"Diary.md": "\n\n".join([*lines, comments])}).press("Import")
    first, second = Page.objects.order_by("created")
    assert (second.title, second.parent, second.secrets.get().text) == (
        "Diary (2)",
        first,
        "Secret 100",
    )
    assert f"{first.text}\n\n{second.text}" == "\n\n".join(lines)
    assert len(first.text) <= LONGEST_TEXT


def test_a_picture_that_cannot_be_read_is_named_and_the_rest_comes_in(table):
    files = {"Inn.md": "---\ncover: sign.png\n---\n![[sign.png]]", "sign.png": "no picture"}
    assert "These pictures could not be read: sign.png" in review(table, files).press("Import")
    assert list(Page.objects.values_list("text", "picture")) == [("sign", None)]


def test_what_is_no_vault_or_past_a_limit_is_refused_by_name(table, monkeypatch, settings):
    campaign_file = downloaded(table.referee, table.url("export_campaign"))
    monkeypatch.setattr(limits, "ALL_NOTES_SIZE", 200_000)
    for reason, files in (
        ("not a zip file", b"# Vera"),
        ("damaged or cut short", zipped({"a.md": "a"})[:-9]),
        ("no Markdown notes", {"a.txt": "a"}),
        ("a whole campaign's file", campaign_file),
        ("leads out of the zip", {"../a.md": "a"}),
        ("at most 5000 notes and folders", {"a.md": "a" * 150_000, "b.md": "b" * 150_000}),
        ("20000 comments and tasks", {"a.md": "%%a%%" * 20_001}),
    ):
        assert reason in review(table, files).part("#id_file-error")
    monkeypatch.setattr(limits, "VAULT_PICTURES", 1)
    assert "at most 1 pictures" in review(table, {"a.png": "", "b.png": ""}).press("Import")
    preview = review(table, {"a.md": "a"})
    settings.STORAGE_QUOTA = 1
    assert "that one person may store here" in preview.press("Import")
    assert not Page.objects.exists()


def test_a_page_deleted_during_the_import_stops_it_and_nothing_is_left(table, monkeypatch):
    Page.objects.create(campaign=table.campaign, title="Places")
    preview = review(table, {"Places/Inn.md": "", "sign.png": painted()})
    monkeypatch.setattr(services, "make_room", lambda *_: Page.objects.all().delete())
    assert "The world changed meanwhile" in preview.press("Import")
    assert (Page.objects.count(), PictureFile.objects.count()) == (0, 0)


def test_a_referees_vault_imports_again_as_it_was(prepared):
    add_world(prepared, prepared.brisa)
    content = downloaded(prepared.referee, prepared.url("export_notes"))
    vera = unzipped(content)["Salt Road/DRAGONLAIR/Harbour east west/Vera.md"].decode()
    assert vera == (
        "---\ntype: person\naliases:\n- The aunt\ncover: '[[IMPOSTOR.webp]]'\n---\n"
        "%%\nSMUGGLER\n%%\n\n%%\nShe limps\n%%\n"
    )
    other = Table().prepare()
    review(other, content).press("Import")

    def world(table):
        fields = ("title", "kind", "aliases", "tags", "state", "parent__title", "picture__title")
        return sorted(table.campaign.pages.values_list(*fields))

    assert world(other) == world(prepared)
    assert {title: text.replace("\\%", "%") for title, text in texts(other).items()} == texts(
        prepared
    )
    quest = other.campaign.pages.get(kind="quest")
    assert quest.secrets.get().text == "Reward: 3 XP · $12.50 · 2 × CROWN"
    assert list(quest.steps.values_list("done", "hidden")) == [(True, False), (False, True)]


def test_a_players_vault_has_only_their_world(prepared):
    add_world(prepared, prepared.brisa)
    files = unzipped(downloaded(prepared.ana, prepared.url("export_notes")))
    assert re.findall(f"{FOR_FEW}|{prepared.lair.id}|{prepared.unseen.id}", repr(files)) == []
    assert b"She limps" in files["Salt Road/Harbour east west/Vera.md"]
    assert b"sulphur" in files["Salt Road/Secrets.md"]
    told = b"[[Vera]] met [[Brisa]] at a cave, or something unrevealed."
    assert told in files["Salt Road/Harbour east west.md"]
    assert f"Salt Road/attachments/{prepared.face.id}.webp" in files


def test_any_title_and_any_depth_of_pages_makes_a_vault_that_imports(table):
    parent = None
    titles = ["..", "con", "Inn", "inn", ".hidden", "a/b\\c", "x.md", "é" * 120, "[[a|b]]#^"]
    for title in (*titles, *map(str, range(25))):
        text = f"[[page:{parent.id}]]" if parent else ""
        parent = Page.objects.create(campaign=table.campaign, title=title, parent=parent, text=text)
    other = Table()
    review(other, downloaded(table.referee, table.url("export_notes"))).press("Import")
    tree = [set(t.campaign.pages.values_list("title", "parent__title")) for t in (table, other)]
    assert (tree[1], texts(other)) == (tree[0], texts(table))


def test_the_queries_of_a_vault_stay_level(table):
    def queries(notes):
        with sql_sent() as sent:
            files = {f"{notes}-{n}.md": f"[[{notes}-0]] %%a%%" for n in range(notes)}
            address, data = review(table, files).form("Import")
            table.referee.client.post(address, data)
            downloaded(table.referee, table.url("export_notes"))
        return len(sent)

    queries(1)
    assert queries(2) == queries(60)
