"""Runs actions, triggers, conditions and game time, for both games. Start at `tables.Table`."""
