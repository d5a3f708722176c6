"""Figures on a limit's subject that do not settle it, beside those that do. All cases are model-written."""

import pytest

from tests.case.rules.two_bids import table, two_bids


@pytest.mark.parametrize(
    ("asked", "plain", "doubtful"),
    [
        ("Noise must not exceed 60 dB", "It runs at 55 dB", "The door alarm sounds at 55 dB"),
        ("The alarm must be at least 80 dB", "The alarm sounds at 85 dB", "It has an alarm"),
        ("噪声不超过60dB", "噪声55dB，带故障报警", "报警音量85dB"),
        ("电机功率不低于5kW", "配6kW电机", "配6kW加热器"),
        (
            "At least 98% of forms must be read correctly",
            "99% of forms were read correctly",
            "99% of forms were scanned",
        ),
        ("发票正确识别率不低于98%", "发票识别率99%", "发票扫描率99%"),
        (
            "Throughput with filtering enabled must be at least 5 Gbps",
            "Filtering throughput: 6 Gbps",
            "Throughput: 9 Gbps",
        ),
        ("双面扫描速度不低于60页/分钟", "双面扫描速度65页/分钟", "扫描速度70页/分钟"),
        ("The combined weight of the drill and battery must not exceed 5 kg", "Weight: 4 kg", "The drill weighs 4 kg"),
        ("主机与电池合计重量不超过20kg", "主机含电池重量19kg", "主机重量18kg"),
        (
            "Battery capacity must be at least 100 kWh",
            "Battery capacity: two of 110 kWh each",
            "Battery capacity: two of 60 kWh each",
        ),
        ("电池总容量不超过100kWh", "电池两组，总容量90kWh", "电池两组，每组容量60kWh"),
        (
            "Delivery must be within 8 weeks of the order",
            "Delivery is 7 weeks from order, including 1 week for approval of drawings",
            "Delivery is 7 weeks from drawing approval",
        ),
        ("合同签订后60天内交货", "合同签订后50天内交货，图纸确认后即排产", "交货期50天，自图纸确认之日起算"),
        ("Output must be at least 100 kW", "Output is 110 kW ±5%", "Output is 102 kW ±5%"),
        ("Width must not exceed 800 mm", "Width is 780 mm ± 10 mm", "Width is 795 ± 10 mm"),
        (
            "The current injury rate must not exceed 1.0",
            table("Measure|Result", "Injury rate, 2026|0.8"),
            table("Measure|Result", "Injury rate, 2024|0.8"),
        ),
        ("Overall accuracy must be at least 95%", "Accuracy is 97%", "Accuracy on typed forms is 99%"),
        ("整体识别准确率不低于95%", "实测识别准确率97%", "普通话识别准确率99%"),
        ("2025年度资产负债率不高于70%", "2025年度资产负债率65%", "2023年度资产负债率60%"),
        ("Drift must be within ±0.5 °C", "Drift is +/-0.3 °C", "Drift is +/-1 °C"),
    ],
)
def test_a_figure_that_leaves_the_limit_open_defers(asked, plain, doubtful):
    assert two_bids(asked, plain, plain).outcome == "A"
    assert two_bids(asked, doubtful, plain).outcome == "defer"
