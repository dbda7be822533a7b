"""From untrusted bytes to a checked file, or to a refusal that names the fault."""

import json
import re
from collections import Counter
from typing import Any

from pydantic import ValidationError

from fenaria.transfer import limits
from fenaria.transfer.files.checking import check, faulty
from fenaria.transfer.files.records import FORMAT, VERSION, AnyFile, file_of
from rules.messages import Message, Refusal
from rules.records import fault_in
from rules.registry import SYSTEMS

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
LARGEST = 2**53

NOT_OURS = Message("That is not a file that Fenária exported.")
TOO_DEEP = Message("The file is nested more than {n} deep.", n=limits.NESTING)


def parse(content: bytes) -> AnyFile:
    document = _decoded(content)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(NOT_OURS, "file")
    if (version := document.get("version", VERSION)) != VERSION:
        message = Message(
            "The file is of version {theirs}, and this server reads version {ours}.",
            theirs=ascii(version)[:20],
            ours=VERSION,
        )
        raise Refusal(message, "file")
    _refuse_unstorable(document, depth=1)
    if (system := str(document.get("system"))) not in SYSTEMS:
        raise faulty("system", Message("this server has no such game"))
    try:
        file = file_of(system).model_validate(document)
    except ValidationError as error:
        raise faulty(*fault_in(error)) from None
    check(file)
    return file


def _decoded(content: bytes) -> Any:
    if sum(map(content.count, (b",", b"[", b"{"))) > limits.VALUES:
        raise Refusal(Message("The file holds more than {n} values.", n=limits.VALUES), "file")
    try:
        return json.loads(content, object_pairs_hook=_each_key_once, parse_float=_number)
    except RecursionError:
        raise Refusal(TOO_DEEP, "file") from None
    except json.JSONDecodeError as error:
        message = Message(
            "The file is cut short, or is not JSON: see line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        )
        raise Refusal(message, "file") from None
    except UnicodeDecodeError:
        raise Refusal(Message("The file is not JSON in UTF-8."), "file") from None
    except ValueError:  # a number of thousands of digits
        raise Refusal(NOT_OURS, "file") from None


def _number(text: str) -> float:
    """In JSON, 5.0 is as whole a number as 5."""
    return int(number) if (number := float(text)).is_integer() else number


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(Message("The key {key} is given twice.", key=ascii(key[:60])), "file")
    return found


def _refuse_unstorable(value: Any, depth: int) -> None:
    """What Python reads as JSON, but a database or a page would not take."""
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise faulty(ascii(value[:60]), Message("it holds a character that is not text"))
    elif isinstance(value, dict | list):
        if depth > limits.NESTING:
            raise Refusal(TOO_DEEP, "file")
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            _refuse_unstorable(each, depth + 1)
    elif value is not None and not abs(value) < LARGEST:
        raise faulty(str(value)[:20], Message("no number here can be that"))
