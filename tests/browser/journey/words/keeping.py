"""Bookkeeping: builds, purchases, XP and level-ups."""

import re

from tests.browser.conftest import PHONE
from tests.browser.journey.words.screen import holding

ABSENT = "Absent"


def open_part(reader, name):
    """A step of the builder, or a tab of the sheet. A desktop shows them all at once."""
    labelled = reader.page.get_by_label(reader.worded(name), exact=True)
    tab = reader.page.locator("[data-tab]").and_(labelled)
    if reader.page.viewport_size == PHONE and not tab.is_checked():
        reader.tap(tab)


def add_points(player, **points):
    for attribute, times in points.items():
        for _ in range(times):
            player.tap(player.page.get_by_role("button", name=f"Raise {attribute}"))


def draft(player, name, species, **bought):
    """Fill in the builder. Every attribute starts at 1."""
    player.type("Name", name)
    open_part(player, "Species")
    player.choose(species, "#species")
    open_part(player, "Attributes")
    add_points(player, **{attribute: score - 1 for attribute, score in bought.items()})


def finish(player, extension):
    open_part(player, "Extensions")
    player.tick(extension, "#extensions")
    player.sees("0 points left", at="#pinned")
    player.sees("1 of 1", at="#extensions h2")
    open_part(player, "Story")
    player.press("Finish the build")
    player.sees("In a fight")


def reads_sheet(player, spread, numbers, at="main"):
    """`numbers` are Attack, Defense, Damage Cycle, Lifting Capacity, Movement and Vitality."""
    keys = ("attack", "defense", "damage_cycle", "lifting_capacity", "movement", "vitality")
    player.reads(spread, at, **dict(zip(keys, numbers, strict=True)))


def has_money(player, money):
    player.sees(re.compile(rf"{re.escape(money)}\s*$"), at="#gear h2")


def end_session(referee, **awards):
    referee.go_to("Home")
    with referee.needs_at_most(taps=len(awards) + 2, loads=1):
        referee.follow("End session")
        for name, xp in awards.items():
            referee.choose(str(xp), holding(".award", name))
        referee.press(f"Award {sum(xp for xp in awards.values() if xp != ABSENT)} XP")
        referee.sees("The party")


def have_xp(reader, **totals):
    for name, xp in totals.items():
        reader.sees(re.compile(rf"\b{xp} XP"), at=f'#party a:has(b:text-is("{name}"))')


def level_up(player, name, *told, pick="", **points):
    """`told` is what the page must say before it is confirmed."""
    player.go_to("Home")
    with player.needs_at_most(taps=8, loads=1):
        player.follow(f"Level up {name}")
        add_points(player, **points)
        if pick:
            player.sees("1 of 2", at="#extensions h2")
            player.tick(pick, "#extensions")
        player.sees("0 points left", *told)
        player.press("Confirm level 2")
        player.sees("In a fight")


def correct_award(referee, name, session, old, new, *, reason, told, choice):
    referee.go_to("Home")
    with referee.needs_at_most(taps=4, loads=1):
        referee.go_to("Ledger")
        column = referee.page.locator("#ledger thead th").all_inner_texts().index(name) + 1
        referee.press(str(old), f"#ledger tr:nth-last-child({session}) > :nth-child({column})")
        referee.choose(str(new), ".correction")
        referee.type("Reason", reason)
        referee.sees(*told, "Keep it as an advance", "Undo the level-up", at=".correction")
        referee.press(choice)
