"""Any text in a file may hold mentions, which must not name what its reader may not know."""

from collections.abc import Callable, Iterator
from typing import Any


def with_texts(value: Any, change: Callable[[str], object]) -> Any:
    """A copy of plain values, with each text that may hold a mention changed."""
    match value:
        case str():
            return change(value) if "[[" in value else value
        case dict():
            return {name: with_texts(each, change) for name, each in value.items()}
        case list():
            return [with_texts(each, change) for each in value]
        case Iterator():
            return (with_texts(each, change) for each in value)
    return value
