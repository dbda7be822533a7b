"""Homebrew that a referee might write, as records, with somebody to hold it."""

from rules.actions import Action
from rules.belongings import Belongings, Item
from rules.costs import Spend, Uses, UseUp
from rules.durations import Turns, Until
from rules.effects import Bonus, Cannot, ChangeCheck, ChangeDamage, Inflict, Modify
from rules.fenaria.build import Attributes, Build
from rules.fenaria.entries import (
    Armour,
    Companion,
    Condition,
    Consumable,
    CustomValue,
    Extension,
    Resource,
    Spell,
    Weapon,
)
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.npcs import Npc
from rules.fenaria.state import State
from rules.fenaria.system import FENARIA
from rules.imperial import entries as imperial
from rules.imperial.system import IMPERIAL
from rules.outcomes import Damage, Heal, PutOn, Restore, RollAgain
from rules.requirements import Has
from rules.rolls import Against, Opposed, Test
from rules.triggers import Every, On, OnEnding
from rules.whens import Comparison, Switch


def mana(amount):
    return [Spend(resource="mana", amount=amount)]


def spell(key, name, **action):
    return Spell(key=key, name=name, actions=[Action(**action)])


def item(key, name, **action):
    return Consumable(key=key, name=name, actions=[Action(costs=[UseUp()], **action)])


FENARIA_CASES = (
    Resource(key="mana", name="Mana", maximum="{ego} * 3"),
    spell(
        "fire-bolt",
        "Fire Bolt",
        costs=mana(4),
        aim="one",
        roll=Against(value="{ego} * 5", theirs="defense"),
        outcomes=[Damage(amount="{margin}", kind="fire")],
    ).replace(requirements=[Has(entry="affinities", subject="fire")]),
    spell(
        "mending-water",
        "Mending Water",
        costs=mana(3),
        aim="one",
        roll=Test(value="{ego}", difficulty=35),
        outcomes=[Heal(amount="{margin}")],
    ),
    spell("stone-skin", "Stone Skin", costs=mana(3), aim="one", outcomes=[PutOn(entry="stony")]),
    Condition(
        key="stony",
        name="Stony",
        lasts=[Turns(amount=3)],
        effects=[Modify(value="defense", amount=15)],
    ),
    spell(
        "sleep",
        "Sleep",
        costs=mana(5),
        aim="one",
        roll=Opposed(value="{ego}", theirs="{ego}"),
        outcomes=[PutOn(entry="asleep")],
    ),
    Condition(
        key="asleep",
        name="Asleep",
        lasts=[Until(event="hurt")],
        effects=[Modify(value="defense", how="at_most", amount=0), Cannot(what="act")],
    ),
    Extension(
        key="battle-cry",
        name="Battle Cry",
        actions=[Action(aim="allies", outcomes=[PutOn(entry="roused")])],
    ),
    Condition(
        key="roused",
        name="Roused",
        lasts=[Turns(amount=3)],
        effects=[Modify(value="attack", amount=5)],
    ),
    Extension(
        key="lucky-star",
        name="Lucky Star",
        actions=[Action(takes="nothing", costs=[Uses(per="session")], outcomes=[RollAgain()])],
    ),
    Extension(
        key="tough-hide",
        name="Tough Hide",
        effects=[ChangeDamage(side="taken", amount=-3, hits_only=True)],
    ),
    Extension(
        key="backstab",
        name="Backstab",
        effects=[ChangeDamage(side="dealt", amount=15, when=[Switch(name="unaware target")])],
    ),
    Extension(
        key="badger",
        name="Badger",
        effects=[
            Modify(
                value="attack",
                amount=10,
                when=[Comparison(left="{damage}", sign="gt", right="{damage_cycle}")],
            )
        ],
    ),
    Extension(
        key="bat", name="Bat", effects=[Bonus(amount=-10, when=[Switch(name="bright daylight")])]
    ),
    Extension(
        key="tortoise",
        name="Tortoise",
        effects=[Modify(value="movement", how="multiply", amount="½")],
    ),
    Armour(
        key="chain-mail",
        name="Chain mail",
        effects=[Modify(value="defense", amount=15), Modify(value="movement", amount=-4)],
    ),
    Extension(
        key="salamander",
        name="Salamander",
        effects=[ChangeDamage(side="taken", kind="fire", how="multiply", amount="½")],
    ),
    Consumable(key="bolt", name="Bolt"),
    Weapon(
        key="crossbow",
        name="Crossbow",
        costs=[UseUp(entry="bolt")],
        effects=[
            Modify(value="attack", amount=15),
            Modify(value="attacks_per_turn", how="at_most", amount=1),
        ],
    ),
    Condition(
        key="venom",
        name="Venom",
        lasts=[Turns(amount=4)],
        ends_on=Test(value="{body}", difficulty=40),
        actions=[Action(trigger=Every(period="turn"), outcomes=[Damage(amount=5)])],
    ),
    Weapon(key="viper-dagger", name="Viper dagger", effects=[Inflict(entry="venom")]),
    Weapon(
        key="leech-blade",
        name="Leech blade",
        actions=[Action(trigger=On(event="hit"), outcomes=[Heal(amount="{damage_dealt} / 4")])],
    ),
    item("healing-draught", "Healing draught", aim="one", outcomes=[Heal(amount="2d6 + 10")]),
    item(
        "fire-flask", "Fire flask", aim="several", outcomes=[Damage(amount="2d6 + 5", kind="fire")]
    ),
    item("ox-blood-tonic", "Ox-blood tonic", outcomes=[PutOn(entry="ox-blooded")]),
    Condition(
        key="ox-blooded",
        name="Ox-blooded",
        lasts=[Until(event="fight")],
        effects=[Modify(value="body", amount=3)],
        actions=[Action(trigger=OnEnding(), outcomes=[Damage(amount=10)])],
    ),
    Condition(
        key="marsh-fever",
        name="Marsh fever",
        lasts=[Until(event="healed")],
        actions=[Action(trigger=Every(period="day"), outcomes=[Damage(amount=8)])],
    ),
    CustomValue(key="sanity", name="Sanity", formula="{ego} * 5 + {luck}", tested=True),
    Companion(
        key="riding-beetle",
        name="Riding beetle",
        serves="mount",
        effects=[
            Modify(value="movement", how="set", amount=24),
            Modify(value="lifting_capacity", amount=150),
        ],
    ),
    Companion(key="hawk", name="Hawk", attack=15, defense=25, movement=30),
)

IMPERIAL_CASES = (
    imperial.Resource(key="health", name="Health", maximum="{fortitude} * 3", absorbs="last"),
    imperial.Spell(
        key="knit-flesh",
        name="Knit Flesh",
        pool="divine",
        cost=4,
        skill="heal",
        needed=2,
        actions=[Action(aim="one", outcomes=[Restore(resource="health", amount="1 + {margin}")])],
    ),
    imperial.Condition(
        key="dazed",
        name="Dazed",
        lasts=[Until(event="roll")],
        effects=[ChangeCheck(part="dice", amount=-1)],
    ),
)

LIBRARY = FENARIA.sample_library.including(*FENARIA_CASES)
IMPERIAL_LIBRARY = IMPERIAL.sample_library.including(*IMPERIAL_CASES)
BANDIT = Npc(name="Bandit", attack=10, defense=20, damage_cycle=20, movement=8, vitality=4, ego=2)


def wren(*holds, points=(1, 2, 9, 2), also=(), house_rules=None, **state):
    """Her sheet, with gear in hand, conditions on, and anything else given by the referee."""
    library = LIBRARY.including(*also)
    entries = [library[key] for key in holds]
    items = [Item(id=e.key, entry=e.key, equipped=True) for e in entries if e.role == "gear"]
    build = Build(
        species="human",
        attributes=Attributes(**dict(zip(Attributes.model_fields, points, strict=True))),
        given=[each.key for each in entries if each.role == "picked"],
    )
    conditions = [each.key for each in entries if each.role == "condition"]
    state = State(belongings=Belongings(items=items), conditions=conditions, **state)
    return FENARIA.evaluate(build, state, 0, library, house_rules or HouseRules())
