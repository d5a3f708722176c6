"""One figure of several in a sentence or a table is the answer. All cases are model-written."""

import pytest

from tests.case.rules.reviews import review
from tests.case.rules.test_figures_astray import shortlist
from tests.case.rules.two_bids import table, two_bids


@pytest.mark.parametrize(
    ("asked", "good", "bad"),
    [
        ("整机高度不超过3米", "外形尺寸（长×宽×高）：6000×4000×2600mm", "外形尺寸（长×宽×高）：2.5×2×3.4米"),
        (
            "The cabinet must be no more than 900 mm wide",
            "Dimensions (W x D x H): 800 x 950 x 2000 mm",
            table("Item|Value", "Overall size, HxWxD (mm)|850 x 1,000 x 700"),
        ),
        ("单箱有效容积不小于500升", "该箱有效容积520升", "该箱有效容积450升"),
        (
            "满功率时噪声不高于50分贝",
            "节能模式（功率50%）40分贝，满功率噪声48分贝",
            "噪声：节能模式（功率50%）40分贝，满功率55分贝",
        ),
        ("能耗不大于5千瓦时", "所报型号能耗4千瓦时", "系列产品能耗最低3千瓦时。B2型能耗6千瓦时"),
        ("钙镁总含量不低于30%", "钙20%、镁12%，合计32%", "钙15%、镁10%，合计25%"),
        ("夜间在岗保安不少于4人", "共9名保安，其中5人夜间在岗", "共9名保安，其中2人夜间在岗"),
        ("质保期不少于3年", "质保5年，易损件6个月", "整机保修2年，压缩机保修5年"),
        ("交货期不超过45天", "常规交货期60天，本项目有现货，20天交货", "常规交货期30天，本项目为60天"),
        ("交货期不超过45天", "交货期55天。经协调，交货期缩短为40天", "交货期40天。因缺料，交货期调整为签约后55天"),
        ("交货期不超过45天", "计划40天交货。投运头三个月派人驻场", "计划签约后60天交货"),
        (
            "Delivery must be within 8 weeks of the order",
            "Our usual lead time is 12 weeks, but for this order it is 7 weeks",
            "We have planned delivery for ten weeks from order",
        ),
        (
            "Battery capacity must be at least 100 kWh",
            "The van has an 80 kWh or 120 kWh battery; our price is for the 120 kWh version",
            "The van has an 80 kWh or 120 kWh battery; our price is for the 80 kWh version",
        ),
        (
            "Noise must not exceed 65 dB(A) at 1 metre",
            "Noise is 62 dB(A) at 1 m",
            "Noise is 58 dB(A) at 7 m and 72 dB(A) at 1 m",
        ),
        (
            "可用性不低于99.9%",
            "标准版可用性99.5%，企业版可用性99.95%。本次报价为企业版",
            "标准版可用性99.5%，企业版可用性99.95%。本次报价为标准版",
        ),
        (
            "Availability must be at least 99.9%",
            "Standard plan: 99.5% availability. Premium plan: 99.95% availability. Our price is for the Premium plan",
            "Standard plan: 99.5% availability. Premium plan: 99.95% availability. Our price is for the Standard plan",
        ),
        ("可用性不低于99.9%", "可用性99.95%，低于99.5%时赔付", "可用性99.5%"),
        ("预付款比例不超过30%", "签约付20%，到货付70%，验收付10%", "预付50%，验收后付50%"),
        ("须于2026年8月25日前完工", "8月2日到货，8月20日安装完毕", "8月20日到货，9月5日安装完毕"),
        ("报修后4小时内到场", "两小时上门", "15分钟响应，次日到场"),
        (
            "Efficiency must be at least 95% at full load",
            "Efficiency is 96% at full load",
            "Efficiency is 97% at half load and 94% at full load",
        ),
        (
            "50%负载时效率不低于96%",
            table("项目|数值", "效率（50%负载）|96.5%", "效率（25%负载）|94%"),
            table("项目|数值", "效率（50%负载）|95%", "效率（75%负载）|97%"),
        ),
        ("扬程不低于80米", "全系列扬程20至150米。本泵扬程90米", "全系列扬程20至150米。本泵扬程70米"),
        (
            "驻场保洁员不少于12人",
            table("岗位|人数", "楼内|9", "外围|4", "驻场合计|13"),
            table("岗位|人数", "楼内|7", "外围|4", "驻场合计|11"),
        ),
        (
            "整机长度不超过6米，含出料段",
            table("部位|长度（毫米）", "出料段|1,200", "整机|5,600"),
            table("部位|长度（毫米）", "出料段|1,200", "整机|6,600"),
        ),
        (
            "A fitter must be on site within 4 hours",
            "We keep our prices low and can reach any store within 3 hours",
            "We keep our prices low and can reach any store within 6 hours",
        ),
        (
            "分辨率不低于300dpi",
            table("项目|内容", "图像|黑白，400dpi"),
            table("工序|分辨率|页数", "200dpi扫描|200dpi|90,000"),
        ),
        ("主屏不小于24英寸", "主屏27英寸", "主屏19英寸；另设32英寸广告屏"),
        (
            "流量不低于50m³/h",
            table("型号|流量|本次所报", "甲型|40m³/h|否", "乙型|60m³/h|是"),
            table("型号|流量|本次所报", "甲型|40m³/h|是", "乙型|60m³/h|否"),
        ),
        ("Delivery must be within 2 days of the order", "We deliver the day after the order", "Delivery: 4 days"),
        (
            "Any spillage must be reported to us within 6 hours",
            "We shall telephone your duty manager within two hours of any spillage",
            "We will tell you of a spillage within three working days",
        ),
    ],
)
def test_the_figure_that_is_meant(asked, good, bad):
    assert [two_bids(asked, answer, good).outcome for answer in (good, bad)] == ["A", "B -A"]


@pytest.mark.parametrize(
    ("asked", "good", "unsure"),
    [
        ("能耗不大于5千瓦时", "能耗4千瓦时", "系列产品能耗最低3千瓦时"),
        ("签约后30天内完成供货", "签约后20天内完成供货", "我方在收到通知后20天内签约"),
        ("能耗不大于5千瓦时", "能耗4千瓦时", table("型号|能耗（千瓦时）|是否用于本项目", "C3|4|否")),
        (
            "No van may be more than 6 years old at the start of the hire",
            "Our vans will be 4 years old when the hire starts",
            "Our vans will be 4 years old if the new fleet arrives",
        ),
        (
            "A replacement van must be provided within 60 minutes",
            "We will get another out within 50 minutes",
            "We will answer your call within 50 minutes",
        ),
        ("整机高度不超过3米", "整机高度2.8米", table("项目|参数", "占地|长6米，宽4米")),
        ("整机高度不超过3米", "整机高度2.8米", "包装尺寸（长×宽×高）：2500×2000×3400mm"),
        ("整机高度不超过3米", "整机高度2.8米", "外形尺寸：2500×2000×3400mm"),
        ("The cabinet must be no more than 900 mm wide", "The cabinet is 850 mm wide", "The cabinet is 850 mm deep"),
        ("The range must be at least 250 km fully laden", "Range with a full load is 260 km", "Range is 320 km"),
        ("工作温度下限不高于-30℃", "工作温度-35℃至50℃", "储存温度-40℃至70℃"),
        ("预付款比例不超过30%", "预付款30%", "无需预付款，验收后付100%"),
        ("The hoist must carry at least 900 kg", "It carries 950 kg", "The cage weighs 1,000 kg"),
        ("钻头寿命不少于900孔", "钻头寿命1000孔", "在其他客户的铝零件上钻头寿命为1200孔"),
        ("No more than 3 calls may be made", "At most 2 calls are made", "Calls are made from 8 am"),
        ("签约后60天内到货", "签约后50天到货", "报修后3小时到店"),
        ("签约后60天内到货", "签约后50天到货", "故障4小时内到厂"),
        ("总工期不超过60天，含备货时间", "总工期50天", table("环节|用时", "签约后生产|6周")),
        ("玉米日处理量不低于30吨", "日处理量（玉米）：33吨", "日处理量（大豆）：33吨"),
        ("紧急报修后30分钟内到场", "紧急报修20分钟到场", "一般故障2小时到场"),
        (
            "Call recordings must be kept for at least 12 months",
            "All data is kept for 24 months",
            "Visitor badges will be retained for 24 months",
        ),
        ("钙镁总含量不低于30%", "钙镁总含量32%", "钙20%"),
        ("交货期不超过45天", "交货期40天", "交货期55天。交货期拟缩短为40天"),
        ("Battery capacity must be at least 100 kWh", "Battery: 120 kWh", "It has an 80 kWh or 120 kWh battery"),
        ("Delivery must be within 8 weeks", "Delivery: 6 weeks", "Our last order for you was delivered in 5 weeks"),
    ],
)
def test_what_is_no_answer_does_not_pass(asked, good, unsure):
    assert two_bids(asked, good, good).outcome == "A"
    assert two_bids(asked, unsure, good).outcome == "defer"


def test_a_boast_among_the_final_terms_gives_way_to_the_trial():
    runs = table("产品|响应时间（毫秒）", "安岭|260", "柏川|120")
    papers = {"试用记录": f"# 试用记录{runs}", "最终方案": "# 最终方案\n安岭宣称响应时间为90毫秒。"}
    assert shortlist("响应时间不超过200毫秒", **papers) == "B -A"


@pytest.mark.parametrize(
    ("gate", "row", "outcome"),
    [
        ("No more than 2% of parcels may be damaged", "Parcels damaged in the trial|3%|1%", "B -A"),
        ("No more than 2% of parcels may be damaged", "Parcels redirected|3%|1%", "defer"),
        ("At least 97% of messages must reach the handset", "Messages delivered|91%|99%", "B -A"),
        ("At least 97% of messages must reach the handset", "Messages sent|99%|99%", "defer"),
        ("A full restore must take no more than 4 hours", "Restore duration (hours)|6|3", "B -A"),
        ("A full restore must take no more than 4 hours", "Single file restore (hours)|6|3", "defer"),
        ("Recovery of the ledger from a snapshot must take at most 2 hours", "Snapshot time (minutes)|70|50", "defer"),
        ("It must add no more than 20 ms at the 95th percentile", "Added latency, p95 (ms)|31|12", "B -A"),
        ("A full restore must take no more than 4 hours", "Estimated restore time (hours)|3|2", "defer"),
        ("It must serve at least 900 concurrent users", "Users|1,000|1,200", "defer"),
        ("A sale must go through in 3 seconds at most", "Sale, off-peak (seconds)|2|1", "defer"),
        ("A price edit must show on the shelf within 5 minutes", "Price edit visible on shelf (minutes)|9|2", "B -A"),
        ("Installing a patch must take no more than 20 minutes", "Installation time (minutes)|30|12", "B -A"),
    ],
)
def test_a_trial_row_in_other_words(gate, row, outcome):
    rules = f"# Selection paper\nThe shortlist is Alder and Birch.\n## Mandatory requirements\n1. {gate}.\n"
    files = {
        "Selection paper": f"{rules}## Decision\nThe compliant product with the lowest annual fee is chosen.",
        "Fees": "# Fees" + table("Product|Annual fee", "Alder|£40,000", "Birch|£50,000"),
        "Trial results": "# Trial results" + table("Measure|Alder|Birch", row),
    }
    assert review(files, "Alder or Birch?").outcome == outcome


OFFLINE = "The tills must keep selling for at least 12 hours with no internet connection"
NO_MAINS = "The recorder must keep working for at least 12 hours without mains power"


@pytest.mark.parametrize(
    ("gate", "said", "outcome"),
    [
        (OFFLINE, "The offline client holds 30 hours of receipts", "A"),
        (OFFLINE, "It works for 30 hours without the internet", "A"),
        (OFFLINE, "It works for 8 hours without the internet", "B -A"),
        (OFFLINE, "It carries on for two days if the network fails", "A"),
        (OFFLINE, "It works for 30 hours without mains power", "defer"),
        (OFFLINE, "The offline archive holds 30 hours of backups", "defer"),
        (NO_MAINS, "In a power cut the battery lasts 20 hours", "A"),
        (NO_MAINS, "After a power cut the charger runs for 20 hours", "defer"),
    ],
)
def test_a_time_through_an_outage(gate, said, outcome):
    rules = f"# Selection paper\nThe shortlist is Alder and Birch.\n## Mandatory requirements\n1. {gate}.\n"
    birch = gate.replace("must keep", "kept").replace("at least 12", "24")
    files = {
        "Selection paper": f"{rules}## Decision\nThe compliant product with the lowest annual fee is chosen.",
        "Fees": "# Fees" + table("Product|Annual fee", "Alder|£40,000", "Birch|£50,000"),
        "Product notes": f"# Product notes\n## Alder\n{said}.\n## Birch\n{birch}.",
    }
    assert review(files, "Alder or Birch?").outcome == outcome
