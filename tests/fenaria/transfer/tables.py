"""Tables as people save them."""

from datetime import date
from io import BytesIO
from itertools import groupby
from string import ascii_uppercase
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile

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


def upload(content, name="table.csv"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(**tabs):
    """Each tab is its rows, or its cells by address."""
    parts = {
        "_rels/.rels": '<Relationships><Relationship Id="r" Target="xl/workbook.xml" Type="'
        'http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>'
        "</Relationships>",
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
        "</styleSheet>",
    }
    sheets = links = ""
    for name, cells in tabs.items():
        sheets += f'<sheet name="{name}" r:id="{name}"/>'
        links += (
            f'<Relationship Id="{name}" Target="worksheets/{name}.xml" Type="http://schemas.'
            'openxmlformats.org/officeDocument/2006/relationships/worksheet"/>'
        )
        if isinstance(cells, list):
            cells = {
                f"{letter}{number}": cell
                for number, row in enumerate(cells, 1)
                for letter, cell in zip("ABCDEFGH", row, strict=False)
            }
        data = "".join(
            f'<row r="{number}">{"".join(_xlsx_cell(each, cells[each]) for each in row)}</row>'
            for number, row in groupby(cells, lambda address: address.lstrip(ascii_uppercase))
        )
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="r"><sheets>{sheets}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(parts)


def _xlsx_cell(address, cell):
    if isinstance(cell, date):
        return f'<c r="{address}" s="1"><v>{(cell - date(1899, 12, 30)).days}</v></c>'
    if isinstance(cell, str):
        return f'<c r="{address}" t="inlineStr"><is><t>{cell}</t></is></c>'
    return f'<c r="{address}"><v>{cell}</v></c>'


def ods(rows):
    def cell(value):
        if isinstance(value, str):
            return f'office:value-type="string" office:string-value="{value}"'
        return f'office:value-type="float" office:value="{value}"'

    cells = ("".join(f"<table:table-cell {cell(c)}></table:table-cell>" for c in r) for r in rows)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f'<table:table table:name="Armas">{body}</table:table>',
        }
    )
