"""The exact odds of every result of an amount."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, product
from typing import NamedTuple

from rules.amounts import Amount, Dice, Node, Operation, Read, operate, stored, tree, work_out
from rules.messages import Message, Refusal

# A step adds one die to one sum, or combines one pair of results.
MOST_WORK = 250_000
STEPS_PER_RESULT = 20  # for reducing and writing its fraction

Ways = dict[int, int]  # how many of the equally likely throws give each result


class Distribution(NamedTuple):
    odds: dict[int, Fraction]  # from the lowest result to the highest
    mean: Fraction


def distribution(amount: Amount, read: Read | None = None) -> Distribution:
    """Whatever could take more than `MOST_WORK` is refused before any of it is done."""
    node = _in_pairs(tree(amount), read or (lambda name: None))
    size = _size(node)
    if size.steps + size.results * STEPS_PER_RESULT > MOST_WORK:
        message = Message(
            "The exact odds would take more than {n} steps. Use fewer or smaller dice.", n=MOST_WORK
        )
        raise Refusal(message)
    ways = _ways(node)
    throws = sum(ways.values())
    odds = {result: Fraction(ways[result], throws) for result in sorted(ways)}
    return Distribution(odds, Fraction(sum(result * n for result, n in ways.items()), throws))


def _in_pairs(node: Node, read: Read) -> Node:
    """The same amount, made only of numbers, dice, and operations on two things."""
    if isinstance(node, int | Dice):
        return node
    if not isinstance(node, Operation):
        return work_out(stored(node), read).total
    first, *others = (_in_pairs(each, read) for each in node.operands)
    for other in others:
        first = Operation(node.sign, (first, other))
    return first if others else Operation("-", (0, first))


class _Size(NamedTuple):
    low: int
    high: int
    results: int  # at most
    steps: int

    @property
    def turning_points(self) -> set[int]:
        """Wherever an operation on it could be at its lowest or highest."""
        return {self.low, self.high, *(n for n in (-1, 0, 1) if self.low < n < self.high)}


def _size(node: Node) -> _Size:
    if isinstance(node, Dice):
        number, spread = node.number, node.sides - 1
        steps = spread * number * (number + 1) // 2 + number
        return _Size(number, number * node.sides, number * spread + 1, steps)
    if not isinstance(node, Operation):
        assert isinstance(node, int)
        return _Size(node, node, 1, 0)
    left, right = map(_size, node.operands)
    corners = product(left.turning_points, right.turning_points)
    ends = [operate(node.sign, pair) // 1 for pair in corners]
    low, high, pairs = min(ends), max(ends), left.results * right.results
    return _Size(low, high, min(pairs, high - low + 1), left.steps + right.steps + pairs)


def _ways(node: Node) -> Ways:
    if isinstance(node, Dice):
        return _thrown(*node)
    if not isinstance(node, Operation):
        assert isinstance(node, int)
        return {node: 1}
    ways: Counter[int] = Counter()
    for (first, m), (second, n) in product(*(_ways(each).items() for each in node.operands)):
        ways[operate(node.sign, (first, second)) // 1] += m * n
    return ways


def _thrown(number: int, sides: int) -> Ways:
    """Each die spreads every sum over `sides` more, which running totals do in one pass."""
    counts, padding = [1], [0] * (sides - 1)
    for _ in range(number):
        totals = [0, *accumulate([*padding, *counts, *padding])]
        counts = [high - low for low, high in zip(totals, totals[sides:], strict=False)]
    return dict(enumerate(counts, number))
