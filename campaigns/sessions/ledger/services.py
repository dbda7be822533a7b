"""Changing the ledger outside the end of a session: corrections, adjustments and claims."""

from campaigns.core.versions import check_version
from campaigns.games import Spent
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import only
from campaigns.journal.events import EventKind, Sentence
from campaigns.sessions.ledger.models import Award, Correction
from campaigns.sessions.ledger.selectors import award_for, award_in_words, range_error, xp_change
from campaigns.sessions.selectors import session_of
from characters.models import Character
from characters.selectors import character_of
from rules.messages import Message, Refusal, Text, signed
from rules.system import AnySystem

NOTE = EventKind("xp.note", "A note for {name} on session {n}")
CORRECTED = EventKind("xp.corrected", "{name}'s XP for session {n} was corrected: {old} → {new}")
ADJUSTED = EventKind("xp.adjusted", "{name}'s XP was adjusted by {xp}")
CLAIM_SETTLED = EventKind("xp.claim_settled", "{name} keeps {xp} of the {claimed} XP brought in")


def check_award(system: AnySystem, xp: int, field: str) -> None:
    if not 0 <= xp <= system.max_award:
        raise Refusal(Message("An award is from 0 to {n} XP.", n=system.max_award), field)


def log_note(act: Act, character: Character, note: str, number: int) -> None:
    sentence, audience = NOTE(name=character.title, n=number), only(character.player_id)
    act.log_event(sentence, subject=character.id, detail=note, audience=audience)


@action(Who.REFEREE)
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
    was, now = award_in_words(old), award_in_words(xp)
    if version is not None:
        differences = [(Message("XP"), was, now), (Message("Note"), old_note, note)]
        check_version(version, [old, old_note], [xp, note], lambda: differences)

    if xp is not None:
        check_award(act.campaign.system, xp, "xp")
        award = award or Award(character=character, session=session)
        award.xp, award.note = xp, note
        act.save(award)
    elif award:
        act.delete(award)
    if note != old_note:
        log_note(act, character, note, session.number)
    if xp != old:
        by = act.member.name
        act.save(
            Correction(character=character, session=session, old=old, new=xp, reason=reason, by=by)
        )
        sentence = CORRECTED(name=character.title, n=session.number, old=was, new=now)
        apply_gain(act, character, (xp or 0) - (old or 0), sentence, reason, spent=spent)


@action(Who.REFEREE)
def adjust_xp(
    act: Act, character_id: str, xp: int, reason: str = "", *, spent: Spent = "keep"
) -> None:
    """Give XP outside any session or, with a negative `xp`, take some away."""
    character = character_of(act.campaign, character_id)
    if not xp:
        raise Refusal(Message("An adjustment of 0 changes nothing."), "xp")
    add_adjustment(act, character, xp, reason, spent=spent)


def add_adjustment(
    act: Act, character: Character, xp: int, reason: str, *, spent: Spent = "keep"
) -> None:
    act.save(Award(character=character, xp=xp, note=reason))
    sentence = ADJUSTED(name=character.title, xp=signed(xp))
    apply_gain(act, character, xp, sentence, reason, spent=spent)


@action(Who.REFEREE)
def settle_claim(act: Act, character_id: str, xp: int) -> None:
    """Grant this much for the XP that a character brought in. 0 declines it."""
    character = character_of(act.campaign, character_id)
    claimed, character.claimed_xp = character.claimed_xp, 0
    if not claimed:
        raise Refusal(Message("That XP has been settled already."))
    act.save(character)
    if xp:
        act.save(Award(character=character, xp=xp, brought_in=True))
    apply_gain(act, character, xp, CLAIM_SETTLED(name=character.title, xp=xp, claimed=claimed))


def apply_gain(
    act: Act,
    character: Character,
    gain: int,
    sentence: Sentence,
    reason: str = "",
    *,
    spent: Spent = "keep",
    field: str = "xp",
) -> None:
    """Every change of a total ends here: check it, log it, and settle any level that it takes.

    `character` was loaded before the ledger's rows changed.
    """
    game, before, total = act.campaign.game, character.sheet, character.xp + gain
    if error := range_error(character.title, character.xp, total):
        raise Refusal(error, field)
    detail: Text = xp_change(game.system, character.xp, total) if gain else ""
    if reason:
        detail = Message("{change} · {reason}", change=detail, reason=reason) if gain else reason
    act.log_event(sentence, subject=character.id, detail=detail)
    character.xp, character.sheet = total, game.system.revise(before, xp=total)
    if gain < 0:
        game.settle_lost_xp(act, character, before, spent)
