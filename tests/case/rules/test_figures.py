"""Figures and statements in other words and layouts than the requirement's. All cases are model-written."""

import pytest

from tests.case.rules.two_bids import table, two_bids


@pytest.mark.parametrize(
    ("asked", "good", "bad"),
    [
        ("单台实配内存不低于32GB", "内存：32GB（16GB×2）", "内存：16GB（8GB×2），可扩展至64GB"),
        ("单台实配内存不低于32GB", "内存 2×16GB DDR5", "内存 2×8GB DDR5"),
        ("Memory of at least 32 GB", "RAM: 32 GB (2 x 16 GB)", "RAM: 16 GB (two 8 GB modules)"),
        ("日处理能力不低于20吨", "设计处理量为25吨/天", "设计处理量为18吨/天"),
        ("产能不低于每小时1200件", "每分钟可分拣25件", "每分钟可分拣15件"),
        ("防护等级不低于IP68", "防护等级：IP68", "防护等级：IP65"),
        ("防护等级不低于IP54", "整机防护等级IP65", "整机防护等级IP43"),
        ("Ingress protection of IP65 or better", "The enclosure is rated IP66", "The enclosure is rated IP54"),
        ("合同签订后45日内完成安装调试", "签约后40天交付使用", "签约后50天交付使用"),
        ("合同签订后45日内完成安装调试", "供货周期：六周（含安装调试）", "供货周期：七周（含安装调试）"),
        ("能效等级须为1级", "能效等级：1级", "能效等级：2级"),
        ("须达到一级能效", "产品为一级能效", "产品为二级能效"),
        (
            "须具有有效的安全生产许可证",
            "安全生产许可证编号A123，有效期至2028年5月",
            "安全生产许可证编号A123，有效期至2026年5月",
        ),
        ("须具有保安服务许可证", "我司持有省公安厅核发的《保安服务许可证》", "保安服务许可证正在办理中"),
        ("自有冷链车辆不少于8辆", "自有冷藏车10台", "自有冷藏车6台"),
        ("会场可容纳不少于500人", "主会场最多容纳600人", "主会场最多容纳450人"),
        ("并发用户数不低于2000", "实测支持2,500并发", "实测支持1,500并发"),
        ("故障响应时间不超过30分钟", "15分钟内响应，2小时内到场", "1小时内响应，2小时内到场"),
        ("须支持私有化部署", "部署方式：私有化部署或公有云", "仅提供SaaS，不支持私有化部署"),
        ("须支持私有化部署", "可私有化部署在贵司机房", "只提供公有云服务，无法私有化部署"),
        ("账期不少于60天", "接受月结90天", "要求月结30天"),
        ("成立年限不少于3年", "公司成立于2015年6月", "公司成立于2025年3月"),
        ("上年度营业收入不低于5000万元", "2025年营收1.2亿元", "2025年营收0.4亿元"),
        ("流动比率不低于1.2", "流动比率1.45", "流动比率1.05"),
        ("甲醛释放量不高于0.05mg/m³", "甲醛检测值0.03mg/m³", "甲醛检测值0.08mg/m³"),
        ("光效不低于150lm/W", "整灯光效160 lm/W", "整灯光效140 lm/W"),
        ("循环寿命不少于6000次", "电芯循环8000次", "电芯循环5000次"),
        ("分辨率不低于400万像素", "摄像机为500万像素", "摄像机为200万像素"),
        ("打印速度不低于40页/分钟", "A4输出每分钟45页", "A4输出每分钟35页"),
        ("质保期不少于3年", "自验收之日起免费维修36个月", "自验收之日起免费维修24个月"),
        ("量程比不低于R160", "量程比R200", "量程比R100"),
        ("Range of at least 250 km", "It covers 290 km on a single charge", "It covers 210 km on a single charge"),
        ("At least 16 seats", "Seating capacity: 17", "Seating capacity: 14"),
        ("28 fixed seats or more", "The bus has 30 fixed seats", "The bus has 24 fixed seats"),
        ("Support for at least 500 users", "The licence covers unlimited users", "The licence covers 300 users"),
        (
            "Works must be complete within 12 weeks of award",
            "Our programme is 10 weeks from award",
            "Our programme is 14 weeks from award",
        ),
        (
            "Installation must be complete by 28 August 2026",
            "Practical completion: 21 August 2026",
            "Practical completion: 4 September 2026",
        ),
        (
            "A food hygiene rating of at least 4",
            "Our kitchen has a food hygiene rating of 5",
            "Our kitchen has a food hygiene rating of 3",
        ),
        (
            "The supplier must hold Cyber Essentials Plus",
            "We are Cyber Essentials Plus certified, expiring 3 March 2027",
            "We are working towards Cyber Essentials Plus",
        ),
        (
            "The supplier must hold SIA Approved Contractor status",
            "We are an SIA Approved Contractor",
            "We have applied for SIA Approved Contractor status",
        ),
        (
            "The platform must support SAML single sign-on",
            "SSO via SAML 2.0 is included",
            "SAML single sign-on is on the roadmap for 2027",
        ),
        ("Customer data must be hosted in the UK or EEA", "Hosting is in Dublin", "Hosting is in Virginia"),
        (
            "Data must be encrypted at rest and in transit",
            "All data is encrypted in transit and at rest",
            "Data is not encrypted at rest",
        ),
        (
            "The product must conform to WCAG 2.2 AA",
            "An independent audit confirmed conformance with WCAG 2.2 AA",
            "It does not yet conform to WCAG 2.2 AA",
        ),
        (
            "It must integrate with Microsoft Teams",
            "It has a native Microsoft Teams integration",
            "A Microsoft Teams integration is planned for next year",
        ),
        ("It must work offline", "The mobile app works fully offline", "The app does not work offline"),
        (
            "At least three references for similar contracts",
            "We enclose four references from similar contracts",
            "We enclose two references from similar contracts",
        ),
        ("At least five years of trading", "We have been trading since 2009", "We have been trading since 2024"),
        ("Panel efficiency of at least 21%", "The modules are 22.3% efficient", "The modules are 19.8% efficient"),
        ("Installed capacity of at least 250 kWp", "We propose a 264 kWp array", "We propose a 228 kWp array"),
        ("Battery life of at least 10 hours", "It runs for 13 hours on battery", "It runs for 8 hours on battery"),
        ("Weight must not exceed 1.5 kg", "Each laptop weighs 1,320 g", "Each laptop weighs 1,720 g"),
        (
            "Breaches must be notified within 72 hours",
            "We will tell you of any breach within 48 hours",
            "We will tell you of any breach within five days",
        ),
        ("Payment terms of at least 30 days", "Terms are net 45 days", "Terms are net 14 days"),
        (
            "Throughput of at least 5,000 requests per second",
            "Sustained 6,200 requests per second",
            "Sustained 4,100 requests per second",
        ),
        (
            "p95 latency below 200 ms",
            "Latency (p95) was 140 ms and the median 60 ms",
            "Latency (p95) was 240 ms and the median 60 ms",
        ),
        ("含税单价不得高于5,000元/台", "含税单价4,800元", "含税单价5,200元"),
        ("The rate must not exceed £30 per hour", "We charge £28 an hour", "We charge £32 an hour"),
        (
            "所报型号须通过热失控扩散试验",
            table("项目|结果", "热失控扩散试验|合格"),
            table("项目|结果", "热失控扩散试验|不合格"),
        ),
        ("所报型号须通过热失控扩散试验", "已通过热失控扩散试验", "未通过热失控扩散试验"),
        (
            "所报型号须通过盐雾试验",
            table("项目|结果", "盐雾试验|96小时无锈蚀，合格"),
            table("项目|结果", "盐雾试验|48小时出现锈蚀，不合格"),
        ),
        (
            "须持有有效的危险化学品经营许可证",
            table("证书|有效期", "危险化学品经营许可证|2024-03-01至2027-02-28"),
            table("证书|有效期", "危险化学品经营许可证|2023-03-01至2026-02-28"),
        ),
        (
            "须持有有效的危险化学品经营许可证",
            table("证书|起|止", "危险化学品经营许可证|2024-03-01|2027-02-28"),
            table("证书|起|止", "危险化学品经营许可证|2023-03-01|2026-02-28"),
        ),
        (
            "须持有有效的食品经营许可证",
            "食品经营许可证（2024年3月至2029年3月）",
            "食品经营许可证（2021年3月至2026年3月）",
        ),
        (
            "The supplier must hold a current ISO 14001 certificate",
            "ISO 14001 certificate covering 1 March 2025 to 28 February 2028",
            "ISO 14001 certificate covering 1 March 2023 to 28 February 2026",
        ),
        (
            "The supplier must hold a current ISO 14001 certificate",
            "Our ISO 14001 certificate is good through March 2028",
            "Our ISO 14001 certificate was good through March 2026",
        ),
        (
            "The supplier must hold a current ISO 14001 certificate",
            table("Standard|Issued|Renewal", "ISO 14001|1 March 2025|28 February 2028"),
            table("Standard|Issued|Renewal", "ISO 14001|1 March 2023|28 February 2026"),
        ),
        (
            "须具有电力工程施工总承包三级及以上资质",
            "我司为电力工程施工总承包二级企业",
            "我司电力工程施工总承包三级资质已于2026年1月到期",
        ),
        ("须具有消防设施工程专业承包一级资质", "资质：消防设施工程专业承包壹级", "资质：消防设施工程专业承包贰级"),
        ("近三年未受过行政处罚", "近三年无行政处罚记录", "2025年4月因超标排放受到行政处罚"),
        (
            "近三年未受过行政处罚",
            table("事项|情况", "近三年行政处罚|无"),
            table("事项|情况", "近三年行政处罚|2025年4月被罚款5万元"),
        ),
        (
            "近三年未发生重大安全事故",
            table("事项|情况", "近三年重大安全事故|0起"),
            table("事项|情况", "近三年重大安全事故|1起"),
        ),
        (
            "No reportable data breach in the last three years",
            table("Question|Answer", "Reportable data breaches in the last three years|0"),
            table("Question|Answer", "Reportable data breaches in the last three years|2"),
        ),
        (
            "The supplier must have no open critical findings",
            table("Check|Result", "Open critical findings|None"),
            table("Check|Result", "Open critical findings|3"),
        ),
        (
            "Customer data must not be used to train models",
            "Customer data is never used for model training",
            "We use customer data to train our models",
        ),
        ("合同不得允许转包", "我司承诺不转包", "我司可将部分业务转包给第三方"),
        ("须支持国密SM4算法", table("功能|是否支持", "国密SM4|支持"), table("功能|是否支持", "国密SM4|不支持")),
        ("须兼容麒麟操作系统", "已完成麒麟操作系统适配", "尚未适配麒麟操作系统"),
        ("须支持断点续传", "具备断点续传功能", "断点续传功能将于明年推出"),
        (
            "The system must support SCIM provisioning",
            table("Feature|Status", "SCIM provisioning|Yes"),
            table("Feature|Status", "SCIM provisioning|Planned for 2027"),
        ),
        (
            "The system must support SCIM provisioning",
            "Users are provisioned through SCIM",
            "SCIM provisioning is not available",
        ),
        (
            "The system must export data in CSV format",
            "All data can be exported as CSV",
            "Data cannot be exported as CSV",
        ),
        (
            "Data must be stored in the UK or the EEA",
            "Data is stored in London and backed up in Dublin",
            "Data is stored in London. Backups are stored in Oregon",
        ),
        ("Data must be stored in the UK", "Data is stored in Reading, England", "Data is stored in Frankfurt"),
        ("数据不得出境", "数据全部存放在杭州机房", "备份数据存放于新加坡"),
        ("Data must not leave the EU", "All data is hosted in Frankfurt", "All data is hosted in Virginia"),
        (
            "A penetration test must have been done in the last 12 months",
            "Our last penetration test was on 3 March 2026",
            "Our last penetration test was on 3 March 2024",
        ),
        ("须提供近12个月内的渗透测试报告", "渗透测试报告出具于2026年3月3日", "渗透测试报告出具于2024年3月3日"),
        ("信用评级不低于AA", "主体信用评级AA+", "主体信用评级A+"),
        ("A credit rating of at least BBB", "Our credit rating is A-", "Our credit rating is BB+"),
        ("排放须达到国六标准", "排放标准：国六", "排放标准：国五"),
        ("Engines must meet Euro 6", "All engines are Euro 6", "All engines are Euro 5"),
        ("Engines must meet Stage V", "The engine is Stage V", "The engine is Stage IIIA"),
        ("测量精度不低于±0.5%", "测量精度±0.3%", "测量精度±1%"),
        ("温度波动不超过±2℃", "温度波动±1.5℃", "温度波动±3℃"),
        ("精度等级不低于0.5级", "精度0.2级", "精度1.0级"),
        ("资产负债率不高于70%", "总资产8,000万元，总负债5,200万元", "总资产8,000万元，总负债6,000万元"),
        ("近三年同类业绩不少于3项", "近三年完成同类项目四项", "近三年完成同类项目两项"),
        ("接到通知后2小时内到场", "90分钟内赶到", "半天内到场"),
        ("成立满3年", "公司成立于2015年6月", "公司成立于2025年3月"),
        (
            "The supplier must have been established for at least three years",
            "We were founded in 2011",
            "We were founded in 2025",
        ),
        ("合同生效后60天内到货", "生产周期40天，运输10天", "生产周期55天，运输10天"),
        (
            "Delivery within 10 weeks of order",
            "Manufacture takes 6 weeks and shipping a further 2 weeks",
            "Manufacture takes 9 weeks and shipping a further 3 weeks",
        ),
        (
            "Usable capacity of at least 200 kWh",
            "Nominal capacity is 240 kWh, of which 215 kWh is usable",
            "Nominal capacity is 215 kWh, of which 190 kWh is usable",
        ),
        ("常用功率不低于400kW", "常用功率420kW，备用功率460kW", "常用功率380kW，备用功率420kW"),
        (
            "Public liability of at least £5 million for each claim",
            "Public liability: £5m each claim and £10m in the aggregate",
            "Public liability: £2m each claim and £10m in the aggregate",
        ),
        ("Flow of at least 50 m³/h", "Flow: 15 litres per second", "Flow: 12 litres per second"),
        ("氮氧化物排放不高于30mg/Nm³", "NOx排放26mg/Nm³", "NOx排放46mg/Nm³"),
        ("照度不低于300勒克斯", "桌面平均照度350lx", "桌面平均照度250lx"),
        ("平均无故障时间不低于5万小时", "MTBF为60,000小时", "MTBF为40,000小时"),
        ("识别准确率不低于98%", "厂商宣称准确率99.5%，我方实测98.4%", "厂商宣称准确率99.5%，我方实测96.4%"),
        (
            "Accuracy in our test must be at least 98%",
            "The brochure claims 99.5% accuracy. We measured 98.4% accuracy",
            "The brochure claims 99.5% accuracy. We measured 96.4% accuracy",
        ),
        ("系统须部署在院内机房", "采用本地化部署", "仅提供公有云服务"),
        (
            "The product must write directly into the patient file",
            "Entries go directly into the patient file",
            "It cannot write directly into the patient file",
        ),
        ("须持有无损检测Ⅱ级证书", "无损检测Ⅱ级（射线），2028年8月到期", "无损检测Ⅱ级（射线），2025年8月到期"),
        (
            "Y-axis travel of at least 1,200 mm",
            "Travel: X 900 mm; Y 1,400 mm; Z 800 mm",
            "Travel: X 1,500 mm; Y 1,000 mm; Z 800 mm",
        ),
        (
            "Error of no more than 2.5 microns",
            table("Item|Value", "Error|1.8 microns"),
            table("Item|Value", "Error|2.8 microns"),
        ),
        (
            "最低工作温度不高于-30℃",
            table("项目|单位|数值", "最低工作温度|℃|-35"),
            table("项目|单位|数值", "最低工作温度|℃|-25"),
        ),
        ("吞吐不低于80万QPS", table("项目|数值", "吞吐（万QPS）|86"), table("项目|数值", "吞吐（万QPS）|76")),
        ("签约后60日内完成安装", "制造30日，随后安装20日，合计50日", "制造50日，随后安装20日，合计70日"),
    ],
)
def test_a_pass_and_a_failure(asked, good, bad):
    assert [two_bids(asked, answer, good).outcome for answer in (good, bad)] == ["A", "B -A"]


@pytest.mark.parametrize(
    ("asked", "good", "beside_the_point"),
    [
        ("低温（-20℃）续航里程不低于200公里", "-20℃低温续航230公里", "常温续航320公里"),
        ("冬季续航里程不低于200公里", "冬季续航230公里", "续航320公里（25℃工况），冬季续航数据待补"),
        ("满载续航不低于200公里", "满载续航230公里", "空载续航320公里"),
        ("跨机房切换时间不超过30秒", "跨机房切换用时22秒", "同机房主备切换用时8秒"),
        ("跨机房切换时间不超过30秒", "跨机房切换用时22秒", "进程重启12秒"),
        ("额定载重不低于2吨", "额定载重2.5吨", "整车自重2.4吨"),
        ("额定载重不低于2吨", "额定载重2.5吨", "整备质量1.8吨"),
        ("制冷量不低于120kW", "制冷量135kW", "制热量140kW"),
        ("制冷量不低于120kW", "制冷量135kW", "输入功率105kW"),
        ("室内机噪声不高于45分贝", "室内机噪声42分贝", "室外机噪声56分贝"),
        ("夜间噪声不高于45分贝", "夜间噪声42分贝", "昼间噪声52分贝"),
        ("COD去除率不低于90%", "COD去除率93%", "氨氮去除率95%"),
        ("甲醛释放量不高于0.05mg/m³", "甲醛释放量0.03mg/m³", "TVOC释放量0.04mg/m³"),
        ("甲醛释放量不高于0.05mg/m³", "甲醛释放量0.03mg/m³", "苯含量0.06mg/m³"),
        ("颗粒物排放浓度不高于10mg/m³", "颗粒物排放8mg/m³", "氮氧化物排放浓度28mg/m³"),
        ("电池质保不少于8年", "电池质保8年", "整车质保10年"),
        ("电池质保不少于8年", "电池质保8年", "电池设计寿命10年"),
        ("故障修复时间不超过24小时", "12小时内修复", "2小时内响应"),
        ("项目经理须具有5年以上同类项目经验", "项目经理具有8年同类项目经验", "公司具有12年同类项目经验"),
        ("持证电工不少于4人", "配备持证电工5人", "配备保洁员5人"),
        ("须具有ISO 27001认证", "已通过ISO 27001认证", "ISO 27001认证情况见附件，附件未随文提供"),
        ("须具有安全生产许可证", "持有安全生产许可证，有效期至2028年1月1日", "安全生产许可证另行提供"),
        ("须通过等保三级测评", "已通过等保三级测评", "等保三级测评已提交，结果尚未出具"),
        ("合同签订后45日内完成安装调试", "合同签订后40日内完成安装调试", "合同签订后30日内发货"),
        ("合同签订后45日内完成安装调试", "合同签订后40日内完成安装调试", "合同签订后30日内到货，安装时间另行商定"),
        ("须于2026年8月20日前完成安装", "2026年8月15日完成安装", "7月20日进场"),
        ("交货期不超过45天", "交货期40天", "交货期视芯片到货情况另行确认，报价有效期30天"),
        ("Winter range of at least 200 km", "Winter range: 230 km", "Summer range: 320 km"),
        ("Range of at least 200 km when fully laden", "Fully laden range is 230 km", "Unladen range is 320 km"),
        (
            "Recovery time must not exceed 4 hours",
            "Recovery time objective: 2 hours",
            "Recovery point objective: 1 hour",
        ),
        (
            "Failover between regions must take no more than 60 seconds",
            "Failover between regions took 40 seconds",
            "Failover between zones took 20 seconds",
        ),
        ("Cyber insurance of at least £2 million", "Cyber insurance: £5m", "We carry insurance of £10m"),
        (
            "Cyber insurance of at least £2 million",
            "Cyber insurance: £5m",
            "Our broker is confirming the cyber limit; public liability is £10m",
        ),
        ("Payload of at least 900 kg", "Payload: 1,000 kg", "Towing capacity is 1,000 kg"),
        ("Payload of at least 900 kg", "Payload: 1,000 kg", "It tows 750 kg"),
        ("Write latency must not exceed 20 ms", "Write latency was 12 ms", "Read latency was 4 ms"),
        ("p99 latency must not exceed 200 ms", "p99 latency was 120 ms", "Average latency was 40 ms"),
        ("At least 6 qualified electricians", "We will assign 8 qualified electricians", "We will assign 8 operatives"),
        ("At least 20 electric vans", "We run 25 electric vans", "We run 25 vans"),
        (
            "The supplier must hold ISO 27001 certification",
            "We hold ISO 27001 certification",
            "Our hosting provider holds ISO 27001 certification",
        ),
        (
            "The supplier must hold ISO 27001 certification",
            "We hold ISO 27001 certification",
            "ISO 27001 certificate: to follow",
        ),
        (
            "The supplier must hold ISO 27001 certification",
            "We hold ISO 27001 certification",
            "ISO 27001 certificate: not supplied with this bid",
        ),
        (
            "The supplier must hold a valid waste carrier licence",
            "Waste carrier licence CBDU1234, expires 1 May 2028",
            "We have asked our head office whether the waste carrier licence was renewed",
        ),
        (
            "Data must be stored in the UK",
            "Data is stored in London",
            "The hosting region is to be confirmed; our head office is in London",
        ),
        ("Delivery within 45 days of the order", "Delivery 40 days from order", "A deposit is due 14 days from order"),
        (
            "Delivery within 45 days of the order",
            "Delivery 40 days from order",
            "We will confirm the delivery date within 5 days of the order",
        ),
        ("交货期不超过45天", "交货期40天", "合同签订后5日内确认交货期"),
        ("Noise must not exceed 60 dB(A) at 1 m", "Noise is 58 dB(A) at 1 m", "Noise is 52 dB(A) at 7 m"),
        (
            "Range of at least 260 km with heating running",
            "Range is 270 km with heating running",
            "Range is 318 km. The run was made with heating switched off",
        ),
    ],
)
def test_a_figure_for_something_else_settles_nothing(asked, good, beside_the_point):
    assert [two_bids(asked, answer, good).outcome for answer in (good, beside_the_point)] == ["A", "defer"]


@pytest.mark.parametrize(("model", "outcome"), [("CR-200", "A"), ("CR-100", "B -A")])
@pytest.mark.parametrize(
    "range_of_models",
    [table("Model|Capacity (kW)", "CR-100|40", "CR-200|60"), table("Feature|CR-100|CR-200", "Capacity (kW)|40|60")],
)
def test_only_the_model_on_offer_counts(model, outcome, range_of_models):
    answer = f"We offer the {model}. The range has a capacity of up to 60 kW.\n{range_of_models}"
    assert two_bids("Capacity of at least 50 kW", answer, "Capacity: 55 kW").outcome == outcome


@pytest.mark.parametrize(("patrol", "outcome"), [(19, "A"), (17, "B -A")])
def test_the_rows_of_a_headcount_are_added(patrol, outcome):
    posts = table(
        "岗位|人数|地点", "领班|3|常驻现场", "监控员|6|常驻现场", f"巡逻员|{patrol}|常驻现场", "机动支援|4|公司基地"
    )
    assert two_bids("常驻人员不少于28人，机动人员不计", posts, "常驻人员30人").outcome == outcome


@pytest.mark.parametrize(("year", "outcome"), [(2027, "A"), (2025, "B -A")])
def test_a_certificate_runs_to_the_column_headed_to(year, outcome):
    held = table("Certificate|From|To", f"ISO 9001|1 March 2023|1 March {year}")
    assert two_bids("The supplier must hold ISO 9001 certification", held, "We hold ISO 9001").outcome == outcome


def test_a_column_for_other_test_conditions_is_not_read():
    sheet = table("Measure|At -70 C|At -80 C", "Energy use, kWh/day|7.6|10.4")
    asked = "Energy use must not exceed 9 kWh per day at -80 C"
    assert two_bids(asked, sheet, "It uses 8.8 kWh a day at -80 C").outcome == "B -A"
