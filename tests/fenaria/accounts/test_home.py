from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns import services
from campaigns.library.cache import library_of
from campaigns.models import Campaign
from characters.models import Character
from fenaria.accounts.models import User
from fenaria.accounts.views import home
from tests.cast import Person, Table
from tests.fenaria.accounts.ways_in import NEW, path_in
from tests.fenaria.transfer.files import exported, sent
from tests.games import SYSTEMS


def test_looking_at_the_landing_page_makes_no_user(visitor, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = visitor.get("/")
    assert "Attack Fight × 5 = 10 · +8 Boar spear 18" in page


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_one_tap_leads_from_the_landing_page_to_a_builder(visitor, system):
    page = visitor.get("/").press(f"Build a character {system.name}")
    assert page.path.endswith("/build/")
    assert Character.objects.get().campaign.system_key == system.key
    assert User.objects.get().is_guest


def test_a_double_tap_makes_one_guest_though_neither_half_is_signed_in(visitor):
    address, data = visitor.get("/").form("Build a character")
    twin = Client()
    twin.cookies.load({"csrftoken": visitor.client.cookies["csrftoken"].value})
    visitor.post(address, data)
    twin.post(address, data)
    assert (User.objects.count(), Character.objects.count()) == (1, 1)


def test_two_visitors_never_share_a_guest(db):
    for _ in range(2):
        Person().get("/").press("Build a character", once="the same")
    assert User.objects.count() == 2


def test_a_visitor_with_a_file_needs_no_account_to_import_it(visitor):
    assert visitor.get("/").press("Import a campaign").select_one("[type=file]")


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_visitor_tries_the_demo_and_can_delete_every_trace_of_it(visitor, system):
    visitor.get("/").press(f"Try the demo {system.name}")
    assert Campaign.objects.get().system_key == system.key
    visitor.get("/accounts/delete/").press("Delete for good", sure="on")
    assert not Campaign.objects.exists()


def test_an_unknown_game_is_refused(visitor):
    assert visitor.post("/build/", {"system": "chess"}).status == 422
    assert not User.objects.exists()


def test_home_lists_unattached_characters(guest):
    page = guest.get("/")
    assert "Marola" in page.part("#unattached")
    assert "You are not in a campaign yet" in page


def test_home_tells_an_original_from_the_copy_that_was_brought(guest, invitation):
    guest.get(invitation).press("Join", name="Ana", character=Character.objects.get().id)
    assert "Separate from the Marola who plays in Salt Road" in guest.get("/").part("#unattached")


def test_home_is_paged_with_archived_campaigns_last(table, monkeypatch):
    monkeypatch.setattr(home, "ON_A_PAGE", 1)
    old = Table(name="Long Ago")
    old.campaign.members.create(user=table.ana.user, name="Ana", role="player")
    Campaign.objects.filter(id=old.id).update(archived=True)
    page = table.ana.get("/")
    assert ("Salt Road" in page, "Long Ago" in page) == (True, False)
    assert "Long Ago" in page.follow("Next")


def test_home_costs_the_same_however_many_campaigns(prepared):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert "Brisa" in prepared.ana.get("/")
        return len(captured)

    queries()
    few = queries()
    for name in ("Second", "Third"):
        Table(name=name).campaign.members.create(user=prepared.ana.user, name="Ana", role="player")
    assert queries() == few


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@pytest.mark.parametrize("pack", [["on"], []], ids=["with the pack", "without"])
def test_a_visitor_starts_a_campaign_and_a_double_tap_starts_no_other(visitor, system, pack):
    form = visitor.get("/").follow("Start a campaign")
    for _ in range(2):
        page = form.press(
            "Create", name="Salt Road", referee="Rui", system=system.key, starter_pack=pack
        )
    assert "Now gather your players" in page
    expected = (*system.samples, *(system.starter_pack if pack else ()))
    assert set(library_of(Campaign.objects.get())) == {entry.key for entry in expected}
    assert page.follow("Invite people").select_one("#player-link")


def test_a_bad_campaign_form_keeps_what_was_typed_and_makes_no_guest(visitor):
    page = visitor.get("/new-campaign/").press("Create", name="x" * 81, referee="Rui")
    assert page.status == 422
    assert page.select_one("#id_referee")["value"] == "Rui"
    assert not User.objects.exists()


def test_one_person_owns_only_so_many_campaigns(table, monkeypatch):
    monkeypatch.setattr(services, "MOST_CAMPAIGNS", 1)
    assert "at most 1 campaigns" in table.referee.get("/new-campaign/").press("Create", name="Two")


def test_a_closed_site_turns_strangers_away(visitor, settings):
    settings.SIGNUPS_OPEN = False
    assert "Build a character" not in visitor.get("/")
    assert visitor.post("/build/").status == visitor.get("/new-campaign/").status == 403
    account = {"email": "eve@example.org", "password1": "salt and otters"}
    assert "Sign-ups are closed" in visitor.post("/accounts/signup/", account)
    assert not User.objects.exists()


def test_a_closed_site_lets_an_invited_guest_join_and_sign_up(visitor, invitation, settings):
    settings.SIGNUPS_OPEN = False
    visitor.get(invitation).press("Join", name="Caio")
    form = visitor.get("/accounts/").follow("Make an account")
    page = form.press("Make the account", email="caio@example.org", password1="salt and otters")
    assert "Salt Road" in page
    assert User.objects.get(email="caio@example.org").name == "Caio"


def test_on_a_closed_site_only_the_host_lets_a_newcomer_start_campaigns(
    table, visitor, invitation, settings
):
    settings.SIGNUPS_OPEN = False
    visitor.get(invitation).press("Join", name="Caio")
    visitor.post("/accounts/signup/", {"email": "caio@example.org", "password1": "salt and otters"})
    assert "Start a campaign" not in visitor.get("/")
    assert visitor.get("/").press("Build a character").status == 200
    assert "its host chooses" in visitor.get("/new-campaign/")
    assert visitor.post(reverse("try_demo")).status == 403
    file = exported(visitor, table.url("export_campaign"))
    assert sent(visitor, "/import/", file).status == 403
    assert table.ana.get("/new-campaign/").status == 200

    call_command("admit", "caio@example.org", stdout=(out := StringIO()))
    assert "Start a campaign" not in visitor.get("/")
    visitor.get(path_in(out.getvalue())).press("Save and sign in", password1=NEW, password2=NEW)
    assert visitor.get("/").follow("Start a campaign").status == 200


def language_of(page):
    return page.tree.root.attributes["lang"]


def test_a_visitor_chooses_a_language_and_keeps_it_as_a_guest(visitor):
    page = visitor.get("/about/").follow("Language").press("Português")
    assert (page.path, language_of(page)) == ("/about/", "pt-br")
    visitor.post("/build/")
    assert User.objects.get().language == "pt-br"


def test_a_users_language_follows_them_to_another_browser_and_to_nobody_else(table):
    table.ana.get("/accounts/").press("Português")
    phone = Person()
    phone.client.force_login(table.ana.user)
    assert language_of(phone.get("/", headers={"Accept-Language": "en"})) == "pt-br"
    assert language_of(table.bia.get("/")) == "en"


@pytest.mark.parametrize("page", ["//example.org/", "https://example.org/", "party", "/%0A"])
def test_choosing_a_language_leads_only_to_our_own_pages(visitor, page):
    assert visitor.client.post(f"/language/?next={page}", {"language": "en"}).url == "/"
