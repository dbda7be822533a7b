import re
from datetime import date
from decimal import Decimal
from itertools import groupby

import pytest
from django.db import OperationalError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.journal.models import Action, Event, Undo
from campaigns.models import Campaign, Member
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.services import end_session
from characters.gear.services.money import grant_money
from characters.models import Character
from fenaria.transfer import uploads
from fenaria.transfer.files import restoring
from fenaria.transfer.files.campaign_import import SeatChoice, import_campaign
from fenaria.transfer.files.exporting.campaign import campaign_file
from fenaria.transfer.files.exporting.character import character_file
from fenaria.transfer.files.importers import import_own_character
from fenaria.transfer.files.parsing import parse
from fenaria.transfer.models import Upload
from rules.fenaria.entries import Condition, Extension
from rules.requirements import Has
from tests.cast import Person, Table
from tests.fenaria.transfer.files import (
    TABLES,
    apart_from_ids,
    downloaded,
    exported,
    exported_text,
    imported,
    numbers,
    party,
    salt_road,
    sent,
    unzipped,
    zipped,
)
from tests.salt_road import BRISA, equipped, modify

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("system", TABLES)
def test_a_campaign_comes_back_whole(system):
    table, heir = TABLES[system](), Person("Hana")
    file = exported(table.referee, table.url("export_campaign"))
    campaign = imported(heir, downloaded(table.referee, table.url("export_campaign")))
    assert campaign.id != table.id
    assert party(campaign) == party(table.campaign)

    again = exported(heir, f"/c/{campaign.id}/export/")
    assert again["seats"].pop()["name"] == "Hana"
    assert again["history"].pop()["actor_name"] == "Hana"
    assert apart_from_ids(again) == apart_from_ids(file)


def test_an_import_seats_nobody_else_and_its_history_cannot_be_undone():
    table, heir = salt_road(), Person("Hana")
    campaign = imported(heir, exported(table.referee, table.url("export_campaign")))
    seats = {seat.name: (seat.user, seat.is_owner) for seat in campaign.members.all()}
    assert seats.pop("Hana") == (heir.user, True)
    assert seats == dict.fromkeys(["Rui", "Ana", "Bia", "Sol"], (None, False))
    assert table.ana.get(campaign.get_absolute_url()).status == 404
    assert set(campaign.actions.values_list("undo", flat=True)) == {Undo.NOBODY}
    assert not campaign.actions.filter(version=1)  # whose lines anyone may ask for by number
    assert "XP for session 1 was corrected: 8 → 7" in heir.get(f"/c/{campaign.id}/history/")


@pytest.mark.parametrize("system", TABLES)
def test_the_party_prints_the_same_and_a_player_claims_their_seat(system, visitor):
    table, heir = TABLES[system](), Person("Hana")
    campaign = imported(heir, exported(table.referee, table.url("export_campaign")))
    printed = table.referee.get(table.url("print_party")).part("main")
    assert heir.get(reverse("print_party", args=[campaign.id])).part("main") == printed
    assert "Bandit 2" in heir.get(reverse("table", args=[campaign.id]))

    seat = campaign.members.get(name="Ana")
    page = heir.post(reverse("make_seat_link", args=[campaign.id, seat.id]))
    visitor.get(page.select_one("input[readonly]")["value"]).press("Take the seat")
    assert f"private on {table.first.name}" in visitor.get(reverse("my_sheet", args=[campaign.id]))


def test_an_importer_who_was_at_the_table_takes_their_own_seat(prepared):
    campaign = imported(prepared.ana, exported(prepared.ana, prepared.url("export_campaign")))
    seat = campaign.members.get(name="Ana")
    assert (seat.user, seat.role, seat.is_owner) == (prepared.ana.user, "referee", True)
    assert seat.characters.get().name == "Brisa"
    assert "own seat link instead: Bia" in prepared.ana.get(f"/c/{campaign.id}/invite/")


def test_an_importer_is_offered_the_seats_and_the_referees_first_if_they_have_no_name(table):
    guest, file = Person("Hana"), downloaded(table.referee, table.url("export_campaign"))
    guest.user.name = ""
    guest.user.save()
    page = sent(guest, "/import/", file)
    assert "Rui · Referee Ana · Player Bia · Player Sol · Spectator Someone new" in page
    assert "Give your name, or choose your seat" in page.press("Import", seat="new")
    page.press("Import")
    seat = guest.user.seats.get()
    assert (seat.name, seat.is_owner, seat.campaign.members.count()) == ("Rui", True, 4)


def test_a_past_sheet_that_repeats_is_in_the_file_once_and_comes_back_for_every_session(prepared):
    def past(campaign):
        sheets = campaign.characters.get(name="Brisa").snapshots.order_by("session")
        return list(sheets.values("name", "status", "xp", "build", "state", "house", "entries"))

    for day in (1, 2, 3):
        if day == 3:
            grant_money(prepared.referee.member, prepared.brisa.id, Decimal(2))
        details = SessionDetails(date(2026, 3, day))
        end_session(prepared.referee.member, details, {prepared.brisa.id: day})
    file = exported(prepared.referee, prepared.url("export_campaign"))
    _, second, third = file["characters"][0]["snapshots"]
    assert (set(second), set(third)) == ({"session_id", "xp"}, {"session_id", "xp", "state"})
    assert past(imported(Person("Hana"), file)) == past(prepared.campaign)


def test_a_zip_holds_its_pictures_and_may_be_zipped_again_inside_a_folder():
    table = salt_road()
    parts = unzipped(downloaded(table.referee, table.url("export_campaign")))
    assert set(parts) == {"campaign.json", f"pictures/{table.reload(table.brisa).portrait}.webp"}
    by_a_mac = {f"Salt Road/{name}": part for name, part in parts.items()}
    by_a_mac["__MACOSX/Salt Road/._campaign.json"] = b"\0"
    assert imported(table.ana, zipped(by_a_mac)).characters.get(name="Brisa").portrait
    assert "Choose the zip" in sent(table.ana, "/import/", parts["campaign.json"])


def test_an_import_beyond_the_quota_is_refused_and_creates_nothing(prepared, settings):
    file = downloaded(prepared.referee, prepared.url("export_campaign"))
    page = sent(Person("Hana"), "/import/", file)
    settings.STORAGE_QUOTA = 2 * len(file)
    assert "that one person may store here" in page.press("Import")
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize("failure", [OperationalError, SystemExit])
def test_an_import_that_stops_halfway_shows_nobody_a_campaign(prepared, monkeypatch, failure):
    heir, insert = Person("Hana"), restoring.insert_prepared
    page = sent(heir, "/import/", downloaded(prepared.referee, prepared.url("export_campaign")))
    upload = Upload.objects.get()

    def fail_at_characters(model, rows):
        if model is Character:
            raise failure
        insert(model, rows)

    monkeypatch.setattr(restoring, "TURN", 0)
    monkeypatch.setattr(restoring, "insert_prepared", fail_at_characters)
    file = parse(uploads.chunks_of(upload))
    with pytest.raises(failure):
        import_campaign(file, heir.user, "Again", SeatChoice("Hana"), upload.id)
    assert not heir.user.seats.exists()
    if failure is SystemExit:
        assert "choose the file again" in page.press("Import")
        Upload.objects.update(created=timezone.now() - uploads.KEPT_FOR)
        uploads.drop_expired()
    assert list(Campaign.objects.all()) == [prepared.campaign]


def test_a_preview_creates_nothing_and_a_double_tap_one_campaign(table):
    page = sent(table.ana, "/import/", exported(table.referee, table.url("export_campaign")))
    assert Campaign.objects.count() == 1
    assert page.press("Import", name="").status == 422
    assert page.press("Import").path == page.press("Import").path
    assert Campaign.objects.count() == 2


def test_a_double_tap_imports_one_character(prepared):
    file = exported(prepared.ana, prepared.url("export_character", prepared.brisa))
    page = sent(prepared.ana, "/import/", file)
    assert page.press("Import").path == page.press("Import").path
    assert Character.objects.filter(campaign__personal=True).count() == 1


def test_an_old_preview_is_no_way_back_into_a_campaign_that_was_left(table):
    page = sent(table.ana, "/import/", exported(table.referee, table.url("export_campaign")))
    page.press("Import")
    Member.objects.filter(user=table.ana.user, is_owner=True).update(user=table.bia.user)
    assert "you have left it" in table.ana.get(page.path).press("Import")


def test_an_upload_is_its_senders_alone(table):
    page = sent(table.referee, "/import/", exported(table.referee, table.url("export_campaign")))
    assert "That upload is no longer here" in table.ana.get(page.path)


def test_no_way_in_is_ever_exported():
    table = salt_road()
    table.referee.user.email = "rui@example.org"
    table.referee.user.save()
    invitation = table.campaign.invitations.create(role="player")
    text = exported_text(table.referee, table.url("export_campaign"))
    for secret in (invitation.key, "rui@example.org", table.referee.user.id, table.ana.user.id):
        assert secret not in text


@pytest.mark.parametrize("route", ["export_campaign", "export_pack", "export_character"])
def test_a_players_export_holds_only_what_they_may_see(route):
    table = salt_road()
    table.write(
        Extension(key="cult", name="Cult of Salt", hidden=True),
        Extension(key="rite", name="Rite", requirements=(Has(entry="cult"),)),
        Extension(key="idea", name="Bia's Idea", status="proposed", proposer=table.bia.seat_id),
        Condition(key="curse", name="Moon Curse", hidden=True, effects=modify(attack=-5)),
    )
    cursed = table.ilse.sheet.state.replace(
        conditions=("curse",), belongings=equipped("needle").belongings
    )
    build = table.ilse.build | {"waived": {"has=cult:|unqualified:rite:": 1}}
    Character.objects.filter(id=table.ilse.id).update(state=cursed.to_json(), build=build)
    address = table.url(route, *([table.ilse] if route == "export_character" else []))
    text = exported_text(table.ana, address, {"hidden": "on"})
    secrets = r"widow|(?<!item-)needle|cult\b|curse\b|Bia's Idea|Too shy|referee on|private on Ilse"
    secrets += "|Bandit|Ambush|after all"
    assert re.findall(secrets, text, re.IGNORECASE) == []
    if route != "export_pack":
        assert numbers(table.reload(table.ilse)) in party(imported(table.ana, text))


def test_a_player_keeps_their_own_notes():
    table = salt_road()
    text = exported_text(table.bia, table.url("export_campaign"))
    assert "private on Ilse" in text
    assert "Too shy" in text


def test_the_queries_of_a_round_trip_stay_level(prepared):
    def queries():
        heir = Person("Hana")
        with CaptureQueriesContext(connection) as captured:
            content = b"".join(campaign_file(prepared.referee.member))
            import_campaign(parse([content]), heir.user, "Again", SeatChoice("Hana"))
        return len(captured)

    prepared.award({prepared.brisa: 1})
    queries()
    few = queries()
    more = [prepared.add(None, f"Extra {n}", BRISA) for n in range(10)]
    for _ in range(8):
        prepared.award(dict.fromkeys(more, 3))
    assert queries() == few


def test_a_history_of_many_chunks_comes_back_in_order(table, monkeypatch):
    monkeypatch.setattr(uploads, "PART", 1000)
    actions = Action.objects.bulk_create(Action(campaign_id=table.id) for _ in range(700))
    told = [f"{n} {'Rain. ' * 50}" for n in range(1400)]
    Event.objects.bulk_create(
        Event(campaign_id=table.id, action=actions[n // 2], topic="play", detail=message)
        for n, message in enumerate(told)
    )
    campaign = imported(table.ana, exported(table.referee, table.url("export_campaign")))
    events = campaign.events.filter(topic="play").order_by("id")
    assert [event.detail for event in events] == told
    assert [len(list(run)) for _, run in groupby(e.action_id for e in events)] == [2] * 700


names = st.text(st.characters(codec="utf-8", exclude_characters="\x00"), max_size=12).map(str.strip)
heroes = st.tuples(
    names, st.randoms(use_true_random=True), st.lists(st.none() | st.integers(0, 9), max_size=4)
)


@pytest.mark.parametrize("system", TABLES)
def test_a_round_trip_changes_no_number_and_keeps_the_ledger(system):
    table, heir = Table(system), Person("Hana")
    rules = table.campaign.system

    def ledger(character):
        return list(character.awards.order_by("created").values_list("xp", "created"))

    @settings(max_examples=10)
    @given(st.lists(heroes, min_size=1, max_size=3))
    def round_trip(cast):
        with transaction.atomic():
            blank = table.add(None, "", status="draft").sheet
            for name, random, awards in cast:
                hero = table.add(table.ana, name, rules.surprise(blank, random))
                for day, xp in enumerate(awards, 1):
                    table.award({} if xp is None else {hero: xp}, date(2026, 3, day))
            whole = parse([b"".join(campaign_file(table.referee.member))])
            campaign = import_campaign(whole, heir.user, "Again", SeatChoice("Hana"))
            assert party(campaign) == party(table.campaign)
            assert ledger(campaign.characters.latest("created")) == ledger(hero)

            alone = parse([character_file(table.ana.member, hero)])
            copy = import_own_character(heir.user, alone)
            assert (numbers(copy), ledger(copy)) == (numbers(table.reload(hero)), ledger(hero))
            transaction.set_rollback(True)

    round_trip()
