"""Licences, letters and willingness as CVs put them. The CVs and their outcomes are model-written."""

import pytest

from tests.case.rules.test_careers import standing

BOILER = "Hold a Grade II boiler operator license when applications close."
CPC, PMP = "Hold a Transport Manager CPC.", "Hold a current PMP certification."
PERMIT = "Have the right to work in the UK."
BUDGET = "Have managed a budget of at least £2 million."
SCOTS = "Hold a current practising certificate for Scotland."
AUDIT = "已取得注册会计师或国际注册内部审计师资格。"


@pytest.mark.parametrize(
    ("expected", "condition", "said"),
    [
        ("met", BOILER, "Boiler Operator Grade II, issued 2016."),
        ("short", BOILER, "Grade I boiler operator license. Registered for the Grade II examination in May."),
        ("open", BOILER, "Pool Operator Grade II, issued 2016."),
        ("met", CPC, "Transport Manager Certificate of Professional Competence, passed 2016."),
        ("short", CPC, "Driver CPC, valid to 2028.\nI sit the Transport Manager CPC in March 2027."),
        ("met", PMP, "PMP since 2019, and not looking to relocate."),
        ("short", PMP, "Completed a PMP preparation course."),
        ("open", PMP, "I coach colleagues preparing for the PMP."),
        ("met", "Have Qualified Teacher Status.", "PGCE with QTS, 2014."),
        ("met", "Chartered membership of the CIPD.", "MCIPD since 2020."),
        ("short", "Chartered membership of the CIPD.", "Associate member of the CIPD."),
        ("met", PERMIT, "I hold indefinite leave to remain and need no sponsorship."),
        ("short", PERMIT, "I would need visa sponsorship."),
        ("short", "A full driving licence.", "I hold a provisional licence."),
        ("met", AUDIT, "2016年取得注册会计师资格，计划明年考税务师。"),
        ("short", AUDIT, "注会已过四科，计划明年考完。"),
        ("open", "持有伤口造口专科护士培训合格证。", "护理学本科，主管护师。"),
        ("short", "取得执业医师资格证书。", "| 项目 | 内容 |\n|---|---|\n| 证件 | 执业助理医师资格证书；C1驾驶证 |"),
        ("met", "餐饮从业人员健康证在有效期内。", "健康证有效期至2099年3月。"),
        ("met", SCOTS, "Admitted in Scotland in 2015.\nMy practising certificate is current."),
        ("open", SCOTS, "Admitted in Ireland in 2015.\nMy practising certificate is current."),
        ("met", "持有B2驾驶证。", "驾驶证：A2。"),
        ("short", "持有A1驾驶证。", "驾驶证：B2。"),
        ("met", "能接受夜班。", "倒班没问题。"),
        ("short", "能接受夜班。", "只能上白班。"),
        ("open", "Be willing to relocate.", "I could move if my partner finds work."),
        ("short", "Be willing to work weekends.", "I am not available at weekends."),
        ("met", "Be able to join the night call-out rota.", "I am happy to be on call."),
        ("met", BUDGET, "I manage a budget of £3 million.\nAt Wren I managed a budget of £800,000."),
        ("open", BUDGET, "I assisted the director who held the £3 million spend."),
        ("met", "Be prepared to accept no more than £48,000 a year.", "Looking for £46,500."),
    ],
)
def test_what_a_candidate_holds_and_will_do(expected, condition, said):
    assert standing(condition, said, "About me" if max(condition) < "一" else "基本情况") == expected
