"""Three people edit, award, correct, level, trade and undo in any order, and the books balance.

Each move says beforehand what it should add to the books. An undo takes that away again, and a
refused move adds nothing.
"""

from collections import Counter
from datetime import date
from decimal import Decimal

from django.core.exceptions import PermissionDenied
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from campaigns.library.services import save_entry
from campaigns.sessions.account import Account
from characters.advancement.awards import adjust_xp, correct_award
from characters.advancement.ending import end_session
from characters.advancement.ledger import Ledger
from characters.advancement.levels import level_up
from characters.gear import items, money
from characters.gear.holders import STASH, holder_of
from characters.history.undoing import missing_entries, undo
from characters.roster import characters_of
from rules.fenaria.build import Attributes
from rules.fenaria.values import ATTRIBUTES
from rules.messages import Refusal
from rules.requirements import AtLeast
from rules.sheets import Pick
from tests import salt_road
from tests.cast import Table

NAMES = ("Brisa", "Ilse", "Conceição")
PLAYERS = {"Brisa": "ana", "Ilse": "bia", "Conceição": "bia", STASH: "ana"}

names = st.sampled_from(NAMES)
holders = st.sampled_from((*NAMES, STASH))
users = st.sampled_from(("its player", "its player", "referee", "bia"))
awards = st.sampled_from((9, 7, 3, 0, None))
sums = st.sampled_from(("0.01", "1", "2.50", "10")).map(Decimal)
weapons = st.sampled_from(("facao", "tower-shield"))
choices = st.integers(0, 7)
spreads = st.lists(st.sampled_from(ATTRIBUTES), max_size=4).map(
    lambda keys: Attributes(**{key: keys.count(key) for key in ATTRIBUTES})
)


class YearOfPlay(RuleBasedStateMachine):
    def __init__(self, landed):
        super().__init__()
        self.landed = landed
        self.table = table = Table().prepare()
        self.cast = (
            table.brisa,
            table.ilse,
            table.add(table.bia, "Conceição", salt_road.CONCEICAO),
        )
        self.ids = {each.name: each.id for each in self.cast} | {STASH: STASH}
        self.books = Counter(money=Decimal(4 + 8 + 3))
        self.entered = {}  # by action: what it added to the books
        self.award([9, 9, 7], 1)

    def seat(self, user, holder=None):
        return getattr(self.table, PLAYERS[holder] if user == "its player" else user).member

    def play(self, service, by, *arguments, adds=(), **options):
        try:
            result = service(by, *arguments, **options)
        except (Refusal, PermissionDenied):
            return
        self.landed[service.__name__] += 1
        added = adds(result) if callable(adds) else dict(adds)
        self.books.update(added)
        self.entered.setdefault(by.campaign.actions.latest("id").id, added)

    @rule(xp=st.lists(awards, min_size=3, max_size=3), day=st.integers(1, 28))
    def award(self, xp, day):
        given = {each.id: points for each, points in zip(self.cast, xp, strict=True)}

        def adds(session):
            return {("xp", id, session): points or 0 for id, points in given.items()}

        self.play(end_session, self.seat("referee"), Account(date(2026, 3, day)), given, adds=adds)

    @rule(name=names, which=choices, xp=awards, spent=st.sampled_from(("keep", "undo")))
    def correct(self, name, which, xp, spent):
        if sessions := list(self.table.campaign.sessions.values_list("id", flat=True)):
            session, id = sessions[which % len(sessions)], self.ids[name]
            adds = {("xp", id, session): (xp or 0) - self.books["xp", id, session]}
            self.play(correct_award, self.seat("referee"), session, id, xp, spent=spent, adds=adds)

    @rule(name=names, xp=st.sampled_from((12, 4, -3, -10)))
    def adjust(self, name, xp):
        id = self.ids[name]
        self.play(adjust_xp, self.seat("referee"), id, xp, "Fiat", adds={("xp", id, None): xp})

    @rule(user=users, name=names, points=spreads, pick=st.sampled_from(("", "", "medicine", "lie")))
    def level(self, user, name, points, pick):
        picks = [Pick(entry=pick)] if pick else []
        self.play(level_up, self.seat(user, name), self.ids[name], points, picks)

    @rule(
        key=st.sampled_from(("duelist", "otter", "facao", "medicine")),
        amount=st.integers(-3, 9),
        status=st.sampled_from(("active", "active", "retired")),
    )
    def edit(self, key, amount, status):
        entry = self.table.library[key].but(status=status)
        entry = entry.but(effects=salt_road.modify(attack=amount or 1, body=-1))
        if entry.requirements:
            entry = entry.but(requirements=[AtLeast(value="fight", amount=abs(amount) + 1)])
        self.play(save_entry, self.seat("referee"), entry)

    @rule(user=users, name=names, key=weapons, equip=st.booleans())
    def buy(self, user, name, key, equip):
        adds = {"money": -self.table.library[key].price, key: 1}
        self.play(items.buy, self.seat(user, name), self.ids[name], key, equip=equip, adds=adds)

    @rule(holder=holders, key=weapons, amount=sums)
    def loot(self, holder, key, amount):
        referee, everyone = self.seat("referee"), [each.id for each in self.cast]
        self.play(items.grant_item, referee, self.ids[holder], key, 2, adds={key: 2})
        self.play(money.split_loot, referee, amount, everyone, adds={"money": amount})

    @rule(user=users, giver=holders, taker=holders, amount=sums)
    def pay(self, user, giver, taker, amount):
        self.play(
            money.give_money, self.seat(user, giver), self.ids[giver], self.ids[taker], amount
        )

    @rule(user=users, taker=st.none() | holders, which=choices)
    def give_or_sell(self, user, taker, which):
        owned = [(name, item) for name, has in self.belongings().items() for item in has.items]
        if not owned:
            return
        giver, item = owned[which % len(owned)]
        by, source = self.seat(user, giver), self.ids[giver]
        if taker:
            self.play(items.give_item, by, source, self.ids[taker], item.id)
        else:
            adds = {"money": self.table.library[item.entry].price, item.entry: -1}
            self.play(items.sell, by, source, item.id, adds=adds)

    @precondition(lambda self: self.entered)
    @rule(user=st.sampled_from(("referee", "referee", "ana", "bia")), back=choices)
    def undo(self, user, back):
        action = list(self.entered)[-1 - back % len(self.entered)]
        self.play(
            undo, self.seat(user), action, adds={k: -n for k, n in self.entered[action].items()}
        )

    def belongings(self):
        campaign = self.table.campaign
        return {name: holder_of(campaign, id).belongings for name, id in self.ids.items()}

    @invariant()
    def xp_equals_the_ledger_and_no_level_pays_twice(self):
        campaign = self.table.campaign
        for character in characters_of(campaign):
            sheet = character.sheet
            lines = (xp for key, xp in self.books.items() if key[:2] == ("xp", character.id))
            assert sheet.xp == sum(lines)
            assert sheet.build.attributes.total <= sheet.points_at(sheet.build.level_taken)

    @invariant()
    def nothing_appears_or_vanishes(self):
        found = Counter()
        for has in self.belongings().values():
            found["money"] += has.money
            for item in has.items:
                found[item.entry] += item.quantity
        for thing in ("money", "facao", "tower-shield"):
            assert found[thing] == self.books[thing]

    def teardown(self):
        table, campaign = self.table, self.table.campaign
        assert not missing_entries(campaign)
        for (session, id), xp in Ledger(campaign, 1).cells.items():
            assert xp == self.books["xp", id, session]
        addresses = [table.url(name) for name in ("party", "ledger", "history")]
        addresses += [table.url("sheet", each) for each in self.cast]
        addresses += [table.url("past_sheet", table.brisa, s) for s in campaign.sessions.all()[:1]]
        for person, address in zip((table.referee, table.bia) * 4, addresses, strict=False):
            assert person.get(address).status == 200


def test_the_books_balance_and_every_sheet_opens(db):
    landed = Counter()
    run_state_machine_as_test(
        lambda: YearOfPlay(landed), settings=settings(max_examples=12, stateful_step_count=40)
    )
    print(landed)
    assert len(landed) == 12, f"Some kind of move was always refused: {landed}"
