"""What a referee says of a session to come, and how that is worded."""

from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, timedelta

from django.utils import timezone

from campaigns.sessions.planning.models import PlannedSession, answer_key, split_answers
from campaigns.sessions.planning.occurrences import Occurrence, occurrences
from rules.field_specs import Difference
from rules.messages import Message, Plural, Refusal, Text, listed

YEARS_AHEAD = 5
LABELS = {
    "times": Message("Date"),
    "zone": Message("Time zone"),
    "title": Message("Title"),
    "place": Message("Where"),
    "hours": Message("Hours"),
    "repeat_weeks": Message("Repeats"),
    "until": Message("Until"),
}


def repetition(weeks: int) -> Text:
    if weeks < 2:
        return Message("Every week") if weeks else ""
    return Plural("Every {n} week", "Every {n} weeks", weeks)


# Zones are named in ASCII. These are Brazil's.
ACCENTED = {
    "Araguaina": "Araguaína",
    "Belem": "Belém",
    "Cuiaba": "Cuiabá",
    "Eirunepe": "Eirunepé",
    "Maceio": "Maceió",
    "Santarem": "Santarém",
    "Sao Paulo": "São Paulo",
}


def city_of(zone: str) -> str:
    city = zone.rpartition("/")[2].replace("_", " ")
    return ACCENTED.get(city, city)


def joined(*parts: Text) -> Text:
    """The parts that are not empty, joined by dots into one text that can be stored."""
    first, *others = [part for part in parts if part] or [""]
    return Message("{first} · {second}", first=first, second=joined(*others)) if others else first


@dataclass(frozen=True)
class PlannedDetails:
    times: list[str]
    zone: str
    title: str = ""
    place: str = ""
    hours: int = 4
    repeat_weeks: int = 0
    until: date | None = None  # of a series

    @classmethod
    def of(cls, planned: PlannedSession) -> "PlannedDetails":
        stored = {name: getattr(planned, name) for name in LABELS}
        return replace(cls(**stored), until=planned.until if planned.repeat_weeks else None)

    def write_to(self, planned: PlannedSession) -> None:
        """An answer follows its day to another hour, and is dropped with a day that is."""
        now, old_times = timezone.now(), planned.times
        for name, value in asdict(self).items():
            setattr(planned, name, value)
        offered = [Occurrence(planned, time) for time in self.times]
        for each in offered:
            _check(each, now)
        if not self.repeat_weeks:
            planned.until, planned.skipped = offered[-1].day, []
        elif self.until and self.until < offered[-1].day:
            raise Refusal(Message("That is before the first session."), "until")
        planned.skipped = [day for day in planned.skipped if day != offered[0].day.isoformat()]
        planned.answers = _answers_kept(planned, old_times or [], now)
        planned.changed = now

    def differences(self, typed: "PlannedDetails") -> list[Difference]:
        saved, new = self._worded(), typed._worded()
        return [(label, saved[name], new[name]) for name, label in LABELS.items()]

    def _worded(self) -> dict[str, Text]:
        return {name: str(value or "") for name, value in asdict(self).items()} | {
            "times": listed(time.replace("T", " ") for time in self.times),
            "repeat_weeks": repetition(self.repeat_weeks),
        }


def _check(each: Occurrence, now: datetime) -> None:
    if each.day.year > now.year + YEARS_AHEAD:
        raise Refusal(Message("{day} is too far ahead. Check the year.", day=each.day))
    if each.day.year < now.year - 1 or each.ends < now:
        raise Refusal(Message("{day} has passed. Choose a time to come.", day=each.day))
    if each.starts.astimezone(each.local.tzinfo).time() != each.local.time():
        raise Refusal(Message("The clocks skip that time on {day}. Choose another.", day=each.day))


def _answers_kept(planned: PlannedSession, old_times: list[str], now: datetime) -> dict[str, str]:
    last_day = max(planned.answers, default="")[:10]
    times = []
    for each in occurrences(planned, now - timedelta(hours=planned.hours)):
        if each.time[:10] > last_day:
            break
        times.append(each.time)
    # Of a vote's two options on one day, the one that stays does not inherit the other's answers.
    new_by_day = {time[:10]: time for time in times if time not in old_times}
    kept = {}
    for time, seat, answer in split_answers(planned.answers):
        if moved := (time if time in times else new_by_day.get(time[:10])):
            kept[answer_key(moved, seat)] = answer
    return kept
