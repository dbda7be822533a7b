"""What a note's properties, tags and folders say about its page, in English or Portuguese."""

import re
from collections.abc import Iterable

from campaigns.world.models import LONGEST_TAG, MOST_TAGS, Kind, QuestState
from fenaria.transfer.obsidian.vault import Note
from rules.terms import fold

KIND_WORDS = {
    Kind.PERSON: "person people npc npcs character characters pessoa pessoas personagem"
    " personagens pdm pdms pnj pnjs",
    Kind.PLACE: "place places location locations city cities town towns settlement settlements"
    " region regions lugar lugares local locais cidade cidades regiao regioes",
    Kind.FACTION: "faction factions organization organizations organisation organisations guild"
    " guilds faccao faccoes organizacao organizacoes guilda guildas",
    Kind.QUEST: "quest quests mission missions missao missoes",
    Kind.HANDOUT: "handout handouts",
    Kind.NOTE: "note nota",
}
KINDS = {word: kind for kind, words in KIND_WORDS.items() for word in words.split()}
STATE_WORDS = {
    QuestState.OPEN: "open active ongoing aberta ativa",
    QuestState.DONE: "done complete completed finished concluida completa",
    QuestState.FAILED: "failed falhou fracassada",
}
STATES = {word: state for state, words in STATE_WORDS.items() for word in words.split()}

ORNAMENT = re.compile(r"[\W\d_]")  # as in "02 - NPCs", or with an emoji
KIND, STATE = ("type", "kind", "tipo"), ("status", "state", "estado")
TAGS, COVER = ("tags", "tag"), ("cover", "image", "banner", "portrait", "imagem")
# These say something to a program, and nothing to a reader.
UNSHOWN = ("title", "aliases", "alias", "emblem", "hidden", "cssclass", "cssclasses", "publish")


def kind_of(note: Note, root: str) -> Kind:
    """A note's kind of page: by its type, else by a tag, else by the nearest folder that names a
    kind.
    """
    folders = f"{root}{note.path}".split("/")[-2::-1] if not note.is_folder else []
    tags = [part for tag in tags_of(note) for part in tag.split("/")]  # as in "npc/villain"
    for hint in (*note.named(*KIND), *tags, *folders):
        if kind := KINDS.get(ORNAMENT.sub("", fold(hint))):
            return kind
    return Kind.NOTE


def state_of(note: Note) -> QuestState | None:
    return next(filter(None, (STATES.get(fold(word)) for word in note.named(*STATE))), None)


def tags_of(note: Note) -> list[str]:
    return [tag.strip(" #") for given in note.named(*TAGS) for tag in re.split(",| #", given)]


def distinct(names: Iterable[str]) -> list[str]:
    """As many as a page holds, each once."""
    found: dict[str, str] = {}
    for name in filter(
        None, (" ".join(name.split())[:LONGEST_TAG] for name in dict.fromkeys(names))
    ):
        found.setdefault(fold(name), name)
    return list(found.values())[:MOST_TAGS]


def as_lines(note: Note, used: Iterable[str]) -> str:
    """The properties that no field of the page took, for the top of its text."""
    taken = {*used, *TAGS, *UNSHOWN}
    rest = {name: words for name, words in note.properties.items() if name.casefold() not in taken}
    return "".join(f"- **{name}:** {', '.join(words)}\n" for name, words in rest.items())
