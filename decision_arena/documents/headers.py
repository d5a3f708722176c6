"""Tells a row of column headings from a row of data, by emphasis, by type and last by wording."""

import re
from collections.abc import Sequence
from itertools import pairwise

from decision_arena.documents.grid import Cell, Row
from decision_arena.documents.prose import width_of

LOOKAHEAD = 12
DEEPEST = 3

_VALUE = re.compile(r"(?:[A-Z]{3}|人民币)?[\W_]{0,4}\d[\d\W]*(?:[^\W\d]{1,8}\W?|年[\d月日 :：]+)?")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:年度?|[/-]\d\d)?")
_UNIT = re.compile(r"[(（][^()（）]*[)）]")
_BARE_UNIT = re.compile(r"[-–—%$£€¥￥]|[万千亿]?元|[分天年月台套个吨米]|[A-Z]{3}|kg|mm|pcs|days|months|years")
_MEASURED = re.compile(r"[(（](?:[万千亿]?元|%|分|天|[A-Z]{3}|[$£€])[)）]$")
_COLUMN_WORD = re.compile(
    r"""(?:序号|编号|条款号|项目|名称|品名|内容|要求|说明|备注|规格|型号|参数|指标|数值|数量|单位|单价|总价|报价|金额|标准|分值|得分
    |权重|因素|响应|情况|结果|类别|类型|时间|日期|规定|描述|承诺|条款|事项|偏离|职务|岗位|[税费比]率|[年月]费|费用|总分
    |条目|约定|做法|环节|阶段|时限|地点|材料|措施|职责|意见|依据
    |\b(?:no|ref|id|item|name|description|details?|requirement|response|answer|question|criterion|criteria|value|qty
    |quantity|unit|price|amount|cost|rate|score|weight|weighting|note|comment|remark|status|result|date|type|category
    |parameter|specification|metric|measure|field|term)s?\.?|\#)$""",
    re.VERBOSE | re.IGNORECASE,
)
_MONTH = r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\b"
_FIGURE = re.compile(rf"\d[\d,.]*|{_MONTH}")
_YES_OR_NO = re.compile(
    r"(?:Yes|No|None|Pass(?:ed)?|Fail(?:ed)?|[是否有无]|[不未]?(?:通过|支持|满足|符合|合格))(?:$|[,，;；(（])"
)
_ANSWER = re.compile(rf"{_YES_OR_NO.pattern}|[$£€¥￥]\d|\d[\d,.]*(?:%| [a-z]+)(?:$|[,;]| \()")
TOTAL = re.compile(r"合\s*计|总\s*计|价税合计|小\s*计|(sub|grand )?total\b", re.IGNORECASE)


def is_value(text: str) -> bool:
    return len(text) <= 40 and _VALUE.fullmatch(text) is not None


def _is_column_word(text: str) -> bool:
    if _MEASURED.search(text):
        return True
    bare = re.sub(r"(?<=[^\x00-\x7f]) ", "", _UNIT.sub("", text)).strip()
    return width_of(bare) <= 24 and _COLUMN_WORD.search(bare) is not None


def _are_labels(cells: list[Cell]) -> bool:
    periods = sum(_PERIOD.fullmatch(cell.text) is not None for cell in cells)
    values = [cell for cell in cells if is_value(cell.text) and not (periods > 1 and _PERIOD.fullmatch(cell.text))]
    # 项目：叉车 | 单位：元 is a line of particulars above a table.
    particulars = sum(re.search(r"：|: ", _UNIT.sub("", cell.text)) is not None for cell in cells)
    if values or 2 * particulars >= max(1, len(cells)):
        return False
    return all(width_of(cell.text) <= 80 and not cell.text.endswith((":", "：", "。")) for cell in cells)


def _is_strong(row: Row) -> bool:
    return all(cell.strong for cell in row.filled())


def _repeats_a_pair(cells: list[Cell]) -> bool:
    texts = [cell.text for cell in cells]
    return len(texts) >= 4 and texts == texts[:2] * (len(texts) // 2)


def is_surely_header(rows: Sequence[Row]) -> bool:
    """Whether the first row shows that it is a header, by more than coming first."""
    first, below = rows[0], rows[1:LOOKAHEAD]
    cells = first.filled()
    if len(cells) < 2 or not below or TOTAL.match(cells[0].text):
        return False
    if _is_strong(first) and not all(map(_is_strong, below)):
        return 2 * sum(is_value(cell.text) for cell in cells) < len(cells) or _are_labels(cells)
    # In label | value | label | value, the odd cells may well be column words. The even ones never are.
    named = [_is_column_word(cell.text) for cell in cells]
    return _are_labels(cells) and any(named[1::2]) and 2 * sum(named) >= len(cells)


def late_header(rows: Sequence[Row]) -> int:
    """Where the headings are, if particulars such as 项目名称 | 叉车采购 stand directly above them. Otherwise 0."""
    if not rows or rows[0].declared_header or is_surely_header(rows[:LOOKAHEAD]):
        return 0
    for at in range(max(1, header_depth(rows[:LOOKAHEAD])), min(len(rows) - 1, LOOKAHEAD)):
        cells = [cell for cell in rows[at].filled() if cell not in rows[at - 1].cells]
        named = [_is_column_word(cell.text) for cell in cells]
        figures_below = any(is_value(cell.text) for cell in rows[at + 1].cells)
        if len(cells) > 2 and 3 * sum(named) >= 2 * len(cells) and _are_labels(cells) and figures_below:
            return at
    return 0


def is_header(rows: Sequence[Row]) -> bool:
    first, below = rows[0], rows[1:LOOKAHEAD]
    cells = first.filled()
    if _repeats_a_pair(cells):
        return False
    if first.declared_header or is_surely_header(rows):
        return True
    if len(cells) < 2 or not below or not _are_labels(cells) or (cells[0].strong and not cells[1].strong):
        return False
    columns = list(dict.fromkeys(first.cells))
    if 2 * len(cells) < max(len(row.filled()) for row in below) and len(columns) == len(first.cells):
        return False
    numeric = [_holds_values(below, first.cells.index(cell)) for cell in columns]
    if len(columns) == 2:
        return numeric[0] or _is_column_word(cells[1].text) or _holds_like_numbers(below)
    if len(columns) % 2 == 0 and len(columns) <= 6 and not any(map(_has_adjacent_values, below)):
        is_named = any(_is_column_word(cell.text) or cell.text.endswith(("?", "？")) for cell in cells[1::2])
        return any(numeric[::2]) or is_named or cells[0] is not columns[0] or _runs_down(first, below)
    return any(numeric) or all(len(set(row.cells)) == len(columns) for row in below[:2])


def _runs_down(first: Row, below: Sequence[Row]) -> bool:
    """Like stands under like, or an answer where a form would have a label. A form's rows have nothing in common."""
    full = [row for row in below if len(set(row.cells)) == len(first.cells)]
    for at, top in enumerate(first.cells):
        texts = [row.cells[at].text for row in full if row.cells[at].text.strip("-–—/")]
        shapes = {_shape(text) for text in texts}
        if at % 2 == 0:
            if at and (len(set(texts)) < len(texts) or any(_ANSWER.match(text) for text in texts)):
                return True
        elif len(texts) == len(full) > 1 and len(shapes) == 1 and _shape(top.text) not in shapes:
            return True
    return False


def _shape(text: str) -> str:
    return "yes" if _YES_OR_NO.match(text) else _FIGURE.sub("0", text)


def _has_adjacent_values(row: Row) -> bool:
    """Which label | value | label | value never has."""
    return any(is_value(one.text) and is_value(other.text) for one, other in pairwise(dict.fromkeys(row.cells)))


def _holds_values(rows: Sequence[Row], column: int) -> bool:
    texts = [row.cells[column].text for row in rows if row.cells[column].text]
    return 2 * sum(map(is_value, texts)) > len(texts)


def _holds_like_numbers(rows: Sequence[Row]) -> bool:
    """As one measure does. A price over a number of days is a list of labels and values."""
    texts = [row.cells[-1].text for row in rows]
    lengths = [len(text.partition(".")[0]) for text in texts]
    return (
        len(rows) > 1 and max(lengths) - min(lengths) < 3 and all(re.fullmatch(r"\W?[\d,.]+%?", each) for each in texts)
    )


def header_depth(rows: Sequence[Row]) -> int:
    """How many of the first rows are headings: a merged heading has its parts in the row below."""
    if not is_header(rows) and not (len(rows) > 2 and _subdivides(rows[0], rows[1]) and is_header(rows[1:LOOKAHEAD])):
        return 0
    depth = 1
    while depth < min(DEEPEST, len(rows) - 1) and (
        rows[depth].declared_header
        or (_subdivides(rows[depth - 1], rows[depth]) and (depth == 1 or _starts_blank(rows[depth - 1], rows[depth])))
    ):
        depth += 1
    return depth


def _starts_blank(upper: Row, lower: Row) -> bool:
    return not lower.cells[0].text or lower.cells[0] is upper.cells[0]


def _subdivides(upper: Row, lower: Row) -> bool:
    own = [cell for cell in lower.filled() if cell not in upper.cells]
    if not own or not (_are_labels(own) or (_is_strong(lower) and lower.cells[0] is upper.cells[0])):
        return False
    if all(_UNIT.fullmatch(cell.text) or _BARE_UNIT.fullmatch(cell.text) for cell in own):
        return True
    top, bottom = upper.cells, lower.cells
    pairs = [
        at for at in range(1, len(top)) if bottom[at] is not bottom[at - 1] and bottom[at].text and top[at - 1].text
    ]
    starts_blank = _starts_blank(upper, lower) or not top[0].text
    if any(top[at] is top[at - 1] for at in pairs):
        return starts_blank or (_is_strong(upper) and _is_strong(lower)) or _are_groups(upper, lower)
    # CSV keeps no merges: a group heading is followed by blanks, and an ordinary heading stands over one.
    return (starts_blank or _are_groups(upper, lower)) and any(not top[at].text and bottom[at - 1].text for at in pairs)


def _are_groups(upper: Row, lower: Row) -> bool:
    """Short names over a full row of column words. 项目名称 | 叉车采购 is a label and its value, not two names."""
    names, columns = upper.texts(), lower.texts()
    return (
        all(columns)
        and 2 * sum(map(_is_column_word, columns)) >= len(columns)
        and not any(one and other and one != other and not _is_column_word(other) for one, other in pairwise(names))
        and not any(re.search(r"[:：\d]", name) for name in names)
    )


def headings(rows: Sequence[Row]) -> list[str]:
    """Each column's headings from top to bottom, as in `技术分（满分50） 小计`."""
    levels = [row.texts() for row in rows]
    for upper, lower, row in zip(levels, levels[1:], rows, strict=False):
        unmerged = len(set(row.cells)) == len(row.cells)
        for at in range(1, len(upper)):
            if unmerged and not upper[at] and lower[at] and lower[at - 1]:
                upper[at] = upper[at - 1]
    return [
        " ".join(dict.fromkeys(text for text in column if text.strip("-–—"))) for column in zip(*levels, strict=True)
    ]
