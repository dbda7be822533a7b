"""What the clients do to one campaign, and the books that must balance afterwards.

A move returns an address and a form. Whatever the server acknowledges is passed to `audit`.
"""

import re
from collections import Counter
from decimal import Decimal
from itertools import pairwise

from django.db import connection
from django.db.models import Sum

from campaigns.core.versions import version_of
from campaigns.journal.models import Action
from campaigns.sessions.ledger.models import Award, Correction, Snapshot
from campaigns.sessions.models import GameSession
from characters.gear.services.money import grant_money
from fenaria.games.fenaria.fights.services.roster import add_npcs
from fenaria.games.fenaria.fights.services.turns import attack
from fenaria.games.fenaria.harm.services import set_standing
from fenaria.games.fenaria.scene import Scene
from rules.actions import Action as Deed
from rules.costs import Spend
from rules.fenaria.entries import Extension, Resource
from rules.fenaria.npcs import Npc
from rules.outcomes import Damage
from tests import salt_road
from tests.proof.moves import Move
from tests.proof.story import Story

PURSE = Decimal(10_000)
KINDS = ("award", "session", "correction", "trade", "attack", "spark", "drain")
KINDS += ("word", "whisper", "line", "reveal", "reward", "answer")
SPARK = Deed(
    takes="nothing",
    costs=[Spend(resource="mana", amount=2)],
    aim="one",
    outcomes=[Damage(amount=1)],
)
HOMEBREW = (
    Resource(key="mana", name="Mana", maximum=999, returns=(), everyone=True),
    Extension(key="spark", name="Spark", actions=[SPARK], everyone=True),
)


class Evening:
    def __init__(self, table, players):
        table.write(*salt_road.ENTRIES, *HOMEBREW)
        self.table, self.referee = table, table.referee
        self.players = [table.seat(f"Player {n}") for n in range(players)]
        self.heroes = [
            table.add(p, f"Hero {n}", salt_road.BRISA) for n, p in enumerate(self.players)
        ]
        self.first = table.award(dict.fromkeys(self.heroes, 0))
        for hero in self.heroes:
            grant_money(self.referee.member, hero.id, PURSE)
        self.story = Story(table, self.players, self.heroes)
        self.dummy, self.blow = self.set_up_dummy()
        self.purses = self.money()
        self.changes = self.referee.member.changes_seen
        self.cells = dict.fromkeys((hero.id for hero in self.heroes), (0, ""))

    def set_up_dummy(self):
        """It lies fainted, so it never acts. Each hero in turn hits it for the same damage."""
        numbers = dict.fromkeys(("attack", "defense", "damage_cycle", "movement", "vitality"), 1)
        add_npcs(self.referee.member, [(Npc(name="Dummy", **numbers), 1)])
        (dummy,) = Scene(self.referee.member).foes
        set_standing(self.referee.member, dummy, "fainted")
        attack(self.referee.member, dummy, dice=(2, 5))
        blow = Scene(self.referee.member).fighters[dummy].wounds.damage
        assert blow > 0
        return dummy, blow

    def choose(self, seat, random, mark, read):
        """`mark` is unique to this move, and `read(person, address)` fetches a page."""
        moves = {self.award: 4, self.end_session: 1, self.correct: 4, self.trade: 6, self.attack: 4}
        moves |= {self.cast: 3, self.drain: 1} | self.story.moves
        (move,) = random.choices(list(moves), list(moves.values()))
        return move(seat, random, mark, read)

    def award(self, seat, random, mark, read):
        hero, form = random.choice(self.heroes), {"xp": random.randint(1, 3), "reason": mark}
        return Move("award", self.referee, self.table.url("add_xp", hero), form, hero.id)

    def end_session(self, seat, random, mark, read):
        address = self.table.url("end_session")
        version = re.search(r'name="version" value="([^"]+)"', read(self.referee, address))[1]
        form = {"version": version, "date": "2026-04-02", "title": mark}
        return Move("session", self.referee, address, form | {f"xp-{h.id}": 1 for h in self.heroes})

    def correct(self, seat, random, mark, read):
        """One more than the cell held when last seen. Of two at once, one must be refused."""
        hero = random.choice(self.heroes[:3])
        xp, note = self.cells[hero.id]
        form = {
            "xp": (xp + 1) % 10,
            "note": mark,
            "version": version_of([xp, note]),
            "spent": "keep",
        }
        address = self.table.url("correct_award", hero, self.first)
        return Move("correction", self.referee, address, form, hero.id)

    def trade(self, seat, random, mark, read):
        giver = self.heroes[seat]
        taker = random.choice([hero for hero in self.heroes if hero is not giver])
        form = {"to": taker.id, "amount": f"0.{random.randint(11, 99)}"}
        return Move(
            "trade", self.players[seat], self.table.url("give_money", giver), form, giver.id
        )

    def attack(self, seat, random, mark, read):
        form = {"target": self.dummy, "dice": "2 5"}
        return Move("attack", self.referee, self.table.url("attack"), form)

    def cast(self, seat, random, mark, read):
        """A referee's own action, which spends a resource of theirs and hurts the dummy."""
        hero, form = self.heroes[seat], {"action": "spark::0", "target": self.dummy}
        return Move("spark", self.players[seat], self.table.url("use_action", hero), form, hero.id)

    def drain(self, seat, random, mark, read):
        hero, form = random.choice(self.heroes), {"down": "mana"}
        return Move("drain", self.referee, self.table.url("adjust_resource", hero), form, hero.id)

    def changes_after(self, moves):
        """As the referee's pages count them."""
        return self.changes + sum(move.reaches_the_referee for move in moves)

    def acknowledge(self, move):
        self.story.acknowledge(move)
        if move.kind == "correction":
            self.cells[move.about] = (move.form["xp"], move.form["note"])

    def money(self):
        return {h.id: self.table.sheet(h).state.belongings.money for h in self.heroes}

    def audit(self, moves):
        """Every acknowledged move is there once and whole, and nothing else is."""
        of = {kind: [move for move in moves if move.kind == kind] for kind in KINDS}
        assert Action.objects.exclude(token="").count() == sum(m.is_journalled for m in moves)
        assert not Action.objects.filter(events=None).exists()
        assert self.referee.member.changes_seen == self.changes_after(moves)

        awards = Award.objects.filter(session=None).values_list("character", "xp", "note")
        given = [(m.about, m.form["xp"], m.form["reason"]) for m in of["award"]]
        assert sorted(awards) == sorted(given + self.story.awards(of))

        sessions = GameSession.objects.exclude(id=self.first.id).annotate(xp=Sum("awards__xp"))
        whole = [(move.form["title"], len(self.heroes)) for move in of["session"]]
        assert sorted(sessions.values_list("title", "xp")) == sorted(whole)
        assert Snapshot.objects.count() == len(whole) * len(self.heroes)

        corrections = Counter(move.about for move in of["correction"])
        for award in self.first.awards.all():
            steps = Correction.objects.filter(character=award.character_id).order_by("created")
            counted = [n % 10 for n in range(corrections[award.character_id] + 1)]
            assert list(steps.values_list("old", "new")) == list(pairwise(counted))
            assert award.xp == counted[-1]

        purses = dict(self.purses)
        for move in of["trade"]:
            purses[move.about] -= Decimal(move.form["amount"])
            purses[move.form["to"]] += Decimal(move.form["amount"])
        assert self.money() == purses

        scene, blows = Scene(self.referee.member), len(of["attack"]) + 1
        assert scene.fighters[self.dummy].wounds.damage == blows * self.blow + len(of["spark"])
        each = scene.fight.acting.attacks_per_turn
        turns = (scene.fight.round - 1) * len(self.heroes) + len(scene.fight.acted)
        assert turns * each + scene.fight.attacks == blows

        spent = Counter(move.about for move in (*of["spark"], *of["spark"], *of["drain"]))
        for hero in self.heroes:
            assert self.table.sheet(hero).bearer.vitals.spent.get("mana", 0) == spent[hero.id]

        self.story.audit(of)
        connection.check_constraints()
