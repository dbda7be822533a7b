"""Turning typed mentions into stored ones: `[[Title]]`, `[[Title|words]]` and `@Title`."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from campaigns.core.wording import render_message
from campaigns.journal.models import Event
from campaigns.models import Member
from campaigns.world.mentions.syntax import STORED, Ref, match_key, refs_in, typeable
from campaigns.world.mentions.targets import Target, all_targets
from campaigns.world.pictures.models import Picture
from campaigns.world.selectors import shows_picture
from rules.messages import Message, Refusal, from_json

MOST_MENTIONS = 1000  # in one text
MOST_PICTURES = 100
TYPED = re.compile(
    r"(?P<mark>!?)\[\[(?P<name>[^\[\]|\n]{1,200})(?:\|(?P<words>[^\[\]\n]{0,300}))?\]\]"
    r"|(?<![\w@/.])@(?P<phrase>\w[^\s@\[\]]{0,60}(?: [^\s@\[\]]{1,60}){0,7})"
)
TAGGED = re.compile(r"(.*)#([0-9a-f]{6})")
PICTURE = re.compile(r"\[\[picture:([0-9a-f]{16})")  # all that `shows_picture` would find
RENAMINGS = ("world.renamed", "build.renamed")

# Given a name that matches nothing, and the words chosen for it, returns what to store.
Unknown = Callable[[str, str], str]


def resolve(typed: str, member: Member, before: str = "", unknown: Unknown | None = None) -> str:
    """Typed text as it is to be stored, in the place of `before`.

    A name is matched only against what the member may see.
    """
    if member.campaign.personal:
        return typed
    if len(TYPED.findall(typed)) > MOST_MENTIONS:
        raise Refusal(Message("One text holds at most {n} mentions.", n=MOST_MENTIONS), "text")
    resolver = _Resolver(member, before, unknown)
    resolver.check_pictures(typed)
    return TYPED.sub(resolver.replace, typed)


def refs_by_name(targets: Iterable[Target]) -> dict[str, Ref]:
    """What each name means. A title beats an alias, and an earlier target a later one."""
    ordered = list(targets)[::-1]
    aliases = {match_key(alias): each.ref for each in ordered for alias in each.aliases}
    return aliases | {match_key(each.title): each.ref for each in ordered}


class _Resolver:
    def __init__(self, member: Member, before: str, unknown: Unknown | None) -> None:
        self.member, self.before, self.unknown = member, before, unknown
        self.earlier = refs_in(before)

    @cached_property
    def targets(self) -> list[Target]:
        """All that can be named. What the text already mentioned wins over a newer namesake."""
        return sorted(all_targets(self.member), key=lambda each: each.ref not in self.earlier)

    @cached_property
    def names(self) -> dict[str, Ref]:
        return refs_by_name(self.targets)

    @cached_property
    def tags(self) -> dict[str, Ref]:
        return {ref.tag: ref for ref in (*(each.ref for each in self.targets), *self.earlier)}

    @cached_property
    def former_names(self) -> dict[str, Ref]:
        """Old titles of what the text mentioned, which may be renamed during an edit."""
        refs = {ref.id: ref for ref in self.earlier}
        renamings = Event.objects.visible_to(self.member).filter(kind__in=RENAMINGS)
        rows = renamings.filter(subject__in=refs).values_list("subject", "data")
        return {match_key(render_message(from_json(data["old"]))): refs[id] for id, data in rows}

    @cached_property
    def pictures(self) -> dict[str, str]:
        titles = Picture.objects.visible_to(self.member).values_list("title", "id")
        return {match_key(title): id for title, id in titles}

    def check_pictures(self, typed: str) -> None:
        """Refuse a picture that its writer cannot see, since the page would show it."""
        shown = set(PICTURE.findall(typed.lower()))
        if len(shown) > MOST_PICTURES:
            raise Refusal(Message("One text holds at most {n} pictures.", n=MOST_PICTURES), "text")
        if added := shown - set(PICTURE.findall(self.before.lower())):
            known = Picture.objects.visible_to(self.member).filter(id__in=added)
            others = added - set(known.values_list("id", flat=True))
            if not all(shows_picture(self.member, id) for id in others):
                raise Refusal(Message("A picture in this text is gone. Take it out."), "text")

    def replace(self, found: re.Match[str]) -> str:
        if found["phrase"]:
            return self._after_at_sign(found["phrase"])
        mark, name, words = found["mark"], found["name"].strip(), found["words"] or ""
        if not name or STORED.fullmatch(found[0]) or STORED.fullmatch(found[0][1:]):
            return found[0]
        if mark and (picture := self.pictures.get(match_key(name))):
            return Ref("picture", picture).stored(words)
        if ref := self._named(name):
            return mark + ref.stored(words)
        # Brackets that were there already may be older than mentions, and meant as they are.
        if self.unknown and found[0] not in self.before and not TAGGED.fullmatch(name):
            return mark + self.unknown(typeable(name), words)
        return found[0]

    def _named(self, name: str) -> Ref | None:
        if (tagged := TAGGED.fullmatch(name)) and tagged[2] in self.tags:
            return self.tags[tagged[2]]
        key = match_key(name)
        return self.names.get(key) or (self.former_names.get(key) if self.earlier else None)

    def _after_at_sign(self, phrase: str) -> str:
        """The longest name that the phrase begins with."""
        for word in reversed(list(re.finditer(r"\w+", phrase))):
            if ref := self.names.get(match_key(phrase[: word.end()])):
                return ref.stored() + phrase[word.end() :]
        return f"@{phrase}"
