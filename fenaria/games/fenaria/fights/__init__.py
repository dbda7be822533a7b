"""Who is in a fight, and what they do on their turns."""
