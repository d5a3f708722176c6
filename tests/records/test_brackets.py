import pytest

from decision_arena.records.redaction import without_sentences
from decision_arena.records.traces import Names

NAMES = Names(["林晓棠", "Ann Lee"], ["周子衡", "Bob Roy"])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("林晓棠排名第一（85 分；其后是周子衡 83 分）。", "[x]（其后是周子衡 83 分）。"),
        ("周子衡排名第一（85 分；其后是林晓棠 83 分）。", "周子衡排名第一（85 分；[x]）"),
        ("Ann Lee ranks first (85; then Bob Roy, 83).", "[x] (then Bob Roy, 83)."),
        (
            "Bob Roy leads (85; then Ann Lee, 83). Bob Roy starts in May.",
            "Bob Roy leads (85; [x]) Bob Roy starts in May.",
        ),
        ("评语：“林晓棠很好；周子衡也好。”", "[x]“周子衡也好。”"),
        ("1) 林晓棠（女）很好。她很快。周子衡（男）也好。", "[x]周子衡（男）也好。"),
    ],
)
def test_a_bracket_that_stays_keeps_its_partner(text, left):
    assert without_sentences(text, NAMES, "[x]") == left
