"""Raising Imperial scores: players at the house rules' prices, and the referee at will."""

from django.core.exceptions import PermissionDenied

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from characters.describing import build_changes
from characters.services.revising import revise
from fenaria.games.imperial.access import in_play
from rules.imperial.advancement import raised, step_for, taken_back
from rules.imperial.values import LABELS
from rules.messages import Message, Refusal

RAISED = EventKind("xp.imperial_raised", "{name} raises {score} for {n} XP")
GIVEN = EventKind("xp.imperial_given", "The referee raises {name}'s {score}")
TAKEN_BACK = EventKind("xp.imperial_taken_back", "{name}'s raise of {score} is taken back")


@action(Who.PLAYER, Undo.REFEREE)
def raise_score(
    act: Act,
    character_id: str,
    score: str,
    *,
    gift: bool = False,
    to: int | None = None,
    price: int | None = None,
) -> None:
    """`to` and `price` are what the button promised. A stale one buys nothing else."""
    character, before = in_play(act.member, character_id)
    if gift and not act.member.is_referee:
        raise PermissionDenied(Message("Only a referee can do that."))
    step, build = step_for(before, score), raised(before, score, gift=gift)
    name, label = character.title, LABELS[score]
    if to not in (None, step.then) or price not in (None, step.price):
        raise Refusal(Message("{score} or its price has changed. Look again first.", score=label))
    after = revise(act, character, build=build)
    sentence = (
        GIVEN(name=name, score=label)
        if gift
        else RAISED(name=name, score=label, n=before.xp_left - after.xp_left)
    )
    act.log_event(sentence, subject=character.id, detail=build_changes(before, after))


@action(Who.REFEREE)
def take_back(act: Act, character_id: str, raises: int) -> None:
    """`raises` is how many the referee saw, so that a stale tab takes back no other."""
    character, before = in_play(act.member, character_id)
    if len(before.build.raises) != raises:
        raise Refusal(Message("That is no longer the latest raise."))
    after = revise(act, character, build=taken_back(before))
    score = LABELS[before.build.raises[-1].score]
    sentence = TAKEN_BACK(name=character.title, score=score)
    act.log_event(sentence, subject=character.id, detail=build_changes(before, after))
