"""Who is here tonight. Calls, fights, rests and forecasts start from them."""

from collections.abc import Collection, Mapping

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.table.models import Stage
from campaigns.table.scene import AnyScene
from campaigns.table.services.groups import tell_groups
from campaigns.table.services.rolls import delete_rolls
from campaigns.table.services.scenes import at_the_table
from characters.models import Character
from rules.messages import Refusal, all_of
from rules.table.roster import GONE

HERE = EventKind("play.here", "Here tonight: {names}")
AWAY = EventKind("play.away", "Away tonight: {names}")


@action(Who.REFEREE)
def set_attendance(act: Act, here: Collection[str]) -> None:
    """These characters are here, and the rest of the party is away."""
    party = act.campaign.characters.values_list("id", flat=True)
    _mark(act, {each: each in here for each in party})


@action(Who.REFEREE)
def set_here(act: Act, who: str, *, here: bool) -> None:
    if not act.campaign.characters.filter(id=who).exists():
        raise Refusal(GONE)
    _mark(act, {who: here})


def _mark(act: Act, is_here: Mapping[str, bool]) -> None:
    """Whoever arrives joins any fight. Whoever goes leaves it, and need answer no call."""
    with at_the_table(act) as scene:
        changed = note_attendance(act, scene, is_here)
        for character in changed if scene.round is not None else ():
            move = scene.table.leave if character.away else scene.table.join
            move(scene.fighters[character.id])
        gone = [each.id for each in changed if each.away]
        calls = list(act.campaign.rolls.filter(character__in=gone, stage=Stage.CALLED))
        delete_rolls(act, calls)
        tell_groups(scene, calls)


def note_attendance(act: Act, scene: AnyScene, is_here: Mapping[str, bool]) -> list[Character]:
    """Record it, and leave any fight as it is. Returns those who have come or gone."""
    changed = [each for each in scene.characters.values() if is_here.get(each.id) is each.away]
    with act.batch():
        for character in changed:
            character.away = scene.fighters[character.id].away = not character.away
            act.save(character)
    for kind, away in ((HERE, False), (AWAY, True)):
        if names := [each.title for each in changed if each.away is away]:
            scene.log(kind(names=all_of(names)))
    return changed
