"""Recognising the columns of a table of XP, and reading one amount."""

import re
from itertools import pairwise

from campaigns.sessions.ledger.models import MOST_XP
from fenaria.transfer.spreadsheets import values
from fenaria.transfer.spreadsheets.cells import (
    ERROR,
    NOTHING,
    Cell,
    Column,
    Row,
    bare,
    says_total,
    text_of,
)
from fenaria.transfer.spreadsheets.reading import IGNORED, Layout, Role
from fenaria.transfer.spreadsheets.xp.labels import date_readings, parse_label
from rules.messages import Message, Refusal
from rules.terms import fold


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(","))


ABSENT = NOTHING | _words("absent,away,missed,faltou,falta,ausente,nao veio,f,no,nao,false,falso")
MARKS = _words("x,✓,✔,✅,yes,y,sim,s,p,ok,present,presente,true,verdadeiro")
ADJUSTMENT = _words("adjustment,ajuste")
BONUS = ADJUSTMENT | _words(
    "bonus,bonuses,extra,extras,adjustments,ajustes,penalty,penalidade,start,starting,initial,"
    "inicial,previous,anterior,carried over,carry over,saldo inicial,saldo anterior"
)
EVERYONE = _words("everyone,everybody,all,party,whole party,group,todos,todas,todo mundo,grupo")
PLAYER = _words("player,players,player name,jogador,jogadora,jogadores")
# What groups keep beside XP. Such a column or row is neither a character nor a session.
STATISTICS = _words("average,media,attendance,presenca,presencas")  # never a character's name
NOT_XP = (
    PLAYER
    | STATISTICS
    | _words(
        "level,lvl,lv,nivel,nv,next level,proximo nivel,to next level,spent,gasto,gastos,"
        "remaining,left,unspent,available,restante,disponivel,saldo,balance,"
        "gold,ouro,loot,money,"
        "dinheiro,hours,horas,duration,duracao,sessions,sessoes,faltas,"
        "gm,dm,referee,mestre,location,place,local,class,classe,species,especie,race,raca,status"
    )
)
UNIT = re.compile(r"\b(?:de )?(?:xp|exp|pts?|pontos?|points?)\b|(?<=\d)xp\b|\*+$")
REMARK = re.compile(r" ?\(([^\d()]{1,200})\)$")
SUM = re.compile(r"(\d{1,5}) ?(?:\+ ?(\d{1,5})|\(\+ ?(\d{1,5})\))(?: bonus| extra)?")


def topic(text: str) -> str:
    """A label without the word XP: "XP gasto" is "gasto"."""
    return " ".join(UNIT.sub("", bare(text)).split())


def is_bonus(text: str) -> bool:
    return topic(text) in BONUS or topic(text).partition(" ")[0] in ("bonus", "penalidade")


def read_amount(cell: Cell) -> tuple[int | None, str]:
    """The XP, which is None for an absence, and any remark in brackets. "5+1" is 6."""
    text, remark = text_of(cell)[:300], ""
    if text.isascii() and text.isdigit() and len(text) < 5:
        return int(text), ""
    if found := REMARK.search(text):
        text, remark = text[: found.start()], found[1]
    if (said := fold(text)) in ABSENT and (said or not remark):
        return None, ""
    said = UNIT.sub("", said).strip()
    if found := SUM.fullmatch(said):
        said = str(sum(map(int, found.groups("0"))))
    return values.whole(said, MOST_XP), remark


def _from_headings(headings: list[str], roles: list[str]) -> list[str]:
    """Sessions across the top make a grid. So do names beside a column of sessions."""
    roles = [_role_of(heading, role) for heading, role in zip(headings, roles, strict=True)]
    if "character" not in roles and {"date", "session"} & set(roles):
        roles = _beside_sessions(headings, roles)
    numbers = {x: int(h) for x, h in enumerate(headings) if re.fullmatch(r"[0-9]{1,3}", h)}
    has_empty_corner = headings[:1] == [""] and sum(map(bool, headings)) > 1
    counts_up = all(b == a + 1 for a, b in pairwise(numbers.values()))
    if counts_up and ("character" in roles or (has_empty_corner and len(numbers) > 1)):
        roles = ["dated" if x in numbers else role for x, role in enumerate(roles)]
    if "dated" in roles:
        return roles if "character" in roles or roles[0] else ["character", *roles[1:]]
    is_list = bool({"character", "xp"} & set(roles))
    has_sessions = bool({"date", "session"} & set(roles))
    if has_empty_corner and not (is_list or has_sessions or re.search(r"\d", "".join(headings))):
        roles[0], has_sessions = "session", True
    if has_sessions and not is_list:
        return [role or ("named" if h else "") for h, role in zip(headings, roles, strict=True)]
    return roles


def _beside_sessions(headings: list[str], roles: list[str]) -> list[str]:
    """Beside a column of sessions, "XP (Bruma)" and "S7" are characters."""
    several, has_dates = roles.count("xp") > 1, "date" in roles

    def is_name(heading: str, role: str) -> bool:
        if role == "dated":
            return has_dates and not parse_label(heading).written_date
        return role == "xp" and several

    return ["" if is_name(*pair) else pair[1] for pair in zip(headings, roles, strict=True)]


def _role_of(heading: str, role: str) -> str:
    if heading == "#":
        return "session"
    if says_total(heading):
        return "total"
    if is_bonus(heading):
        return "bonus"
    if not role and topic(heading) in NOT_XP:
        return IGNORED
    label = parse_label(heading)
    is_session = label.written_date or (label.number and not heading.isdigit())
    return "dated" if is_session and role in ("", "xp", "session", "date") else role


def _from_cells(columns: list[Column], body: list[Row]) -> list[Column]:
    """A column of words is no character's XP and no session's, whatever its heading."""
    roles = {column.position: column.role for column in columns}
    holds = {column.position: _holds(column, body) for column in columns}

    def recast(old: tuple[str, ...], content: tuple[str, ...], new: str, most: int = 999) -> None:
        for x in [x for x, role in roles.items() if role in old and holds[x] in content][:most]:
            roles[x] = new

    def has(*wanted: str) -> bool:
        return any(role in wanted for role in roles.values())

    if has("dated") and not has("character"):
        recast(("",), ("words",), "character", most=1)
    if not has("date", "dated") and (has("xp") or not has("character")):
        recast(("", "named"), ("dates",), "date", most=1)
    recast(("named", "bonus"), ("words", "dates"), "")
    players = [column.position for column in columns if bare(column.heading) in PLAYER]
    if players and not has("character", "named"):
        roles[players[0]] = "character"
    if not has("character"):
        recast(("",), ("numbers", "marks"), "named")
        if has("named") and "marks" not in holds.values():
            recast(("xp",), ("numbers",), "total")
    elif has("dated") or not has("xp", "date", "session"):
        recast(("",), ("numbers", "marks"), "dated")
        recast(("xp",), ("numbers",), "total")
        # Beside a column for each session, "#" only numbers the characters.
        recast(("session",), ("numbers",), "")
    if has("dated"):
        recast(("note",), ("words", "dates", "numbers", "marks"), "")  # it is of no one award
    return [
        column._replace(role=roles[column.position])
        if column.heading or roles[column.position] != "named"
        else column._replace(role="")
        for column in columns
    ]


def _holds(column: Column, body: list[Row]) -> str:
    """Numbers if it has even one, so that the rest are asked about and no XP is passed over."""
    cells = {said for row in body if (said := fold(row.text(column)[:60])) not in ABSENT}
    if any(map(_is_amount, cells)):
        return "numbers"
    if cells & MARKS:
        return "marks"
    if sum(bool(parse_label(cell).written_date) for cell in cells) * 2 > len(cells):
        return "dates"
    if sum(bool(re.match(r"\d(?!.*[a-z]{4})", cell)) for cell in cells) * 2 > len(cells):
        return "numbers"
    return "words" if cells else "nothing"


def _is_amount(text: str) -> bool:
    try:
        return read_amount(text)[0] is not None and not date_readings(
            parse_label(text).written_date
        )
    except Refusal:
        return ERROR.fullmatch(text.upper()) is not None


LAYOUT = Layout(
    {
        "character": Role(
            Message("Character"),
            "character,characters,character name,char,name,pc,hero,who,"
            "personagem,personagens,nome,nome personagem,pj,heroi,quem",
        ),
        "date": Role(
            Message("Date"),
            "date,day,when,session date,date played,timestamp,"
            "data,dia,quando,data sessao,carimbo data hora",
        ),
        "xp": Role(
            Message("XP"),
            "xp,exp,experience,experience points,points,award,amount,session xp,"
            "experiencia,pontos,pontos experiencia,xp sessao",
        ),
        "dated": Role(Message("XP of the heading's session")),
        "named": Role(Message("XP of the heading's character")),
        "bonus": Role(Message("XP outside any session")),
        "session": Role(
            Message("Session"),
            "session,session number,session no,episode,ep,game,week,"
            "sessao,no,n,no sessao,numero,episodio,semana",
        ),
        "title": Role(
            Message("Session title"),
            "title,session title,session name,what happened,adventure,summary,"
            "titulo,titulo sessao,nome sessao,o que aconteceu,o que rolou,aventura,resumo",
        ),
        "note": Role(
            Message("Note"),
            "note,notes,reason,why,for,comment,comments,description,"
            "nota,notas,obs,observacao,observacoes,motivo,por que,descricao",
        ),
        "total": Role(
            Message("Total, to check"),
            "running total,current xp,current total,xp so far,xp atual,acumulado,xp acumulado",
        ),
    },
    filler=_words("de,da,do,the,of,earned,gained,awarded,given,ganho,ganhos,recebido,dado"),
    from_headings=_from_headings,
    from_cells=_from_cells,
)
