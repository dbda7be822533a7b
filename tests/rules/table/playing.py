"""A table with the homebrew of `cases`, and short words for what is done at one."""

from random import Random

from rules.fenaria.system import FENARIA
from rules.imperial.system import IMPERIAL
from tests.rules.cases import BANDIT


def seeded(seed=0):
    random = Random(seed)
    return lambda number, sides: tuple(random.randint(1, sides) for _ in range(number))


def seat(sheet, *npcs, throw=None, fight=False):
    """The table, its character, and its NPCs. In a fight, the character goes first."""
    system = FENARIA if isinstance(sheet.build, FENARIA.build) else IMPERIAL
    table = system.table(sheet.library, sheet.house_rules, throw or seeded())
    actors = [table.add_character("wren", sheet)]
    actors += [table.add_npc(f"npc{n}", npc) for n, npc in enumerate(npcs)]
    if fight:
        table.start_fight()
        for actor in actors:
            table.join(actor)
        table.settle()
    return table, *actors


def bandit(**changes):
    return BANDIT.replace(**{"movement": 1, **changes})


def sturdy(**changes):
    return bandit(damage_cycle=999, **changes)


def key_of(table, actor, entry):
    return next(each.key for each in table.offers(actor) if each.held.entry.key == entry)


def use(table, actor, entry, *targets, replay=None, **choices):
    choices = table.choices(targets=[each.id for each in targets], **choices)
    table.use(actor, key_of(table, actor, entry), choices, replay)
    table.settle()


def attack(table, target, dice, **choices):
    table.attack(table.acting, table.choices(targets=[target.id], dice=dice, **choices))
    table.settle()


def end_turn(table, times=1):
    for _ in range(times):
        table.end_turn()
        table.settle()


def lines(table, start=0):
    return [str(each.sentence(each.who, each.other)) for each in table.happened[start:]]


def told_to_players(table):
    """All that they could read, if no NPC's numbers were revealed."""

    def knows(who):
        return who == "wren"

    public = (each for each in table.happened if not each.secret)
    return " ".join(
        f"{each.sentence(each.who, each.other)} {each.detail(knows)}" for each in public
    )
