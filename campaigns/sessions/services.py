"""Ending, editing and deleting a session."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from campaigns.core.versions import Conflict, check_version
from campaigns.games import Spent
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.inserting import NewRows
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.models import Award, Snapshot
from campaigns.sessions.ledger.selectors import award_in_words
from campaigns.sessions.ledger.services import apply_gain, check_award, correct_award, log_note
from campaigns.sessions.ledger.snapshots import snapshots_of
from campaigns.sessions.models import LONGEST_RECAP, MOST_SESSIONS, GameSession
from campaigns.sessions.planning.selectors import lines_to_file
from campaigns.sessions.selectors import session_of, sessions_so_far
from campaigns.table.services.moves import close_session
from campaigns.world.services.mentions import store_mentions
from characters.models import Character
from characters.selectors import finished_and, sheets_of
from rules.field_specs import Difference
from rules.messages import Message, Refusal

Awards = Mapping[str, int | None]  # by character's id; None or no key means absent
Notes = Mapping[str, str]

ENDED = EventKind("xp.session_ended", "{session} ended")
EARNED = EventKind("xp.earned", "Session {n} ended: {name} earned {xp} XP")
EDITED = EventKind("xp.session_edited", "{session} was edited")
DELETED = EventKind("xp.session_deleted", "{session} was deleted")
LOST = EventKind("xp.lost", "Session {n} was deleted: {name} lost {xp} XP")


@action(Who.REFEREE)
def end_session(
    act: Act,
    details: SessionDetails,
    awards: Awards,
    notes: Notes | None = None,
    *,
    since: datetime | None = None,
    keep_sheets: bool = True,
) -> str:
    """Record a session, and return its id.

    `since` is when the newest session that the form knew of was recorded. Any recorded after that
    may be this same evening, so it is shown as a conflict.
    """
    campaign, notes = act.campaign, notes or {}
    characters = {each.id: each for each in finished_and(campaign, [*awards, *notes])}
    if not awards.keys() <= characters.keys():
        raise Refusal(Message("One of those characters is not in this campaign."))
    details = _with_mentions(act, details)
    so_far, newest, last_day = sessions_so_far(campaign)
    if since and newest and newest > since:
        rivals = list(campaign.sessions.filter(created__gt=since).order_by("-created"))
        return _matching_session(act, rivals, details, awards, notes, characters)
    if so_far >= MOST_SESSIONS:
        raise Refusal(Message("A campaign holds at most {n} sessions.", n=MOST_SESSIONS))

    session = GameSession(campaign=campaign)
    # Open forms rely on this order, so it must hold even if the clock is set back.
    if newest:
        session.created = max(session.created, newest + timedelta(microseconds=1))
    details.write_to(session)
    is_backdated = last_day is not None and details.date < last_day
    earlier = campaign.sessions.filter(date__lte=details.date).count() if is_backdated else so_far
    session.number = earlier + 1
    # Today's sheets say nothing about how they stood before a session that is already recorded.
    is_latest = keep_sheets and not is_backdated
    finished = [each for each in characters.values() if is_latest and not each.is_draft]
    with act.batch():
        act.save(session)
        earned = _award(act, session, characters, awards, notes)
        # On PostgreSQL, `bulk_create` would escape all of their JSON into one array.
        snapshots = NewRows(Snapshot, snapshots_of(finished, session))
        if is_latest:
            close_session(act, [each for each in finished if each.is_active])
            _file_plan(act, session)
    snapshots.add(act)
    total = Message("{n} XP in all", n=earned)
    act.log_event(ENDED(session=session.heading, id=session.id), detail=total)
    return session.id


def _award(
    act: Act, session: GameSession, characters: dict[str, Character], awards: Awards, notes: Notes
) -> int:
    """Returns the total XP awarded."""
    for id, character in characters.items():
        if notes.get(id):  # the absent have no award to hold a note, but history keeps it
            log_note(act, character, notes[id], session.number)
    rows = [
        Award(character=characters[id], session=session, xp=xp, note=notes.get(id, ""))
        for id, xp in awards.items()
        if xp is not None
    ]
    for award in rows:
        character, field = award.character, f"xp-{award.character_id}"
        check_award(act.campaign.system, award.xp, field)
        sentence = EARNED(n=session.number, name=character.title, xp=award.xp)
        apply_gain(act, character, award.xp, sentence, field=field)
    act.add_all(rows)
    return sum(award.xp for award in rows)


def _with_mentions(act: Act, details: SessionDetails, before: str = "") -> SessionDetails:
    recap = store_mentions(act, details.recap, before, longest=LONGEST_RECAP, field="recap")
    return replace(details, recap=recap)


def _file_plan(act: Act, session: GameSession) -> None:
    """The session keeps the notes and what was done. The rest of the plan carries over."""
    for line in lines_to_file(act.campaign):
        line.session = session
        act.save(line)


def _matching_session(
    act: Act,
    rivals: list[GameSession],
    details: SessionDetails,
    awards: Awards,
    notes: Notes,
    characters: dict[str, Character],
) -> str:
    """The id of the rival that says all that the form says, or else a Conflict with the nearest."""

    def conflict_with(session: GameSession) -> Conflict:
        saved = {award.character_id: award for award in session.awards.all()}
        differences: list[Difference] = SessionDetails.of(session).differences(details, act.member)
        for id, xp in awards.items():
            name, award = characters[id].title, saved.get(id)
            was = award_in_words(award.xp if award else None)
            differences.append((name, was, award_in_words(xp)))
            if note := notes.get(id):
                label = Message("The note for {name}", name=name)
                differences.append((label, award.note if award else "", note))
        return Conflict(session.id, differences)

    same_day = [session for session in rivals if session.date == details.date]
    conflicts = {session: conflict_with(session) for session in same_day or rivals[:1]}
    session, conflict = min(conflicts.items(), key=lambda each: len(each[1].differences))
    if conflict.differences:
        conflict.message = Message("Session {n} was ended elsewhere meanwhile.", n=session.number)
        raise conflict
    return session.id


@action(Who.REFEREE)
def edit_session(
    act: Act, session_id: str, details: SessionDetails, version: str | None = None
) -> None:
    session = session_of(act.campaign, session_id)
    stored = SessionDetails.of(session)
    details = _with_mentions(act, details, stored.recap)
    if version is not None:
        check_version(version, stored, details, lambda: stored.differences(details, act.member))
    if details == stored:
        return
    details.write_to(session)
    act.save(session)
    moved = Message("{old} → {new}", old=stored.date, new=details.date)
    sentence = EDITED(session=session.heading)
    act.log_event(sentence, detail=moved if stored.date != details.date else "")


@action(Who.REFEREE)
def merge_into(
    act: Act, session_id: str, details: SessionDetails, awards: Awards, notes: Notes
) -> None:
    """Merge a second form for one evening: its XP lands as corrections, and both recaps stay."""
    saved = SessionDetails.of(session_of(act.campaign, session_id))
    recap = _both(saved.recap, _with_mentions(act, details).recap)
    if len(recap) > LONGEST_RECAP:
        raise Refusal(Message("The two recaps are too long together. Shorten this one."), "recap")
    edit_session(act, session_id, SessionDetails(details.date, details.title or saved.title, recap))
    for id, xp in awards.items():
        correct_award(act, session_id, id, xp, note=notes.get(id) or None)


def _both(first: str, second: str) -> str:
    return second if first in second else first if second in first else f"{first}\n\n{second}"


@action(Who.REFEREE)
def delete_session(act: Act, session_id: str, *, spent: Spent = "keep") -> None:
    """Its XP goes with it. `spent` says what becomes of any level-up that the XP paid for."""
    session = session_of(act.campaign, session_id)
    characters = {each.id: each for each in sheets_of(act.campaign)}
    awards, heading = list(session.awards.all()), session.heading
    for award in awards:
        character = characters[award.character_id]
        sentence = LOST(n=session.number, name=character.title, xp=award.xp)
        apply_gain(act, character, -award.xp, sentence, spent=spent)
    act.log_event(DELETED(session=heading))
    with act.batch():
        kept = (session.corrections, session.snapshots, session.recap_notes, session.plan_lines)
        for row in (*awards, *(row for rows in kept for row in rows.all()), session):
            act.delete(row)
