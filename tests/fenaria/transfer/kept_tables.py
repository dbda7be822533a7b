"""Invented tables, kept as a group might keep them without knowing of the importer.

Each has the answers that it needs, and no others, and its right reading. For XP that is each
character's sessions as "date XP", with "+" before XP outside a session, and "=" before a total.
"""

from typing import NamedTuple


class Kept(NamedTuple):
    cells: str
    answers: str
    reading: dict

    @property
    def rows(self):
        lines = self.cells.strip("\n").splitlines()
        return [[cell.strip() for cell in line.split("|")] for line in lines]


XP = {
    "dates under the session numbers": Kept(
        """
        Mesa de quinta   |         |            |            |       |
                         |         |            |            |       |
        Personagem       | Jogador | Sessão 1   | Sessão 2   | Total | Nível
                         |         | 13/08/2026 | 20/08/2026 |       |
        Conceição        | Ana     | 5          | 4          | 9     | 2
        João Grilo       | Beto    | 3          | -          | 3     | 1
        """,
        "",
        {"Conceição": "2026-08-13 5, 2026-08-20 4", "João Grilo": "2026-08-13 3"},
    ),
    "a log with places, totals and levels": Kept(
        """
        #     | Date       | Adventure     | Inn or camp | Bruma | Tico | Cliffhanger
        1     | 2026-05-07 | The toll gate | Red Ox      | 3     | 2    | A knock
        2     | 2026-05-21 | Bandits       | Ford        | 5     | away | Smoke
        Total |            |               |             | 8     | 2    |
        Level |            |               |             | 2     | 1    |
        """,
        "",
        {"Bruma": "2026-05-07 3, 2026-05-21 5", "Tico": "2026-05-07 2"},
    ),
    "the date only on a night's first row": Kept(
        """
        Data       | Personagem | XP
        16/04/2026 | Bruma      | 4
                   | Tico       | 3
        23/04/2026 | Bruma      | 2
                   | Tico       | 6
        """,
        "no-date=above",
        {"Bruma": "2026-04-16 4, 2026-04-23 2", "Tico": "2026-04-16 3, 2026-04-23 6"},
    ),
    "the name only on a character's first row": Kept(
        """
        Character | When        | XP gained
        Bruma     | Apr 9, 2026 | 4
                  | May 7, 2026 | 2
        Tico      | May 7, 2026 | 6
        """,
        "no-name=above",
        {"Bruma": "2026-04-09 4, 2026-05-07 2", "Tico": "2026-05-07 6"},
    ),
    "a roster": Kept(
        """
        Player | Character | Species | Level | XP
        Ana    | Bruma     | Cat     | 4     | 31
        Beto   | Tico      | Ox      | 3     | 27
        """,
        "meaning=totals",
        {"Bruma": "=31", "Tico": "=27"},
    ),
    "current totals": Kept(
        """
        Nome      | XP atual | Próximo nível
        Conceição | 31 XP    | 40
        João      | 27 XP    | 30
        """,
        "",
        {"Conceição": "=31", "João": "=27"},
    ),
    "answers to a form": Kept(
        """
        Timestamp          | Who   | XP earned | What for?
        6/14/2026 22:41:07 | Bruma | 5         | Held the bridge
        6/14/2026 22:43:55 | Tico  | 4         | Lied well
        6/21/2026 23:02:10 | tico  | 3         | Ran
        """,
        "",
        {"Bruma": "2026-06-14 5", "Tico": "2026-06-14 4", "tico": "2026-06-21 3"},
    ),
    "starting, bonus and spent XP": Kept(
        """
        PJ    | XP inicial | 14/05/26 | 28/05/26 | Bônus | XP total | XP gasto | Restante
        Bruma | 20         | 5        | 4        | 1     | 30       | 25       | 5
        Tico  | 0          | 3        | 6        |       | 9        | 0        | 9
        """,
        "",
        {"Bruma": "+20, 2026-05-14 5, 2026-05-28 4, +1", "Tico": "2026-05-14 3, 2026-05-28 6"},
    ),
    "over the new year": Kept(
        """
        Herói | sex 12/12 | sex 19/12 | sex 09/01
        Bruma | 5         | 4         | 3
        """,
        "year=2025",
        {"Bruma": "2025-12-12 5, 2025-12-19 4, 2026-01-09 3"},
    ),
    "newest first, with no years": Kept(
        """
        Date   | Bruma's XP | Tico's XP
        Jan 9  | 3          | 1
        Dec 19 | 4          | 2
        Dec 12 | 5          | 3
        """,
        "year=2026",
        {
            "Bruma": "2026-01-09 3, 2025-12-19 4, 2025-12-12 5",
            "Tico": "2026-01-09 1, 2025-12-19 2, 2025-12-12 3",
        },
    ),
    "running totals": Kept(
        """
        Name  | 2026-02-05 | 2026-02-12 | 2026-02-19
        Bruma | 5          | 9          | 16
        Tico  | 4          | 4          | 10
        """,
        "running=running",
        {
            "Bruma": "2026-02-05 5, 2026-02-12 4, 2026-02-19 7",
            "Tico": "2026-02-05 4, 2026-02-12 0, 2026-02-19 6",
        },
    ),
    "sums and remarks in the cells": Kept(
        """
        Personagem | 1ª sessão - 15 de março de 2026 | 2ª sessão - 22 de março de 2026
        Bruma      | 5+1                             | 3 (chegou tarde)
        Tico       | 4 (+2)                          | faltou (doente)
        """,
        "",
        {"Bruma": "2026-03-15 6, 2026-03-22 3", "Tico": "2026-03-15 6"},
    ),
    "one award and ticks for who came": Kept(
        """
        Date       | XP | Bruma | Tico
        2026-07-02 | 5  | x     | x
        2026-07-09 | 3  | x     |
        """,
        "means-x=present",
        {"Bruma": "2026-07-02 5, 2026-07-09 3", "Tico": "2026-07-02 5"},
    ),
    "everyone, and two at once": Kept(
        """
        Date       | Who          | XP | Reason
        2026-07-02 | Everyone     | 4  | The ford
        2026-07-02 | Bruma        | 1  | Best joke
        2026-07-09 | Bruma & Tico | 3  | The mill
        2026-07-11 | Tico         | 2  | Bonus for the map
        2026-07-12 | Tico         | -1 | Miscounted
        """,
        "everyone-C2=table everyone-C4=each",
        {
            "Bruma": "2026-07-02 5, 2026-07-09 3",
            "Tico": "2026-07-02 4, 2026-07-09 3, +2, +-1",
        },
    ),
    "the year first": Kept(
        """
        Character | Date     | XP
        Bruma     | 26-03-12 | 5
        Bruma     | 26-03-19 | 4
        """,
        "order=year-first",
        {"Bruma": "2026-03-12 5, 2026-03-19 4"},
    ),
    "numbered columns and a one-shot": Kept(
        """
        Name  | 1 | 2 | Halloween | 3 | 4 | Sum
        Bruma | 5 | 4 | 2         | 3 |   | 14
        """,
        "what-D1=bonus dates=today cell-B1=2026-10-15 cell-C1=2026-10-22 cell-E1=2026-11-05",
        {"Bruma": "2026-10-15 5, 2026-10-22 4, +2, 2026-11-05 3"},
    ),
    "one season above another": Kept(
        """
        Personagem | 20/11/2025 | 27/11/2025
        Bruma      | 5          | 4
                   |            |
        Personagem | 15/01/2026 | 22/01/2026
        Bruma      | 3          | 2
        """,
        "headings=4",
        {"Bruma": "2026-01-15 3, 2026-01-22 2"},
    ),
    "an empty corner": Kept(
        """
                             | Bruma | Tico | Total
        Session 1 (3/19/26)  | 5     | 4    | 9
        Session 2 (3/26/26)  | 2     | 0    | 2
        """,
        "",
        {"Bruma": "2026-03-19 5, 2026-03-26 2", "Tico": "2026-03-19 4, 2026-03-26 0"},
    ),
    "a list by player, newest first": Kept(
        """
        Sessão | Dia        | Jogador | Pontos | Acumulado
        2      | 24.09.2026 | Ana     | 4      | 9
        2      | 24.09.2026 | Beto    | 7      | 7
        1      | 17.09.2026 | Ana     | 5      | 5
        """,
        "",
        {"Ana": "2026-09-24 4, 2026-09-17 5", "Beto": "2026-09-24 7"},
    ),
}

# Attack, Defense, kilograms and price.
WEAPONS = {
    "both bonuses in one column": Kept(
        """
        Weapon      | Atk/Def | Wt (lb) | Cost
        Short sword | +5/+2   | 2       | 10 gp
        Buckler     | -/+8    | 1 1/2   | 5 gp
        """,
        "",
        {"Short sword": (5, 2, "0.907", "10.00"), "Buckler": (0, 8, "0.68", "5.00")},
    ),
    "a shop's list in sections": Kept(
        """
        Loja do Tião     |                 |                |
        Nome da arma     | Bônus de ataque | Peso em gramas | Preço em R$
        Lâminas          |                 |                |
        Facão            | +5              | 600            | 2,50
        Montante         | +12             | 3200           | 1.200,00
        """,
        "alone-3=skip",
        {"Facão": (5, 0, "0.6", "2.50"), "Montante": (12, 0, "3.2", "1200.00")},
    ),
    "shields under the weapons": Kept(
        """
        Weapon  | Attack  | Weight
        Axe     | 8       | 2
                |         |
        Shield  | Defense | Weight
        Buckler | 6       | 1.5
        """,
        "headings=4",
        {"Buckler": (0, 6, "1.5", None)},
    ),
    "loot, with who carries it": Kept(
        """
        Qty | Item            | Carried by | Effects               | Weight | Value
        1   | O'Malley's pike | Bruma      | Attack +7; Defense -2 | 3 kg   | $12
        2   | 6" knife        | Tico       | +2 atk                | 8 oz   | free
        """,
        "",
        {"O'Malley's pike": (7, -2, "3", "12.00"), '6" knife': (2, 0, "0.227", "0.00")},
    ),
}
