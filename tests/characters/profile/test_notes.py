import pytest

from campaigns.journal.models import Event


def write(person, table, notebook, text):
    page = person.get(table.url("sheet", table.hero))
    return page.press("Save the notes", within=f"#{notebook}", text=text)


def test_each_kind_of_note_reaches_its_readers_and_nobody_else(either):
    write(either.ana, either, "private_notes", "Cannot swim.")
    write(either.referee, either, "referee_notes", "Secretly royal.")

    def knows(person):
        addresses = [either.url(name, either.hero) for name in ("sheet", "print_sheet")]
        seen = "".join(person.get(address).html for address in [*addresses, either.url("party")])
        return (
            "Cannot swim" in seen,
            "Secretly royal" in seen,
            Event.objects.visible_to(person.member).count(),
        )

    assert knows(either.referee) == (True, True, 2)
    assert knows(either.ana) == (True, False, 1)
    assert knows(either.bia) == knows(either.spectator) == (False, False, 0)
    assert "swim" not in str(list(either.campaign.events.values()))


def test_a_stale_tab_shows_both_versions_and_keeps_what_was_typed(either):
    stale = either.ana.get(either.url("sheet", either.hero))
    write(either.referee, either, "private_notes", "Owes $3.")
    conflict = stale.press("Save the notes", text="Paid up.")
    assert conflict.status == 409
    assert "Owes $3." in conflict.part("[role=alert]")
    assert conflict.part("#private_notes-text") == "Paid up."
    conflict.press("Keep mine")
    assert either.reload(either.hero).private_notes == "Paid up."


@pytest.mark.parametrize("text", ["x" * 20_001, "a\0b"], ids=["long", "NUL"])
def test_notes_that_cannot_be_kept_are_handed_back(prepared, text):
    prepared.hero = prepared.brisa
    page = write(prepared.ana, prepared, "private_notes", text)
    assert (page.status, text in page.html) == (422, True)
    assert page.part("#private_notes .error")


def test_notes_wiped_by_mistake_come_back_with_undo(prepared):
    prepared.hero = prepared.brisa
    write(prepared.ana, prepared, "private_notes", "<script>x</script>")
    page = write(prepared.ana, prepared, "private_notes", "").press("Undo")
    assert page.part("#private_notes .prose") == "<script>x</script>"


def test_each_field_says_what_formatting_it_takes(prepared):
    sheet = prepared.referee.get(prepared.url("sheet", prepared.brisa))
    editor = prepared.referee.get(prepared.url("edit_entry", "otter"))
    for page, help_text in ((sheet, "Takes **bold**"), (editor, "Plain text")):
        helps = [page.part(f"#{each['aria-describedby']}") for each in page.select("textarea")]
        assert len(helps) >= 3
        assert all(help_text in each for each in helps)
