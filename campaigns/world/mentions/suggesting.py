"""What the picker offers for the letters typed after `@` or `[[`."""

from typing import TypedDict

from campaigns.core.wording import dotted, name_key, render_message
from campaigns.models import Member
from campaigns.world.mentions.resolving import refs_by_name
from campaigns.world.mentions.syntax import STORED, match_key, typeable
from campaigns.world.mentions.targets import LOADERS, Target, all_targets
from campaigns.world.models import LONGEST_TITLE
from rules.messages import Message

MOST_OFFERED = 7


class Suggestion(TypedDict):
    title: str
    detail: str
    typed: str
    new: bool


def suggestions(member: Member, letters: str) -> list[Suggestion]:
    targets, wanted = all_targets(member), match_key(letters)
    names, kinds = refs_by_name(targets), list(LOADERS)
    ranked = [(rank, each) for each in targets if (rank := _rank(each, wanted)) is not None]
    ranked.sort(key=lambda r: (r[0], kinds.index(r[1].ref.kind), name_key(r[1].title)))
    found = []
    for _, target in ranked[:MOST_OFFERED]:
        name = typeable(target.title)
        if names.get(match_key(name)) != target.ref or not name or STORED.match(f"[[{name}]]"):
            name = f"{name.replace(':', ' ')}#{target.ref.tag}"
        detail = dotted((target.label, Message("Hidden") if target.audience.secret else ""))
        found.append(Suggestion(title=target.title, detail=detail, typed=f"[[{name}]]", new=False))
    if wanted and wanted not in names and member.plays:
        title, detail = typeable(letters)[:LONGEST_TITLE], render_message(Message("New page"))
        found.append(Suggestion(title=title, detail=detail, typed=f"[[{title}]]", new=True))
    return found


def _rank(target: Target, wanted: str) -> int | None:
    """0 if its title begins so, and 1 if each typed word begins a word of one of its names."""
    if match_key(target.title).startswith(wanted):
        return 0
    names = " " + " ".join(match_key(name) for name in (target.title, *target.aliases))
    return 1 if all(f" {word}" in names for word in wanted.split()) else None
