import json
from datetime import date
from decimal import Decimal

from rules.messages import Message, Plural, all_of, dollars, from_json, kilograms, to_json


def test_a_message_survives_the_journal_with_all_its_values():
    message = Plural(
        "{n} sale of {what} for {sum} on {day}",
        "{n} sales of {what} for {sum} on {day}",
        2,
        what=all_of(["a", Message("b"), "c"]),
        sum=dollars(Decimal("2.5")),
        day=date(2026, 3, 12),
    )
    stored = from_json(json.loads(json.dumps(to_json(message))))
    assert stored == message
    assert str(stored) == "2 sales of a, b and c for $2.50 on 2026-03-12"


def test_a_name_that_looks_like_a_placeholder_stays_text():
    assert str(Message("{a} and {b}", a="{b}", b="{0.__class__}")) == "{b} and {0.__class__}"


def test_sums_and_weights_read_as_people_write_them():
    shown = [dollars(Decimal("4.00")), kilograms(Decimal("0.600")), kilograms(100)]
    assert list(map(str, shown)) == ["$4", "0.6 kg", "100 kg"]
