"""Model-written stock chapters of a tender: procedure, the buyer's duties, a draft contract and blank forms."""

CHINESE = """# 第五章 投标人须知
## 一、总则
1. 投标人应当自行承担参加投标的全部费用，无论结果如何，采购人均不予补偿。
2. 投标文件及往来函件应当使用中文，计量单位应当采用法定计量单位。
3. 投标人不得相互串通，不得向采购人或者评标委员会成员行贿。
4. 采购人对已发出的文件进行修改的，应当在投标截止时间至少15日前通知所有投标人。
## 二、投标文件的编制和递交
1. 投标文件须装订成册，正本1份、副本4份，并由法定代表人或其授权代表签字。
2. 投标文件应当密封，封套上须注明项目名称和编号。逾期送达的，采购人应当拒收。
3. 投标人在截止时间前可以书面撤回或者修改投标文件。
## 三、开标
1. 开标由采购代理机构主持。投标人不足3家的，不得开标。
2. 投标人应当在开标后30分钟内完成解密。
3. 评标委员会由5人以上单数组成，其中评审专家不得少于成员总数的三分之二。
4. 投标人有下列情形之一的，投标无效：
（1）投标文件未按要求签署、盖章的；
（2）投标文件含有采购人不能接受的附加条件的；
（3）法律、法规规定的其他无效情形。
5. 报价明显低于其他投标人的，评标委员会应当要求其在60分钟内书面说明。
## 四、质疑和投诉
1. 投标人认为权益受到损害的，应当在7个工作日内以书面形式提出质疑。
2. 采购人应当在收到质疑后7个工作日内答复。
## 五、签订合同
1. 中标人应当在中标通知书发出之日起30日内与采购人签订合同。
2. 中标人须缴纳不超过合同金额10%的履约保证金。
# 第六章 合同条款
## 一、交付与验收
1. 乙方应在发货前3日通知甲方。甲方应在到货后10日内组织验收，验收不合格的，乙方须在15日内更换。
2. 质保期内，乙方必须在接到通知后24小时内到场。
## 二、违约责任
1. 乙方逾期交货的，每日按合同总价的0.5%支付违约金；逾期超过20天的，甲方有权解除合同。
2. 甲方应在收到发票后30日内付款，不得无故拖延。
# 第七章 投标文件格式
## 附件1 投标函
我方承诺遵守全部规定，投标总价为人民币____元，交货期____天。
## 附件2 投标人情况表
| 投标人名称 | 地址 |
|---|---|
| 联系人 | |
| 开户银行 | |
说明：本表必须如实填写，不得留空。
"""

ENGLISH = """# Part 5 Instructions to tenderers
## General
1. Tenderers must bear their own costs, whatever the outcome.
2. Tenders must be written in English and must not exceed 40 pages.
3. The Authority shall answer questions within 5 working days, and may extend the timetable.
4. Tenderers must not canvass any officer. A tenderer who does so will be disqualified.
5. Tenderers shall keep this invitation confidential, and must declare any conflict of interest.
## Submission
1. Tenders must be submitted through the portal. Files shall be no larger than 20 MB.
2. A tender that is not signed will be rejected.
3. The Authority is not bound to accept the lowest or any tender.
4. Where a price appears abnormally low, the tenderer must explain it within 3 working days.
## Complaints
1. A complaint must be made in writing within 10 days of the decision.
2. The successful tenderer must sign the contract within 14 days.
# Part 6 Conditions of contract
## Delivery and acceptance
1. The Contractor shall give at least 3 days' notice of delivery. Goods that fail inspection will be rejected.
2. The Contractor must remedy a defect within 48 hours, and shall keep records for at least 6 years.
## Liability
1. Liquidated damages accrue at 0.5% a day, up to 10% of the price.
2. Either party may terminate if delivery is more than 20 days late.
3. The Authority must pay a valid invoice within 30 days.
# Part 7 Form of tender
We offer to supply the goods for £______, and agree that this form must be signed by a director.
| Tenderer | Address |
|---|---|
| Contact name | |
| Bank | |
"""
