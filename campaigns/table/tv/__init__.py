"""The table on a shared screen, which shows only what every player may see."""
