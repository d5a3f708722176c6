"""The checks must let a capable model's own replies through."""

import json
from pathlib import Path

from decision_arena.core.speaker import Reply
from tests.council.sitting import begun, sit

RUN = json.loads((Path(__file__).parent / "four_day_week.json").read_text("utf-8"))


class Recorded:
    def host(self, role):
        return None

    async def reply(self, request):
        task, round = request.prompt.task, request.prompt.context["room"].round
        keys = {"roster": "roster", "more": "more/2", "summary": "final"}
        key = keys.get(task, f"round/{round}/{request.role.name if task == 'speech' else task}")
        value = request.returns.model_validate(RUN["turns"][key])
        request.check(value)
        return Reply(value)


def test_a_model_written_council_keeps_every_rule_at_the_first_attempt():
    events = begun(RUN["topic"], background=RUN["background"], constraints=RUN["constraints"], cap=4)
    answers = ["确认", "详细说说", "工时长、太累", "多谈谈客服和销售", "暂不决定", "继续", "暂不决定", "总结"]
    sitting = sit(answers, events=events, speaker=Recorded())
    summary = sitting.summary
    assert (sitting.end.status, summary.rounds, len(summary.settled), len(summary.undecided)) == ("complete", 3, 1, 2)
    assert [len(path.supporters) for path in summary.paths] == [1] * 4
    assert not any(claim.unlocated or claim.unchecked for remark in sitting.remarks for claim in remark.claims)
