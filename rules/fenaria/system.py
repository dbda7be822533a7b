from rules.fenaria import creation, entries, values
from rules.fenaria.build import Build
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.npcs import Npc
from rules.fenaria.samples.apothecary import APOTHECARY
from rules.fenaria.samples.armoury import ARMOURY
from rules.fenaria.samples.elements import ELEMENTAL_MAGIC
from rules.fenaria.samples.extensions import EXTENSIONS
from rules.fenaria.samples.recipes import RECIPES, STAND_IN
from rules.fenaria.samples.species import SPECIES
from rules.fenaria.samples.temperaments import TEMPERAMENTS
from rules.fenaria.sheet import evaluate
from rules.fenaria.state import State
from rules.fenaria.table import Table
from rules.messages import Message
from rules.random_tables.entries import RandomTable
from rules.rolls import CHECKS
from rules.system import System

KINDS = (
    entries.Extension,
    entries.Species,
    entries.Spell,
    entries.Weapon,
    entries.Armour,
    entries.Consumable,
    entries.Condition,
    entries.CustomValue,
    entries.Resource,
    entries.Companion,
    entries.Temperament,
    RandomTable,
)

FENARIA = System(
    key="fenaria",
    name=Message("Fenária RPG"),
    credit=Message("Adapted from Fenária RPG 3.7 by Yure T. Kitten, under CC BY 3.0."),
    build=Build,
    state=State,
    house_rules=HouseRules,
    npc=Npc,
    table=Table,
    book=values.BOOK,
    kinds={kind.kind: kind for kind in KINDS},
    samples=(*SPECIES, *EXTENSIONS, *TEMPERAMENTS),
    starter_pack=ARMOURY,
    packs=(ELEMENTAL_MAGIC, APOTHECARY),
    recipes=RECIPES,
    stand_in=STAND_IN,
    labels=values.LABELS,
    options={
        "scores": (*values.ATTRIBUTES, "level"),
        "values": (*values.ATTRIBUTES, *values.DERIVED),
        "tests": values.TESTED,
        "derived": values.DERIVED,
        "resources": (),
    },
    unoffered=frozenset(CHECKS),
    rule_names={
        "species": Message("Choose a species"),
        "minimum": Message("The minimum score"),
        "points": Message("Attribute points"),
        "picks": Message("The number of Extensions"),
        "spells": Message("The number of spells"),
        "subject": Message("Subject"),
    },
    species_field="species",
    max_award=9,
    level=values.level_at,
    evaluate=evaluate,
    finish=creation.finish,
    offer=creation.offer,
    surprise=creation.surprise,
)
