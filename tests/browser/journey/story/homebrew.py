"""The referee writes Salt Road's own entries, through the forms alone."""

from tests.browser.journey.words.writing import (
    add_dependency,
    add_effect,
    begin,
    modifies,
    needs,
    only_when,
    save,
)


def write_species(rui):
    begin(rui, "Species", "Otter")
    modifies(rui, Body=1, Luck=1, Fight=-1)
    add_effect(rui, "Give an entry free", {"Entry": "Swimming"})
    add_effect(rui, "Never allow an entry", {"Entry": "Furtive"})
    save(rui, "Body +1", "Luck +1", "Fight −1", "Has Swimming for free", "Can never take Furtive")

    begin(rui, "Species", "Tortoise")
    modifies(rui, Body=3, Fight=-1, Luck=-1, Defense=10, Movement=-8)
    save(rui, "Body +3", "Fight −1", "Luck −1", "Defense +10", "Movement −8")


def write_extensions(rui):
    begin(rui, "Extension", "Duelist")
    needs(rui, "Fight", 4)
    bonus = add_effect(rui, "Attack + or −…", {"By": 10})
    only_when(rui, bonus, "While wielding a kind of weapon", {"Kind of weapon": "blade"})
    save(rui, "Needs Fight 4", "Attack +10 while wielding a blade")

    begin(rui, "Extension", "Herb Lore")
    needs(rui, "Ego", 4)
    add_dependency(rui, "A story condition", {"The referee confirms": "a teacher"})
    add_effect(rui, "Bonus on Ego tests…", {"Bonus": 10, "About": "herbs"})
    save(rui, "Needs Ego 4", "The referee confirms: a teacher", "+10 on Ego tests about herbs")

    begin(rui, "Extension", "Flame Hand")
    rui.type("Description", "A small flame sits in the palm.")
    add_dependency(rui, "Another entry", {"Entry": "Affinities", "Subject": "Fire"})
    save(rui, "Needs Affinities: Fire", "A small flame sits in the palm.")

    rui.go_to("Library")
    with rui.needs_at_most(taps=11, loads=1):
        rui.follow("Extension", "#write")
        rui.type("Name", "Pack Mule")
        needs(rui, "Body", 3)
        modifies(rui, **{"Lifting Capacity": 20})
        save(rui, "Needs Body 3", "Lifting Capacity +20")


def write_weapon(rui, name, kind, weight, price, **amounts):
    begin(rui, "Weapon", name)
    rui.type("Kind", kind)
    rui.type("Weight in kg", weight)
    rui.type("Price", price)
    modifies(rui, **amounts)


def write_wares(rui):
    write_weapon(rui, "Facão", "Blade", "0,6", "2,50", Attack=5)
    save(rui, "Attack +5", "0.6 kg", "$2.50")

    write_weapon(rui, "Tower shield", "", "7.5", "4", Defense=15, Movement=-4)
    save(rui, "Defense +15", "Movement −4", "7.5 kg", "$4")


def write_the_needle(rui):
    begin(rui, "Condition", "Poisoned")
    rui.type("Description", "Sweats, and sees double.")
    save(rui, "Sweats, and sees double.")

    write_weapon(rui, "Widow's Needle", "Blade", "0.3", "", Attack=10)
    add_effect(rui, "Inflict a condition", {"Condition": "Poisoned"})
    rui.tick("Hidden")
    save(rui, "Attack +10", "Inflicts Poisoned", "0.3 kg", "not for sale")
    rui.sees("hidden", at="h1")
