"""Trying an entry out: each thing that it does, once, on a table that is then thrown away."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from rules import dice
from rules.amounts import Throw
from rules.bearers import Usable
from rules.belongings import MOST_STACKS, Item
from rules.costs import UseUp
from rules.gear import Equipment
from rules.kinds import BaseCompanion, BaseCondition
from rules.library import Entry
from rules.messages import Message, Refusal, Text
from rules.records import answers_in
from rules.sheets import MAX_PICKS
from rules.system import AnySheet, AnySystem
from rules.table.actors import Actor, companion_id
from rules.table.happenings import Happening
from rules.table.previews import Preview
from rules.table.resolver import aimed_at, run_pending
from rules.table.tables import AnyTable
from rules.table.uses import Use
from rules.vitals import MOST_COMPANIONS, MOST_CONDITIONS, Owned, Timer

USER, TARGET = "user", "target"
COMPANION = companion_id(USER, "tried")
SUPPOSED = 10  # the margin and the damage dealt, for a trigger
SPARE = 100  # of each item that it uses up


class Trial(NamedTuple):
    title: Text
    price: list[Text]
    refusal: Text
    preview: Preview | None
    happened: list[Happening]


def try_out(
    system: AnySystem, sheet: AnySheet, key: str, npc: Any, throw: Throw = dice.throw
) -> list[Trial]:
    """The sheet is given the entry. A companion is the actor of its own, with the id COMPANION."""
    entry = sheet.library[key]
    sheet = with_entry(system, sheet, entry)

    def fresh() -> tuple[AnyTable, Actor, Actor]:
        table: AnyTable = system.table(sheet.library, sheet.house_rules, throw)
        table.add_character(USER, sheet)
        target = table.add_npc(TARGET, npc)
        return table, table.actors[COMPANION if isinstance(entry, BaseCompanion) else USER], target

    usables = (each for each in fresh()[1].profile.actions if each.held.entry.key == key)
    return [
        *_attacks(fresh, entry),
        *_checks(*fresh()[:2], entry),
        *(_trial(*fresh(), each) for each in usables),
    ]


def with_entry(system: AnySystem, sheet: AnySheet, entry: Entry) -> AnySheet:
    """The sheet holding, wielding, owning or suffering the entry, and with what it spends."""
    build, state, library = sheet.build, sheet.state, sheet.library
    costs = [*getattr(entry, "costs", ()), *(c for each in entry.actions for c in each.costs)]
    supplies = {each.entry for each in costs if isinstance(each, UseUp) and each.entry}
    items = [Item(id=f"spare.{n}", entry=k, quantity=SPARE) for n, k in enumerate(sorted(supplies))]
    if isinstance(entry, Equipment):
        items.append(Item(id="tried", entry=entry.key, equipped=not entry.works_carried))
    if items:
        pack = state.inventory
        kept = [each for each in pack.items if each.entry != entry.key]
        state = state.replace(belongings=pack.replace(items=[*items, *kept][:MOST_STACKS]))
    given = [key for key in _resources_named(entry) if key in library and key != entry.key]
    if isinstance(entry, BaseCompanion):
        vitals = system.table.unhurt
        ridden = entry.serves == "mount"
        owned = Owned[Any](id="tried", entry=entry.key, ridden=ridden, vitals=vitals)
        theirs = (each.to_json() for each in state.companions[: MOST_COMPANIONS - 1])
        state = state.replace(companions=[owned.to_json(), *theirs])
    elif isinstance(entry, BaseCondition):
        others = [each for each in state.conditions if each != entry.key][: MOST_CONDITIONS - 1]
        timer = Timer(margin=SUPPOSED, caster=sheet.bearer.remembered(entry))
        timers = state.timers | {entry.key: timer}
        state = state.replace(conditions=[*others, entry.key], timers=timers)
    elif not isinstance(entry, Equipment):
        given.append(entry.key)
    held = {each.entry.key for each in sheet.bearer.held}
    given = [*(key for key in dict.fromkeys(given) if key not in held), *build.given]
    build = build.replace(given=given[:MAX_PICKS])
    holding: AnySheet = system.revise(sheet, build=build, state=state)
    return holding


def _resources_named(entry: Entry) -> list[str]:
    """The resources that an entry names, so that somebody with no Mana can try a spell."""
    return [answer for ask, answer in answers_in(entry) if ask.options == "resources"]


def _trial(table: AnyTable, user: Actor, target: Actor, usable: Usable) -> Trial:
    use = Use(user, usable, hand=table.hand_for(user, usable), choices=table.choices())
    if usable.action.trigger:
        return _set_off(table, use, target)
    offer = next(each for each in table.offers(user) if each.key == usable.key)
    aimed = user if offer.hostile is False else target
    choices = table.choices(targets=[aimed.id])
    preview, refusal = table.preview(user, usable.key, choices), offer.refusal
    if not (refusal or offer.rolls_again):
        try:
            table.use(user, usable.key, choices)
        except Refusal as refused:
            refusal = refused.message
    return Trial(offer.title, offer.price, refusal, preview, [] if refusal else table.happened)


def _set_off(table: AnyTable, use: Use, target: Actor) -> Trial:
    trigger, price = use.action.trigger, table.bill(use).price()
    assert trigger
    kind = trigger.type
    use.by = "tick" if kind == "every" else "ending" if kind == "on_ending" else "trigger"
    use.other, use.margin, use.dealt = target, SUPPOSED, SUPPOSED
    use.targets, use.in_trigger = aimed_at(table, use), use.by == "trigger"
    preview = table.preview_use(use) if use.targets else None
    table.pending.append(use)
    run_pending(table)
    title = Message("{name}: {rule}", name=use.title, rule=trigger.describe(table.library))
    supposed = Message("As if the margin and the damage dealt were {n}", n=SUPPOSED)
    notes = [*(note.text for note in price), supposed]
    return Trial(
        title,
        notes,
        table.bill(use).refusal() if not table.happened else "",
        preview,
        table.happened,
    )


def _checks(table: AnyTable, user: Actor, entry: Entry) -> Iterator[Trial]:
    if tried := table.try_check(user.turn_taker, entry):
        yield Trial(tried[0], [], "", tried[1], table.happened)


def _attacks(fresh: Callable[[], tuple[AnyTable, Actor, Actor]], entry: Entry) -> Iterator[Trial]:
    """A weapon or a companion attacks. Whatever else has effects is seen from both ends of one."""
    strikes = isinstance(entry, Equipment) and entry.strikes
    titles = []
    if strikes or entry.effects or isinstance(entry, BaseCompanion):
        titles.append(Message("An attack"))
    if entry.effects and not strikes:
        titles.append(Message("Being attacked"))
    for reverse, title in enumerate(titles):
        table, user, target = fresh()
        attacker, defender = (target, user) if reverse else (user, target)
        try:
            tried = table.try_attack(attacker.turn_taker, defender, entry.key if strikes else "")
        except Refusal as refused:
            yield Trial(title, [], refused.message, None, [])
        else:
            if tried:
                yield Trial(title, tried[0], "", tried[1], table.happened)
