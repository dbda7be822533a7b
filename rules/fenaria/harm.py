"""The Damage Meter: what fills it, what empties it, and the Vitality tests that it calls for."""

from decimal import Decimal
from typing import TypeVar

from rules.fenaria.house_rules import HouseRules
from rules.fenaria.rolls import Outcome
from rules.fenaria.state import MOST_DAMAGE, Standing, Wounds
from rules.messages import Message

W = TypeVar("W", bound=Wounds)

MOST_TESTS = 50  # owed at once
STANDINGS: dict[Standing, Message] = {
    "up": Message("up"),
    "fainted": Message("fainted"),
    "helpless": Message("helpless"),
    "dying": Message("dying"),
    "dead": Message("dead"),
}


def hurt(wounds: Wounds, amount: int, cycle: int, *, tested: bool = True) -> Wounds:
    """When as many tests are owed as can be, the newest takes the place of the one before."""
    meter = min(MOST_DAMAGE, wounds.damage + amount)
    if amount and meter > cycle and wounds.standing == "up" and tested:
        owed = (*wounds.vitality_tests[: MOST_TESTS - 1], meter - cycle)
        return wounds.replace(damage=meter, vitality_tests=owed)
    return wounds.replace(damage=meter)


def heal(wounds: Wounds, amount: int) -> Wounds:
    """Any drop wakes the fallen. Vitality tests stay owed, and the dying stay dying."""
    meter = max(0, wounds.damage - amount)
    if meter == wounds.damage or wounds.standing == "dead":
        return wounds
    return wounds.replace(damage=meter, standing="dying" if wounds.standing == "dying" else "up")


def rest(wounds: Wounds, body: int, house_rules: HouseRules) -> Wounds:
    return heal(wounds, wounds.damage - wounds.damage // house_rules.rest_divisor(body))


def overload_damage(overload: Decimal, seconds: int) -> int:
    return int(overload * seconds)


def stand(wounds: W, standing: Standing) -> W:
    """Set the standing, which cancels every Vitality test still owed. The fallen owe no other."""
    ending_tests = wounds.ending_tests if standing == "up" else ()
    return wounds.replace(
        standing=standing, vitality_tests=(), vitality_tied=False, ending_tests=ending_tests
    )


def settle_vitality(wounds: Wounds, outcome: Outcome) -> Wounds:
    if outcome == "failure":
        return stand(wounds, "fainted")
    if outcome == "tie":
        return wounds.replace(vitality_tied=True)
    return wounds.replace(vitality_tests=wounds.vitality_tests[1:], vitality_tied=False)
