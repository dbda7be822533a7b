from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.sessions.planning.models import PlanLine
from campaigns.table.services.bestiary import save_beast, save_encounter
from tests.browser.conftest import DESKTOP
from tests.browser.looking import look_over, settled
from tests.campaigns.table.fighting import BANDIT


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_session_is_planned_answered_run_and_recapped(prepared, open_page):
    table, referee = prepared, prepared.referee.member
    save_encounter(referee, "Ambush", {save_beast(referee, BANDIT): 2})
    day = timezone.localdate() + timedelta(days=5)
    rui = open_page(
        table.referee, table.url("sessions"), viewport=DESKTOP, timezone_id="Asia/Tokyo"
    )
    ana = open_page(table.ana, table.url("party"), timezone_id="America/Sao_Paulo")
    ana.evaluate("window.sameDocument = true")

    rui.get_by_role("link", name="Plan a session").click()
    expect(rui.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    rui.get_by_label("Date", exact=True).first.fill(str(day))
    rui.get_by_label("Repeats").select_option("Every week")
    rui.get_by_label("Where").fill("The cellar")
    rui.get_by_label("Title").fill("The Far Bank")
    look_over(rui, "plan-session")
    button(rui, "Save and tell everyone").dblclick()
    expect(ana.locator("#next-session")).to_contain_text("07:30 your time (19:30, Tokyo time)")
    (zone,) = (each for each in ana.context.cookies() if each["name"] == "zone")
    assert zone["expires"] > 0  # so the first page after a restart is in her time too
    button(ana, "No").click()
    expect(button(ana, "No")).to_have_attribute("aria-pressed", "true")
    assert ana.evaluate("window.sameDocument")
    expect(rui.locator(".next-session")).to_contain_text("No Ana")
    assert table.campaign.planned_sessions.count() == 1

    rui.get_by_role("link", name="Your plan").click()
    for text, runs in (("The toll is doubled", "Nothing"), ("On the landing", "Ambush")):
        rui.get_by_label("What happens").fill(text)
        rui.get_by_label("Runs").select_option(label=runs)
        button(rui, "Add to the plan").click()
        expect(rui.locator("#plan")).to_contain_text(text)
        expect(rui.get_by_label("What happens")).to_have_value("")
    expect(rui.get_by_label("Runs")).to_have_value("")
    rui.get_by_role("link", name="To the table").click()
    rui.get_by_role("checkbox", name="The toll is doubled").press("Space")
    expect(rui.get_by_role("checkbox", name="The toll is doubled")).to_be_checked()
    rui.locator("#tonight").get_by_role("button", name="Run").dblclick()
    expect(rui.locator("h1")).to_have_text("Round 1")
    jot = rui.get_by_label("Jot a note for the recap")
    jot.fill("Ilse spared one")
    jot.press("Enter")
    expect(rui.locator(".jotted")).to_contain_text("Ilse spared one")
    expect(jot).to_have_value("")
    assert PlanLine.objects.count() == 3

    rui.goto(table.url("end_session"))
    expect(rui.get_by_role("group", name="Brisa").get_by_label("Absent")).to_be_checked()
    rui.get_by_role("group", name="Everyone").get_by_role("radio", name="4").check()
    rui.get_by_role("button", name="Add to the recap").click()
    recap = "- A fight with Bandit 1 and Bandit 2\n- Ilse spared one"
    expect(rui.get_by_label("Recap", exact=True)).to_have_value(recap)
    settled(rui)
    look_over(rui, "end-session-drafted")
    button(rui, "Award 4 XP").click()
    expect(ana.locator("#last-session")).to_contain_text("Ilse spared one")

    ana.get_by_role("link", name="Inbox").click()
    ana.wait_for_url(f"**{reverse('inbox')}")
    ana.get_by_role("link", name="Session 1 ended").click()
    ana.get_by_text("Add your own note").click()
    ana.get_by_label("Your note").fill("Sorry I missed it.")
    button(ana, "Save your note").click()
    expect(ana.locator(".recap-note")).to_contain_text("Sorry I missed it.")
