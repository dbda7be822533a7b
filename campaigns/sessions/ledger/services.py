"""Changing the ledger outside the end of a session: corrections, adjustments and claims.

Like every service, these trust their caller to have authorised a referee.
"""

from campaigns.core.versions import check_version
from campaigns.games import Spent
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.sessions.ledger.models import Award, Correction, award_for
from campaigns.sessions.selectors import session_of
from characters.models import Character
from characters.selectors import character_of
from rules.messages import Message, Refusal, Text, signed
from rules.system import AnySystem

MOST_XP = 50_000
ABSENT = Message("absent")


def in_words(xp: int | None) -> Text:
    return ABSENT if xp is None else str(xp)


def check_award(system: AnySystem, xp: int, field: str) -> None:
    if not 0 <= xp <= system.max_award:
        raise Refusal(Message("An award is from 0 to {n} XP.", n=system.max_award), field)


def level_change(system: AnySystem, old: int, new: int) -> Text:
    """Nothing if the level stays, or if the system has no levels."""
    level = system.level(new)
    if level is None or level == system.level(old):
        return ""
    if new > old:
        return Message("reaches level {n}", n=level)
    return Message("drops to level {n}", n=level)


def xp_change(system: AnySystem, old: int, new: int) -> Message:
    if level := level_change(system, old, new):
        return Message("{old} → {new} XP · {level}", old=old, new=new, level=level)
    return Message("{old} → {new} XP", old=old, new=new)


def tell_note(act: Act, character: Character, note: str, number: int) -> None:
    message = Message("A note for {name} on session {n}", name=character.title, n=number)
    reader = character.player_id
    act.log_event("xp", message, subject=character.id, detail=note, secret=True, reader=reader)


@action(Undo.REFEREE)
def correct_award(
    act: Act,
    session_id: str,
    character_id: str,
    xp: int | None,
    reason: str = "",
    *,
    note: str | None = None,
    spent: Spent = "keep",
    version: str | None = None,
) -> None:
    """Set one cell of the ledger. No `xp` means absent, and no `note` keeps the one there is."""
    session = session_of(act.campaign, session_id)
    character = character_of(act.campaign, character_id)
    award = award_for(session, character)
    old, old_note = (award.xp, award.note) if award else (None, "")
    note = old_note if note is None else note
    if version is not None:
        differences = [
            (Message("XP"), in_words(old), in_words(xp)),
            (Message("Note"), old_note, note),
        ]
        check_version(version, [old, old_note], [xp, note], lambda: differences)

    if xp is not None:
        check_award(act.campaign.system, xp, "xp")
        award = award or Award(character=character, session=session)
        award.xp, award.note = xp, note
        act.save(award)
    elif award:
        act.delete(award)
    if note != old_note:
        tell_note(act, character, note, session.number)
    if xp != old:
        by = act.member.name
        act.save(
            Correction(character=character, session=session, old=old, new=xp, reason=reason, by=by)
        )
        message = Message(
            "{name}'s XP for session {n} was corrected: {old} → {new}",
            name=character.title,
            n=session.number,
            old=in_words(old),
            new=in_words(xp),
        )
        _account_for(act, character, (xp or 0) - (old or 0), message, reason, spent)


@action(Undo.REFEREE)
def adjust_xp(
    act: Act, character_id: str, xp: int, reason: str = "", *, spent: Spent = "keep"
) -> None:
    """Give XP outside any session or, with a negative `xp`, take some away."""
    character = character_of(act.campaign, character_id)
    if not xp:
        raise Refusal(Message("An adjustment of 0 changes nothing."), "xp")
    act.save(Award(character=character, xp=xp, note=reason))
    message = Message("{name}'s XP was adjusted by {xp}", name=character.title, xp=signed(xp))
    _account_for(act, character, xp, message, reason, spent)


@action(Undo.REFEREE)
def settle_claim(act: Act, character_id: str, xp: int) -> None:
    """Grant this much for the XP that a character brought in. 0 declines it."""
    character = character_of(act.campaign, character_id)
    claimed, character.claimed_xp = character.claimed_xp, 0
    if not claimed:
        raise Refusal(Message("That XP has been settled already."))
    act.save(character)
    if xp:
        act.save(Award(character=character, xp=xp, brought_in=True))
    message = Message(
        "{name} keeps {xp} of the {claimed} XP brought in",
        name=character.title,
        xp=xp,
        claimed=claimed,
    )
    _account_for(act, character, xp, message, "", "keep")


def _account_for(
    act: Act, character: Character, gain: int, message: Message, reason: str, spent: Spent
) -> None:
    """Tell of a change that is already in the ledger, and settle any level that it took away."""
    system, before = act.campaign.system, character.sheet
    character.xp += gain
    if (gain < 0 and character.xp < 0) or (gain > 0 and character.xp > MOST_XP):
        raise Refusal(Message("A character's XP must stay from 0 to {n}.", n=MOST_XP), "xp")
    detail: Text = xp_change(system, before.xp, character.xp) if gain else ""
    if reason:
        detail = Message("{change} · {reason}", change=detail, reason=reason) if gain else reason
    act.log_event("xp", message, subject=character.id, detail=detail)
    if gain < 0:
        character.sheet = system.revise(before, xp=character.xp)
        act.campaign.game.settle_lost_xp(act, character, before, spent)
