"""What a game gives the rest of the site. Each registers one `Game`, in its `adapter` module.

Models import this module, so it names their types only in comments.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from campaigns.lessons import Lesson
from campaigns.table.interface import GameTable
from rules.gear import GearRules
from rules.messages import Message, Text
from rules.system import AnySheet, AnySystem

# What becomes of a level-up when its XP is taken away. With "ask", the change is refused.
Spent = Literal["keep", "undo", "ask"]
Rated = Literal["rolls", "forecasts", "calculator"]


class EntryHolder(NamedTuple):
    """Something without a sheet, such as an NPC, and the library entries that it uses."""

    title: Text
    address: str
    keys: set[str]


@dataclass(frozen=True, kw_only=True)
class Game:
    system: AnySystem
    pitch: Message  # a sentence or two for its card on the home page
    lesson: Lesson  # for the newcomer's guide
    urls: str  # the module that holds its own routes
    demo: str  # the dotted path of its demo's script
    api: str  # the dotted path of its API's routers
    build_form: Callable[..., Any]  # a subclass of `characters.builder.forms.BuildForm`
    table: GameTable

    # The rest is optional.

    showcase: Callable[[], AnySheet] | None = None  # for the landing page's `<key>/showcase.html`
    gear: GearRules | None = None  # opens the shop and the stash
    # The kinds of spreadsheet that it can import, each with the dotted path of its `Table`.
    spreadsheets: Mapping[str, str] = field(default_factory=dict)
    # The names of its routes that count against each of the site's rate limits.
    rate_limits: Mapping[Rated, tuple[str, ...]] = field(default_factory=dict)

    # Each returns more context: (request, member, character), and (request, member, characters).
    sheet_panels: tuple[Callable[..., dict[str, Any]], ...] = ()
    party_panels: tuple[Callable[..., dict[str, Any]], ...] = ()

    # (state, dead): the play state of a character who dies, or is brought back.
    state_when_dead: Callable[[Any, bool], Any] = lambda state, dead: state

    # Whether going from one sheet's XP to the other's takes away a level that is already spent.
    loses_spent_level: Callable[[AnySheet, AnySheet], bool] = lambda before, after: False
    # (act, character, its sheet before, spent): runs after XP is taken away.
    settle_lost_xp: Callable[[Any, Any, AnySheet, Spent], None] = lambda *_: None


GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    GAMES[game.system.key] = game
