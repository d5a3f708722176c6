"""Small office files, built for each test."""

import zipfile

import openpyxl
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from decision_arena.documents.reading import read_paths

SONG = "STSong-Light"
pdfmetrics.registerFont(UnicodeCIDFont(SONG))

RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMESPACES = (
    f'xmlns:w="{WORD}" xmlns:r="{RELATIONSHIPS}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"'
)


def read(path):
    [document] = read_paths([path]).documents
    return document


def texts(document):
    return [block.text for block in document.blocks if block.kind != "margin"]


def records(document):
    return [dict(zip(block.header, block.cells, strict=True)) for block in document.blocks if block.header]


def warnings(document):
    return " ".join(warning.en for warning in document.warnings)


def links(targets):
    """From each id to its kind and target."""
    items = (
        f'<Relationship Id="{id}" Type="{RELATIONSHIPS}/{kind}" Target="{to}"/>' for id, (kind, to) in targets.items()
    )
    return f"<Relationships>{''.join(items)}</Relationships>"


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def rewritten(path, *replacements):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode("utf-8") for name in archive.namelist()}
    for old, new in replacements:
        assert any(old in part for part in parts.values()), old
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(path, parts)


def docx(folder, body, **parts):
    files = {f"word/{kind}.xml": f"<w:{kind} {NAMESPACES}>{xml}</w:{kind}>" for kind, xml in parts.items()}
    files["word/document.xml"] = f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
    files["word/_rels/document.xml.rels"] = links({kind: (kind, f"{kind}.xml") for kind in parts})
    files["_rels/.rels"] = links({"main": ("officeDocument", "word/document.xml")})
    return zipped(folder / "bid.docx", files)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr>{''.join(each if each.startswith('<') else run(each) for each in runs)}</w:p>"


def workbook(folder, rows, change=None):
    book = openpyxl.Workbook()
    book.active.title = "报价"
    for row in rows:
        book.active.append(row)
    if change:
        change(book.active)
    book.save(folder / "quote.xlsx")
    return folder / "quote.xlsx"


def pdf(folder, *pages, **options):
    """Each page is a function that draws on a canvas."""
    canvas = Canvas(str(folder / "bid.pdf"), **options)
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return folder / "bid.pdf"


def write_lines(canvas, lines, x=72, y=740, font="Helvetica", size=10):
    canvas.setFont(font, size)
    for at, line in enumerate(lines):
        canvas.drawString(x, y - 1.4 * size * at, line)


def draw_table(canvas, rows, top=700, width=110, ruled=True, font=SONG):
    """A cell's lines are parted by `\\n`."""
    height = 34
    if ruled:
        canvas.grid(
            [72 + width * at for at in range(len(rows[0]) + 1)], [top - height * at for at in range(len(rows) + 1)]
        )
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            write_lines(canvas, cell.split("\n"), 77 + width * across, top - 13 - height * down, font)
