"""What an action costs: whether it can be paid, and paying it."""

from collections import Counter
from collections.abc import Sequence
from secrets import token_hex

from rules.amounts import work_out
from rules.belongings import MOST_OF_A_KIND, MOST_STACKS, Belongings, Item
from rules.costs import PERIODS, Cost, Period, Spend, Suffer, Uses, UseUp
from rules.gear import Equipment
from rules.messages import Message, Plural, Text
from rules.table.actors import Actor
from rules.table.changes import AnyChanges, Harm
from rules.table.happenings import Note
from rules.table.uses import Use
from rules.vitals import MOST_USED, Used

# Positions that no action has, for `Used`.
ATTACK = 100  # a weapon's ordinary attack
USED_UP = 99  # by an NPC or a companion, which has one of each item that it holds


class Bill:
    """The costs of one use. NPCs and companions carry no pack, so never run out of ammunition."""

    def __init__(self, use: Use, costs: Sequence[Cost]) -> None:
        self.use, self.actor, self.entry = use, use.actor, use.usable.held.entry
        self.resources: Counter[str] = Counter()
        self.items: Counter[str] = Counter()
        self.uses: dict[Period, int] = {}
        self.wounds = [cost for cost in costs if isinstance(cost, Suffer)]
        self.has_pack = self.actor.npc is None
        for cost in costs:
            n = 0 if isinstance(cost, Suffer) else max(0, use.total(cost.amount))
            if isinstance(cost, Spend):
                self.resources[cost.resource] += n
            elif isinstance(cost, Uses):
                self.uses[cost.per] = min(n, self.uses.get(cost.per, n))
            elif isinstance(cost, UseUp) and (cost.entry or isinstance(self.entry, Equipment)):
                self.items[cost.entry or self.entry.key] += n

    def price(self) -> list[Note]:
        names, secret, about = self.use.bearer.library, self.use.is_secret, (self.actor.id,)
        notes = [
            Note(Message("{amount} {resource}", amount=n, resource=names.label(key)), about)
            for key, n in self.resources.items()
            if n and not self._is_hidden(key)
        ]
        for key, n in self.items.items():
            if n and (self.has_pack or key == self.entry.key):
                text = Message(
                    "{n} of {have} {name}", n=n, have=self._have(key), name=names.name(key)
                )
                notes.append(Note(text, about))
        for per, most in self.uses.items():
            left = max(0, most - self._times(self._used, per))
            text = Plural(
                "{left} of {n} use this {per}",
                "{left} of {n} uses this {per}",
                most,
                left=left,
                per=PERIODS[per],
            )
            notes.append(Note(text, about))
        notes += [Note(cost.describe(names), about) for cost in self.wounds]
        return [note._replace(secret=secret) for note in notes]

    def refusal(self) -> Text:
        """Why it cannot be paid, or nothing if it can."""
        names = self.use.bearer.library
        for key, n in self.resources.items():
            if n > (left := self.use.bearer.left(key)):
                if self._is_hidden(key):
                    return Message("Needs more of {name}.", name=names.label(key))
                return Message(
                    "Needs {n} {name}; you have {left}.", n=n, name=names.label(key), left=left
                )
        for key, n in self.items.items():
            if n > (left := self._have(key)) and (self.has_pack or key == self.entry.key):
                return Message(
                    "Needs {n} {name}; you have {left}.", n=n, name=names.name(key), left=left
                )
        for per, most in self.uses.items():
            if self._times(self._used, per) >= most:
                return SPENT[per]
        return ""

    def pay(self, table: AnyChanges) -> None:
        """Spend the resources and uses, before the action does anything."""
        actor = self.actor
        for key, n in self.resources.items():
            told = self.use.by == "will" and not self._is_hidden(key)
            table.update_resources(actor, actor.bearer.moved(key, -n), self.use.cause, told=told)
        if not self.uses:
            return
        item, used = self._item, self._used
        for per in self.uses:
            used = self._counted(used, self.use.usable.position, per)
        if item is None:
            table.update(actor, actor.vitals.replace(used=used))
        else:
            _carry(table, actor, _marked(actor.vitals.inventory, item, used))

    def finish(self, table: AnyChanges) -> None:
        """Use up the items. They go last, so that an item's rules count while it is used."""
        actor = self.actor
        for key, n in self.items.items():
            if n and self.has_pack:
                _carry(table, actor, _used_up(actor.vitals.inventory, key, n))
            elif n and key == self.entry.key:
                used = self._counted(actor.vitals.used, USED_UP, "session")
                table.update(actor, actor.vitals.replace(used=used))

    def pay_all(self, table: AnyChanges) -> None:
        self.pay(table)
        self.suffer(table)
        self.finish(table)

    def suffer(self, table: AnyChanges) -> None:
        actor, use = self.actor, self.use
        throw = use.once("cost", table.throw)
        for cost in self.wounds:
            worked = work_out(cost.amount, use.reader(None), throw)
            if worked.total > 0:
                notes = (use.cause, use.note(cost, worked, actor))
                table.wound(actor, Harm(worked.total, notes=notes, absorbable=False))

    def _is_hidden(self, resource: str) -> bool:
        library = self.use.bearer.library
        return resource in library and library[resource].hidden and not library.reveal

    def _have(self, key: str) -> int:
        if self.has_pack:
            return sum(item.quantity for item in _carried(self.actor.vitals.inventory, key))
        return int(not any((u.entry, u.action) == (key, USED_UP) for u in self.actor.vitals.used))

    @property
    def _item(self) -> Item | None:
        """The item whose uses are counted: one that is partly used, or else a fresh one."""
        if not (self.has_pack and isinstance(self.entry, Equipment)):
            return None
        carried = _carried(self.actor.vitals.inventory, self.entry.key)
        at_work = [item for item in carried if item.equipped or self.entry.works_carried]

        def turn(item: Item) -> tuple[bool, bool]:
            spent = any(self._times(item.used, per) >= n for per, n in self.uses.items())
            return spent, not item.used

        return min(at_work, key=turn, default=None)

    @property
    def _used(self) -> tuple[Used, ...]:
        used: tuple[Used, ...] = (self._item or self.actor.vitals).used
        return used

    def _times(self, used: Sequence[Used], per: Period) -> int:
        mine = (self.entry.key, self.use.usable.position, per)
        return sum(each.times for each in used if (each.entry, each.action, each.per) == mine)

    def _counted(self, used: Sequence[Used], position: int, per: Period) -> tuple[Used, ...]:
        mine = (self.entry.key, position, per)
        others = [each for each in used if (each.entry, each.action, each.per) != mine]
        times = sum(each.times for each in used) - sum(each.times for each in others) + 1
        new = Used(entry=self.entry.key, action=position, per=per, times=times)
        return (*others, new)[-MOST_USED:]


class ArmedBill(Bill):
    """An action's own costs, and those of the weapon's attack that it is made with."""

    def __init__(self, use: Use, attack: Bill) -> None:
        super().__init__(use, use.action.costs)
        self.attack = attack
        self.resources.update(attack.resources)
        attack.resources.clear()
        for key in self.items:  # ammunition that the action names is not used up twice
            del attack.items[key]

    def price(self) -> list[Note]:
        return [*super().price(), *self.attack.price()]

    def refusal(self) -> Text:
        return super().refusal() or self.attack.refusal()

    def pay(self, table: AnyChanges) -> None:
        super().pay(table)
        self.attack.pay(table)

    def suffer(self, table: AnyChanges) -> None:
        super().suffer(table)
        self.attack.suffer(table)

    def finish(self, table: AnyChanges) -> None:
        super().finish(table)
        self.attack.finish(table)


SPENT: dict[Period, Message] = {
    "fight": Message("No use is left until the next fight."),
    "rest": Message("No use is left until a rest."),
    "session": Message("No use is left until the session ends."),
}


def renew_uses(table: AnyChanges, actor: Actor, per: Period) -> None:
    def kept(used: Sequence[Used]) -> tuple[Used, ...]:
        return tuple(each for each in used if each.per != per)

    if kept(actor.vitals.used) != actor.vitals.used:
        table.update(actor, actor.vitals.replace(used=kept(actor.vitals.used)))
    if actor.npc is not None:
        return
    pack: Belongings = actor.vitals.inventory
    for item in pack.items:
        if kept(item.used) != item.used:
            now = pack.item(item.id)
            pack = _restacked(pack, now.replace(used=kept(now.used)))
    _carry(table, actor, pack)


def _carry(table: AnyChanges, actor: Actor, pack: Belongings) -> None:
    if pack is not actor.vitals.inventory:
        table.update(actor, actor.vitals.replace(belongings=pack))


def _carried(pack: Belongings, key: str) -> list[Item]:
    return [item for item in pack.items if item.entry == key and item.carried]


def _used_up(pack: Belongings, key: str, n: int) -> Belongings:
    """The pack with `n` fewer of an item. One that is in hand goes last."""
    for item in sorted(_carried(pack, key), key=lambda item: (item.equipped, not item.used)):
        if taken := min(n, item.quantity):
            pack, n = pack.removing(item.id, taken), n - taken
    return pack


def _marked(pack: Belongings, item: Item, used: tuple[Used, ...]) -> Belongings:
    """One of a stack is used, and the others become a stack of their own."""
    stacks = [item.replace(used=used)]
    if item.quantity > 1 and len(pack.items) < MOST_STACKS:
        others = item.replace(id=token_hex(8), quantity=item.quantity - 1, equipped=False)
        stacks = [item.replace(used=used, quantity=1), others]
    items = (new for each in pack.items for new in (stacks if each is item else [each]))
    return pack.replace(items=tuple(items))


def _restacked(pack: Belongings, item: Item) -> Belongings:
    """The belongings with the item changed, and joined by a stack that is now like it."""
    alike = (
        each
        for each in pack.items
        if each.id != item.id
        and each.stacks_with(item)
        and not (each.used or each.equipped)
        and each.quantity + item.quantity <= MOST_OF_A_KIND
    )
    if twin := next(alike, None):
        item = item.replace(quantity=item.quantity + twin.quantity)
    items = (item if each.id == item.id else each for each in pack.items if each is not twin)
    return pack.replace(items=tuple(items))
