from rules.imperial import creation, entries, values
from rules.imperial.build import Build
from rules.imperial.evaluation import evaluate
from rules.imperial.house_rules import HouseRules
from rules.imperial.npcs import Npc
from rules.imperial.samples.arms import ARMS
from rules.imperial.samples.peoples import NATIONALITIES, RACES
from rules.imperial.samples.recipes import RECIPES, STAND_IN
from rules.imperial.samples.talents import TALENTS
from rules.imperial.samples.trades import TRADES
from rules.imperial.state import State
from rules.imperial.table import Table
from rules.messages import Message
from rules.outcomes import Heal
from rules.random_tables.entries import RandomTable
from rules.rolls import TESTS
from rules.system import System

KINDS = (
    entries.Race,
    entries.Profession,
    entries.Hobby,
    entries.Blessing,
    entries.Bane,
    entries.Spell,
    entries.Nationality,
    entries.Language,
    entries.ParentSpirit,
    entries.Weapon,
    entries.Armour,
    entries.Consumable,
    entries.Condition,
    entries.CustomValue,
    entries.Resource,
    entries.Companion,
    RandomTable,
)

IMPERIAL = System(
    key="imperial",
    name=Message("The Imperial System"),
    credit=Message("The mechanics of the Imperial System, from the Fax Encyclopedicus wiki."),
    build=Build,
    state=State,
    house_rules=HouseRules,
    npc=Npc,
    table=Table,
    book=entries.BOOK,
    kinds={kind.kind: kind for kind in KINDS},
    samples=(*RACES, *NATIONALITIES),
    starter_pack=(*TRADES, *TALENTS),
    packs=(ARMS,),
    recipes=RECIPES,
    stand_in=STAND_IN,
    has_damage_meter=False,
    labels=values.LABELS,
    options={
        "scores": (*values.ATTRIBUTES, *values.SKILLS),
        "values": (*values.ATTRIBUTES, *values.SKILLS, *values.POOLS),
        "tests": values.ROLLED,
        "skills": values.ROLLED,
        "attributes": (*values.ATTRIBUTES,),
        **dict.fromkeys(("pools", "derived", "resources"), (*values.POOLS,)),
    },
    ceilings=dict.fromkeys(values.LOWEST, values.HIGHEST),
    unasked=frozenset({"subject", "same_subject"}),
    # It has no meter to heal, nobody faints, and a turn has no attacks to count.
    unoffered=frozenset({*TESTS, Heal, "healed", "faint", "attack"}),
    rule_names={
        "race": Message("Choose a race"),
        "professions": Message("Choose two different professions"),
        "range": Message("The range of scores"),
        "points": Message("Attribute points"),
        "ranks": Message("Skill ranks at creation"),
        "blessings": Message("Points for blessings"),
        "xp": Message("XP spent"),
        "gifts": Message("Points raised without XP"),
        "pool": Message("Cast from"),
    },
    species_field="race",
    max_award=99,
    level=lambda xp: None,
    evaluate=evaluate,
    finish=creation.finish,
    offer=creation.offer,
    surprise=creation.surprise,
)
