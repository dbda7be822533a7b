"""Changes that every game's table makes: to the fight, the stored rolls and the bestiary."""
