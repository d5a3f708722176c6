"""How long a decision waits for its model, and how much it sends: `python -m tests.benchmarks.waiting [PYTHON]`.

PYTHON is an interpreter with `pip install autogen-agentchat "autogen-ext[openai]"`, for the comparison with AutoGen.
Times run from the first request's arrival to the program's exit, which leaves start-up aside on both sides.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from os.path import commonprefix
from pathlib import Path

from tests.standin import Standin

DELAY = 2.0
DOSSIERS = Path(__file__).parents[1] / "dossiers"
TOPIC = ["-t", "是否采购 X 云服务？", "-y", "采购决策", "-b", "存量系统即将到期", "-c", "预算上限 100 万"]


def watch(command, delay):
    """The calls that a command makes, its time from the first of them, and the bytes of any journal it leaves."""
    with tempfile.TemporaryDirectory() as home, Standin(delay=delay) as server:
        environment = os.environ | server.environment | {"DECISION_ARENA_HOME": home, "XDG_CONFIG_HOME": home}
        subprocess.run(command, env=environment, check=True, capture_output=True)
        seconds = time.monotonic() - server.calls[0].arrived
        return server.calls, seconds, sum(path.stat().st_size for path in Path(home).rglob("journal.jsonl"))


def decide(*arguments, delay=0.0):
    return watch([sys.executable, "-m", "decision_arena", "decide", *arguments], delay)


def dossier(folder):
    case = json.loads((folder / "case.json").read_text("utf-8"))
    return [folder / "docs", "-t", case["topic"], "-y", case["type"]]


def depth(calls):
    """The longest chain of calls in which each began after the one before had been answered."""
    depths = []
    for call in calls:
        before = (d for other, d in zip(calls, depths, strict=False) if other.arrived + DELAY <= call.arrived)
        depths.append(1 + max(before, default=0))
    return max(depths)


def common(first, second):
    return len(commonprefix([first, second]))  # noqa: RUF071 (characters are what is compared)


def prefix_share(calls):
    prompts = [call.prompt for call in calls]
    shared = [max((common(prompt, e) for e in prompts[:n]), default=0) for n, prompt in enumerate(prompts)]
    return sum(shared) / sum(map(len, prompts))


def growth():
    """With convergence off. Growth is linear when a later round adds about what an earlier one did."""
    with tempfile.TemporaryDirectory() as config:
        Path(config, "settings.json").write_text('{"convergence_stall_rounds": 0}')
        runs = {rounds: decide(*TOPIC, "-r", str(rounds), "--config", config) for rounds in (2, 6, 10, 20)}
    prompt = {rounds: max(len(call.prompt) for call in calls) for rounds, (calls, _, _) in runs.items()}
    journal = {rounds: size for rounds, (_, _, size) in runs.items()}
    print(f"longest prompt by rounds, in characters: {prompt}\njournal by rounds, in bytes: {journal}")

    def bend(sizes, first, middle, last):
        return (sizes[last] - sizes[middle]) / (last - middle) / ((sizes[middle] - sizes[first]) / (middle - first))

    yield "prompt per round, 6-10 against 2-6", bend(prompt, 2, 6, 10), "<=", 1.2
    yield "prompt per round, 10-20 against 2-10 (history_limit)", bend(prompt, 2, 10, 20), "<=", 0.6
    yield "journal per round, 10-20 against 2-10", bend(journal, 2, 10, 20), "<=", 1.2


def measures(autogen_python):
    calls, seconds, _ = decide(*TOPIC, delay=DELAY)
    yield f"depth with no documents ({len(calls)} calls)", depth(calls), "<=", 6
    yield f"its time against depth x delay ({seconds:.1f} s)", seconds / depth(calls) / DELAY, "<=", 1.15
    if autogen_python:
        turns, theirs, _ = watch([autogen_python, Path(__file__).with_name("autogen_turns.py")], DELAY)
        yield f"its time against AutoGen's {len(turns)} turns ({theirs:.1f} s)", seconds / theirs, "<=", 0.6
    calls, seconds, _ = decide(*dossier(DOSSIERS / "s02-forklifts"), delay=DELAY)
    yield f"depth with a small dossier ({len(calls)} calls)", depth(calls), "<=", 7
    yield f"its time against depth x delay ({seconds:.1f} s)", seconds / depth(calls) / DELAY, "<=", 1.15
    shares = [prefix_share(decide(*dossier(folder))[0]) for folder in sorted(DOSSIERS.glob("s*"))]
    yield f"text sent before as a prefix, least of {len(shares)} (most {max(shares):.2f})", min(shares), ">=", 0.6
    yield from growth()


if __name__ == "__main__":
    missed = 0
    for name, value, sign, target in measures(sys.argv[1] if sys.argv[1:] else None):
        holds = value <= target if sign == "<=" else value >= target
        missed += not holds
        print(f"{name:62} {value:5.2f}  target {sign} {target}{'' if holds else '  MISSED'}")
    sys.exit(bool(missed))
