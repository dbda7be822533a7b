"""What is kept between requests outlasts play, and nothing else."""

import pytest

from campaigns.journal.models import Action
from campaigns.journal.services import undo
from campaigns.models import Member
from campaigns.table.services.bestiary import save_beast, send_beast
from campaigns.table.services.moves import hurt
from campaigns.table.talk.services import send_message
from characters.companions.services import give_companion, rename_companion
from fenaria.search import index
from rules.messages import Refusal
from tests.campaigns.table.fighting import BANDIT, write_cases
from tests.campaigns.world.writing import add_secret, editor, public, read, undo_last, write
from tests.cast import Table
from tests.fenaria.search.asking import titles
from tests.imperial_cast import imperial_table
from tests.queries import sql_sent


def queries(person, address):
    with sql_sent() as sent:
        assert person.client.get(address).status_code == 200
    return len(sent)


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_play_and_talk_cost_a_page_no_query_and_a_search_at_most_two(db, system):
    table = Table().prepare() if system == "fenaria" else imperial_table()
    referee, hero = table.referee.member, table.campaign.characters.filter(status="active")[0]
    npc = BANDIT if system == "fenaria" else table.campaign.system.npc(name="Bandit")
    send_beast(referee, save_beast(referee, npc))
    page, search = public(table, "Inn").get_absolute_url(), table.url("search") + "?q=inn"
    send_message(referee, "To [[Inn]]")
    for play, more in (
        (lambda: hurt(referee, hero.id, 1), 1),
        (lambda: send_message(table.bia.member, "Zebra"), 2),
        (lambda: send_message(table.bia.member, "Zebras", to=[table.ana.seat_id]), 2),
    ):
        usual = table.referee.queries(page), table.referee.queries(search)
        play()
        assert queries(table.referee, page) == usual[0]
        assert queries(table.referee, search) == usual[1] + more
    assert (titles(table, table.ana, "zebra"), titles(table, table.referee, "zebra")) == (
        ["Bia", "Bia"],
        ["Bia"],
    )


def test_a_page_that_only_pages_mention_opens_without_looking_through_other_texts(
    transactional_db, table
):
    inn, road = public(table, "Inn"), public(table, "Road", "[[Inn]]")
    read(table.ana, road)
    first = queries(table.ana, inn.get_absolute_url())
    assert first == table.ana.queries(inn.get_absolute_url())
    send_message(table.bia.member, "Meet at [[Inn]]")
    assert "Meet at Inn" in read(table.ana, inn).part("#backlinks")


def test_writing_a_page_leaves_the_mentions_in_secrets_to_be_read_only_when_those_change(
    transactional_db, table
):
    inn, road = public(table, "Inn"), public(table, "Road")
    read(table.referee, inn)
    add_secret(table, road, "It leads to [[Inn]].")
    assert "Road" in read(table.referee, inn).part("#backlinks")
    assert not read(table.ana, inn).select("#backlinks a")
    read(table.referee, road).press("To Ana", within="#secrets")
    assert "Road" in read(table.ana, inn).part("#backlinks")
    with sql_sent() as sent:
        editor(table, table.referee, road).press("Save", title="Old road")
        assert "Old road" in read(table.ana, inn).part("#backlinks")
    assert not [sql for sql in sent if '"world_secret"."text"' in sql.partition("WHERE")[2]]


def test_search_follows_who_comes_into_a_fight_and_companions_names(prepared):
    table, referee = prepared, prepared.referee.member
    write_cases(table)
    bandit = save_beast(referee, BANDIT)
    assert titles(table, table.bia, "bandit") == []
    send_beast(referee, bandit)
    assert titles(table, table.bia, "bandit") == ["Bandit"]
    undo_last(table.referee)
    assert titles(table, table.bia, "bandit") == []
    hawk = give_companion(referee, table.brisa.id, "hawk", "Zéfiro")
    assert titles(table, table.bia, "zefi") == ["Zéfiro"]
    rename_companion(table.ana.member, table.brisa.id, hawk, "Vento")
    assert titles(table, table.bia, "zefi") == []
    found = table.bia.get(table.url("search"), {"q": "vento"})
    assert "Goes with Brisa" in found
    assert "Vento" in found.follow("Vento").part("#companions")


def test_two_referees_who_view_as_one_player_do_not_share_a_whisper(table):
    inn = public(table, "Inn")
    Member.objects.filter(id=table.bia.seat_id).update(role="referee")
    send_message(table.ana.member, "Burn [[Inn]]", to=[table.referee.seat_id])
    for referee in (table.referee, table.bia):
        referee.post(table.url("view_as_player"), {"seat": table.ana.seat_id})
    assert "Burn" in read(table.referee, inn)
    assert "Burn" not in read(table.bia, inn)


def test_other_campaigns_words_give_way_when_they_take_too_much_memory(table, monkeypatch):
    other = Table(name="Other")
    for each in (table, other):
        titles(each, each.ana, "cat")
    assert list(index._kept)[-2:] == [table.id, other.id]
    monkeypatch.setattr(index, "BYTES_KEPT", index._kept[other.id].size)
    assert titles(table, table.ana, "cat")
    assert list(index._kept) == [table.id]


@pytest.mark.parametrize("later", ["edit", "secret", "reveal"])
def test_a_refused_undo_of_a_new_page_names_what_is_in_the_way(table, later):
    inn = write(table, table.referee, "Inn", "Warm.")
    created = Action.objects.latest("id")
    if later == "edit":
        editor(table, table.referee, inn).press("Save the page", text="Cold.")
    elif later == "secret":
        add_secret(table, inn, "Haunted")
    else:
        read(table.referee, inn).press("Reveal to everyone")
    with pytest.raises(Refusal, match=r"is in the way: .*Inn"):
        undo(table.referee.member, created.id)
