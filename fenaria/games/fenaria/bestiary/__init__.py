"""Writing an NPC, and forecasting an encounter."""
