"""One folder for each game. Only these import a game's rules."""
