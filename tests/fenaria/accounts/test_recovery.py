import math
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from fenaria.accounts import recovery
from fenaria.accounts.links import sign_in_link
from fenaria.accounts.models import OneUseLink, User
from fenaria.hosting.limits import RATES
from tests.cast import Person, Table
from tests.fenaria.accounts.ways_in import NEW, path_in, signed_in


def code_on(page):
    return " ".join(word.text for word in page.select("#recovery li"))


def recover(person, code, **more):
    return person.get("/recover/").press("Get back in", code=code, **more)


def printed_link(campaign):
    call_command("sign_in_link", campaign, stdout=(out := StringIO()))
    return path_in(out.getvalue())


@pytest.mark.parametrize("language", ["en", "pt-br"])
def test_a_new_owner_is_shown_words_that_work_at_another_address(visitor, language):
    assert recovery.WORDS * math.log2(len(set(recovery.word_list(language)))) >= 80
    form = {"name": "Salt Road", "referee": "Rui", "system": "fenaria"}
    code = code_on(visitor.post("/new-campaign/", form, headers={"Accept-Language": language}))
    assert set(code.split()) <= set(recovery.word_list(language))

    phone = Person()
    phone.client.defaults["HTTP_HOST"] = "127.0.0.1"
    typed = "\n".join(f"{n}. {word.title()}," for n, word in enumerate(code.split(), 1))
    page = phone.get("/").press("Get back in", code=typed)
    assert "Salt Road" in page
    assert not page.select("#recovery")


def test_the_code_stays_on_show_until_it_is_saved_and_is_stored_nowhere(guest):
    page = guest.get("/")
    code = code_on(page)
    assert code_on(guest.get("/accounts/")) == code
    stored = str([*User.objects.values(), *(each.get_decoded() for each in Session.objects.all())])
    assert code not in stored.replace("-", " ")
    assert not code_on(guest.get("/", headers={"HX-Request": "true"}))

    assert not page.press("I have saved it", within="#recovery").select("#recovery")
    assert guest.client.cookies["recovery"].value == ""
    assert "Marola" in recover(Person(), code)
    assert "Marola" in recover(Person(), code)


def test_a_guest_from_before_there_were_codes_gets_one_on_their_next_visit(prepared):
    User.objects.update(recovery_saved=False)
    code = code_on(prepared.ana.get(prepared.url("sheet", prepared.brisa)))
    assert "Brisa" in recover(Person(), code)


def test_nobody_with_nothing_to_lose_or_with_an_account_is_given_a_code(visitor, holder):
    assert not visitor.get("/").press("Try the demo").select("#recovery")
    assert not visitor.get("/").select("#recovery")
    assert not holder.get("/").press("Build a character").select("#recovery")
    assert not User.objects.exclude(recovery_digest="").exists()


def test_a_code_whose_page_was_lost_is_not_shown_but_another_is_offered(guest):
    lost = code_on(guest.get("/"))
    del guest.client.cookies["recovery"]
    page = guest.get("/")
    assert not code_on(page)
    new = code_on(page.press("Give me a new code", within="#recovery"))
    assert (recover(Person(), lost).status, recover(Person(), new).path) == (422, "/")


@pytest.mark.parametrize("button", ["Replace my recovery code", "Sign out other devices"])
def test_a_new_code_cancels_the_old(guest, button):
    stale = guest.get("/")
    new = code_on(guest.get("/accounts/").press(button))
    assert "opens nothing here" in recover(Person(), code_on(stale))
    assert code_on(stale.press("I have saved it", within="#recovery")) == new
    assert "Marola" in recover(Person(), new)


def test_an_account_has_no_code(guest):
    code = code_on(guest.get("/"))
    guest.get("/accounts/signup/").press("Make the account", email="a@example.org", password1=NEW)
    assert recover(Person(), code).status == 422


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("apple " * 7, "8 words, not 7"), ("apple " * 7 + "aple", "“aple” is in no recovery code")],
)
def test_a_slip_is_named_and_kept(visitor, typed, reason):
    page = recover(visitor, typed)
    assert reason in page
    assert page.select_one("#id_code").text.strip() == typed.strip()


def test_codes_can_be_tried_only_so_often(visitor, monkeypatch):
    monkeypatch.setitem(RATES, "recover", RATES["recover"]._replace(most=2))
    assert [recover(visitor, "apple " * 8).status for _ in range(3)] == [422, 422, 429]


def test_a_guest_who_started_again_is_asked_about_what_they_made_since(guest, invitation):
    code, phone = code_on(guest.get("/")), Person()
    phone.get(invitation).press("Join", name="Caio")
    page = recover(phone, code)
    assert "A seat in Salt Road" in page
    page = page.press("Get back in", belongings="take")
    assert all(name in page for name in ("Marola", "Salt Road"))


def test_the_keeper_prints_a_link_that_signs_the_owner_in_once(table):
    lasting, link = sign_in_link(table.referee.user), printed_link("SALT road")
    laptop, late = Person(), Person().get(link)
    form = laptop.get(link)
    assert len(form.select("form")) == 1
    assert not signed_in(laptop)
    assert "Hello, Rui" in form.press("Sign in")
    assert late.press("Sign in").status == 404
    assert "Hello, Rui" in Person().get(lasting).press("Sign in")


def test_an_ambiguous_name_is_refused_and_an_id_is_not(table):
    twin = Table()
    with pytest.raises(CommandError, match=f"(?s){table.id}.*{twin.id}"):
        printed_link("Salt Road")
    with pytest.raises(CommandError, match="No campaign"):
        printed_link("Pepper Road")
    assert not OneUseLink.objects.exists()
    laptop = Person()
    laptop.get(printed_link(twin.id)).press("Sign in")
    assert [laptop.get(each.url("party")).status for each in (twin, table)] == [200, 404]


@pytest.mark.parametrize("end", ["expired", "revoked"])
def test_a_printed_link_ends(table, visitor, end):
    form = visitor.get(printed_link(table.id))
    if end == "expired":
        OneUseLink.objects.update(expires=timezone.now())
    else:
        table.referee.get("/accounts/").press("Sign out other devices")
    assert form.press("Sign in").status == 404
