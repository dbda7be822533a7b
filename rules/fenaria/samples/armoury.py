"""The book lists no weapons, so these are ours."""

from decimal import Decimal

from rules.effects import Modify
from rules.fenaria.entries import Weapon
from rules.messages import translatable as _

ARMOURY = (
    Weapon(
        key="knife",
        name=_("Knife"),
        source="ours",
        weapon_kind="blade",
        effects=(Modify(value="attack", amount=3),),
        weight=Decimal("0.3"),
        price=Decimal("1"),
    ),
    Weapon(
        key="quarterstaff",
        name=_("Quarterstaff"),
        source="ours",
        weapon_kind="club",
        effects=(Modify(value="attack", amount=2), Modify(value="defense", amount=3)),
        weight=Decimal("1.8"),
        price=Decimal("1.50"),
    ),
    Weapon(
        key="cudgel",
        name=_("Cudgel"),
        source="ours",
        weapon_kind="club",
        effects=(Modify(value="attack", amount=4),),
        weight=Decimal("1.5"),
        price=Decimal("2"),
    ),
    Weapon(
        key="boar-spear",
        name=_("Boar spear"),
        source="ours",
        weapon_kind="polearm",
        effects=(Modify(value="attack", amount=8),),
        weight=Decimal("2.5"),
        price=Decimal("6"),
    ),
    Weapon(
        key="hunting-bow",
        name=_("Hunting bow"),
        source="ours",
        weapon_kind="bow",
        effects=(Modify(value="attack", amount=6),),
        weight=Decimal("1"),
        price=Decimal("5"),
    ),
    Weapon(
        key="buckler",
        name=_("Buckler"),
        source="ours",
        effects=(Modify(value="defense", amount=5),),
        weight=Decimal("1.2"),
        price=Decimal("3"),
    ),
    Weapon(
        key="mail-shirt",
        name=_("Mail shirt"),
        source="ours",
        effects=(Modify(value="defense", amount=12), Modify(value="movement", amount=-2)),
        weight=Decimal("10"),
        price=Decimal("15"),
    ),
)
