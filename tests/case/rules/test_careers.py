"""What a CV shows: which jobs count, degrees and pay. The careers and their outcomes are model-written."""

import pytest

from decision_arena.case.dates import find_dates, months_covered
from tests.case.rules.reviews import review

CLOSING = "Applications close on 1 June 2026."


def standing(condition, career, section="", post="", checks=None):
    if max(condition) < "一":
        files = {
            "Job description": f"# {post} Job description\n{CLOSING}\n## Essential\n- {condition}",
            "CV Alder": f"# Curriculum vitae\n## {section or 'Experience'}\n{career}",
            "CV Birch": "# Curriculum vitae\n## Experience\nNone.",
            "Scores": "# Scores\n| Candidate | Interview score |\n|---|---|\n| Alder | 90 |\n| Birch | 80 |",
        }
    else:
        files = {
            "招聘公告": f"# {post}招聘公告\n工作年限计算至2026年5月31日。\n## 必备条件\n1. {condition}",
            "简历_安岭": f"# 个人简历\n## {section or '工作经历'}\n{career}",
            "简历_柏川": "# 个人简历\n## 工作经历\n暂无。",
            "成绩表": "# 成绩表\n| 候选人 | 面试成绩 |\n|---|---|\n| 安岭 | 90 |\n| 柏川 | 80 |",
        }
    if checks:
        table = "# Checks\n| Candidate | {} |\n|---|---|\n| Alder | {} |\n| Birch | Confirmed |"
        files["Record of checks"] = table.format(*checks)
    result = review(files)
    [option] = [option for option in result.case.options if option.name in ("Alder", "安岭")]
    return {"eligible": "met", "disqualified": "short", "undetermined": "open"}[result.evaluation.status_of(option.id)]


BACKEND, NOW = "具有5年以上后端开发经验。", "2023年7月至今，青禾科技有限公司，后端开发工程师。\n"
WARD = "从事重症监护护理工作满5年，其他科室的时间不计算在内。"
PAY = "Salary expectation no higher than £54,000."
BUYING, BUYER = "Five or more years of procurement experience.", "Procurement Officer, Kite, July 2023 to present.\n"


@pytest.mark.parametrize(
    ("expected", "condition", "career"),
    [
        ("short", BACKEND, NOW + "2016年7月至2023年6月，远帆贸易有限公司，销售经理。"),
        ("open", BACKEND, NOW + "2016年7月至2023年6月，远帆物流有限公司，Java工程师。"),
        ("open", BACKEND, NOW + "2016年7月至2023年6月，远帆物流有限公司，工程师，负责销售系统。"),
        ("open", BACKEND, NOW + "2016年7月至2023年6月，远帆网络有限公司，前端开发。"),
        ("open", BACKEND, NOW + "2016年7月至2023年6月，远帆网络，历任客服、工程师。"),
        ("open", BACKEND, NOW + "此前在一家小企业写了六年程序。"),
        ("short", BACKEND, NOW + "此前做过六年销售。"),
        ("met", BACKEND, "2019年7月至今，青禾科技，后端开发，带教实习生3人。"),
        ("met", BACKEND, "2018年3月至2022年2月在远帆任后端开发；2022年3月至今在青禾任后端开发。"),
        ("met", BACKEND, "2018年3月入职远帆，任后端开发，至2024年2月离职。"),
        ("met", BACKEND, "2018年3月加入远帆，从事后端开发至今。"),
        ("met", BACKEND, "2021.05-2023.03 远帆 后端开发\n2023.04-2026.05 青禾 后端开发"),
        ("open", "具有5年以上医药行业经验。", "2024年至今，青禾医药，专员。\n2016年至2023年，远帆，销售代表。"),
        ("short", WARD, "2023年3月至今，市医院重症监护室，护士。\n2015年7月至2023年2月，同院骨科，护理组长。"),
        ("met", WARD, "2015年7月至今，市医院ICU，护士。"),
        ("short", "从事信贷审批满5年，客户经理经历不计入。", "2023年至今，信贷审批。\n2015年至2022年，信贷客户经理。"),
        ("met", "具有5年以上审计经历。", "2023年7月至今，审计部副主任。\n2019年7月至2023年6月，审计助理。"),
        ("met", "从事无菌制剂质量管理满4年。", "2020年6月至今，青禾制药，无菌车间QA。"),
        ("open", "从事无菌制剂质量管理满4年。", "2024年至今，无菌制剂质量管理。\n2016年至2023年，片剂，质量管理。"),
        ("short", BUYING, BUYER + "Receptionist, Wren Hotel, 2015 to June 2023."),
        ("open", BUYING, BUYER + "Category Specialist, Wren, 2015 to June 2023."),
        ("open", BUYING, BUYER + "Wren, 2015 through the spring of 2023, in purchasing."),
        ("short", BUYING, BUYER + "My first buying role.\nCategory Specialist, Wren, 2015 to June 2023."),
        ("met", BUYING, BUYER + "Procurement Assistant, Wren, 2018 to June 2023."),
        ("met", BUYING, "I led procurement at Wren from May 2017 to June 2020, and procurement at Kite since 2021."),
        ("short", BUYING, BUYER + "Full driving licence since 2009.\nQualified since 2012."),
        ("met", BUYING, "### Procurement Officer, Kite\nJuly 2018 - Present"),
        ("short", BUYING, "Procurement Officer, Kite\n2024 - Present\nReceptionist, Wren\n2015 - 2023"),
        ("short", BUYING, "2024 - Present\nProcurement Officer, Kite\n2015 - 2023\nReceptionist, Wren"),
        ("met", BUYING, "Buyer, Kite, 2017-24"),
        ("open", BUYING, "Buyer, Kite, 2015 to present. I began in the stores and later moved into procurement."),
        ("open", BUYING, "Procurement Software Consultant, Kite, 2015 to present."),
        ("open", BACKEND, NOW + "16年7月至23年6月，远帆，后端开发。"),
        ("open", "具有5年以上审计经历。", "2016年至今，青禾，先在行政部，后转入审计部。"),
        ("met", "具有5年以上审计经历。", "2016年至今，青禾，信息系统审计经理。"),
        ("open", "具有5年以上设备维修经验。", "2024年至今，设备维修。\n2015年至2023年，远帆电梯，客服工程师。"),
        ("short", "具有5年以上设备维修经验。", "2024年至今，设备维修。\n2015年至2023年，远帆电梯，客服专员。"),
        ("met", BUYING, "I was in procurement at Kite between March 2017 and May 2024."),
        ("met", BUYING, "Chartered buyer at Kite since 2018."),
        ("open", BUYING, BUYER + "Eight years at Wren, ordering stock."),
        ("met", "具有5年以上财务工作经验。", "2023.07至今 远帆 财务专员\n2019.07-2023.06 青禾 成本会计"),
        ("met", "At least 3 years supervising field crews.", "Area Lead, supervising field crews, 2020 to date."),
        (
            "met",
            "At least 5 years as a transport manager. Time as a driver does not count.",
            "May 2019 to present: Transport Manager, Kite. 58 vehicles, 84 drivers.",
        ),
    ],
)
def test_which_jobs_count(expected, condition, career):
    assert standing(condition, career) == expected


@pytest.mark.parametrize(
    ("expected", "condition", "said"),
    [
        ("met", "硕士及以上学历。", "2016年东岭大学本科毕业。\n2019年东岭大学硕士毕业。"),
        ("met", "硕士及以上学历。", "| 学历 | 学校 |\n|---|---|\n| 本科 | 东岭大学 |\n| 硕士 | 西川大学 |"),
        ("met", "学历：硕士及以上。", "| 项目 | 内容 |\n|---|---|\n| 第一学历 | 本科 |\n| 最高学历 | 硕士 |"),
        ("short", "硕士及以上学历。", "2016年本科毕业，硕士在读。"),
        ("met", "药学或化学类专业本科及以上。", "东岭大学，药物制剂专业，本科。"),
        ("open", "药学或化学类专业本科及以上。", "东岭大学，自动化专业，本科。"),
        ("met", "理工科本科及以上学历。", "东岭大学，机械设计，本科。"),
        ("met", "A degree in a science or engineering subject.", "BSc Physics, 2014."),
        ("open", "A degree in a science or engineering subject.", "BA History, 2014."),
        ("met", "A master's degree.", "BSc Biology, 2013; MSc Ecology, 2015."),
        ("open", "A master's degree in law.", "LLB Law, 2013.\nMSc Ecology, 2015."),
        ("met", "具有中级及以上专业技术职称。", "2021年评为高级工程师。"),
        ("short", "具有中级及以上职称。", "职称：助理工程师。"),
        ("met", "取得主管护师及以上职称。", "副主任护师（2021年）。"),
        ("met", "持有有效的电工二级证书。", "| 名称 | 有效期至 |\n|---|---|\n| 电工二级 | 2099年6月30日 |"),
        ("short", "持有有效的电工二级证书。", "| 名称 | 有效期至 |\n|---|---|\n| 电工二级 | 2021年6月30日 |"),
        ("met", PAY, "I am looking for £53,500 and need to give two months' notice."),
        ("short", PAY, "My present salary is £50,000 and I could not move for less than £61,000."),
        ("met", PAY, "I earn £59,500 but would accept £53,000."),
        ("open", PAY, "Current salary £58,000."),
        ("open", PAY, "I am seeking £48,000 after tax."),
        ("short", PAY, "I am seeking £58,000 after tax."),
        ("open", PAY, "I am seeking £52,000 plus a guaranteed bonus of £8,000."),
        ("met", PAY, "I am seeking £52,000 plus pension."),
        ("open", PAY, "I cannot accept a salary of £50,000."),
        ("open", PAY, "A salary of £50,000 would not be enough."),
        ("open", PAY, "I need more than £54,000."),
        ("met", PAY, "I cannot accept less than £50,000."),
        ("met", PAY, "I am seeking £50,000 and cannot take calls at work."),
        ("open", "期望年薪不高于28万元。", "期望年薪26万元（到手）。"),
        ("open", "期望年薪不高于28万元。", "期望年薪26万元，另加保底奖金6万元。"),
        ("open", "期望年薪不高于28万元。", "不能接受年薪26万元。"),
        ("short", PAY, "Seeking £4,800 a month."),
        ("open", PAY, "I am seeking £60,000 grossed up to five days."),
        ("open", PAY, "I am seeking £50,000 for three days a week."),
        ("open", PAY, "Package sought: £60,000."),
        ("open", PAY, "I ask for £59,000, of which £52,000 is cash."),
        ("short", PAY, "I need £60,000 to make the move, and currently earn £50,000."),
        ("open", "期望年薪不高于28万元。", "期望年薪30万元，含公司缴纳的年金。"),
        ("met", PAY, "I hope for £52,000. I would need relocation help of £3,000."),
        ("short", "期望年薪不高于28万元。", "现年薪25万元，希望不低于30万元。"),
        ("met", "期望年薪不高于28万元。", "期望薪资：20K/月"),
        ("open", "期望年薪不高于28万元。", "期望年薪26万至30万元。"),
        ("met", "期望年薪不高于28万元。", "期望月薪22,000元。"),
        ("short", "期望年薪不高于28万元。", "期望月薪22,000元，14薪。"),
        ("short", "期望年薪不高于28万元。", "期望月薪22,000元，每年固定发13个月。"),
        ("met", "期望年薪不高于28万元。", "期望月薪20,000元，13薪。"),
        (
            "short",
            "Salary expectation no higher than €50,000 a year.",
            "Salary sought: €4,000 a month, paid 14 times a year.",
        ),
    ],
)
def test_degrees_and_pay(expected, condition, said):
    assert standing(condition, said, "About me" if condition.isascii() else "基本情况") == expected


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("2017-04 2019-03 2019-04 2022-04", 60, 61),
        ("2017-04 2019-03 2019-05 2022-04", 58, 60),
        ("2017-04-01 2019-03-31 2019-04-01 2022-03-31", 60, 60),
    ],
)
def test_one_post_straight_after_another_leaves_no_gap(text, least, most):
    first, second, third, fourth = (mention.quantity for mention in find_dates(text))
    covered = months_covered([(first, second), (third, fourth)])
    assert (covered.value, covered.ends[-1]) == (least, most)


@pytest.mark.parametrize(
    ("wrong", "condition", "career"),
    [
        ("short", "具有5年以上软件测试经验。", "2023年至今 青禾 软件测试工程师\n2017年至2023年 远帆 QA工程师"),
        ("short", "具有5年以上人力资源工作经验。", "2023年至今 青禾 人力资源主管\n2016年至2023年 远帆 行政人事专员"),
        ("short", "具有5年以上人力资源工作经验。", "2023年至今 青禾 人力资源主管\n2016年至2023年 远帆 培训讲师"),
        ("short", "具有5年以上项目管理经验。", "2023年至今 青禾 项目管理部经理\n2016年至2023年 远帆 软件开发项目经理"),
        ("short", "具有5年以上产品经理经验。", "2023年至今 青禾 产品经理\n2016年至2023年 远帆 数据产品负责人"),
        ("short", "具有5年以上设备维修经验。", "2023年至今 青禾 设备维修主管\n2016年至2023年 远帆 生产部机修工"),
        ("short", "具有5年以上电气工作经验。", "2023年至今 青禾 电气工程师\n2016年至2023年 远帆 变电所设计工程师"),
        ("short", "具有5年以上管理经验。", "2023年至今 青禾 运营管理总监\n2016年至2023年 远帆 销售经理"),
        ("short", "具有5年以上工作经验。", "2023年至今 青禾 会计\n2016年至2023年 远帆 销售经理"),
        ("short", "具有5年以上相关工作经验。", "2023年至今 青禾 会计\n2016年至2023年 远帆 销售经理"),
        ("short", "具有5年以上酒店工作经验。", "2023年至今 青禾酒店 大堂经理\n2016年至2023年 远帆宾馆 前台接待"),
        ("short", "具有5年以上银行从业经验。", "2023年至今 青禾银行 行长助理\n2016年至2023年 远帆农信社 柜员"),
        ("short", "具有5年以上市场营销经验。", "2023年至今 青禾 市场营销经理\n2016年至2023年 远帆 品牌文案策划"),
        (
            "short",
            "At least 5 years of management experience.",
            "Operations Manager, Kite, 2023 to present.\nHead of Sales, Wren, 2015 to 2023.",
        ),
        (
            "short",
            "At least 5 years of retail experience.",
            "Retail Manager, Kite, 2023 to present.\nCashier, Wren Stores, 2015 to 2023.",
        ),
        (
            "short",
            "At least 5 years in data analysis.",
            "Data Analyst, Kite, 2023 to present.\nMarketing Analyst, Wren, 2015 to 2023.",
        ),
        (
            "short",
            "At least 5 years of fundraising experience.",
            "Fundraising Manager, Kite, 2023 to present.\nLegacy Marketing Officer, Wren, 2015 to 2023.",
        ),
        (
            "short",
            "At least 5 years as a nurse.",
            "Staff Nurse, Kite, 2023 to present.\nWard Sister, Wren, 2015 to 2023.",
        ),
        (
            "short",
            "At least 5 years of teaching.",
            "Teacher, Kite, 2023 to present.\nHead of Design, Wren School, 2015 to 2023.",
        ),
        (
            "short",
            "At least 5 years of project management.",
            "Project Manager, Kite, 2023 to present.\nSoftware Delivery Lead, Wren, 2015 to 2023.",
        ),
        (
            "short",
            "At least 5 years of student support.",
            "Student Adviser, Kite, 2023 to present.\nStudent Welfare Assistant, Wren, 2015 to 2023.",
        ),
        ("met", "具有5年以上财务工作经验。", "2024年至今 青禾 会计\n2016年至2023年 远帆财务软件公司 销售代表"),
        ("met", "At least 5 years of nursing.", "Nurse, Kite, 2024 to present.\nCare Assistant, Wren, 2015 to 2023."),
        (
            "met",
            "At least 5 years of nursing.",
            "Nurse, Kite, 2024 to present.\nReceptionist, Wren Nursing Home, 2015 to 2023.",
        ),
        (
            "met",
            "At least 5 years of procurement experience.",
            "Buyer, Kite, 2024 to present.\nSales Manager, Wren, 2015 to 2023. I sold to procurement teams.",
        ),
    ],
)
def test_a_job_in_other_words_is_not_misjudged(wrong, condition, career):
    assert standing(condition, career) != wrong


def test_a_date_in_the_post_column_is_not_the_employers():
    rows = ["起止时间 | 单位 | 岗位", "---|---|---", "2019年3月至今 | 南岭仓储公司 | 仓库保管员，2021年起任组长"]
    rows.append("2012年1月至2019年2月 | 北桥物流公司 | 仓库保管员")
    assert standing("从事仓库保管工作满5年。", "\n".join(f"| {row} |" for row in rows)) == "met"


START, NIGHTS = "Be able to start by 1 August 2026.", "Be willing to work nights."


@pytest.mark.parametrize(
    ("expected", "condition", "said"),
    [
        ("open", PAY, "Salary: £50,000 (present)."),
        ("open", PAY, "I hope for £58,000, but would come down to your ceiling."),
        ("short", PAY, "Base salary of £58,000; I am unable to consider less."),
        ("open", START, "I cannot start on 1 July 2026."),
        ("open", START, "I will hand in my notice on 1 July 2026."),
        ("open", START, "Notice: six months, negotiable."),
        ("met", START, "I can start on 1 July 2026."),
        ("open", NIGHTS, "I would not object to nights."),
        ("open", "Has led a team of at least 40.", "I worked in a team of 60."),
    ],
)
def test_words_that_are_not_explained_settle_nothing(expected, condition, said):
    assert standing(condition, said, "About me") == expected


@pytest.mark.parametrize(
    ("expected", "condition", "career"),
    [
        ("open", BUYING, BUYER + "Curator, Wren, 2016 to 2023. Sent requests to procurement."),
        ("open", BUYING, "Buyer, Kite, 2019 to present, of which three years were on loan to the museum."),
        ("met", BUYING, "Buyer, Kite, 2019 to present, with four years as team leader."),
        ("open", BUYING, BUYER + "Procurement intern, then Buyer, Wren, 2018 to 2023."),
        ("short", BUYING, BUYER + "Procurement intern, Wren, 2021 to 2023."),
        ("open", "担任车间主任满3年。", "2025年至今，青禾，车间主任。\n2015年至2024年，远帆，分厂厂长。"),
        (
            "met",
            "银行从业满8年。\n2. 任行长满2年，柜员时间不计。",
            "2022年至今，青禾银行，行长。\n2012年至2022年，青禾银行，柜员。",
        ),
    ],
)
def test_a_job_is_counted_or_left_out_only_on_its_own_words(expected, condition, career):
    assert standing(condition, career) == expected
