"""Small model-written dossiers, typed as Markdown and read by the product's own reader."""

import re
import tempfile
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from decision_arena.case.evaluation import evaluate
from decision_arena.case.rules.extract import extract_case
from decision_arena.documents.files import read_file
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import CaseFile
from decision_arena.domain.evaluation import Evaluation
from decision_arena.wording import language_of

TODAY = date(2026, 6, 20)

ENGLISH = {
    "Request for quotation": """# Request for quotation: cold rooms
Quotations are due by 15 June 2026.
## 1. Mandatory requirements
1.1 The total price excluding VAT must not exceed £60,000.
1.2 Delivery must be within 45 days of the order.
1.3 The warranty must be at least 3 years.
1.4 The supplier must hold ISO 9001 certification.
## 2. Award
The order goes to the compliant quotation with the lowest total price.
""",
    "Quotation Alder": """# Quotation
Supplier: Alder Cooling Ltd
Our total price is £50,000 excluding VAT.
Delivery: 40 days.
Warranty: 3 years.
We hold ISO 9001 certification.
""",
    "Quotation Birch": """# Quotation
Supplier: Birch Chillers Ltd
Our total price is £53,000 excluding VAT.
Delivery: 30 days.
Warranty: 48 months.
We hold ISO 9001 certification.
""",
    "Quotation Cedar": """# Quotation
Supplier: Cedar Frost Ltd
Our total price is £47,000 excluding VAT.
Delivery: 35 days.
Warranty: 24 months.
We hold ISO 9001 certification.
""",
}
CHINESE = {
    "询价文件": """# 冷库设备询价文件
报价截止时间为2026年6月15日。
## 一、实质性要求
1. 含税总价不得超过60万元。
2. 交货期不超过45天。
3. 质保期不少于3年。
4. 供应商须具有ISO 9001认证证书。
## 二、评审办法
满足全部实质性要求且含税总价最低者成交。
""",
    "报价函_安岭": """# 报价函
供应商：安岭制冷有限公司
含税总价：500,000元。
交货期：40天。
质保期：3年。
我公司具有ISO 9001认证证书。
""",
    "报价函_柏川": """# 报价函
供应商：柏川冷链有限公司
含税总价：53万元。
交货期：30天。
质保期：48个月。
我公司具有ISO 9001认证证书。
""",
    "报价函_苍松": """# 报价函
供应商：苍松机电有限公司
含税总价：47万元。
交货期：35天。
质保期：24个月。
我公司具有ISO 9001认证证书。
""",
}
_LETTERS = {"Alder": "A", "Birch": "B", "Cedar": "C", "Damson": "D", "安岭": "A", "柏川": "B", "苍松": "C", "东篱": "D"}


@dataclass(frozen=True)
class Review:
    case: CaseFile
    evaluation: Evaluation

    @property
    def outcome(self):
        """The winner's letter or the verdict, then who is out. Unedited, both dossiers give `A -C`."""
        out = sorted(self._letter(o.id) for o in self.case.options if self.evaluation.status_of(o.id) == "disqualified")
        choice = self.evaluation.choice
        return " -".join([self._letter(choice) if choice else self.evaluation.verdict, *out])

    def _letter(self, option):
        name = self.case.name_of(option)
        return next((letter for word, letter in _LETTERS.items() if word in name), name)


@cache
def document(name, text):
    """Each line is a paragraph, except the rows of a table."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "typed.md")
        path.write_text(text.replace("\n", "\n\n").replace("|\n\n|", "|\n|"), "utf-8")
        return read_file(path, f"{name}.md")


def review(files, topic="Which?", constraints=()):
    documents = [document(name, text) for name, text in files.items()]
    brief = Brief(topic=topic, type="采购决策", as_of=TODAY, constraints=list(constraints))
    case = extract_case(brief, documents, language_of(" ".join([*files.values(), *constraints]) or topic))
    return Review(case, evaluate(case))


def edited(*edits):
    """An edit is (file, text to append) or (file, old, new). `R`, `A`, `B` and `C` are the rules and the three bids."""
    files = dict(CHINESE if re.search("[一-鿿]", edits[0][-1]) else ENGLISH)
    known = dict(zip("RABC", files, strict=True))
    for name, *change in edits:
        name = known.get(name, name)
        if len(change) == 1:
            files[name] = f"{files.get(name, '')}{change[0]}\n"
        else:
            assert change[0] in files[name]
            files[name] = files[name].replace(*change)
    return review(files)


def assert_not_wrong(truth, edits):
    """`truth` is the model-labelled right outcome."""
    (winner, *out), (right, *rightly_out) = edited(*edits).outcome.split(" -"), truth.split(" -")
    assert winner in (right, "defer") and set(out) <= set(rightly_out)
