"""Reading a table of weapons."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from typing import Any

from campaigns.rows import new_id
from fenaria.transfer.spreadsheets import values
from fenaria.transfer.spreadsheets.cells import NOTHING, Cell, Column, Row, text_of
from fenaria.transfer.spreadsheets.questions import Unanswered
from fenaria.transfer.spreadsheets.reading import Layout, Reading, Role
from rules.effects import Modify
from rules.fenaria.entries import Weapon
from rules.fenaria.values import LABELS
from rules.messages import Message, Refusal, Text
from rules.records import MAX_SCORE
from rules.terms import fold

RAISED = {
    "attack": "attack,ataque,atk,att,atq,attack bonus,bonus de ataque",
    "defense": "defense,defence,defesa,def,defense bonus,bonus de defesa",
    "movement": "movement,movimento,movimentacao,move,mov",
    "fight": "fight,luta",
    "body": "body,corpo",
    "ego": "ego",
    "luck": "luck,sorte",
    "vitality": "vitality,vitalidade",
    "damage_cycle": "damage cycle,ciclo de dano",
    "lifting_capacity": "lifting capacity,capacidade de carga",
}
USUALLY_RAISED = ("attack", "defense", "movement")
KILOGRAMS_IN = {
    **dict.fromkeys(("kg", "kgs", "kilos", "kilograms", "quilo", "quilos"), Decimal(1)),
    **dict.fromkeys(("g", "gr", "gram", "grams", "grama", "gramas"), Decimal("0.001")),
    **dict.fromkeys(("lb", "lbs", "pound", "pounds", "libra", "libras"), Decimal("0.45359237")),
    **dict.fromkeys(("oz", "ounces", "oncas"), Decimal("0.028349523125")),
}
LAYOUT = Layout(
    {
        "name": Role(
            Message("Name"),
            "name,weapon,weapons,weapon name,item,items,item name,shield,shields,"
            "nome,arma,armas,nome arma,itens,escudo,escudos",
        ),
        "kind": Role(Message("Kind"), "kind,type,category,tipo,categoria"),
        "effect": Role(
            Message("Effects"),
            "effect,effects,bonus,modifier,modifiers,efeito,efeitos,modificador,modificadores",
        ),
        "weight": Role(Message("Weight"), "weight,wt,kg,peso"),
        "price": Role(Message("Price"), "price,cost,value,preco,custo,valor"),
        "notes": Role(
            Message("Notes"),
            "notes,note,description,comments,notas,nota,descricao,obs,observacao,observacoes,"
            "special,especial",
        ),
        "attack_defense": Role(
            Message("Attack/Defense"),
            "attack defense,attack defence,atk def,att def,ataque defesa,atq def",
        ),
        **{value: Role(LABELS[value], headings) for value, headings in RAISED.items()},
    },
    filler=frozenset(["bonus", "mod", "modifier", "de", "da", "do", "em", "in", "r", "reais"])
    | set(KILOGRAMS_IN),
)

VALUE_NAMES = {word: value for value, words in RAISED.items() for word in words.split(",")}
VALUE = "|".join(sorted(VALUE_NAMES, key=len, reverse=True))
AMOUNT = r"[+-]? ?\d{1,4}"
MODIFIERS = (
    re.compile(rf"(?P<amount>{AMOUNT}) ?(?:(?:de|em|n[oa]|to|on) )?(?P<value>{VALUE})\b\.? ?"),
    re.compile(rf"(?P<value>{VALUE})\.? ?[:=]? ?(?P<amount>{AMOUNT})\b\.? ?"),
)
CLAUSES = re.compile(r"[;/\n]|,(?!\d)| (?:and|e) (?=[+-]?\d|\w+ [+-]\d)", re.IGNORECASE)
UNEXPLAINED = re.compile(r"(?:^\d{1,4}$|[+-] ?\d{1,4}\b)")

CENTS = re.compile(r"\bcent(?:s|avos)?\b|¢")
WEIGHT_UNIT = re.compile(rf"(?<![a-z])({'|'.join(KILOGRAMS_IN)})\b\.?")
CURRENCY = re.compile(
    r"(?:r|us)?\$|€|£|"
    r"(?<![a-z])(?:reais|real|dollars?|dolar(?:es)?|brl|usd|gp|po|coins?|moedas?)\b"
)
FRACTIONS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4"})
FRACTION = re.compile(r"(?:(\d{1,4}) )?([13])/([24])")
UNSOLD = {"not for sale", "nao esta a venda", "nao a venda", "nao se vende", "sem preco"}
FREE = {"free", "gratis", "gratuito"}


@dataclass
class Parts:
    """What one cell says about its weapon."""

    fields: dict[str, Any] = field(default_factory=dict)
    raises: list[tuple[str, int]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class WeaponReader:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.questions = reading, reading.questions
        self.names = reading.one("name")
        if self.names is None:
            raise reading.missing("name")
        self.numbers = {
            role: values.DecimalColumn(
                reading.questions, column, (_figure(row.at(column)) for row in reading.body)
            )
            for role in ("weight", "price")
            if (column := reading.one(role))
        }
        for role in ("kind", *RAISED):
            reading.one(role)

    def weapons(self) -> Iterator[Weapon]:
        reading, found = self.reading, dict[str, tuple[Row, Weapon]]()
        for row in reading.rows():
            if row.is_total(self.names) or not self._is_weapon(row):
                continue
            if weapon := self._weapon(row):
                first, earlier = found.setdefault(fold(weapon.name), (row, weapon))
                if weapon.replace(key=earlier.key) != earlier and self._replaces(row, first):
                    found[fold(weapon.name)] = row, weapon
        return (weapon for _, weapon in found.values())

    def _is_weapon(self, row: Row) -> bool:
        filled = [text_of(cell) for cell in row.cells if cell != ""]
        if len(filled) > 1 or len(self.reading.columns) == 1:
            return True
        doubt = Message("“{cell}” stands alone, like a title or a remark.", cell=filled[0][:80])
        return self.questions.keeps(f"alone-{row.number}", doubt, row)

    def _replaces(self, row: Row, first: Row) -> bool:
        text = Message("{name} is listed twice. Which is right?", name=row.text(self.names))
        options = {
            "earlier": Message("Row {n}", n=first.number),
            "later": Message("Row {n}", n=row.number),
        }
        return self.questions.ask(f"twice-{row.number}", text, options, row, self.names) == "later"

    def _weapon(self, row: Row) -> Weapon | None:
        cells = [
            self.questions.value(row, column, partial(self._parts, row, column))
            for column in self.reading.columns
        ]
        fields: dict[str, Any] = {}
        raises: Counter[str] = Counter()
        notes: list[str] = []
        for parts in cells:
            if parts is None:
                return None
            fields |= parts.fields
            notes += parts.notes
            for value, amount in parts.raises:
                raises[value] += amount
        if any(abs(amount) > MAX_SCORE for amount in raises.values()):
            raise Refusal(Message("Row {n} holds more than a weapon can.", n=row.number))
        effects = tuple(Modify(value=each, amount=raises[each]) for each in RAISED if raises[each])
        description = values.words("\n".join(notes), 5000)
        return Weapon(key=new_id(), effects=effects, description=description, **fields)

    def _parts(self, row: Row, column: Column, cell: Cell) -> Parts:
        said = fold(text_of(cell))
        match column.role:
            case "name":
                return Parts({"name": values.name(cell)})
            case _ if said in NOTHING:
                return Parts()
            case "kind":
                return Parts({"weapon_kind": values.name(cell)})
            case "notes":
                return Parts(notes=[values.words(cell, 4000)])
            case "effect":
                return self._effects(row, column, values.words(cell, 1000))
            case "weight":
                unit = WEIGHT_UNIT.search(said) or WEIGHT_UNIT.search(fold(column.heading))
                weight = self._number(row, column, cell) * KILOGRAMS_IN[unit[1] if unit else "kg"]
                return Parts({"weight": _within(round(weight, 3) if unit else weight, 10**6, 3)})
            case "price" if said not in UNSOLD:
                price = Decimal(0) if said in FREE else self._number(row, column, cell)
                price /= 100 if CENTS.search(fold(column.heading)) else 1
                return Parts({"price": _within(price, 10**9, 2)})
            case "attack_defense":
                return Parts(raises=list(zip(("attack", "defense"), _pair(said), strict=True)))
            case value if value in RAISED:
                return Parts(raises=[(value, values.whole(cell, MAX_SCORE))])
        return Parts()

    def _number(self, row: Row, column: Column, cell: Cell) -> Decimal:
        return self.numbers[column.role].read(_figure(cell), row)

    def _effects(self, row: Row, column: Column, text: str) -> Parts:
        """Reads "+5 Ataque, Defesa −2". What is only words becomes a note."""
        parts, unanswered = Parts(), False
        clauses = CLAUSES.split(text.replace("−", "-").replace("–", "-"))
        for position, clause in enumerate(filter(None, map(str.strip, clauses)), 1):
            said = fold(clause)
            if pattern := next((each for each in MODIFIERS if not each.sub("", said)), None):
                found = pattern.finditer(said)
                parts.raises += [(VALUE_NAMES[m["value"]], _amount(m["amount"])) for m in found]
            elif amount := UNEXPLAINED.search(said):
                key = f"raises-{column.letter}{row.number}-{position}"
                options: dict[str, Text] = {value: LABELS[value] for value in USUALLY_RAISED}
                options["note"] = Message("Nothing: keep it as a note")
                question = Message("What does “{cell}” raise?", cell=clause)
                answer = self.questions.ask(key, question, options, row, column)
                unanswered |= not answer
                parts.raises += [(answer, _amount(amount[0]))] if answer in RAISED else []
                parts.notes += [clause] if answer == "note" or amount[0] != said else []
            else:
                parts.notes.append(clause)
        if unanswered:
            raise Unanswered
        return parts


def _figure(cell: Cell) -> Cell:
    """A weight or a price without its unit."""
    if isinstance(cell, float):
        return cell
    figure = CURRENCY.sub("", WEIGHT_UNIT.sub("", fold(cell.translate(FRACTIONS)))).strip()
    if found := FRACTION.fullmatch(figure):
        return int(found[1] or 0) + int(found[2]) / int(found[3])
    return figure


def _pair(text: str) -> list[int]:
    if len(halves := text.split("/")) != 2:
        raise Refusal(Message("Write two numbers, such as +5/+2."))
    return [0 if half.strip() in NOTHING else values.whole(half, MAX_SCORE) for half in halves]


def _amount(text: str) -> int:
    return int(text.replace(" ", ""))


def _within(number: Decimal, most: int, places: int) -> Decimal:
    if not 0 <= number <= most or number != round(number, places):
        raise Refusal(
            Message(
                "Write a number from 0 to {most}, with at most {places} decimals.",
                most=most,
                places=places,
            )
        )
    return Decimal(f"{number.normalize():f}")


def read_weapons(reading: Reading) -> list[Weapon]:
    return list(WeaponReader(reading).weapons()) if reading.is_ready else []


def as_rows(reading: Reading) -> list[dict[str, Any]]:
    return [_as_json(each) for each in read_weapons(reading)]


def _as_json(weapon: Weapon) -> dict[str, Any]:
    raised = {effect.value: effect.amount for effect in weapon.effects_of(Modify)}
    return {
        "name": weapon.name,
        "kind": weapon.weapon_kind,
        **{"attack": 0, "defense": 0, **raised},
        "weight": str(weapon.weight),
        "price": None if weapon.price is None else f"{weapon.price:.2f}",
        "notes": weapon.description,
    }
