from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decision_arena.case.masking import mask, mask_file, mask_text, protected_condition_notices, without_protected_gates
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import CaseFile
from decision_arena.domain.document import Block, Document
from decision_arena.wording import Words
from tests.case.cases import amount, gate
from tests.case.hiring_documents import document, everything, texts


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("男，25岁，未婚，现居杭州。期望月薪：30,000元。", "██，现居杭州。期望月薪：30,000元。"),
        ("女，1988年5月生，汉族，已婚未育。2010年毕业", "██。2010年毕业"),
        ("男，中国国籍，1965年10月出生于湖南省长沙市，硕士", "██，硕士"),
        ("性别：女 年龄：三十二岁 学历：本科", "性别：██ 年龄：██ 学历：本科"),
        ("性别:男学历:本科籍贯:山东青岛工作年限:8年", "性别:██学历:本科籍贯:██工作年限:8年"),
        ("性　别：男　　民　族：汉", "性　别：██　　民　族：██"),
        ("籍贯 江西吉安 民族 畲 学历 硕士", "籍贯 ██ 民族 ██ 学历 硕士"),
        ("男 | 1990.03 | 本科 | 8年经验", "██ | 本科 | 8年经验"),
        ("女/28/硕士/5年工作经验", "██/硕士/5年工作经验"),
        ("男 32岁(1993年4月) 本科", "██ 本科"),
        ("出生年月：1990年3月（36岁）", "出生年月：██"),
        ("出生日期：1990 年 3 月 12 日", "出生日期：██"),
        ("婚育状况：已婚，育有一子一女；可出差", "婚育状况：██；可出差"),
        ("男，44岁，外省户籍，离异，女儿随本人生活。大专学历", "██。大专学历"),
        ("本地人，农村户口，孩子由父母照看；可出差", "██；可出差"),
        ("河南信阳人，90后，两个孩子的妈妈", "██"),
        ("2019-2020年休产假，之后回到原岗位", "2019-2020年██，之后回到原岗位"),
        ("身份证号：11010519491231002X，电话 138-0013-8000", "身份证号：██，电话 ██"),
        ("（+86）１３８００１３８０００ li.lei@example.com github.com/lilei", "██"),
        ("家庭住址：杭州市西湖区文三路 100 号 3 幢 201", "家庭住址：██"),
        ("微信：lilei_88  座机 0571-87654321", "微信：██  座机 ██"),
        ("她带过团队，他的方案也好；张女士和李先生同意", "██带过团队，██的方案也好；张[称谓]和李[称谓]同意"),
        ("⼥，⼆⼗⼋岁", "██"),
        ("Female, 34, married with two children", "██"),
        ("Date of birth: March 3, 1990 | Nationality: British", "██ | Nationality: ██"),
        ("DOB 03/04/1990", "██"),
        ("Gender: F  Age: 34  Marital status: Single", "Gender: ██  Age: ██  Marital status: ██"),
        ("I am a 41-year-old mother of three with 15 years in audit.", "I am a ██ with 15 years in audit."),
        ("Born in Lagos in 1985, I trained in Leeds.", "██, I trained in Leeds."),
        ("Career break (maternity leave), 2019 to 2020", "Career break (██), 2019 to 2020"),
        ("Jo Bloggs (she/her)", "Jo Bloggs ██"),
        ("12 High Street, Leeds LS1 4AB · 07700 900123 · +44 20 7946 0958", "██"),
        ("Address: Flat 2, 9 Mill Row, York", "Address: ██"),
        ("Tel: (555) 010-4567, SSN 078-05-1120", "Tel: ██, SSN ██"),
        ("Ms Smith said that she and her team met him.", "[title] Smith said that ██ team met ██."),
        ("男-28岁-本科", "██-██-本科"),
        ("1992年生，属猴，孕早期，预产期2027年3月，现居北京市朝阳区望京西园410楼", "██"),
        ("候选人为90年的女生，有两个娃", "候选人为██"),
        ("Apt 4B, 221 West 57th Street, New York, NY 10019", "██"),
        ("Born 1979, Lagos. Nationality British | Father of twins", "██. ██"),
        ("A young lady who is expecting a baby", "A ██ who is ██"),
    ],
)
def test_details_go(text, left):
    assert mask_text(text) == left


@pytest.mark.parametrize(
    "text",
    [
        "2019年5月至今 汇泽支付 高级工程师；2013.09-2017.06 本科",
        "2014年5月生产经理，2020年生效的合同，产生于2019年的需求",
        "8年工作经验，期望月薪35000元，年薪420000-480000，项目金额13800000000元",
        "负责女性用户增长和男装品类，服务3-6岁儿童，其他工作由他人负责，会弹吉他",
        "性别、年龄、婚育状况、籍贯与岗位无关，不得作为评价依据。",
        "年龄35周岁以下，男性优先；年龄：25-35岁；性别：不限；不超过40岁；限男性",
        "1985年1月1日以后出生",
        "曾任北京分公司负责人，上海合伙人，广西壮族自治区项目",
        "电话销售3年，手机 App 开发，微信 小程序开发，邮箱 系统迁移，IP地址：规划与分配",
        "一级建造师，注册编号 1332017201812345，有效期至2029年4月",
        "Finance Manager, March 2020 to present; 2014-2017; 03/2014 - 06/2017",
        "Salary sought: £66,000. 12 years in logistics. Reduced debtor days from 58 to 44.",
        "Built single sign-on, aged debt reports and a 20-year-old ERP system's successor",
        "Average: 34. Language: English. Mobile: iOS and Android. IP address: planning",
        "Taught 30 children; MS Excel; HE sector; he/she must hold a licence",
        "Applicants must be aged 18 or over. Women preferred.",
        "Raised revenue +15% to 1,200,000 in FY2024; ISO 27001; B2B 5GB plans",
        "Single-handedly led the White Paper on Black Friday traffic",
        "He Wei and Lin He, ACCA",
    ],
)
def test_work_and_the_jobs_conditions_stay(text):
    assert mask_text(text) == text


def cells_of(*rows):
    return [block.cells for block in mask([document("a.docx", *rows)])[0].blocks]


@pytest.mark.parametrize(
    ("file", "left"),
    [
        ("张三-男-28岁-138-1234-5678.pdf", "张三 ██.pdf"),
        ("李四（女，1990）/成绩单.pdf", "李四（██）/成绩单.pdf"),
        ("CV_Jo_Bloggs_Female_41.pdf", "CV Jo Bloggs ██.pdf"),
        ("Notes-Mr-Bloggs.docx", "Notes [title] Bloggs.docx"),
        ("其他材料/01_招聘方案-2026-11-03.v2.pdf", "其他材料/01_招聘方案-2026-11-03.v2.pdf"),
    ],
)
def test_a_files_name_loses_its_details_once(file, left):
    assert mask_file(file) == mask_file(left) == left


def test_files_that_differ_only_in_a_detail_stay_apart():
    files = [each.file for each in mask([document("张伟_男.pdf", "甲"), document("张伟_女.pdf", "乙")])]
    assert sorted(files) == ["张伟 ██ (2).pdf", "张伟 ██.pdf"]


def test_a_form_loses_the_values_beside_its_labels():
    form = [
        ["姓 名", "韩立峰", "籍 贯", "临川"],
        ["年龄（周岁）", "47", "特长", "篮球"],
        ["民族 Ethnicity", "汉", "学历", "大专"],
    ]
    assert cells_of(*form) == [
        ["姓 名", "韩立峰", "籍 贯", "██"],
        ["年龄（周岁）", "██", "特长", "篮球"],
        ["民族 Ethnicity", "██", "学历", "大专"],
    ]
    assert "临川" not in everything(mask([document("a.docx", *form)]))


@pytest.mark.parametrize(
    "heads", [["姓名", "年龄", "籍贯", "得分"], ["Name", "Age", "Home town", "Test"], ["人员", "年龄", "籍贯", "机试"]]
)
def test_a_list_loses_its_columns(heads):
    rows = cells_of(heads, ["王一", "31", "吉安", "88"], ["李二", "45", "Leeds", "79"])
    assert rows == [heads, ["王一", "██", "██", "88"], ["李二", "██", "██", "79"]]


def test_a_column_between_unknown_headings_goes_too():
    rows = cells_of(["人员", "机试", "年龄", "答辩"], ["王一", "70", "31", "88"], ["李二", "75", "45", "79"])
    assert rows == [["人员", "机试", "年龄", "答辩"], ["王一", "70", "██", "88"], ["李二", "75", "██", "79"]]


def test_people_across_the_top_lose_a_whole_row():
    rows = cells_of(["项目", "王一", "李二", "赵三"], ["年龄", "31", "45", "28"], ["工作年限", "8", "20", "5"])
    assert rows[1:] == [["年龄", "██", "██", "██"], ["工作年限", "8", "20", "5"]]


def test_a_field_left_blank_takes_nothing_else_with_it():
    form = [["婚姻状况", "", "期望月薪", "34,000元"], ["籍贯", "", "到岗", "随时"], ["特长", "篮球", "英语", "六级"]]
    assert cells_of(*form) == form


def test_relatives_go():
    rows = cells_of(["称谓", "姓名", "工作单位"], ["配偶", "赵敏", "市医院"])
    assert rows[1] == ["██"] * 3


def test_a_label_may_stand_on_the_line_above():
    assert texts(mask([document("a.docx", "籍贯", "吉安", "学历", "本科")])[0]) == ["籍贯", "██", "学历", "本科"]


def test_stored_values_the_author_and_warnings_are_masked():
    row = Block(
        locator="A2",
        text="8 | 3/90",
        cells=["8", "3/90"],
        header=["总分", "出生年月"],
        exact={0: "8.04", 1: "1990-03-01"},
    )
    warning = Words("批注：女，已婚", "comment: female, married")
    [masked] = mask([Document(file="a.xlsx", sha256="", blocks=[row], author="王一", warnings=[warning])])
    assert (masked.blocks[0].text, masked.blocks[0].exact, masked.author) == ("8 | ██", {0: "8.04"}, "")
    assert masked.warnings == [Words("批注：██", "comment: ██")]


@pytest.mark.parametrize(
    "condition",
    [
        "1. 男，形象好",
        "性别：女",
        "年龄35周岁以下",
        "已婚已育者优先",
        "限本市户籍",
        "Must be aged 25 to 35",
        "Female candidates only",
    ],
)
def test_a_condition_on_a_detail_is_kept_and_reported(condition):
    [job] = mask([document("岗位说明.docx", "# 任职要求", "本科及以上学历", condition)])
    [notice] = protected_condition_notices([job], "zh")
    assert [citation.quote for citation in notice.citations] == [condition]


def test_a_typed_constraint_on_a_detail_is_reported():
    brief = Brief(topic="录用谁？", type="招聘决策", as_of=date(2026, 1, 1), constraints=["本科", "35岁以下"])
    [notice] = protected_condition_notices([brief.as_document()], "en")
    assert notice.text.startswith("Your request") and notice.citations[0].quote == "35岁以下"


def test_a_gate_on_a_detail_is_left_to_the_signer():
    gates = [
        gate("1", "限男性"),
        gate("2", "年纪", "<=", amount(35, "岁")),
        gate("3", "本科学历，未婚"),
        gate("4", "本科"),
    ]
    case = without_protected_gates(CaseFile(lang="zh", requirements=gates))
    assert [each.force for each in case.requirements] == ["administrative", "administrative", "gate", "gate"]


def test_a_fair_job_description_and_a_cv_raise_nothing():
    job = document(
        "JD.docx", "# 任职要求", "性别不限，不得以年龄、民族、婚育状况取舍", "We welcome men and women of any age."
    )
    cv = document("简历.docx", "王一", "男，30岁", "获35岁以下青年奖")
    assert protected_condition_notices(mask([job, cv]), "en") == []


def test_candidates_in_the_same_file_as_the_conditions_are_masked():
    memo = document("招聘方案.docx", "任职条件：", "本科及以上", "王一，男，31岁，本科", "应聘者二", "女，已婚")
    assert texts(mask([memo])[0])[2:] == ["王一，██，本科", "应聘者二", "██"]


@given(
    st.lists(
        st.lists(st.sampled_from(["性别", "男", "年龄：", "30", "岁", "，", " ", "Age", "(", "she", "籍贯", "\n"])).map(
            "".join
        ),
        min_size=1,
    )
)
def test_blocks_keep_their_places(lines):
    blocks = [Block(locator=str(n), text=line) for n, line in enumerate(lines)]
    blocks.append(Block(locator="row", text=" | ".join(lines), cells=lines, table=1))
    [masked] = mask([Document(file="a", sha256="", blocks=blocks)])
    assert [block.locator for block in masked.blocks] == [block.locator for block in blocks]
    assert masked.blocks[-1].text == " | ".join(masked.blocks[-1].cells)
