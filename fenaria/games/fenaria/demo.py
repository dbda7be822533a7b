"""Salt Road, the Fenária sample campaign."""

from decimal import Decimal

from campaigns.core.wording import render_message
from campaigns.library.services.entries import save_entry
from campaigns.models import Member
from campaigns.rows import new_id
from campaigns.table.selectors import beasts_of
from campaigns.table.services.attendance import set_here
from campaigns.table.services.bestiary import save_beast, save_encounter
from campaigns.table.services.moves import hurt
from campaigns.table.sides import Side
from characters.companions.services import give_companion
from characters.gear.services.items import add_one_off, buy, grant_item
from characters.gear.services.money import split_loot
from characters.models import Character
from fenaria.demo.cast import Evening, Hero, Script
from fenaria.games.fenaria.demo_world import WORLD
from fenaria.games.fenaria.levels.services import level_up
from fenaria.games.fenaria.rolls.services import roll_test, set_test
from rules.effects import Bonus, Forbid, Grant, Inflict, Modify
from rules.fenaria.attempts import Terms
from rules.fenaria.build import Attributes, Build
from rules.fenaria.entries import Companion, Condition, Extension, Species, Weapon
from rules.fenaria.npcs import Npc
from rules.library import Entry
from rules.messages import Message
from rules.messages import translatable as _
from rules.requirements import AtLeast, Confirmed
from rules.sheets import Pick
from rules.whens import Wielding


def changes(**amounts: int) -> tuple[Modify, ...]:
    return tuple(Modify(value=value, amount=amount) for value, amount in amounts.items())


def built(species: str, spread: tuple[int, int, int, int], pick: str, *temper: str) -> Build:
    fight, body, ego, luck = spread
    return Build(
        species=species,
        attributes=Attributes(fight=fight, body=body, ego=ego, luck=luck),
        picks=(Pick(entry=pick, confirmed=True),),
        temperaments=temper,
    )


def homebrew() -> tuple[Entry, ...]:
    return (
        Species(
            key="otter",
            name=_("Otter"),
            emblem="beaver",
            description=_("River folk, never dry and never still."),
            effects=(
                *changes(body=1, luck=1, fight=-1),
                Grant(entry="swimming"),
                Forbid(entry="furtive"),
            ),
        ),
        Species(
            key="tortoise",
            name=_("Tortoise"),
            emblem="tortoise",
            description=_("They carry their walls with them, and arrive when they arrive."),
            effects=changes(body=3, fight=-1, luck=-1, defense=10, movement=-8),
        ),
        Extension(
            key="duelist",
            name=_("Duelist"),
            emblem="fencer",
            description=_("You learned the blade from someone who hated to lose."),
            requirements=(AtLeast(value="fight", amount=4),),
            effects=(Modify(value="attack", amount=10, when=(Wielding(kind="blade"),)),),
        ),
        Extension(
            key="herb-lore",
            name=_("Herb Lore"),
            emblem="herbs-bundle",
            description=_("You know which root feeds and which one kills."),
            requirements=(AtLeast(value="ego", amount=4), Confirmed(text=_("a teacher"))),
            effects=(Bonus(value="ego", amount=10, situation=render_message(Message("herbs"))),),
        ),
        Extension(
            key="pack-mule",
            name=_("Pack Mule"),
            emblem="knapsack",
            description=_("Somehow, everything ends up on your back."),
            requirements=(AtLeast(value="body", amount=3),),
            effects=changes(lifting_capacity=20),
        ),
        Weapon(
            key="facao",
            name="Facão",
            emblem="machete",
            weapon_kind="blade",
            effects=changes(attack=5),
            weight=Decimal("0.6"),
            price=Decimal("2.50"),
        ),
        Condition(
            key="poisoned", name=_("Poisoned"), description=_("Cold sweat and a slow tongue.")
        ),
        Weapon(
            key="widows-needle",
            name=_("Widow's Needle"),
            emblem="stiletto",
            weapon_kind="blade",
            effects=(*changes(attack=10), Inflict(entry="poisoned")),
            weight=Decimal("0.3"),
            hidden=True,
        ),
        Companion(
            key="hawk",
            name=_("Hawk"),
            emblem="eagle-head",
            description=_("It comes when it is called, if it was coming anyway."),
            attack=15,
            defense=25,
            movement=14,
        ),
        Companion(
            key="riding-beetle",
            name=_("Riding beetle"),
            emblem="scarab-beetle",
            description=_("It eats salt, and is paid in it."),
            serves="mount",
            defense=30,
            damage_cycle=40,
            movement=24,
            effects=(
                Modify(value="movement", how="set", amount=24),
                *changes(lifting_capacity=150),
            ),
        ),
    )


HEROES = (
    Hero(
        "Brisa",
        "Ana",
        built("otter", (5, 2, 2, 1), "duelist", "sanguine", "choleric"),
        Message("A ferryman's daughter, who left with his best blade and no note."),
    ),
    Hero(
        "Ilse",
        "Bia",
        built("cat", (1, 3, 5, 1), "affinities", "melancholic").replace(
            picks=(
                Pick(entry="affinities", subject="fire", confirmed=True),
                Pick(entry="fire-bolt"),
            ),
            given=("herb-lore",),
        ),
        Message("She keeps a list of every plant on the road, and a shorter one of friends."),
    ),
    Hero(
        "Bruk",
        "Caio",
        built("tortoise", (2, 4, 2, 2), "pack-mule", "phlegmatic"),
        Message("Forty years a salt carrier. He has heard your plan before."),
    ),
    Hero(
        "Tam",
        "Davi",
        built("fox", (3, 3, 3, 1), "beauty", "sanguine"),
        Message("Wanted in two towns, and welcome in both."),
    ),
)

EVENINGS = (
    Evening(
        Message("The Toll Gate"),
        Message("The gate was shut, so Brisa swam around it. Bruk paid the toll anyway."),
    ),
    Evening(
        Message("Bandits at the Salt Pans"),
        Message("Four bandits and a captain with a very thin sword. The captain got away."),
    ),
    Evening(
        Message("The Ferry"),
        Message("Tam talked the party aboard. Halfway over, Ilse recognised the cargo."),
    ),
)


def equip(referee: Member, party: list[Character]) -> None:
    for character, weapon in zip(
        party, ("facao", "quarterstaff", "buckler", "knife"), strict=False
    ):
        buy(referee, character.id, weapon, equip=True)
    for character in party[:1]:
        grant_item(referee, character.id, "healing-draught", 2)
    companions = (("riding-beetle", "Tambor"), ("hawk", "Pip"))
    for character, (kind, name) in zip(party[2:], companions, strict=False):
        give_companion(referee, character.id, kind, name)
    grant_item(referee, "stash", "antidote")
    grant_item(referee, "stash", "fire-flask", 2)
    add_one_off(referee, "stash", render_message(Message("Sack of salt")), Decimal(12), 3)
    bandit = Npc(
        name=render_message(Message("Bandit")),
        emblem="bandit",
        attack=10,
        defense=20,
        damage_cycle=20,
        movement=8,
        vitality=3,
        body=2,
        ego=1,
        luck=1,
    )
    captain = Npc(
        name=render_message(Message("Captain")),
        emblem="pirate-captain",
        attack=35,
        defense=45,
        damage_cycle=40,
        movement=16,
        vitality=8,
        body=4,
        ego=4,
        luck=3,
        weapon="widows-needle",
        holds=("smoke-pellet",),
    )
    ambush = {save_beast(referee, captain): 1, save_beast(referee, bandit): 4}
    save_encounter(referee, render_message(Message("The captain returns")), ambush)


def chase(referee: Member, party: list[Character]) -> None:
    """Two bandits run after the party. The last player comes late, and misses it."""
    latecomers = party[1:][-1:]
    for character in latecomers:
        set_here(referee, character.id, here=False)
    bandit = min((each.npc for each in beasts_of(referee.campaign)), key=lambda npc: npc.attack)
    running = Terms(value="body", situation=render_message(Message("the chase")))
    set_test(referee, Side(), running, "roll", against=Side(lineup=[(bandit, 2)]))
    for character in latecomers:
        set_here(referee, character.id, here=True)


def play(referee: Member, party: list[Character]) -> None:
    split_loot(referee, Decimal(10 * len(party)) / 4, [character.id for character in party])
    # The first character's level-up is left waiting, for the visitor to try.
    for character in party[1:]:
        if character.sheet.can_advance:
            level_up(referee, character.id, Attributes(fight=1, body=1, ego=2, luck=0))
    proposer = party[-1].player
    assert proposer is not None
    save_entry(proposer, Species(key=new_id(), name="Lobo-guará", effects=changes(body=2, fight=1)))
    chase(referee, party)
    hero = party[0].id
    roll_test(
        referee, [hero], Terms(value="body", difficulty=43, situation="swimming"), dice=(2, 5)
    )
    hurt(referee, hero, 12)


SCRIPT = Script(
    name=Message("Salt Road"),
    pitch=Message("Four strays, one wagon, and a cargo nobody will name."),
    emblem="old-wagon",
    homebrew=homebrew,
    heroes=HEROES,
    world=WORLD,
    evenings=EVENINGS,
    equip=equip,
    play=play,
)
