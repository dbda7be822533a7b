"""Everyone whom play can touch, between their rows and the rules: the party, and any fight."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Literal

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from campaigns.journal.actions import Act
from campaigns.library.cache import library_of
from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from campaigns.table.models import Roll, StoredFight, rolls_in
from characters.models import Character, Status
from characters.selectors import sheets_of
from characters.services.revising import revise
from fenaria.games.fenaria.access import plays_fenaria
from rules.fenaria.combat import Fight, Turn
from rules.fenaria.entries import Condition
from rules.fenaria.fighters import Fighter, Npc, Stance, character_fighter, npc_fighter
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.state import Wounds
from rules.messages import Message, Refusal, Text
from rules.records import Key, Record

Seen = Literal["hidden", "shown", "revealed"]  # revealed: its numbers too

UNSEEN = Message("Something unseen")
GONE = Message("They are no longer in play.")


class Foe(Record):
    """An NPC in the fight."""

    npc: Npc
    number: int = 0  # among its namesakes
    seen: Seen = "shown"
    wounds: Wounds = Wounds()

    @property
    def title(self) -> Text:
        name = f"{self.npc.name} {self.number}" if self.number else self.npc.name
        return Message("{name} (hidden)", name=name) if self.seen == "hidden" else name


class FightState(Record):
    turn: Turn
    stances: dict[Key, Stance]  # of everyone in the fight
    foes: dict[Key, Foe]


@compiled
def _fights(campaign_id: str) -> QuerySet[StoredFight]:
    return StoredFight.objects.filter(campaign=campaign_id)


def foes_of(campaign: Campaign) -> list[Foe]:
    fights = (FightState.model_validate(row.state) for row in _fights(campaign.id))
    return [foe for fight in fights for foe in fight.foes.values()]


class Scene:
    """It holds every secret. Ask `sees` and `knows` before showing anything from it."""

    def __init__(self, member: Member) -> None:
        campaign = member.campaign
        if not plays_fenaria(campaign):
            raise Http404
        self.member = member
        self.library = library_of(campaign)
        self.house_rules: HouseRules = campaign.house_rules
        party = sheets_of(campaign, Status.ACTIVE)
        self.characters: dict[str, Character] = {each.id: each for each in party}
        self.fighters = {each.id: character_fighter(each.id, each.sheet) for each in party}
        self.foes: dict[str, Foe] = {}
        self.fight: Fight | None = None
        self.row = next(iter(_fights(campaign.id)), None)
        if self.row:
            state = FightState.model_validate(self.row.state)
            for foe_id, foe in state.foes.items():
                self.cast(foe_id, foe)
            fighting = [each for each in self.fighters.values() if each.id in state.stances]
            for fighter in fighting:
                fighter.stance = state.stances[fighter.id]
            self.fight = Fight(fighting, state.turn)

    def cast(self, foe_id: str, foe: Foe) -> Fighter:
        self.foes[foe_id] = foe
        self.fighters[foe_id] = npc_fighter(foe_id, foe.npc, foe.wounds, self.library)
        return self.fighters[foe_id]

    def seen(self, fighter: Fighter) -> Seen:
        return self.foes[fighter.id].seen if fighter.is_npc else "revealed"

    def sees(self, fighter: Fighter) -> bool:
        return self.member.is_referee or self.seen(fighter) != "hidden"

    def knows(self, fighter: Fighter) -> bool:
        """Whether the member may have this fighter's numbers, or anything computed from them."""
        return self.member.is_referee or self.seen(fighter) == "revealed"

    def commands(self, fighter: Fighter) -> bool:
        if fighter.is_npc:
            return self.member.is_referee
        return self.characters[fighter.id].answers_to(self.member)

    def find(self, who: str, field: str | None = None) -> Fighter:
        fighter = self.fighters.get(who)
        if fighter is None or not self.sees(fighter):
            raise Refusal(GONE, field)
        return fighter

    def commanded(self, who: str) -> Fighter:
        fighter = self.find(who)
        if not self.commands(fighter):
            raise PermissionDenied(Message("Only its player or a referee can do that."))
        return fighter

    def name(self, fighter: Fighter, beside: Fighter | None = None) -> Text:
        """In a sentence with someone whom players see, a hidden NPC goes unnamed."""
        if beside and self.seen(fighter) == "hidden" and self.seen(beside) != "hidden":
            return UNSEEN
        return (self.foes if fighter.is_npc else self.characters)[fighter.id].title

    def conditions(self, fighter: Fighter) -> list[Condition]:
        held = (source.entry for source in fighter.numbers.sources)
        suffered = (entry for entry in held if isinstance(entry, Condition))
        return [entry for entry in suffered if self.member.is_referee or not entry.hidden]


class Play(Scene):
    """A scene under the campaign's lock, which can be changed and told of."""

    def __init__(self, act: Act) -> None:
        super().__init__(act.member)
        self.act = act

    @cached_property
    def rolls(self) -> list[Roll]:
        """As they were before this action, which rolls at most once for anyone."""
        return rolls_in(self.act.campaign.id)

    def log_event(
        self,
        message: Text,
        *about: Fighter,
        detail: Text = "",
        guarded: Text = "",
        topic: str = "play",
        secret: bool = False,
    ) -> None:
        """While an NPC's numbers are unrevealed, players read `guarded` in place of `detail`."""
        seen = {self.seen(fighter) for fighter in about}
        unrevealed = bool(seen - {"revealed"})
        self.act.log_event(
            topic,
            message,
            subject=next((each.id for each in about if not each.is_npc), ""),
            detail=guarded if unrevealed else detail,
            referee_detail=detail if unrevealed else "",
            secret=secret or seen == {"hidden"},
        )

    def tell_conditions(self, fighter: Fighter, before: tuple[str, ...]) -> None:
        now, name = fighter.wounds.conditions, self.name(fighter)
        for key in sorted({*before} ^ {*now}):
            if condition := self.library.find(key, Condition):
                values = {"name": name, "condition": condition.title}
                gained = Message("{name} is now {condition}", **values)
                lost = Message("{name} is no longer {condition}", **values)
                self.log_event(gained if key in now else lost, fighter, secret=condition.hidden)

    def settle(self) -> None:
        """Let the fight play on: a counter that was owed lands, and the turn passes."""
        if self.fight is None:
            return
        acting = self.fight.acting
        conditions = acting.wounds.conditions if acting else ()
        if counter := self.fight.settle():
            attacker, target = counter.attacker, counter.target
            message = Message(
                "{name} counters {target} for {damage}",
                name=self.name(attacker, target),
                target=self.name(target, attacker),
                damage=counter.arm.attack,
            )
            self.log_event(message, target, attacker, detail=meter(target))
            self.tell_conditions(target, conditions)

    def save(self) -> None:
        for character in self.characters.values():
            state = character.sheet.state
            wounds = dict(self.fighters[character.id].wounds)
            if any(getattr(state, name) != value for name, value in wounds.items()):
                revise(self.act, character, state=state.replace(**wounds))
        if self.fight:
            fighters = self.fight.fighters
            foes = {
                foe_id: foe.replace(wounds=fighters[foe_id].wounds)
                for foe_id, foe in self.foes.items()
                if foe_id in fighters
            }
            stances = {each.id: each.stance for each in fighters.values()}
            self.row = self.row or StoredFight(campaign=self.act.campaign)
            self.row.state = FightState(turn=self.fight.turn, stances=stances, foes=foes).to_json()
            self.act.save(self.row)
        elif self.row:
            self.act.delete(self.row)

    def in_view(self) -> tuple[object, ...]:
        """What players can see of the fight's course."""
        if self.fight is None:
            return ()
        visible = [each for each in self.fight.order() if self.seen(each) != "hidden"]
        course = [(each.id, each is self.fight.acting, each.stance.restraint) for each in visible]
        return self.fight.round, bool(self.fight.waiting and self.fight.acting in visible), course


def meter(fighter: Fighter) -> Message:
    return Message("Meter {n}, cycle {cycle}", n=fighter.wounds.damage, cycle=fighter.cycle)


@contextmanager
def playing(act: Act) -> Iterator[Play]:
    """Load the scene, let a service change it, and store all that follows from the change."""
    play = Play(act)
    play.settle()
    before = play.in_view()
    yield play
    play.settle()
    # A hidden NPC's move can pass a player the turn, and only a public event refreshes their page.
    if play.in_view() != before and all(event.secret for event in act.events):
        act.log_event("play", Message("The fight goes on"))
    with act.batch():
        play.save()
