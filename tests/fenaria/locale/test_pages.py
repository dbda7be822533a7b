import re
from datetime import date

import pytest

from fenaria import catalogue
from rules.messages import PLACEHOLDER
from tests.fenaria.locale.reading import readable
from tests.screens import Demo


def words(texts):
    plain = re.sub(r"\S+@\S+", "", PLACEHOLDER.sub("", " ".join(texts)))
    return set(re.findall(r"\b[^\W\d_]{2,}\b", plain.lower()))  # no "be" from an id's "7be2"


@pytest.fixture(scope="module")
def english(messages):
    """The words of the source that no translation uses."""
    source = words(text for message in messages for text in catalogue.forms(message.id))
    return source - words(text for message in messages for text in catalogue.forms(message.string))


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_no_english_is_left_on_any_screen(db, short_forecasts, english, system):
    screens = list(Demo(system, "pt-br").screens())
    left = {screen.name: words([readable(screen.page.soup)]) & english for screen in screens}
    left = {name: found for name, found in left.items() if found}
    assert not left, "\n".join(map(str, left.items()))


def test_money_weights_and_dates_are_written_the_brazilian_way(prepared):
    prepared.award({prepared.brisa: 6}, date(2026, 3, 12))
    brazil = {"headers": {"Accept-Language": "pt-BR"}}

    shop = prepared.ana.get(prepared.url("shop", prepared.brisa), **brazil)
    assert "$2,50" in shop
    assert "0,6 kg" in shop
    assert "12/03/2026" in prepared.ana.get(prepared.url("ledger"), **brazil)
