"""Every planted secret, typed into Search by everyone who has a seat."""

import pytest

from fenaria.search.selectors import search
from fenaria.search.words import words_in
from tests.games import SYSTEMS
from tests.proof.planted import Planted

pytestmark = pytest.mark.usefixtures("unhurried")


@pytest.mark.parametrize("system", SYSTEMS)
def test_search_neither_lists_nor_counts_a_secret_for_an_outsider(system):
    table = Planted(system)
    found = set()
    for role in ("referee", "ana", "bia", "spectator"):
        person = table.people[role]
        member, html = person.member, person.get(table.url("search"), {"q": "zq"}).html
        theirs = {secret for secret, readers in table.secrets.items() if person in readers}
        matched = {secret for secret in table.secrets if search(member, words_in(secret))}
        listed = {
            each
            for each in table.secrets
            if each in html.replace("<mark>", "").replace("</mark>", "")
        }
        assert (role, (matched | listed) - theirs) == (role, set())
        found |= matched
    assert len(found) > 40
