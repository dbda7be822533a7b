import json
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from campaigns.journal.models import Action
from campaigns.journal.services import undo
from campaigns.live.hub import PRESENT_FOR, Hub, Listener, Nudge
from campaigns.live.streams import VIEWER_HEADER, Viewer
from campaigns.people.services.invitations import make_seat_link
from campaigns.people.services.seats import undo_move
from campaigns.table.services.bestiary import run_encounter, save_beast, save_encounter
from campaigns.table.services.moves import hurt
from campaigns.table.talk.models import ChatMessage
from campaigns.table.talk.selectors import Place, latest_messages, log_page
from campaigns.table.talk.services import send_message
from campaigns.world.models import Page as WorldPage
from characters.gear.selectors import PartyStash
from rules import dice
from tests.campaigns.table.fighting import BANDIT
from tests.cast import Person
from tests.imperial_cast import imperial_table
from tests.queries import sql_sent


@pytest.fixture(autouse=True)
def twos(monkeypatch):
    monkeypatch.setattr(dice, "throw", lambda count, sides: (min(2, sides),) * count)


def say(table, person, text, **more):
    return person.post(table.url("say"), {"text": text, **more})


def log(table, person):
    page = person.get(table.url("table"))
    return " | ".join(each.get_text(" ", strip=True) for each in page.select("#log .talk"))


def last():
    return ChatMessage.objects.newest_first().first()


def counts(table):
    people = (table.referee, table.ana, table.bia, table.spectator)
    return [person.member.changes_seen for person in people]


def test_everyone_reads_what_is_said_in_each_voice_and_it_stays_text(prepared):
    table = prepared
    table.ana.get(table.url("table")).press("", within="#talk", text="<b>hi</b> **all**")
    say(table, table.ana, "Stand back.", voice=table.brisa.id)
    say(table, table.referee, "Night falls.", voice="narrator")
    say(table, table.referee, "Toll!", voice="named", name="Orsolo")
    say(table, table.referee, "Grr.", voice=f"beast:{save_beast(table.referee.member, BANDIT)}")
    read = log(table, table.spectator)
    for words in ("Ana : <b>hi</b> **all**", "Brisa : Stand back. Ana", "The narrator : Night"):
        assert words in read
    assert read.startswith("Bandit : Grr.")
    assert "Orsolo : Toll!" in read
    assert not table.spectator.get(table.url("table")).select("#talk")


def test_a_player_speaks_for_nobody_else_and_a_hidden_npc_keeps_its_name(prepared):
    table, referee = prepared, prepared.referee.member
    beast = save_beast(referee, BANDIT)
    run_encounter(referee, save_encounter(referee, "Ambush", {beast: 1}, hidden=True))
    scene = table.campaign.game.table.scene(referee)
    bandit = next(each.id for each in scene.fighters.values() if each.is_npc)
    for voice in (table.ilse.id, "narrator", "named", f"beast:{beast}", bandit):
        assert say(table, table.ana, "Hm", voice=voice, name="X").status == 422
    say(table, table.referee, "Boo", voice=bandit)
    assert log(table, table.ana).startswith("Something unseen : Boo")


def test_free_dice_read_the_speakers_values_whether_typed_or_tapped(prepared):
    table, ego = prepared, prepared.sheet(prepared.brisa).values["ego"].total
    say(table, table.ana, "2d6 + Ego sneaking")
    assert (last().total, last().text, last().dice) == (4 + ego, "sneaking", [[2, 6], [2, 6]])
    assert f"Ana rolls 2d6 + Ego : {4 + ego}. sneaking" in log(table, table.bia)
    table.ana.get(table.url("table")).press("d8", count="3", plus="-1", value="ego", text="1d4")
    assert (last().total, last().text) == (5 + ego, "1d4")
    assert "whose values" in say(table, table.referee, "d6 + Ego")
    say(table, table.referee, "/r d6 + Ego", voice=table.brisa.id)
    assert last().total == 2 + ego


def test_the_imperial_table_talks_and_rolls_too(db):
    table = imperial_table()
    strength = table.sheet(table.basalt).values["strength"].total
    say(table, table.ana, "d4 + Strength heave", voice=table.basalt.id)
    assert f"rolls d4 + Strength : {2 + strength}. heave" in log(table, table.bia)


def test_a_secret_roll_is_for_its_roller_and_the_referees_until_it_is_shown(prepared):
    table, before = prepared, counts(prepared)
    say(table, table.ana, "d20 lying", secret="on")
    assert [now > was for now, was in zip(counts(table), before, strict=True)] == [1, 1, 0, 0]
    assert "lying" in log(table, table.referee)
    assert log(table, table.bia) == ""
    table.ana.get(table.url("table")).press("Show everyone")
    assert "lying" in log(table, table.bia)


def test_a_whisper_between_players_moves_nothing_for_the_referee_even_viewing_as_one(prepared):
    table, referee = prepared, prepared.referee
    say(table, referee, "Psst", to=table.ana.seat_id)
    referee.post(table.url("view_as_player"), {"seat": table.ana.seat_id})
    watching = referee.get(table.url("table"))
    assert "Psst" in watching
    before, actions = counts(table), Action.objects.count()

    say(table, table.ana, "/w ilse The referee lies")
    assert [now > was for now, was in zip(counts(table), before, strict=True)] == [0, 1, 1, 0]
    assert Action.objects.count() == actions
    assert "Whisper to Bia . Ana : The referee lies" in log(table, table.bia)
    after = referee.get(table.url("table"))
    assert after.text == watching.text
    assert after.select_one("#page").attrs == watching.select_one("#page").attrs
    assert "lies" not in referee.get(last().get_absolute_url())

    viewer = Viewer(*json.loads(referee.client.get(table.url("live"))[VIEWER_HEADER]))
    campaign, listener = table.campaign, Listener()
    listener.latest = Nudge(campaign.id, campaign.changes, campaign.secret_changes)
    listener.private_changes = {
        key: n + (table.bia.seat_id in key) for key, n in campaign.private_changes.items()
    }
    assert viewer.count(listener) == viewer.changes_seen


def test_the_query_and_the_audience_agree_for_everyone(prepared):
    table = prepared
    ana, bia, referee = table.ana.member, table.bia.member, table.referee.member
    for author in (ana, referee):
        for options in ({}, {"secret": True}, {"to": [bia.id]}):
            send_message(author, "x", **options)
    send_message(ana, "x", to=[referee.id])
    watched = table.ana.member
    watched.watched, watched.watcher_id = True, referee.id
    seen = []
    for member in (ana, bia, referee, table.spectator.member, watched):
        allowed = {each for each in ChatMessage.objects.all() if each.audience.visible_to(member)}
        assert set(ChatMessage.objects.visible_to(member)) == allowed
        seen.append(len(allowed))
    assert seen == [5, 4, 6, 2, 4]


@pytest.mark.parametrize(
    "sent",
    [
        {"text": "  "},
        {"text": "x" * 2001},
        {"text": "a\x00"},
        {"text": "/w Nobody a secret"},
        {"text": "/tell Bia a secret"},
        {"text": "/w Sol a secret"},
        {"text": "a secret", "to": "0123456789abcdef"},
        {"text": "2d6 + Egoo"},
        {"die": "6", "count": "999999999"},
        {"die": "abc", "count": "1"},
    ],
)
def test_what_cannot_be_sent_as_meant_is_refused_and_not_said_aloud(table, sent):
    assert table.ana.post(table.url("say"), sent).status == 422
    assert not ChatMessage.objects.exists()


def test_talk_is_rate_limited(table, settings):
    settings.RATE_LIMITED = True
    answers = [table.ana.client.post(table.url("say"), {"text": "a"}) for _ in range(61)]
    assert [each.status_code for each in answers[-2:]] == [302, 429]


def test_a_repeat_lands_once_even_if_its_receipt_was_lost(table):
    member = table.ana.member
    member.token = "a" * 32
    assert send_message(member, "hi") == send_message(member, "hi")
    assert ChatMessage.objects.count() == 1


def test_authors_edit_and_delete_and_referees_delete(table):
    def status(person, route, message):
        return person.post(table.url(route, message), {"text": "changed"}).status

    said = send_message(table.ana.member, "helo")
    rolled = send_message(table.ana.member, "", "d20")
    whispered = send_message(table.ana.member, "psst", to=[table.bia.seat_id])
    assert status(table.bia, "edit_message", said) == 403
    assert status(table.referee, "edit_message", said) == 403
    assert status(table.bia, "delete_message", said) == 403
    assert status(table.bia, "delete_message", rolled) == 403
    assert status(table.bia, "show_message", whispered) == 403
    status(table.referee, "delete_message", whispered)
    assert ChatMessage.objects.count() == 3

    table.ana.get(table.url("table")).press("Save", within=f"#message-{said}", text="hello")
    assert "hello" in (read := log(table, table.bia))
    assert "edited" in read
    for person, message in ((table.referee, rolled), (table.ana, said), (table.ana, said)):
        assert status(person, "delete_message", message) == 200
    assert last().id == whispered


def test_a_player_deletes_a_roll_but_cannot_hide_its_result(table, monkeypatch):
    monkeypatch.setattr(dice, "throw", lambda count, sides: (1,) * count)
    say(table, table.ana, "2d6 + 1 leaping the gap")
    line = f"#message-{last().id}"
    assert "leaping" in log(table, table.bia)
    own = table.ana.get(table.url("table"))
    for page in (own.press("Delete", within=line), own.press("Delete", within=line)):
        assert (page.status, page.select(f"{line} form")) == (200, [])
    for person in (table.bia, table.referee):
        seen = person.get(own.path)
        assert "rolls 2d6 + 1 : 3. withdrawn" in seen.part(line)
        assert "leaping" not in seen.html
    assert "has been deleted" in own.press("Save", within=line, text="it was a 12")
    table.referee.get(own.path).press("Delete", within=line)
    assert not ChatMessage.objects.exists()


def test_talking_leaves_a_players_undo_where_it_was(prepared):
    hurt(prepared.ana.member, prepared.brisa.id, 3)
    say(prepared, prepared.ana, "Ow")
    page = prepared.ana.get(prepared.url("table"))
    rows = [each["id"].split("-")[0] for each in page.select("#log .happening")]
    assert rows == ["message", "event"]
    assert page.press("Undo").status == 200


def test_a_mention_links_and_names_no_hidden_page_and_a_whisper_makes_none(prepared):
    table = prepared
    WorldPage.objects.create(campaign_id=table.id, title="Dragon", hidden=True)
    say(table, table.referee, "Ask @Brisa about [[Dragon]] and [[Nothing]]")
    say(table, table.ana, "[[Our plot]]", to=table.bia.seat_id)
    page = table.bia.get(table.url("table"))
    assert "something unrevealed and Nothing" in page.part("#log")
    assert page.part("#log .mention") == "Brisa"
    assert "Dragon" not in page.html
    assert {each.title for each in WorldPage.objects.all()} == {"Dragon", "Nothing"}


def test_whispers_follow_a_merged_seat_and_go_back_with_it(prepared):
    table, carla = prepared, prepared.seat("Carla")
    send_message(table.bia.member, "for Carla", to=[carla.seat_id])
    send_message(table.bia.member, "for Ana", to=[table.ana.seat_id])
    key = make_seat_link(table.referee.member, table.ana.seat_id)
    carla.post(f"/seat/{key}/")
    assert "for Carla" in log(table, carla)
    move = table.ana.member.moves.get()
    undo_move(table.referee.member, table.ana.seat_id, move.id)
    assert ["for Carla" in log(table, each) for each in (carla, table.ana)] == [True, False]
    assert ["for Ana" in log(table, each) for each in (carla, table.ana)] == [False, True]


def test_a_seat_link_gives_no_whisper_that_a_referee_was_not_in(prepared):
    table, stranger = prepared, Person("Rui again")
    send_message(table.bia.member, "our plot", to=[table.ana.seat_id])
    send_message(table.referee.member, "a dream", to=[table.ana.seat_id])
    send_message(table.ana.member, "agreed", to=[table.bia.seat_id])
    stranger.post(f"/seat/{make_seat_link(table.referee.member, table.ana.seat_id)}/")
    assert "whispered to you" not in stranger.get(table.url("party")).part("#alerts")
    assert [each in log(table, stranger) for each in ("plot", "dream", "agreed")] == [0, 1, 0]
    assert "agreed" in log(table, table.bia)
    undo_move(table.referee.member, table.ana.seat_id, table.ana.member.moves.get().id)
    assert all(each in log(table, table.ana) for each in ("plot", "dream", "agreed"))


def test_a_whisper_calls_its_listener_from_any_page_until_they_are_at_the_table(prepared):
    table, sheet = prepared, prepared.url("sheet", prepared.brisa)

    def told(person):
        return "Bia whispered to you" in person.get(sheet).part("#alerts")

    table.referee.post(table.url("view_as_player"), {"seat": table.ana.seat_id})
    say(table, table.bia, "/w Ana psst")
    table.referee.get(table.url("table"))
    assert [told(each) for each in (table.ana, table.bia, table.referee)] == [True, False, False]
    table.ana.get(table.url("table"))
    assert not told(table.ana)
    say(table, table.bia, "/w Ana oops")
    table.bia.post(table.url("delete_message", last()))
    assert not told(table.ana)


def test_a_whisper_leaves_no_mark_on_the_referees_next_nudge(table, monkeypatch):
    listener = Listener()
    monkeypatch.setattr("campaigns.journal.actions.send", lambda it: listener.add_topics(it.topics))
    send_message(table.ana.member, "psst", to=[table.bia.seat_id])
    assert listener.take_topics() == set()


def test_the_log_pages_through_everything_once_by_its_index_at_a_level_cost(prepared):
    table, now = prepared, timezone.now()
    for _ in range(3):
        hurt(table.ana.member, table.brisa.id, 1)
        say(table, table.ana, "Ow")
    cost = table.bia.queries(table.url("table"))
    ChatMessage.objects.bulk_create(
        ChatMessage(campaign_id=table.id, text=str(n), at=now - timedelta(seconds=n // 7))
        for n in range(120)
    )
    assert table.bia.queries(table.url("table")) == cost

    member, start, events, messages = table.bia.member, None, [], []
    while (page := log_page(member, 4, start)).lines or page.messages:
        events += [each.id for each in page.lines]
        messages += [each.id for each in page.messages]
        if not (start := page.older and Place.read(str(page.older))):
            break
    assert len(events) == len(set(events)) == 3
    assert messages == [each.id for each in ChatMessage.objects.newest_first()]
    pages = [table.bia.get(table.url("table_log"))]
    pages += [pages[0].follow("Earlier"), table.bia.get(table.url("message", messages[-1]))]
    assert [len(each.select(".happening")) for each in pages] == [50, 50, 1]

    with sql_sent() as sent:
        latest_messages(member, 50, Place.of(0, last()))
    assert "OFFSET" not in sent[0]
    if connection.vendor == "sqlite":
        plan = ChatMessage.objects.visible_to(member).newest_first().filter(at__lte=now).explain()
        assert "messages_by_campaign (campaign_id=? AND at<?)" in plan
        assert "TEMP B-TREE" not in plan


def write_table(table, name, results, **more):
    editor = table.referee.get(table.url("new_entry", "table"))
    page = editor.press("Save", name=name, results=results, **more)
    assert page.status == 200, page
    return page


def test_a_pasted_table_is_drawn_from_and_survives_the_renaming_of_what_it_names(table):
    gems = write_table(table, "Gems", "opal\nruby")
    loot = write_table(table, "Loot", "1\tNothing\n2-4\t1d4 [[Knife]] and a [[Gems]]")
    assert "2–4: 1d4 Knife and a Gems" in loot
    gems.follow("Edit").press("Save", name="Jewels")
    assert (
        loot.follow("Edit").part("[name=results]")
        == "d4 1: Nothing 2–4: 1d4 [[Knife]] and a [[Jewels]]"
    )
    table.ana.get(table.url("table")).press("Loot")
    assert "Ana draws from Loot : 2 Knife and a ruby" in log(table, table.bia)

    table.referee.get(table.url("table")).press("Put in the stash")
    assert [(e.entry, e.quantity) for e in PartyStash(table.campaign).belongings.items] == [
        ("knife", 2)
    ]
    assert table.referee.post(table.url("stash_draw", last())).status == 422
    undo(table.referee.member, Action.objects.latest("id").id)
    assert not PartyStash(table.campaign).belongings.items
    assert not last().stashed


def test_a_fault_in_a_table_keeps_what_was_pasted(table):
    editor = table.referee.get(table.url("new_entry", "table"))
    page = editor.press("Save", name="Sky", results="1-3\tRain\n5-6\tSun")
    assert (page.status, page.part("[name=results]")) == (422, "1-3 Rain 5-6 Sun")
    assert "No line has 4" in page


def test_a_hidden_table_draws_in_private_and_shows_its_result_without_its_name(table):
    doom = write_table(table, "Doom", "wyrm\nwraith", hidden="on")
    write_table(table, "Road", "[[Doom]]")
    before = counts(table)
    doom.press("Draw in private", to=table.ana.seat_id)
    assert counts(table)[1:] == before[1:]
    hidden_draw, key = last(), doom.path.split("/")[-2]
    assert table.ana.post(table.url("draw", key)).status == 422
    table.ana.get(table.url("table")).press("Road")
    assert log(table, table.ana) == ""

    table.referee.post(table.url("show_message", hidden_draw))
    page = table.ana.get(table.url("table"))
    assert "wraith" in page
    assert "Doom" not in page.html


def test_a_seat_is_connected_until_nobody_names_it(monkeypatch):
    hub, now = Hub(), [1000.0]
    monkeypatch.setattr("campaigns.live.hub.time", type("Clock", (), {"monotonic": lambda: now[0]}))
    hub.publish(Nudge("salt", present=["ana", "bia"]))
    now[0] += PRESENT_FOR - 1
    hub.publish(Nudge("salt", present=["bia"]))
    assert hub.present("salt") == ["ana", "bia"]
    now[0] += 2
    assert hub.present("salt") == ["bia"]
    now[0] += PRESENT_FOR
    hub.publish(Nudge("other", present=["rui"]))
    assert list(hub.named) == ["other"]
