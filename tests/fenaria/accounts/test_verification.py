import socket
from io import StringIO

import pytest
from django.core.management import call_command

from fenaria.accounts.models import User
from tests.cast import Person
from tests.fenaria.accounts.ways_in import NEW, path_in, sign_in, signed_in

ZE = "ze@example.org"


@pytest.fixture
def mails(holder, settings, mailoutbox):
    """A site that has set mail up since Ana made her account."""
    settings.SENDS_MAIL = True
    return mailoutbox


def sign_up(person, email):
    return person.get("/accounts/signup/").press("Make the account", email=email, password1=NEW)


def admit(email):
    call_command("admit", email, stdout=(out := StringIO()))
    return out.getvalue()


def may_start_campaigns(person):
    return person.get("/new-campaign/").status == 200


def test_a_guest_plays_on_until_the_link_makes_their_account(mails, guest):
    assert "Check your email" in sign_up(guest, "Ze@example.org")
    assert "Marola" in guest.get("/")
    assert "not correct" in sign_in(Person(), ZE, NEW)

    [mail] = mails
    form = guest.get(path_in(mail.body))
    assert (mail.to, User.objects.filter(email=ZE).count()) == ([ZE], 0)
    assert "Your email is confirmed" in form.press("Confirm")
    assert "Marola" in sign_in(Person(), ZE, NEW)
    assert Person().get(path_in(mail.body)).status == 404


def test_another_browser_confirms_only_with_the_password(mails, visitor):
    sign_up(visitor, ZE)
    form = Person().get(path_in(mails[0].body))
    assert form.press("Confirm", password="a guess").status == 422
    assert not User.objects.filter(email=ZE).exists()
    assert form.press("Confirm", password=NEW).path == "/"
    assert signed_in(visitor)


def test_a_confirmation_link_is_no_sign_in_link(mails, visitor):
    sign_up(visitor, ZE)
    assert Person().get(path_in(mails[0].body).replace("confirm", "enter")).status == 404


def test_an_unconfirmed_sign_up_does_not_hold_the_address(mails):
    first, second = Person(), Person()
    sign_up(first, ZE)
    sign_up(second, ZE)
    second.get(path_in(mails[1].body)).press("Confirm")
    assert "already an account" in first.get(path_in(mails[0].body)).press("Confirm")


def test_no_page_says_which_addresses_have_accounts(mails, holder):
    taken, free = (sign_up(Person(), email) for email in (holder.email, ZE))
    assert (taken.path, taken.text) == (free.path, free.text)
    assert [mail.subject.split()[0] for mail in mails] == ["Choose", "Confirm"]
    assert signed_in(holder)

    User.objects.create(email="bia@example.org")
    taken, free = (
        holder.get("/accounts/email/").press("Change", email=email, password=holder.password)
        for email in ("bia@example.org", "new@example.org")
    )
    assert (taken.path, taken.text) == (free.path, free.text)


def test_a_new_address_waits_for_its_link(mails, holder):
    holder.get("/accounts/email/").press("Change", email=ZE, password=holder.password)
    assert sign_in(Person(), holder.email, holder.password).path == "/"
    holder.get(path_in(mails[0].body)).press("Confirm")
    assert sign_in(Person(), ZE, holder.password).path == "/"
    assert "not correct" in sign_in(Person(), holder.email, holder.password)


def test_an_older_account_signs_in_and_is_asked_to_verify(mails, holder):
    phone = Person()
    sign_in(phone, holder.email, holder.password).press("Email me a link")
    assert not phone.get(path_in(mails[0].body)).press("Confirm").select("#unverified")
    assert User.objects.get().email_verified


def test_without_mail_nobody_is_asked_to_verify(holder):
    assert not holder.get("/").select("#unverified")


def test_nobody_fills_an_inbox_with_sign_ups(mails, visitor):
    pages = [sign_up(visitor, ZE) for _ in range(6)]
    assert "Try in an hour" in pages[-1]
    assert len(mails) == 5


@pytest.mark.parametrize("email", ["ana@example.org", ZE])
@pytest.mark.parametrize("page", ["signup", "password/reset"])
def test_a_mail_server_that_is_down_is_explained_alike_for_any_address(
    mails, visitor, settings, caplog, page, email
):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        page = visitor.post(f"/accounts/{page}/", {"email": email, "password1": NEW})
    assert "The email could not be sent" in page
    assert page.select_one("#id_email")["value"] == email
    assert "Check EMAIL_URL" in caplog.text


@pytest.mark.parametrize("sends_mail", [True, False])
def test_whoever_registered_an_address_first_is_not_admitted(holder, settings, sends_mail):
    settings.SIGNUPS_OPEN, settings.SENDS_MAIL = False, sends_mail
    User.objects.update(invited=True)
    link, real_ana = path_in(admit(holder.email)), Person()
    assert not may_start_campaigns(holder)

    real_ana.get(link).press("Save and sign in", password1=NEW, password2=NEW)
    assert may_start_campaigns(real_ana)
    assert not signed_in(holder)


def test_an_ordinary_reset_admits_nobody(holder, settings):
    settings.SIGNUPS_OPEN = False
    User.objects.update(invited=True)
    admit(holder.email)
    holder.get("/accounts/email/").press("Change", email=ZE, password=holder.password)
    call_command("reset_password", ZE, stdout=(out := StringIO()))
    holder.get(path_in(out.getvalue())).press("Save and sign in", password1=NEW, password2=NEW)
    assert not may_start_campaigns(holder)


def test_a_verified_address_is_admitted_at_once(mails, holder, settings):
    settings.SIGNUPS_OPEN = False
    User.objects.update(invited=True, email_verified=True)
    assert "http" not in admit(holder.email)
    assert may_start_campaigns(holder)


def test_a_closed_site_mails_no_stranger(mails, visitor, settings):
    settings.SIGNUPS_OPEN = False
    assert "are closed" in visitor.post("/accounts/signup/", {"email": ZE, "password1": NEW})
    assert mails == []


def test_whoever_signs_up_on_their_way_to_a_table_is_led_on_to_it(mails, visitor, invitation):
    page = visitor.get(invitation).follow("I have one").follow("Make an account")
    page = page.press("Make the account", email=ZE, password1=NEW)
    assert page.follow("Carry on").path == invitation
