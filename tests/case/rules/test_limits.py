"""The limit that an item of a list of conditions sets, however it is put."""

import pytest

from decision_arena.case.rules.requirements.bounds import amounts
from tests.case.rules.reviews import review

LIMITS = """
Five years of full-time practice as a vet. | >=5
Three years' experience of running a ward. | >=3
A minimum of four years in payroll, two of them as a supervisor. | >=4
You have led a team for upwards of three years. | >=3
Restores must take under 4 hours. | <4
A restore may take 4 hours at the outside. | <=4
Delivery must be complete inside 30 days. | <=30
The engineer must be on site inside four hours. | <=4
Noise may not go above 55 dB. | <=55
Noise must stay below 55 dB. | <55
Uptime must not drop below 99.9%. | >=99.9
Uptime of 99.9% or better. | >=99.9
A response time of 200 ms or better. | <=200
A response time of 200 ms or faster. | <=200
An error rate of 2% or better. | <=2
The unit must be no wider than 900 mm. | <=900
The unit must be no taller than 2 m. | <=2
It must weigh no more than 40 kg. | <=40
The mailbox is no smaller than 50 GB. | >=50
The van must carry 1,000 kg or over. | >=1000
Cover must run to at least £5 million. | >=5000000
Liability must not be capped below £3 million. | >=3000000
Liability may not be limited to less than £3 million. | >=3000000
Recordings may be kept for 30 days and no longer. | <=30
Recordings must not be held beyond 30 days. | <=30
Recordings must be gone 30 days after the call at the latest. | <=30
Work must finish by 26 March 2027 at the latest. | <=20270326
You can start on or before 1 February 2027. | <=20270201
You must be able to start by the end of January 2027. | <=20270131
Deliveries are made on six days in every week. | >=6
It must handle 5,000 orders an hour. | >=5000
It must support 400 users at once. | >=400
Lost messages must number 0. | <=0
The battery must last 8 years. | >=8
Each learner gets at least 24 tutor-led hours. | >=24
Logs must be kept for 180 days. | >=180
Your notice period is two months or less. | <=2
Your salary request fits within £70,000. | <=70000
We can pay up to £70,000 a year in salary. | <=70000
£70,000 is the most that we can pay in salary. | <=70000
Eight vehicles is the minimum. | >=8
Accuracy must equal or exceed 95%. | >=95
Accuracy must meet or beat 95%. | >=95
The gap between checks is never longer than 10 minutes. | <=10
具有五年会计工作经验。 | >=5
做过三年以上的班组长。 | >=3
带团队的时间够3年。 | >=3
教龄达到8年。 | >=8
并发达到200路。 | >=200
须能承载每秒5000笔交易。 | >=5000
已确认的消息丢失0条。 | <=0
噪声不能大过55分贝。 | <=55
噪声不得高过55分贝。 | <=55
噪声须低于55分贝。 | <55
噪声压在55分贝以内。 | <=55
恢复用时不得长过4小时。 | <=4
续航不得短过300公里。 | >=300
可用率不劣于99.9%。 | >=99.9
响应时间不慢于200毫秒。 | <=200
整机不重于40千克。 | <=40
色牢度不差于4级。 | >=4
月薪要求不超1.2万元。 | <=12000
年薪最高给到36万元。 | <=360000
保额至少要有500万元。 | >=5000000
保额以500万元为底线。 | >=5000000
交期以30天为限。 | <=30
录音最多保存30天。 | <=30
录像要存够90天。 | >=90
日志须留存180天。 | >=180
签约后第30天须全部到货。 | <=30
最迟2027年3月1日到岗。 | <=20270301
驻场人员32人（含）以上。 | >=32
驻场人员须配足32人。 | >=32
2027年2月底前能到岗。 | <=20270228
故障率不得达到2%。 | <2
含棉量80%起。 | >=80
从事10千伏及以上配电运行累计不少于5年。 | >=5
"""


@pytest.mark.parametrize("line", LIMITS.strip().splitlines(), ids=range(len(LIMITS.strip().splitlines())))
def test_the_limit_of_an_item(line):
    text, expected = line.split(" | ")
    head = "# 采购文件\n## 硬性条件" if text.endswith("。") else "# Request for quotation\n## Mandatory requirements"
    found = review({"Rules": f"{head}\n- {text}"}).case.requirements
    limits = [f"{each.comparator}{each.quantity.ends[-1].normalize():f}" for r in found for each in r.limits]
    assert limits == [expected]


@pytest.mark.parametrize(
    ("text", "comparator"),
    [
        ("No vehicle may park within ten metres of a hydrant.", None),
        ("距水源50米以内不得堆放。", None),
        ("The depot must be within 30 km of the site.", "<="),
    ],
)
def test_a_zone_to_keep_out_of_is_no_ceiling(text, comparator):
    assert [amount.comparator for amount in amounts(text)] == [comparator]
