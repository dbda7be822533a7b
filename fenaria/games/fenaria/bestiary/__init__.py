"""What the referee prepares: NPCs, encounters and their forecasts."""
