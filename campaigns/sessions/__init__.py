"""The sessions played, and the XP ledger."""
