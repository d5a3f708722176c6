"""The stand-in's replies in a debate."""

import re

TASKS = {
    "host": "open the debate|为辩论开场|name the debate's key clash|点明辩论的焦点",
    "question": "cross-examine the other side|向对方辩手提问",
    "speech": "give your debate speech|发表辩词",
    "comment": "comment on the debate|点评这场辩论",
    "ballot": "cast your debate ballot|为辩论投票",
}


def task_of(reader):
    return next((task for task, words in TASKS.items() if re.fullmatch(words, reader.heading)), None)


def answer(reader):
    targets = re.findall(r"c\d+\.\d+", reader.prompt.rpartition(reader.heading or "\n")[2])
    match task_of(reader):
        case "host":
            return {"text": reader.prose(6)}
        case "question":
            return {"answers": targets[0], "text": reader.prose(2)[:-1] + "?"}
        case "speech":
            return speech(reader, targets)
        case "comment":
            return {"pros": reader.prose(5), "cons": reader.prose(5), "open": reader.prose(2)}
        case "ballot":
            pros = reader.random.randrange(4)
            return {"reason": reader.prose(2), "pros": pros, "cons": 3 - pros}
    return None


def speech(reader, targets):
    clauses = 3 if reader.lang == "zh" else 4
    arguments = [
        {"text": reader.prose(clauses), "quotes": [reader.random.choice(reader.lines).quote], "check": reader.prose(1)}
        for _ in range(3)
    ]
    rebuttal = {"answers": targets[0], "text": reader.prose(clauses)} if targets else None
    return {"rebuttal": rebuttal, "arguments": arguments}
