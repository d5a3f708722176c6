"""The smallest dossier: a price limit, perhaps one more requirement, and two bids of which A is the cheaper."""

import re

from tests.case.rules.reviews import review

_CHINESE = {
    "询价文件": "# 询价文件\n报价截止时间为2026年6月15日。\n{background}\n"
    "## 一、实质性要求\n1. {basis}不得超过60万元。\n{asked}\n"
    "## 二、评审办法\n满足全部实质性要求且{basis}最低者成交。\n",
    "报价函_安岭": "# 报价函\n供应商：安岭制冷有限公司\n{price}\n{a}\n",
    "报价函_柏川": "# 报价函\n供应商：柏川冷链有限公司\n{basis}：58万元。\n{b}\n",
}
_ENGLISH = {
    "Request for quotation": "# Request for quotation\nQuotations are due by 15 June 2026.\n{background}\n"
    "## 1. Mandatory requirements\n1.1 The {basis} must not exceed £60,000.\n{asked}\n"
    "## 2. Award\nThe order goes to the compliant quotation with the lowest {basis}.\n",
    "Quotation Alder": "# Quotation\nSupplier: Alder Cooling Ltd\n{price}\n{a}\n",
    "Quotation Birch": "# Quotation\nSupplier: Birch Chillers Ltd\nOur {basis} is £58,000.\n{b}\n",
}


def two_bids(asked="", a="", b="", price="", basis="", background=""):
    if re.search("[一-鿿]", asked + price):
        files, number, end, usual, offer = _CHINESE, "2.", "。", "含税总价", "含税总价：50万元"
    else:
        files, number, end, usual, offer = _ENGLISH, "1.2", ".", "total price excluding VAT", "Our price is £50,000"
    said = {"asked": asked and f"{number} {asked}", "a": a, "b": b, "price": price or offer}
    said = {key: text if text[-1:] in "|" else text + end for key, text in said.items()}
    return review(
        {name: text.format(basis=basis or usual, background=background, **said) for name, text in files.items()}
    )


def table(*rows):
    rule = "|".join("---" for _ in rows[0].split("|"))
    return "\n" + "\n".join(f"|{row}|" for row in (rows[0], rule, *rows[1:]))
