from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Campaign, SeatMove
from characters.models import Character
from fenaria.receipts.models import Receipt
from rules.fenaria.entries import Species
from tests import salt_road
from tests.cast import Person
from tests.fenaria.accounts.ways_in import seat_link, sign_in
from tests.fenaria.transfer.files import downloaded, imported


@pytest.fixture
def table(table):
    table.prepare()
    for person, character in ((table.ana, table.brisa), (table.bia, table.ilse)):
        page = person.get(table.url("sheet", character))
        address = table.url("private_notes", character)
        version = page.select_one(f'form[action="{address}"] [name=version]')["value"]
        person.post(address, {"text": f"Secret of {character.name}", "version": version})
    return table


def secrets_of(person):
    """Whose private notes they can read, anywhere."""
    pages = "".join(person.get(each.get_absolute_url()).html for each in Character.objects.all())
    return {name for name in ("Brisa", "Ilse") if f"Secret of {name}" in pages}


def people(table, button, within="body"):
    return table.referee.get(table.url("people")).press(button, within=within)


def test_a_lost_phone_keeps_no_copy_and_is_told_why(table, visitor):
    visitor.get(seat_link(table, table.ana)).press("Take the seat")
    assert (secrets_of(visitor), secrets_of(table.ana)) == ({"Brisa"}, set())
    assert "Brisa" not in table.ana.get("/")
    assert "Your seat in Salt Road was moved" in table.ana.get(table.url("party"))


def test_two_seats_with_characters_wait_for_the_referee(table):
    link = seat_link(table, table.ana)
    page = table.bia.get(link).press("Ask the referee")
    assert "The referee has yet to agree" in page
    assert (secrets_of(table.ana), secrets_of(table.bia)) == ({"Brisa"}, {"Ilse"})
    for page in ("party", "history", "people"):
        assert "as well" not in table.ana.get(table.url(page))

    table.referee.get(table.url("party")).press("No, keep them apart")
    assert "yet to agree" not in table.bia.get(table.url("party"))
    assert "Brisa" in Person().get(link).press("Take the seat")


def test_whoever_asked_can_take_it_back(table):
    page = table.bia.get(seat_link(table, table.ana)).press("Ask the referee")
    asked = table.referee.get(table.url("party"))
    page.press("This is not my seat")
    assert asked.press("Yes, join the seats").status == 422
    assert secrets_of(table.bia) == {"Ilse"}


@pytest.mark.parametrize("way", ["referee", "taker", "new link", "old seat removed"])
def test_seats_that_were_joined_by_mistake_come_apart(table, way):
    table.write(Species(key="owl", name="Owl", status="proposed", proposer=table.bia.seat_id))
    table.bia.get(seat_link(table, table.ana)).press("Ask the referee")
    table.referee.get(table.url("party")).press("Yes, join the seats")
    assert (secrets_of(table.ana), secrets_of(table.bia)) == (set(), {"Brisa", "Ilse"})

    if way == "taker":
        table.bia.get(table.url("people")).press("This is not my seat")
    elif way == "new link":
        table.ana.get(seat_link(table, table.ana)).press("Take the seat")
    else:
        if way == "old seat removed":
            people(table, "Remove the empty seat")
        people(table, "Move the seat back")

    assert (secrets_of(table.ana), secrets_of(table.bia)) == ({"Brisa"}, {"Ilse"})
    bia = table.campaign.members.get(user=table.bia.user)
    assert (bia.name, table.library["owl"].proposer) == ("Bia", bia.id)
    for person, own, other in ((table.ana, "Brisa", "Ilse"), (table.bia, "Ilse", "Brisa")):
        history = person.get(table.url("history"))
        assert (f"notes on {own}" in history, f"notes on {other}" in history) == (True, False)
    assert "was moved" not in table.ana.get("/")


def test_a_stranger_says_that_it_is_not_their_seat(table, visitor):
    page = visitor.get(seat_link(table, table.ana)).press("Take the seat")
    page = page.press("This is not my seat", within="#seat-taken")
    assert "was given back" in page
    assert (secrets_of(visitor), secrets_of(table.ana)) == (set(), {"Brisa"})


def test_the_right_person_is_asked_only_once(table, visitor):
    page = visitor.get(seat_link(table, table.ana)).press("Take the seat")
    assert not page.press("That is me").select("#seat-taken")


def test_a_spectator_gets_their_own_seat_and_role_back(table):
    table.spectator.get(seat_link(table, table.ana)).press("Take the seat")
    people(table, "Move the seat back")
    seat = table.spectator.member
    assert (seat.user, seat.role) == (table.spectator.user, "spectator")


def test_what_the_wrong_person_made_meanwhile_stays_theirs(table):
    caio = Person("Caio")
    caio.get(seat_link(table, table.ana)).press("Take the seat")
    tam = table.add(table.ana, "Tam", salt_road.TAM)
    people(table, "Move the seat back")
    assert table.reload(tam).player.user == caio.user
    assert table.reload(table.brisa).player.user == table.ana.user


def test_a_seat_moves_back_empty_if_its_holder_has_joined_again(table, visitor, invitation):
    visitor.get(seat_link(table, table.ana)).press("Take the seat")
    table.ana.get(invitation).press("Join", name="Ana again")
    assert "Brisa" in people(table, "Move the seat back").part("#vacant")


def test_moving_back_makes_nobody_a_referee(table, visitor):
    visitor.get(seat_link(table, table.ana)).press("Take the seat")
    table.referee.post(table.url("change_role", table.ana.seat_id), {"role": "referee"})
    people(table, "Move the seat back")
    assert (table.ana.member.user, table.ana.member.role) == (table.ana.user, "player")


def test_only_the_latest_move_is_reversed_and_only_for_a_month(table):
    Person().get(seat_link(table, table.ana)).press("Take the seat")
    stale, second = table.referee.get(table.url("people")), Person()
    second.get(seat_link(table, table.ana)).press("Take the seat")
    assert stale.press("Move the seat back").status == 422
    page = table.referee.get(table.url("people"))
    SeatMove.objects.update(created=timezone.now() - timedelta(days=31))
    assert page.press("Move the seat back").status == 422
    assert secrets_of(second) == {"Brisa"}


def test_nobody_answers_for_another_player(table):
    table.bia.get(seat_link(table, table.ana)).press("Ask the referee")
    move = {"move": SeatMove.objects.get().id}
    assert table.bia.post(table.url("agree_to_merge", table.ana.seat_id), move).status == 403
    assert table.ana.post(table.url("give_seat_back"), move).status == 422


def test_someone_who_rejoined_first_needs_no_referee_and_their_spare_seat_can_go(
    table, invitation, visitor
):
    visitor.get(invitation).press("Join", name="Ana again")
    visitor.get(seat_link(table, table.ana)).press("Take the seat")
    assert secrets_of(visitor) == {"Brisa"}
    assert not people(table, "Remove the empty seat").select("#vacant")
    assert "Ana again joined" in table.bia.get(table.url("history"))


def test_a_seat_with_somebody_or_something_in_it_is_not_removed(table):
    assert table.referee.post(table.url("delete_seat", table.ana.seat_id)).status == 422
    table.ana.post(table.url("leave"))
    assert "This seat has characters" in people(table, "Remove the empty seat")


def test_an_empty_seats_proposal_stays_for_the_referee(table):
    caio = table.seat("Caio")
    table.write(Species(key="owl", name="Owl", status="proposed", proposer=caio.seat_id))
    caio.post(table.url("new_character"))
    caio.post(table.url("leave"))
    people(table, "Remove the empty seat")
    assert "Owl" in table.referee.get(table.url("queue"))
    assert table.campaign.characters.count() == 2


def test_a_campaign_whose_seat_was_removed_still_exports_and_imports(table):
    table.write(Species(key="owl", name="Owl", status="proposed", proposer=table.bia.seat_id))
    table.referee.post(table.url("give_character", table.ilse), {"seat": table.ana.seat_id})
    table.bia.post(table.url("leave"))
    people(table, "Remove the empty seat")
    copy = imported(table.referee, downloaded(table.referee, table.url("export_campaign")))
    assert copy.id != table.id
    assert {seat.name for seat in copy.members.all()} == {"Rui", "Ana", "Sol"}


def test_signing_in_on_a_friends_phone_joins_no_seats_without_the_referee(table, holder):
    table.campaign.members.filter(id=table.bia.seat_id).update(user=holder.user)
    sign_in(table.ana, holder.email, holder.password)
    assert secrets_of(holder) == {"Ilse"}
    table.referee.get(table.url("party")).press("Yes, join the seats")
    assert secrets_of(holder) == {"Brisa", "Ilse"}


def test_a_move_can_still_be_reversed_after_its_taker_signs_in(table, holder, visitor):
    table.campaign.members.filter(id=table.spectator.seat_id).update(user=holder.user)
    visitor.get(seat_link(table, table.ana)).press("Take the seat")
    sign_in(visitor, holder.email, holder.password)
    people(table, "Move the seat back")
    assert (secrets_of(holder), secrets_of(table.ana)) == (set(), {"Brisa"})


@pytest.mark.parametrize(
    ("route", "told"),
    [("remove_member", "A referee removed you from Salt Road"), ("delete_campaign", "was deleted")],
)
def test_whoever_loses_their_seat_is_told_so_and_of_their_copy(table, route, told):
    seat = [table.ana.seat_id] if route == "remove_member" else []
    table.referee.post(table.url(route, *seat), {"name": "Salt Road"})
    for address in (table.url("sheet", table.brisa), "/"):
        page = table.ana.get(address)
        assert told in page
        assert "keep a copy of Brisa" in page
    assert told not in page.press("Dismiss")
    assert "Salt Road" not in Person("Eve").get(table.url("party"))
    assert Campaign.objects.filter(personal=True, members__user=table.ana.user).exists()


def test_no_stored_result_holds_a_seat_links_key(table, holder, visitor):
    link = seat_link(table, table.ana)
    visitor.get(link).follow("Language").press("English")
    form = visitor.get(link).follow("I have one")
    form.press("Sign in", login=holder.email, password=holder.password).press("Take the seat")
    assert Receipt.objects.exists()
    assert link.split("/")[-2] not in str(list(Receipt.objects.values()))
