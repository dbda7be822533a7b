"""The Drowned Bell, the Imperial sample campaign."""

from decimal import Decimal

from campaigns.core.wording import render_message
from campaigns.library.cache import library_of
from campaigns.models import Member
from campaigns.table.services.bestiary import run_encounter, save_beast, save_encounter, send_beast
from campaigns.table.sides import Side
from characters.gear.services.items import add_one_off, buy, grant_item
from characters.models import Character
from fenaria.demo.cast import Evening, Hero, Script
from fenaria.games.imperial.demo_world import WORLD
from fenaria.games.imperial.services import calls, checks, magic, tallies
from fenaria.games.imperial.services.checks import Terms
from rules.effects import Modify
from rules.imperial.build import Build
from rules.imperial.checks import Call
from rules.imperial.entries import Blessing, Consumable, Profession, Spell
from rules.imperial.house_rules import HouseRules
from rules.imperial.magic import Casting
from rules.imperial.npcs import Npc
from rules.imperial.state import Drain
from rules.imperial.values import ATTRIBUTES
from rules.library import Entry
from rules.messages import Message
from rules.messages import translatable as _
from rules.requirements import AtLeast
from rules.sheets import Pick


def scores(*attributes: int, **skills: int) -> dict[str, int]:
    return dict(zip(ATTRIBUTES, attributes, strict=True)) | skills


def picks(*keys: str) -> tuple[Pick, ...]:
    return tuple(Pick(entry=key) for key in keys)


def homebrew() -> tuple[Entry, ...]:
    return (
        Profession(
            key="wreck-diver",
            name=_("Wreck Diver"),
            emblem="pool-dive",
            description=_("What the sea took, you sell back."),
            effects=(Modify(value="swim", amount=2), Modify(value="appraise", amount=2)),
        ),
        Blessing(
            key="tide-born",
            name=_("Tide-born"),
            emblem="waves",
            description=_("The spirits of the shore know your name."),
            cost=3,
            requirements=(AtLeast(value="swim", amount=2),),
            effects=(Modify(value="spirit", amount=6),),
        ),
        Spell(
            key="still-the-water",
            name=_("Still the Water"),
            emblem="water-drop",
            description=_("A stone's throw of sea lies flat until you speak again."),
            pool="spirit",
            cost=9,
            skill="commune",
            needed=2,
            drain="fortitude",
            drain_lasts=_("until the tide turns"),
        ),
    )


HEROES = (
    Hero(
        "Wren",
        "Ana",
        Build(
            race="fae",
            parent_spirit="reed-spirit",
            nationality="prynn",
            primary="physician",
            secondary="scholar",
            hobby="fiddling",
            scores=scores(3, 1, 3, 4, 3, 4, 3, 3, 3, heal=2, commune=3, concentration=3, empathy=3),
            picks=picks("tide-born", "keen-eyes", "knit-flesh", "still-the-water", "spark"),
        ),
        Message("A reed that wanted to see where the river went."),
    ),
    Hero(
        "Basalt",
        "Bia",
        Build(
            race="stonekin",
            nationality="enherjer",
            primary="soldier",
            hobby="whittling",
            scores=scores(4, 3, 4, 2, 4, 3, 2, 3, 2, athletics=4, melee=3, commune=2, craft=3),
            picks=picks("ask-the-land", "hand-signs"),
        ),
        Message("Carved to hold up a harbour wall. The wall is gone."),
    ),
    Hero(
        "Ploom",
        "Caio",
        Build(
            race="rruk",
            nationality="downtrodden-isle",
            primary="wreck-diver",
            secondary="thief",
            scores=scores(2, 5, 4, 2, 3, 2, 3, 4, 2, swim=4, larceny=3, sneak=3, haggle=3),
            picks=picks("silver-tongue", "hunted", "keen-eyes", "trade-speech"),
        ),
        Message("He found the bell first, and has sold it three times since."),
    ),
    Hero(
        "Isaura",
        "Davi",
        Build(
            race="human",
            nationality="phoenicia",
            primary="merchant",
            secondary="sailor",
            hobby="gossip",
            scores=scores(2, 2, 3, 3, 3, 3, 4, 4, 3, politics=3, law=3, sail=2, concentration=3),
            picks=picks("deep-well", "friend-at-court", "unseen-blow"),
        ),
        Message("She owns the boat, and mentions it often."),
    ),
)

KITS = (
    {"dagger": 1, "bandages": 3},
    {"mace": 1, "kite-shield": 1},
    {"short-bow": 1, "arrow": 12},
    {"sword": 1, "leather-jerkin": 1},
)

EVENINGS = (
    Evening(
        Message("A Bell at Low Tide"),
        Message("The whole harbour heard it ring. Ploom swore that he had never seen it before."),
    ),
    Evening(
        Message("The Harbourmaster's Papers"),
        Message("Isaura talked, Ploom borrowed the seal, and Basalt stood in the doorway."),
    ),
    Evening(
        Message("Under the Wall"),
        Message("Wren stilled the water. The steps beneath it had been swept that morning."),
    ),
)


def equip(referee: Member, party: list[Character]) -> None:
    campaign = referee.campaign
    campaign.house = HouseRules(skill_ranks=30, attribute_price=15, skill_price=5).to_json()
    campaign.save(update_fields=["house"])
    campaign.changed_in(campaign)
    for character, kit in zip(party, KITS, strict=False):
        for key, quantity in kit.items():
            equips = not isinstance(library_of(campaign)[key], Consumable)
            buy(referee, character.id, key, quantity, equip=equips)
        add_one_off(referee, character.id, render_message(Message("Rope")))
        add_one_off(referee, character.id, render_message(Message("Pinch of sea salt")), quantity=4)
    grant_item(referee, "stash", "bandages", 2)
    add_one_off(referee, "stash", render_message(Message("The bell's clapper")), Decimal(9))


def play(referee: Member, party: list[Character]) -> None:
    """A fight on the quay, just begun."""
    smuggler = Npc(
        name=render_message(Message("Smuggler")),
        emblem="robber",
        scores={"dexterity": 4, "melee": 3, "sneak": 3},
        holds=("dagger",),
    )
    ringer = Npc(
        name=render_message(Message("The Bell-ringer")),
        emblem="ghost",
        scores={"strength": 5, "fortitude": 6, "melee": 4},
        holds=("mace", "mail-hauberk"),
    )
    quay = render_message(Message("Trouble on the quay"))
    run_encounter(referee, save_encounter(referee, quay, {save_beast(referee, smuggler): 2}))
    send_beast(referee, save_beast(referee, ringer), hidden=True)
    calls.set_check(referee, Side(), Call(skill="perception_skill", difficulty=2), "roll")
    for first in party[:1]:
        checks.make_check(referee, first.id, "commune", Terms(difficulty=4, needed=2))
        name = render_message(Message("A wall of spray"))
        drain = Drain(name=name, score="presence", amount=1, energy=3)
        magic.spend(referee, first.id, Casting(name=name, pool="spirit", cost=12, chosen=drain))
    for second in party[1:2]:
        tallies.count(referee, second.id, render_message(Message("Favours owed")), 2)


SCRIPT = Script(
    name=Message("The Drowned Bell"),
    pitch=Message("It sank a hundred years ago, and last night it rang."),
    emblem="ringing-bell",
    colour="sky",
    homebrew=homebrew,
    heroes=HEROES,
    world=WORLD,
    evenings=EVENINGS,
    equip=equip,
    play=play,
)
