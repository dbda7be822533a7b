"""The pages of the Salt Road."""

from fenaria.demo.cast import Lore
from rules.messages import Message

_ = Message

WORLD = {
    "road": Lore(
        "place",
        _("The Salt Road"),
        "stone-path",
        _(
            "Nine days of white dust, from {gate} to the river. {guild} keeps the wells, and "
            "counts every cup."
        ),
    ),
    "gate": Lore(
        "place",
        _("The Toll Gate"),
        "dungeon-gate",
        _(
            "Two towers and a chain. The toll is a coin for each leg, so everyone rides. "
            "{hero} swam."
        ),
        parent="road",
        tags=[_("border")],
    ),
    "ferryman": Lore(
        "person",
        _("Old Tobias"),
        "walrus-head",
        _(
            "He has poled the ferry for thirty years, and **never asks** what is under the "
            "canvas. He owes money to {guild}, and a favour to {widow}."
        ),
        tags=[_("ally")],
        secrets=[
            _("He has been paid to sink the ferry in midstream, and has not made up his mind."),
            _("He knew {hero} at once, and keeps a letter that he was told to burn."),
        ],
    ),
    "captain": Lore(
        "person",
        _("Captain Thistle"),
        "pirate-captain",
        _("Robs wagons on {road}, and apologises for it. He got away at the salt pans."),
        secrets=[_("He takes his orders from {widow}.")],
        npc_emblem="pirate-captain",
    ),
    "widow": Lore(
        "person",
        _("The Widow"),
        "hooded-figure",
        _("She packed the cargo herself, and wants it back before anyone opens it."),
        hidden=True,
    ),
    "guild": Lore(
        "faction",
        _("The Salters' Guild"),
        "salt-shaker",
        _("They own the wells, the scales and most of the judges."),
    ),
    "cargo": Lore(
        "quest",
        _("Deliver the cargo"),
        "old-wagon",
        _("One crate, unopened, to the far bank before the new moon. {guild} pays on delivery."),
        steps=[
            _("Get past {gate}"),
            _("Talk {ferryman} into a night crossing"),
            _("Find out who sent {captain}"),
        ],
        xp=5,
        reward="mail-shirt",
    ),
    "waybill": Lore(
        "handout",
        _("The waybill"),
        "scroll-unfurled",
        _("> One crate of salt. Keep dry. Keep level. **Do not answer it.**"),
    ),
    "suspects": Lore(
        "note",
        _("Who we do not trust"),
        "quill-ink",
        _("So far: {captain}, {guild}, and the crate."),
        by_player=True,
    ),
}
