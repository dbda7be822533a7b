"""The exact odds of every result of an amount."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from rules.amounts import Amount, Dice, Name, Node, Operation, Read, Share, operate, tree
from rules.messages import Message, Refusal

# A step adds one die to one sum, or combines one pair of results.
MOST_WORK = 250_000
STEPS_PER_RESULT = 20  # for reducing and writing its fraction

Ways = dict[int, int]  # how many of the equally likely throws give each result


class Distribution(NamedTuple):
    odds: dict[int, Fraction]  # from the lowest result to the highest
    mean: Fraction


def distribution(amount: Amount, read: Read | None = None) -> Distribution:
    """Refuses, before doing it, any work past `MOST_WORK`."""
    counting = _Counting(read)
    ways = counting.ways(tree(amount))
    counting.spend(len(ways) * STEPS_PER_RESULT)
    throws = sum(ways.values())
    odds = {result: Fraction(ways[result], throws) for result in sorted(ways)}
    return Distribution(odds, Fraction(sum(result * n for result, n in ways.items()), throws))


class _Counting:
    def __init__(self, read: Read | None) -> None:
        self.read = read
        self.work = 0

    def spend(self, steps: int) -> None:
        self.work += steps
        if self.work > MOST_WORK:
            message = Message(
                "The exact odds would take more than {n} steps. Use fewer or smaller dice.",
                n=MOST_WORK,
            )
            raise Refusal(message)

    def ways(self, node: Node) -> Ways:
        match node:
            case Dice():
                return self._thrown(node)
            case Operation(sign, (first, *others)):
                ways = self.ways(first)
                for other in others:
                    ways = self._combined(sign, ways, self.ways(other))
                return ways if others else {-result: n for result, n in ways.items()}
            case Name():
                return {(self.read and self.read(node)) or 0: 1}
            case Share():
                return {node.size // 1: 1}
        assert isinstance(node, int)
        return {node: 1}

    def _thrown(self, dice: Dice) -> Ways:
        """Each die spreads every sum over `sides` more, which running totals do in one pass."""
        number, sides = dice
        self.spend((sides - 1) * number * (number + 1) // 2 + number)
        counts, margin = [1], [0] * (sides - 1)
        for _ in range(number):
            totals = [0, *accumulate([*margin, *counts, *margin])]
            counts = [high - low for low, high in zip(totals, totals[sides:], strict=False)]
        return dict(enumerate(counts, number))

    def _combined(self, sign: str, left: Ways, right: Ways) -> Ways:
        self.spend(len(left) * len(right))
        ways: Counter[int] = Counter()
        for first, m in left.items():
            for second, n in right.items():
                ways[operate(sign, (first, second)) // 1] += m * n
        return ways
