"""What holds however a fight goes, under any library that could be saved."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from rules.actions import Action
from rules.belongings import Belongings, Item
from rules.durations import Turns
from rules.fenaria import forecast as forecasting
from rules.fenaria.attempts import Terms, attempt
from rules.fenaria.combat import Fight, Turn
from rules.imperial.order import Order
from rules.messages import Refusal, from_json, to_json
from rules.outcomes import Damage, RollAgain
from rules.table.replays import Replay
from rules.table.trials import try_out
from rules.triggers import Every
from tests.games import SYSTEMS
from tests.rules.random_rules import Author
from tests.rules.table.playing import seeded

NUMBERS = {
    "fenaria": {"attack": 10, "defense": 20, "damage_cycle": 90, "movement": 8, "vitality": 9}
}
SEEDS = range(8)
GAMES = pytest.mark.parametrize("game", SYSTEMS)


class BusyAuthor(Author):
    """Gives nearly every entry a few actions, so that they meet."""

    def kinds(self):
        """Nobody holds a random table, so it would take the place of something that can act."""
        return [kind for kind in super().kinds() if kind.kind != "table"]

    def record(self, kind, entry_kind, scope, **fields):
        record = super().record(kind, entry_kind, scope, **fields)
        if kind is not entry_kind:
            return record
        more = [super(BusyAuthor, self).record(kind, kind, scope, **fields) for _ in range(3)]
        actions = [action for each in (record, *more) for action in each.actions]
        return record.replace(actions=actions, hidden=self.random.random() < 0.1)


@cache
def setting(game, seed):
    """A character and an NPC who each hold most of a random library."""
    system, random = SYSTEMS[game], Random(seed)
    author = BusyAuthor(system, random)
    entries = author.write(24)
    again = Action(takes="nothing", outcomes=[RollAgain()])
    lucky = system.kinds["item"](key="charm", name="Charm", actions=[again])
    library = author.library.including(lucky)

    def some(role):
        return [each.key for each in entries if each.role == role and random.random() < 0.7]

    gear = [Item(id=key, entry=key, equipped=True, quantity=3) for key in (*some("gear"), "charm")]
    pets = [each.key for each in entries if each.kind == "companion"]
    state = system.state(
        belongings=Belongings(items=gear),
        companions=[{"id": key, "entry": key, "ridden": True, "vitals": {}} for key in pets],
    )
    plain = system.evaluate(
        system.build(), system.state(), 20, system.sample_library, author.house_rules
    )
    build = system.surprise(plain, random).replace(given=some("picked"))
    sheet = system.revise(plain, build=build, state=state, library=library)
    npc = system.npc(name="Foe", holds=[*some("picked"), *some("gear")], **NUMBERS.get(game, {}))
    return system, sheet, npc, entries


def table_of(system, sheet, npc, seed):
    table = system.table(sheet.library, sheet.house_rules, seeded(seed))
    table.add_character("hero", sheet)
    for name in ("a", "b"):
        table.add_npc(name, npc)
    return table


def reloaded(system, sheet, table):
    """As the next request finds it: through JSON, and with nothing worked out."""

    def through_json(record):
        return type(record).model_validate_json(record.model_dump_json())

    new = system.table(table.library, table.house_rules, table.thrower)
    for actor in table.actors.values():
        if actor.npc is None:
            new.add_character(actor.id, system.revise(sheet, state=through_json(actor.vitals)))
        elif actor.is_npc:
            new.add_npc(actor.id, actor.npc, through_json(actor.vitals))
    if getattr(table, "fight", None):
        for key, fighter in table.fight.fighters.items():
            new.actors[key].stance = fighter.stance
        turn = Turn.model_validate(table.fight.turn.to_json())
        new.fight = Fight(map(new.actors.get, table.fight.fighters), turn)
    elif getattr(table, "order", None):
        new.load_order(Order.model_validate(table.stored_order().to_json()))
    return new


def any_move(table, random, entries, replays):
    everyone = list(table.actors.values())
    someone, other = random.choice(everyone), random.choice(everyone)
    actor = table.acting if table.acting and random.random() < 0.8 else someone
    fighting, chance = any(map(table.in_fight, everyone)), random.random()
    if waiting := next((each for each in everyone if each.waits), None):
        if table.owed(waiting):
            table.roll_ending(waiting)
        elif waiting.vitals.vitality_tied:
            table.decide_vitality(waiting, "success")
        else:
            table.roll_vitality(waiting)
    elif chance < 0.5 and (offers := table.offers(actor)):
        offer = random.choice([each for each in offers if not each.refusal] or offers)
        preview = table.preview(actor, offer.key, table.choices(targets=[other.id]))
        for each in preview.chances.values():
            assert 0 <= (each.success or 0) <= 1
        switches = [each.key for each in preview.switches if random.random() < 0.5]
        choices = table.choices(targets=[other.id], switches=switches)
        table.use(actor, offer.key, choices, replays.get(actor.id))
    elif chance < 0.62 and hasattr(table, "attack") and fighting:
        table.preview_attack(actor)
        table.attack(actor, table.choices(targets=[other.id], grab=random.random() < 0.2))
    elif chance < 0.65:
        if hasattr(table, "check"):
            table.check(actor, "melee", 4, 1)
        else:
            table.test(actor, attempt(Terms(value="ego", difficulty=30), actor.bearer))
    elif chance < 0.75:
        table.put_on(
            other, random.choice([e.key for e in entries if e.role == "condition"] or [""])
        )
    elif chance < 0.8:
        random.choice([table.hurt, table.heal])(other, "3d6 * 4")
    elif not fighting:
        random.choice([start_fight, start_fight, pass_time, rest])(table, random)
    elif chance < 0.97:
        table.end_turn()
    else:
        npcs = [each for each in everyone if each.is_npc]
        table.end_fight()
        table.end_session()
        for each in npcs:
            table.add_npc(each.id, each.npc)


def start_fight(table, random):
    table.start_fight()
    for actor in list(table.actors.values()):
        table.join(actor)


def pass_time(table, random):
    table.pass_time(random.randint(1, 3), random.choice(["rounds", "rounds", "minutes"]))


def rest(table, random):
    table.rest([table.actors["hero"]])


@GAMES
@pytest.mark.parametrize("seed", SEEDS)
def test_any_play_can_be_stored_and_told_and_keeps_every_resource_in_bounds(
    game, seed, monkeypatch
):
    monkeypatch.setattr("rules.table.clock.MOST_TURNS", 10)
    system, sheet, npc, entries = setting(game, seed)
    table, random, replays, kinds = table_of(system, sheet, npc, seed), Random(seed), {}, set()
    hidden = [f"{each.name}|" for each in entries if each.hidden]
    for _ in range(50):
        before, table = table, reloaded(system, sheet, table)
        for key, actor in table.actors.items():
            kept, afresh = before.actors[key].profile.bearer, actor.bearer
            assert all(kept[k] == afresh[k] for k in afresh.values if k != "defense")
        try:
            any_move(table, random, entries, replays)
        except Refusal:
            table = before
            continue
        table.settle()
        replays |= {k: Replay.model_validate(e.to_json()) for k, e in table.replays().items()}
        for each in table.happened:
            kinds.add(each.kind)
            line, detail = each.sentence("One", "Another"), each.detail(lambda who: True)
            assert "{" not in f"{from_json(to_json(line))} {each.detail()}"
            told = "" if each.secret else f"{line} {detail} ".replace(".", " ").replace(" ", "|")
            assert not any(name in told for name in hidden)
        for actor in table.actors.values():
            assert all(0 <= gauge.left <= gauge.most for gauge in actor.bearer.resources.values())
            assert set(actor.vitals.ending_tests) <= set(actor.vitals.conditions)
    assert len(kinds) >= 3


@GAMES
@pytest.mark.parametrize("seed", SEEDS[:2])
def test_any_entry_can_be_tried(game, seed):
    system, sheet, npc, entries = setting(game, seed)
    trials = [
        each for entry in entries for each in try_out(system, sheet, entry.key, npc, seeded())
    ]
    assert any(each.happened for each in trials)


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_any_fight_can_be_forecast(seed, monkeypatch):
    monkeypatch.setattr(forecasting, "FIGHTS", 3)
    monkeypatch.setattr(forecasting, "MOST_WORK", 30_000)
    table = table_of(*setting("fenaria", seed)[:3], seed)
    result = forecasting.forecast([table.actors["hero"]], [table.actors["a"]], Random(seed))
    assert result.fights >= 1
    assert list(table.changed_states()) == []


@GAMES
@pytest.mark.parametrize("seed", range(25))
def test_no_reordering_joining_or_leaving_adds_or_loses_a_tick(game, seed):
    """Each bearer has at most one tick a round, and as many as the condition lasts."""
    system, random = SYSTEMS[game], Random(seed)
    tick = Action(trigger=Every(), outcomes=[Damage(amount=1)])
    itch = system.kinds["condition"](
        key="itch", name="Itch", lasts=[Turns(amount=3)], actions=[tick]
    )
    library = system.sample_library.including(itch)
    plain = system.evaluate(system.build(), system.state(), 0, library, system.house_rules())
    sheet = system.revise(plain, build=system.surprise(plain, random))
    table = system.table(library, sheet.house_rules)
    for name in "abcd":
        table.put_on(table.add_character(name, sheet), "itch")
    table.start_fight()
    table.join(table.actors["a"])
    ticks, in_round = Counter(), Counter()
    for step in range(90):
        someone = table.actors[random.choice("abcd")]
        move = random.choice([table.join, table.join, table.leave, reorder(table, random), None])
        if step >= 60:  # everyone comes back, and the fight is played out
            move, someone = table.join if step < 64 else None, table.actors["abcd"[step % 4]]
        with suppress(Refusal):
            move(someone) if move else table.end_turn()
        table.settle()
        fight = getattr(table, "fight", None) or table.order
        for each in table.happened:
            ticks[each.who] += each.kind == "play.hurt"
            in_round[fight.round, each.who] += each.kind == "play.hurt"
        table = reloaded(system, sheet, table)
    assert (ticks, max(in_round.values())) == (dict.fromkeys("abcd", 3), 1)


def reorder(table, random):
    def in_fenaria(fighter):
        if table.in_fight(fighter):
            random.choice([table.fight.move_up, table.fight.cut_in])(fighter)

    def in_imperial(actor):
        table.order = table.order.moved(actor.id, random.choice([-1, 1]))

    return in_fenaria if hasattr(table, "fight") else in_imperial
