"""Twenty rules for salvage crews in space, entered through the forms and then played.

Each docstring is the rule as first written, in the book's terms. Fourteen run fully. The last
six run in part, and say what is left to the table. `PROOF=full` runs them all.
"""

from functools import partial

import pytest

from rules.fenaria.attempts import Terms, attempt
from rules.fenaria.state import Wounds
from rules.messages import Refusal
from rules.vitals import Owned
from tests.homebrew.entering import COSTS, DAMAGE, HEAL, ONE, PUT_ON, TURNS, UNTIL, USES_UP
from tests.proof.calls import FULL
from tests.rules.cases import wren
from tests.rules.table.playing import attack, end_turn, lines, seat, sturdy, use
from tests.writing import begin, named

RAISE, LOWER, TAKE_OFF = "Raise a resource", "Lower a resource", "Take off a condition"
RESISTS, AGAINST = "The target tests to resist", "Against a target's value, as an attack"
AN_ATTACK = {"Takes": "one of the turn's attacks"}
slow = pytest.mark.skipif(not FULL, reason="PROOF=full runs it")


class Ship:
    def __init__(self, table):
        self.table, self.write = table, partial(begin, table.referee, table)

    def __getitem__(self, name):
        return named(self.table, name).key

    def sheet(self, *holds, **more):
        own = [entry for entry in self.table.library.values() if entry.source == "homebrew"]
        return wren(*map(self.__getitem__, holds), also=own, **more)


@pytest.fixture
def ship(table):
    return Ship(table)


def comparing(left, sign, right):
    return {"This amount": left, "Comparison": sign, "That amount": right}


def resisting(value, difficulty):
    return {"Added to their dice": value, "Difficulty": difficulty}


def test_laser_pistol(ship):
    """Attack +10. A shot takes one of its two charges; changing the cell takes the turn."""
    pistol = ship.write("weapon", "Laser pistol")
    pistol.effect("Attack + or −…", {"By": 10})
    cost = pistol.add("Add a cost to its attacks…", COSTS)
    cost.new("Resource", "Resource", "Charge").set({"Maximum": 0}).at("returns-0").set(
        {"Remove": True}
    )
    pistol.effect("Charge + or −…", {"By": 2})
    reload = pistol.does(RAISE, {"Resource": "Charge", "Amount": "maximum Charge"})
    reload.action.line(USES_UP).new("Item", "Item", "Power cell").save()

    table, crew, foe = seat(ship.sheet("Laser pistol", "Power cell"), sturdy(), fight=True)
    for _ in range(2):
        attack(table, foe, "2 5")
        end_turn(table)
    with pytest.raises(Refusal, match="Needs 1 Charge"):
        attack(table, foe, "2 5")
    use(table, crew, ship["Laser pistol"])
    assert (foe.wounds.damage, crew.bearer.left(ship["Charge"]), table.acting) == (40, 2, foe)


@slow
def test_deflector_belt(ship):
    """Soaks 15 energy damage, and gets 5 back as each of your turns begins."""
    outcome = ship.write("armour", "Deflector belt").does(RAISE, {"Amount": 5})
    screen = outcome.new("Resource", "Resource", "Screen").set({"Maximum": 0})
    screen.set({"Absorbs damage": "Yes, before other resources, as a ward does"})
    screen.set({"Kind of damage": "energy"})
    outcome.action.line("At the start of a turn")
    outcome.top.effect("Screen + or −…", {"By": 15}).save()

    table, crew, _ = seat(ship.sheet("Deflector belt"), sturdy(), fight=True)
    table.hurt(crew, 18, kind="Energy")
    end_turn(table, 2)
    table.hurt(crew, 4)
    assert (crew.wounds.damage, crew.bearer.left(ship["Screen"])) == (7, 5)


def test_stun_baton(ship):
    """Whoever it hits tests Body at 45, or loses their next turn."""
    outcome = ship.write("weapon", "Stun baton").does(PUT_ON)
    stunned = outcome.new("Condition", "Condition", "Stunned")
    stunned.lasts(TURNS, {"Turns": 1})
    stunned.effect("Cannot do something")
    outcome.action.set(ONE).line("On a hit")
    outcome.action.line(RESISTS, resisting("Body", 45)).save()

    table, crew, foe = seat(ship.sheet("Stun baton"), sturdy(), fight=True, throw=lambda *_: (1, 2))
    attack(table, foe, "2 5")
    assert (table.acting, table.fight.round, foe.wounds.conditions) == (crew, 2, ())


@slow
def test_frag_grenade(ship):
    """4d6 to everyone near, or half to whoever passes a Luck test at 40."""
    action = ship.write("item", "Grenade").does(DAMAGE, {"Amount": "4d6"}).action
    action.set({"Aims at": "several targets"}).line(RESISTS, resisting("Luck", 40))
    action.line(DAMAGE, {"When": "On a failure", "Amount": "4d6 ÷ 2"})
    action.line(USES_UP).save()

    foes = (sturdy(), sturdy(luck=20))
    table, crew, *foes = seat(ship.sheet("Grenade"), *foes, throw=lambda n, _: (3,) * n)
    use(table, crew, ship["Grenade"], *foes)
    assert [foe.wounds.damage for foe in foes] == [12, 6]


def test_combat_stim(ship):
    """One more attack for three turns. Then you crash: −10 on everything for an hour."""
    outcome = ship.write("item", "Stim").does(PUT_ON)
    outcome.action.set({"Takes": "no time"}).line(USES_UP)
    rush = outcome.new("Condition", "Condition", "Rush")
    rush.lasts(TURNS)
    rush.effect("Attacks per turn + or −…", {"By": 1})
    after = rush.does(PUT_ON)
    after.action.at(1).set({"Kind of line": "As it ends"})
    crash = after.new("Condition", "Condition", "Crash")
    crash.lasts("For some game time")
    crash.effect("Bonus on all tests…", {"Bonus": -10}).save()

    table, crew = seat(ship.sheet("Stim"))
    use(table, crew, ship["Stim"])
    assert crew.attacks_per_turn == 2
    table.pass_time(1, "minutes")
    assert crew.attacks_per_turn == 1
    assert attempt(Terms(value="ego"), crew.bearer).added == 9 - 10
    table.pass_time(1, "hours")
    assert crew.wounds.conditions == ()


@slow
def test_targeting_visor(ship):
    """Spend a turn aiming, and your next attack has +20."""
    outcome = ship.write("armour", "Visor").does(PUT_ON)
    aimed = outcome.new("Condition", "Condition", "Aiming")
    aimed.lasts(UNTIL, {"Until": "the next roll"})
    aimed.effect("Attack + or −…", {"By": 20}).save()

    table, crew, foe = seat(ship.sheet("Visor"), sturdy(), fight=True)
    use(table, crew, ship["Visor"])
    for damage in (30, 40):
        end_turn(table)
        attack(table, foe, "2 5")
        assert foe.wounds.damage == damage


@slow
def test_plasma_gun(ship):
    """Attacks at +25. On a double 1 it vents, for 2d6 to whoever holds it."""
    action = ship.write("weapon", "Plasma gun").does(DAMAGE, {"Amount": "margin"}).action
    action.set(AN_ATTACK).line(AGAINST, {"Added to the dice": "Attack + 25"})
    vents = {"When": "On an automatic or critical failure", "Amount": "2d6", "For": "its user"}
    action.line(DAMAGE, vents).save()

    table, crew, foe = seat(ship.sheet("Plasma gun"), sturdy())
    use(table, crew, ship["Plasma gun"], foe, dice="2 5")
    use(table, crew, ship["Plasma gun"], foe, dice="1 1 3 4")
    assert (foe.wounds.damage, crew.wounds.damage) == (35, 7)


@slow
def test_medical_drone(ship):
    """It has its own turn, on which it can heal someone by d6 + 2, three times a fight."""
    action = ship.write("companion", "Drone").does(HEAL, {"Amount": "d6 + 2"}).action
    action.set(ONE).line("One of a few uses", {"Uses": 3, "Each": "fight"}).save()

    owned = Owned[Wounds](id="drone", entry=ship["Drone"], vitals=Wounds())
    table, crew = seat(ship.sheet(companions=[owned], damage=20))
    for _ in range(3):
        use(table, crew.companions[0], ship["Drone"], crew, dice="3")
    with pytest.raises(Refusal):
        use(table, crew.companions[0], ship["Drone"], crew)
    assert crew.wounds.damage == 5


@slow
def test_nanites(ship):
    """Heal your Body as each of your turns begins."""
    action = ship.write("extension", "Nanites").does(HEAL, {"Amount": "Body"}).action
    action.line("At the start of a turn").save()

    table, crew, _ = seat(ship.sheet("Nanites", damage=9), sturdy(), fight=True)
    end_turn(table, 2)
    assert crew.wounds.damage == 5


@slow
def test_dead_mans_switch(ship):
    """If you faint it goes off, for 3d6 to every foe."""
    action = ship.write("item", "Switch").does(DAMAGE, {"Amount": "3d6"}).action
    action.set({"Aims at": "all foes"}).line("On fainting")
    action.line(USES_UP).save()

    sheet = ship.sheet("Switch")
    table, crew, *foes = seat(sheet, sturdy(), sturdy(), fight=True, throw=lambda n, _: (4,) * n)
    table.hurt(crew, 80)
    table.roll_vitality(crew, table.choices(dice="1 2"))
    table.settle()
    assert [foe.wounds.damage for foe in foes] == [12, 12]
    assert crew.vitals.belongings.items == ()


@slow
def test_acid_blood(ship):
    """Whoever hits it takes 5, and loses 2 Defense each time, up to 10, until the fight ends."""
    action = ship.write("extension", "Acid blood").does(DAMAGE, {"Amount": 5}).action
    action.line("On being hit")
    corroded = action.line(PUT_ON).new("Condition", "Condition", "Corroded")
    corroded.set({"Stacks up to": 5}).lasts(UNTIL)
    corroded.effect("Defense + or −…", {"By": -2}).save()

    table, crew, alien = seat(ship.sheet(), sturdy(holds=[ship["Acid blood"]]), fight=True)
    for _ in range(2):
        attack(table, alien, "2 5")
        end_turn(table)
    assert (crew.wounds.damage, crew.defense) == (10, 6)


@slow
def test_power_loader(ship):
    """A frame that you climb into: five times the Lifting Capacity, and Movement at most 4."""
    loader = ship.write("companion", "Loader").set({"In play it": "Is ridden"})
    loader.effect("Lifting Capacity + or −…", {"How": "is multiplied by", "By": 5})
    loader.effect("Movement + or −…", {"How": "stays at most", "By": 4}).save()

    owned = Owned[Wounds](id="loader", entry=ship["Loader"], ridden=True, vitals=Wounds())
    sheet = ship.sheet(companions=[owned])
    assert (sheet["lifting_capacity"], sheet["movement"]) == (200, 4)


@slow
def test_vacuum(ship):
    """You have Body × 2 minutes of air. In a vacuum it runs down; then take 10 each minute."""
    vacuum = ship.write("condition", "Vacuum")
    choke = vacuum.does(DAMAGE, {"Amount": 10})
    choke.action.at(1).set({"Each": "minute"})
    breathe = choke.action.line(LOWER, {"Amount": 1})
    breathe.new("Resource", "Resource", "Air").set({"Maximum": "Body × 2"})
    choke.add("Add a limit…", "Compare two amounts", comparing("Air", "is exactly", 0)).save()

    table, crew = seat(ship.sheet())
    table.put_on(crew, ship["Vacuum"])
    table.pass_time(6, "minutes")
    assert (crew.bearer.left(ship["Air"]), crew.wounds.damage) == (0, 20)


@slow
def test_cloaking_field(ship):
    """Defense +20 until you attack, whether you hit or miss."""
    outcome = ship.write("armour", "Cloak").does(PUT_ON)
    unseen = outcome.new("Condition", "Condition", "Unseen")
    unseen.effect("Defense + or −…", {"By": 20})
    for event in ("On a hit", "On a miss"):
        unseen.does(TAKE_OFF, {"Condition": "Unseen"}).action.at(1).set({"Kind of line": event})
    outcome.save()

    table, crew, foe = seat(ship.sheet("Cloak"), sturdy(), fight=True)
    for dice in ("1 2", "2 5"):
        use(table, crew, ship["Cloak"])
        end_turn(table)
        assert crew.defense == 30
        attack(table, foe, dice)
        assert crew.defense == 10
        end_turn(table)


@slow
def test_radiation(ship):
    """A hot zone gives d6 Rads an hour, for good. Above Body × 10 Rads, you have Body −1.

    In part. The threshold cannot be Body × 10, since the sickness lowers Body: that is a circle.
    """
    outcome = ship.write("condition", "Hot zone").does(RAISE, {"Amount": "d6"})
    outcome.action.at(1).set({"Each": "hour"})
    rads = outcome.new("Resource", "Resource", "Rads").set({"Maximum": 999, "Starts": "empty"})
    rads.at("returns-0").set({"Remove": True})
    sick = rads.effect("Body + or −…", {"By": -1})
    limit = sick.when("While a comparison holds", comparing("Rads", "is above", "Body × 10"))
    assert "in a circle" in limit.editor.press("Recalculate")
    limit.set({"That amount": 20}).save()

    table, crew = seat(ship.sheet(), throw=lambda n, _: (6,) * n)
    table.put_on(crew, ship["Hot zone"])
    table.pass_time(4, "hours")
    assert (crew.bearer.left(ship["Rads"]), crew.bearer["body"]) == (24, 1)


@slow
def test_android(ship):
    """Needs no air. Medicine does nothing for it, but a repair kit heals it by 20.

    In part. Each thing that heals must ask whom it is for; the book's Medicine does not.
    """
    android = ship.write("species", "Android")
    android.effect("Cannot take a condition").new("Condition", "Condition", "Choking")
    android.effect("Value: write a new one…", {"By": 1}).at("value-new").set(
        {"Its name": "Machine"}
    )
    android.save()
    for item, machine in (("Repair kit", 1), ("Medkit", 0)):
        action = ship.write("item", item).does(HEAL, {"Amount": 20}).action.set(ONE)
        action.line("Compare two amounts", comparing("target's Machine", "is exactly", machine))
        action.save()

    table, crew, robot = seat(ship.sheet("Repair kit", "Medkit"), sturdy(holds=[ship["Android"]]))
    table.hurt(robot, 30)
    with pytest.raises(Refusal):
        use(table, crew, ship["Medkit"], robot)
    use(table, crew, ship["Repair kit"], robot)
    assert robot.wounds.damage == 10
    assert robot.bearer.immune_to(ship["Choking"])


@slow
def test_rail_rifle(ship):
    """Its attacks meet only half of the target's Defense.

    In part. It is no roll against Defense, so it has none of an attack's counters or doubles.
    """
    action = ship.write("weapon", "Rail rifle").does(DAMAGE, {"Amount": "margin"}).action
    roll = action.set(AN_ATTACK).line(AGAINST, {"Added to the dice": "Attack"})
    roll.new("The target's value", "Value", "Bare Defense").set({"Formula": "Defense ÷ 2"}).save()

    table, crew, foe = seat(ship.sheet("Rail rifle"), sturdy())
    use(table, crew, ship["Rail rifle"], foe, dice="2 5")
    assert foe.wounds.damage == 20


@slow
def test_officer(ship):
    """While she is on her feet, her whole side has Defense +5.

    In part. The bonus outlasts the officer by up to two turns.
    """
    outcome = ship.write("extension", "Officer").does(PUT_ON)
    steady = outcome.new("Condition", "Condition", "Steadied")
    steady.lasts(TURNS, {"Turns": 2})
    steady.effect("Defense + or −…", {"By": 5})
    outcome.action.set({"Aims at": "all allies"}).line("At the start of a turn").save()

    table, _, mate, foe = seat(ship.sheet("Officer"), sturdy(side="ally"), sturdy(), fight=True)
    end_turn(table, 10)
    assert (mate.defense, foe.defense) == (25, 20)


@slow
def test_hacking(ship):
    """Beat a robot's Ego with yours, and it fights for you for two turns.

    In part. The referee changes the robot's side, and changes it back.
    """
    outcome = ship.write("extension", "Hacker").does(PUT_ON)
    outcome.new("Condition", "Condition", "Hacked").lasts(TURNS, {"Turns": 2})
    both = {"Added to the dice": "Ego", "Added to their dice": "Ego"}
    outcome.action.set(ONE).line("Both sides roll", both).save()

    table, crew, robot = seat(ship.sheet("Hacker"), sturdy(), fight=True)
    use(table, crew, ship["Hacker"], robot, dice="3 4 3 5")
    assert (robot.wounds.conditions, robot.side) == ((ship["Hacked"],), "foe")


@slow
def test_telekinesis(ship):
    """Unless they pass a Body test at 30 + your Ego, throw them 5 metres, for d6.

    In part. There are no distances, so the push is only announced.
    """
    action = ship.write("spell", "Shove").does(DAMAGE, {"Amount": "d6"}).action
    action.line(RESISTS, resisting("Body", "30 + Ego"))
    action.line("Say a text", {"Text": "Thrown 5 metres"}).save()

    table, crew, foe = seat(ship.sheet("Shove"), sturdy())
    use(table, crew, ship["Shove"], foe, dice="2 3 4")
    assert foe.wounds.damage == 4
    assert "Thrown 5 metres" in " ".join(lines(table))
