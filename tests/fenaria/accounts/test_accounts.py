from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaigns.models import Campaign
from characters.models import Character
from fenaria.accounts.links import sign_in_link
from fenaria.accounts.models import User
from rules.fenaria.entries import Species
from tests import salt_road
from tests.cast import Person
from tests.fenaria.accounts.ways_in import NEW, path_in, sign_in, signed_in


def test_a_guest_signs_up_and_finds_everything_on_another_device(guest):
    guest.get("/accounts/signup/").press("Make the account", email="Zé@x", password1=NEW)
    assert User.objects.get().is_guest
    guest.get("/accounts/signup/").press("Make the account", email="Ze@example.org", password1=NEW)
    assert User.objects.get().id == guest.user.id
    assert "Marola" in sign_in(Person(), "ze@EXAMPLE.org", NEW)


@pytest.mark.parametrize(
    ("email", "password", "reason"),
    [
        ("ana@example.org", NEW, "already registered"),
        ("ze@example.org", "password", "too common"),
        ("z" * 250 + "@example.org", NEW, "at most 254"),
    ],
    ids=["taken", "weak", "long"],
)
def test_a_bad_sign_up_says_why_and_leaves_the_guest_as_they_were(
    guest, holder, email, password, reason
):
    page = guest.get("/accounts/signup/").press("Make the account", email=email, password1=password)
    assert reason in page
    assert page.select_one("#id_email")["value"] == email
    assert "Marola" in guest.get("/")


def test_without_mail_the_forms_warn_that_an_address_can_be_found_out(guest, settings):
    warning, form = "is told that it is taken", guest.get("/accounts/signup/")
    assert warning in form
    form.press("Make the account", email="me@home.invalid", password1=NEW)
    assert "Marola" in sign_in(Person(), "me@home.invalid", NEW)
    assert warning in guest.get("/accounts/email/")
    settings.SENDS_MAIL = True
    assert warning not in guest.get("/accounts/email/")
    assert warning not in Person().get("/accounts/signup/")


def test_an_account_holder_cannot_sign_up_over_their_account(holder):
    holder.post("/accounts/signup/", {"email": "other@example.org", "password1": NEW})
    assert User.objects.get().email == holder.email


def test_a_guest_signs_in_to_an_account_with_nothing_lost(guest, holder, invitation):
    guest.get(invitation).press("Join", name="Ana")
    holder.get("/").press("Build a character").press("Surprise me", name="Tam")

    assert "not correct" in sign_in(guest, holder.email, "wrong")
    page = sign_in(guest, holder.email, holder.password)
    assert all(name in page for name in ("Marola", "Tam", "Salt Road", "Hello, Ana"))
    assert not User.objects.filter(id=guest.user.id).exists()


def test_two_seats_at_one_table_become_one_with_the_higher_role(prepared, holder):
    table = prepared
    seat = table.campaign.members.create(user=holder.user, name="Rui too", role="spectator")
    tam = table.add(table.referee, "Tam", salt_road.TAM)
    table.write(Species(key="owl", name="Owl", status="proposed", proposer=table.referee.seat_id))

    sign_in(table.referee, holder.email, holder.password)
    seat.refresh_from_db()
    assert (seat.role, seat.is_owner) == ("referee", True)
    assert table.reload(tam).player_id == table.library["owl"].proposer == seat.id


def test_guessing_one_accounts_password_is_cut_short(holder, visitor):
    form = visitor.get("/accounts/login/")
    for _ in range(10):
        form.press("Sign in", login=holder.email, password="wrong")
    assert "Too many failed" in sign_in(visitor, holder.email, holder.password)


def test_a_sign_in_link_signs_in_only_by_its_one_form(guest):
    page = guest.get("/accounts/").press("Make a sign-in link")
    link = page.select_one("#link")["value"]
    assert link.split("/")[-2] not in str(User.objects.values().get())

    phone = Person()
    page = phone.get(link)
    assert len(page.select("form")) == 1
    assert not signed_in(phone)
    assert "Marola" in page.press("Sign in")


@pytest.mark.parametrize("button", ["Revoke it", "Replace my sign-in link", "Sign out other"])
def test_a_withdrawn_sign_in_link_is_refused_even_from_an_open_page(guest, button):
    page = Person().get(sign_in_link(guest.user))
    guest.get("/accounts/").press(button)
    assert page.press("Sign in").status == 404


def test_signing_out_other_devices_keeps_this_one(guest):
    phone = Person()
    phone.get(sign_in_link(guest.user)).press("Sign in")
    phone.get("/accounts/").follow("API tokens").press("Make a token", name="Thief")
    guest.get("/accounts/").press("Sign out other devices")
    assert (signed_in(guest), signed_in(phone), guest.user.api_tokens.count()) == (True, False, 0)


@pytest.mark.parametrize(("choice", "comes_along"), [("take", True), ("leave", False)])
def test_a_sign_in_link_asks_a_guest_about_their_characters(guest, holder, choice, comes_along):
    page = guest.get(sign_in_link(holder.user)).press("Sign in")
    assert page.status == 422
    assert "you cannot get back to them" in page
    page = page.press("Sign in", belongings=choice)
    assert page.path == "/"
    assert ("Marola" in page) is comes_along


def test_a_guest_with_a_link_of_their_own_switches_without_merging(table):
    browser, referee_link = Person(), sign_in_link(table.referee.user)
    browser.get(referee_link).press("Sign in")
    assert "Hello, Ana" in browser.get(sign_in_link(table.ana.user)).press("Sign in")
    assert table.ana.member.role == "player"
    assert "Hello, Rui" in browser.get(referee_link).press("Sign in")


def test_a_guest_is_warned_before_signing_out(guest):
    page = guest.get("/accounts/").follow("Sign out")
    assert "you cannot get back" in page
    page.press("Sign out")
    assert not signed_in(guest)


def test_a_new_password_shuts_other_devices_and_the_link_out(holder):
    phone, link = Person(), sign_in_link(holder.user)
    phone.get(link).press("Sign in")
    form = holder.get("/accounts/").follow("Change password")
    form.press("Change password", oldpassword=holder.password, password1=NEW, password2=NEW)
    assert (signed_in(holder), signed_in(phone), phone.get(link).status) == (True, False, 404)


def test_changing_email_needs_the_password_and_a_free_address(holder):
    User.objects.create(email="bia@example.org")
    form = holder.get("/accounts/").follow("Change email")
    assert "not your password" in form.press("Change", email="a@example.org", password="wrong")
    assert "already an account" in form.press(
        "Change", email="BIA@example.org", password=holder.password
    )
    form.press("Change", email="a@example.org", password=holder.password)
    assert "not correct" in sign_in(Person(), holder.email, holder.password)
    assert sign_in(Person(), "a@example.org", holder.password).path == "/"


def test_a_reset_by_email_works_once_and_takes_a_guest_along(holder, guest, settings, mailoutbox):
    settings.SENDS_MAIL = True
    form = guest.get("/accounts/login/").follow("Forgot your password?")
    for email in ("nobody@example.org", holder.email):
        assert "Check your email" in form.press("Email me a link", email=email)
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == ([holder.email], "Choose a new password for Fenária")
    page = guest.get(path_in(mail.body)).press("Save and sign in", password1=NEW, password2=NEW)
    assert "Marola" in page
    assert "Marola" in sign_in(Person(), holder.email, NEW)
    assert "has been used" in Person().get(path_in(mail.body))


def test_nobody_fills_an_inbox_with_resets(holder, visitor, settings, mailoutbox):
    settings.SENDS_MAIL = True
    for _ in range(6):
        page = visitor.post("/accounts/password/reset/", {"email": holder.email})
    assert "Try in an hour" in page
    assert len(mailoutbox) == 5


def test_without_email_the_host_resets_a_password_by_command(holder, visitor, mailoutbox):
    page = visitor.post("/accounts/password/reset/", {"email": holder.email})
    assert "fenaria reset_password" in page
    assert mailoutbox == []

    call_command("reset_password", "ANA@example.org", stdout=(out := StringIO()))
    visitor.get(path_in(out.getvalue())).press("Save and sign in", password1=NEW, password2=NEW)
    assert (signed_in(visitor), signed_in(holder)) == (True, False)


def test_a_command_makes_the_first_account_of_a_closed_site(visitor, settings):
    settings.SIGNUPS_OPEN = False
    with pytest.raises(CommandError, match="fenaria admit"):
        call_command("reset_password", "host@example.org")
    call_command("admit", "Host@example.org", stdout=(out := StringIO()))
    form = visitor.get(path_in(out.getvalue()))
    page = form.press("Save and sign in", password1=NEW, password2=NEW)
    assert page.follow("Start a campaign").status == 200


def test_deleting_an_account_leaves_the_table_its_history(prepared):
    table = prepared
    Character.objects.update(private_notes="I am the heir")
    table.ana.get("/").press("Build a character")
    table.ana.get("/accounts/delete/").press("Delete for good", sure="on")

    assert not User.objects.filter(id=table.ana.user.id).exists()
    assert Campaign.objects.get().id == table.id
    assert table.reload(table.brisa).private_notes == ""
    assert table.reload(table.ilse).private_notes == "I am the heir"
    assert "Ana left the campaign" in table.referee.get(table.url("history"))


def test_an_owner_with_players_cannot_delete_their_account(table):
    table.referee.get("/").press("Build a character")
    page = table.referee.get("/accounts/delete/").press("Delete for good", sure="on")
    assert "Other people play in Salt Road" in page
    assert Campaign.objects.count() == 2


def test_deleting_an_account_needs_its_password(holder):
    holder.get("/new-campaign/").press("Create", name="Alone", referee="Ana")
    form = holder.get("/accounts/delete/")
    assert form.press("Delete for good", sure="on", password="wrong").status == 422
    form.press("Delete for good", sure="on", password=holder.password)
    assert (User.objects.count(), Campaign.objects.count()) == (0, 0)
