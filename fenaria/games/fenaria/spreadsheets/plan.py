"""Fitting a table of weapons into a campaign's library."""

from pydantic import ValidationError

from campaigns.journal.actions import Act, beyond_limits
from campaigns.journal.events import EventKind
from campaigns.library.selectors.entries import library_for, names_of
from campaigns.library.services.entries import MOST_ENTRIES, check_and_store, check_library_change
from campaigns.models import Member
from fenaria.games.fenaria.spreadsheets.weapons import LAYOUT, RAISED, as_rows, read_weapons
from fenaria.transfer.plans import KEEP_OR_REPLACE, Fate, Line, TablePlan
from fenaria.transfer.spreadsheets.reading import Reading
from fenaria.transfer.spreadsheets.tables import Table
from rules.effects import Modify
from rules.fenaria.entries import Weapon
from rules.field_specs import differences, in_a_line
from rules.messages import Message, Refusal
from rules.terms import fold, term

IMPORTED = EventKind(
    "library.weapons_imported", "{n} weapon was imported", "{n} weapons were imported"
)
FIELDS = {"kind": "weapon_kind", "weight": "weight", "price": "price", "notes": "description"}


def plan_weapons(member: Member, reading: Reading) -> TablePlan:
    library, stamp = library_for(member), member.campaign.library_stamp
    ours = {name: w for w in library.of(Weapon) if w.approved for name in names_of(w)}
    roles = {column.role for column in reading.columns}
    roles |= {"attack", "defense"} if "attack_defense" in roles else set()
    if len(reading.body) > MOST_ENTRIES:
        raise Refusal(Message("A library holds at most {n} entries.", n=MOST_ENTRIES))
    lines, saving = [], []
    for weapon in read_weapons(reading):
        fate: Fate = "new"
        changes = []
        if old := ours.get(fold(weapon.name)):
            weapon = _over(old, weapon, roles)
            changes = differences(old, weapon, library)
            fate = "same" if not changes else "replaced" if _replacing(reading) else "kept"
        if fate in ("new", "replaced"):
            saving.append(weapon)
        facts = [*weapon.does(library), *weapon.facts(), weapon.description[:200]]
        lines.append(Line(weapon.title, facts, fate, in_a_line(changes)))
    check_library_change(member, saving)

    def apply(act: Act) -> None:
        check_and_store(act, saving)
        act.log_event(IMPORTED(n=len(saving)), referee_detail=_named(saving))

    return TablePlan(lines, apply, is_current=lambda campaign: campaign.library_stamp == stamp)


def _named(weapons: list[Weapon]) -> Message:
    return Message("{list}", list=tuple(weapon.title for weapon in weapons[:30]))


def _replacing(reading: Reading) -> bool:
    text = Message("Some of these weapons are in the library already, and differ there.")
    return reading.questions.ask("existing", text, KEEP_OR_REPLACE) == "replace"


def _over(old: Weapon, new: Weapon, roles: set[str]) -> Weapon:
    """The library's weapon with what the table says. What the table has no column for stays."""
    fields = {name: getattr(new, name) for role, name in FIELDS.items() if role in roles}
    if new.description:
        fields["description"] = new.description
    if term(new.weapon_kind) == term(old.weapon_kind):
        fields.pop("weapon_kind", None)
    covered = RAISED if "effect" in roles else roles
    kept = [
        effect
        for effect in old.effects
        if not (isinstance(effect, Modify) and effect.value in covered and effect.plain)
    ]
    try:
        return old.replace(effects=(*new.effects, *kept), **fields)
    except ValidationError as error:
        raise beyond_limits(error) from error


WEAPONS = Table(Message("Import weapons"), LAYOUT, as_rows, plan_weapons, "library")
