"""The rules of every registered game, for tests that cover them all."""

from campaigns.games import GAMES

SYSTEMS = {key: game.system for key, game in GAMES.items()}
