"""A sample campaign in mid-fight, with a secret wherever one can be, and markup in its names."""

import pkgutil
from datetime import date
from importlib import import_module

from campaigns.core.versions import version_of
from campaigns.library.models import Revision
from campaigns.library.services import proposals
from campaigns.library.services.entries import save_entry
from campaigns.models import Campaign, Member
from campaigns.people.services.invitations import make_seat_link
from campaigns.people.services.leaving import remove
from campaigns.rows import new_id
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.services import end_session
from campaigns.table.services.bestiary import run_encounter, save_beast, save_encounter, send_beast
from campaigns.table.services.moves import hurt, set_condition
from campaigns.table.sides import Side
from campaigns.table.tv.services import open_tv
from characters.companions.services import give_companion
from characters.gear.services.items import add_one_off, equip, grant_item
from characters.models import Character
from characters.profile import notebooks, selectors
from characters.profile.services import notes, portraits, sharing
from characters.selectors import characters_of
from fenaria.accounts.links import one_use_link, sign_in_link
from fenaria.api.models import Token
from fenaria.api.tokens import digest
from fenaria.demo.services import make_demo
from fenaria.discord.models import Webhook
from fenaria.games.fenaria.fights.services import turns
from fenaria.games.fenaria.rolls.services import call_test, roll_test
from fenaria.games.fenaria.scene import Scene
from fenaria.games.imperial.services import calls, checks, fights
from rules.actions import Action
from rules.belongings import Item
from rules.costs import Spend, UseUp
from rules.durations import Turns
from rules.effects import Bonus, Forbid, Grant, Inflict, Modify
from rules.fenaria.attempts import Terms
from rules.fenaria.entries import Condition, Weapon
from rules.fenaria.npcs import Npc
from rules.imperial.checks import Call, Dice
from rules.imperial.order import Order
from rules.kinds import Formula
from rules.outcomes import Drain, PutOn, Say
from rules.requirements import Has
from rules.sheets import Pick
from rules.triggers import Every
from rules.vitals import Timer
from rules.whens import Switch
from tests.campaigns.table.fighting import BANDIT
from tests.cast import Person, Table
from tests.characters.profile.pictures import picture
from tests.proof import plants
from tests.proof.loose_ends import leave_loose_ends, leave_seats_moving

MARKUP = "\"'><i data-planted>"
PASSWORD = "a long walk on the salt road"
PICKED = {"fenaria": "extension", "imperial": "blessing"}


class Planted(Table):
    """`secrets` maps each planted word to the people who may read it."""

    def __init__(self, system):
        self.secrets, self.referee = {}, Person(f"Rui{MARKUP}")
        seat = make_demo(self.referee.user, system, sessions=2)
        self.id, self.referee.seat_id = seat.campaign_id, seat.id
        Campaign.objects.filter(id=self.id).update(demo=False, name=f"Road{MARKUP}")
        self.party = list(characters_of(self.campaign).order_by("created"))
        self.hero, self.friend, self.lost, self.spare = self.party
        self.ana, self.bia, self.removed = (self.take(each) for each in self.party[:3])
        self.spectator = self.seat(f"Sol{MARKUP}", "spectator")
        self.outsider, self.visitor = Person("Outsider"), Person()
        self.ids = {
            "campaign_id": [self.id],
            "character_id": [self.hero.id, self.friend.id],
            "holder_id": [self.hero.id, "stash"],
            "seat_id": [self.bia.seat_id],
        }
        self.hide_entries(system)
        self.hide_rules(system)
        {"fenaria": self.fight, "imperial": self.fight_imperially}[system]()
        self.write_notes()
        self.ask_favours(system)
        for found in pkgutil.iter_modules(plants.__path__):
            import_module(f"{plants.__name__}.{found.name}").plant(self)
        leave_loose_ends(self, self.campaign.system.kinds[PICKED[system]])
        remove(self.referee.member, self.removed.seat_id)
        leave_seats_moving(self)
        self.hand_out_keys()

    @property
    def people(self):
        roles = ("referee", "ana", "bia", "spectator", "removed", "outsider", "visitor")
        return {role: getattr(self, role) for role in roles}

    def secret(self, what, *readers):
        """A word that is found nowhere else, and that survives being made into a key."""
        word = f"zq{what.replace('_', '-').replace(' ', '-')}qz"
        self.secrets[word] = {self.referee, *readers}
        return word

    def take(self, character):
        name = f"{character.player.name}{MARKUP}"
        person = Person(name)
        person.seat_id = character.player_id
        Member.objects.filter(id=person.seat_id).update(user=person.user, name=name)
        Character.objects.filter(id=character.id).update(name=f"{character.name}{MARKUP}")
        return person

    def hidden(self, kind, what, **fields):
        words = {part: self.secret(f"{what} {part}") for part in ("key", "name", "description")}
        entry = kind(hidden=True, **words | fields)
        save_entry(self.referee.member, entry)
        self.ids.setdefault("key", []).append(entry.key)
        return entry

    def hide_entries(self, system):
        """One of each kind, and two more that an entry in plain sight names."""
        referee, kinds = self.referee.member, self.campaign.system.kinds
        for name, kind in kinds.items():
            self.hidden(kind, f"hidden {name}")
        kind = kinds[PICKED[system]]
        named, given = self.hidden(kind, "mentioned"), self.hidden(kind, "granted")
        save_entry(referee, named.replace(description=self.secret("rewritten")))
        effects = (Forbid(entry=named.key), Grant(entry=given.key))
        heir = kind(key="heir", name=f"Heir{MARKUP}", description=MARKUP, effects=effects)
        save_entry(referee, heir)
        save_entry(referee, kind(key="pupil", name="Pupil", requirements=(Has(entry=named.key),)))
        for character in self.party[:3]:
            self.teach(character, "heir")
        self.ids["key"] += ["heir", "pupil"]
        self.ids["kind"] = [PICKED[system]]
        self.ids["revision_id"] = [Revision.objects.get(entry__campaign=self.id).id]

    def hide_rules(self, system):
        """Hidden entries that are at work on the party, and open ones whose rules name them."""
        referee, game = self.referee.member, self.campaign.system
        kinds, value = game.kinds, game.options["derived"][-1]

        def does(what):
            said = Action(name=self.secret(f"{what} action"), outcomes=(Say(text="Hush"),))
            switch = Switch(name=self.secret(f"{what} switch"))
            effects = (Modify(value="ego", amount=1, when=(switch,)),)
            return {"actions": (said.replace(takes="nothing"),), "effects": effects}

        fuel = self.hidden(kinds["resource"], "spent", maximum=9)
        omen = self.hidden(kinds["value"], "read", formula=2)
        shot = self.hidden(kinds["item"], "ammunition")
        tick = Action(trigger=Every(), outcomes=(Drain(resource=fuel.key, amount=1),))
        hexed = self.hidden(kinds["condition"], "timed", actions=(tick,), lasts=(Turns(amount=9),))
        gift = self.hidden(kinds[PICKED[system]], "gift", **does("gift"))
        idol = self.hidden(kinds["item"], "carried", **does("carried"))
        steed = self.hidden(kinds["companion"], "owned", serves="mount", **does("owned"))
        self.knack = self.hidden(kinds[PICKED[system]], "npc knack", **does("npc knack"))

        costs = (Spend(resource=fuel.key, amount=f"{{{omen.key}}}"), UseUp(entry=shot.key))
        cast = Action(takes="nothing", costs=costs, aim="one", outcomes=(PutOn(entry=hexed.key),))
        save_entry(referee, kinds["item"](key="rod", name=f"Rod{MARKUP}", price=1, actions=(cast,)))
        save_entry(referee, kinds["companion"](key="mule", name=f"Mule{MARKUP}", serves="mount"))
        formulas = (Formula(value=value, amount=f"{{{omen.key}}} + 20"),)
        house = self.campaign.house_rules.replace(formulas=formulas)
        Campaign.objects.filter(id=self.id).update(house=house.to_json())

        for character in self.party[:3]:
            sheet = self.sheet(character)
            had = sheet.state.belongings
            found = (Item(id=new_id(), entry=key) for key in (idol.key, shot.key, "rod"))
            state = sheet.state.replace(
                belongings=had.replace(items=(*had.items, *found)),
                conditions=(hexed.key,),
                timers={hexed.key: Timer(turns=9)},
                spent=sheet.state.spent | {fuel.key: 1},
                companions=({"id": new_id(), "entry": steed.key, "vitals": {}},),
            )
            build = sheet.build.replace(given=(*sheet.build.given, gift.key))
            Character.objects.filter(id=character.id).update(
                build=build.to_json(), state=state.to_json()
            )
        give_companion(self.referee.member, self.hero.id, "mule", f"Fig{MARKUP}")

    def teach(self, character, key):
        build = self.sheet(character).build
        stored = build.replace(picks=(*build.picks, Pick(entry=key))).to_json()
        Character.objects.filter(id=character.id).update(build=stored)

    def fight(self):
        referee = self.referee.member
        effects = (Modify(value="defense", amount=-1), Bonus(value="body", amount=1))
        curse = self.hidden(Condition, "suffered", effects=effects)
        venom = self.hidden(Condition, "inflicted")
        rot = self.hidden(Condition, "worn", effects=effects)
        fang = self.hidden(Weapon, "npc weapon", effects=(Inflict(entry=venom.key),))
        # A gift reveals a weapon, so this one is hidden afterwards and only then named.
        effects = (Modify(value="attack", amount=3), Inflict(entry=rot.key, on="user"))
        save_entry(referee, Weapon(key="heirloom", name="Heirloom", effects=effects))
        for character in self.party[:3]:
            set_condition(referee, character.id, curse.key)
            equip(referee, character.id, grant_item(referee, character.id, "heirloom"))
            add_one_off(referee, character.id, f"Rope{MARKUP}", quantity=2)
        grant_item(referee, "stash", "heirloom")
        save_entry(referee, self.library["heirloom"].replace(hidden=True))
        self.hidden(Weapon, "held", key="heirloom", effects=effects)
        del self.secrets[self.secret("held key")]

        numbers = {"attack": 61, "defense": 43, "damage_cycle": 70, "movement": 40, "vitality": 5}
        self.ogre = Npc(
            name=f"Ogre{MARKUP}",
            weapon=fang.key,
            holds=(self.knack.key,),
            attacks_per_turn=1,
            notes=self.secret("npc notes"),
            **numbers,
        )
        lurker = self.ogre.replace(name=self.secret("hidden npc"), movement=40)
        beast = save_beast(referee, self.ogre.replace(name=self.secret("bestiary")))
        ambush = save_encounter(referee, self.secret("encounter"), {beast: 1})
        ogres = save_encounter(
            referee, self.secret("encounter run"), {save_beast(referee, self.ogre): 1}
        )
        run_encounter(referee, ogres)
        send_beast(referee, save_beast(referee, lurker), hidden=True)
        npcs = list(Scene(referee).foes)
        npcs.sort(key=lambda npc: Scene(referee).foes[npc].seen)  # the hidden one first
        for _ in npcs:  # they are the fastest
            turns.attack(referee, self.lost.id, dice=(1, 2))
        hurt(referee, npcs[0], 3)
        send_beast(referee, save_beast(referee, BANDIT.replace(name="Rat", movement=1)), 2)
        while Scene(referee).fight.acting.id != self.hero.id:
            turns.end_turn(referee)
        for who, whose in ((self.hero.id, "hero"), (npcs[0], "npc")):
            terms = Terms(value="ego", modifier=1, reason=self.secret(f"{whose} roll"))
            roll_test(referee, [who], terms, dice=(3, 4), secret=True)
        call_test(referee, [self.hero.id], Terms(value="body", difficulty=40, situation=MARKUP))
        self.ids |= {
            "who": [self.hero.id, *npcs],
            "npc_id": npcs,
            "beast_id": [beast],
            "encounter_id": [ambush],
            "roll_id": list(self.campaign.rolls.values_list("id", flat=True)),
        }

    def fight_imperially(self):
        referee, lurker = self.referee.member, self.secret("hidden npc")
        fights.add_npcs(referee, lurker, 1, hidden=True)
        ogre = self.campaign.system.npc(
            name=f"Ogre{MARKUP}", holds=(self.knack.key,), notes=self.secret("npc notes")
        )
        beast = save_beast(referee, ogre.replace(name=self.secret("bestiary")))
        self.ids["beast_id"] = [beast]
        self.ids["encounter_id"] = [save_encounter(referee, self.secret("encounter"), {beast: 1})]
        send_beast(referee, save_beast(referee, ogre))
        places = Order.model_validate(self.campaign.fight.state).places
        for place in places[-2:]:
            fights.count_for_npc(referee, place.id, self.secret("npc counter"), 3)
        secretly = checks.Terms(secret=True, faces=(2, 5))
        checks.make_npc_check(referee, places[-2].id, Dice(2, 3), secretly)
        checks.make_check(referee, self.hero.id, "lore", checks.Terms(secret=True))
        calls.set_check(referee, Side([self.hero.id]), Call(skill="athletics"))
        self.ids["roll_id"] = list(self.campaign.rolls.values_list("id", flat=True))
        self.ids["place_id"] = [place.id for place in places]

    def write_notes(self):
        referee, notices = self.referee.member, {}
        for name in ("ana", "bia", "removed"):
            person = getattr(self, name)
            character = person.member.characters.get().id
            for notebook, writer in (
                (notebooks.PRIVATE, person),
                (notebooks.REFEREE, self.referee),
            ):
                text = self.secret(f"{name} {notebook.field}", writer)
                notes.write_notes(writer.member, character, notebook, text, version_of(""))
            notices[character] = self.secret(f"{name} award note", person)
        evening = SessionDetails(date.today(), f"Ambush{MARKUP}", MARKUP)
        self.ids["session_id"] = [end_session(referee, evening, dict.fromkeys(notices, 9), notices)]

    def ask_favours(self, system):
        kind, bia = self.campaign.system.kinds[PICKED[system]], self.bia
        for status in ("proposed", "returned"):
            key, name = (self.secret(f"{status} {part}", bia) for part in ("key", "name"))
            save_entry(bia.member, kind(key=key, name=name))
            self.ids["key"].append(key)
        proposals.send_back(self.referee.member, key, self.secret("returning note", bia))

    def hand_out_keys(self):
        referee = self.referee.member
        for role, person in self.people.items():
            if person.user:
                person.user.email = f"{self.private(f'{role}{self.id}', person)}@example.org"
                person.user.set_password(PASSWORD)
                person.user.save()
                person.client.force_login(person.user)
                person.token = self.private(f"token{person.user.id}")
                token = Token.objects.create(
                    user=person.user, digest=digest(person.token), writes=True
                )
                self.private(token.digest)
                self.private(person.user.password)
        portraits.set_portrait(
            referee, self.hero.id, portraits.thumbnail_of_upload(picture((8, 8)))
        )
        sharing.share(self.ana.member, self.hero.id)
        self.webhook = f"https://discord.com/api/webhooks/1/{self.private('zqwebhookqz')}"
        Webhook.objects.create(campaign_id=self.id, address=self.webhook, language="en")
        invitation = self.campaign.invitations.get_or_create(role="player")[0]
        confirmation = one_use_link(self.bia.user, self.bia.user.email)
        open_tv(referee)
        share_token = selectors.link_to(self.hero).token
        self.ids |= {
            "portrait_id": [self.reload(self.hero).portrait],
            "api_token_id": [token.id],
            "share_token": [self.private(share_token, self.referee, self.ana)],
            "tv_key": [self.private(self.campaign.tv_link.key, self.referee)],
            "invitation_key": [self.private(invitation.key, self.referee)],
            "seat_key": [self.private(make_seat_link(referee, self.spare.player_id))],
            "confirmation_key": [self.private(confirmation.split("/")[-2])],
            "sign_in_key": [self.private(sign_in_link(self.referee.user).split("/")[-2])],
        }

    def private(self, word, *readers):
        """A secret that even the referee may not read, unless named."""
        self.secrets[word.lower()] = set(readers)
        return word
