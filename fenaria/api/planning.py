"""The sessions to come, and the referees' plan."""

import datetime

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from campaigns import access
from campaigns.sessions.planning.models import Answer, PlanLine
from campaigns.sessions.planning.occurrences import Occurrence
from campaigns.sessions.planning.selectors import agenda_for, open_lines
from campaigns.world.mentions.reading import Reader
from fenaria.api.tokens import Bearer

router = Router(tags=["Sessions"], auth=Bearer())


class Reply(Schema):
    name: str
    answer: Answer


class PlannedDate(Schema):
    title: str
    place: str
    zone: str
    starts: datetime.datetime
    ends: datetime.datetime
    answers: list[Reply]


class Agenda(Schema):
    sessions: list[PlannedDate]
    votes: list[list[PlannedDate]] = Field(description="The dates that each vote offers")


class Line(Schema):
    kind: PlanLine.Kind
    text: str
    target: str = Field(description="An encounter's id, a page's id or a table's key")
    done: bool


@router.get(
    "/{slug:campaign_id}/agenda",
    response=Agenda,
    url_name="agenda",
    summary="List the sessions to come",
)
def agenda(request: HttpRequest, campaign_id: str) -> Agenda:
    campaign = access.member(request, campaign_id).campaign
    coming, names = agenda_for(campaign), dict(campaign.members.values_list("id", "name"))

    def planned(date: Occurrence) -> PlannedDate:
        answers = ((names.get(seat), answer) for seat, answer in date.answers.items())
        return PlannedDate(
            title=date.planned.title,
            place=date.planned.place,
            zone=date.planned.zone,
            starts=date.starts,
            ends=date.ends,
            answers=[Reply(name=name, answer=Answer(said)) for name, said in answers if name],
        )

    votes = [list(map(planned, dates)) for dates in coming.votes]
    return Agenda(sessions=list(map(planned, coming.sessions)), votes=votes)


@router.get(
    "/{slug:campaign_id}/plan", response=list[Line], url_name="plan", summary="Read the plan"
)
def plan(request: HttpRequest, campaign_id: str) -> list[PlanLine]:
    """For referees: the plan, and the notes jotted since the last session."""
    member = access.referee(request, campaign_id)
    lines = list(open_lines(member.campaign))
    reader = Reader(member, (line.text for line in lines))
    for line in lines:
        line.text = reader.plain(line.text)
    return lines
