from hypothesis import given
from hypothesis import strategies as st

from rules.imperial.order import Order, Place

STEPS = st.tuples(
    st.sampled_from(["end", "end", "up", "down", "join", "back", "leave"]), st.integers(0, 9)
)


@given(st.lists(STEPS, max_size=40))
def test_however_the_order_changes_everyone_acts_once_a_round(steps):
    order, acted = Order().joined(Place(id=key) for key in "abc"), []
    for number, (step, which) in enumerate(steps):
        before, someone = order, order.places[which % len(order.places)].id
        if step == "end":
            assert order.acting.id not in acted
            acted.append(order.acting.id)
            order = order.turn_ended(order.acting.id)
        elif step == "join":
            order = order.joined([Place(id=str(number))])
        elif step == "back":
            order = order.joined([Place(id="abc"[which % 3])])
        elif step == "leave" and len(order.places) > 1:
            order = order.without([someone])
        else:
            order = order.moved(someone, -1 if step == "up" else 1)
        if order.round != before.round:
            assert {place.id for place in order.places} <= set(acted)
            acted = []


def test_npcs_are_numbered_on_from_those_present():
    order = Order().joined([Place(id="a", name="Bandit 1"), Place(id="b", name="Bandit 3")])
    assert order.npc_names("Bandit", 2) == ["Bandit 4", "Bandit 5"]
    assert order.npc_names("Bandit", 1) == ["Bandit 4"]
    assert order.npc_names("Captain", 1) == ["Captain"]
