"""Valid replies to the council's requests."""

import re

VALUES = {
    "zh": "节约 稳妥 速度 长远 好用 公平 退路 口碑",
    "en": "thrift safety speed legacy ease fairness freedom honour",
}
NAMES = {"zh": "赵甲 钱乙 孙丙 李丁 周戊 吴己 郑庚 王辛", "en": "Ada Ben Cleo Dev Eve Finn Gus Hana"}
TASKS = {
    "roster": "convene a council|change the council's roster|组建议事会|按用户的意见调整议事会",
    "recruit": "add a member to the council|为议事会增补",
    "speech": "speak in the council|在议事会上发言",
    "picks": "pick the council's next|点名议事会",
    "notes": "write the council's notes|写议事会的本轮小结",
    "more": "explain the council's|向用户解释议事会",
    "summary": "write the council's summary|写议事会的总结",
}


def task_of(reader):
    return next((task for task, words in TASKS.items() if re.match(words, reader.heading)), None)


def answer(reader):
    task = task_of(reader)
    return task and globals()[task](reader)


def members(reader):
    return re.findall(r"^- (.+?) \| .+? \| (?:puts first|最看重)(.*)", reader.prompt, re.M)


def present(reader):
    return [name for name, rest in members(reader) if not rest.endswith(("has left", "已离席"))]


def claims(reader):
    """By member."""
    found = {}
    for name, body in re.findall(r"^## \d+\. (.+?) ?[(（].*\n((?:.+\n)*)", reader.prompt, re.M):
        if ids := re.findall(r"^(c\d+\.\d+) \(", body, re.M):
            found.setdefault(name, []).extend(ids)
    return found


def card(reader, seat):
    value = VALUES[reader.lang].split()[seat % 8]
    prose = {field: reader.prose(1) for field in ("stance", "manner", "catchphrase", "lens", "friction")}
    name = NAMES[reader.lang].split()[seat % 8] + "2" * (seat // 8)
    own = {"name": name, "title": value, "value": value, "concern": value * 3, "path": f"path{seat % 2 + 1}"}
    return prose | own | {"outsider": seat == 3, "stance": value + prose["stance"][:12]}


def roster(reader):
    paths = ["现在就做", "先小范围试行"] if reader.lang == "zh" else ["Go ahead now", "Try it first"]
    cards = [card(reader, seat) for seat in range(len(members(reader)) % 8 + 1 if members(reader) else 4)]
    return {"restated": reader.lines[0].text, "tensions": [reader.prose(2)], "paths": paths, "members": cards}


def recruit(reader):
    taken = {name for name, _ in members(reader)}
    return next(each for seat in range(16) if (each := card(reader, seat))["name"] not in taken)


def speech(reader):
    target = re.search(r"^(?:The chair asks you to answer|主持人请你回应).*? (c\d+\.\d+)", reader.prompt, re.M)
    first = reader.point()
    if target:
        # With so few words, only a number is sure to tell an answer from the claim that it answers.
        number = re.search(r"^(?:This is round|现在是第) (\d+)", reader.prompt, re.M)[1]
        first |= {"text": f"({number}) {first['text']}", "answers": target[1], "move": "rebut"}
    path = re.search(r"^(?:You hold|你目前持) (path\d+)", reader.prompt, re.M)[1]
    return {"text": reader.prose(5), "points": [first, reader.point()], "path": path, "main_point": reader.prose(2)}


def picks(reader):
    said = claims(reader)
    chosen = [
        {"member": name, "claim": next(ids[-1] for other, ids in said.items() if other != name)}
        for name in reader.random.sample(present(reader), 2)
    ]
    return {"picks": chosen, "contrast": reader.prose(2)}


def notes(reader):
    lists = {part: [reader.prose(2)] for part in ("friction", "convergence", "open_questions")}
    return lists | {"elsewhere": reader.prose(1)}


def more(reader):
    return {"text": reader.prose(10)}


def summary(reader):
    sides = [ids[0] for ids in claims(reader).values()]
    found = {part: [{"text": reader.prose(2), "claims": sides}] for part in ("consensus", "insights", "flags")}
    paths = [{"path": path, "risks": [reader.prose(2)]} for path in re.findall(r"^- (path\d+): ", reader.prompt, re.M)]
    dispute = {"question": reader.prose(1), "sides": sides, "breaker": reader.prose(2)}
    return found | {"paths": paths, "disagreements": [dispute]}
