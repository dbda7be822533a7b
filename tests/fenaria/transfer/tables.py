"""Tables as people save them."""

from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

WEAPONS = """\
Name,Kind,Attack,Defense,Weight,Price,Notes
Facão,blade,5,,0.6,2.50,
Tower shield,,,15,7.5,4,
Sling,,2,,0.2,0,
Widow's Needle,blade,10,,0.3,not for sale,poisons
"""
WEAPONS_FROM_EXCEL = """\
Nossas armas;;;;;
;;;;;
ARMA;Tipo;Efeito;Peso;Preço;Notas
Facão ;blade;+5 Ataque;0,6 kg;R$ 2,50;
Tower shield;;Defesa +15;7,5;R$ 4,00;
;;;;;
Sling;;+2 ataque;200 g;0;
Widow's Needle;blade;+10 Ataque;0,3 kg;—;poisons
""".replace("\n", "\r\n").encode("cp1252")
UNCLEAR = "Arma;Efeito;Peso;Preço\nAríete;+2;1.250;30\n"
XP_LIST = """\
Character,Date,XP
Zé Trovão,2026-03-12,9
Iara,2026-03-12,5
Zé Trovão,2026-03-19,8
Zé Trovão,2026-04-02,0
Iara,2026-04-02,7
"""
XP_GRID = """\ufeff\
Personagem;12/03/2026;19/03/2026;02/04/2026;Total
Zé Trovão;9;8;0;17
Iara;5;faltou;7;12
"""
XP_NO_YEAR = """\
Personagem;Jogador;S1 (03/09);S2 (10/09);S3 (24/09);Total
Bruma;Ana;5;4;12;21
Luís;Beto;5;faltou;7;12
Óscar;Carla;5;6;;11
""".replace("\n", "\r\n").encode("cp1252")
XP_NO_DATES = """\
Session,What happened,Bruma (Ana),Tico (Beto)
1,The toll gate,3,2
2,Bandits,5,4
Bonus,Good map,1,
"""
XP_BONUS = """\
Date,Character,XP,Why,Total
9/13/2026,Bruma,5,session,5
9/20/2026,Bruma,4,session,9
9/20/2026,Bruma,1,great roleplay,10
9/20/2026,Tico,7,session,27
"""
STRAY_QUOTES = """\
Name\tAttack\tNotes
Hunter's bow\t5\t"Old faithful
King's axe\t8\theavy
Quiver\t0\tholds 6" arrows
"""


def upload(content, name="table.csv"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(**tabs):
    """Each tab is its rows, or its cells by address. A pair is a value and its number format."""
    workbook, file = Workbook(), BytesIO()
    workbook.remove(workbook.active)
    for name, cells in tabs.items():
        sheet = workbook.create_sheet(name)
        if isinstance(cells, list):
            cells = {
                sheet.cell(y, x).coordinate: cell
                for y, row in enumerate(cells, 1)
                for x, cell in enumerate(row, 1)
                if cell != ""
            }
        for address, cell in cells.items():
            if isinstance(cell, tuple):
                sheet[address].value, sheet[address].number_format = cell
            else:
                sheet[address].value = cell
    workbook.save(file)
    return file.getvalue()


def ods(rows):
    """A pair is a number and how it is shown. A formula has no saved result."""

    def cell(value):
        if isinstance(value, tuple):
            number, shown = value
            return f'office:value-type="float" office:value="{number}"><text:p>{shown}</text:p'
        if isinstance(value, date):
            return f'office:value-type="date" office:date-value="{value}"'
        if not isinstance(value, str):
            return f'office:value-type="float" office:value="{value}"'
        if value.startswith("="):
            return f'table:formula="of:{value}"'
        return f'office:value-type="string" office:string-value="{value}"' if value else ""

    cells = ("".join(f"<table:table-cell {cell(c)}></table:table-cell>" for c in r) for r in rows)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f'<table:table {spaces} table:name="Armas">{body}</table:table>',
        }
    )
