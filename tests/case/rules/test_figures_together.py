"""Several figures of one kind, of which a limit means one or none. All cases are model-written."""

import re

import pytest

from tests.case.rules.reviews import review
from tests.case.rules.two_bids import table, two_bids

FITTED = "合同签订后40天内完成供货和安装"
WORKING = "Delivery and installation must be complete within 12 weeks of order"
CURVE = "压力（MPa）|排气量（m³/min）"


@pytest.mark.parametrize(
    ("asked", "good", "bad"),
    [
        (FITTED, "合同签订后25天到货，到货后5天装完", "合同签订后30天到货，到货后15天装完"),
        (FITTED, "备料10天，加工15天，安装10天，前后共35天", "备料20天，加工15天，安装10天，前后共45天"),
        (FITTED, table("工序|用时", "备料|15天", "安装|10天"), table("工序|用时", "备料|32天", "安装|10天")),
        (FITTED, "签约后第38天交付使用", "标准工期50天；如加付赶工费，可缩短至35天"),
        (FITTED, "首批10天交付，其余35天交付", "首批20天交付，其余55天交付"),
        (FITTED, "签约后30天装完，安装不另收费", "五年来交付四百台。签约后50天装完"),
        ("签约后60天内到厂", "签约后55天到厂，到厂后9天完成调试", "签约后65天到厂，到厂后9天完成调试"),
        (
            WORKING,
            table("Stage|Duration", "Manufacture|9 weeks", "Installation|2 weeks", "Order to handover|11 weeks"),
            table("Stage|Duration", "Manufacture|9 weeks", "Shipping|2 weeks", "Installation|3 weeks"),
        ),
        (WORKING, "We will hand over ten weeks after your order", "We will hand over 14 weeks after your order"),
        ("Memory of at least 64 GB", "Memory: 96 GB", "Memory: 48 GB; the board accepts up to 128 GB"),
        ("电机保修不少于5年", "电机保修6年，其他部件2年", "电机保修3年"),
        ("配备保洁员不少于20人", "团队共25人，其中保洁员22人", "团队共21人，其中保洁员18人"),
        ("At least 6 refrigerated vans", "Refrigerated vans: 8, of which 3 are hired", "Refrigerated vans: 5"),
        ("No class may have more than 12 pupils", "Twenty classes of 10 pupils", "Six classes of 14 pupils"),
        ("At least 20 tutor-led hours", "Three days of seven tutor-led hours, 21 hours in all", "18 tutor-led hours"),
        ("单台制冷量不低于350kW", "单台制冷量360kW", "本系列制冷量最高可达500kW，本次所报型号为320kW"),
        ("续航里程不少于250公里", "充满一次电能跑280公里", "公告续航300公里，实测续航230公里"),
        ("车厢净高不小于1800毫米", "车厢长3100毫米、宽1700毫米、净高1850毫米", "车厢长3100毫米、净高1750毫米"),
        ("每口容积不小于500升", "这款缸有效容积550升", "这款缸有效容积450升"),
        ("含毛量不低于60%", "毛70%、涤30%", "毛40%、涤60%"),
        ("各机型漏风不多于每天0.5次", "三种机型漏风均为每天0.3次", "三种机型漏风均为每天0.8次"),
        ("录像连续保存90天以上", "录像保存100天", "录像可保存60天；另购硬盘后可保存120天"),
        (
            "在0.8MPa压力下，排气量不少于20m³/min",
            table(CURVE, "0.8|21", "1.0|17"),
            table(CURVE, "0.6|23", "0.8|19"),
        ),
        ("The oven must hold 90°C for at least 5 minutes", "It stays at 90°C for six minutes", "90°C for 2 minutes"),
        (
            "The supplier must notify us of a breach within 24 hours",
            "We will notify you within 12 hours of a breach",
            "We will notify you by the third working day after a breach",
        ),
    ],
)
def test_the_figure_that_is_meant(asked, good, bad):
    assert [two_bids(asked, answer, good).outcome for answer in (good, bad)] == ["A", "B -A"]


@pytest.mark.parametrize(
    ("asked", "good", "unsure"),
    [
        (FITTED, "签约后30天装完", table("工序|用时", "加工|25天", "安装|30天")),
        (
            "Data must be deleted within 30 days",
            "Data is deleted after 20 days",
            "Data is deleted after 28 days. Archived data is deleted after 12 months",
        ),
        ("Works must finish by 31 March 2027", "The last tree is in by 12 March 2027", "We start on 12 March 2027"),
    ],
)
def test_what_could_go_either_way_lets_nobody_through(asked, good, unsure):
    assert two_bids(asked, good, good).outcome == "A"
    assert not two_bids(asked, unsure, good).outcome.startswith("A")


def trial(asked, label, value):
    if re.search("[一-鿿]", asked):
        rules = f"# 选型要求\n候选产品：安岭、柏川。\n## 一、硬性条件\n1. {asked}。\n## 二、决定办法\n年费最低者入选。"
        rows = table(f"产品|{label}|年费", f"安岭|{value}|5万元", f"柏川|{value}|6万元")
        return review({"选型要求": rules, "试点记录": f"# 试点记录{rows}"}, "安岭还是柏川？").outcome
    rules = f"# Brief\nThe shortlist is Alder and Birch.\n## Mandatory requirements\n1. {asked}.\n## Decision\n"
    rules += "We choose the compliant product with the lowest price."
    rows = table(f"Product|{label}|Price", f"Alder|{value}|£5,000", f"Birch|{value}|£6,000")
    return review({"Selection brief": rules, "Pilot results": f"# Pilot results{rows}"}, "Alder or Birch?").outcome


@pytest.mark.parametrize(
    ("asked", "value", "same", "look_alike"),
    [
        ("整库恢复用时不超过2小时", 95, "整库恢复（分钟）", "恢复单个文件用时（分钟）"),
        ("夜间车牌识别率不低于98%", "99%", "夜间识别率", "车牌识别率"),
        ("500人并发时页面响应不超过2秒", 1.4, "500并发响应（秒）", "100并发响应（秒）"),
        (
            "A full restore of the database must take at most 4 hours",
            3,
            "Full restore (hours)",
            "Mailbox restore (hours)",
        ),
        (
            "With 500 users, pages must load within 2 seconds",
            1.5,
            "Page load at 500 users (s)",
            "Page load at 50 users (s)",
        ),
        ("It must block at least 99% of phishing messages", "99.4%", "Phishing caught", "Spam blocked"),
        ("Welsh must be transcribed with at least 90% accuracy", "92%", "Welsh accuracy", "Overall accuracy"),
    ],
)
def test_a_trial_of_an_easier_case_settles_nothing(asked, value, same, look_alike):
    assert [trial(asked, label, value) for label in (same, look_alike)] == ["A", "defer"]
