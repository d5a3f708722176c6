"""The text of one paragraph as Word shows it once its changes are accepted."""

from dataclasses import dataclass, field

from decision_arena.documents.ooxml import Element, is_on, local_name
from decision_arena.documents.prose import FAINT, SUPERSCRIPT, TINY, WHITE, colour_of, contrast
from decision_arena.documents.symbols import PRIVATE_USE, symbol_table
from decision_arena.documents.word.equations import formula_text
from decision_arena.documents.word.styles import (
    VAL,
    Colour,
    Properties,
    Styles,
    W,
    is_set,
    properties,
    setting,
    shade,
    value_at,
)

REMOVED = (f"{W}del", f"{W}moveFrom")
_SKIPPED = {*REMOVED, f"{W}pPr", f"{W}rPr", f"{W}sdtPr", f"{W}sdtEndPr", f"{W}rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HIGHLIGHTS = {"black": (0, 0, 0), "white": (255, 255, 255), "yellow": (255, 255, 0)}
_OTHER_HIGHLIGHT = (1, 128, 128)
_NARROWEST_PERCENT = 10
_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"


@dataclass
class Line:
    text: str = ""
    label: str = ""
    """The automatic number, which is all that a cell of a 序号 column holds."""
    hidden: str = ""
    struck: str = ""
    pale: str = ""
    """White text whose background is not known. It is in `text` too."""
    plain: bool = False
    """Some of the text is not bold."""
    size: float = 0
    drawings: list[Element] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)


def shown_branch(choice: Element) -> Element:
    """`mc:AlternateContent` holds the same thing twice, for new and for old programs."""
    return choice[0] if len(choice) else choice


class Runs:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        # For each open field, whether its code, not yet its result, is being read. A field can span paragraphs.
        self._fields: list[bool] = []

    def read(self, paragraph: Element, inherited: Properties, background: Colour | None) -> Line:
        """`background` is None where it is not known, as over a picture."""
        line = Line()
        self._walk(paragraph, inherited, background, line)
        self._fields = [False] * len(self._fields)
        return line

    def _walk(self, parent: Element, inherited: Properties, background: Colour | None, line: Line) -> None:
        for child in parent:
            if child.tag == f"{W}r":
                self._run(child, inherited, background, line)
            elif child.tag in _SKIPPED:
                continue
            elif (name := local_name(child)) == "oMath":
                line.text += formula_text(child)
            elif name == "sdt" and (box := child.find(f"{W}sdtPr/{{*}}checkbox")) is not None:
                self._tick_box(child, box, inherited, background, line)
            else:
                self._walk(shown_branch(child) if name == "AlternateContent" else child, inherited, background, line)

    def _tick_box(
        self, control: Element, box: Element, inherited: Properties, background: Colour | None, line: Line
    ) -> None:
        start = len(line.text)
        self._walk(control, inherited, background, line)
        if line.text[start:].strip() not in ("☐", "☑", "☒", "□", "■", "✓", "✔", "√") and len(line.text) - start == 1:
            ticked = any(is_on(value) for state in box.iterfind("{*}checked") for value in state.attrib.values())
            line.text = line.text[:start] + ("☒" if ticked else "☐")

    def _run(self, run: Element, inherited: Properties, background: Colour | None, line: Line) -> None:
        own = properties(run.find(f"{W}rPr"))
        look = inherited | self._styles[setting(own, "rStyle")].run | own
        vanished = is_set(setting(look, "vanish"))
        text = "".join([self._piece(child, look, Line() if vanished else line) for child in run])
        size = _points(setting(look, "sz"))
        if not text.strip():
            line.text += "" if vanished else text
        elif vanished or size < TINY or _leaves_no_mark(look) or _blends_in(look, background):
            line.hidden += text
        elif is_set(setting(look, "strike")) or is_set(setting(look, "dstrike")):
            line.struck += text
        else:
            line.text += text.translate(SUPERSCRIPT) if setting(look, "vertAlign") == "superscript" else text
            if background is None and _blends_in(look, WHITE):
                line.pale += text
            line.plain = line.plain or not is_set(setting(look, "b"))
            line.size = min(line.size or size, size)

    def _piece(self, child: Element, look: Properties, line: Line) -> str:
        name = local_name(child)
        if name == "fldChar":
            return self._field(child)
        if name == "instrText":
            return _boxed_tick(child.text or "")
        if name == "rPr" or any(self._fields):
            return ""
        if name == "t":
            return _in_font(child.text or "", look)
        if name == "sym":
            return _symbol(int(child.get(f"{W}char", "20"), 16), child.get(f"{W}font", ""))
        if name == "ruby":
            return "".join(text.text or "" for text in child.iterfind(f"{W}rubyBase/{W}r/{W}t"))
        if name in ("footnoteReference", "endnoteReference"):
            line.notes.append((name.removesuffix("Reference"), child.get(f"{W}id")))
        elif name in ("drawing", "pict", "object", "AlternateContent"):
            line.drawings.append(shown_branch(child) if name == "AlternateContent" else child)
        return _CHARACTERS.get(name, "")

    def _field(self, mark: Element) -> str:
        kind = mark.get(f"{W}fldCharType")
        if kind == "begin":
            self._fields.append(True)
            return _form_value(mark)
        if self._fields:
            self._fields[-1:] = [False] if kind == "separate" else []
        return ""


def _form_value(mark: Element) -> str:
    """The tick boxes and drop-down lists of older forms keep their state in the field, and have no text."""
    if (box := mark.find(f"{W}ffData/{W}checkBox")) is not None:
        state = value_at(box, "checked")
        return "☒" if is_set(value_at(box, "default") if state is None else state) else "☐"
    if (choices := mark.find(f"{W}ffData/{W}ddList")) is not None:
        entries = [entry.get(VAL, "") for entry in choices.iterfind(f"{W}listEntry")]
        chosen = int(value_at(choices, "result") or value_at(choices, "default") or 0)
        return "".join(entries[chosen : chosen + 1])
    return ""


def _boxed_tick(code: str) -> str:
    """Chinese Word ticks a box with 带圈字符, an equation field that overprints □ and √."""
    return "☑" if "√" in code else ""


def _symbol(code: int, font: str) -> str:
    """Word writes a symbol font's code as `00A3` or as `F0A3`."""
    table = symbol_table(font)
    return chr(code | PRIVATE_USE if code < 0x100 else code).translate(table) if table else chr(code)


def _in_font(text: str, look: Properties) -> str:
    fonts = look.get(f"{W}rFonts")
    table = None if fonts is None else symbol_table(fonts.get(f"{W}ascii") or fonts.get(f"{W}hAnsi") or "")
    return text.translate(table) if table else text


def _points(size: str | None) -> float:
    if not size:
        return 10
    return float(size.removesuffix("pt")) if size.endswith("pt") else float(size) / 2


def _leaves_no_mark(look: Properties) -> bool:
    """Squeezed to a sliver, or given no fill by a text effect."""
    if int((setting(look, "w") or "100").rstrip("%")) <= _NARROWEST_PERCENT:
        return True
    fill, outline = look.get(f"{_W14}textFill"), look.get(f"{_W14}textOutline")
    if fill is None or (outline is not None and outline.find(f"{_W14}solidFill") is not None):
        return False
    # Word's `alpha` is transparency, in thousandths of a per cent.
    clear = any(int(alpha.get(f"{_W14}val", 0)) >= 90_000 for alpha in fill.iterfind(f"{_W14}solidFill/*/{_W14}alpha"))
    return clear or fill.find(f"{_W14}noFill") is not None


def _blends_in(look: Properties, background: Colour | None) -> bool:
    colour = colour_of(setting(look, "color"))
    if colour is None:
        return False
    highlight = setting(look, "highlight")
    if highlight and highlight != "none":
        background = _HIGHLIGHTS.get(highlight, _OTHER_HIGHLIGHT)
    else:
        background = shade(look.get(f"{W}shd")) or background
    return background is not None and contrast(colour, background) < FAINT
