"""The guide's first roll: a test of Body, to swim a river."""

from campaigns.lessons import FirstRoll, Lesson, ShownDie
from rules.fenaria.odds import odds
from rules.fenaria.rolls import DOUBLE_ONE, DOUBLE_SIX, judge, reading, two_dice
from rules.messages import Message

BODY, DIFFICULTY = 3, 35  # no reading is 32 unless inverted, and then the tie goes to the swimmer


def swim(swimmer: bool) -> FirstRoll:
    dice = two_dice()
    read = reading(dice, swimmer)
    success = judge(dice, BODY, DIFFICULTY, swimmer, "succeed") == "success"
    sums = {"read": read, "body": BODY, "total": read + BODY, "difficulty": DIFFICULTY}
    if dice == DOUBLE_SIX:
        working = Message("Two sixes always succeed.")
    elif dice == DOUBLE_ONE:
        working = Message("Two ones always fail.")
    elif read + BODY == DIFFICULTY:
        working = Message(
            "{read} + Body {body} = {total}: a tie, which the referee gives you.", **sums
        )
    elif success:
        working = Message("{read} + Body {body} = {total}, which beats {difficulty}.", **sums)
    else:
        working = Message("{read} + Body {body} = {total}, short of {difficulty}.", **sums)
    tens, units = divmod(read, 10)
    return FirstRoll(
        (ShownDie(tens, caption=Message("tens")), ShownDie(units, caption=Message("units"))),
        success,
        Message("Success") if success else Message("Failure"),
        working,
    )


LESSON = Lesson(
    emblem="fox-head",
    who=Message("This is Tam, a fox with a quick tongue. Four numbers say what Tam is good at."),
    scores=(
        (Message("Fight"), 2),
        (Message("Body"), BODY),
        (Message("Ego"), 5),
        (Message("Luck"), 1),
    ),
    steps=(
        Message(
            "The referee names an attribute and a difficulty: Body, against {n}.", n=DIFFICULTY
        ),
        Message("Roll two dice. The lower is the tens and the higher the units: 5 and 2 make 25."),
        Message("Add your Body. If that beats the difficulty, you succeed."),
    ),
    edge=Message("Good at swimming: read the higher die first"),
    chance=lambda swimmer: odds(BODY, DIFFICULTY, swimmer, "succeed").success,
    roll=swim,
)
