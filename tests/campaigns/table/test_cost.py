"""The table is what every phone refreshes all evening."""

import pytest

from campaigns.table.services.bestiary import save_beast, send_beast
from campaigns.table.talk.models import ChatMessage
from campaigns.world.models import Page
from campaigns.world.pictures.services.showing import show_page
from characters.models import Character
from tests.campaigns.table.fighting import BANDIT
from tests.cast import Table
from tests.imperial_cast import imperial_table


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_its_queries_are_few_and_level_as_the_party_and_its_talk_grow(db, system):
    table = imperial_table() if system == "imperial" else Table().prepare()
    referee, hero = table.referee.member, Character.objects.filter(status="active").first()
    npc = BANDIT if system == "fenaria" else table.campaign.system.npc(name="Guard")
    send_beast(referee, save_beast(referee, npc), 2)

    def costs():
        return [each.queries(table.url("table")) for each in (table.ana, table.referee)]

    assert costs() == [9, 13]
    same = {name: getattr(hero, name) for name in ("campaign", "build", "state", "status")}
    party = Character.objects.bulk_create(Character(name=f"Hero {n}", **same) for n in range(60))
    ChatMessage.objects.bulk_create(
        ChatMessage(campaign_id=table.id, text="Hi", character_id=each.id, author=referee)
        for each in party
    )
    assert costs() == [9, 13]
    show_page(referee, Page.objects.create(campaign_id=table.id, title="Waybill").id)
    assert costs() == [10, 14]
