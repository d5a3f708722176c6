"""The stand-in's replies in a tournament."""

import re


def answer(reader):
    if not reader.heading.startswith(("match, ", "辩论赛的")):
        return None
    shape = re.findall(r"^(?:Reply: |回复：)(.*)", reader.prompt, re.M)[-1]
    is_long = reader.heading in ("match, make your speech", "辩论赛的陈词")
    fields = {
        "text": reader.prose(10),
        "thought": reader.prose(4),
        "speech": reader.prose(22 if is_long else 5),
        "comment": reader.prose(4),
        "score": reader.random.randrange(10, 19) / 2,
        "analysis": reader.prose(16),
        "summary": reader.prose(6),
        "replies": [{"attack": reader.prose(2), "reply": reader.prose(3)} for _ in range(3)],
        "drafts": {stage: reader.prose(22) for stage in re.findall(r'"((?:pro|con)-[a-z-]+)"', shape)},
    }
    fields |= {name: [reader.prose(3) for _ in range(3)] for name in ("methods", "weaknesses", "advice")}
    return {name: value for name, value in fields.items() if f'"{name}"' in shape}
