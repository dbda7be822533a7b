"""The nine attributes, the thirty skills and the three pools."""

from typing import Literal, NamedTuple

from rules.messages import Message
from rules.records import BOOK_KEYS

Category = Literal["physical", "mental", "social"]

HIGHEST = 10  # of an attribute and of a skill alike


class Group(NamedTuple):
    name: Message
    attributes: tuple[str, ...]  # power, finesse, resilience
    skills: tuple[str, ...]


class Skill(NamedTuple):
    name: Message
    attribute: str  # whose score is the number of dice; empty if the skill is never rolled
    scope: Message
    any_attribute: bool = False  # chosen when rolling, and `attribute` is only the usual one


class Pool(NamedTuple):
    name: Message
    attributes: tuple[str, str]
    multiplier: int
    needs: Message
    uses_components: bool = False

    def formula(self, multiplier: int) -> str:
        both = " + ".join(f"{{{key}}}" for key in self.attributes)
        return f"({both}) * {multiplier}" if multiplier > 1 else both


ATTRIBUTES = {
    "strength": Message("Strength"),
    "dexterity": Message("Dexterity"),
    "fortitude": Message("Fortitude"),
    "intelligence": Message("Intelligence"),
    "perception": Message("Perception"),
    "willpower": Message("Willpower"),
    "presence": Message("Presence"),
    "charisma": Message("Charisma"),
    "ego": Message("Ego"),
}
ASPECTS = (Message("Power"), Message("Finesse"), Message("Resilience"))

PHYSICAL = {
    "archery": Skill(Message("Archery"), "dexterity", Message("Shooting of any kind")),
    "athletics": Skill(
        Message("Athletics"), "dexterity", Message("Running, climbing and throwing"), True
    ),
    "brawl": Skill(Message("Brawl"), "strength", Message("Fists and improvised weapons")),
    "larceny": Skill(Message("Larceny"), "dexterity", Message("Pockets, locks, sleight of hand")),
    "melee": Skill(Message("Melee"), "strength", Message("Real weapons, hand to hand")),
    "ride": Skill(Message("Ride"), "fortitude", Message("Penalised on all but a horse or pony")),
    "sail": Skill(Message("Sail"), "strength", Message("Rigging, and steering by the stars")),
    "sneak": Skill(Message("Sneak"), "dexterity", Message("Going unseen and unheard")),
    "survival": Skill(
        Message("Survival"), "fortitude", Message("Traps and tracking; penalised without tools")
    ),
    "swim": Skill(Message("Swim"), "fortitude", Message("Staying afloat, and diving")),
}
MENTAL = {
    "academia": Skill(Message("Academia"), "intelligence", Message("What books and schools teach")),
    "appraise": Skill(Message("Appraise"), "perception", Message("Telling what a thing is worth")),
    "concentration": Skill(
        Message("Concentration"), "willpower", Message("Keeping to one thought")
    ),
    "craft": Skill(Message("Craft"), "willpower", Message("Making and mending")),
    "forgery": Skill(Message("Forgery"), "intelligence", Message("False papers and goods"), True),
    "heal": Skill(Message("Heal"), "perception", Message("Treating wounds and illness")),
    "herbology": Skill(Message("Herbology"), "intelligence", Message("Plants and their uses")),
    "law": Skill(Message("Law"), "intelligence", Message("Statutes, courts and contracts")),
    "lore": Skill(Message("Lore"), "perception", Message("Legends and local knowledge")),
    "perception_skill": Skill(
        Message("Perception (skill)"), "willpower", Message("Noticing things")
    ),
}
SOCIAL = {
    "commune": Skill(Message("Commune"), "presence", Message("Reaching beasts and spirits")),
    "disguise": Skill(Message("Disguise"), "ego", Message("Passing for someone else")),
    "empathy": Skill(Message("Empathy"), "charisma", Message("Reading moods and motives")),
    "expression": Skill(Message("Expression"), "charisma", Message("Saying a thing well")),
    "haggle": Skill(Message("Haggle"), "presence", Message("Striking a bargain")),
    "language": Skill(Message("Language"), "", Message("Never rolled: a rank and your languages")),
    "manipulate": Skill(Message("Manipulate"), "charisma", Message("Getting your way")),
    "perform": Skill(Message("Perform"), "presence", Message("Holding an audience")),
    "politics": Skill(Message("Politics"), "ego", Message("Who holds power, and how")),
    "subterfuge": Skill(Message("Subterfuge"), "ego", Message("Lies and misdirection")),
}
SKILLS = PHYSICAL | MENTAL | SOCIAL
ROLLED = tuple(key for key, skill in SKILLS.items() if skill.attribute)

CATEGORIES: dict[Category, Group] = {
    "physical": Group(Message("Physical"), ("strength", "dexterity", "fortitude"), (*PHYSICAL,)),
    "mental": Group(Message("Mental"), ("intelligence", "perception", "willpower"), (*MENTAL,)),
    "social": Group(Message("Social"), ("presence", "charisma", "ego"), (*SOCIAL,)),
}

POOLS = {
    "divine": Pool(
        Message("Divine pool"), ("perception", "charisma"), 2, Message("Needs the god's symbol")
    ),
    "arcane": Pool(Message("Arcane pool"), ("fortitude", "willpower"), 1, Message("Needs nothing")),
    "spirit": Pool(
        Message("Spirit pool"),
        ("willpower", "presence"),
        3,
        Message("Needs components, which are used up"),
        uses_components=True,
    ),
}

# The lowest that each score can be, which is also where it starts.
LOWEST = dict.fromkeys(ATTRIBUTES, 1) | dict.fromkeys(SKILLS, 0)

LABELS = (
    ATTRIBUTES
    | {key: skill.name for key, skill in SKILLS.items()}
    | {key: pool.name for key, pool in POOLS.items()}
)
BOOK_KEYS.update(LABELS)


def in_range(score: str, amount: int) -> int:
    return min(max(amount, LOWEST[score]), HIGHEST)
