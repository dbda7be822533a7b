"""Dice of any size. The rules are handed faces, and never throw for themselves."""

import secrets
from collections.abc import Sequence

from rules.messages import Plural, Refusal


def throw(count: int, sides: int) -> tuple[int, ...]:
    """Fair faces that nobody can predict."""
    return tuple(secrets.randbelow(sides) + 1 for _ in range(count))


def check_faces(faces: Sequence[int], number: int, sides: int, field: str) -> None:
    """Refuse typed faces that are not those of `number` dice with so many `sides`."""
    if len(faces) != number or not all(1 <= face <= sides for face in faces):
        message = Plural(
            "Enter {n} face, from 1 to {sides}, as the die shows it.",
            "Enter {n} faces, each from 1 to {sides}, as the dice show them.",
            number,
            sides=sides,
        )
        raise Refusal(message, field)
