"""The entries of `tests.rules.cases`, as a referee enters them. `begin(kind, name)` opens one."""

from rules.rekeying import rekeyed

COSTS, USES_UP = "Some of a resource", "An item, which is used up"
PUT_ON, DAMAGE, HEAL = "Put on a condition", "Deal damage", "Heal damage"
TURNS, UNTIL = "For some turns", "Until something happens"
ONE = {"Aims at": "one target"}


def costing_mana(outcome, amount):
    outcome.action.set(ONE).line(COSTS, {"Amount": amount, "Resource": "Mana"})
    return outcome.action


def enter_spells(begin):
    bolt = begin("spell", "Fire Bolt")
    bolt.needs("Another entry", {"Entry": "Affinities", "Subject": "Fire"})
    action = bolt.does(DAMAGE, {"Amount": "margin", "Kind of damage": "fire"}).action
    mana = action.line(COSTS, {"Amount": 4}).new("Resource", "Resource", "Mana")
    mana.set({"Maximum": "Ego × 3"})
    action.line("Against a target's value, as an attack", {"Added to the dice": "ego x 5"})
    bolt.save()

    water = begin("spell", "Mending Water")
    action = costing_mana(water.does(HEAL, {"Amount": "margin"}), 3)
    action.line("A test against a number", {"Added to the dice": "Ego", "Difficulty": 35})
    water.save()

    skin = begin("spell", "Stone Skin")
    outcome = skin.does(PUT_ON)
    stony = outcome.new("Condition", "Condition", "Stony")
    stony.lasts(TURNS, {"Turns": 3})
    stony.effect("Defense + or −…", {"By": "+15"})
    costing_mana(outcome, 3).save()

    sleep = begin("spell", "Sleep")
    outcome = sleep.does(PUT_ON)
    asleep = outcome.new("Condition", "Condition", "Asleep")
    asleep.lasts(UNTIL, {"Until": "its bearer is hurt"})
    asleep.effect("Defense + or −…", {"How": "stays at most", "By": 0})
    asleep.effect("Cannot do something", {"Cannot": "act"})
    both = {"Added to the dice": "Ego", "Added to their dice": "Ego"}
    costing_mana(outcome, 5).line("Both sides roll", both).save()


def enter_talents(begin):
    outcome = begin("extension", "Battle Cry").does(PUT_ON)
    roused = outcome.new("Condition", "Condition", "Roused")
    roused.lasts(TURNS)
    roused.effect("Attack + or −…", {"By": 5})
    outcome.action.set({"Aims at": "all allies"}).save()

    action = begin("extension", "Lucky Star").does("Roll the last test again").action
    action.set({"Takes": "no time"}).line("One of a few uses", {"Each": "session"}).save()

    hide = begin("extension", "Tough Hide")
    hide.effect("Damage taken + or −…", {"By": "−3", "For hits only": True}).save()

    stab = begin("extension", "Backstab").effect("Damage dealt + or −…", {"By": 15})
    stab.when("A switch on the roll", {"Switch": "unaware target"}).save()

    fury = begin("extension", "Badger").effect("Attack + or −…", {"By": 10})
    hurt = {"This amount": "Damage", "Comparison": "is above", "That amount": "damage cycle"}
    fury.when("While a comparison holds", hurt).save()

    glare = begin("extension", "Bat").effect("Bonus on all tests…", {"Bonus": -10})
    glare.when("A switch on the roll", {"Switch": "bright daylight"}).save()

    half = {"How": "is multiplied by", "By": "½"}
    begin("extension", "Tortoise").effect("Movement + or −…", half).save()
    salamander = begin("extension", "Salamander")
    salamander.effect("Damage taken + or −…", {"Kind of damage": "Fire", **half}).save()

    sanity = begin("value", "Sanity")
    sanity.set({"Formula": "Ego × 5 + Luck", "It can be tested": True}).save()


def enter_arms(begin):
    mail = begin("armour", "Chain mail")
    mail.effect("Defense + or −…", {"By": 15})
    mail.effect("Movement + or −…", {"By": -4}).save()

    bow = begin("weapon", "Crossbow")
    bow.effect("Attack + or −…", {"By": 15})
    bow.effect("Attacks per turn + or −…", {"How": "stays at most", "By": 1})
    bow.add("Add a cost to its attacks…", USES_UP).new("Item", "Item", "Bolt").save()

    inflicts = begin("weapon", "Viper dagger").effect("Inflict a condition")
    venom = inflicts.new("Condition", "Condition", "Venom")
    venom.lasts(TURNS, {"Turns": 4})
    resisting = {"Added to the dice": "Body", "Difficulty": 40}
    venom.add("Add a roll that ends it…", "A test against a number", resisting)
    venom.does(DAMAGE, {"Amount": 5}).save()

    leech = begin("weapon", "Leech blade").does(HEAL, {"Amount": "damage dealt ÷ 4"})
    leech.action.line("On a hit").save()


def enter_potions(begin):
    draught = begin("item", "Healing draught").does(HEAL, {"Amount": "2d6+10"})
    draught.action.set(ONE).line(USES_UP).save()

    flask = begin("item", "Fire flask").does(
        DAMAGE, {"Amount": "2d6 + 5", "Kind of damage": "fire"}
    )
    flask.action.set({"Aims at": "several targets"}).line(USES_UP).save()

    outcome = begin("item", "Ox-blood tonic").does(PUT_ON)
    outcome.action.line(USES_UP)
    ox = outcome.new("Condition", "Condition", "Ox-blooded")
    ox.lasts(UNTIL, {"Until": "the fight ends"})
    ox.effect("Body + or −…", {"By": 3})
    ox.does(DAMAGE, {"Amount": 10}).action.at(1).set({"Kind of line": "As it ends"}).save()

    fever = begin("condition", "Marsh fever")
    fever.lasts(UNTIL, {"Until": "healing brings the meter to 0"})
    fever.does(DAMAGE, {"Amount": 8}).action.at(1).set({"Each": "day"}).save()


def enter_companions(begin):
    beetle = begin("companion", "Riding beetle").set({"In play it": "Is ridden"})
    beetle.effect("Movement + or −…", {"How": "is set to", "By": 24})
    beetle.effect("Lifting Capacity + or −…", {"By": 150}).save()

    begin("companion", "Hawk").set({"Attack": 15, "Defense": 25, "Movement": 30}).save()


def enter_fenaria_cases(begin):
    for enter in (enter_spells, enter_talents, enter_arms, enter_potions, enter_companions):
        enter(begin)


def enter_imperial_cases(begin):
    knit = begin("spell", "Knit Flesh")
    knit.set({"Cast from": "Divine pool", "Energy that it costs": 4})
    knit.set({"Check, if any": "Heal", "Successes needed": 2})
    outcome = knit.does("Raise a resource", {"Amount": "1 + margin"})
    health = outcome.new("Resource", "Resource", "Health")
    health.set({"Maximum": "Fortitude × 3"})
    health.set({"Absorbs damage": "Yes, after other resources, as health does"})
    outcome.action.set(ONE).save()

    dazed = begin("condition", "Dazed")
    dazed.lasts(UNTIL, {"Until": "the next roll"})
    dazed.effect("Dice + or −…", {"By": -1}).save()


def under_the_keys_of(cases, library):
    """The library's own entries, each under the key of the case that has its name."""
    written = [entry for entry in library.values() if entry.source == "homebrew"]
    by_name = {case.name: case.key for case in cases}
    keys = {entry.key: by_name[entry.name] for entry in written}
    return {keys[entry.key]: rekeyed(entry, keys) for entry in written}
