"""A note's properties: the YAML between two lines of dashes at its top."""

import re
from typing import Any

import yaml

Properties = dict[str, list[str]]

FRONT_MATTER = re.compile(r"\A---[ ]*\n(.*?)^(?:---|\.\.\.)[ ]*$", re.DOTALL | re.MULTILINE)
UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufeff]")
LONGEST = 20_000
DEEPEST = 10


def read_front_matter(note: str) -> tuple[Properties, str]:
    """The properties, and the rest. Whatever is more than a list of words stays in the text."""
    if not (found := FRONT_MATTER.match(note)):
        return {}, note
    written, rest = found[1], note[found.end() :]
    loaded = _load(written)
    if not isinstance(loaded, dict):
        return {}, note if written.strip() else rest
    for name in loaded.keys() & ("aliases", "alias"):  # older versions wrote these on one line
        if isinstance(loaded[name], str):
            loaded[name] = [each.strip() for each in loaded[name].split(",")]
    properties = {name: words for name, each in loaded.items() if (words := _words(each))}
    nested = {name: each for name, each in loaded.items() if any(each) and name not in properties}
    if nested:
        rest = f"```\n{yaml.safe_dump(nested, allow_unicode=True, sort_keys=False)}```\n{rest}"
    return properties, rest


def front_matter(properties: dict[str, Any]) -> str:
    given = {name: value for name, value in properties.items() if value}
    return f"---\n{yaml.safe_dump(given, allow_unicode=True, sort_keys=False)}---\n"


def _load(written: str) -> Any:
    """Every value as text, so that `no` and `007` stay as typed. An alias could multiply it."""
    if len(written) > LONGEST:
        return None
    try:
        if "*" in written and any(isinstance(t, yaml.AliasToken) for t in yaml.scan(written)):
            return None
        loaded = yaml.load(written, yaml.BaseLoader)
        return loaded if _is_storable(loaded) else None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return None


def _is_storable(value: Any, depth: int = 0) -> bool:
    """An escape within quotation marks can stand for what is no text."""
    if isinstance(value, dict | list):
        inner = [*value, *value.values()] if isinstance(value, dict) else value
        return depth < DEEPEST and all(_is_storable(each, depth + 1) for each in inner)
    return not UNPRINTABLE.search(value or "")


def _words(value: Any) -> list[str]:
    match value:
        case str():
            return [value] if value else []
        case [[str(name)]]:  # a link that was typed without quotation marks
            return [f"[[{name}]]"]
        case list() if all(isinstance(each, str) for each in value):
            return [each for each in value if each]
    return []
