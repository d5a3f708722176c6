"""Growth with size, and the cost of a refusal: `python tests/benchmarks/reading_growth.py`

Each file is read in a fresh process. Time is CPU time, and memory is the rise in peak RSS, so this needs Linux.
"""

import json
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import openpyxl
from reportlab.pdfgen.canvas import Canvas

from decision_arena.documents.reading import read_paths
from decision_arena.errors import InputError

# Ten times the input may cost this many times as much: linear, with room for noise.
ALLOWED_GROWTH = 15
ROUNDS = 3
HEADER = ["Item", "Name", "Quantity", "Price", "Amount"]


def record(number):
    return [number, f"Part {number}", number % 17, number * 1.25, number * 7]


def write_pdf(path, pages):
    canvas = Canvas(str(path))
    for page in range(pages):
        canvas.setFont("Helvetica", 10)
        for line in range(20):
            canvas.drawString(
                72, 760 - 14 * line, f"{line + 1}. The supplier shall deliver lot {page} within {line} days."
            )
        canvas.grid(range(72, 573, 100), range(460, 139, -20))
        for row, cells in enumerate([HEADER, *map(record, range(15 * page, 15 * page + 15))]):
            for column, cell in enumerate(cells):
                canvas.drawString(77 + 100 * column, 446 - 20 * row, str(cell))
        canvas.showPage()
    canvas.save()


def write_xlsx(path, rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(HEADER)
    for number in range(rows):
        sheet.append(record(number))
    book.save(path)


def write_csv(path, rows):
    path.write_text("\n".join(",".join(map(str, row)) for row in [HEADER, *map(record, range(rows))]), "utf-8")


def write_blank_pdf(path, pages):
    canvas = Canvas(str(path))
    for _ in range(pages):
        canvas.showPage()
    canvas.save()


def write_dense_xlsx(path, rows):
    small = path.with_name("small.xlsx")
    write_xlsx(small, 0)
    with zipfile.ZipFile(small) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        extra = (b"<row>" + b"<c><v>1</v></c>" * 100 + b"</row>") * rows
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"</sheetData>", extra + b"</sheetData>"))


def write_bomb(path, megabytes):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.xml", "w") as part,
    ):
        for _ in range(megabytes):
            part.write(bytes(2**20))


def peak_megabytes():
    return int(Path("/proc/self/status").read_text("ascii").partition("VmHWM:")[2].split()[0]) / 1024


def measure(warm_up, path):
    read_paths([warm_up])
    memory, start = peak_megabytes(), time.process_time()
    try:
        outcome = f"{len(read_paths([path]).documents[0].blocks)} blocks"
    except InputError as error:
        outcome = str(error)
    print(json.dumps([time.process_time() - start, peak_megabytes() - memory, outcome]))


def cost(folder, write, suffix, size):
    warm_up, path = folder / f"warm{suffix}", folder / f"{size}{suffix}"
    {".pdf": write_pdf, ".xlsx": write_xlsx, ".csv": write_csv}[suffix](warm_up, 2)
    write(path, size)
    command = [sys.executable, __file__, warm_up, path]
    seconds, megabytes, outcome = min(json.loads(subprocess.check_output(command)) for _ in range(ROUNDS))
    print(f"{suffix:6}{size:>9,} {seconds:6.2f} s {megabytes:5.0f} MB  {outcome}")
    return seconds, megabytes


def main(folder):
    growth = []
    for write, suffix, size in ((write_pdf, ".pdf", 100), (write_xlsx, ".xlsx", 10_000), (write_csv, ".csv", 10_000)):
        small, large = cost(folder, write, suffix, size), cost(folder, write, suffix, 10 * size)
        growth += [after / before for before, after in zip(small, large, strict=True)]
        print(f"{'':6}ten times the size: {growth[-2]:.1f}x the time, {growth[-1]:.1f}x the memory")
    cost(folder, write_blank_pdf, ".pdf", 3_001)
    cost(folder, write_dense_xlsx, ".xlsx", 20_001)
    cost(folder, write_csv, ".csv", 400_001)
    cost(folder, write_bomb, ".xlsx", 1_025)
    return max(growth) <= ALLOWED_GROWTH


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(*map(Path, sys.argv[1:]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            sys.exit(not main(Path(scratch)))
