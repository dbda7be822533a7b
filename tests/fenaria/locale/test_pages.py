import re

import pytest

from fenaria import catalogue
from rules.messages import PLACEHOLDER
from tests.screens import Demo, readable


def words(texts):
    plain = PLACEHOLDER.sub("", " ".join(texts))
    return set(re.findall(r"[^\W\d_]{2,}", plain.lower()))


@pytest.fixture(scope="module")
def english():
    """The words of the source that no translation uses."""
    messages = [message for message in catalogue.read() if message.id]
    source = words(text for message in messages for text in catalogue.forms(message.id))
    return source - words(text for message in messages for text in catalogue.forms(message.string))


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_no_english_is_left_on_any_screen(db, english, system):
    screens = list(Demo(system, "pt-br").screens())
    left = {screen.name: words([readable(screen.page.soup)]) & english for screen in screens}
    left = {name: found for name, found in left.items() if found}
    assert not left, left
