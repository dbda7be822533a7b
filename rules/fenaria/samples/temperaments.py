from rules.fenaria.entries import Temperament
from rules.messages import translatable as _

TEMPERAMENTS = (
    Temperament(
        key="sanguine",
        name=_("Sanguine"),
        source="book",
        description=_("Sociable and careless."),
    ),
    Temperament(
        key="choleric",
        name=_("Choleric"),
        source="book",
        description=_("Commanding and demanding."),
    ),
    Temperament(
        key="melancholic",
        name=_("Melancholic"),
        source="book",
        description=_("Sensitive and studious."),
    ),
    Temperament(
        key="phlegmatic",
        name=_("Phlegmatic"),
        source="book",
        description=_("Even and idle."),
    ),
)
