"""What the calls share."""

from typing import Annotated, TypeVar

from ninja import Schema
from pydantic import BaseModel, ConfigDict, Field

from campaigns.core.wording import render_message
from rules.library import Entry, Library
from rules.messages import Message, Refusal
from rules.system import AnySheet

E = TypeVar("E", bound=Entry)

Id = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
Face = Annotated[int, Field(ge=1, le=6, strict=True)]
Chance = Annotated[str, Field(description="An exact fraction in lowest terms", examples=["13/36"])]


class Request(BaseModel):
    """A misspelt field is an error, where ignoring it would give a wrong answer."""

    model_config = ConfigDict(extra="forbid")


class Problem(Schema):
    code: str
    message: str


def problems_of(sheet: AnySheet) -> list[dict[str, str]]:
    return [{"code": each.code, "message": render_message(each.message)} for each in sheet.problems]


def known(library: Library, kind: type[E], key: str) -> E:
    if entry := library.find(key, kind):
        return entry
    keys = tuple(sorted(entry.key for entry in library.of(kind)))
    message = Message(
        "Unknown {kind} “{key}”. Use one of: {keys}.", kind=kind.kind, key=key, keys=keys
    )
    raise Refusal(message)
