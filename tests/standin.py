"""A stand-in for a model service: `python tests/standin.py PORT [--delay SECONDS]`.

Every reply is valid, quotes the request and has a realistic length, so that the plumbing does real work. It matches
words and understands nothing: what it decides says nothing about the quality of decisions.
"""

import argparse
import json
import random
import re
import runpy
import sys
import threading
import time
from functools import cache, lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

TASKS = {
    "frame": "draw up the case file|建立案卷",
    "facts": "read what one option offers|读出一个备选",
    "scores": "score one option|为一个备选评分",
    "advocacy": "propose a course|提出方案",
    "inquiry": "challenge the proposal|质询提案",
    "advice": "give your own assessment|answer the others|独立评议|回应他人",
    "draft": "write the decision paper|起草决策文件",
    "ruling": "rule|裁决",
}
BOUNDS = {
    "<=": "不得?[超高晚多大][过于]|not exceed|no more than|at most|within",
    ">=": "不得?[低少小]于|至少|at least|no less than|not less than|minimum of",
}
UNITS = r"万元|元|个月|年|天|日|小时|分钟|吨|台|人|%|[A-Za-z]+"
AMOUNT = rf"(?<![\d.,])(\d[\d,]*(?:\.\d+)?) ?({UNITS})"
WORDS = {
    "zh": "交付 成本 验收 培训 合同 质保 进度 库存 付款 备件 迁移 人手 审批 预算 接口 场地 培养 流程 客户 运维",
    "en": "delivery cost acceptance training contract warranty schedule stock payment spares migration staffing",
}
SENTENCES = {
    "zh": ["{}与{}的衔接需要事先约定，", "{}方面的安排会影响{}，", "建议由专人跟踪{}和{}，", "{}一旦变动应重估{}，"],
    "en": ["{} and {} need agreeing first, ", "plans for {} bear on {}, ", "someone should track {} and {}, "],
}


class Line(NamedTuple):
    at: str
    text: str

    @property
    def quote(self):
        return {"at": self.at, "text": self.text}


def task_of(prompt):
    heading = re.findall(r"^# (?:Task: |任务：)(.*)", prompt, re.M)
    return next((task for task, words in TASKS.items() if heading and re.match(words, heading[-1])), None)


@cache
def meetings():
    """Each module in `standins/` has `answer(reader)`, which gives None for another format's request."""
    paths = sorted((Path(__file__).parent / "standins").glob("*.py"))
    return [SimpleNamespace(**runpy.run_path(str(path))) for path in paths]


def answer(prompt):
    reader = Reader(prompt)
    task = task_of(prompt)
    if meeting := next((reply for each in meetings() if (reply := each.answer(reader))), None):
        return json.dumps(meeting, ensure_ascii=False)
    if task is None:
        return json.dumps({"ready": True}) if "json" in prompt.lower() else reader.prose(40)
    return json.dumps(getattr(reader, task)(), ensure_ascii=False)


@lru_cache(4096)
def pairs(text):
    return {text[at : at + 2].lower() for at in range(len(text) - 1)}


class Reader:
    def __init__(self, prompt):
        self.prompt, self.random = prompt, random.Random(prompt)
        self.lang = "zh" if "# 任务：" in prompt else "en"
        self.heading = "".join(re.findall(r"^# (?:Task: |任务：)(.*)", prompt, re.M)[-1:])
        self.lines = [Line(*found) for found in re.findall(r"^\[(d\d+\.\d+)\] (.+)", prompt, re.M)]
        self.claims = re.findall(r"^(c\d+\.\d+) \(", prompt, re.M)

    def prose(self, clauses):
        words = WORDS[self.lang].split()
        text = "".join(
            self.random.choice(SENTENCES[self.lang]).format(*self.random.sample(words, 2)) for _ in range(clauses)
        )
        return text.rstrip("，, ").capitalize() + ("。" if self.lang == "zh" else ".")

    def point(self, answers=None):
        stance = self.random.choice(["support", "oppose", "neutral"])
        quotes = [self.random.choice(self.lines).quote]
        return {"stance": stance, "text": self.prose(3), "quotes": quotes, "answers": answers}

    def frame(self):
        """With documents it names no option and no award rule, so the product's own rules supply them."""
        marked = re.search(r"^(?:A keyword search|关键词检索).*", self.prompt, re.M)
        flagged = set(re.findall(r"d\d+\.\d+", marked[0] if marked else ""))
        has_documents = '"ignored"' in self.prompt
        gates = [line for line in self.lines if line.at in flagged] if has_documents else self.lines[1:]
        topic = self.lines[0].text
        return {
            "goal": topic[:200],
            "background": [{"text": line.text[:200], "quotes": [line.quote]} for line in self.lines[2:4]],
            "options": [] if has_documents else [{"name": topic[:40].rstrip("?？")}],
            "requirements": [self.requirement(line) for line in gates],
        }

    def requirement(self, line):
        limits = [
            {"comparator": sign, "value": value.replace(",", ""), "unit": unit}
            for sign, words in BOUNDS.items()
            for value, unit in re.findall(rf"(?:{words}) ?{AMOUNT}(?![/／])", line.text)
        ]
        name = re.sub(r"^[\W\d]+", "", line.text)[: 14 if self.lang == "zh" else 40] or line.at
        return {"name": name, "force": "gate", "limits": limits[:1], "quotes": [line.quote]}

    def facts(self):
        """Reads the last document, which is the option's own where it has one and is named there."""
        name = re.search(r"^(?:The option: |指定的备选：)(.*?)(?: \(also|（又称|$)", self.prompt, re.M)[1]
        own = [line for line in self.lines if line.at.split(".")[0] == self.lines[-1].at.split(".")[0]]
        asked = re.findall(r"^((?:req|val)\d+) (.*)", self.prompt, re.M)
        if not any(name in line.text for line in own) or any(f"[{own[0].at.split('.')[0]}." in q for _, q in asked):
            return {"facts": []}
        return {"facts": [fact for subject, question in asked if (fact := self.fact(subject, question, own))]}

    def fact(self, subject, question, own):
        line = max(own, key=lambda line: len(pairs(line.text) & pairs(question)) / (len(line.text) + 20))
        fact = {"subject": subject, "reason": "", "quotes": [line.quote]}
        if "[met]" in question:
            return fact | {"met": True}
        amounts = [(value, unit) for value, unit in re.findall(rf"{AMOUNT}(?![/／])", line.text) if unit in question]
        return fact | {"value": amounts[-1][0].replace(",", ""), "unit": amounts[-1][1]} if amounts else None

    def scores(self):
        subjects = re.findall(r"^(val\d+) ", self.prompt, re.M)
        quotes = [self.lines[-1].quote]
        return {"scores": [{"subject": s, "score": self.random.randint(4, 9), "quotes": quotes} for s in subjects]}

    def position(self, clauses):
        """Whatever code's latest evaluation allows."""
        views = re.findall(r"^# (?:Code's evaluation|程序.*核算结果).*\n(.*)", self.prompt, re.M)
        choice = re.search(r"opt\d+", views[-1])
        verdict = "adopt" if choice else "reject" if views[-1].startswith("verdict: reject") else "defer"
        return {"verdict": verdict, "choice": choice and choice[0], "summary": self.prose(clauses)}

    def advice(self):
        position = self.position(6)
        claims = [
            {
                "stance": self.random.choice(["support", "oppose", "neutral"]),
                "option": position["choice"],
                "text": self.prose(5),
                "quotes": [self.random.choice(self.lines).quote],
                "answers": self.random.choice(self.claims) if self.claims else None,
            }
            for _ in range(3)
        ]
        return position | {"claims": claims}

    inquiry = advice

    def advocacy(self):
        return self.advice() | {"alternatives": [self.prose(3)]}

    def draft(self):
        return self.position(1) | {"summary": "\n".join(self.prose(8) for _ in range(3))}

    def ruling(self):
        weighed = [{"claim": claim, "reason": self.prose(2)} for claim in self.claims[:6]]
        owner = "经办部门" if self.lang == "zh" else "Project office"
        return self.position(3) | {
            "reasons": [{"text": self.prose(3), "quotes": [self.random.choice(self.lines).quote]}],
            "conditions": [self.prose(2)],
            "accepted": weighed[:3],
            "dismissed": weighed[3:],
            "risks": [self.prose(2) for _ in range(2)],
            "actions": [{"task": self.prose(2), "owner": owner, "due_in_days": 7, "priority": "high"}],
        }


class Call(NamedTuple):
    prompt: str
    arrived: float


class Standin(ThreadingHTTPServer):
    """`reply` maps a prompt to the reply's text, or to an HTTP status."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, port=0, delay=0.0, reply=answer):
        super().__init__(("127.0.0.1", port), Handler)
        self.delay, self.reply, self.calls = delay, reply, []
        self.environment = {
            "LLM_BASE_URL": f"http://127.0.0.1:{self.server_port}/v1",
            "LLM_API_KEY": "standin-key",
            "LLM_MODEL": "standin",
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that was killed in mid-call is no fault of the server's."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(200, {"object": "list", "data": [{"id": "standin", "object": "model"}]})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call("\n".join(str(message["content"]) for message in request["messages"]), time.monotonic())
        self.server.calls.append(call)
        text = self.server.reply(call.prompt)
        time.sleep(max(0, call.arrived + self.server.delay - time.monotonic()))
        if isinstance(text, int):
            self.send(text, {"error": {"message": "the stand-in was told to refuse"}})
            return
        sent, received = len(call.prompt.encode()) // 3, len(text.encode()) // 3
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}
        usage = {"prompt_tokens": sent, "completion_tokens": received, "total_tokens": sent + received}
        head = {"id": "standin", "object": "chat.completion", "created": 0, "model": request.get("model")}
        self.send(200, head | {"choices": [choice], "usage": usage})

    def send(self, status, content):
        body = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int)
    parser.add_argument("--delay", type=float, default=0.0, help="seconds that each reply takes")
    arguments = parser.parse_args()
    server = Standin(arguments.port, arguments.delay)
    print(" ".join(f"{name}={value}" for name, value in server.environment.items()), flush=True)
    server.serve_forever()
