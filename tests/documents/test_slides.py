from tests.documents.builders import NAMESPACES, links, read, records, warnings, zipped


def shape(text, y=0, placeholder="", look=""):
    return (
        f'<p:sp><p:nvSpPr><p:nvPr>{placeholder}</p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="0" y="{y}"/></a:xfrm>'
        f"</p:spPr><p:txBody><a:p><a:r>{look}<a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>"
    )


def pptx(folder, *slides):
    """Each slide is its shapes and whether it is shown."""
    names = [f"s{at}" for at in range(len(slides), 0, -1)]
    ids = "".join(f'<p:sldId r:id="{name}"/>' for name in names)
    parts = {
        f"ppt/{name}.xml": f'<p:sld {NAMESPACES} show="{shown:d}"><p:cSld>'
        f"<p:spTree>{shapes}</p:spTree></p:cSld></p:sld>"
        for name, (shapes, shown) in zip(names, slides, strict=True)
    }
    parts["ppt/main.xml"] = (
        f'<p:presentation {NAMESPACES}><p:sldIdLst>{ids}</p:sldIdLst><p:sldSz cx="900" cy="900"/></p:presentation>'
    )
    parts["ppt/_rels/main.xml.rels"] = links({name: ("slide", f"{name}.xml") for name in names})
    parts["_rels/.rels"] = links({"main": ("officeDocument", "ppt/main.xml")})
    return zipped(folder / "pitch.pptx", parts)


def test_slides_are_read_title_first_then_downwards_without_what_is_hidden(tmp_path):
    white = '<a:rPr><a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill></a:rPr>'
    shapes = shape("Lower", 500) + shape("Upper", 100) + shape("Title", 800, '<p:ph type="title"/>')
    document = read(
        pptx(tmp_path, (shapes + shape("Off", 2000) + shape("White", look=white), True), (shape("Skipped"), False))
    )
    assert [(block.locator, block.text) for block in document.blocks] == [
        ("slide 1", text) for text in ("Title", "Upper", "Lower")
    ]
    assert "Hidden text at slide 1" in warnings(document)
    assert "Hidden slides were left out of the evidence: slide 2" in warnings(document)


def test_a_table_on_a_slide(tmp_path):
    def row(*cells):
        return (
            "<a:tr>"
            + "".join(f"<a:tc><a:txBody><a:p><a:r><a:t>{c}</a:t></a:r></a:p></a:txBody></a:tc>" for c in cells)
            + "</a:tr>"
        )

    rows = row("Plan", "Fee") + row("Gold", "90")
    table = f'<p:graphicFrame><a:tbl><a:tblPr firstRow="1"/>{rows}</a:tbl></p:graphicFrame>'
    assert records(read(pptx(tmp_path, (table, True)))) == [{"Plan": "Gold", "Fee": "90"}]
