"""Numbers that look like the answer to a limit and are not, beside those that are. All cases are model-written."""

import pytest

from tests.case.rules.reviews import review
from tests.case.rules.two_bids import table, two_bids


@pytest.mark.parametrize(
    ("asked", "good", "bad"),
    [
        ("Printers must produce at least 40 A4 pages a minute", "Speed: 42 ppm", "It produces 30 pages a minute"),
        ("每天巡查不少于3次", "每天早、中、晚各巡查一次", "每天巡查2次"),
        ("持续功率不低于200kW（不按备用功率算）", "功率：持续210kW，备用230kW", "功率：持续190kW，备用210kW"),
        ("No coach may carry more than 40 pupils", "Five coaches of 36 pupils", "Four coaches of 45 pupils"),
        (
            "Records must be deleted within 30 days",
            "We will delete your files, copies included, within 20 days of the last visit",
            "We will delete your files, copies included, within 90 days of the last visit",
        ),
        ("每套随箱扳手不少于6把", "每套配扳手8把，每年校准一次扳手", "每套配扳手5把"),
        ("Bread must be delivered by 7:30 each day", "Bread is delivered by 7 am", "We deliver the bread by 08:15"),
        ("每天早上6:30前送达食堂", "每天六点前送达食堂", "每天7点半前送达食堂"),
        (
            "The tills must lose no orders in the outage test",
            table("Measure|Result", "Orders lost|0"),
            table("Measure|Result", "Orders lost|3"),
        ),
        (
            "整机及电池的保修期均不少于3年",
            table("部件|保修", "整机|4年", "电池|3年"),
            table("部件|保修", "整机|4年", "电池|1年"),
        ),
        ("Each hoist must lift at least 200 kg", "Lifting capacity: 220 kg", "Lifting capacity: 150 kg"),
        ("Each hoist must lift at least 200 kg", "It lifts 200 kg and stops if a rope snags", "It lifts 150 kg"),
        (
            "Pumps must be guaranteed for at least 4 years",
            "Pumps are guaranteed for 4 years",
            "We give a ten-year guarantee. Pumps and valves are guaranteed for 2 years",
        ),
        ("合同约定的泄露赔偿上限不低于200万元", "我方的赔偿以300万元为限", "我方的赔偿以100万元为限"),
        ("Each freezer must hold at least 500 litres", "Net volume is 540 litres", "Net volume is 420 litres"),
        ("Water use must not exceed 3 litres per rack", "It uses 2.6 litres a rack", "Each rack takes 3.4 litres"),
        ("屏幕亮度不低于600尼特", "亮度800cd/㎡", "亮度500nit"),
        (
            "The plan must give at least 90 desks across north and south wings",
            "It gives 96 desks, 60 in the north and 36 in the south",
            "It gives 80 desks",
        ),
        ("Each pupil must have at least 20 taught hours", "Taught time: 22 hours per pupil", "Taught hours: 16 hours"),
        (
            "A technician must be on site within 6 hours",
            "We will have a technician at any of your three depots within 5 hours",
            "We will have a technician at any of your three depots within 9 hours",
        ),
        (
            "The carrier shall accept liability for breakage of at least £90,000 per event",
            "We are liable for up to £100,000 for any one event",
            "Our liability for any one event, whatever the cause, is £40,000",
        ),
    ],
)
def test_the_figure_that_is_meant(asked, good, bad):
    assert [two_bids(asked, answer, good).outcome for answer in (good, bad)] == ["A", "B -A"]


@pytest.mark.parametrize(
    ("asked", "good", "unsure"),
    [
        ("配备保安不少于6人", "配备保安8人", "东门和西门各配备保安4人"),
        (
            "A nurse must visit at least 5 days a week",
            "A nurse visits 5 days a week",
            "A nurse visits four or five days a week",
        ),
        ("Each coach must have at least 50 seats", "Each coach has 53 seats", "We run the Tourer 57 coach"),
        ("Bread must be delivered by 7:30 each day", "Bread is delivered by 7 am", "Please order by 11:00"),
        (
            "The tills must lose no orders in the outage test",
            table("Measure|Result", "Orders lost|0"),
            table("Measure|Result", "Orders recovered|300"),
        ),
        ("发现安全事件后24小时内通报", "安全事件在12小时内通报", "停机维护提前五天通知"),
        ("Motors must be guaranteed for at least 5 years", "Motors: 5-year guarantee", "Frame warranty: 10 years"),
        ("Each freezer must hold at least 500 litres", "Each freezer holds 540 litres", "Drip tank size is 520 litres"),
        ("整机噪声不大于70dB，厂家自述不予采信", "整机噪声经检测为66dB", "整机噪声66dB"),
        ("整机噪声不大于70dB", "整机噪声66dB", "水泵单体噪声66dB"),
        ("整机运行噪声不大于70dB", "运行噪声66dB", "循环泵噪声66dB"),
        (
            "At least 90 lockers must be supplied",
            table("Item|Quantity", "Lockers|96", "Benches|8"),
            table("Item|Quantity", "Lockers, ground floor|60", "Lockers, first floor|36"),
        ),
        ("At least 20 hours of coaching", "Coaching: 24 hours", "We have set aside 30 days for coaching staff"),
    ],
)
def test_what_is_no_answer_neither_passes_nor_fails(asked, good, unsure):
    assert two_bids(asked, good, good).outcome == "A"
    assert two_bids(asked, unsure, good).outcome == "defer"


def shortlist(gate, more="", **papers):
    rules = f"# 选型办法\n候选产品为安岭、柏川。\n## 硬性要求\n1. {gate}。\n2. 年费不超过60万元。\n## 决定\n{more}\n"
    prices = table("产品|年费（万元）", "安岭|40", "柏川|50")
    files = {"选型办法": f"{rules}满足全部硬性要求且年费最低者入选。", "费用表": f"# 费用{prices}", **papers}
    return review(files, "安岭还是柏川？").outcome


def test_a_letter_does_not_stand_in_for_the_trial():
    papers = {"试用记录": "# 试用记录\n柏川的识别率为97%。", "厂商回函": "# 厂商回函\n安岭的识别率为99%。"}
    assert shortlist("识别率不低于95%，以试用记录为据", **papers) == "defer"
    assert shortlist("识别率不低于95%", **papers) == "A"


def test_the_last_run_counts_only_where_the_rules_say_so():
    runs = table("日期|产品|识别率", "2026-05-02|安岭|91%", "2026-05-09|柏川|97%", "2026-05-20|安岭|96%")
    assert shortlist("识别率不低于95%", "多次测试的，以最后一次结果为准。", 测试记录=f"# 测试记录{runs}") == "A"
    assert shortlist("识别率不低于95%", 测试记录=f"# 测试记录{runs}") == "defer"


@pytest.mark.parametrize(
    ("more", "title", "outcome"),
    [
        ("", "试用记录", "B -A"),
        ("", "随函所附检测报告", "defer"),
        ("各材料记载矛盾的，应请厂商澄清。", "试用记录", "defer"),
    ],
)
def test_only_the_buyers_own_trial_settles_a_contradiction(more, title, outcome):
    said, found = (table("产品|噪声（dB）", f"安岭|{level}", "柏川|50") for level in (52, 66))
    assert shortlist("噪声不超过60dB", more, **{"参数汇总": f"# 参数汇总{said}", title: f"# {title}{found}"}) == outcome


def test_time_for_the_work_is_not_the_period_of_free_rework():
    asked = "工期不超过9个月。\n3. 返工期不少于1年"
    answers = [f"工期7个月。免费返工{period}" for period in ("两年", "半年")]
    assert [two_bids(asked, answer, answers[0]).outcome for answer in answers] == ["A", "B -A"]


@pytest.mark.parametrize(
    ("rest", "outcome"), [(", with a spare lent if one breaks", "A"), (" if we do the servicing", "defer")]
)
def test_a_condition_on_an_extra_leaves_the_figure(rest, outcome):
    said = "The warranty is 4 years"
    assert two_bids("The warranty must be at least 3 years", said + rest, said).outcome == outcome
