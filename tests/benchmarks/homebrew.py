"""What a referee's own rules cost: each job is timed in turn with its plain counterpart."""

from campaigns.table.models import StoredFight
from characters.models import Character
from fenaria.games.fenaria.fights.services.roster import add_npcs
from rules.effects import Modify
from rules.fenaria.entries import Extension
from tests.benchmarks.wire import Job, regions_of
from tests.cast import Table
from tests.rules import cases

LIBRARY_SIZE = 500
HELD = 30
POINTS = (1, 2, 5, 2)


def campaign_with(keys, written=()):
    table = Table("fenaria")
    table.write(*written)
    sheet = cases.wren(*keys, points=POINTS, also=written)
    return table, table.add(table.ana, "Wren", sheet.build, sheet.state)


def homebrew_campaign():
    """Wren holds every case that leaves her free to act, in a library that is filled up."""
    spare = [
        Extension(key=f"spare-{n}", name=f"Spare {n}", effects=[Modify(value="attack", amount=1)])
        for n in range(LIBRARY_SIZE - len(cases.LIBRARY))
    ]
    holdable = [each for each in cases.FENARIA_CASES if each.role and each.key != "asleep"]
    keys = [each.key for each in (*holdable, *spare)][:HELD]
    return campaign_with(keys, [*cases.FENARIA_CASES, *spare])


def sheets():
    """Two jobs, the plain one first, and what puts their campaigns back after a round."""
    named = {
        "A sheet with no homebrew": campaign_with(()),
        f"A sheet with {HELD} entries, in a library of {LIBRARY_SIZE}": homebrew_campaign(),
    }
    jobs = [Job(name, table.ana, table.url("sheet", wren)) for name, (table, wren) in named.items()]
    return jobs, lambda: None


def moves():
    table, wren = campaign_with(("fire-bolt", "knife"), cases.FENARIA_CASES)
    add_npcs(table.referee.member, [(cases.BANDIT.replace(damage_cycle=9999), 1)])
    fight = StoredFight.objects.get(campaign=table.campaign)
    page = table.url("table")
    aimed = {"target": next(iter(fight.state["foes"])), "dice": "34"}
    shared = {"page": page, "regions": regions_of(table.ana.get(page))}

    def rewind():
        fight.save()
        Character.objects.filter(id=wren.id).update(state=wren.state)
        table.campaign.restamp()

    casting = aimed | {"action": "fire-bolt::0"}
    return [
        Job("An attack", table.ana, table.url("attack"), aimed, **shared),
        Job("An action: Fire Bolt", table.ana, table.url("use_action", wren), casting, **shared),
    ], rewind


def in_turn(jobs, rewind):
    for job in jobs:
        answer = yield job
        assert answer.status == 200, (job.name, answer.status)
        rewind()
