from itertools import count

from rules.memo import Memo


def test_a_result_is_kept_until_its_version_changes_or_newer_keys_push_it_out():
    memo, work_out = Memo(2), count().__next__
    asked = [("a", 1), ("a", 1), ("a", 2), ("a", 1), ("b", 1), ("a", 1), ("c", 1), ("b", 1)]
    assert [memo.get(key, work_out, version) for key, version in asked] == [0, 0, 1, 2, 3, 2, 4, 5]
