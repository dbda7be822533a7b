from django.urls import reverse

from campaigns.people.services.invitations import make_seat_link
from characters.models import Character
from tests.cast import Person
from tests.salt_road import TAM


def test_a_new_link_on_a_new_phone_hands_over_nothing_of_a_mistaken_taker(prepared):
    def send_anas_link(person):
        key = make_seat_link(prepared.referee.member, prepared.ana.seat_id)
        person.get(reverse("take_seat", args=[key])).press("Take the seat")

    caio, new_phone = prepared.seat("Caio"), Person()
    send_anas_link(caio)
    tam = prepared.add(prepared.ana, "Tam", TAM)  # which Caio builds in her seat
    Character.objects.filter(id=tam.id).update(private_notes="Caio is the traitor")
    send_anas_link(new_phone)
    assert "Edit the story" in new_phone.get(prepared.url("sheet", prepared.brisa))
    assert "traitor" not in new_phone.get(prepared.url("sheet", tam)).html
    assert "traitor" in caio.get(prepared.url("sheet", tam))
