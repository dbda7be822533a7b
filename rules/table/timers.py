"""What a condition has left, in words."""

from rules.durations import ENDINGS, SECONDS, span
from rules.messages import Message, Plural, Text, all_of
from rules.vitals import Timer


def time_span(seconds: int) -> Text:
    """In its two largest units, such as "2 days and 3 hours"."""
    parts: list[Text] = []
    for unit, length in reversed(SECONDS.items()):
        n, seconds = divmod(seconds, length)
        if n:
            parts.append(span(n, unit))
    return all_of(parts[:2] or [span(0, "rounds")])


def remaining(timer: Timer | None) -> list[Text]:
    if timer is None:
        return []
    found: list[Text] = [f"× {timer.stacks}"] if timer.stacks > 1 else []
    if timer.turns is not None:
        found.append(Plural("{n} turn left", "{n} turns left", timer.turns))
    if timer.seconds is not None:
        found.append(Message("{time} to go", time=time_span(timer.seconds)))
    return [*found, *(Message("until {event}", event=ENDINGS[each]) for each in timer.until)]
