"""Symbol fonts draw tick boxes and signs at the codes of ordinary letters: `R` in Wingdings 2 is ☑."""

import re
from functools import cache

PRIVATE_USE = 0xF000


def _table(codes: str, shapes: str) -> dict[int, str]:
    plain = dict(zip(map(ord, codes), shapes, strict=True))
    return plain | {PRIVATE_USE + code: shape for code, shape in plain.items()}


_TABLES = {
    "wingdings2": _table("OPQRSTUV\xa3\xa2\x97\x98\x99\x9a\x9e\xea0*5", "✗✓☒☑☒☒☒☒☐■•●○○◉★☐☐☐")
    | _table("jklmnopqrs", "①②③④⑤⑥⑦⑧⑨⑩"),
    "wingdings": _table(
        "\xfb\xfc\xfd\xfex\xa8opqr\xa7lmnuv\xa1\xa4\xa5\x9f\xab\xd8\xe0\xe8\xb2w()*", "✗✓☒☑☒☐☐☐☐☐▪●○■◆❖○◉◉•★➢→➔◇◆☎☎✉"
    )
    | _table("\x81\x82\x83\x84\x85\x86\x87\x88\x89\x8a", "①②③④⑤⑥⑦⑧⑨⑩"),
    "webdings": _table("acgr=<n", "✓☐■✗●■●"),
    "dingbats": _table("345678lnopqruH", "✓✔✕✖✗✘●■☐☐☐☐◆★"),
    # Unlike the others, Symbol is often given proper Unicode, so only its private codes are translated.
    "symbol": {
        PRIVATE_USE + code: shape
        for code, shape in (
            {code: chr(code) for code in range(0x20, 0x40)}
            | _table("\xa3\xb3\xb1\xb4\xb8\xb9\xbb\xb0\xb7\xd6\xae\xac\xa5\xa8\x7f\xf0\xe5", "≤≥±×÷≠≈°•√→←∞◆☐☐∑")
            | _table("abgdelmprstfwDFSW[]", "αβγδελμπρστφωΔΦΣΩ[]")
        ).items()
        if code < 0x100
    },
}


LIKELY = {
    code: shape
    for code, shape in _TABLES["wingdings"].items()
    if code > PRIVATE_USE and chr(code - PRIVATE_USE) not in "()*"
} | {PRIVATE_USE + ord(code): shape for code, shape in zip("QRST\xa3\xb7", "☒☑☒☒☐•", strict=True)}
"""For private codes whose font is renamed or not given: what they are in the fonts that Word offers first."""


@cache
def symbol_table(font: str) -> dict[int, str] | None:
    """For `str.translate`; None for an ordinary font."""
    name = re.sub(r"[^a-z0-9]", "", font.lower())
    if "wingdings3" in name or "segoe" in name or "opensymbol" in name:
        return None
    return next((table for family, table in _TABLES.items() if family in name), None)
