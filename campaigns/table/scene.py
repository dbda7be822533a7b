"""Everyone at the table and the fight under way, and what each member may know of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns.core.faces import Face, entry_face, npc_face
from campaigns.journal.audiences import Audience, secret_if
from campaigns.journal.events import EventKind, Sentence
from campaigns.library.cache import library_of
from campaigns.models import Member
from campaigns.table.models import Roll
from campaigns.table.readings import Reading
from campaigns.table.selectors import latest_replays, open_rolls, stored_fight
from characters.models import Character
from characters.selectors import party_of
from characters.sheet_cache import MOST_SHEETS
from rules.memo import Memo
from rules.messages import Detail, Message, Refusal, Text, sentences
from rules.npcs import BaseFight, Seen, numbered
from rules.system import AnySystem
from rules.table.actors import Actor
from rules.table.happenings import WORDINGS, Happening
from rules.table.previews import Chance, Offer
from rules.table.replays import Replay
from rules.table.roster import GONE
from rules.table.tables import NO_FIGHT, Table
from rules.table.uses import Switch, switch_key

UNSEEN = Message("Something unseen")
MOVED_ON = Message("The fight has moved on since you looked. Nothing was done.")
NOT_YET = Message("The referee is not ready yet. Nothing was done, so try again in a moment.")
NAMELESS = Face("hooded-figure", "red", "foe")

KINDS = {key: EventKind(key, wording.text) for key, wording in WORDINGS.items()}
BOOKKEEPING = ("play.gained", "play.lost")

A = TypeVar("A", bound=Actor)


class SceneEvent(NamedTuple):
    sentence: Sentence
    subject: str
    detail: Text
    referee_detail: Text
    audience: Audience


class Extra(NamedTuple):
    """An NPC who is there for one test, and in no fight."""

    actor: Any
    number: int  # among its namesakes


# By bearer. Outside a fight, somebody's offers depend on nobody else.
_offers_outside_fights = Memo[list[Offer]](MOST_SHEETS)


class BaseScene(ABC, Generic[A]):
    """A copy in memory, which `services.scenes.playing` stores. Each game subclasses it.

    It holds every secret: ask `sees` and `knows` before showing anything from it.
    """

    system: ClassVar[AnySystem]

    def __init__(
        self, member: Member, alone: Character | None = None, party: list[Character] | None = None
    ) -> None:
        """With `alone`, it is that character and no fight, and costs no query.

        `party` is the characters in play, from a caller who has loaded them already.
        """
        campaign = member.campaign
        if campaign.system is not self.system:
            raise Http404
        party = [alone] if alone else party or party_of(campaign)
        self.member = member
        self.characters = {each.id: each for each in party}
        self.row = None if alone else stored_fight(campaign)
        self.library = alone.sheet.library if alone else library_of(campaign).in_force
        self.table: Table[A] = self.system.table(self.library, campaign.house_rules)
        self.table.typed_for = self.commands
        for character in party:
            self.table.add_character(character.id, character.sheet, away=character.away)
        self.extras: dict[str, Extra] = {}
        self.load(self.row.state if self.row else None)
        self.mover: A | None = None  # whom the member is acting for
        self.events: list[SceneEvent] = []
        self.told = 0  # of the table's happenings
        self.round_of_move = self.public_round
        self._loaded = dict(self.fighters)

    # What each game fills in

    @abstractmethod
    def load(self, stored: Any) -> None:
        """Give the table any fight. A character who has left play has left the fight."""

    @abstractmethod
    def fight_state(self) -> BaseFight | None:
        """The fight as it is to be stored."""

    @property
    @abstractmethod
    def round(self) -> int | None:
        """The round's number, as the member sees it. None outside a fight."""

    @property
    @abstractmethod
    def public_round(self) -> int | None: ...

    @property
    @abstractmethod
    def acting(self) -> A | None:
        """Whose turn it is, as the member sees it."""

    @property
    @abstractmethod
    def turn_order(self) -> list[A]:
        """Those who take turns, from first to last, as the member sees them."""

    @property
    @abstractmethod
    def moment(self) -> str:
        """Names the move that comes next, so that one sent late never lands on another."""

    @abstractmethod
    def players_view(self) -> object:
        """A value that changes whenever what players see of the fight's course does."""

    @abstractmethod
    def holds_up_players(self) -> bool:
        """Whether players see a turn that must wait for a hidden NPC."""

    @abstractmethod
    def pass_over_the_hidden(self) -> None:
        """Leave the table as players see it. The scene can then be shown, and never stored."""

    @abstractmethod
    def npc_seen(self, npc: A) -> Seen: ...

    @abstractmethod
    def npc_name(self, npc: A) -> Text: ...

    @abstractmethod
    def show(self, npc: A) -> None:
        """Let players see a hidden NPC."""

    @abstractmethod
    def hide(self, npc: A) -> None:
        """Players have met it, so it keeps its name for when it is shown again."""

    @abstractmethod
    def show_numbers(self, npc: A, *, shown: bool) -> None: ...

    @abstractmethod
    def rewrite(self, fighter: A, npc: Any) -> None:
        """Make an NPC into this one. Under a new name, it is numbered afresh."""

    @abstractmethod
    def reading(self, row: Roll) -> Reading:
        """A stored roll's dice, verdict and rank, for showing it in its group."""

    def after_rest(self, fighter: A) -> list[Text]:
        """What a rest would do for the game's own meter."""
        return []

    # The table

    @property
    def fighters(self) -> dict[str, A]:
        """The whole party with its companions, in the fight or not, and the fight's NPCs."""
        return self.table.actors

    @property
    def present(self) -> list[A]:
        """The characters who are here tonight."""
        return [self.fighters[each.id] for each in self.characters.values() if not each.away]

    @property
    def in_secret(self) -> bool:
        """Whether its tests and checks are rolled so."""
        return self.table.in_secret

    @in_secret.setter
    def in_secret(self, secret: bool) -> None:
        self.table.in_secret = secret

    @cached_property
    def rolls(self) -> list[Roll]:
        """The rolls still open, as they were before any action, which rolls at most once for
        anyone.
        """
        return open_rolls(self.member)

    def add_extra(self, extra_id: str, npc: Any, number: int) -> A:
        """Add an NPC for one test.

        It can be tested, but it is not among the `fighters`, and nothing can reach it.
        """
        actor = self.table.new_npc(extra_id, npc)
        self.extras[extra_id] = Extra(actor, number)
        return actor

    def roller_of(self, row: Roll) -> A | None:
        """Who makes this roll. None if they have left play, or the fight."""
        if row.extra is None:
            return self.fighters.get(row.who)
        if row.npc not in self.extras:
            npc = self.system.npc.model_validate(row.extra["npc"])
            self.add_extra(row.npc, npc, row.extra["number"])
        actor: A = self.extras[row.npc].actor
        return actor

    def in_fight(self, fighter: A) -> bool:
        return self.table.in_fight(fighter)

    def settle(self) -> None:
        """Play on after any change, until somebody has a choice to make."""
        self.table.settle()
        self.log_happenings()

    def to_show(self) -> None:
        self.table.settle()  # whoever was acting may since have left play
        if not self.member.is_referee:
            self.pass_over_the_hidden()

    def check_moment(self, seen: str) -> None:
        if seen and seen != self.moment:
            raise Refusal(MOVED_ON)

    def check_not_held_up(self) -> None:
        if self.holds_up_players() and not self.member.is_referee:
            raise Refusal(NOT_YET)

    @property
    def winners(self) -> str:
        """The one side that the member sees standing, once two have met."""
        seen = [each for each in self.fighters.values() if self.in_fight(each) and self.sees(each)]
        standing = {each.side for each in seen if each.up}
        has_met = len({each.side for each in seen}) > 1
        return standing.pop() if has_met and len(standing) == 1 else ""

    @cached_property
    def replays(self) -> dict[str, Replay]:
        """The latest roll of each roller who could have it made again, oldest first."""
        rows = latest_replays(self.member.campaign_id)
        return {row.who: Replay.model_validate(row.definition) for row in rows if row.definition}

    def replay_for(self, fighter: A, offer: Offer, targets: Sequence[str] = ()) -> Replay | None:
        """The roll that this offer would make again."""
        reached = targets or [e.id for e in self.table.candidates(fighter, offer) if self.sees(e)]
        latest_first = (each for who, each in reversed(self.replays.items()) if who in reached)
        return next(filter(self.table.may_repeat, latest_first), None)

    # Who may see and do what

    def seen(self, fighter: A) -> Seen:
        if fighter.id in self.extras:
            return "shown"
        return self.npc_seen(fighter) if fighter.is_npc else "revealed"

    def is_hidden(self, fighter: A) -> bool:
        return self.seen(fighter) == "hidden"

    def may_read(self, *, hidden: bool) -> bool:
        return secret_if(hidden).visible_to(self.member)

    def sees(self, fighter: A) -> bool:
        return self.may_read(hidden=self.is_hidden(fighter))

    def knows(self, fighter: A) -> bool:
        """Whether the member may have this fighter's numbers, or anything computed from them."""
        return self.may_read(hidden=self.seen(fighter) != "revealed")

    def knows_all(self, ids: Iterable[str]) -> bool:
        return all(self.knows(self.fighters[each]) for each in ids)

    def knows_odds(self, chance: Chance) -> bool:
        return self.may_read(hidden=chance.secret) and self.knows_all(chance.about)

    def character_of(self, fighter: A) -> Character | None:
        """The fighter's character or, for a companion, its owner's. None for an NPC."""
        return self.characters.get((fighter.owner or fighter).id)

    def commands(self, fighter: A) -> bool:
        character = self.character_of(fighter)
        return character.answers_to(self.member) if character else self.member.is_referee

    def offers(self, fighter: A) -> list[Offer]:
        if self.table.in_fight(fighter):
            offers = self.table.offers(fighter)
        else:
            offers = _offers_outside_fights.get(fighter.bearer, lambda: self.table.offers(fighter))
        return [each for each in offers if self.may_read(hidden=each.hidden)]

    def may_switch(self, switch: Switch) -> bool:
        return self.may_read(hidden=switch.hidden) and self.knows_all([switch.who])

    def permitted(self, fighter: A, switches: Sequence[str]) -> list[str]:
        """These switches, without those of hidden entries, or of NPCs whose numbers the member
        lacks.
        """
        barred = {
            switch_key(name, None if owner is fighter else owner)
            for owner in (self.fighters.values() if switches else ())
            for name, each in owner.bearer.index.switches.items()
            if not self.may_switch(Switch(name, each.title, each.hidden, owner.id))
        }
        return [key for key in switches if key not in barred]

    def find(self, who: str, field: str | None = None) -> A:
        fighter = self.fighters.get(who)
        if fighter is None or not self.sees(fighter):
            raise Refusal(GONE, field)
        return fighter

    def find_commanded(self, who: str) -> A:
        fighter = self.find(who)
        if not self.commands(fighter):
            raise PermissionDenied(Message("Only its player or a referee can do that."))
        self.mover = fighter
        return fighter

    def find_in_fight(self, who: str) -> A:
        if self.round is None:
            raise Refusal(NO_FIGHT)
        fighter = self.find(who)
        if not self.in_fight(fighter):
            raise Refusal(Message("{name} is not in the fight.", name=self.name(fighter)))
        return fighter

    def find_npc(self, who: str) -> A:
        fighter = self.find_in_fight(who)
        if not fighter.is_npc:
            raise Refusal(Message("{name} is not an NPC.", name=self.name(fighter)))
        return fighter

    def name(self, fighter: A, beside: A | None = None) -> Text:
        """A fighter's name.

        In a sentence with someone whom players see, a hidden NPC goes unnamed.
        """
        if beside and self.is_hidden(fighter) and not self.is_hidden(beside):
            return UNSEEN
        if extra := self.extras.get(fighter.id):
            return numbered(fighter.npc.name, extra.number)
        if entry := fighter.entry:
            named: str = fighter.npc.name
            return self.library.name(entry.key) if named == entry.name else named
        return self.npc_name(fighter) if fighter.is_npc else self.characters[fighter.id].title

    def face(self, fighter: A) -> Face:
        character = self.character_of(fighter)
        if character is None:
            return npc_face(fighter.npc, fighter.side == "foe") if fighter.npc else NAMELESS
        if entry := fighter.entry:
            emblem = "paw-print" if entry.hidden else entry_face(entry).emblem
            return Face(emblem, character.face.colour)
        return character.face

    # The log

    def log(
        self,
        sentence: Sentence,
        *about: A,
        detail: Text = "",
        players_detail: Text = "",
        secret: bool = False,
        public: bool = False,
    ) -> None:
        """Add an event, which is secret if it is about the hidden alone, unless it is `public`.

        While an NPC's numbers are unrevealed, players read `players_detail` in place of `detail`.
        """
        self.log_happenings()
        unrevealed = any(self.seen(fighter) != "revealed" for fighter in about)
        details = (players_detail, detail) if unrevealed else (detail, "")
        self.add_event(sentence, about, *details, secret=secret, public=public)

    def log_happenings(self) -> None:
        untold, self.told = self.table.happened[self.told :], len(self.table.happened)
        for happening in untold:
            if happening.who not in self.extras:  # its group's line tells of it
                self.tell(happening)

    def tell(self, happening: Happening) -> None:
        everyone = self._loaded | self.fighters
        who, other = everyone[happening.who], everyone.get(happening.other)
        names = {"name": self.name(who, other)} | (
            {"target": self.name(other, who)} if other else {}
        )

        def is_revealed(each: str) -> bool:
            return self.seen(everyone[each]) == "revealed"

        whole = happening.detail()
        if other and UNSEEN in names.values():
            both = Message("{name} → {target}", name=self.name(who), target=self.name(other))
            whole = sentences([both, whole]) if whole else both
        public = happening.detail(is_revealed)
        shown: dict[str, Detail] = {"outcome": happening.outcome} if happening.outcome else {}
        if happening.thrown and all(map(is_revealed, happening.thrown.about)):
            shown["dice"] = happening.dice
        # An NPC's resources are among its numbers, but for what a character does to them.
        by_party = self.mover is not None and not self.mover.is_npc
        is_own_affair = happening.kind in BOOKKEEPING and not (is_revealed(who.id) or by_party)
        self.add_event(
            KINDS[happening.kind](**names, **happening.values, **shown),
            (who, other) if other else (who,),
            public,
            "" if whole == public else whole,
            secret=happening.secret or is_own_affair or (self.in_secret and bool(happening.roll)),
        )

    def add_event(
        self,
        sentence: Sentence,
        about: Sequence[A],
        detail: Text,
        referee_detail: Text,
        *,
        secret: bool,
        public: bool = False,
    ) -> None:
        """The first whom it is about lends it a face. The last character among them files it."""
        only_hidden = bool(about) and all(map(self.is_hidden, about))
        secret = secret or (only_hidden and not public)
        subject = next((c.id for each in reversed(about) if (c := self.character_of(each))), "")
        data = dict(sentence.values)
        if about and (secret or not self.is_hidden(about[0])):
            if about[0].id not in self.characters:
                data["face"] = self.face(about[0])[:3]
            elif about[0].id != subject:
                data["by"] = about[0].id
        if in_round := self.round_of_move or self.public_round:
            data["in_round"] = in_round
        sentence = sentence.kind.sentence(data)
        self.events.append(SceneEvent(sentence, subject, detail, referee_detail, secret_if(secret)))


AnyScene = BaseScene[Any]
