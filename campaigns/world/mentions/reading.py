"""Stored text as one person reads it. Text with no mention costs no query."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from campaigns.core.prose import markdown
from campaigns.core.wording import render_message
from campaigns.models import Campaign, Member
from campaigns.world.mentions.syntax import STORED, Ref, match_key, refs_in, rewrite, typeable
from campaigns.world.mentions.targets import find_targets
from campaigns.world.pictures.models import Picture
from rules.messages import Message

# A campaign stands for someone with no seat in it: a share link, a printout, Discord or the TV.
Viewer = Member | Campaign

UNREVEALED = Message("something unrevealed")
DELETED = Message("something deleted")
SLOT = re.compile("\ufdd0([0-9]+)\ufdd1")  # noncharacters, which pass through Markdown as a word
NO_SLOTS = str.maketrans("", "", "\ufdd0\ufdd1")


class Reader:
    """Looks up all that some texts mention at once, for a page that shows several."""

    def __init__(self, viewer: Viewer, texts: Iterable[str], *, in_page: bool = False) -> None:
        """Pictures `in_page` are shown to whoever reads the text, and others to their audience."""
        self.member = viewer if isinstance(viewer, Member) else None
        self.campaign = viewer.campaign if isinstance(viewer, Member) else viewer
        refs = {ref for text in texts for ref in refs_in(text)}
        found = find_targets(self.campaign, self.member, refs) if refs else ()
        self.targets = {target.ref: target for target in found}
        self.pictures: dict[str, Picture] = {}
        if self.member and (ids := [ref.id for ref in refs if ref.kind == "picture"]):
            self.pictures = {
                id: picture
                for id, picture in self.campaign.pictures.in_bulk(ids).items()
                if in_page or picture.audience.visible_to(self.member)
            }

    def prose(self, text: str) -> Markup:
        """Formatted, for within `<div class="prose">`."""
        if "[[" not in text:
            return markdown(text)
        html, mentions = _formatted(text)
        return Markup(SLOT.sub(lambda slot: self._markup(*mentions[int(slot[1])]), html))

    def inline(self, text: str) -> Markup:
        """The text as typed, with links for its mentions and no other formatting."""
        marked, mentions = _with_slots(text)
        return Markup(SLOT.sub(lambda slot: self._markup(*mentions[int(slot[1])]), escape(marked)))

    def plain(self, text: str) -> str:
        """The text with words in the place of mentions, for wherever it leaves the campaign."""
        return rewrite(text, self.words)

    def redacted(self, text: str) -> str:
        """Still in the stored syntax, but with words for whatever the viewer may not know of."""

        def keep(ref: Ref, words: str) -> str:
            known = ref in self.targets or (ref.kind == "picture" and ref.id in self.pictures)
            return ref.stored(words) if known else self.words(ref, words)

        return rewrite(text, keep)

    def editable(self, text: str) -> str:
        """The text as it is typed, with today's titles. `resolving.resolve` turns it back."""
        here = [self.targets[ref] for ref in refs_in(text) if ref in self.targets]
        uses = Counter(match_key(target.title) for target in here)

        def typed(ref: Ref, words: str) -> str:
            if ref.kind == "picture":
                return ref.stored(words)
            name = typeable(self.words(ref, ""))
            certain = ref in self.targets and uses[match_key(name)] == 1
            if not (certain and name and not STORED.match(f"[[{name}]]")):
                name = f"{name.replace(':', ' ')}#{ref.tag}"
            return f"[[{name}|{words}]]" if words else f"[[{name}]]"

        return rewrite(text, typed)

    def words(self, ref: Ref, words: str) -> str:
        """What a mention reads as. To a player, the hidden and the deleted read alike."""
        if words or ref.kind == "picture":
            return words
        if ref in self.targets:
            return self.targets[ref].title
        return render_message(DELETED if self.member and self.member.is_referee else UNREVEALED)

    def _markup(self, ref: Ref, words: str) -> Markup:
        if ref.kind == "picture" and (picture := self.pictures.get(ref.id)):
            return Markup(
                '<a class="prose-picture" href="{}">'
                '<img src="{}" alt="{}" width="{}" height="{}" loading="lazy"></a>'
            ).format(
                picture.address("full"),
                picture.address(),
                words or render_message(picture.alt),
                picture.width,
                picture.height,
            )
        shown, target = self.words(ref, words), self.targets.get(ref)
        if target and self.member:
            return Markup('<a class="mention{}" href="{}">{}</a>').format(
                " secret" if target.audience.secret else "", target.address(self.campaign.id), shown
            )
        if target or words or not shown:
            return escape(shown)
        return Markup('<i class="unrevealed">{}</i>').format(shown)


def _with_slots(text: str) -> tuple[str, list[tuple[Ref, str]]]:
    mentions: list[tuple[Ref, str]] = []

    def slot(ref: Ref, words: str) -> str:
        mentions.append((ref, words))
        return f"\ufdd0{len(mentions) - 1}\ufdd1"

    return rewrite(text.translate(NO_SLOTS), slot), mentions


@lru_cache(maxsize=256)
def _formatted(text: str) -> tuple[str, list[tuple[Ref, str]]]:
    """The same for every reader, so Markdown runs once for a text."""
    marked, mentions = _with_slots(text)
    return str(markdown(marked)), mentions


def prose(text: str, viewer: Viewer) -> Markup:
    return Reader(viewer, [text]).prose(text)


def inline(text: str, viewer: Viewer) -> Markup:
    return Reader(viewer, [text]).inline(text)


def plain(text: str, viewer: Viewer) -> str:
    return Reader(viewer, [text]).plain(text)


def editable(text: str, viewer: Viewer) -> str:
    return Reader(viewer, [text]).editable(text) if "[[" in text else text
