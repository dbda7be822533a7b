"""Dice of any size. The rules are handed faces, and never throw for themselves."""

import secrets


def throw(count: int, sides: int) -> tuple[int, ...]:
    """Fair faces that nobody can predict."""
    return tuple(secrets.randbelow(sides) + 1 for _ in range(count))
