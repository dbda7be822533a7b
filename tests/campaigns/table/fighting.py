"""The second evening's NPCs, and ways to look at a table."""

from campaigns.journal.models import Event
from campaigns.journal.selectors import lines
from fenaria.games.fenaria.scene import Scene
from rules.fenaria.npcs import Npc
from tests import salt_road
from tests.rules import cases

CAPTAIN = Npc(
    name="Captain", attack=35, defense=45, damage_cycle=40, movement=16, vitality=8, weapon="needle"
)
BANDIT = Npc(name="Bandit", attack=10, defense=20, damage_cycle=20, movement=8, vitality=3)


def ids_at(table):
    scene = Scene(table.referee.member)
    return {str(scene.name(fighter)): fighter.id for fighter in scene.fighters.values()}


def order(table):
    scene = Scene(table.referee.member)
    return [str(scene.name(fighter)) for fighter in scene.fight.order()]


def acting(table):
    scene = Scene(table.referee.member)
    return str(scene.name(scene.fight.acting))


def log(person):
    """Oldest first, each with its working."""
    member = person.member
    found = reversed(lines(member, Event.objects.visible_to(member), 200))
    return [f"{line.message} | {line.detail}".removesuffix(" | ") for line in found]


def arm(table, character, *weapons):
    character.state = salt_road.equipped(*weapons).to_json()
    character.save()


def expert(table, spread, *picks):
    """A character with Extensions far beyond their level."""
    character = table.add(table.ana, "Sage", status="draft")
    character.build = salt_road.build("human", spread, *picks).to_json()
    character.status = "active"
    character.save()
    return character


def write_cases(table):
    """A resource, a condition, a companion and a second roll."""
    table.write(*(cases.LIBRARY[key] for key in ("mana", "marsh-fever", "hawk", "lucky-star")))


def whole_party(table):
    """The four of the first evening, with what they bought."""
    table.write(*salt_road.ENTRIES)
    table.caio, table.duda = table.seat("Caio"), table.seat("Duda")
    table.brisa = table.add(table.ana, "Brisa", salt_road.BRISA)
    table.conceicao = table.add(table.caio, "Conceição", salt_road.CONCEICAO)
    table.ilse = table.add(table.bia, "Ilse", salt_road.ILSE)
    table.bruk = table.add(table.duda, "Bruk", salt_road.BRUK)
    arm(table, table.brisa, "facao")
    arm(table, table.conceicao, "facao")
    arm(table, table.bruk, "tower-shield")
    return table


def at_table(table, person=None):
    return (person or table.referee).get(table.url("table"))
