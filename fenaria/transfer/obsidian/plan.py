"""What a vault would add to a campaign's world. Nothing that is there already is changed."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import count, zip_longest

from django.utils import timezone

from campaigns.core.emblems import EMBLEMS
from campaigns.journal.batches import in_chunks
from campaigns.models import Member
from campaigns.rows import new_id
from campaigns.world.mentions.resolving import refs_by_name
from campaigns.world.mentions.syntax import Ref, match_key
from campaigns.world.mentions.targets import all_targets
from campaigns.world.models import (
    LONGEST_SECRET,
    LONGEST_STEP,
    LONGEST_TEXT,
    LONGEST_TITLE,
    MOST_PAGES,
    MOST_SECRETS,
    MOST_STEPS,
    Kind,
    Page,
    Secret,
    Step,
)
from campaigns.world.pictures.models import LONGEST_TITLE as LONGEST_PICTURE_TITLE
from campaigns.world.pictures.models import MOST_PICTURES
from fenaria.transfer import limits
from fenaria.transfer.obsidian import markup, properties
from fenaria.transfer.obsidian.markup import Link
from fenaria.transfer.obsidian.vault import Note, Vault
from fenaria.transfer.plans import Line, Plan
from rules.messages import Message, Plural, Text
from rules.terms import fold

TASK = re.compile(r"(?m)^[-*+] \[([ xX])\] +(\S.*)\n?")


class VaultPlan(Plan):
    def __init__(self, member: Member, vault: Vault, *, again: bool = False) -> None:
        """A note whose page is here already is passed over, unless it is to come in `again`."""
        super().__init__()
        self.campaign, self.vault = member.campaign, vault
        self.pages: list[Page] = []
        self.secrets: list[Secret] = []
        self.steps: list[Step] = []
        self.pictures: dict[str, str] = defaultdict(new_id)  # by path, the id that each will have
        self.unresolved: dict[Note, dict[str, None]] = defaultdict(dict)
        self.names = refs_by_name(all_targets(member))
        start = timezone.now()
        self.clock: Iterator[datetime] = (start + timedelta(microseconds=n) for n in count())

        self.namesakes = self._namesakes()
        kept = {} if again else self.namesakes
        self.ids = {note: kept.get(note) or new_id() for note in vault.notes.values()}
        self.parents = {note: note.parent for note in self.ids}
        for note in sorted(self.ids, key=lambda note: fold(note.path)):
            if note in kept:
                self.lines.append(Line(note.title, [posixpath.dirname(note.path)], "kept"))
            else:
                self._add(note)
        self._add_pictures(again=again)

    @property
    def obstacle(self) -> Text:
        if len(self.pictures) > limits.VAULT_PICTURES:
            return Message(
                "One import takes at most {n} pictures. Import the notes a folder at a time.",
                n=limits.VAULT_PICTURES,
            )
        if self.campaign.pages.count() + len(self.pages) > MOST_PAGES:
            return Message("A campaign holds at most {n} pages.", n=MOST_PAGES)
        if self.campaign.pictures.count() + len(self.pictures) > MOST_PICTURES:
            return Message("A campaign holds at most {n} pictures.", n=MOST_PICTURES)
        return ""

    def is_current(self) -> bool:
        """Whether the plan still holds.

        It does not if somebody has deleted one of those pages since, or has imported the same
        notes.
        """
        return self._namesakes() == self.namesakes

    def _namesakes(self) -> dict[Note, str]:
        """The page that has each note's title: the only one, or the one with the same parent."""
        rows = self.campaign.pages.values_list("id", "title", "parent__title")
        here: dict[str, dict[str, str]] = defaultdict(dict)
        for id, title, parent in rows.order_by("-created"):
            here[fold(title)][fold(parent or "")] = id
        notes = self.vault.notes.values()
        uses, found = Counter(fold(note.title) for note in notes), {}
        for note in notes:
            alike = here[fold(note.title)]
            if same := alike.get(fold(note.parent.title if note.parent else "")):
                found[note] = same
            elif len(alike) == uses[fold(note.title)] == 1:
                (found[note],) = alike.values()
        return found

    def _add(self, note: Note) -> None:
        page, used = self._page_for(note)
        first, _, rest = note.text.strip().partition("\n")
        text = rest.strip() if fold(first) == fold(f"# {page.title}") else note.text.strip()
        text, comments = markup.without_comments(f"{properties.as_lines(note, used)}\n{text}")
        page.tags = properties.distinct([*properties.tags_of(note), *markup.tags_in(text)])
        link = partial(self._stored, note)
        text, *comments = (
            markup.with_links(markup.undecorated(each), link) for each in (text, *comments)
        )
        if page.is_quest:
            text, comments = self._take_steps(page, text, comments)
        secrets = [piece for each in comments for piece in _pieces(each, LONGEST_SECRET)]
        parts = self._add_parts(page, _pieces(text, LONGEST_TEXT), secrets)

        facts: list[Text] = [str(Kind(page.kind).label), posixpath.dirname(note.path)]
        facts += [Plural("{n} secret", "{n} secrets", len(secrets))] if secrets else []
        facts += [Message("in {n} pages, for its length", n=parts)] if parts > 1 else []
        lost = tuple(self.unresolved[note])[:10]
        remark = Message("These lead nowhere, and stay as words: {names}", names=lost)
        self.lines.append(Line(page.title, facts, "new", remark if lost else ""))

    def _page_for(self, note: Note) -> tuple[Page, list[str]]:
        """A note's page without its text, and the names of the properties that went into it."""
        page = self._new_page(self.ids[note], note.title)
        page.kind = properties.kind_of(note, self.vault.root).value
        page.aliases = properties.distinct(note.aliases)
        page.emblem = next((each for each in note.named("emblem") if each in EMBLEMS), "")
        used = [name for name in properties.KIND if _all_in(note.named(name), properties.KINDS)]
        if page.is_quest and (state := properties.state_of(note)):
            page.state = state.value
            used += [n for n in properties.STATE if _all_in(note.named(n), properties.STATES)]
        for name in properties.COVER:
            if not page.picture_id and isinstance(path := self._linked(note, name), str):
                page.picture_id = self.pictures[path]
                used.append(name)
        parent = self._linked(note, "parent")
        if isinstance(parent, Note) and note not in self._ancestry(parent):
            self.parents[note] = parent
            used.append("parent")
        if parent := self.parents[note]:
            page.parent_id = self.ids[parent]
        return page, used

    def _new_page(self, id: str, title: str) -> Page:
        created = next(self.clock)
        return Page(id=id, campaign=self.campaign, title=title, created=created, updated=created)

    def _linked(self, note: Note, name: str) -> Note | str | None:
        """The note or file that a property links to, if it holds exactly one link."""
        match note.named(name):
            case [link]:
                return self.vault.find(re.split("[|#]", link.strip("![]"))[0], note)
        return None

    def _ancestry(self, note: Note | None) -> Iterator[Note]:
        while note:
            yield note
            note = self.parents[note]

    def _stored(self, source: Note, link: Link) -> str:
        """Words that only repeat a title are dropped, or they would name a hidden page."""
        if not link.target:  # a heading of the same note
            return link.words
        found = self.vault.find(link.target, source, relative=link.relative)
        if isinstance(found, str):
            return Ref("picture", self.pictures[found]).stored(link.shown)
        ref = Ref("page", self.ids[found]) if found else self.names.get(match_key(link.name))
        if ref is None:
            self.unresolved[source][link.name[:80]] = None
            return link.words
        titles = {
            match_key(each) for each in (link.name, link.target, found.title if found else "")
        }
        return ref.stored("" if match_key(link.shown) in titles else link.shown)

    def _take_steps(self, page: Page, text: str, comments: list[str]) -> tuple[str, list[str]]:
        """A quest's tasks are its steps. A comment of nothing but tasks holds hidden ones."""
        before = len(self.steps)

        def take(found: re.Match[str], hidden: bool) -> str:
            if len(found[2]) > LONGEST_STEP or len(self.steps) - before == MOST_STEPS:
                return found[0]
            step = Step(page_id=page.id, text=found[2].strip(), created=next(self.clock))
            step.done, step.hidden = found[1] != " ", hidden
            self.steps.append(step)
            return ""

        text = TASK.sub(partial(take, hidden=False), text)
        hide = partial(TASK.sub, partial(take, hidden=True))
        return text, [each if TASK.sub("", each).strip() else hide(each) for each in comments]

    def _add_parts(self, first: Page, texts: list[str], secrets: list[str]) -> int:
        """What one page cannot hold goes on in others, under it. Returns how many there are."""
        parts = list(zip_longest(texts or [""], in_chunks(secrets, MOST_SECRETS)))
        for n, (text, own) in enumerate(parts, 1):
            page = first
            if n > 1:
                page = self._new_page(new_id(), f"{first.title[: LONGEST_TITLE - 8]} ({n})")
                page.parent_id = first.id
            page.text = text or ""
            self.pages.append(page)
            self.secrets += [
                Secret(page_id=page.id, text=each, created=next(self.clock)) for each in own or ()
            ]
        return len(parts)

    def _add_pictures(self, *, again: bool) -> None:
        """Add the vault's pictures.

        Those that no new page shows come too, unless one of their name is here.
        """
        titles = set() if again else set(self.campaign.pictures.values_list("title", flat=True))
        for path in self.vault.pictures:
            title = picture_title(path)
            facts: list[Text] = [Message("Picture"), posixpath.dirname(path)]
            if is_new := path in self.pictures or title not in titles:
                self.pictures.setdefault(path, new_id())
            self.lines.append(Line(title, facts, "new" if is_new else "kept"))


def picture_title(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0][:LONGEST_PICTURE_TITLE]


def _all_in(words: list[str], known: Container[str]) -> bool:
    return all(fold(word) in known for word in words)


def _pieces(text: str, longest: int) -> list[str]:
    """Cut between paragraphs if it can be, else between lines, else never within a mention."""
    pieces, text = [], text.strip()
    while len(text) > longest:
        places = (text.rfind(gap, longest // 2, longest) for gap in ("\n\n", "\n", "[[", " "))
        cut = next((place for place in places if place > 0), longest)
        pieces.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return [*pieces, text] if text else pieces
