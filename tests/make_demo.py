"""Writes the two invented dossiers of `decision-arena demo`: `python tests/make_demo.py`. PDFs need LibreOffice."""

import subprocess
from pathlib import Path

import docx
import openpyxl
from docx.oxml.ns import qn

DEMO = Path(__file__).parents[1] / "decision_arena" / "demo"

# A title, then headings (#), paragraphs and tables.
CHINESE = {
    "询价文件.pdf": [
        "青禾中学图书馆自助借还设备询价文件",
        "# 一、项目概况",
        "图书馆现有借还台已使用九年，拟于秋季开学前更换为自助借还机6台，含安装和培训。",
        "报价截止时间为2026年6月15日10时。本项目不接受联合体报价。",
        "# 二、采购要求",
        "标有★的为实质性要求，任何一项不满足的，报价无效。",
        "★1. 含税总价不得超过30万元。",
        "★2. 交货期不超过45天。",
        "★3. 整机质保期不少于3年。",
        "★4. 屏幕尺寸不小于21英寸。",
        "5. 支持校园卡和二维码两种登录方式的优先。",
        "# 三、评审办法",
        "在满足全部实质性要求的供应商中，含税总价最低者成交。报价不含税的，按所注税率折算后比较。",
    ],
    "报价函_远帆智能.docx": [
        "报价函",
        "供应商：远帆智能设备有限公司",
        "我公司就自助借还机6台报价如下，对询价文件的全部条款无偏离。",
        [
            ["项目", "响应内容", "偏离情况"],
            ["含税总价", "246,000元", "无偏离"],
            ["交货期", "30天", "无偏离"],
            ["整机质保期", "24个月", "无偏离"],
            ["屏幕尺寸", "21.5英寸", "无偏离"],
        ],
    ],
    "报价单_墨泉科技.xlsx": [
        "报价单",
        "供应商：墨泉科技有限公司",
        [
            ["项目", "响应内容"],
            ["总价（不含税）", "252,000元"],
            ["增值税税率", "13%"],
            ["交货期", "40天"],
            ["整机质保期", "3年"],
            ["屏幕尺寸", "23.8英寸"],
        ],
    ],
    "报价函_知行信息.pdf": [
        "报价函",
        "供应商：知行信息技术有限公司",
        "含税总价：人民币贰拾柒万捌仟元整（27.8万元），含运输、安装和两次现场培训。",
        "交货期：合同签订后35天。",
        "整机质保期：48个月。",
        "屏幕尺寸：21.5英寸。",
        "设备支持校园卡和二维码两种登录方式。",
    ],
}
ENGLISH = {
    "Request for quotation.pdf": [
        "Alder Vale Library: request for quotation for self-service kiosks",
        "# 1. Background",
        "The library's issue desks are nine years old. It wishes to replace them with six self-service kiosks.",
        "Quotations are due by noon on 15 June 2026. Joint bids are not accepted.",
        "# 2. Requirements",
        "A quotation that misses any mandatory requirement will be rejected.",
        "2.1 The total price including VAT must not exceed £60,000.",
        "2.2 Delivery must be within 45 days of the order.",
        "2.3 The warranty must be at least 3 years.",
        "2.4 The screen size must be at least 21 inches.",
        "2.5 Contactless payment of fines is desirable.",
        "# 3. Award",
        "The order goes to the compliant quotation with the lowest total price including VAT.",
    ],
    "Quotation Farsail.docx": [
        "Quotation",
        "Supplier: Farsail Systems Ltd",
        "We are pleased to quote for six kiosks, and confirm that we comply with every requirement.",
        [
            ["Item", "Our offer", "Deviation"],
            ["Total price including VAT", "£47,400", "None"],
            ["Delivery", "30 days", "None"],
            ["Warranty", "24 months", "None"],
            ["Screen size", "21.5 inches", "None"],
        ],
    ],
    "Quotation Inkwell.xlsx": [
        "Quotation",
        "Supplier: Inkwell Technology Ltd",
        [
            ["Item", "Our offer"],
            ["Total price excluding VAT", "£46,500"],
            ["VAT rate", "20%"],
            ["Delivery", "40 days"],
            ["Warranty", "3 years"],
            ["Screen size", "23.8 inches"],
        ],
    ],
    "Quotation Wayland.pdf": [
        "Quotation",
        "Supplier: Wayland Digital Ltd",
        "Our total price including VAT is £53,900, with installation and two days of training.",
        "Delivery: 5 weeks from the order.",
        "Warranty: 48 months.",
        "Screen size: 21.5 inches.",
        "Every kiosk takes contactless payment of fines.",
    ],
}


def write_word(path, content):
    document = docx.Document()
    document.core_properties.author = ""
    document.styles["Normal"].element.get_or_add_rPr().get_or_add_rFonts().set(qn("w:eastAsia"), "宋体")
    document.add_heading(content[0], 1)
    for part in content[1:]:
        if isinstance(part, list):
            table = document.add_table(len(part), len(part[0]), "Table Grid")
            for row, texts in zip(table.rows, part, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif part.startswith("# "):
            document.add_heading(part[2:], 2)
        else:
            document.add_paragraph(part)
    document.save(path)


def write_sheet(path, content):
    book = openpyxl.Workbook()
    book.properties.creator = ""
    book.active.title = content[0]
    for part in content:
        for row in part if isinstance(part, list) else [[part]]:
            book.active.append(row)
    book.active.column_dimensions["A"].width = book.active.column_dimensions["B"].width = 30
    book.save(path)


def write_pdf(path, content):
    source = path.with_suffix(".docx")
    write_word(source, content)
    subprocess.run(["soffice", "--headless", "--convert-to", "pdf", "--outdir", path.parent, source], check=True)
    source.unlink()


if __name__ == "__main__":
    for lang, files in {"zh": CHINESE, "en": ENGLISH}.items():
        (DEMO / lang).mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            path = DEMO / lang / name
            {".docx": write_word, ".xlsx": write_sheet, ".pdf": write_pdf}[path.suffix](path, content)
