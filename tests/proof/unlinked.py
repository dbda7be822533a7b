"""Valid requests that no page leads to: the API's, and links that arrive by other ways."""

from datetime import date, timedelta
from urllib.parse import parse_qs

from allauth.account.forms import default_token_generator as tokens
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from campaigns.journal.opaque_ids import opaque
from campaigns.table.talk.selectors import place_of
from rules.imperial.values import ATTRIBUTES
from tests.proof.calls import Call
from tests.proof.planted import MARKUP

QUERIES = {
    "api:fenaria_odds": "value=5&difficulty=40&inverted=true",
    "api:imperial_odds": "attribute=3&rank=2&difficulty=4&successes=1",
    **dict.fromkeys(("api:ledger", "api:pages", "api:pictures", "api:talk"), "page=1"),
    "api:dice_odds": "expression=2d6%2B10",
}
BODIES = {
    "api:fenaria_attack": {
        "dice": [2, 5],
        "attack": 9,
        "defense": 9,
        "inverted": True,
        "grab": True,
    },
    "api:fenaria_sheet": {
        "xp": 10,
        "species": "cat",
        "attributes": {"fight": 1, "body": 3, "ego": 5, "luck": 1},
        "extensions": [{"key": "sensory-skill", "subject": "smell"}],
    },
    "api:imperial_sheet": {
        "race": "fae",
        "attributes": dict.fromkeys(ATTRIBUTES, 3),
        "skills": {"athletics": 4},
        "parent_spirit": "reed-spirit",
        "nationality": "prynn",
        "primary": "physician",
        "secondary": "scholar",
        "hobby": "fiddling",
        "blessings": ["keen-eyes"],
        "banes": ["hunted"],
        "spells": ["spark"],
        "languages": ["hand-signs"],
    },
    "api:adjust": {"xp": 1, "reason": MARKUP},
    "api:roll": {
        "value": "luck",
        "difficulty": 40,
        "situation": MARKUP,
        "modifier": 1,
        "reason": MARKUP,
        "dice": [2, 5],
        "secret": False,
    },
    "api:check": {
        "skill": "brawl",
        "difficulty": 2,
        "successes": 1,
        "attribute": "strength",
        "penalty": 0,
        "dice": [],
        "secret": False,
    },
}


def unlinked(table):
    campaign, hero = [table.id], [table.id, table.hero.id]
    evening = {"date": "2026-03-12", "title": MARKUP, "recap": MARKUP, "awards": {table.hero.id: 3}}
    bodies = BODIES | {"api:award": evening}
    referees = {
        **dict.fromkeys(
            ("api:campaigns", "api:openapi-json", "api_reference", "api:dice_odds"), ()
        ),
        **dict.fromkeys(("api:fenaria_odds", "api:fenaria_attack", "api:fenaria_sheet"), ()),
        **dict.fromkeys(("api:imperial_odds", "api:imperial_sheet", "robots", "file_schema"), ()),
        **dict.fromkeys(("api:campaign", "api:ledger", "api:award", "live", "alerts"), campaign),
        **dict.fromkeys(("api:sheet", "api:adjust", "api:roll", "api:check"), hero),
        **dict.fromkeys(("api:pages", "api:pictures", "api:talk", "api:tables"), campaign),
        **dict.fromkeys(("api:agenda", "api:plan"), campaign),
        **dict.fromkeys(("api:page", "api:page_revisions"), (table.id, table.world_pages[0])),
        "api:picture": (table.id, table.ids["picture_id"][0]),
    }
    for route, ids in referees.items():
        address, retry = reverse(route, args=ids), {"Idempotency-Key": "one"}
        yield Call(
            table.referee,
            address,
            parse_qs(QUERIES.get(route, "")),
            json=bodies.get(route),
            headers=retry,
        )
    for address in (
        table.url("sheet", table.spare),
        table.url("manage", table.spare),
        table.url("gear", table.spare),
        table.url("xp", table.spare),
        table.url("spells", table.friend),
        table.url("sheet", table.retired),
        table.url("manage", table.retired),
        table.url("entry", "zqmentioned-keyqz"),
        reverse("samples", args=[table.second.id]),
    ):
        yield Call(table.referee, address)
    yield Call(table.ana, table.url("sheet", table.unclaimed))
    for person in (table.asker, table.taker):
        yield Call(person, table.url("party"))
        yield Call(person, reverse("account"))
    for route in ("page", "page_revisions"):  # of a quest, which has more than other pages
        yield Call(table.referee, table.url(route, table.world_pages[0]))
    yield Call(table.referee, table.url("page", table.world_pages[1]))
    if table.campaign.system_key == "fenaria":
        tie = table.url("break_tie", table.tied_group)
        yield Call(table.referee, tie, form={"first_wins": ["1"]})
    yield Call(table.ana, table.url("message", table.ids["message_id"][0]))
    for route in ("offline_frame", "service_worker"):
        yield Call(table.ana, reverse(route))
    yield from with_rare_queries(table)
    yield Call(table.ana, table.url("mention_choices"), {"q": ["zq"]})
    yield Call(table.ana, table.url("preview_text"), form={"text": [f"[[Errand]] {MARKUP}"]})
    yield Call(table.removed, reverse("home"))
    yield Call(table.bia, reverse("confirm_email", args=table.ids["confirmation_key"]))
    yield Call(table.bia, reverse("confirmation_sent"))
    yield Call(table.visitor, reverse("first_file_schema"))
    choice = {"what": ["spirit"], "preview": ["1"]}  # choosing it changes the form
    yield Call(table.referee, table.url("imperial_attempt", table.hero), form=choice)
    dates = {"date1": [str(date.today() + timedelta(days=9))], "time1": ["19:30"], "hours": ["4"]}
    yield Call(table.referee, table.url("plan_session"), form=dates | {"zone": ["UTC"]})
    for route in ("ask_for_mail", "stop_mail", "revoke_feed"):
        yield Call(table.ana, reverse(route), form={})
    links = {
        "join": "invitation_key",
        "take_seat": "seat_key",
        "use_sign_in_link": "sign_in_key",
        "shared_sheet": "share_token",
        "tv": "tv_key",
        "calendar_feed": "feed_key",
    }
    for route, key in links.items():
        yield Call(table.visitor, reverse(route, args=table.ids[key]))
    yield Call(table.visitor, table.url("tv_stream", *table.ids["tv_key"]))
    yield Call(table.visitor, reverse("tv_code"))
    yield Call(table.visitor, reverse("tv_code"), {"code": [table.campaign.tv_link.code]})
    reset = [user_pk_to_url_str(table.bia.user), tokens.make_token(table.bia.user)]
    yield Call(table.visitor, reverse("account_reset_password_from_key", args=reset))
    yield Call(table.visitor, reverse("account_reset_password_done"))


def with_rare_queries(table):
    """Those of later pages, and those that only a script or a mention asks for."""
    ana, (quest, *_) = table.ana, table.world_pages
    message = table.campaign.messages.get(id=table.ids["message_id"][-1])
    place = str(place_of(ana.member, message))
    move = table.campaign.events.filter(topic="roll", secret=False).latest("id").action_id
    for address, query in (
        (table.url("table_log"), {"from": place}),
        (reverse("inbox"), {"start": place}),
        (table.url("party"), {"made": opaque(move)}),
        (table.url("live"), {"patches": ""}),
        (table.url("world"), {"parent": quest, "page": "1"}),
        (table.url("page", quest), {"links": "1"}),
        (table.url("new_page"), {"title": MARKUP, "draft": table.ids["draft_id"][0]}),
        (table.url("pictures"), {"page": "1"}),
        (table.url("sessions"), {"page": "1"}),
    ):
        yield Call(ana, address, {name: [value] for name, value in query.items()})
