"""A seat's answers and recap notes follow it when two seats are joined, or parted again."""

from collections.abc import Iterable

from campaigns.journal.actions import Act
from campaigns.models import Member
from campaigns.sessions.models import RecapNote
from campaigns.sessions.planning.models import answer_key, split_answers

Answers = dict[str, dict[str, str]]  # by the planned session's id, and then by time


def answers_of(seat: Member) -> Answers:
    rows = seat.campaign.planned_sessions.filter(answers__icontains=seat.id)
    return {
        id: {time: said for time, who, said in split_answers(answers) if who == seat.id}
        for id, answers in rows.values_list("id", "answers")
    }


def changed_since(before: Answers, now: Answers) -> Answers:
    return {id: dict(said.items() - before.get(id, {}).items()) for id, said in now.items()}


def give_answers(act: Act, seat: Member, answers: Answers) -> None:
    """Record these answers for the seat, replacing any that it gave for the same dates."""
    for planned in act.campaign.planned_sessions.filter(id__in=answers):
        given = {answer_key(time, seat.id): said for time, said in answers[planned.id].items()}
        planned.answers = planned.answers | given
        act.save(planned)


def pass_recap_notes(act: Act, notes: Iterable[RecapNote], taker: Member) -> None:
    """A session on which both seats wrote keeps both notes."""
    with act.batch():
        for note in notes:
            note.author = taker
            act.save(note)
