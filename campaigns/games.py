"""What a game gives the rest of the site. Each registers one `Game`, in its `adapter` module."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse

from rules.system import AnySystem


@dataclass(frozen=True, kw_only=True)
class Game:
    system: AnySystem
    urls: str  # the module that holds its own routes
    build_form: Callable[..., Any]
    show_table: Callable[[HttpRequest, Any], HttpResponse]
    sheet_panel: Callable[..., dict[str, Any]]
    party_panel: Callable[..., dict[str, Any]]


GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    GAMES[game.system.key] = game
