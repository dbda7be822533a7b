"""A referee's notes, as Obsidian keeps them."""

from tests.fenaria.transfer.harbour import painted

VERA = """\
---
aliases: [The aunt, Old Vera]
tags:
  - innkeeper
home: "[[Harbour]]"
cssclasses: wide
cover: "[[vera.png]]"
---
# Vera
Keeps the inn in [[Places/Harbour/Harbour|the port]] with [[Brisa]]. #salt-road
%%She works for [[The Eels]]. #traitor%%
See [[Nowhere yet]] and [[Harbour#Docks]].
"""


VAULT = {
    "Salt/.obsidian/app.json": "{}",
    "Salt/.trash/Old.md": "Thrown away",
    "__MACOSX/Salt/._Vera.md": b"\0\5",
    "Salt/02 NPCs/Vera.md": VERA,
    "Salt/Places/Harbour/Harbour.md": "![[vera.png|300]] [[old vera]] lives at [[Inn]].",
    "Salt/Places/Harbour/Inn.md": "The harbour's.",
    "Salt/Places/Hills/Inn.md": "The hills'.",
    "Salt/The Eels.md": "---\ntype: Facção\n---\nSmugglers.",
    "Salt/Quests/The bell.md": "---\nstatus: done\n---\n- [x] Ask\n- [ ] Dive\n%%- [ ] Flee%%",
    "Salt/attachments/vera.png": painted(),
    "Salt/Rules.pdf": "%PDF",
}
