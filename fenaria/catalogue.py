"""The Portuguese catalogue: finding the wording in the source, and keeping its two files."""

import ast
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

import jinja2
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2.ext import extract_from_ast

ROOT = Path(__file__).resolve().parent.parent
PROJECT = ROOT / "pyproject.toml"
PO = ROOT / "fenaria/locale/pt_BR/LC_MESSAGES/django.po"
MO = PO.with_suffix(".mo")
PACKAGES = ("rules", "campaigns", "characters", "fenaria")
# Each call that marks wording, and which of its arguments are that wording.
MARKS = {
    **dict.fromkeys(("_", "Message", "translatable", "gettext_lazy"), slice(1)),
    **dict.fromkeys(("Plural", "ngettext"), slice(2)),
    "EventKind": slice(1, 3),
}
KEPT = "No longer in the source, but stored history may hold it."

Wording: TypeAlias = str | tuple[str, ...]
Call: TypeAlias = tuple[str, Sequence[object]]


def python_calls(source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func).rpartition(".")[2]
            yield name, [isinstance(each, ast.Constant) and each.value for each in node.args]


def template_calls(source: str) -> Iterator[Call]:
    for _line, name, arguments in extract_from_ast(jinja2.Environment().parse(source), [*MARKS]):
        yield name, arguments if isinstance(arguments, tuple) else [arguments]


def wording_in(path: Path) -> Iterator[Wording]:
    calls = python_calls if path.suffix == ".py" else template_calls
    for name, arguments in calls(path.read_text("utf-8")):
        marked = arguments[MARKS.get(name, slice(0))]
        texts = [each for each in marked if isinstance(each, str)]
        if texts and len(texts) == len(marked):
            yield tuple(texts) if len(texts) > 1 else texts[0]


def templates() -> list[Path]:
    return sorted((ROOT / "templates").rglob("*.html"))


def extract() -> dict[Wording, set[str]]:
    """All the marked wording, and the files that use each piece."""
    modules = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    found = defaultdict(set)
    for path in modules + templates():
        for wording in wording_in(path):
            found[wording].add(path.relative_to(ROOT).as_posix())
    return found


def read() -> Catalog:
    with PO.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(old: Catalog) -> Catalog:
    """The source's wording, with whatever translations `old` has for it."""
    new = Catalog(header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    new.version = tomllib.loads(PROJECT.read_text("utf-8"))["project"]["version"]
    for wording, paths in extract().items():
        new.add(wording, locations=[(path, 0) for path in sorted(paths)])
    for message in old:
        if message.id not in new and may_be_stored(message):
            new.add(message.id, auto_comments=[KEPT])
    for message in filter(lambda message: message.id, new):
        known = old.get(message.id)
        message.flags = {"fuzzy"} if known and known.fuzzy else set()
        if known and known.id == message.id:
            message.string, message.user_comments = known.string, known.user_comments
    return new


def may_be_stored(message: Message) -> bool:
    """History keeps English wording as its key, and Python writes all history."""
    paths = (path for path, _line in message.locations)
    return KEPT in message.auto_comments or any(path.endswith(".py") for path in paths)


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        forms(message.id)[0]
        for message in catalogue
        if message.fuzzy or not all(forms(message.string or ""))
    ]


def forms(text: str | Sequence[str]) -> Sequence[str]:
    """A message's one form, or its singular and plural."""
    return [text] if isinstance(text, str) else text


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def write(catalogue: Catalog) -> None:
    """Sorted, unwrapped and without line numbers, so that a change makes a small diff."""
    with PO.open("wb") as file:
        write_po(file, catalogue, width=0, sort_output=True, include_lineno=False)
    MO.write_bytes(compiled(read()))
