"""What is timed: the headline jobs, every page and button that a crawl finds, and the API."""

from random import Random

from django.urls import reverse

from campaigns.sessions.ledger.services import adjust_xp
from campaigns.table.services.bestiary import run_encounter
from campaigns.table.services.moves import hurt
from fenaria.games.fenaria.rolls.services import call_test
from rules.fenaria.attempts import Terms
from rules.imperial.values import ATTRIBUTES
from tests import crawl
from tests.benchmarks.scenarios.steps import visit
from tests.benchmarks.wire import Job, regions_of
from tests.cast import Person

# These would end a seat or a session that the run depends on, need more than a word typed, or
# cannot be put back through the journal. They are left to `scenarios`.
ONE_WAY = {
    *("account_logout", "account_login", "account_signup", "delete_account", "language"),
    *("sign_out_elsewhere", "make_sign_in_link", "revoke_sign_in_link", "api_tokens"),
    "revoke_api_token",
    *("delete_campaign", "delete_character", "remove_member", "leave", "hand_over", "change_role"),
    *("view_as_player", "archive", "new_campaign", "copy_home", "discord", "make_seat_link"),
    *("invite", "share", "set_portrait", "import_campaign", "import_file", "discard", "surprise"),
    *("add_picture", "page_picture", "give_entry", "import_notes", "plan_session"),
    *("make_feed", "revoke_feed", "mark_read"),
    *("say", "draw", "edit_message", "delete_message", "show_message", "discord_talk"),
    *("finish", "recover", "save_recovery_code", "replace_recovery_code", "delete_seat"),
}
NPC = {"name": "Wolf", "attack": 9, "defense": 9, "damage_cycle": 9, "movement": 9, "vitality": 9}
# What to type, by route and then by any field's name.
TYPED = {
    "end_session": {"everyone": "5"},
    "new_beast": NPC,
    "roll": {"value": "body"},
    "new_page": {"title": "Something", "text": "A note"},
    "new_pin": {"label": "Here", "across": "40", "down": "60"},
    "correct_award": {"xp": "9"},
    "story": {"biography": "Born at sea."},
    "import_xp": {"cells": "Character\tDate\tXP\nZé\t2026-03-12\t4"},
    "import_weapons": {"cells": "Name\tAttack\tWeight\tPrice\nSling\t2\t0.2\t1"},
    "house_rules": {"starting_points": "11", "blessing_points": "6"},
}
BLANKS = {"amount": "1", "xp": "1", "name": "Something", "reason": "Why not", "text": "A note"}
BLANKS |= {"change": "1", "difficulty": "4", "weight": "1", "quantity": "1"}
CALCULATOR = {
    "fenaria": [
        ("/api/v1/fenaria/odds?value=1&difficulty=35", None),
        ("/api/v1/fenaria/attack", {"dice": [2, 5], "attack": 15, "defense": 30}),
        (
            "/api/v1/fenaria/sheet",
            {"species": "cat", "attributes": {"fight": 1, "body": 3, "ego": 5, "luck": 1}},
        ),
    ],
    "imperial": [
        ("/api/v1/imperial/odds?attribute=10&rank=5&difficulty=6&successes=5", None),
        (
            "/api/v1/imperial/sheet",
            {
                "race": "fae",
                "attributes": dict.fromkeys(ATTRIBUTES, 3),
            },
        ),
    ],
}
LISTS = ("ledger", "pages", "pictures", "talk", "tables", "agenda", "plan")
SEARCHES = {
    "Search, a rare word": "lunmarte",
    "Search, a word on every page": "ba",
    "Search, three beginnings": "fe+cao+gan",
}
BOUGHT = {"fenaria": ["fight", "body", "ego", "luck"], "imperial": list(ATTRIBUTES)}
ROLLS = {
    "fenaria": ("api:roll", {"value": "body", "difficulty": 40}),
    "imperial": ("api:check", {"skill": "brawl", "difficulty": 3}),
}


def stepper_taps(system):
    """Each raises or lowers one attribute by one, so few builds come twice."""
    random, scores = Random(0), dict.fromkeys(BOUGHT[system], 3)
    while True:
        key = random.choice(BOUGHT[system])
        scores[key] += random.choice([by for by in (-1, 1) if 1 <= scores[key] + by <= 6])
        yield dict(scores)


def headlines(world):
    pages, player, referee = world.pages, world.player, world.referee
    player.get(pages["search"], {"q": "a"})  # this process counts the queries, so it indexes too
    builder = player.get(pages["builder"])
    address, change = builder.form("Recalculate")
    changing = {"regions": regions_of(builder), "varied": stepper_taps(world.system)}
    ending = referee.get(pages["award"])
    _, award = ending.form("End the session")
    rows = list(dict.fromkeys(each["name"] for each in ending.soup.select("[name^=xp-]")))
    award |= dict.fromkeys(rows, "absent") | dict.fromkeys(rows[:6], "5")
    return [
        Job("Open a sheet", player, pages["sheet"]),
        Job("Change a value", player, address, change, address, **changing),
        Job("Party page", referee, pages["party"]),
        Job("Open a page of the world", referee, pages["page"]),
        Job("List the pages of the world", player, pages["world"]),
        *(Job(name, player, f"{pages['search']}?q={words}") for name, words in SEARCHES.items()),
        Job(
            "Award XP to six",
            referee,
            pages["award"],
            award,
            pages["award"],
            regions=regions_of(ending),
            opens_page=True,
        ),
    ]


def after_a_change(world, totals):
    """Each round gives the character a new total of XP, so no earlier round's sheet can be used."""
    sheet, bearer = world.pages["sheet"], {"Authorization": f"Bearer {world.token}"}

    def giving_xp():
        given = {"xp": next(totals), "reason": "Well played"}
        return Job("", Person(), world.url("api:adjust", world.hero), json=given, headers=bearer)

    for name, person, page in (
        ("Party page", world.referee, "party"),
        ("Open a page of the world", world.referee, "page"),
        ("Open a sheet", world.player, "sheet"),
    ):
        world.rewind()
        yield Job("", person, world.pages[page])
        yield giving_xp()
        yield Job(f"{name}, first after a change", person, world.pages[page])
    yield Job("", world.referee, world.url("hurt", world.hero), {"amount": 1}, world.url("table"))
    yield Job("Open a sheet, first after a wound", world.player, sheet)
    adjust_xp(world.member, world.hero, 1000)
    yield Job("Open a sheet, first after a change by another process", world.player, sheet)


def correction(world):
    """The ledger with an award open, which no link leads to."""
    ledger = world.pages["ledger"]
    cell = world.referee.get(ledger).soup.select_one("[name=cell]")["value"]
    return "ledger", ledger, world.referee.get(ledger, {"cell": cell})


def first_choices(page):
    """A target for an attack, and a skill for a check."""
    radios = page.tree.css("[type=radio]:is([name=target], [name=what])")
    return {each.attributes["name"]: each.attributes["value"] for each in reversed(radios)}


def filled_in(page, route, data):
    data |= {name: typed for name, typed in BLANKS.items() if data.get(name) == [""]}
    data = first_choices(page) | data | TYPED.get(route, {})
    if route == "new_encounter":  # one of each beast
        data |= {beast: "1" for beast, count in data.items() if count == ["0"]}
    return data


def crawled(world, seen):
    """Jobs for the routes and buttons that are not in `seen` yet."""
    starts = (world.pages["sheet"], world.pages["party"], world.pages["builder"], "/")
    jobs = []

    def is_new(name):
        return name not in seen and not seen.add(name)

    for person in (world.referee, world.player):
        for route, address, page in (*crawl.pages(person, *starts), correction(world)):
            if is_new(f"GET {route}"):
                jobs.append(Job(f"GET {route}", person, address))
            for target, button, action, data in crawl.buttons(page):
                name = f"POST {target} {button}".strip()
                if not {target, button} & ONE_WAY and is_new(name):
                    data = filled_in(page, target, data)
                    jobs.append(Job(name, person, action, data, address, regions=regions_of(page)))
    return jobs


def unlinked(world):
    """What only a script asks for."""
    addresses = map(reverse, ("service_worker", "offline_frame", "first_file_schema"))
    return [visit(world.player, address) for address in (*addresses, world.url("alerts"))]


def start_a_fight(world):
    """Bring out the buttons that only a fight has. The Imperial demo is in one already."""
    if world.system == "fenaria":
        referee = world.member
        run_encounter(referee, referee.campaign.encounters.get().id)
        call_test(referee, [world.hero], Terms(value="luck", difficulty=30))
        world.mark()
        yield
        hurt(referee, world.hero, 60)
        world.mark()
        yield


def api(world):
    bearer = {"Authorization": f"Bearer {world.token}"}
    roll, asked = ROLLS[world.system]
    calls = [
        *CALCULATOR[world.system],
        ("/api/v1/dice/odds?expression=10d10", None),
        ("/api/v1/campaigns", None),
        (world.url("api:campaign"), None),
        (world.url("api:sheet", world.hero), None),
        *((world.url(f"api:{name}"), None) for name in LISTS),
        (world.url("api:page", world.page_id), None),
        (world.url("api:page_revisions", world.page_id), None),
        (world.url("api:picture", world.member.campaign.pictures.earliest("created").id), None),
        (world.url("api:award"), {"awards": {world.hero: 5}}),
        (world.url("api:adjust", world.hero), {"xp": 1, "reason": "Why not"}),
        (world.url(roll, world.hero), asked),
    ]
    return [
        Job(crawl.route_of(url), Person(), url, json=body, headers=bearer) for url, body in calls
    ]
