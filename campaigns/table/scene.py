"""Everyone at the table and the fight under way, and what each member may know of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns.journal.audiences import Audience, secret_if
from campaigns.journal.events import Sentence
from campaigns.models import Member
from campaigns.table.models import StoredFight
from characters.models import Character, Status
from characters.selectors import sheets_of
from rules.messages import Message, Refusal, Text
from rules.npcs import BaseFight, Seen
from rules.sheets import BaseState
from rules.system import AnySystem

UNSEEN = Message("Something unseen")
GONE = Message("They are no longer in play.")
NO_FIGHT = Message("There is no fight under way.")
MOVED_ON = Message("The fight has moved on since you looked. Nothing was done.")
NOT_YET = Message("The referee is not ready yet. Nothing was done, so try again in a moment.")


class Participant(Protocol):
    """A character, by its own id, or an NPC in the fight."""

    @property
    def id(self) -> str: ...

    @property
    def is_npc(self) -> bool: ...


P = TypeVar("P", bound=Participant)


class SceneEvent(NamedTuple):
    sentence: Sentence
    subject: str
    detail: Text
    referee_detail: Text
    audience: Audience


class BaseScene(ABC, Generic[P]):
    """A copy in memory, which `services.scenes.playing` stores. Each game subclasses it.

    It holds every secret: ask `sees` and `knows` before showing anything from it.
    """

    system: ClassVar[AnySystem]
    fighters: dict[str, P]  # the whole party, in the fight or not, and the fight's NPCs

    def __init__(self, member: Member) -> None:
        if member.campaign.system is not self.system:
            raise Http404
        self.member = member
        self.characters = {each.id: each for each in sheets_of(member.campaign, Status.ACTIVE)}
        self.row = StoredFight.objects.filter(campaign=member.campaign).first()
        self.events: list[SceneEvent] = []
        self.load(self.row.state if self.row else None)

    # What each game fills in

    @abstractmethod
    def load(self, stored: Any) -> None:
        """Set `fighters`, and any fight. A character who has left play has left the fight."""

    @abstractmethod
    def fight_state(self) -> BaseFight | None:
        """The fight as it is to be stored."""

    @property
    @abstractmethod
    def round(self) -> int | None:
        """As the member sees it. None outside a fight."""

    @abstractmethod
    def players_view(self) -> object:
        """A value that changes whenever what players see of the fight's course does."""

    @abstractmethod
    def holds_up_players(self) -> bool:
        """Whether players see a turn that must wait for a hidden NPC."""

    @abstractmethod
    def npc_seen(self, npc: P) -> Seen: ...

    @abstractmethod
    def npc_name(self, npc: P) -> Text: ...

    @abstractmethod
    def in_fight(self, fighter: P) -> bool: ...

    @abstractmethod
    def start(self) -> None:
        """Begin a fight with nobody in it."""

    @abstractmethod
    def end(self) -> None: ...

    @abstractmethod
    def join(self, fighter: P) -> None: ...

    @abstractmethod
    def leave(self, fighter: P) -> None: ...

    @abstractmethod
    def show(self, npc: P) -> None:
        """Let players see a hidden NPC."""

    @abstractmethod
    def settle(self) -> None:
        """Play on after any change, until somebody has a choice to make."""

    def changed_states(self) -> Iterable[tuple[Character, BaseState]]:
        """The characters whom play has changed, each with its new state."""
        return ()

    # Who may see and do what

    def seen(self, fighter: P) -> Seen:
        return self.npc_seen(fighter) if fighter.is_npc else "revealed"

    def is_hidden(self, fighter: P) -> bool:
        return self.seen(fighter) == "hidden"

    def sees(self, fighter: P) -> bool:
        return secret_if(self.is_hidden(fighter)).visible_to(self.member)

    def knows(self, fighter: P) -> bool:
        """Whether the member may have this fighter's numbers, or anything computed from them."""
        return secret_if(self.seen(fighter) != "revealed").visible_to(self.member)

    def commands(self, fighter: P) -> bool:
        if fighter.is_npc:
            return self.member.is_referee
        return self.characters[fighter.id].answers_to(self.member)

    def find(self, who: str, field: str | None = None) -> P:
        fighter = self.fighters.get(who)
        if fighter is None or not self.sees(fighter):
            raise Refusal(GONE, field)
        return fighter

    def find_commanded(self, who: str) -> P:
        fighter = self.find(who)
        if not self.commands(fighter):
            raise PermissionDenied(Message("Only its player or a referee can do that."))
        return fighter

    def find_in_fight(self, who: str) -> P:
        if self.round is None:
            raise Refusal(NO_FIGHT)
        fighter = self.find(who)
        if not self.in_fight(fighter):
            raise Refusal(Message("{name} is not in the fight.", name=self.name(fighter)))
        return fighter

    def find_npc(self, who: str) -> P:
        fighter = self.find_in_fight(who)
        if not fighter.is_npc:
            raise Refusal(Message("{name} is not an NPC.", name=self.name(fighter)))
        return fighter

    def name(self, fighter: P, beside: P | None = None) -> Text:
        """In a sentence with someone whom players see, a hidden NPC goes unnamed."""
        if beside and self.is_hidden(fighter) and not self.is_hidden(beside):
            return UNSEEN
        return self.npc_name(fighter) if fighter.is_npc else self.characters[fighter.id].title

    def log(
        self,
        sentence: Sentence,
        *about: P,
        detail: Text = "",
        players_detail: Text = "",
        secret: bool = False,
        public: bool = False,
    ) -> None:
        """Add an event, which is secret if it is about the hidden alone, unless it is `public`.

        While an NPC's numbers are unrevealed, players read `players_detail` in place of `detail`.
        """
        seen = {self.seen(fighter) for fighter in about}
        unrevealed = bool(seen - {"revealed"})
        event = SceneEvent(
            sentence,
            subject=next((each.id for each in about if not each.is_npc), ""),
            detail=players_detail if unrevealed else detail,
            referee_detail=detail if unrevealed else "",
            audience=secret_if(secret or (seen == {"hidden"} and not public)),
        )
        self.events.append(event)


AnyScene = BaseScene[Any]
