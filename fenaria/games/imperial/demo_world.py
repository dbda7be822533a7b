"""The pages of the Drowned Bell."""

from fenaria.demo.cast import Lore
from rules.messages import Message

_ = Message

WORLD = {
    "harbour": Lore(
        "place",
        _("Greywater Harbour"),
        "lighthouse",
        _(
            "Half the town stands on the roofs of the other half. {wardens} hold the keys to "
            "the sea wall."
        ),
    ),
    "chapel": Lore(
        "place",
        _("The Sunken Chapel"),
        "greek-temple",
        _("Its spire shows at the lowest tides. {hero} found the steps freshly swept."),
        parent="harbour",
        tags=[_("ruin")],
    ),
    "master": Lore(
        "person",
        _("Harbourmaster Oda"),
        "old-king",
        _(
            "She signs for every keel in {harbour}, and **heard nothing** last night. She "
            "lights a lamp each evening for {ringer}."
        ),
        tags=[_("ally")],
        secrets=[
            _("Her grandfather opened the sluices on the night that the chapel sank."),
            _("She knows that {hero} has the seal, and is waiting to see what comes of it."),
        ],
    ),
    "ringer": Lore(
        "person",
        _("The Bell-ringer"),
        "ghost",
        _("He stayed at his rope as the water rose, and believes that it is still that night."),
        hidden=True,
        npc_emblem="ghost",
    ),
    "wardens": Lore(
        "faction",
        _("The Tide Wardens"),
        "anchor",
        _("Sworn to keep the sea out, and lately to keep people away from {chapel}."),
        secrets=[_("They sell the low tides to smugglers.")],
    ),
    "bell": Lore(
        "quest",
        _("Silence the bell"),
        "ringing-bell",
        _("Each night that it rings, the tide comes a step higher in {harbour}."),
        steps=[
            _("Get the tide tables from {master}"),
            _("Find a way into {chapel}"),
            _("Learn who is ringing"),
        ],
        xp=5,
        reward="mace",
    ),
    "notice": Lore(
        "handout",
        _("The notice on the quay"),
        "scroll-unfurled",
        _("> By order of {wardens}: **there is no bell.**"),
    ),
    "questions": Lore(
        "note",
        _("Open questions"),
        "quill-ink",
        _("Who sweeps {chapel}? And why is {master} afraid?"),
        by_player=True,
    ),
}
