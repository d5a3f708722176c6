"""Hiding and restoring 100 and 1,000 CVs: `python -m tests.benchmarks.hiring_growth`"""

import sys
import time
from itertools import product

from decision_arena.case.identities import find_identities
from decision_arena.case.instructions import withhold_instructions
from decision_arena.case.masking import mask
from decision_arena.domain.document import cite
from tests.case.hiring_documents import document

# Ten times the input may cost this many times as much: linear, with room for noise.
ALLOWED_GROWTH = 15
NAMES = ["".join(parts) for parts in product("王李张刘陈杨黄赵吴周", "子若一思梓雨晓嘉俊宇", "涵轩彤萱琪睿瑶昊霖婷")]
WORK = "负责结算与对账服务的设计和开发，把接口延迟由420毫秒降至65毫秒，使用 Java 和 MySQL，先后带教{n}名新人。"


def dossier(size):
    cvs = [
        document(
            f"简历_{name}.pdf",
            f"# {name}",
            f"男，{25 + n % 20}岁，已婚。电话：138{n:08}",
            "# 教育背景",
            "# 工作经历",
            *(WORK.format(n=n + line) for line in range(25)),
        )
        for n, name in enumerate(NAMES[:size])
    ]
    scores = document("成绩.xlsx", ["姓名", "年龄", "得分"], *([name, "30", "80"] for name in NAMES[:size]))
    return [*cvs, scores, document("纪要.docx", *(f"{name}到场，{name[0]}先生答得好。" for name in NAMES[:size]))]


def seconds(documents):
    start = time.process_time()
    masked = mask(documents)
    identities = find_identities(masked, "zh")
    hidden, _ = withhold_instructions(identities.hide_documents(masked), "zh")
    identities.restore([cite(each, 0).model_dump() for each in hidden], masked)
    assert len(identities.options()) == len(documents) - 2
    return time.process_time() - start


if __name__ == "__main__":
    seconds(dossier(5))
    small, large = seconds(dossier(100)), seconds(dossier(1000))
    print(f"100 CVs {small:.2f} s, 1,000 CVs {large:.2f} s: {large / small:.1f} times")
    sys.exit(large / small > ALLOWED_GROWTH)
