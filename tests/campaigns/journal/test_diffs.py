import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.journal.diffs import Diverged, apply, difference

words = st.sampled_from("abcdef")


def containers(inner):
    items = st.fixed_dictionaries({"id": words}, optional={"x": inner, "y": inner})
    return (
        st.dictionaries(words, inner, max_size=3)
        | st.lists(inner, max_size=4)
        | st.lists(words, unique=True)
        | st.lists(items, unique_by=lambda item: item["id"])
    )


leaves = st.none() | st.integers(2, 4) | words
documents = containers(st.recursive(leaves, containers, max_leaves=6))
packs = st.lists(
    st.fixed_dictionaries({"id": words, "n": st.integers(1, 2)}), unique_by=lambda item: item["id"]
)


def undone(current, before, after):
    was, now = json.loads(json.dumps(difference(before, after)))
    return apply(current, now, was)


def pack(ids, **counts):
    return [{"id": each, "n": counts.get(each, 1)} for each in ids]


@settings(max_examples=200)
@given(st.tuples(documents, documents) | st.tuples(packs, packs))
def test_a_difference_leads_exactly_from_either_document_to_the_other(pair):
    before, after = pair
    assert undone(after, before, after) == before
    assert undone(before, after, before) == after


@given(packs, packs, packs)
def test_undoing_never_touches_an_item_that_the_change_left_alone(before, after, current):
    def alone(items):
        changed = {item["id"] for item in before + after if (item in before) != (item in after)}
        return {item["id"]: item for item in items if item["id"] not in changed}

    try:
        result = undone(current, before, after)
    except Diverged:
        assert current != after
    else:
        assert alone(result) == alone(current)


@pytest.mark.parametrize(
    ("before", "after", "current", "expected"),
    [
        (pack("abc"), pack("ac"), pack("xacy"), pack("xabcy")),
        (pack("abc"), pack("ac"), pack("cx"), pack("cxb")),
        (pack("a"), pack("ab"), pack("abc", a=5), pack("ac", a=5)),
        (pack("abc"), pack("bac"), pack("bxac", b=2), pack("axbc", b=2)),
        ([], ["poisoned"], ["poisoned", "asleep"], ["asleep"]),
        ({"a": 1}, {"a": 1, "b": 2}, {"a": 7, "b": 2, "c": 3}, {"a": 7, "c": 3}),
    ],
)
def test_later_changes_to_other_things_stay(before, after, current, expected):
    assert undone(current, before, after) == expected


@pytest.mark.parametrize(
    ("before", "after", "current"),
    [
        (pack("a"), pack("ab"), pack("ab", b=2)),
        (pack("a"), pack("a", a=2), pack("")),
        (pack("ab"), pack("a"), pack("ab")),
        (pack("abc"), pack("bac"), pack("abc")),
        ([3], [3, 5], [3, 5, 5]),
    ],
)
def test_a_later_change_to_the_same_thing_is_in_the_way(before, after, current):
    with pytest.raises(Diverged):
        undone(current, before, after)


def test_a_long_list_without_identities_keeps_only_its_end():
    levels = [{"level": n} for n in range(2000)]
    assert difference(levels[:-1], levels) == ([{"$kept": 1999}], [{"$kept": 1999}, levels[-1]])
