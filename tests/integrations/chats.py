"""Loopback chat services, which enforce each one's published limits and fail in its own way."""

import base64
import hashlib
import hmac
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import click

TOKEN, SECRET = "tok3n-0123456789abcdef", "SECtest"
PATHS = {
    "feishu": f"/open-apis/bot/v2/hook/{TOKEN}",
    "wecom": f"/cgi-bin/webhook/send?key={TOKEN}",
    "dingtalk": f"/robot/send?access_token={TOKEN}",
    "slack": f"/services/T0/B0/{TOKEN}",
    "telegram": f"/bot12345:{TOKEN}/sendMessage",
}


class Clock:
    """Stands in for `time` on both sides, so that a minute's limit takes no minute."""

    def __init__(self):
        self.now = time.time()

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Loopback(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, clock):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin, self.clock, self.arrivals = f"http://127.0.0.1:{self.server_port}", clock, []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def is_over(self, *rates):
        now = self.clock.time()
        self.arrivals.append(now)
        return any(sum(now - at < seconds for at in self.arrivals) > most for most, seconds in rates)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if (reply := self.server.respond(self.path, raw, self.headers)) is None:
            return
        status, content, headers = (*reply, {})[:3]
        body = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), "Content-Type": "application/json", **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Chat(Loopback):
    """`script` holds replies to give first; None drops the connection after taking the post."""

    def __init__(self, service, clock, keyword=""):
        super().__init__(clock)
        self.service, self.keyword, self.blocked_until = service, keyword, 0
        self.posts, self.bodies, self.refusals, self.script = [], [], [], []
        self.account = {"service": service, "url": self.origin + PATHS[service], "keyword": keyword}
        self.account |= {"secret": SECRET} if service in ("feishu", "dingtalk") else {}
        self.account |= {"chat_id": -100} if service == "telegram" else {}

    def respond(self, path, raw, headers):
        if self.script and self.script[0] is not None:
            return self.script.pop(0)
        assert headers["Content-Type"].startswith("application/json")
        body, query = json.loads(raw), {key: value for key, (value,) in parse_qs(urlsplit(path).query).items()}
        text, fault, success = getattr(self, self.service)(path, query, raw, body)
        if fault:
            self.refusals.append(fault)
            return fault
        self.posts.append(text)
        self.bodies.append(body)
        return self.script.pop(0) if self.script else (200, success)

    def feishu(self, path, query, raw, body):
        text, stamp = body["content"]["text"], body.get("timestamp", "0")
        faults = {
            19001: path != PATHS["feishu"],
            9499: len(raw) > 20_000 or body["msg_type"] != "text",
            19021: body.get("sign") != signed(f"{stamp}\n{SECRET}", "") or abs(int(stamp) - self.clock.time()) > 3600,
            19024: self.keyword not in text,
            11232: self.is_over((5, 1), (100, 60)),
        }
        return text, first(faults, lambda code: (200, {"code": code, "msg": "no"})), {"code": 0, "msg": "success"}

    def wecom(self, path, query, raw, body):
        text = body["text"]["content"]
        faults = {93000: query["key"] != TOKEN, 40058: len(text.encode()) > 2048, 45009: self.is_over((20, 60))}
        return text, first(faults, lambda code: (200, {"errcode": code, "errmsg": "no"})), {"errcode": 0}

    def dingtalk(self, path, query, raw, body):
        text, stamp = body["text"]["content"], query.get("timestamp", "0")
        if self.is_over((20, 60)):
            self.blocked_until = self.clock.time() + 600
        is_stale = abs(int(stamp) / 1000 - self.clock.time()) > 3600
        faults = {
            300001: query["access_token"] != TOKEN,
            310000: query.get("sign") != signed(SECRET, f"{stamp}\n{SECRET}") or is_stale or self.keyword not in text,
            460101: len(raw) > 20_000,
            130101: self.clock.time() < self.blocked_until,
        }
        return text, first(faults, lambda code: (200, {"errcode": code, "errmsg": "no"})), {"errcode": 0}

    def slack(self, path, query, raw, body):
        faults = {(404, "no_service"): path != PATHS["slack"], (429, "rate_limited"): self.is_over((1, 1))}
        return body["text"][:40_000], first(faults, lambda fault: (*fault, {"Retry-After": 1})), "ok"

    def telegram(self, path, query, raw, body):
        faults = {
            401: path != PATHS["telegram"],
            400: body["chat_id"] != -100 or not 0 < len(body["text"].encode("utf-16-le")) <= 2 * 4096,
            429: self.is_over((1, 1), (20, 60)),
        }
        return body["text"], first(faults, lambda code: (code, {"ok": False, "description": "no"})), {"ok": True}


def first(faults, reply):
    return next((reply(code) for code, applies in faults.items() if applies), None)


def signed(key, message):
    return base64.b64encode(hmac.new(key.encode(), message.encode(), hashlib.sha256).digest()).decode()


def configure(kind, **accounts):
    file = Path(click.get_app_dir("decision-arena")) / "chat.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    known = json.loads(file.read_text()) if file.exists() else {}
    file.write_text(json.dumps(known | {kind: known.get(kind, {}) | accounts}))
