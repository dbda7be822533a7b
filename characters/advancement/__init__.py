"""The XP ledger, ending a session, and level-ups."""
