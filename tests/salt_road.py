"""The homebrew and the characters of the campaign that the tests play."""

from decimal import Decimal

from rules.belongings import Belongings, Item
from rules.effects import Bonus, Forbid, Grant, Inflict, Modify
from rules.fenaria.build import Attributes, Build
from rules.fenaria.entries import Condition, Extension, Species, Weapon
from rules.fenaria.state import State
from rules.fenaria.system import FENARIA
from rules.requirements import AtLeast, Confirmed, Has
from rules.sheets import Pick
from rules.whens import Wielding


def modify(**amounts):
    return tuple(Modify(value=value, amount=amount) for value, amount in amounts.items())


def build(species, spread, *picks, **more):
    """`build("cat", "1/3/5/1", "lie", "tech-savvy:Clocks")`, with Fight/Body/Ego/Luck as bought."""
    fight, body, ego, luck = map(int, spread.split("/"))
    picks = (
        Pick(entry=entry, subject=subject, confirmed=True)
        for entry, _, subject in (pick.partition(":") for pick in picks)
    )
    attributes = Attributes(fight=fight, body=body, ego=ego, luck=luck)
    return Build(species=species, attributes=attributes, picks=tuple(picks), **more)


def equipped(*weapons):
    items = tuple(Item(id=f"item-{key}", entry=key, equipped=True) for key in weapons)
    return State(belongings=Belongings(items=items))


def weapon(key, name, weight, price, effects, **more):
    price = price and Decimal(price)
    return Weapon(key=key, name=name, weight=Decimal(weight), price=price, effects=effects, **more)


ENTRIES = (
    Species(
        key="otter",
        name="Otter",
        effects=(
            *modify(body=1, luck=1, fight=-1),
            Grant(entry="swimming"),
            Forbid(entry="furtive"),
        ),
    ),
    Species(
        key="tortoise",
        name="Tortoise",
        effects=modify(body=3, fight=-1, luck=-1, defense=10, movement=-8),
    ),
    Species(key="lobo", name="Lobo-guará", effects=modify(body=1, luck=1, ego=-1)),
    Extension(
        key="duelist",
        name="Duelist",
        requirements=(AtLeast(value="fight", amount=4),),
        effects=(Modify(value="attack", amount=10, when=(Wielding(kind="blade"),)),),
    ),
    Extension(
        key="herb-lore",
        name="Herb Lore",
        requirements=(AtLeast(value="ego", amount=4), Confirmed(text="a teacher")),
        effects=(Bonus(value="ego", amount=10, situation="herbs"),),
    ),
    Extension(
        key="flame-hand", name="Flame Hand", requirements=(Has(entry="affinities", subject="Fire"),)
    ),
    Extension(
        key="pack-mule",
        name="Pack Mule",
        requirements=(AtLeast(value="body", amount=3),),
        effects=modify(lifting_capacity=20),
    ),
    weapon("facao", "Facão", "0.6", "2.50", modify(attack=5), weapon_kind="Blade"),
    weapon("tower-shield", "Tower shield", "7.5", "4", modify(defense=15, movement=-4)),
    Condition(key="poisoned", name="Poisoned"),
    weapon(
        "needle",
        "Widow's Needle",
        "0.3",
        None,
        (*modify(attack=10), Inflict(entry="poisoned")),
        weapon_kind="blade",
        hidden=True,
    ),
)
LIBRARY = FENARIA.sample_library.including(*ENTRIES)

BRISA = build("otter", "5/2/2/1", "duelist")
CONCEICAO = build("lobo", "4/3/2/1", "duelist")
ILSE = build("cat", "1/3/5/1", "herb-lore")
BRUK = build("tortoise", "2/4/2/2", "pack-mule")
TAM = build("fox", "3/3/3/1", "beauty")


def sheet(build, state=None, xp=0, library=LIBRARY, **house_rules):
    return FENARIA.evaluate(
        build, state or State(), xp, library, FENARIA.house_rules(**house_rules)
    )
