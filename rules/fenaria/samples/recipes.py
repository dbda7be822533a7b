"""What a referee can start an entry from, and somebody to try it on."""

from decimal import Decimal

from rules.actions import Action
from rules.costs import Uses, UseUp
from rules.durations import Until
from rules.effects import Bonus, Modify
from rules.fenaria.entries import Armour, Companion, Condition, Consumable, Extension, Spell, Weapon
from rules.fenaria.npcs import Npc
from rules.fenaria.samples.apothecary import APOTHECARY, USED_UP
from rules.fenaria.samples.elements import ELEMENTAL_MAGIC, WILL_AGAINST_WILL, mana
from rules.messages import translatable as _
from rules.outcomes import Damage, Heal, PutOn, RollAgain
from rules.packs import Recipe, by_key
from rules.rolls import Against, Resisted, Test

STAND_IN = Npc(
    name=_("An ordinary foe"),
    attack=10,
    defense=20,
    damage_cycle=20,
    movement=8,
    vitality=4,
    body=2,
    ego=2,
    luck=2,
)
MANA = ELEMENTAL_MAGIC["mana"]

RECIPES = by_key(
    Recipe(
        Spell(
            key="attack-spell",
            name=_("Fire Bolt"),
            emblem="fireball",
            actions=(
                Action(
                    costs=mana(4),
                    aim="one",
                    roll=Against(value="{ego} * 5", theirs="defense"),
                    outcomes=(Damage(amount="{margin}"),),
                ),
            ),
        ),
        (MANA,),
    ),
    Recipe(
        Spell(
            key="healing",
            name=_("Mending Water"),
            emblem="healing",
            actions=(
                Action(
                    costs=mana(3),
                    aim="one",
                    roll=Test(value="{ego}", difficulty=35),
                    outcomes=(Heal(amount="{margin}"),),
                ),
            ),
        ),
        (MANA,),
    ),
    Recipe(
        ELEMENTAL_MAGIC["stone-skin"].replace(key="buff", emblem="magic-shield", requirements=()),
        (MANA, ELEMENTAL_MAGIC["stony"].replace(name=_("Stone Skin"), emblem="magic-shield")),
    ),
    Recipe(
        Spell(
            key="curse",
            name=_("Evil Eye"),
            emblem="cursed-star",
            actions=(
                Action(
                    costs=mana(4),
                    aim="one",
                    roll=WILL_AGAINST_WILL,
                    outcomes=(PutOn(entry="cursed"),),
                ),
            ),
        ),
        (
            MANA,
            Condition(
                key="cursed",
                name=_("Evil Eye"),
                emblem="cursed-star",
                lasts=(Until(event="rest"),),
                effects=(Bonus(amount=-10),),
            ),
        ),
    ),
    Recipe(APOTHECARY["healing-draught"].replace(key="potion")),
    Recipe(
        Consumable(
            key="poison",
            name=_("Venom"),
            emblem="poison-bottle",
            weight=Decimal("0.1"),
            price=Decimal(5),
            actions=(
                Action(
                    costs=USED_UP,
                    aim="one",
                    roll=Resisted(theirs="{body}", difficulty=40),
                    outcomes=(PutOn(entry="venom"),),
                ),
            ),
        ),
        (APOTHECARY["venom"].replace(emblem="poison-bottle"),),
    ),
    Recipe(APOTHECARY["fire-flask"].replace(key="thrown-flask")),
    Recipe(
        Weapon(
            key="ammunition",
            name=_("Crossbow"),
            emblem="crossbow",
            weapon_kind="bow",
            weight=Decimal(3),
            price=Decimal(12),
            costs=(UseUp(entry="bolt"),),
            effects=(
                Modify(value="attack", amount=15),
                Modify(value="attacks_per_turn", how="at_most", amount=1),
            ),
        ),
        (Consumable(key="bolt", name=_("Bolt"), weight=Decimal("0.1"), price=Decimal("0.1")),),
    ),
    Recipe(
        Armour(
            key="armour",
            name=_("Chain mail"),
            emblem="chain-mail",
            weight=Decimal(12),
            price=Decimal(20),
            effects=(Modify(value="defense", amount=15), Modify(value="movement", amount=-4)),
        )
    ),
    Recipe(
        Extension(
            key="talent",
            name=_("Lucky Star"),
            emblem="shamrock",
            actions=(Action(takes="nothing", costs=(Uses(),), outcomes=(RollAgain(),)),),
        )
    ),
    Recipe(
        Companion(
            key="pet", name=_("Hawk"), emblem="eagle-head", attack=15, defense=25, movement=30
        )
    ),
    Recipe(
        Companion(
            key="mount",
            name=_("Riding beetle"),
            emblem="saddle",
            serves="mount",
            damage_cycle=40,
            movement=24,
            vitality=5,
            body=4,
            effects=(
                Modify(value="movement", how="set", amount=24),
                Modify(value="lifting_capacity", amount=150),
            ),
        )
    ),
)
