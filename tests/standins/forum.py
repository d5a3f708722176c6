"""The stand-in's replies in a forum."""

import re


def answer(reader):
    reply = next((reply for words, reply in TASKS.items() if re.fullmatch(words, reader.heading)), None)
    return reply and reply(reader)


def speakers(reader):
    return re.findall(r"^(?:Speakers: |与会者：)(.*)[.。]$", reader.prompt, re.M)[-1].split(" | ")


def own_name(reader):
    return re.findall(r"^# (?:Your role: |你的角色：)(.*)", reader.prompt, re.M)[-1]


def side(reader):
    return "AB"[speakers(reader).index(own_name(reader)) % 2]


def agenda(reader):
    seats = [{"speaker": n, "position": "AB"[at % 2], "weight": at % 3 + 1} for at, n in enumerate(speakers(reader))]
    positions = ["推进", "暂缓"] if reader.lang == "zh" else ["Go ahead", "Wait"]
    return {"text": reader.prose(5), "positions": positions, "seats": seats}


def speech(reader):
    return {"text": reader.prose(12), "points": [reader.point(reader.claims[-1] if reader.claims else None)]}


def stand(reader):
    return speech(reader) | {"position": side(reader), "grants": reader.claims[-1:] * reader.random.randrange(2)}


def question(reader):
    others = [name for name in speakers(reader) if name != own_name(reader)]
    return {"to": reader.random.choice(others), "text": reader.prose(3)}


def check(reader):
    return {"text": reader.prose(6), "unsound": [{"id": c, "reason": reader.prose(1)} for c in reader.claims[-1:]]}


def summary(reader):
    passage = re.findall(r"^c\d+\.\d+ \(.*?\) (.*?[.。])", reader.prompt, re.M)[-1:]
    return {
        "text": reader.prose(8),
        "valid": [claim for claim in reader.claims if reader.random.random() < 0.7],
        "rebuttals": [{"id": claim, "reason": reader.prose(1)} for claim in reader.claims[-2:]],
        "biases": [{"bias": "anchoring", "quote": {"text": text}, "reason": reader.prose(1)} for text in passage],
    }


def closing(reader):
    return {
        "text": reader.prose(10),
        "agreed": [reader.prose(2)],
        "disputed": [reader.prose(2)],
        "weighings": [{"position": p, "pros": [reader.prose(1)], "cons": [reader.prose(1)]} for p in "AB"],
        "actions": [{"task": reader.prose(2), "owner": "PMO", "due_in_days": 7}],
    }


def estimates(reader):
    figures = {"discount": 0.8, "outside": 0.1, "win": 5, "compromise": 2, "concede": 0, "deadlock": -3}
    wordings = {"as_gain": reader.prose(2), "as_loss": reader.prose(2), "nudge": "default", "how": reader.prose(1)}
    return {"speakers": [{"speaker": n, "risky": not at} | figures | wordings for at, n in enumerate(speakers(reader))]}


TASKS = {
    "open the forum|为论坛开场": agenda,
    "make your forum statement|join the open clash|在论坛上陈述|在论坛上交锋": stand,
    "put a question to one speaker|向一位与会者提问": question,
    "answer the questions put to you|回答向你提出的问题": speech,
    "challenge the forum's leading view|向论坛的主流意见发难": speech,
    "check the round's technical content|核查本轮的技术内容": check,
    "sum up and judge the round|小结本轮并评判": summary,
    "cast your forum ballot|在论坛上最后表态": lambda reader: {"position": side(reader), "text": reader.prose(3)},
    "close the forum|为论坛作结": closing,
    "estimate what is at stake|估计各方的利害": estimates,
}
