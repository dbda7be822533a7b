"""What htmx gets for a view's redirect."""


def press(page, button, **typed):
    address, data = page.form(button)
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page.path}#top"}
    return page.person.client.post(address, data | typed, headers=headers)


def test_any_other_redirect_is_a_real_visit(prepared):
    answer = press(prepared.ana.get(prepared.url("party")), "Build a character")
    assert answer["HX-Redirect"].endswith("/build/")


def test_being_signed_out_is_said_in_place_so_that_nothing_typed_is_lost(prepared):
    sheet = prepared.ana.get(prepared.url("sheet", prepared.brisa))
    prepared.ana.client.logout()
    answer = press(sheet, "Save the story", biography="Long.")
    assert (answer.status_code, "You are signed out" in answer.text) == (403, True)
