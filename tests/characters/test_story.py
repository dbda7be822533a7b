def test_a_story_is_saved_and_markup_in_it_stays_text(prepared):
    sheet = prepared.ana.get(prepared.url("sheet", prepared.brisa))
    page = sheet.press(
        "Save the story",
        name="<b>Brisa</b>",
        biography="A *quick* <script>alert(1)</script> [one](javascript:alert(1)) ![x](//evil/x)",
    )
    assert page.part("h1") == "<b>Brisa</b>"
    assert page.part("#story .prose em") == "quick"
    assert not page.select("main script, main img, a[href^=javascript]")


def test_a_story_that_is_too_long_is_kept_in_its_field(prepared):
    sheet = prepared.ana.get(prepared.url("sheet", prepared.brisa))
    page = sheet.press("Save the story", appearance="x" * 2001)
    assert page.status == 422
    assert "at most 2000 characters" in page
    assert "x" * 2001 in page.html


def test_other_players_read_the_story_but_are_offered_no_form(prepared):
    page = prepared.bia.get(prepared.url("sheet", prepared.brisa))
    assert page.value("attack") == 20
    assert not page.select("#story-form")
