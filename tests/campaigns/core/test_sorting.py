from types import SimpleNamespace

from django.utils import translation

from campaigns.core.wording import by_name, name_key
from rules.fenaria.system import FENARIA


def test_names_sort_as_people_expect():
    names = ["2 wolves", "10 rats", "Águia", "anta", "“Bento”", "Çapo", "Goblin", "goblin 2"]
    names += ["Goblin 10", "Goblin King", "Zumbi"]
    assert sorted(set(names), key=name_key) == names


def test_anything_sorts_by_the_name_that_its_reader_sees():
    beasts = [SimpleNamespace(npc=SimpleNamespace(name=name)) for name in ("Zumbi", "Águia")]
    assert by_name(beasts, "npc.name") == beasts[::-1]
    species = [FENARIA.sample_library[key] for key in ("cat", "ox")]
    assert by_name(species) == species
    with translation.override("pt-br"):
        assert by_name(species) == species[::-1]
