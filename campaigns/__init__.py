"""A campaign and its members, and everything about them that needs no character."""
