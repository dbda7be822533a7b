from campaigns.journal.models import Action
from campaigns.models import Campaign, Member
from characters.models import Character
from characters.profile.services import portraits
from tests.characters.profile.pictures import picture


def make_link(person, table, character):
    page = person.get(table.url("manage", character)).press("Make a link")
    return page, page.select_one("#share-link")["value"]


def test_a_link_shows_a_stranger_the_sheet_and_nothing_else(either, visitor):
    hero = either.hero
    notes = {"private_notes": "Cannot swim.", "referee_notes": "Secretly royal."}
    Character.objects.filter(id=hero.id).update(biography="Born at sea.", **notes)
    portraits.set_portrait(either.ana.member, hero.id, portraits.thumbnail_of_upload(picture()))
    _, link = make_link(either.ana, either, hero)

    page = visitor.get(link)
    assert ("Tam" in page, "Born at sea." in page) == (True, True)
    assert not page.select("main form")
    for secret in ("Ana", "Rui", "Salt Road", either.id, hero.id, *notes.values()):
        assert secret not in page.html
    assert "noindex" in page.response["X-Robots-Tag"]
    assert visitor.get(page.select_one(".face img")["src"]).status == 200
    assert link.split("/")[-2] not in str(list(Action.objects.values()))


def test_a_revoked_link_never_works_again(prepared, visitor):
    page, link = make_link(prepared.ana, prepared, prepared.brisa)
    Campaign.objects.filter(id=prepared.id).update(archived=True)
    page.press("Revoke the link")
    _, second = make_link(prepared.ana, prepared, prepared.brisa)
    assert (visitor.get(link).status, visitor.get(second).status) == (404, 200)


def test_a_link_dies_when_its_maker_is_removed(prepared, visitor):
    _, link = make_link(prepared.ana, prepared, prepared.brisa)
    Member.objects.filter(id=prepared.ana.seat_id).update(user=None)
    _, second = make_link(prepared.referee, prepared, prepared.brisa)
    assert (visitor.get(link).status, visitor.get(second).status) == (404, 200)
