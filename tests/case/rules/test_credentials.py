"""Licences, letters and willingness as CVs put them. The CVs and their outcomes are model-written."""

import pytest

from tests.case.rules.test_careers import standing

BOILER = "Hold a Grade II boiler operator license when applications close."
CPC, PMP = "Hold a Transport Manager CPC.", "Hold a current PMP certification."
PERMIT = "Have the right to work in the UK."
BUDGET = "Have managed a budget of at least £2 million."
SCOTS = "Hold a current practising certificate for Scotland."
COACH, MASTER = "具有中级及以上田径教练员职称。", "已取得硕士及以上学位。"
RUST = "Has shipped Rust to production."
TEAM = "Has led a team of at least 40."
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
        ("open", "持有特种作业操作证，操作项目为高处安装作业。", "持有高空特种作业操作证，在有效期内。"),
        ("met", "持有特种作业操作证，操作项目为高处安装作业。", "持有特种作业操作证（高处安装作业）。"),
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
        ("open", "Hold the CIEH Advanced Diploma.", "CIEH Foundation Certificate, 2019."),
        ("met", "Hold the CIEH Advanced Diploma.", "CIEH Diploma, 2020."),
        ("open", "Hold a Transport Manager CPC in road haulage.", "Transport Manager CPC (passenger), 2018."),
        ("short", CPC, "Driver CPC, current to 2029.\nI have not yet taken the Transport Manager CPC."),
        ("met", "Hold a personal licence to sell alcohol.", "Personal licence holder since 2017."),
        ("met", "Registration with the Health and Care Council.", "HCC registered since 2015."),
        ("met", "A diploma or degree in forestry.", "Diploma in Forestry, awarded 2021."),
        ("short", "Full membership, either MCIOB or MRICS.", "Associate (ACIOB); I hold no other membership."),
        ("open", "Hold a NEBOSH qualification.", "My highest qualification is a BSc."),
        ("open", "具有小学教师资格证。", "2015年至今，东岭小学，教师。"),
        ("open", "Hold ITIL Expert or APM PMQ.", "ITIL Foundation (2022)."),
        ("short", "Hold an active CPA license.", "Passed three of the four CPA exam sections."),
        ("short", "A postgraduate degree in ecology.", "BSc Ecology, 2010."),
        ("met", "Chartered Engineer status.", "CEng since 2019."),
        ("open", COACH, "2015年评为初级教练员。\n2020年晋升中级。"),
        ("short", "具有工程师及以上职称。", "现有职称为助理工程师；焊工高级工证书。"),
        ("met", "具有本科及以上学历。", "2016年东岭大学本科毕业。\n高中学段的考试尚未参加。"),
        (
            "short",
            "Hold the Advanced Rigging Certificate.",
            "Basic Rigging Certificate, 2020.\nThe Advanced test is booked.",
        ),
        ("short", RUST, "I have not yet used Rust in production."),
        ("met", "Hold a fire safety certificate at Level 3 or above.", "Level 4 Managing Fire Safety, 2024."),
        ("short", "Hold a fire safety certificate at Level 3 or above.", "Level 2 Fire Safety, 2024."),
        ("met", COACH, "高级田径教练员（2020年评定）。"),
        ("short", COACH, "职称：初级教练员。"),
        ("open", COACH, "高级篮球教练员（2020年评定）。"),
        ("met", "持有养老院院长岗位培训合格证。", "院长岗位培训合格证（2021年）。"),
        ("short", "持有高压电工作业证。", "只有低压电工证。"),
        ("open", "持有高压电工作业证。", "只有C1驾驶证。"),
        ("met", "持有A1驾驶证。", "准驾车型A1A2。"),
        ("short", MASTER, "2016年理学学士。\n2025年入读硕士研究生，预计2028年6月取得学位。"),
        ("met", MASTER, "2019年获硕士学位，现为博士研究生，预计2028年6月毕业。"),
        ("short", "A master's degree.", "BSc Biology, 2013.\nMSc Ecology, dissertation outstanding."),
        ("met", TEAM, "Head a department of 82.\nAt Wren I had a team of 8."),
        ("met", "Must have managed at least ten staff.", "Twelve technicians report to me."),
        ("open", TEAM, "I lead six people in a firm of 400 staff, and trained 200 employees."),
        ("short", TEAM, "The largest team I have led is twelve."),
        ("met", "带过不少于15人的团队。", "管理护士和护理员共31名。"),
        ("open", "带过不少于15人的团队。", "带6人，培训学员300人。"),
        ("met", "Will accept a salary of £48,000 or below.", "£46,500, with six weeks' notice to give."),
        ("open", "Will accept a salary of £48,000 or below.", "£45,000 saved on tyres."),
        ("met", "Be prepared to accept no more than £48,000 a year.", "Looking for £46,500."),
    ],
)
def test_what_a_candidate_holds_and_will_do(expected, condition, said):
    assert standing(condition, said, "About me" if max(condition) < "一" else "基本情况") == expected


FIRE = "Hold a current fire safety certificate at Level 3."
CHEMIST, DEGREE = "已取得执业药师资格证书。", "本科及以上学历。"


@pytest.mark.parametrize(
    ("expected", "condition", "said"),
    [
        ("short", CHEMIST, "2025年参加执业药师资格考试，差两分。"),
        ("short", CHEMIST, "2026年10月参加执业药师资格考试。"),
        ("open", CHEMIST, "入职后一年内可考取执业药师资格证书。"),
        ("met", CHEMIST, "2019年参加执业药师资格考试，一次通过。"),
        ("met", CHEMIST, "2018年取得执业药师资格证书，正在备考心理咨询师。"),
        ("short", DEGREE, "大专，自考本科还剩两门。"),
        ("open", DEGREE, "大专，具备本科同等学力。"),
        ("met", DEGREE, "本科，会计学，正在备考注册会计师，还剩两门。"),
        ("short", CPC, "I sat the Transport Manager CPC in March and await the result."),
        ("short", CPC, "Transport Manager CPC (exam December 2026)."),
        ("open", FIRE, "Coached to Level 3 in Fire Safety."),
        ("open", "A master's degree.", "PhD studies, Kite University, 2016."),
        ("open", "A master's degree.", "MSc Ecology, 2016.\nA BSc is my only degree."),
        ("open", "A diploma or degree in forestry.", "Diploma in Forestry, Kite College: units 1 and 2 passed."),
        ("open", "已取得中级注册安全工程师资格。", "2021年评为机械工程师（中级职称）。"),
        ("open", CPC, "I began the Transport Manager CPC in January 2026."),
        ("met", CPC, "Transport Manager CPC (2016), and I can start in September 2026."),
        ("short", "A degree in social work.", "BA Social Work, 2024 to 2027."),
        ("met", "A degree in social work.", "BA Social Work, Kite University, 2012, registration to November 2027."),
    ],
)
def test_to_name_a_paper_is_not_to_hold_it(expected, condition, said):
    assert standing(condition, said, "About me" if max(condition) < "一" else "基本情况") == expected


HELD, LAPSED = (
    "Level 3 Fire Safety certificate, valid to May 2099.",
    "Level 3 Fire Safety certificate, expired May 2025.",
)


@pytest.mark.parametrize(
    ("expected", "said", "checks"),
    [
        ("open", LAPSED, ("Issuer's reply", "Rolled over to June 2099")),
        ("short", LAPSED, ("Issuer's reply", "As stated")),
        ("open", HELD, ("Awarding body", "Annulled after an inquiry")),
        ("met", HELD, ("Awarding body", "Confirmed")),
        ("met", HELD, ("Comment", "Did not finish the written task")),
    ],
)
def test_a_check_that_was_not_read_leaves_a_paper_open(expected, said, checks):
    assert standing(FIRE, said, "About me", checks=checks) == expected
