"""The PDFs that Chromium makes. With SCREENSHOTS set to a folder, they are saved there."""

import os
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from unicodedata import normalize

import pytest
from django.urls import reverse
from django.utils import translation
from pypdf import PdfReader

from campaigns.core.wording import render_message
from characters.gear.services import items
from characters.models import Character
from characters.profile.services import portraits
from characters.selectors import sheets_of
from rules.fenaria.entries import Extension
from rules.sheets import Pick
from tests import salt_road
from tests.browser.looking import look_over
from tests.characters.profile.pictures import picture
from tests.screens import Demo

PAPERS = {"A4": (595, 842), "Letter": (612, 792)}


def printed(page, name):
    """For each size of paper, the text of each page, without its spaces and line breaks."""
    for paper, size in PAPERS.items():
        pdf = page.pdf(format=paper)
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder, f"{name}-{paper}.pdf").write_bytes(pdf)
        leaves = PdfReader(BytesIO(pdf)).pages
        assert tuple(leaves[0].mediabox)[2:] == pytest.approx(size, abs=2)
        yield [squeezed(leaf.extract_text()) for leaf in leaves]


def squeezed(text):
    return "".join(normalize("NFKC", text).split())


def missing(leaves, *texts):
    whole = "".join(leaves)
    return [text for text in texts if squeezed(text) not in whole]


def test_each_usual_character_of_the_party_fits_one_page(prepared, open_page):
    table, brisa = prepared, prepared.brisa
    for weapon in ("facao", "needle", "buckler"):
        stack = items.grant_item(table.referee.member, brisa.id, weapon)
        items.equip(table.ana.member, brisa.id, stack)
    items.add_one_off(table.ana.member, brisa.id, "Torch", Decimal("0.4"), 6)
    portraits.set_portrait(table.ana.member, brisa.id, portraits.thumbnail_of_upload(picture()))
    story = {"appearance": "Sleek and quick. " * 6, "biography": "Raised on the ferry. " * 30}
    Character.objects.filter(id=brisa.id).update(age="24", **story)

    page = open_page(table.ana, table.url("print_party"), color_scheme="dark")
    for first, second in printed(page, "party"):
        assert not missing([first], "Brisa", "Attack +10 while wielding a blade", "Torch × 6")
        assert not missing([second], "Ilse", "Herb Lore", "Yure T. Kitten, under CC BY 3.0")
        assert missing([first], "Ledger")
    page.evaluate("window.print = () => (window.asked = true), 0")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("window.asked")


def test_each_usual_imperial_character_fits_one_page_even_in_portuguese(open_page):
    demo = Demo("imperial", "pt-br")
    here = [demo.campaign.id]
    page = open_page(demo.player, reverse("print_party", args=here), locale="pt-br")
    party = sheets_of(demo.campaign, "active")
    for leaves in printed(page, "imperial"):
        for character, leaf in zip(party, leaves, strict=True):
            with translation.override("pt-br"):
                held = [render_message(each.title) for each in character.sheet.holdings]
            assert not missing([leaf], character.name, "Subterfúgio", "Fax Encyclopedicus", *held)
    page.goto(reverse("print_blank", args=here))
    assert [len(leaves) for leaves in printed(page, "imperial-blank")] == [1, 1]


def test_a_long_character_loses_nothing(table, open_page):
    arts = [
        Extension(
            key=f"art-{n}",
            name=f"Art number {n}.",
            description=f"Lore {n} begins. {'It is long in the telling. ' * 12}Lore {n} ends.",
            rulings=f"Ruling {n} stands.",
        )
        for n in range(15)
    ]
    table.write(*arts)
    build = salt_road.build("human", "3/3/3/1").replace(picks=[Pick(entry=art.key) for art in arts])
    joao = table.add(table.ana, "João Źdźbło Ёж", build, status="draft")
    biography = " ".join(f"Year {n} passed." for n in range(330))[:5000]
    Character.objects.filter(id=joao.id).update(status="active", biography=biography)

    page = open_page(table.ana, table.url("print_sheet", joao))
    texts = [text for art in arts for text in (art.name, art.description, art.rulings)]
    for leaves in printed(page, "long"):
        assert len(leaves) > 1
        assert not missing(leaves, "João Źdźbło Ёж", biography, *texts)


def test_the_blank_sheet_is_one_page_and_the_handout_keeps_secrets(prepared, open_page):
    page = open_page(prepared.referee, prepared.url("print_blank"))
    for (leaf,) in printed(page, "blank"):
        assert not missing([leaf], "Species", "Fight × 5", "Damage Meter", "CC BY 3.0")

    page.goto(prepared.url("print_library"))
    for leaves in printed(page, "handout"):
        assert missing(leaves, "Duelist", "Lobo-guará", "Tower shield", "Needle") == ["Needle"]


LIFE = """\
1987. Born.
1999. Left home.

[Mother]: Amora, who hits for Body*2 + Ego*3. See www.example.org/a/very/long/address/of/the/ferry

| Who | Owed for | Since | Where to find them | Sum |
|---|---|---|---|--:|
| Gil | Passage downriver | Midwinter | Underneath Saltmarket | 4 |

- 5 Defense
  * when **wet**
"""


def test_prose_reads_the_same_on_the_sheet_and_on_paper(prepared, open_page):
    Character.objects.update(biography=LIFE, private_notes="2004. Buried the crown.")
    prepared.award({prepared.brisa: 12})
    page = open_page(prepared.ana, prepared.url("sheet", prepared.brisa))
    look_over(page, "prose")
    page.get_by_role("link", name="More about this sheet").click()
    page.get_by_role("link", name="Print").click()
    page.get_by_role("link", name="Include the private notes").click()
    page.get_by_role("link", name="Leave out the private notes").wait_for()
    look_over(page, "prose-print")
    typed = ("1987. Born.", "1999. Left home.", "[Mother]: Amora", "Body*2 + Ego*3", "- 5 Defense")
    for leaves in printed(page, "prose"):
        assert not missing(leaves, *typed, "Saltmarket", "2004. Buried", "4 points to spend")
