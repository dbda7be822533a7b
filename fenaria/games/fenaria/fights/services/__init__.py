"""Changes to a fight: the referee's, and the moves of a turn."""
