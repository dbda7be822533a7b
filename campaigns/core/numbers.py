"""Decimals as people type them, with either mark, and never a guess."""

import re
from decimal import Decimal
from typing import Literal

from rules.messages import Message, Refusal

Mark = Literal[".", ","]

UNITS = re.compile(r"^(?:R\$|US\$|\$)|kg$", re.IGNORECASE)
SPELLED: dict[Mark, re.Pattern[str]] = {
    ".": re.compile(r"[+-]?(?=.*\d)(\d*|[1-9]\d{0,2}([, ]\d{3})+)(\.\d*)?", re.ASCII),
    ",": re.compile(r"[+-]?(?=.*\d)(\d*|[1-9]\d{0,2}([. ]\d{3})+)(,\d*)?", re.ASCII),
}
LONGEST = 30


def readings(text: str) -> dict[Mark, Decimal]:
    """What the text is worth under each decimal mark that can explain it."""
    text = UNITS.sub("", " ".join(text.split())).strip().replace("−", "-")
    return {
        mark: Decimal(re.sub(rf"[^-\d{mark}]", "", text).replace(",", ".")) + 0
        for mark, pattern in SPELLED.items()
        if len(text) <= LONGEST and pattern.fullmatch(text)
    }


def read_decimal(text: str) -> Decimal:
    match sorted(set(readings(text).values()), key=abs):
        case [number]:
            return number
        case [small, large]:
            raise Refusal(
                Message(
                    "“{text}” can be read two ways. Write {small} or {large}.",
                    text=text.strip(),
                    small=unambiguous(small),
                    large=large,
                )
            )
    raise Refusal(Message("Enter a number, such as 2.50 or 2,50."))


def unambiguous(number: Decimal) -> Decimal:
    """The number in a form that reads back as itself: 1.125 becomes 1.1250."""
    short = Decimal(f"{number.normalize():f}")
    return Decimal(f"{short}0") if len(set(readings(str(short)).values())) > 1 else short
