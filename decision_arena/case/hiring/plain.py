"""One spelling for characters that have several, with every character left in its place."""

import unicodedata

from decision_arena.domain.text import fold

HAN = r"[\u3400-\u9fff\U00020000-\U0003134f]"


class _Table(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if 0x2E80 <= code <= 0x2FDF:
            twin = fold(character)
        elif character in "’‘ʼ":
            twin = "'"
        elif character.isspace() and character not in "\t\n":
            twin = " "
        else:
            twin = "".join(c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c))
        self[code] = twin if len(twin) == 1 else character
        return self[code]


_TABLE = _Table()


def plain(text: str) -> str:
    """Without full-width forms, look-alike radicals or accents: `，` is `,`, `⾼` is `高` and `é` is `e`."""
    return text if text.isascii() else text.translate(_TABLE)
