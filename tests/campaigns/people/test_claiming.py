from characters.models import Character
from rules.belongings import Belongings, Item
from rules.fenaria.state import State
from tests.cast import Table


def test_the_referee_keeps_a_sheet_and_the_first_to_claim_it_plays_it(prepared):
    table, caio = prepared, prepared.seat("Caio")
    form = table.referee.get(table.url("sheet", table.brisa)).follow("Change the player")
    form.press("Save", seat="")
    late = table.bia.get(table.url("sheet", table.brisa))

    caio.get(table.url("party")).press("Claim Brisa")
    assert "not free to claim" in late.press("Claim this character")
    assert table.reload(table.brisa).player_id == caio.seat_id


def test_the_character_of_someone_who_left_is_the_referees_to_give(prepared):
    table = prepared
    table.ana.post(table.url("leave"))
    assert table.bia.post(table.url("claim_character", table.brisa)).status == 422
    form = table.referee.get(table.url("give_character", table.brisa))
    for seat in (table.spectator, table.ana, Table().bia):
        assert form.press("Save", seat=seat.seat_id).status == 422
    form.press("Save", seat=table.bia.seat_id)
    assert table.reload(table.brisa).player_id == table.bia.seat_id


def test_a_character_built_alone_is_brought_in_once(table):
    builder = table.ana.get("/").press("Build a character").press("Surprise me", name="Tam")
    choices = builder.press("Finish the build").follow("Bring into a campaign")
    for _ in range(2):
        page = choices.press("Bring Salt Road")
    copy = table.campaign.characters.get()
    assert (page.path, copy.player_id) == (table.url("sheet", copy), table.ana.seat_id)


def test_only_ones_own_unattached_characters_of_the_same_game_are_offered(table):
    for person, game, name in (
        (table.ana, "Fenária RPG", "Tam"),
        (table.ana, "The Imperial", "Livia"),
        (table.bia, "Fenária RPG", "Mel"),
    ):
        person.get("/").press(f"Build a character {game}").press("Surprise me", name=name)
    page = table.ana.get(table.url("party")).follow("Bring a character")
    assert [name for name in ("Tam", "Livia", "Mel") if name in page] == ["Tam"]
    for other in Character.objects.exclude(name="Tam"):
        assert page.press("Bring Tam", character=other.id).status == 422


def test_the_table_is_told_what_a_character_brings_with_it(table):
    table.ana.get("/").press("Build a character").press("Surprise me", name="Tam")
    own = Belongings(money=900, items=(Item(id="rope", name="Rope", quantity=2),))
    Character.objects.update(state=State(belongings=own).to_json())
    table.ana.get(table.url("bring_character")).press("Bring Tam")
    assert "With $900 and Rope × 2" in table.referee.get(table.url("party"))
