"""What a game gives the shared table. Models import this module, so it names none of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from rules.npcs import BaseFight


@dataclass(frozen=True, kw_only=True)
class Bestiary:
    """How the system's NPCs are written, and how they reach a fight."""

    form: Callable[..., Any]  # a subclass of `BaseNpcForm`, shown by `<game>/npc_fields.html`
    add_npcs: Callable[..., None]  # (act, lineup, hidden=): puts copies into the fight
    forecast: str = ""  # the name of the route that forecasts an encounter


@dataclass(frozen=True, kw_only=True)
class GameTable:
    scene: Callable[..., Any]  # a subclass of `scene.BaseScene`
    fight: type[BaseFight]  # what `StoredFight.state` holds
    context: Callable[[HttpRequest, Any], dict[str, Any]]  # (request, scene): for <game>/table.html
    on_sheet: Callable[..., dict[str, Any]]  # (request, scene, character): for its sheet_play.html
    bestiary: Bestiary
    use_form: Callable[..., Any]  # `forms.UseForm`, or a subclass with the game's own choices
    # (request, scene): its own `prompts.Prompt`s.
    prompts: Callable[[HttpRequest, Any], Iterable[Any]] = lambda request, scene: ()
    # (scene, roller): a `results.Result` with more than the log says. None if it has no such.
    latest_test: Callable[[Any, Any], Any] = lambda scene, roller: None
    reads_pairs: bool = False  # a roll is two dice, read as tens and units
