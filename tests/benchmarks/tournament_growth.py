"""10 and 100 offline matches, with all their files: `python -m tests.benchmarks.tournament_growth`"""

import os
import sys
import tempfile
import time
from pathlib import Path

from decision_arena.api.driver import begin, drive
from decision_arena.api.plan import Ask
from decision_arena.api.tournament import plan_tournament
from decision_arena.core.run import Watcher

# Ten times the matches may cost this many times as much: linear, with room for noise.
ALLOWED = {"seconds": 13, "journal MB": 10.5, "files MB": 10.5}
ALLOWED_SLOWING = 1.4


class Stopwatch(Watcher):
    def __init__(self):
        self.ends = [time.process_time()]

    def recorded(self, event):
        if event.key.startswith("match/"):
            self.ends.append(time.process_time())


def measure(matches, folder):
    start = time.process_time()
    ask = Ask(topic="中小学应当禁止学生带手机入校", rounds=matches, offline=True, output=folder)
    stored, watch = begin(plan_tournament(ask, training_side="pro", wait=False)), Stopwatch()
    drive(stored, watch)
    assert len(list(folder.glob("*.zip"))) == matches
    return watch.ends, {
        "seconds": time.process_time() - start,
        "journal MB": stored.journal.path.stat().st_size / 1e6,
        "files MB": sum(path.stat().st_size for path in folder.iterdir()) / 1e6,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DECISION_ARENA_HOME"] = scratch
        (_, _), (_, small), (ends, large) = (measure(n, Path(scratch, str(n))) for n in (1, 10, 100))
    for name in ALLOWED:
        print(f"{name}: {small[name]:.1f} for 10, {large[name]:.1f} for 100: {large[name] / small[name]:.1f} times")
    slowing = (ends[100] - ends[80]) / (ends[20] - ends[0])
    print(f"The last 20 matches took {slowing:.2f} times as long as the first 20.")
    sys.exit(slowing > ALLOWED_SLOWING or any(large[name] / small[name] > most for name, most in ALLOWED.items()))
