"""The world as one member sees it, as a vault that Obsidian opens and that imports again."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from zipfile import ZIP_STORED, ZipFile

from campaigns.core.wording import dotted, render_message
from campaigns.library.cache import library_of
from campaigns.models import Member
from campaigns.world.mentions.reading import DELETED, UNREVEALED
from campaigns.world.mentions.syntax import Ref, rewrite, typeable
from campaigns.world.models import Kind
from fenaria.transfer import limits
from fenaria.transfer.files.exporting.parts import one_moment
from fenaria.transfer.files.exporting.rows import Json
from fenaria.transfer.files.exporting.world import SeenWorld
from fenaria.transfer.obsidian.front_matter import front_matter
from fenaria.transfer.obsidian.markup import closed, escaped
from fenaria.transfer.zips import new_zip
from rules.messages import Message, Text, dollars
from rules.terms import fold

# What Windows or Obsidian does not take in a file's name.
UNFIT = re.compile(r'[\x00-\x20\\/:*?"<>|#^\[\]%`]+')
RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d|__MACOSX|thumbs|desktop)(\.|$)")
LONGEST_NAME = 100  # bytes
LONGEST_FOLDER = 140  # so that Windows, which stops at 260, can unpack it
ATTACHMENTS = "attachments"


def vault_file(member: Member) -> Iterator[bytes]:
    def fill(archive: ZipFile) -> None:
        with one_moment(member):
            world = SeenWorld(member)
            writer = VaultWriter(world)
            archive.mkdir(writer.root)
            for page in world.pages():
                archive.writestr(writer.path(page["id"]), writer.note(page))
            for picture_id, _, image in world.images("full"):
                path = f"{writer.root}{ATTACHMENTS}/{writer.names[picture_id]}"
                archive.writestr(path, image, ZIP_STORED)

    return new_zip(fill)


class VaultWriter:
    def __init__(self, world: SeenWorld) -> None:
        self.world = world
        self.root = f"{_file_name(world.member.campaign.name)}/"
        self.taken: set[str] = set()  # no two share a name, so a link needs no path
        self.numbers: dict[str, Iterator[int]] = {}
        self.names = {id: self._unused(title) for id, (title, _) in world.outline.items()}
        for id, picture in world.pictures.items():
            self.names[id] = self._unused(picture["title"] or id, ".webp")

    def path(self, page_id: str) -> str:
        return f"{self.root}{self._folder(page_id)}{self.names[page_id]}.md"

    def note(self, page: Json) -> str:
        name, parent, picture = self.names[page["id"]], page["parent_id"], page["picture_id"]
        properties = {
            "title": page["title"] if page["title"] != name else "",
            "type": page["kind"],
            "aliases": page["aliases"],
            "tags": page["tags"],
            "status": page["state"] if page["kind"] == Kind.QUEST else "",
            "parent": parent and not self._folder(page["id"]) and f"[[{self.names[parent]}]]",
            "cover": picture and f"[[{self.names[picture]}]]",
            "emblem": page["emblem"],
            "hidden": page["hidden"],
        }
        steps = (
            self._passage(f"- [{'x' if step['done'] else ' '}] {step['text']}", step["hidden"], " ")
            for step in page["steps"]
        )
        passages = [
            self._passage(page["text"], hidden=False),
            "\n".join(steps),
            self._passage(self._reward(page), not (page["reward_shown"] or page["paid"])),
            *(self._passage(secret["text"], secret["hidden"]) for secret in page["secrets"]),
        ]
        return front_matter(properties) + "\n\n".join(filter(None, passages)) + "\n"

    def _passage(self, text: str, hidden: bool, margin: str = "\n") -> str:
        """A player has been told all that is in their export, so none of it is a comment."""
        lines = (self._line(line) for line in escaped(text.strip()).split("\n"))
        text = closed("\n".join(lines))
        is_comment = text and hidden and self.world.member.is_referee
        return f"%%{margin}{text}{margin}%%" if is_comment else text

    def _line(self, line: str) -> str:
        bar = "\\|" if line.lstrip().startswith("|") else "|"

        def link(ref: Ref, words: str) -> str:
            mark, target = "!" * (ref.kind == "picture"), self.world.targets.get(ref)
            name = self.names.get(ref.id) if ref.kind in ("page", "picture") else None
            if not (name := name or (target and typeable(target.title.replace("#", " ")))):
                gone = DELETED if self.world.member.is_referee else UNREVEALED
                return words or ("" if mark else render_message(gone))
            if target and not words and name != target.title:
                words = escaped(typeable(target.title))
            return f"{mark}[[{name}{bar if words else ''}{words}]]"

        return rewrite(line, link)

    def _reward(self, page: Json) -> str:
        library = library_of(self.world.member.campaign)
        xp, money = page["reward_xp"], Decimal(page["reward_money"])
        parts: list[Text] = [Message("{n} XP", n=xp) if xp else "", dollars(money) if money else ""]
        for item in page["reward_items"]:
            entry = library.get(item.get("entry") or "")
            name = entry.title if entry else item.get("name", "")
            parts.append(Message("{n} × {name}", n=item["quantity"], name=name))
        reward = dotted(parts)
        return render_message(Message("Reward: {reward}", reward=reward)) if reward else ""

    def _folder(self, page_id: str) -> str:
        """A page that lies too deep goes at the top, and names its parent instead."""
        folders: list[str] = []
        while parent := self.world.outline[page_id][1]:
            folders.insert(0, f"{self.names[parent]}/")
            page_id = parent
            if len(folders) == limits.PATH_DEPTH or len("".join(folders)) > LONGEST_FOLDER:
                return ""
        return "".join(folders)

    def _unused(self, title: str, ending: str = "") -> str:
        name = stem = _file_name(title)
        while fold(name + ending) in self.taken:
            name = f"{stem} ({next(self.numbers.setdefault(fold(stem + ending), count(2)))})"
        self.taken.add(fold(name + ending))
        return name + ending


def _file_name(title: str) -> str:
    name = UNFIT.sub(" ", title).encode()[:LONGEST_NAME].decode(errors="ignore").strip(" .")
    name = re.sub(r"(?i)\.(md|excalidraw)$", r" \1", name)
    return f"_{name}" if not name or RESERVED.match(name) else name
