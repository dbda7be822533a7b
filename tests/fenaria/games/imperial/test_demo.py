from characters.selectors import characters_of
from fenaria.demo.services import make_demo
from tests.cast import Person


def test_the_sample_campaign_opens_on_a_legal_party_in_a_fight(db):
    referee = Person("Rui")
    campaign = make_demo(referee.user, "imperial", characters=6).campaign
    party = list(characters_of(campaign, status="active"))
    assert [character.sheet.problems for character in party] == [[]] * 6

    table = referee.get(campaign.get_absolute_url()).follow("Table")
    assert "It is Wren's turn" in table
    assert "Wren works magic: A wall of spray" in table.part("#log")
    assert "The Bell-ringer hidden" in table.part("#order")
