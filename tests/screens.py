"""Every screen, full and empty, found from the routes, so that a new page is covered unasked."""

from datetime import date
from typing import NamedTuple

from allauth.account.forms import default_token_generator as reset_tokens
from allauth.account.utils import user_pk_to_url_str
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import override_settings
from django.urls import reverse
from django.utils import translation

from campaigns.library.cache import library_of
from campaigns.library.models import Revision
from campaigns.library.services.entries import save_entry
from campaigns.models import Campaign
from campaigns.people.services.invitations import make_seat_link
from campaigns.services import create_campaign, personal_seat
from campaigns.table.models import StoredFight
from campaigns.table.services.bestiary import run_encounter
from characters.builder.services import start_draft
from characters.profile import selectors
from characters.profile.services import sharing
from fenaria.accounts.links import sign_in_link
from fenaria.demo.services import make_demo
from tests.access import accounts, api, people, pictures, planning, search, talk, world
from tests.cast import Person
from tests.fenaria.transfer.files import NOTES, zipped
from tests.pages import Page
from tests.routes import MODULES, routes

ARGUMENTS = dict(routes())
LEAST_ROLE = {name: role for module in MODULES for name, role in module.ROUTES.items()}
# The pages that a player and a referee see most differently.
SEEN_BY_BOTH = (
    *("party", "sheet", "table", "ledger", "library", "entry", "queue", "files"),
    *("gear", "stash", "imperial_raise"),
)
# A guest has none of these.
NEED_AN_ACCOUNT = ("account_change_password", "account_logout", "change_email")
# Each of these is another route's page again, with one of its forms open.
REPEATS = (
    *("story", "private_notes", "referee_notes", "override", "rename_campaign", "api:api-root"),
    "change_cover",
    *("imperial_attempt", "imperial_table_check"),
)
# Only a script asks for these, and puts them into a page.
FRAGMENTS = ("alerts",)
# These are the same in an empty campaign as in a full one.
NEVER_EMPTY = (
    *("rules", "house_rules", "files", "discord", "delete_campaign", "give_character", "manage"),
    *("import_file", "import_weapons", "import_xp", "print_blank", "print_library", "new_beast"),
    "campaign_guide",
)
# A module of `tests.access` may add its own routes to each of those.
SEEN_BY_BOTH, REPEATS, FRAGMENTS, NEVER_EMPTY = (
    {*names, *(each for module in MODULES for each in getattr(module, listed, ()))}
    for listed, names in {
        "SEEN_BY_BOTH": SEEN_BY_BOTH,
        "REPEATS": REPEATS,
        "FRAGMENTS": FRAGMENTS,
        "NEVER_EMPTY": NEVER_EMPTY,
    }.items()
)
# These pages are the same in either game.
OF_NO_GAME = {
    name
    for module in (accounts, api, people, pictures, planning, search, talk, world)
    for name in module.ROUTES
}
# Whatever such an argument names has no page, or none in this system.
NOTHING = "0"


class Screen(NamedTuple):
    name: str
    address: str  # empty if no visit would bring it back
    page: Page


class Viewers:
    """Two guests, somebody with an account, and a visitor, who all read one language."""

    def __init__(self, language):
        self.left_out = set()  # routes
        self.referee, self.player, self.visitor = Person("Rui"), Person("Ana"), Person()
        self.regular = Person("Bia")
        self.regular.user.email = f"bia{self.regular.user.pk}@example.org"
        self.regular.user.set_password("salt and otters")
        self.regular.user.save()
        self.regular.client.force_login(self.regular.user)
        for person in (self.referee, self.player, self.regular, self.visitor):
            person.client.cookies["django_language"] = language

    def of(self, name):
        if name in REPEATS or name in FRAGMENTS:
            return {}
        if LEAST_ROLE[name] in ("referee", "owner") or name in ("people", "manage"):
            return {"referee": self.referee}
        if name in SEEN_BY_BOTH:
            return {"player": self.player, "referee": self.referee}
        if name == "account":
            return {"player": self.player, "regular": self.regular}
        if name in NEED_AN_ACCOUNT:
            return {"regular": self.regular}
        if name == "home":
            return {"visitor": self.visitor, "player": self.player}
        if LEAST_ROLE[name] == "anyone":
            return {"visitor": self.visitor}
        return {"player": self.player}

    def open(self, name, ids):
        """The route's screens, if it answers a GET with a page."""
        if name in self.left_out:
            return
        address = reverse(name, kwargs={key: ids.get(key, NOTHING) for key in ARGUMENTS[name]})
        for role, person in self.of(name).items():
            page = Page(person, person.client.get(address))
            if page.status == 200 and page.response["Content-Type"].startswith("text/html"):
                yield Screen(f"{name}-{role}", address, page)


class Blank(Viewers):
    """A campaign on its first day, when every list is empty."""

    def __init__(self, system, language):
        super().__init__(language)
        self.system = system

    def screens(self):
        """The campaign grows as this is read, so look at each screen before taking the next."""
        yield Screen("home-player", "/", self.player.get("/"))
        emptied = {name: set(ids) for name, ids in ARGUMENTS.items() if name not in NEVER_EMPTY}
        campaign = Campaign(name="Sal", system_key=self.system)
        create_campaign(campaign, self.referee.user, "Rui", starter_pack=False)
        seat = campaign.members.create(user=self.player.user, name="Ana", role="player")
        ids = {"campaign_id": campaign.id}
        for name, arguments in emptied.items():
            if arguments == {"campaign_id"}:
                yield from self.open(name, ids)

        system = campaign.system
        ids["character_id"] = campaign.characters.create(
            player=seat, build=system.build().to_json(), state=system.state().to_json()
        ).id
        ids["session_id"] = campaign.sessions.create(date=date(2026, 3, 12)).id
        yield from (each._replace(name=f"draft-{each.name}") for each in self.open("sheet", ids))
        campaign.characters.update(name="Mel", status="active")
        for name, arguments in emptied.items():
            if {"campaign_id"} < arguments <= set(ids):
                yield from self.open(name, ids)

        alone = personal_seat(self.player.user, system)
        ids = {"campaign_id": alone.campaign_id, "character_id": start_draft(alone)}
        yield from self.open("choose_campaign", ids)


class Demo(Viewers):
    """A demo, its referee and first player, and one of everything that an address can name."""

    def __init__(self, system, language):
        super().__init__(language)
        with translation.override(language):
            self.campaign = make_demo(self.referee.user, system).campaign
        self.hero = self.campaign.characters.earliest("created")
        self.referee.seat_id = self.campaign.members.get(is_owner=True).id
        self.player.seat_id = self.hero.player_id
        self.campaign.members.filter(id=self.hero.player_id).update(user=self.player.user)

    def screens(self):
        """Each route that answers a GET with a page, as the least role that may see it."""
        ids = self.ids() | self.fight()
        for module in MODULES:
            ids |= module.demo_ids(self) if hasattr(module, "demo_ids") else {}
        own_ids = {"builder": {"character_id": start_draft(self.player.member)}} | self.uploads()
        for name in ARGUMENTS:
            yield from self.open(name, ids | own_ids.get(name, {}))
        rolled = f"{reverse('guide')}?game={self.campaign.system_key}&roll=1"
        yield Screen("first_roll", rolled, self.visitor.get(rolled))
        yield Screen("not_found", "/nowhere/", self.visitor.get("/nowhere/"))
        yield from (Screen(name, "", page) for name, page in self.rarities().items())

    def rarities(self):
        """What only a POST, an email's link or another setting brings out."""
        seat = self.campaign.members.filter(user=None).first()
        seat_link = reverse("make_seat_link", args=[self.campaign.id, seat.id])
        user, choosing = self.regular.user, "account_reset_password_from_key"
        emailed = reverse(choosing, args=[user_pk_to_url_str(user), reset_tokens.make_token(user)])
        with override_settings(SIGNUPS_OPEN=False, SENDS_MAIL=True):
            return {
                "new_sign_in_link": self.player.post(reverse("make_sign_in_link")),
                "new_seat_link": self.referee.post(seat_link),
                "new_token": self.player.post(reverse("api_tokens"), {"name": "Robô"}),
                "signups_closed": self.visitor.get(reverse("account_signup")),
                "home_while_closed": self.visitor.get("/"),
                "reset_by_email": self.visitor.get(reverse("account_reset_password")),
                "choose_password": self.visitor.get(emailed),
            }

    def ids(self):
        referee, campaign = self.referee.member, self.campaign
        entry = library_of(campaign)["human"]
        save_entry(referee, entry.replace(description="…"))
        sharing.share(self.player.member, self.hero.id)
        other = create_campaign(
            Campaign(name="Sal", system_key=campaign.system_key), referee.user, "Rui"
        )
        return {
            "campaign_id": campaign.id,
            "character_id": self.hero.id,
            "session_id": campaign.sessions.last().id,
            "key": entry.key,
            "kind": entry.kind,
            "recipe_key": "poison",
            "revision_id": Revision.objects.get().id,
            "source_id": other.campaign_id,
            "share_token": selectors.link_to(self.hero).token,
            "invitation_key": campaign.invitations.create(role="player").key,
            "seat_key": make_seat_link(referee, campaign.members.filter(user=None).first().id),
            "sign_in_key": sign_in_link(self.player.user).split("/")[-2],
        }

    def fight(self):
        encounter = self.campaign.encounters.first()
        if not encounter:
            return {}
        run_encounter(self.referee.member, encounter.id)
        fight = StoredFight.objects.get().state
        npcs = fight.get("foes") or [place["id"] for place in fight["places"] if place["name"]]
        return {
            "encounter_id": encounter.id,
            "beast_id": self.campaign.beasts.first().id,
            "npc_id": next(iter(npcs)),
        }

    def uploads(self):
        """The campaign's own exports, sent back for review, and a note."""
        here = [self.campaign.id]
        sent = {
            "review_table": (reverse("ledger_csv", args=here), reverse("import_xp", args=here)),
            "review_file": (
                reverse("export_character", args=[*here, self.hero.id]),
                reverse("import_file", args=here),
            ),
            "review_notes": (None, reverse("import_notes", args=here)),
            "review_campaign": (reverse("export_campaign", args=here), reverse("import_campaign")),
        }
        held = {}
        for name, (export, upload) in sent.items():
            (person,) = self.of(name).values()
            content = person.client.get(export).getvalue() if export else zipped(NOTES)
            file = SimpleUploadedFile("sal", content)
            review = person.client.post(upload, {"file": file})["Location"]
            held[name] = {"upload_id": review.split("/")[-2]}
        return held
