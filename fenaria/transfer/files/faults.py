"""Refusing a file, with the place of its fault."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from typing import Any

from rules.messages import Message, Refusal, Text

MISSING = Message("it is missing")
UNKNOWN = Message("it names something that the file lacks")


def faulty(where: str, why: Text) -> Refusal:
    message = Message("The file has a fault at {where}: {why}", where=where[:200], why=why)
    return Refusal(message, "file")


def too_long(where: str, most: int) -> Refusal:
    return faulty(where, Message("its length can be at most {n}", n=most))


def check_once(where: str, keys: Iterable[Hashable]) -> None:
    for key, times in Counter(keys).most_common(1):
        if times > 1:
            raise faulty(where, Message("“{key}” is used twice", key=str(key)))


def check_known(where: str, keys: Iterable[Any], known: Collection[Any]) -> None:
    if any(key not in known for key in keys):
        raise faulty(where, UNKNOWN)
