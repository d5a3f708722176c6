"""PDF reading against its peers, in one process: `python tests/benchmarks/reading_speed.py FILE.pdf...`

Needs `pip install "markitdown[pdf]"`. Each reader's time is the least CPU time of its rounds, after a warm-up.
"""

import logging
import sys
import time
from pathlib import Path

from markitdown import MarkItDown
from pypdf import PdfReader

from decision_arena.documents.reading import read_paths

ROUNDS = 3
TARGETS = {"markitdown": 10, "pypdf": 2.5}


def main(paths):
    logging.disable(logging.WARNING)
    converter = MarkItDown()
    # One file at a time, so that no work is done in another process and goes uncounted.
    readers = {
        "decision-arena": lambda path: read_paths([path]),
        "pypdf": lambda path: [page.extract_text() for page in PdfReader(path).pages],
        "markitdown": lambda path: converter.convert(str(path)),
    }
    pages = sum(len(PdfReader(path).pages) for path in paths)
    times = {name: [] for name in readers}
    for read in readers.values():
        read(min(paths, key=lambda path: path.stat().st_size))
    for _ in range(ROUNDS):
        for name, read in readers.items():
            start = time.process_time()
            for path in paths:
                read(path)
            times[name].append(time.process_time() - start)
    best = {name: min(rounds) for name, rounds in times.items()}
    ratios = {name: seconds / best["decision-arena"] for name, seconds in best.items()}
    print(f"{len(paths)} files, {pages} pages")
    for name, seconds in best.items():
        print(f"{name:15} {seconds:6.2f} s {pages / seconds:5.0f} pages/s {ratios[name]:5.1f}x the time")
    return all(ratios[name] >= target for name, target in TARGETS.items())


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(not main([Path(name) for name in sys.argv[1:]]))
