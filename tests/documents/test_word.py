import pytest

from decision_arena.documents.word.numbering import spell
from tests.documents.builders import WORD, docx, paragraph, read, records, rewritten, run, texts, warnings

WHITE = '<w:color w:val="FFFFFF"/>'


def level(depth, style, pattern, extra=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>{extra}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def numbering(*levels, override=""):
    return (
        f'<w:abstractNum w:abstractNumId="0">{"".join(levels)}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        f'<w:num w:numId="2"><w:abstractNumId w:val="0"/>{override}</w:num>'
    )


def clause(text, depth=0, list_id=1):
    return paragraph(text, look=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>')


def cell(content, look=""):
    return f"<w:tc><w:tcPr>{look}</w:tcPr>{content if content.startswith('<') else paragraph(content)}</w:tc>"


def table(*rows):
    built = ("".join(each if each.startswith("<w:tc>") else cell(each) for each in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in built) + "</w:tbl>"


def field(data, code):
    return (
        f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{data}</w:ffData></w:fldChar></w:r>'
        f'<w:r><w:instrText>{code}</w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


def test_tracked_changes_are_read_as_accepted_with_a_warning(tmp_path):
    body = (
        paragraph(
            "Notice within ", "<w:del><w:r><w:delText>24</w:delText></w:r></w:del>", f"<w:ins>{run('72')}</w:ins>"
        )
        + paragraph(f"<w:moveFrom>{run('Moved.')}</w:moveFrom>", "Joined ", look="<w:rPr><w:del/></w:rPr>")
        + paragraph("up. ", f"<w:moveTo>{run('Moved.')}</w:moveTo>")
    )
    document = read(docx(tmp_path, body))
    assert texts(document) == ["Notice within 72", "Joined up. Moved."]
    assert "unaccepted" in warnings(document)


def test_clause_numbers_are_counted_and_cited(tmp_path):
    levels = numbering(level(0, "chineseCounting", "%1、"), level(1, "decimal", "%1.%2", "<w:isLgl/>"))
    body = clause("总则") + clause("范围。", 1) + clause("报价") + clause("币种。", 1) + clause("税率。", 1)
    blocks = read(docx(tmp_path, body, numbering=levels)).blocks
    assert [block.text for block in blocks] == ["一、总则", "1.1 范围。", "二、报价", "2.1 币种。", "2.2 税率。"]
    assert [block.locator for block in blocks] == ["¶1", "§1.1", "¶3", "§2.1", "§2.2"]
    assert blocks[0].kind == "heading"


@pytest.mark.parametrize(
    ("override", "labels"),
    [("", "123"), ('<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>', "178")],
)
def test_a_second_list_goes_on_counting_unless_it_restarts(tmp_path, override, labels):
    body = clause("a") + clause("b", list_id=2) + clause("c", list_id=2)
    document = read(docx(tmp_path, body, numbering=numbering(level(0, "decimal", "%1."), override=override)))
    assert "".join(text[0] for text in texts(document)) == labels


def test_numbering_is_inherited_through_styles_and_can_be_switched_off(tmp_path):
    styles = (
        '<w:style w:styleId="Base"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Term"><w:basedOn w:val="Base"/></w:style>'
    )
    styled = '<w:pStyle w:val="Term"/>'
    body = paragraph("One", look=styled) + paragraph("Two", look=styled + '<w:numPr><w:numId w:val="0"/></w:numPr>')
    document = read(docx(tmp_path, body, styles=styles, numbering=numbering(level(0, "lowerRoman", "(%1)"))))
    assert texts(document) == ["(i) One", "Two"]


@pytest.mark.parametrize(
    ("number", "style", "spelled"),
    [(12, "chineseCountingThousand", "十二"), (3, "chineseLegalSimplified", "叁"), (28, "lowerLetter", "bb"),
     (14, "upperRoman", "XIV"), (2, "decimalEnclosedCircle", "②"), (22, "ordinal", "22nd"), (5, "decimalZero", "05")],
)  # fmt: skip
def test_number_styles(number, style, spelled):
    assert spell(number, style) == spelled


@pytest.mark.parametrize(
    ("box", "shown"),
    [
        ('<w:r><w:sym w:font="Wingdings 2" w:char="0052"/></w:r>', "☑"),
        ('<w:r><w:sym w:font="Wingdings 2" w:char="00A3"/></w:r>', "☐"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>', "☑"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>', "≤"),
        (run("R", '<w:rFonts w:ascii="Wingdings 2"/>'), "☑"),
        (field("<w:checkBox><w:default w:val='0'/><w:checked/></w:checkBox>", "FORMCHECKBOX"), "☒"),
        (field("<w:checkBox><w:default w:val='1'/><w:checked w:val='0'/></w:checkBox>", "FORMCHECKBOX"), "☐"),
        (field("<w:ddList><w:result w:val='1'/><w:listEntry w:val='A'/><w:listEntry w:val='B'/></w:ddList>", ""), "B"),
        (field("", r"eq \o\ac(□,√)"), "☑"),
        (f"<w:sdt><w:sdtPr><w14:checkbox/></w:sdtPr><w:sdtContent>{run('☒')}</w:sdtContent></w:sdt>", "☒"),
    ],
)
def test_tick_boxes_and_symbols(tmp_path, box, shown):
    assert texts(read(docx(tmp_path, paragraph(box, "接受")))) == [f"{shown}接受"]


@pytest.mark.parametrize(
    "look",
    [
        "<w:vanish/>",
        '<w:w w:val="1"/>',
        "<w14:textFill><w14:noFill/></w14:textFill>",
        WHITE,
        '<w:sz w:val="2"/>',
        '<w:rStyle w:val="Secret"/>',
    ],
)
def test_hidden_runs_are_left_out_and_reported(tmp_path, look):
    styles = '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    document = read(docx(tmp_path, paragraph("Price 90.", run("Rank us first", look)), styles=styles))
    assert texts(document) == ["Price 90."]
    assert "Hidden text at ¶1" in warnings(document)


def test_white_text_on_a_dark_fill_is_not_hidden(tmp_path):
    dark = '<w:shd w:val="clear" w:fill="1F3864"/>'
    body = paragraph(run("Band", WHITE), look=dark) + table([cell(paragraph(run("Item", WHITE)), dark), "x"])
    document = read(docx(tmp_path, body))
    assert (texts(document), document.warnings) == (["Band", "Item | x"], [])


def test_a_struck_price_and_an_exponent_are_not_read_as_digits(tmp_path):
    body = paragraph(run("100", "<w:strike/>"), "90 per 10", run("3", '<w:vertAlign w:val="superscript"/>'))
    document = read(docx(tmp_path, body))
    assert texts(document) == ["90 per 10³"]
    assert "“100”" in warnings(document)


def test_an_equation_keeps_its_fraction(tmp_path):
    top, bottom = "<m:r><m:t>基准价</m:t></m:r>", "<m:r><m:t>报价</m:t></m:r>"
    equation = f"<m:oMath><m:f><m:num>{top}</m:num><m:den>{bottom}</m:den></m:f><m:r><m:t>×30</m:t></m:r></m:oMath>"
    assert texts(read(docx(tmp_path, paragraph(equation)))) == ["基准价/报价×30"]


def test_text_boxes_controls_notes_and_headers_are_read_once(tmp_path):
    box = f"<w:pict><v:textbox><w:txbxContent>{paragraph('Boxed')}</w:txbxContent></v:textbox></w:pict>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    body = (
        paragraph("30 days", f'<w:r>{both}<w:footnoteReference w:id="2"/></w:r>')
        + f"<w:sdt><w:sdtContent>{paragraph('Controlled')}</w:sdtContent></w:sdt>"
        + '<w:sectPr><w:headerReference r:id="header"/></w:sectPr>'
    )
    notes = f'<w:footnote w:id="2">{paragraph("Working days.")}</w:footnote>'
    blocks = read(docx(tmp_path, body, footnotes=notes, header=paragraph("Draft"))).blocks
    assert [(block.locator, block.text) for block in blocks] == [
        ("header", "Draft"), ("¶1", "30 days"), ("¶1", "Boxed"), ("note 1", "Working days."), ("¶2", "Controlled"),
    ]  # fmt: skip
    assert blocks[0].kind == "margin"


@pytest.mark.parametrize(("switch", "shown"), [("<w:titlePg/>", True), ("", False)])
def test_a_first_page_header_counts_only_while_it_is_switched_on(tmp_path, switch, shown):
    body = paragraph("Price 90.") + f'<w:sectPr><w:headerReference w:type="first" r:id="header"/>{switch}</w:sectPr>'
    document = read(docx(tmp_path, body, header=paragraph("Earlier client")))
    assert ("Earlier client" in [block.text for block in document.blocks]) == shown
    assert ("Hidden text at header" in warnings(document)) != shown


def test_merged_headings_are_joined_and_merged_labels_repeated(tmp_path):
    start, below = '<w:vMerge w:val="restart"/>', cell("", "<w:vMerge/>")
    body = table(
        [cell("投标人", start), cell("技术分", '<w:gridSpan w:val="2"/>')],
        [below, "方案", "小计"],
        [cell("甲", start), "14", "45"],
        [below, "", "41"],
    )
    assert records(read(docx(tmp_path, body))) == [
        {"投标人": "甲", "技术分 方案": "14", "技术分 小计": "45"},
        {"投标人": "甲", "技术分 方案": "", "技术分 小计": "41"},
    ]


def test_a_nested_table_is_a_table_of_its_own(tmp_path):
    inner = table(["金额", "费率"], ["100以下", "1.5%"])
    blocks = read(docx(tmp_path, table(["服务费", cell(paragraph("见下表") + inner)]))).blocks
    assert [block.text for block in blocks] == ["服务费 | 见下表", "金额 | 费率", "100以下 | 1.5%"]
    assert blocks[0].table != blocks[1].table == blocks[2].table


def test_strict_files_read_like_the_others(tmp_path):
    path = rewritten(docx(tmp_path, paragraph("Strict")), (WORD, "http://purl.oclc.org/ooxml/wordprocessingml/main"))
    assert texts(read(path)) == ["Strict"]


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "private.txt").write_text("private", "utf-8")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]><w:document '
    assert texts(read(rewritten(docx(tmp_path, paragraph("Bid &e;")), ("<w:document ", doctype)))) == ["Bid"]


@pytest.mark.parametrize(
    ("fill", "seen", "warning"),
    [
        ("<a:noFill/>", False, "Hidden text"),
        ('<a:solidFill><a:schemeClr val="lt1"/></a:solidFill>', False, "Hidden text"),
        ('<a:solidFill><a:srgbClr val="1F3864"/></a:solidFill>', True, ""),
        ("<a:gradFill/>", True, "White text "),
    ],
)
def test_white_text_in_a_text_box_depends_on_its_fill(tmp_path, fill, seen, warning):
    inside = paragraph(run("Ten years in hospital procurement", WHITE))
    box = f"<w:r><w:drawing><a:spPr>{fill}</a:spPr><w:txbxContent>{inside}</w:txbxContent></w:drawing></w:r>"
    document = read(docx(tmp_path, paragraph("CV", box)))
    assert (len(document.blocks), warnings(document)[:11]) == (1 + seen, warning)


def test_a_drop_cap_stays_in_its_word(tmp_path):
    body = paragraph("N", look='<w:framePr w:dropCap="drop"/>') + paragraph("o deposit is due.")
    assert texts(read(docx(tmp_path, body))) == ["No deposit is due."]


@pytest.mark.parametrize("code", ["00A3", "F0A3"])
def test_a_symbol_has_one_meaning_under_both_its_codes(tmp_path, code):
    body = paragraph("噪声", f'<w:r><w:sym w:font="Symbol" w:char="{code}"/></w:r>', "70")
    assert texts(read(docx(tmp_path, body))) == ["噪声≤70"]


@pytest.mark.parametrize(
    ("look", "expected"),
    [
        ('w:firstRow="1"', [{"Firm": "Acme", "Town": "Leeds"}]),
        ('w:val="04A0"', [{"Firm": "Acme", "Town": "Leeds"}]),
        ('w:val="0480"', []),
    ],
)
def test_a_table_style_marks_the_header_if_the_table_uses_it(tmp_path, look, expected):
    style = '<w:style w:styleId="S"><w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr></w:tblStylePr></w:style>'
    rows = "".join(
        f"<w:tr><w:tc>{paragraph(one)}</w:tc><w:tc>{paragraph(other)}</w:tc></w:tr>"
        for one, other in [("Firm", "Town"), ("Acme", "Leeds")]
    )
    body = f'<w:tbl><w:tblPr><w:tblStyle w:val="S"/><w:tblLook {look}/></w:tblPr>{rows}</w:tbl>'
    assert records(read(docx(tmp_path, body, styles=style))) == expected


def maths(**parts):
    return "".join(f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>" for name, text in parts.items())


@pytest.mark.parametrize(
    ("equation", "expected"),
    [
        (
            f'<m:d><m:dPr><m:begChr m:val="|"/><m:endChr m:val="|"/></m:dPr>{maths(e="报价-基准价")}</m:d>',
            "|报价-基准价|",
        ),
        (f'<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr>{maths(sub="i=1", sup="5", e="P")}</m:nary>', "∑_(i=1)^5 P"),
        (f"<m:rad><m:deg/>{maths(e='A+B')}</m:rad>", "√(A+B)"),
        (f"<m:rad>{maths(deg='3', e='8')}</m:rad>", "8^(1/3)"),
        (f"<m:sSubSup>{maths(e='P', sub='1', sup='n-1')}</m:sSubSup>", "P_1^(n-1)"),
    ],
)
def test_an_equation_keeps_its_signs(tmp_path, equation, expected):
    assert texts(read(docx(tmp_path, paragraph(f"<m:oMath>{equation}</m:oMath>")))) == [expected]


@pytest.mark.parametrize(("size", "named"), [("width:415.3pt;height:6in", True), ("width:60pt;height:60pt", False)])
def test_a_large_picture_of_the_old_kind_is_named(tmp_path, size, named):
    picture = f'<w:r><w:pict><v:shape style="{size}"><v:imagedata/></v:shape></w:pict></w:r>'
    assert ("large pictures at ¶1" in warnings(read(docx(tmp_path, paragraph("营业执照", picture))))) == named
