"""Finding and changing one part of a JSON value."""

from copy import deepcopy

GONE = object()


def places(value, way=()):
    """The way to every part of a JSON value."""
    yield way, value
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[step], (*way, step))


def replaced(whole, place, value):
    holder = part = [deepcopy(whole)]
    *way, last = (0, *place)
    for step in way:
        part = part[step]
    if value is GONE:
        del part[last]
    else:
        part[last] = value
    return holder[0] if holder else None
