from hypothesis import given
from hypothesis import strategies as st

from rules.effects import Modify
from rules.imperial.advancement import raised, step_for, taken_back
from rules.imperial.entries import Bane, Hobby
from tests.imperial_cast import BASALT, picks, sheet_of

amounts = st.integers(-6, 6).filter(bool)


@given(st.sampled_from(["archery", "melee", "willpower"]), amounts, amounts)
def test_every_raise_on_sale_does_what_it_promised_and_can_be_taken_back(score, origin, picked):
    hobby = Hobby(key="h", name="H", effects=[Modify(value=score, amount=origin)])
    bane = Bane(key="b", name="B", points=1, effects=[Modify(value=score, amount=picked)])

    def sheet(build):
        return sheet_of(build, xp=999, entries=(hobby, bane), skill_price=2, attribute_price=3)

    before = sheet(BASALT.replace(hobby="h", picks=picks("b")))
    while not (step := step_for(before, score)).obstacle:
        after = sheet(raised(before, score, gift=False))
        assert after[score] == step.then > before[score]
        assert before.xp_left - after.xp_left == step.price
        assert sheet(taken_back(after)).build == before.build
        before = after
    assert step.at_limit
