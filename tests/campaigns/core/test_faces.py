import re

import pytest
from django.conf import settings
from django.utils import translation

from campaigns.core import default_emblems, faces
from campaigns.core.emblems import EMBLEMS
from campaigns.games import GAMES
from rules.fenaria.entries import Species
from rules.npcs import BaseNpc

STATIC = settings.ASSETS / "static"


def test_every_emblem_has_a_file_and_every_file_a_name():
    assert {path.stem for path in (STATIC / "vendor/game-icons").glob("*.svg")} == set(EMBLEMS)


def test_every_default_is_an_emblem():
    tables = (default_emblems.BY_KIND.values(), default_emblems.BY_SAMPLE.values())
    assert set(default_emblems.BY_WORD).union(*tables) <= set(EMBLEMS)


def test_every_picture_that_a_template_names_is_there():
    source = "".join(
        path.read_text("utf-8") for path in settings.ASSETS.glob("templates/**/*.html")
    )
    icons = {path.stem for path in (STATIC / "vendor/lucide").glob("*.svg")}
    assert set(re.findall(r"""\bicon\(["']([\w-]+)""", source)) <= icons
    assert set(re.findall(r"""\b(?:emblem|tile|empty|Face)\(["']([\w-]+)""", source)) <= set(
        EMBLEMS
    )


@pytest.mark.parametrize("game", GAMES)
def test_each_kind_has_a_default_and_no_two_sample_peoples_look_alike(game):
    system = GAMES[game].system
    assert set(system.kinds) <= set(default_emblems.BY_KIND)
    peoples = [entry for entry in system.samples if entry.kind in ("species", "race")]
    assert len({faces.entry_emblem(entry) for entry in peoples}) == len(peoples) > 5


@pytest.mark.parametrize("language", ["en", "pt-br"])
@pytest.mark.parametrize(
    ("name", "chosen", "emblem"),
    [
        ("Grey Wolves", "", "wolf-head"),
        ("Owls", "", "owl"),
        ("Sea serpent", "", "sea-serpent"),
        ("Onça-pintada", "", "feline"),
        ("Catapult", "", "paw-print"),
        ("Owl", "frog", "frog"),
        ("Owl", "from-a-later-version", "owl"),
    ],
)
def test_an_entry_shows_its_choice_or_what_its_name_or_kind_suggests(
    language, name, chosen, emblem
):
    with translation.override(language):
        assert faces.entry_face(Species(key="x", name=name, emblem=chosen)).emblem == emblem


def test_a_foe_differs_from_an_ally_in_shape_and_from_every_character_in_colour():
    foe, ally = (faces.npc_face(BaseNpc(name="Bandit"), foe) for foe in (True, False))
    assert (foe.shape, ally.shape) == ("foe", "friend")
    assert foe.colour not in faces.COLOURS
    assert ally.colour in faces.COLOURS


def test_no_colour_is_given_twice_until_all_are_taken():
    taken = []
    for _ in faces.COLOURS:
        taken.append(faces.unused_colour(taken))
    assert sorted(taken) == sorted(faces.COLOURS)


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour)]
    red, green, blue = (p / 12.92 if p < 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_the_faintest_text_of_a_hero_passes_aa_on_every_colour():
    """axe cannot measure this, because the watermark lies behind the text. It only darkens."""
    css = (STATIC / "css/kit.css").read_text()
    colours = dict(re.findall(r"\.colour-(\w+) \{ --own: #(\w{6})", css))
    assert set(colours) == {*faces.COLOURS, faces.FOE_COLOUR}
    texts = re.findall(r"--(?:soft|rust|moss|foe|secret|gold-ink): #(\w{6});", css)
    faintest = min(map(luminance, texts))
    assert [c for c in colours if (faintest + 0.05) / (luminance(colours[c]) + 0.05) < 4.5] == []
