"""Documents from a few lines of text, through the real table reader. Every person here is invented."""

from hashlib import sha256
from itertools import groupby

from decision_arena.case.identities import find_identities
from decision_arena.case.masking import mask
from decision_arena.documents.content import Content
from decision_arena.documents.grid import Cell, Row
from decision_arena.documents.tables import add_table
from decision_arena.domain.document import Document


def document(file, *lines, **fields):
    """A line that is a list is a table's row, and one that starts with `# ` is a heading."""
    content = Content()
    for is_row, group in groupby(enumerate(lines, 1), key=lambda line: isinstance(line[1], list)):
        if is_row:
            add_table(content, [Row(f"line {n}", [Cell(text) for text in cells]) for n, cells in group])
        for n, line in () if is_row else group:
            content.add(f"line {n}", line.removeprefix("# "), "heading" if line.startswith("# ") else "paragraph")
    return Document(file=file, sha256=sha256(repr(lines).encode()).hexdigest(), blocks=content.blocks, **fields)


def texts(each):
    return [block.text for block in each.blocks]


def hidden(documents, lang="zh", names=(), typed=""):
    masked = mask(documents)
    identities = find_identities(masked, lang, names, typed)
    return identities, identities.hide_documents(masked)


def everything(documents):
    return "\n".join(each.model_dump_json() for each in documents)
