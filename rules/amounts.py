"""Amounts, such as `Ego × 3` or `2d6 + 10`: reading, storing, wording and working them out.

An amount is stored as a whole number, or as text that names values by key: "{ego} * 3".
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from typing import Annotated, Any, NamedTuple, TypeAlias

from lark import Lark, Transformer, UnexpectedToken, v_args
from pydantic import AfterValidator

from rules.messages import Message, Refusal, Text, listed
from rules.records import BOOK_KEYS, MAX_TOTAL, Names, Scope

LONGEST = 200  # characters, as typed
LONGEST_STORED = 300  # without spaces, and with each name as one character
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST = 1_000_000

MARGIN, DEALT = "margin", "damage_dealt"
OF_AN_ACTION = {MARGIN: Message("margin"), DEALT: Message("damage dealt")}
BOOK_KEYS.update(OF_AN_ACTION)

GRAMMAR = r"""
    ?start: product | start SIGN product -> infix
    ?product: signed | product FACTOR signed -> infix
    ?signed: atom | SIGN atom -> prefix
    ?atom: NUMBER -> number | SHARE -> share | DICE -> dice | NAME -> name
        | "(" start ")" | FUNCTION "(" start ("," start)+ ")" -> call

    SIGN: "+" | "-"
    FACTOR: "*" | "/"
    FUNCTION: "min" | "max"
    DICE.2: /[0-9]*d[0-9]+/
    SHARE.2: /[0-9]+%|[½⅓⅔¼¾]/
    NUMBER: /[0-9]+/
    NAME: /\{[^}]+\}/
    %ignore " "
"""
NAME = re.compile(r"\{(?:(target|caster):)?(max:)?([a-z0-9_.-]{1,60})\}")
TOKEN = re.compile(rf"{NAME.pattern}|[0-9]*d[0-9]+|[0-9]+%?|min|max|\S")
SYMBOLS = "+-*/(),"
FRACTIONS = {"½": (1, 2), "⅓": (1, 3), "⅔": (2, 3), "¼": (1, 4), "¾": (3, 4)}
PRINTED = str.maketrans("*/-", "×÷−")
PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "negate": 3}

OUT_OF_SCOPE = {
    Scope.DICE: Message("dice belong only in what happens, not here"),
    Scope.SHARES: Message("amounts are whole numbers; divide instead, as in Ego ÷ 2"),
    Scope.MARGIN: Message("there is no roll to have a margin here"),
    Scope.DEALT: Message("no damage has been dealt here"),
    Scope.TARGET: Message("there is no target here"),
    Scope.CASTER: Message("only a condition has a caster"),
}
ANYTHING = ~Scope.STANDING


class Name(NamedTuple):
    key: str
    whose: str = ""  # "target" or "caster"; else the bearer's own
    most: bool = False  # a resource's maximum, in place of what is left

    def __str__(self) -> str:
        return (
            "{" + ":".join(filter(None, (self.whose, "max" if self.most else "", self.key))) + "}"
        )

    @property
    def scope(self) -> Scope:
        """What an amount needs to be allowed, to hold this name."""
        return _SCOPES.get(self.whose) or _SCOPES_BY_KEY.get(self.key, Scope.STANDING)

    def words(self, names: Names) -> Text:
        label = OF_AN_ACTION.get(self.key) or names.label(self.key)
        if self.most:
            label = Message("maximum {value}", value=label)
        if self.whose == "target":
            return Message("target's {value}", value=label)
        return Message("caster's {value}", value=label) if self.whose else label


_SCOPES = {"target": Scope.TARGET, "caster": Scope.CASTER}
_SCOPES_BY_KEY = {MARGIN: Scope.MARGIN, DEALT: Scope.DEALT}


class Dice(NamedTuple):
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"


class Share(NamedTuple):
    text: str
    size: Fraction

    def __str__(self) -> str:
        return self.text


class Operation(NamedTuple):
    sign: str
    operands: tuple["Node", ...]


Node: TypeAlias = int | Share | Dice | Name | Operation
Number: TypeAlias = int | Fraction
Read: TypeAlias = Callable[[Name], int | None]  # None for a value that is lacking
Throw: TypeAlias = Callable[[int, int], Sequence[int]]  # how many dice, of how many sides


class Token(NamedTuple):
    text: str  # as it is stored
    start: int
    typed: str


class Unreadable(Refusal):
    """Points at the characters from `start` up to `end`."""

    def __init__(self, token: Token, reason: Text) -> None:
        self.start, self.end = token.start, token.start + len(token.typed)
        super().__init__(
            Message(
                "At character {n}, “{text}”: {reason}.",
                n=token.start + 1,
                text=token.typed,
                reason=reason,
            )
        )


# Parsing


@v_args(inline=True)
class _Nodes(Transformer[Any, Node]):
    def number(self, digits: str) -> Node:
        return int(digits)

    def share(self, text: str) -> Node:
        size = Fraction(*FRACTIONS.get(text) or (int(text[:-1]), 100))
        return Share(str(text), size)

    def dice(self, text: str) -> Node:
        return _dice(text)

    def name(self, text: str) -> Node:
        return _name(text)

    def prefix(self, sign: str, operand: Node) -> Node:
        if sign == "+":
            return operand
        return -operand if isinstance(operand, int) else Operation("negate", (operand,))

    def infix(self, left: Node, sign: str, right: Node) -> Node:
        return Operation(str(sign), (left, right))

    def call(self, function: str, *operands: Node) -> Node:
        return Operation(str(function), operands)


def _dice(text: str) -> Dice:
    number, sides = text.split("d")
    return Dice(int(number or 1), int(sides))


def _name(text: str) -> Name:
    *marks, key = text[1:-1].split(":")
    return Name(key, next((mark for mark in marks if mark != "max"), ""), "max" in marks)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic", transformer=_Nodes())


def parse(tokens: Sequence[Token], scope: Scope) -> Node:
    """Raises `Unreadable` at the first fault."""
    if not tokens:
        raise Refusal(Message("Enter an amount."))
    _check(tokens, scope)
    try:
        node: Any = _parser().parse(" ".join(token.text for token in tokens))
    except UnexpectedToken as error:
        starts = list(accumulate(len(token.text) + 1 for token in tokens))
        token = tokens[bisect_right(starts, error.token.start_pos or 0)]
        raise _misplaced(token, error, tokens) from None
    return node  # type: ignore[no-any-return]  # Lark's types do not follow a transformer


def _check(tokens: Iterable[Token], scope: Scope) -> None:
    dice = 0
    for token in tokens:
        text, needs = token.text, Scope.STANDING
        if NAME.fullmatch(text):
            needs = _name(text).scope
        elif any(int(digits) > LARGEST for digits in re.findall("[0-9]+", text)):
            raise Unreadable(token, Message("a number can be at most {n}", n=LARGEST))
        elif re.fullmatch("[0-9]*d[0-9]+", text):
            needs, (number, sides) = Scope.DICE, _dice(text)
            dice += number
            if not 1 <= sides <= MOST_SIDES:
                raise Unreadable(token, Message("a die has from 1 to {n} faces", n=MOST_SIDES))
            if not number or dice > MOST_DICE:
                raise Unreadable(token, Message("an amount rolls from 1 to {n} dice", n=MOST_DICE))
        elif text in FRACTIONS or re.fullmatch("[0-9]+%", text):
            needs = Scope.SHARES
        elif text not in ("min", "max", *SYMBOLS) and not re.fullmatch("[0-9]+", text):
            raise Unreadable(token, Message("an amount cannot hold this"))
        if needs not in scope:
            raise Unreadable(token, OUT_OF_SCOPE[needs])


def _misplaced(token: Token, error: UnexpectedToken, tokens: Sequence[Token]) -> Unreadable:
    ended = error.token.type == "$END"
    if error.expected == {"LPAR"}:
        return Unreadable(token, Message("min and max take brackets, as in max(1, Luck)"))
    if "NUMBER" in error.expected:
        if ended:
            return Unreadable(token, Message("a number or a name must follow"))
        return Unreadable(token, Message("a number or a name belongs here"))
    opened: list[Token] = []
    for each in tokens if ended else tokens[: tokens.index(token)]:
        opened = (
            [*opened, each] if each.text == "(" else opened[:-1] if each.text == ")" else opened
        )
    if ended:
        return Unreadable(opened[-1], Message("this bracket is never closed"))
    if token.text == ")" and opened:
        return Unreadable(token, Message("min and max need two amounts, with a comma between"))
    if token.text == ")":
        return Unreadable(token, Message("this bracket was never opened"))
    if token.text == ",":
        return Unreadable(token, Message("amounts are whole numbers; a comma is for min and max"))
    return Unreadable(token, Message("+, −, × or ÷ must come before this"))


@lru_cache(maxsize=16384)
def tree(amount: int | str) -> Node:
    """A stored amount, parsed."""
    if isinstance(amount, int):
        return amount
    if len(NAME.sub("n", amount).replace(" ", "")) > LONGEST_STORED:
        raise Refusal(Message("An amount can have at most {n} characters.", n=LONGEST))
    return parse([Token(m[0], m.start(), m[0]) for m in TOKEN.finditer(amount)], ANYTHING)


def stored(node: Node) -> int | str:
    return node if isinstance(node, int) else _written(node)


def _written(node: Node, within: int = 0) -> str:
    """An amount as text, with brackets only where the precedence `within` needs them."""
    if not isinstance(node, Operation):
        return str(node)
    sign, operands = node
    if sign not in PRECEDENCE:
        return f"{sign}({', '.join(map(_written, operands))})"
    rank = PRECEDENCE[sign]
    last = _written(operands[-1], rank + 1)
    text = f"-{last}" if sign == "negate" else f"{_written(operands[0], rank)} {sign} {last}"
    return f"({text})" if rank < within else text


def _canonical(amount: int | str) -> int | str:
    if isinstance(amount, int) and abs(amount) <= LARGEST:
        return amount
    try:
        return stored(tree(" ".join(str(amount).split())))
    except Refusal as refusal:
        raise ValueError(str(refusal.message)) from None


Amount = Annotated[int | str, AfterValidator(_canonical)]


# What an amount holds, and how it reads


def _leaves(node: Node) -> Iterator[Node]:
    if isinstance(node, Operation):
        for operand in node.operands:
            yield from _leaves(operand)
    else:
        yield node


@lru_cache(maxsize=16384)
def names_in(amount: Amount) -> tuple[Name, ...]:
    return tuple(dict.fromkeys(leaf for leaf in _leaves(tree(amount)) if isinstance(leaf, Name)))


@lru_cache(maxsize=16384)
def reads(amount: Amount) -> tuple[str, ...]:
    """The keys of its bearer's own values."""
    return tuple(name.key for name in names_in(amount) if not name.scope)


def dice_in(amount: Amount) -> list[Dice]:
    """An amount's dice, in the order in which they are thrown."""
    return [leaf for leaf in _leaves(tree(amount)) if isinstance(leaf, Dice)]


def scope_of(amount: Amount) -> Scope:
    """The narrowest `Scope` in which this amount is allowed."""
    needs = Scope.STANDING
    for leaf in _leaves(tree(amount)):
        if isinstance(leaf, Name):
            needs |= leaf.scope
        elif not isinstance(leaf, int):
            needs |= Scope.DICE if isinstance(leaf, Dice) else Scope.SHARES
    return needs


def renamed(amount: Amount, rename: Callable[[str], str]) -> Amount:
    if isinstance(amount, int):
        return amount
    return NAME.sub(
        lambda found: str(Name(rename(found[3]), found[1] or "", bool(found[2]))), amount
    )


def words(amount: Amount, names: Names) -> Text:
    named = {f"n{place}": name.words(names) for place, name in enumerate(names_in(amount))}
    return Message(_wording(amount), **named) if named else _wording(amount)


@lru_cache(maxsize=16384)
def _wording(amount: Amount) -> str:
    places = {str(name): f"{{n{place}}}" for place, name in enumerate(names_in(amount))}
    return NAME.sub(lambda found: places[found[0]], str(amount)).translate(PRINTED)


def as_term(amount: Amount, names: Names) -> Text:
    """An amount in words, in brackets if it is a sum or negative, so that it can follow a sign."""
    node, text = tree(amount), words(amount, names)
    is_sum = isinstance(node, Operation) and node.sign in "+-"
    return Message("({amount})", amount=text) if is_sum or str(amount)[0] == "-" else text


def as_change(amount: Amount, names: Names) -> Text:
    """+5, −4, or + Level × 2."""
    node = tree(amount)
    if isinstance(node, int):
        return f"{node:+}".translate(PRINTED)
    if str(amount)[0] == "-":
        return words(amount, names)
    return Message("+ {amount}", amount=words(amount, names))


# Working out


def bounded(number: Any) -> Any:
    return max(-MAX_TOTAL, min(MAX_TOTAL, number))


def operate(sign: str, operands: Sequence[Number], *, exact: bool = False) -> Number:
    """Dividing by 0 gives 0. Division rounds down, unless it is `exact`."""
    first, last = operands[0], operands[-1]
    result: Number
    match sign:
        case "+":
            result = bounded(first + last)
        case "-":
            result = bounded(first - last)
        case "*":
            result = bounded(first * last)
        case "/":
            result = last and bounded(Fraction(first, last) if exact else first // last)
        case "negate":
            result = -first
        case _:
            result = min(operands) if sign == "min" else max(operands)
    return result


@dataclass(slots=True)
class Worked:
    """An amount's result, and what it met on the way."""

    amount: Amount
    exactly: Number = 0
    faces: list[int] = field(default_factory=list)
    lacking: list[Name] = field(default_factory=list)
    divided_by_zero: bool = False

    @property
    def total(self) -> int:
        return self.exactly // 1

    def notes(self, names: Names) -> list[Text]:
        notes: list[Text] = [
            Message("no {value}, so 0", value=name.words(names))
            for name in dict.fromkeys(self.lacking)
        ]
        return [*notes, Message("dividing by 0 gives 0")] if self.divided_by_zero else notes

    def working(self, names: Names) -> Text:
        """The amount in words, with its dice and anything that counted as 0."""
        dice = [Message("dice {faces}", faces=tuple(self.faces))] if self.faces else []
        return noted(words(self.amount, names), [*dice, *self.notes(names)])


def noted(text: Text, notes: Sequence[Text]) -> Text:
    return Message("{text} ({notes})", text=text, notes=listed(notes)) if notes else text


def work_out(
    amount: Amount, read: Read, throw: Throw | None = None, *, exact: bool = False
) -> Worked:
    """Without `throw`, dice count as 0. A multiplier is `exact`: its divisions do not round."""
    worked = Worked(amount)

    def result(node: Node) -> Number:
        if isinstance(node, int):
            return node
        if isinstance(node, Name):
            if (found := read(node)) is None:
                worked.lacking.append(node)
            return found or 0
        if isinstance(node, Operation):
            operands = list(map(result, node.operands))
            worked.divided_by_zero |= node.sign == "/" and not operands[-1]
            return operate(node.sign, operands, exact=exact)
        if isinstance(node, Dice):
            faces = throw(*node) if throw else ()
            worked.faces += faces
            return sum(faces)
        return node.size

    worked.exactly = result(tree(amount))
    return worked
