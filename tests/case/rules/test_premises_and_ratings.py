"""Work and data that must stay with the buyer, grades of steel, and ratings of one part among several."""

import pytest

from tests.case.rules.conditions import row, status
from tests.case.rules.two_bids import table

ON_SITE = "装订工作必须在本馆指定地点完成。"
STEEL = "与产品接触的部件须为316L不锈钢。"
RATING = "The cabinet must be rated IP65 or better."
IN_FORCE = "The supplier must hold an ISO 9001 certificate in force on the closing date."
LAPSED = table("Paper|From|To", "ISO 9001|2 May 2023|1 May 2026")


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        ("系统须部署在办公专网内。", row("专网内部署", "支持"), "met"),
        ("系统须部署在办公专网内。", "录音上传至公有云处理。", "not_met"),
        ("录像须保存在院内。", row("录像存放", "均在院内"), "met"),
        ("The software must run inside our network.", "It runs inside your firewall.", "met"),
        ("The software must run inside our network.", "It runs inside our network.", "unknown"),
        (ON_SITE, "装订工作均在贵馆二楼进行。", "met"),
        (ON_SITE, "图书运回我司车间装订。", "not_met"),
        (ON_SITE, "装订期间图书不运回我司。", "unknown"),
        (ON_SITE, "装订设备完工后运回我司。", "unknown"),
        (STEEL, "接触产品的部位采用SUS316L，机架为304。", "met"),
        (STEEL, "接触产品的部位采用304不锈钢。", "not_met"),
        (STEEL, "接触产品的部位中，罐体为316L，管路为304。", "unknown"),
        (STEEL, "外壳采用316L。", "unknown"),
        ("Wetted parts must be 304 stainless steel.", "Product contact parts are 316L.", "met"),
        (RATING, "The keypad is IP67, the cabinet is IP54.", "not_met"),
        (RATING, "The keypad is IP67, the fan is IP54.", "unknown"),
        ("The system must support SAML, which our other tools use.", "SAML is included.", "met"),
        (IN_FORCE, f"{LAPSED}\n\nIt has not been renewed.", "not_met"),
    ],
)
def test_the_answer_is_read(asked, said, expected):
    assert status(asked, said) == expected
