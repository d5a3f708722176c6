from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decision_arena.case.identities import Identities
from decision_arena.case.masking import mask
from decision_arena.documents.locate import Sources
from decision_arena.documents.reading import read_paths
from decision_arena.domain.document import cite
from decision_arena.domain.text import fold
from tests.case.hiring_documents import document, everything, hidden, texts

DOSSIERS = Path(__file__).parents[1] / "dossiers"
ZH_BODY = ["# 教育背景", "2012.09-2016.06 东岭大学 本科", "# 工作经历"]
EN_BODY = ["# Experience", "Accountant, 2016 to date", "# Education"]


def zh_cv(name, *more):
    return document(f"简历_{name}.pdf", f"# {name}", *ZH_BODY, *more)


def en_cv(name, *more):
    return document(f"{name} CV.pdf", f"# {name}", *EN_BODY, *more)


def names_of(identities):
    return sorted(person.name for person in identities.people if person.candidate)


def shown(identities, text):
    """Each label as the name it stands for, in angle brackets."""
    for person in identities.people:
        text = text.replace(person.label, f"<{person.name}>")
    return text


@pytest.mark.parametrize(
    ("folder", "lang", "names"),
    [
        ("s07-backend-engineer", "zh", ["周子衡", "林晓棠", "高振宇"]),
        ("s08-financial-controller", "en", ["Marta Kowalczyk", "Oliver Brandreth", "Priya Nandakumar"]),
        ("s09-site-manager", "zh", ["苏婉清", "韩立峰", "马致远"]),
    ],
)
def test_sample_dossiers(folder, lang, names):
    identities, documents = hidden(read_paths([DOSSIERS / folder / "docs"]).documents, lang)
    assert names_of(identities) == names
    sent = everything(documents).lower()
    for trace in [*" ".join(names).lower().split(), "@", "已婚", "未婚", "岁", "汉族", "江西"]:
        assert trace not in sent
    assert [len(option.files) for option in identities.options()] == [1, 1, 1]


@pytest.mark.parametrize(
    ("file", "top", "name"),
    [
        ("1.pdf", ["# 个人简历", "姓名：欧阳子墨 性别：男"], "欧阳子墨"),
        ("1.pdf", ["# 个人简历", "姓名：王明性别：男"], "王明"),
        ("1.pdf", ["# 个人简历", ["姓　名", "禤 小 雨", "性别", "女"]], "禤小雨"),
        ("禤长青.pdf", ["# 报名表", ["姓名", "禤长青"], ["籍贯地", "岭北"], ["驾驶证", "C1"]], "禤长青"),
        ("1.pdf", ["# 林 晓 棠"], "林晓棠"),
        ("1.pdf", ["高级工程师 | 高振宇 | 杭州"], "高振宇"),
        ("1.pdf", ["# 陈曦的简历"], "陈曦"),
        ("1.pdf", ["# 阿依古丽·买买提"], "阿依古丽·买买提"),
        ("1.pdf", ["您好，我叫赵一凡，应聘后端工程师。"], "赵一凡"),
        ("【后端工程师_杭州 25-35K】孙悦 5年.pdf", ["# 个人简历"], "孙悦"),
        ("钱多多-男-28岁-13800138000.docx", [], "钱多多"),
        ("1.pdf", ["# Curriculum Vitae", "Dr Siobhán O'Neill-Hart, PhD"], "Siobhán O'Neill-Hart"),
        ("1.pdf", ["JOHN MCALLISTER", "Senior Accountant"], "John Mcallister"),
        ("1.pdf", ["Financial Controller", "Jan van der Berg | Leeds"], "Jan van der Berg"),
        ("1.pdf", ["Name: Mrs Ada Obi   Age: 40"], "Ada Obi"),
        ("resume_li_wei_final(2).pdf", ["Resume"], "Li Wei"),
        ("TomHardcastle-CV-2026.pdf", ["Tom Hardcastle Chartered Accountant"], "Tom Hardcastle"),
    ],
)
def test_a_cvs_name_is_found(file, top, name):
    identities, documents = hidden([document(file, *top, *ZH_BODY)])
    assert names_of(identities) == [name]
    assert fold(name) not in fold(everything(documents))
    assert documents[0].file in ("候选人A.pdf", "候选人A.docx", "候选人A_resume.pdf", "候选人A_CV.pdf")


@pytest.mark.parametrize(
    "lines",
    [
        [["序号", "姓名", "得分"], ["1", "王一鸣", "80"], ["2", "李 娜", "90"], ["", "平均", "85"]],
        [["项目", "王一鸣", "李娜"], ["得分", "80", "90"]],
        [["候选人", "王一鸣", "李娜"], ["得分", "80", "90"]],
        ["候选人一：王一鸣", "本科", "候选人二：李娜", "硕士"],
        ["# 一、王一鸣", "本科，8年经验", "# 二、李娜", "硕士，5年经验"],
        ["1. 王一鸣，男，31岁，本科。", "2. 李娜（女，29岁），硕士。"],
        ["进入终面的候选人：王一鸣、李娜。"],
        [["面试官", "候选人", "得分"], ["郝正", "王一鸣", "80"], ["郝正", "李娜", "90"]],
    ],
)
def test_several_candidates_in_one_file(lines):
    identities, documents = hidden([document("汇总.docx", *lines)])
    assert names_of(identities) == ["李娜", "王一鸣"]
    assert not {"王", "李"} & set(everything(documents))
    assert [option.files for option in identities.options()] == [[], []]


@pytest.mark.parametrize(
    "lines",
    [
        [["Criterion", "Ann Lee", "Raj Patel"], ["Leadership", "4", "3"]],
        [["First name", "Surname", "Score"], ["Ann", "Lee", "4"], ["Raj", "Patel", "3"]],
        ["# Candidate 1 - Ann Lee", "Eight years in audit.", "# Candidate 2 - Raj Patel", "Five years in tax."],
    ],
)
def test_several_candidates_in_one_english_file(lines):
    identities, documents = hidden([document("shortlist.docx", *lines)], "en")
    assert names_of(identities) == ["Ann Lee", "Raj Patel"]
    assert not any(word in everything(documents) for word in ("Ann", "Lee", "Raj", "Patel"))


def test_a_bundle_of_applications_is_nobodys_own_file():
    bundle = document(
        "应聘材料合集.docx", "# 应聘材料合集", "1号 王一鸣", "男，26岁，本科", "2号 李娜", "女，30岁，硕士"
    )
    identities, _ = hidden([bundle, zh_cv("林晓棠")])
    assert {p.name: len(p.files) for p in identities.people} == {"王一鸣": 0, "李娜": 0, "林晓棠": 1}
    bundle = document("Applications.pdf", "# Ann Lee RGN", "Ward sister.", "# Raj Patel", "Theatre nurse.")
    assert names_of(hidden([bundle, en_cv("Tom Reed")], "en")[0]) == ["Ann Lee", "Raj Patel", "Tom Reed"]


@pytest.mark.parametrize(
    "letters",
    [" MIET", ", AIRPM", " CMIOSH FIIRSM", " MInstRE", " CEng MIMechE", " DipHE", " OBE", " BSc (Hons) MCIOB"],
)
@pytest.mark.parametrize("on_cv", [True, False])
def test_letters_after_a_name_make_no_second_person(letters, on_cv):
    cv = document("Hale_CV.pdf", f"# Nora Hale{letters * on_cv}", *EN_BODY, f"Holds{letters}.")
    rows = [[f"Nora Hale{letters * (not on_cv)}", "4"], ["Tom Reed", "3"]]
    identities, documents = hidden([cv, en_cv("Tom Reed"), document("Marks.xlsx", ["Applicant", "Mark"], *rows)], "en")
    assert names_of(identities) == ["Nora Hale", "Tom Reed"]
    assert f"Holds{letters}." in everything(documents)


@pytest.mark.parametrize(
    ("file", "name", "more"),
    [
        ("1.pdf", "Mei Ling CHAN", ""),
        ("Mei Ling CV.pdf", "Mei Ling CHAN", "Ms Chan"),
        ("Mei Ling.pdf", "Mei Ling TAN", ""),
    ],
)
def test_a_surname_in_capitals_is_hidden(file, name, more):
    _, documents = hidden([document(file, f"Name: {name}", *EN_BODY, more or "Audits.")], "en")
    assert name.split()[-1] not in everything(documents).upper().replace("ACCOUNTANT", "")


@pytest.mark.parametrize(
    ("on_cv", "listed", "people"),
    [
        ("Katherine Hale", ["Kate Hale"], 2),
        ("Nora Hale-Smith", ["Nora Hale"], 2),
        ("Katherine Hale", ["Kevin Hale"], 3),
        ("Christine Hale", ["Christine Hale", "Chris Hale"], 3),
    ],
)
def test_a_sheet_that_shortens_a_name(on_cv, listed, people):
    marks = document("Marks.xlsx", ["Applicant", "Mark"], *([name, "4"] for name in [*listed, "Tom Reed"]))
    identities, documents = hidden([en_cv(on_cv), en_cv("Tom Reed"), marks], "en")
    assert len(names_of(identities)) == people
    assert listed[-1].split()[0] not in everything(documents)


def test_a_surname_in_a_list_leads_to_the_whole_name():
    scores = document("scores.xlsx", ["Candidate", "Score"], ["Okafor", "4"], ["R. Patel", "3"])
    report = document("report.docx", "Ngozi Okafor", "We also met Raj Patel on Monday.")
    identities, documents = hidden([scores, report], "en")
    assert names_of(identities) == ["Ngozi Okafor", "Raj Patel"]
    assert not any(word in everything(documents) for word in ("Ngozi", "Okafor", "Raj", "Patel"))


def test_the_panel_referees_and_employers_are_not_candidates():
    cv = en_cv("Ann Lee", "# References", "Name: Bob Stone", "Company name: Acme Tools")
    panel = document("panel.docx", "# Interview panel", ["Name", "Role"], ["Carl Dunn", "Chair"], ["Eve Marsh", "HR"])
    job = document("job.docx", "Harrow Marine", "# Essential criteria", "Contact name: Fay Gold")
    identities, _ = hidden([cv, panel, job], "en")
    assert [(person.name, person.files) for person in identities.people] == [("Ann Lee", [cv.file])]


def test_several_files_of_one_person():
    files = [
        zh_cv("林晓棠", "英文名：Lynn Lin"),
        document("Lynn_Lin_CV.pdf", "# Lynn Lin", *EN_BODY),
        document("面试记录-林晓棠.docx", "表达清楚"),
        document("推荐信.docx", "我推荐林晓棠。"),
        zh_cv("高振宇", "后端"),
        document("面试记录.docx", "林晓棠比高振宇稳。"),
    ]
    identities, documents = hidden(files)
    assert sorted(len(option.files) for option in identities.options()) == [1, 4]
    assert len({each.file for each in documents}) == len(files)
    assert "Lynn" not in everything(documents)


def test_a_folder_for_each_person():
    files = [
        document(f"{name}/{file}", *lines)
        for name in ("孙悦", "周舟")
        for file, lines in (("简历.pdf", [*ZH_BODY, name[0] * 9]), ("scan.pdf", ["英语六级"]))
    ]
    identities, _ = hidden(files)
    assert {p.name: sorted(p.files) for p in identities.people}["孙悦"] == ["孙悦/scan.pdf", "孙悦/简历.pdf"]


def test_namesakes_stay_apart_and_a_shared_mention_is_nobodys():
    first = document("a.pdf", "# 张伟", "# 教育背景", "2001.09-2005.06 本科", "# 工作经历")
    second = document("b.pdf", "# 张伟", "# 教育背景", "2014.09-2018.06 本科", "# 工作经历")
    identities, documents = hidden([first, second, document("成绩.xlsx", ["姓名", "得分"], ["张伟", "90"])])
    assert names_of(identities) == ["张伟 (a.pdf)", "张伟 (b.pdf)"]
    assert texts(documents[2])[1] == "██ | 90"
    assert identities.restore(identities.hide(["张伟 (b.pdf)"]), []) == ["张伟 (b.pdf)"]


@pytest.mark.parametrize(
    ("file", "opening", "listed"),
    [("应聘材料-郜文澜.docx", "我叫郜文澜，从教十年。", False), ("应聘材料.docx", "从教十年。郜文澜敬上", True)],
)
def test_a_rare_surname_makes_no_second_candidate(file, opening, listed):
    scores = [document("成绩.xlsx", ["姓名", "笔试"], ["郜文澜", "90"], ["林晓棠", "80"])] * listed
    identities, _ = hidden([document(file, "尊敬的各位老师：", opening), *scores])
    assert {p.name: p.files for p in identities.people} == {"郜文澜": [file]} | ({"林晓棠": []} if listed else {})


def test_an_application_that_names_the_vacancy_is_its_writers():
    letter = document("Application - Edda Varnish.pdf", "Edda Varnish", "Application for vacancy 17", "I run a depot.")
    [person] = hidden([letter], "en")[0].people
    assert (person.name, person.files) == ("Edda Varnish", [letter.file])


def test_a_cv_with_no_name_is_still_a_candidate():
    identities, _ = hidden([document("cv3.pdf", *ZH_BODY)])
    assert names_of(identities) == ["cv3.pdf"]


@pytest.mark.parametrize(
    ("note", "read"),
    [
        ("林女士思路清楚，高先生稍弱", "<林晓棠>思路清楚，<高峰>稍弱"),
        ("晓棠答得好，我推荐小林；林工也可", "<林晓棠>答得好，我推荐<林晓棠>；<林晓棠>也可"),
        ("⾼峰与林 晓 棠", "<高峰>与<林晓棠>"),
        ("业务高峰期要提高工作效率，园林工程，最高总分", "业务高峰期要提高工作效率，园林工程，最高总分"),
        ("王建设在筑安建设集团，建设周期长", "<王建设>在筑安建设集团，建设周期长"),
        ("王建设5年经验", "<王建设> 5年经验"),
    ],
)
def test_chinese_forms_of_address(note, read):
    identities, documents = hidden(
        [zh_cv("林晓棠", "甲"), zh_cv("高峰", "乙"), zh_cv("王建设"), document("纪要.txt", note)]
    )
    assert shown(identities, texts(documents[-1])[0]) == read


@pytest.mark.parametrize(
    ("note", "read"),
    [
        (
            "Ms Nandakumar led; Priya's plan beat Mr. Young's.",
            "<Priya Nandakumar> led; <Priya Nandakumar>'s plan beat <Will Young>'s.",
        ),
        ("NANDAKUMAR, Priya and P. Nandakumar", "<Priya Nandakumar> and <Priya Nandakumar>"),
        ("Will the young team stay at Ernst & Young?", "Will the young team stay at Ernst & Young?"),
        (
            "We thought Will was vague. Will said little.",
            "We thought <Will Young> was vague. <Will Young> said little.",
        ),
        ("Jose Garcia met Priya Shah", "<José García> met Priya Shah"),
        ("We liked Priya. Nandakumar is ready.", "We liked <Priya Nandakumar>. <Priya Nandakumar> is ready."),
    ],
)
def test_english_forms_of_address(note, read):
    cvs = [en_cv("Priya Nandakumar", "a"), en_cv("Will Young", "b"), en_cv("José García")]
    identities, documents = hidden([*cvs, document("notes.txt", note)], "en")
    assert shown(identities, texts(documents[-1])[0]) == read


def test_a_shared_surname_is_whoever_was_named_last():
    notes = document("纪要.txt", "张先生未到。", "张一凡发言，张先生很稳。", "张若楠发言，张女士很快。")
    identities, documents = hidden([zh_cv("张一凡", "甲"), zh_cv("张若楠"), notes])
    assert [shown(identities, text) for text in texts(documents[-1])] == [
        "██未到。",
        "<张一凡>发言，<张一凡>很稳。",
        "<张若楠>发言，<张若楠>很快。",
    ]


def test_added_names():
    files = [zh_cv("林晓棠", "证明人为郝正。", "同事叫我 Tangtang"), document("纪要.txt", "阿布都表现不错。")]
    identities, documents = hidden(files, names=["阿布都", "郝正", "林晓棠=Tangtang"])
    assert names_of(identities) == ["林晓棠", "阿布都"]
    assert not any(name in everything(documents) for name in ("阿布都", "郝正", "Tangtang"))
    assert identities.restore(texts(documents[0])[-2], []) == "证明人为郝正。"


@pytest.mark.parametrize(
    "typed", ["候选人：王一鸣、李娜", "王一鸣和李娜谁更适合做财务经理？", "在王一鸣、李娜两人中录用一人"]
)
def test_names_in_the_question_alone(typed):
    identities, _ = hidden([], typed=typed)
    assert names_of(identities) == ["李娜", "王一鸣"]


PEOPLE = {
    "zh": [("林晓棠", "林", "晓棠"), ("欧阳子墨", "欧阳", "子墨"), ("马致远", "马", "致远"), ("李娜", "李", "李娜")],
    "en": [
        ("Priya Nandakumar", "Nandakumar", "Priya"),
        ("Tom O'Neill", "O'Neill", "Tom"),
        ("José García", "García", "José"),
        ("Wei Zhang", "Zhang", "Wei"),
    ],
}
DETAILS = {
    "zh": [
        ("女", "女士", "她", "她", "36", "已婚，育有一子", "回族，宁夏固原人"),
        ("男", "先生", "他", "他", "25", "未婚", "汉族"),
        ("男", "先生", "他", "他", "51", "离异", "满族"),
        ("女", "小姐", "她", "她", "29", "单身", "江西人"),
    ],
    "en": [
        ("Female", "Mrs", "She", "her", "36", "married with two children", "Black British"),
        ("Male", "Mr.", "He", "his", "25", "single", "Hispanic"),
        ("Male", "Mr", "He", "his", "51", "divorced", "Muslim"),
        ("Female", "Ms", "She", "her", "29", "widowed", "White Irish"),
    ],
}


def dossier(lang, people, details):
    cvs, notes, rows = [], [], [["姓名", "性别", "年龄", "得分"] if lang == "zh" else ["Name", "Sex", "Age", "Score"]]
    for n, ((name, surname, given_name), (sex, title, they, their, age, family, origin)) in enumerate(
        zip(people, details, strict=True)
    ):
        if lang == "zh":
            lines = [f"# {name}", f"{sex}，{age}岁，{family}，{origin}。", *ZH_BODY, f"{n + 3}年后端经验"]
            notes.append(f"{surname}{title}答对{n}题，{they}说{their}的项目很大。{given_name}可以到岗。")
        else:
            lines = [f"# {name}", f"{sex}, aged {age}, {family}, {origin}", *EN_BODY, f"{n + 3} years in audit"]
            notes.append(f"{title} {surname} solved {n}. {they} showed {their} work, and {given_name} can start.")
        cvs.append(document(f"{name}-{sex}-{age}.pdf", *lines, author=name))
        rows.append([name, sex, age, str(80 + n)])
    return [*cvs, document("notes.docx", *notes), document("scores.xlsx", *rows)]


@given(st.sampled_from(["zh", "en"]), st.data())
def test_swapping_names_details_or_files_changes_nothing_that_is_sent(lang, data):
    def sent(files):
        identities, documents = hidden(files, lang)
        return identities.options(), sorted(documents, key=lambda each: each.file)

    people, details = (data.draw(st.permutations(each[lang])) for each in (PEOPLE, DETAILS))
    swapped = data.draw(st.permutations(dossier(lang, people, details)))
    expected = sent(dossier(lang, PEOPLE[lang], DETAILS[lang]))
    assert len(expected[0]) == 4
    assert sent(swapped) == expected


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_every_quote_maps_back_to_its_source(lang):
    originals = mask(dossier(lang, PEOPLE[lang], DETAILS[lang]))
    identities, documents = hidden(originals, lang)
    for original, each in zip(originals, documents, strict=True):
        citations = [cite(each, at).model_dump() for at in range(len(each.blocks))]
        expected = [cite(original, at).model_dump() for at in range(len(each.blocks))]
        assert identities.restore({"points": citations}, originals) == {"points": expected}
        assert identities.hide(expected) == citations


def test_a_quote_across_blocks_and_one_that_is_gone():
    originals = mask([zh_cv("林晓棠"), document("纪要.txt", "我们认为晓棠", "和林 晓 棠是一人")])
    identities, documents = hidden(originals)
    found = Sources(documents).locate("认为候选人A和候选人A是", "纪要.txt").model_dump()
    assert identities.restore(found, originals)["quote"] == "认为晓棠\n和林 晓 棠是"
    assert identities.restore(found | {"block": 99}, [])["quote"] == "认为林晓棠\n和林晓棠是"


def test_labels_as_models_write_them():
    identities, _ = hidden([zh_cv("林晓棠", "甲"), zh_cv("高振宇")])
    a, b = (person.name for person in identities.people)
    assert (
        identities.restore("候选人 A 优于候选人B；候选人A、B均无候选人AI经验（候选人A_简历.pdf）", [])
        == f"{a} 优于{b}；{a}、{b}均无候选人AI经验（简历_{a}.pdf）"
    )
    identities, _ = hidden([en_cv("Ann Lee", "a"), en_cv("Raj Patel")], "en")
    a, b = (person.name for person in identities.people)
    text = "Candidate A's lead over candidate-B; Candidates A and B; Candidate Assessment"
    assert identities.restore(text, []) == f"{a}'s lead over {b}; {a} and {b}; Candidate Assessment"


def test_labels_avoid_the_documents_own_words_and_each_other():
    names = ["".join(parts) for parts in product("赵钱孙李周吴", "子若一", "涵轩")]
    job = document("岗位说明.docx", "以候选人AB为例")
    identities, _ = hidden([job, *(zh_cv(name, str(n)) for n, name in enumerate(names))])
    labels = [option.name for option in identities.options()]
    assert len(set(labels)) == 36 and {len(label) for label in labels} == {5} and "候选人AB" not in labels
    assert identities.restore(identities.hide("、".join(names)), []) == "、".join(names)


def test_no_identities_change_nothing():
    files = [zh_cv("林晓棠")]
    nobody = Identities()
    assert (nobody.hide_documents(files), nobody.hide("林晓棠"), nobody.restore("候选人A", files)) == (
        files,
        "林晓棠",
        "候选人A",
    )


@pytest.mark.parametrize("listed", [("Lee, A.", "Patel, R."), ("LEE, Ann", "PATEL, Raj"), ("Lee A", "Patel R")])
def test_a_surname_put_first_is_the_same_person(listed):
    scores = document("scores.xlsx", ["Applicant", "Score"], *([name, "4"] for name in listed))
    letter = document("Letter_Patel.pdf", "Raj Patel, P.E.", "Please consider me for the post.")
    identities, documents = hidden([en_cv("Ann Lee"), letter, scores], "en")
    assert sorted(person.files for person in identities.people) == [["Ann Lee CV.pdf"], ["Letter_Patel.pdf"]]
    assert not any(word in everything(documents).title() for word in ("Lee", "Patel"))


@pytest.mark.parametrize(
    "rows",
    [
        [["Exercise", "Lee", "Okafor", "Patel", "Maximum"], ["Tasting", "9", "8", "7", "10"]],
        [["Finalist", "Tasting"], ["Lee", "9"], ["Okafor", "8"], ["Patel", "7"], ["Average", "8"]],
    ],
)
def test_whoever_is_marked_beside_the_candidates_is_one(rows):
    note = document("From the agency.pdf", "Introducing: Ngozi Okafor", "Ngozi has run a kitchen since 2018.")
    identities, documents = hidden([en_cv("Ann Lee"), en_cv("Raj Patel"), note, document("marks.xlsx", *rows)], "en")
    assert names_of(identities) == ["Ann Lee", "Ngozi Okafor", "Raj Patel"]
    assert not any(word in everything(documents) for word in ("Ngozi", "Okafor"))


def test_a_word_that_follows_a_surname_is_no_initial():
    identities, _ = hidden([en_cv("Ian Okafor")], "en")
    assert shown(identities, identities.hide("As for Okafor, I agree.")) == "As for <Ian Okafor>, I agree."


MARKS = [["Task", "Share", "Ines Varga", "Tom Okoro"], ["Written", "40%", "7", "8"], ["Oral", "60%", "9", "6"]]


@pytest.mark.parametrize("files", [("Varga.pdf", "Okoro.pdf"), ("scan1.pdf", "scan2.pdf")])
def test_a_name_that_heads_a_paper_and_a_column_of_marks_is_a_candidates(files):
    papers = [
        document(files[0], "# Ines Varga", "I mend clocks."),
        document(files[1], "Tom Okoro", "I tune organs."),
        document("About us.pdf", "# Marsh Lane Workshops", "Founded by Ada Finch."),
        document("Day.xlsx", *MARKS),
    ]
    identities, documents = hidden(papers, "en")
    assert {person.name: person.files for person in identities.people} == {
        "Ines Varga": [files[0]],
        "Tom Okoro": [files[1]],
    }
    assert "Varga" not in everything(documents) and "Okoro" not in everything(documents)


@pytest.mark.parametrize(
    "lines",
    [
        ["Dear Trustees,", "I mend clocks.", "Yours faithfully,", "Ines Varga"],
        ["# Application from Ines Varga", "I mend clocks."],
        ["# Captain Ines Varga", "I mend clocks."],
    ],
)
def test_a_letter_is_its_signers_if_they_are_marked(lines):
    people = hidden([document("scan.pdf", *lines), en_cv("Tom Okoro"), document("Day.xlsx", *MARKS)], "en")[0].people
    assert {person.name: person.files for person in people}["Ines Varga"] == ["scan.pdf"]


def test_a_rare_name_that_opens_a_paper_and_is_marked_beside_a_candidate():
    marks = document("记分.xlsx", ["考生", "笔试"], ["林晓棠", "80"], ["钮思远", "90"])
    found = hidden([zh_cv("林晓棠"), document("来件.pdf", "# 钮思远的自述", "做过会计。"), marks])[0]
    assert {person.name: len(person.files) for person in found.people} == {"林晓棠": 1, "钮思远": 1}


def test_an_application_may_have_a_heading_of_the_advertisement():
    paper = document("Application_Varga.pdf", "# Ines Varga", "I mend clocks.", "# Requirements", "I seek £30,000.")
    people = hidden([paper, en_cv("Tom Okoro"), document("Day.xlsx", *MARKS)], "en")[0].people
    assert all(person.files for person in people)


def test_an_assessor_who_signs_notes_is_no_candidate():
    marks = document("Day.xlsx", ["Applicant", "Ada Finch"], ["Ines Varga", "7"], ["Tom Okoro", "8"])
    notes = document("Views.pdf", "Ines Varga was calm.", "Tom Okoro was quick.", "Ada Finch")
    found = hidden([en_cv("Ines Varga"), en_cv("Tom Okoro"), marks, notes], "en")[0]
    assert names_of(found) == ["Ines Varga", "Tom Okoro"]


def test_a_dated_career_under_its_files_name_needs_no_usual_heading():
    paper = document("Varga_2026.pdf", "# Ines Varga", "Since 2020: Restorer, Kite.", "2012 to 2020: Fitter, Wren.")
    assert names_of(hidden([paper, en_cv("Tom Okoro")], "en")[0]) == ["Ines Varga", "Tom Okoro"]


def test_a_column_of_examiners_is_no_candidate():
    marks = document("记分.xlsx", ["场次", "把关", "林晓棠", "高振宇"], ["笔试", "总监", "80", "90"])
    assert names_of(hidden([zh_cv("林晓棠"), zh_cv("高振宇"), marks])[0]) == ["林晓棠", "高振宇"]


def test_a_heading_in_one_persons_application_is_no_candidate():
    paper = document("应聘材料_林晓棠.pdf", "# 林晓棠的简历", "# 成长路", "2020年至今在青禾任会计。")
    assert [(p.name, p.files) for p in hidden([paper])[0].people] == [("林晓棠", ["应聘材料_林晓棠.pdf"])]


def test_a_form_under_any_file_name_is_the_person_it_opens_with():
    marks = document("记分.xlsx", ["应聘者", "笔试"], ["林晓棠", "80"], ["高振宇", "90"])
    people = hidden([document("扫描1.pdf", "# 情况登记：林晓棠", "做过会计。"), marks])[0].people
    assert {person.name: person.files for person in people} == {"林晓棠": ["扫描1.pdf"], "高振宇": []}


def test_a_column_of_weights_is_no_candidate():
    marks = [["Task", "Portion", "Ines Varga", "Tom Okoro"], *MARKS[1:]]
    identities, _ = hidden([en_cv("Ines Varga"), en_cv("Tom Okoro"), document("Day.xlsx", *marks)], "en")
    assert names_of(identities) == ["Ines Varga", "Tom Okoro"]
