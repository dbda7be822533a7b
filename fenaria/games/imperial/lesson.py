"""The guide's first roll: a check of Swim, to cross a river."""

from campaigns.lessons import FirstRoll, Lesson, ShownDie
from rules.dice import throw
from rules.imperial.checks import Check
from rules.messages import Message, Plural

FORTITUDE, DIFFICULTY, NEEDED = 3, 4, 2


def check(trained: bool) -> Check:
    return Check(
        attribute=FORTITUDE, rank=5 if trained else 3, difficulty=DIFFICULTY, needed=NEEDED
    )


def swim(trained: bool) -> FirstRoll:
    asked = check(trained)
    roll = asked.rolled(throw(asked.dice.number, asked.dice.sides))
    return FirstRoll(
        [ShownDie(face, asked.dice.sides, counts=asked.succeeds(face)) for face in roll.faces],
        roll.outcome == "success",
        roll.verdict,
        Plural(
            "{n} die shows {difficulty} or more, and you needed {needed}.",
            "{n} dice show {difficulty} or more, and you needed {needed}.",
            roll.successes,
            difficulty=DIFFICULTY,
            needed=NEEDED,
        ),
    )


LESSON = Lesson(
    emblem="cowled",
    who=Message(
        "This is Tam, a sailor far from home. Attributes are gifts, and skills are learned."
    ),
    scores=((Message("Fortitude"), FORTITUDE), (Message("Swim"), check(False).rank)),
    steps=(
        Message("Roll as many dice as the attribute. The better the skill, the bigger the dice."),
        Message(
            "The referee names a difficulty. Here, each die of {n} or more counts.", n=DIFFICULTY
        ),
        Message("The referee also says how many must count. This river needs {n}.", n=NEEDED),
        Message("If you fail with a 1 showing, it goes worse."),
    ),
    edge=Message("Years of practice: Swim 5 rolls ten-sided dice"),
    chance=lambda trained: check(trained).odds()["success"],
    roll=swim,
)
