import pytest

from tests.campaigns.world.writing import add_secret, editor, public, read, undo_last, write


def test_one_tap_tells_one_player_and_moves_nothing_for_the_others(prepared):
    table, tom = prepared, public(prepared, "Tom")
    sheet = table.url("sheet", table.brisa)
    table.ana.get(sheet)
    before = table.bia.member.changes_seen, read(table.bia, tom).text
    add_secret(table, tom, "He is a spy.")
    told = read(table.referee, tom).press("To Ana", within="#secrets")
    assert "Known to Ana" in told
    assert "He is a spy." in read(table.ana, tom)
    assert "A secret of Tom was revealed to Ana" in table.ana.get(sheet).part("#news")
    assert (table.bia.member.changes_seen, read(table.bia, tom).text) == before
    assert "secret of" not in table.bia.get(table.url("history"))

    told.press("Reveal to everyone", within="#secrets")
    assert "He is a spy." in read(table.spectator, tom)
    undo_last(table.referee)
    for address in (tom.get_absolute_url(), table.url("history"), table.url("world")):
        assert "spy" not in table.bia.get(address, {"show": "secrets"}).html
    read(table.referee, tom).press("Hide again")
    assert "spy" not in read(table.ana, tom).html


def test_a_revealed_secret_is_announced_on_every_page_until_it_is_read(table):
    def announced():
        people = {"Ana": table.ana, "Bia": table.bia, "Rui": table.referee}
        return [name for name, each in people.items() if notice in each.get(table.url("library"))]

    notice, tom = "You have learned a secret", public(table, "Tom")
    add_secret(table, tom, "He is a spy.")
    assert announced() == []
    read(table.referee, tom).press("To Ana", within="#secrets")
    assert announced() == ["Ana"]
    assert "He is a spy." in table.ana.get(table.url("party")).follow(notice)
    assert announced() == []

    read(table.referee, tom).press("Reveal to everyone", within="#secrets")
    assert announced() == ["Bia"]
    assert notice not in read(table.bia, tom)
    read(table.referee, tom).press("Hide again")
    read(table.referee, tom).press("To Ana", within="#secrets")
    read(table.referee, tom).press("Hide again")
    assert announced() == []


def test_the_notice_of_a_secret_goes_with_an_undo_or_with_its_page(table):
    def announced():
        return [each for each in (table.ana, table.bia) if each.member.unread_secret]

    tom = public(table, "Tom")
    add_secret(table, tom, "He is a spy.")
    read(table.referee, tom).press("To Ana", within="#secrets")
    read(table.referee, tom).press("Reveal to everyone", within="#secrets")
    assert announced() == [table.ana, table.bia]
    undo_last(table.referee)
    assert announced() == [table.ana]
    editor(table, table.referee, tom).press("Delete the page")
    assert announced() == []


@pytest.mark.parametrize("reveal", ["To Ana", "Reveal to everyone"])
def test_the_notice_comes_back_when_undo_or_redo_reveals_the_secret_again(table, reveal):
    def announced_after(button):
        table.referee.get(table.url("history")).press(button)
        return [each for each in (table.ana, table.bia) if each.member.unread_secret]

    tom = public(table, "Tom")
    add_secret(table, tom, "He is a spy.")
    read(table.referee, tom).press(reveal, within="#secrets")
    told = [table.ana] if reveal == "To Ana" else [table.ana, table.bia]
    assert (announced_after("Undo"), announced_after("Redo")) == ([], told)
    read(table.referee, tom).press("Hide again")
    assert (announced_after("Undo"), announced_after("Redo")) == (told, [])


def test_a_player_who_edits_a_page_neither_sees_nor_erases_its_secret(table):
    tom = public(table, "Tom", "A ferryman.", party_edits="on")
    add_secret(table, tom, "He is a traitor.")
    form = editor(table, table.ana, tom)
    assert "traitor" not in form.html + form.press("Save", text="").html
    assert "He is a traitor." in read(table.referee, tom)


def test_a_secret_of_a_hidden_page_is_told_without_naming_the_page(table):
    wyrm = write(table, table.referee, "Wyrm")
    secret = add_secret(table, wyrm, "Something sleeps below.")
    read(table.referee, wyrm).press("To Ana", within="#secrets")
    table.referee.get(table.url("edit_secret", secret)).press("Save", text="Something stirs.")
    known, history = (
        table.ana.get(table.url(n), {"show": "secrets"}) for n in ("world", "history")
    )
    assert "Something stirs." in known
    assert "A secret was revealed to Ana" in history
    assert "Wyrm" not in known.html + history.html
    assert read(table.ana, wyrm).status == 404


def test_two_referees_who_edit_one_secret_see_both_texts(table):
    address = table.url("edit_secret", add_secret(table, public(table, "Tom"), "One"))
    first, second = table.referee.get(address), table.referee.get(address)
    first.press("Save", text="Two")
    clash = second.press("Save", text="Three")
    assert (clash.status, "Two" in clash) == (409, True)
    assert "Three" in clash.press("Keep mine").part("#secrets")
