"""Three people edit, award, correct, level, trade and undo at random, and the books balance.

Each move says beforehand what it should add to the books. An undo takes that away again, and a
refused move adds nothing.
"""

from collections import Counter
from datetime import date
from decimal import Decimal
from random import Random

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.core.versions import version_of
from campaigns.journal.services import missing_entries, undo
from campaigns.library.selectors.entries import editable_fields
from campaigns.library.services.editing import edit_entry
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.selectors import Ledger
from campaigns.sessions.ledger.services import adjust_xp, correct_award
from campaigns.sessions.services import end_session
from characters.gear.selectors import STASH, holder_of
from characters.gear.services import items, money
from characters.selectors import characters_of
from fenaria.games.fenaria.levels.services import level_up
from rules.fenaria.build import Attributes
from rules.fenaria.values import ATTRIBUTES
from rules.messages import Refusal
from rules.requirements import AtLeast
from rules.sheets import Pick
from tests import salt_road

MOVES = 130
AWARDS = (9, 8, 7, 3, 0, None)
SUMS = tuple(map(Decimal, ("0.01", "1", "2.50", "10")))
WEAPONS = ("facao", "tower-shield")


class Year:
    def __init__(self, table, seed):
        self.table, self.random = table, Random(seed)
        self.choose = self.random.choice
        self.referee, ana, bia = table.referee.member, table.ana.member, table.bia.member
        conceicao = table.add(table.bia, "Conceição", salt_road.CONCEICAO)
        self.players = {table.brisa.id: ana, table.ilse.id: bia, conceicao.id: bia}
        self.cast = list(self.players)
        self.holders = [*self.cast, STASH]
        self.owned = []  # each holder's items, as they were last counted
        self.books = Counter(money=Decimal(4 + 8 + 3))
        self.entered = {}  # by action: who did it, and what it added to the books
        self.landed = Counter()

    def someone(self, holder):
        """Mostly its own player, and now and then a referee or somebody with no right."""
        own = self.players.get(holder) or self.choose(list(self.players.values()))
        return self.choose((own, own, own, self.referee, self.players[self.cast[1]]))

    def play(self, service, by, *arguments, adds=(), **options):
        try:
            result = service(by, *arguments, **options)
        except (Refusal, PermissionDenied) as refusal:
            print("refused:", service.__name__, refusal)
            return
        print(by.name, service.__name__, *arguments)
        self.landed[service.__name__] += 1
        added = adds(result) if callable(adds) else dict(adds)
        self.books.update(added)
        self.entered.setdefault(by.campaign.actions.latest("id").id, (by, added))

    def award(self):
        given = {id: self.choose(AWARDS) for id in self.cast}

        def adds(session):
            return {("xp", id, session): xp or 0 for id, xp in given.items()}

        day = date(2026, self.random.randint(1, 12), 5)
        self.play(end_session, self.referee, SessionDetails(day), given, adds=adds)

    def correct(self):
        if sessions := list(self.table.campaign.sessions.values_list("id", flat=True)):
            session, id, xp = self.choose(sessions), self.choose(self.cast), self.choose(AWARDS)
            adds = {("xp", id, session): (xp or 0) - self.books["xp", id, session]}
            spent = self.choose(("keep", "undo"))
            self.play(correct_award, self.referee, session, id, xp, spent=spent, adds=adds)

    def adjust(self):
        id, xp = self.choose(self.cast), self.choose((6, -3, -10))
        adds, spent = {("xp", id, None): xp}, self.choose(("keep", "undo"))
        self.play(adjust_xp, self.referee, id, xp, "Fiat", spent=spent, adds=adds)

    def level(self):
        id = self.choose(self.cast)
        raised = self.random.choices((*ATTRIBUTES, "ego"), k=self.choose((4, 4, 2, 5)))
        points = Attributes(**{key: raised.count(key) for key in ATTRIBUTES})
        picks = self.choose(([], [], [], [Pick(entry="lie")]))
        self.play(level_up, self.someone(id), id, points, picks)

    def edit(self):
        saved = self.table.library[self.choose(("duelist", "otter", "facao", "lie"))]
        entry = saved.replace(effects=salt_road.modify(attack=self.random.randint(1, 20), body=-1))
        if entry.requirements:
            entry = entry.replace(
                requirements=[AtLeast(value="fight", amount=self.choose((1, 5, 9)))]
            )
        remedies = {id: self.choose(("", "waive", "refund")) for id in self.cast}
        self.play(edit_entry, self.referee, entry, (), version_of(editable_fields(saved)), remedies)

    def buy(self):
        id, key, equip = self.choose(self.cast), self.choose(WEAPONS), self.choose((True, False))
        adds = {"money": -self.table.library[key].price, key: 1}
        self.play(items.buy, self.someone(id), id, key, equip=equip, adds=adds)

    def loot(self):
        key, amount = self.choose(WEAPONS), self.choose(SUMS)
        self.play(items.grant_item, self.referee, self.choose(self.holders), key, 2, adds={key: 2})
        self.play(money.split_loot, self.referee, amount, self.cast, adds={"money": amount})

    def pay(self):
        giver, taker = self.random.sample(self.holders, 2)
        self.play(money.give_money, self.someone(giver), giver, taker, self.choose(SUMS))

    def give(self):
        if self.owned:
            giver, item = self.choose(self.owned)
            taker = self.choose(self.holders)
            self.play(items.give_item, self.someone(giver), giver, taker, item.id)

    def sell(self):
        if self.owned:
            seller, item = self.choose(self.owned)
            adds = {"money": self.table.library[item.entry].price, item.entry: -1}
            self.play(items.sell, self.someone(seller), seller, item.id, adds=adds)

    def undo(self):
        if self.entered:
            action = self.choose(list(self.entered)[-self.choose((1, 3, 20)) :])
            author, added = self.entered[action]
            adds = {key: -amount for key, amount in added.items()}
            self.play(undo, self.choose((author, self.referee)), action, adds=adds)

    def check_the_books(self):
        campaign = self.table.campaign
        belongings = {STASH: holder_of(campaign, STASH).belongings}
        for character in characters_of(campaign):
            sheet = character.sheet
            lines = (xp for key, xp in self.books.items() if key[:2] == ("xp", character.id))
            assert sheet.xp == sum(lines)
            assert sheet.build.attributes.total <= sheet.points_at(sheet.build.level_taken)
            belongings[character.id] = sheet.state.belongings
        self.owned = [(holder, item) for holder, has in belongings.items() for item in has.items]
        assert sum(has.money for has in belongings.values()) == self.books["money"]
        for key in WEAPONS:
            held = sum(item.quantity for _, item in self.owned if item.entry == key)
            assert held == self.books[key]

    def check_the_pages(self):
        table, campaign = self.table, self.table.campaign
        assert not missing_entries(campaign)
        for (session, id), xp in Ledger(campaign, 1).cells.items():
            assert xp == self.books["xp", id, session]
        addresses = [table.url(name) for name in ("party", "ledger", "history")]
        addresses += [table.url("sheet", id) for id in self.cast]
        addresses += [table.url("past_sheet", table.brisa, s) for s in campaign.sessions.all()[:2]]
        for address in addresses:
            assert self.choose((table.referee, table.bia)).get(address).status == 200


@pytest.mark.parametrize("seed", range(3))
def test_the_books_balance_and_every_sheet_opens(prepared, seed):
    year = Year(prepared, seed)
    moves = [year.award, year.correct, year.adjust, year.edit, *[year.level, year.undo] * 3]
    moves += [year.buy, year.loot, year.pay, year.give, year.sell]
    for turn in range(1, MOVES + 1):
        year.choose(moves)()
        year.check_the_books()
        if turn % (MOVES // 2) == 0:
            year.check_the_pages()
    assert len(year.landed) == 12, f"Some kind of move was always refused: {year.landed}"
