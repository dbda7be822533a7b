"""Ending, editing and deleting a session."""

from collections.abc import Mapping

from campaigns.core.versions import Conflict, check_version
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.models import Award
from campaigns.sessions.ledger.services import (
    check_award,
    correct_award,
    in_words,
    tell_note,
    xp_change,
)
from campaigns.sessions.ledger.snapshots import snapshots_of
from campaigns.sessions.models import LONGEST_RECAP, GameSession
from campaigns.sessions.selectors import dates_played, place_among, session_of
from characters.models import Character
from characters.selectors import sheets_of
from rules.messages import Message, Refusal


@action(Undo.REFEREE)
def edit_session(
    act: Act, session_id: str, account: SessionDetails, version: str | None = None
) -> None:
    session = session_of(act.campaign, session_id)
    stored = SessionDetails.of(session)
    if version is not None:
        check_version(version, stored, account, lambda: stored.beside(account))
    if account == stored:
        return
    account.write_to(session)
    act.save(session)
    moved = Message("{old} → {new}", old=stored.date, new=account.date)
    message = Message("{session} was edited", session=session.heading)
    act.log_event("xp", message, detail=moved if stored.date != account.date else "")


MOST_SESSIONS = 5000

Awards = Mapping[str, int | None]  # by character's id; None or no key means absent
Notes = Mapping[str, str]


@action(Undo.REFEREE)
def end_session(
    act: Act,
    account: SessionDetails,
    awards: Awards,
    notes: Notes | None = None,
    *,
    number: int | None = None,
    keep_sheets: bool = True,
) -> str:
    """Record a session, and return its id. `number` is the one that its form took it to have."""
    campaign, notes = act.campaign, notes or {}
    characters = {each.id: each for each in sheets_of(campaign)}
    if not awards.keys() <= characters.keys():
        raise Refusal(Message("One of those characters is not in this campaign."))
    dates = dates_played(campaign.id)
    count = len(dates)
    if number is not None and count >= number:
        return _same_session(act, account, awards, notes, characters)
    if count >= MOST_SESSIONS:
        raise Refusal(Message("A campaign holds at most {n} sessions.", n=MOST_SESSIONS))

    session = GameSession(campaign=campaign)
    account.write_to(session)
    act.save(session)
    session.number = place_among(dates, session.date)
    for id, character in characters.items():
        if notes.get(id):  # the absent have no award to hold a note, but history keeps it
            tell_note(act, character, notes[id], session.number)
    rows = [
        Award(character=characters[id], session=session, xp=xp, note=notes.get(id, ""))
        for id, xp in awards.items()
        if xp is not None
    ]
    for award in rows:
        _announce(act, session, award)
    act.add_all(rows)
    # Today's sheets say nothing about how they stood before a session that is already recorded.
    if keep_sheets and session.number > count:
        act.add_all(snapshots_of((c for c in characters.values() if not c.is_draft), session))
    message = Message("{session} ended", session=session.heading)
    total = Message("{n} XP in all", n=sum(award.xp for award in rows))
    act.log_event("xp", message, detail=total)
    return session.id


def _announce(act: Act, session: GameSession, award: Award) -> None:
    system, character = act.campaign.system, award.character
    check_award(system, award.xp, f"xp-{character.id}")
    message = Message(
        "Session {n} ended: {name} earned {xp} XP",
        n=session.number,
        name=character.title,
        xp=award.xp,
    )
    detail = xp_change(system, character.xp, character.xp + award.xp)
    act.log_event("xp", message, subject=character.id, detail=detail)
    character.xp += award.xp


def _same_session(
    act: Act,
    account: SessionDetails,
    awards: Awards,
    notes: Notes,
    characters: dict[str, Character],
) -> str:
    """The session that was ended meanwhile, if it says all that this form says."""
    session = act.campaign.sessions.latest("created")
    saved = {award.character_id: award for award in session.awards.all()}
    differences = SessionDetails.of(session).beside(account)
    for id, xp in awards.items():
        name, award = characters[id].title, saved.get(id)
        differences.append((name, in_words(award.xp if award else None), in_words(xp)))
        if note := notes.get(id):
            label = Message("The note for {name}", name=name)
            differences.append((label, award.note if award else "", note))
    conflict = Conflict(session.id, differences)
    if conflict.differences:
        conflict.message = Message("Session {n} was ended elsewhere meanwhile.", n=session.number)
        raise conflict
    return session.id


@action(Undo.REFEREE)
def merge_into(
    act: Act, session_id: str, account: SessionDetails, awards: Awards, notes: Notes
) -> None:
    """Fold a second telling into a session. Its XP lands as corrections, and both recaps stay."""
    saved = SessionDetails.of(session_of(act.campaign, session_id))
    recap = _both(saved.recap, account.recap)
    if len(recap) > LONGEST_RECAP:
        raise Refusal(Message("The two recaps are too long together. Shorten this one."), "recap")
    edit_session(act, session_id, SessionDetails(account.date, account.title or saved.title, recap))
    for id, xp in awards.items():
        correct_award(act, session_id, id, xp, note=notes.get(id) or None)


def _both(first: str, second: str) -> str:
    return second if first in second else first if second in first else f"{first}\n\n{second}"


@action(Undo.REFEREE)
def delete_session(act: Act, session_id: str) -> None:
    """Its XP goes with it. A level that was spent stays, as an advance."""
    session = session_of(act.campaign, session_id)
    awards = list(session.awards.select_related("character"))
    for award in awards:
        message = Message(
            "Session {n} was deleted: {name} lost {xp} XP",
            n=session.number,
            name=award.character.title,
            xp=award.xp,
        )
        act.log_event("xp", message, subject=award.character_id)
    act.log_event("xp", Message("{session} was deleted", session=session.heading))
    with act.batch():
        for row in (*awards, *session.corrections.all(), *session.snapshots.all(), session):
            act.delete(row)
