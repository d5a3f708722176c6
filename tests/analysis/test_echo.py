import pytest

from decision_arena.analysis.echo import echoed, has_stalled
from decision_arena.domain.debate import Claim
from decision_arena.domain.document import Citation

SENTENCE = "综合考虑存量系统即将到期以及迁移的整体成本，{}这套云服务，首年费用为{}万元"
FIRST = Claim(id="c2.1", stance="support", text=SENTENCE.format("建议采购", 95))


@pytest.mark.parametrize(
    ("text", "stance", "is_echo"),
    [
        ("我认为，" + SENTENCE.format("建议采购", 95), "support", True),
        (SENTENCE.format("不建议采购", 95), "support", False),
        (SENTENCE.format("建议采购", 135), "support", False),
        (SENTENCE.format("建议采购", 95), "oppose", False),
        ("数据迁移的回退方案还没有演练过", "support", False),
    ],
)
def test_an_echo_agrees_in_words_stance_numbers_and_negations(text, stance, is_echo):
    assert (echoed(Claim(id="c3.1", stance=stance, text=text), [FIRST], 0.72) == "c2.1") == is_echo


def test_a_reworded_claim_on_the_same_evidence_is_not_new():
    def claim(text, block):
        citation = Citation(file="bid.pdf", locator="p. 1", quote="…", block=block)
        return Claim(id="c2.1", stance="oppose", option="opt1", requirement="req1", text=text, citations=[citation])

    earlier = [claim("The warranty is too short.", 4)]
    assert echoed(claim("Cover ends well before we need it to.", 4), earlier, 0.72) == "c2.1"
    assert echoed(claim("Cover ends well before we need it to.", 9), earlier, 0.72) is None


@pytest.mark.parametrize(
    ("new", "patience", "stalled"), [([3, 0, 0], 2, True), ([0, 1, 0], 2, False), ([0], 2, False), ([0, 0], 0, False)]
)
def test_stalling(new, patience, stalled):
    assert has_stalled(new, patience) == stalled
