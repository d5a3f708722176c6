import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import docx as python_docx
import pytest
from click.testing import CliRunner
from PIL import Image

from decision_arena.cli.read import read as read_command
from decision_arena.documents import libreoffice, limits
from decision_arena.documents.reading import read_paths
from decision_arena.documents.worker import read_in_parallel
from decision_arena.errors import InputError
from tests.documents.builders import docx, paragraph, pdf, read, run, texts, workbook, zipped

DOSSIER = Path(__file__).parent.parent / "dossiers/s01-college-pcs/docs"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    return folder


def names(reading):
    return [document.file for document in reading.documents]


def page(canvas):
    canvas.drawString(72, 700, "Price 90")


def test_folders_are_read_in_depth_without_their_litter(tmp_path):
    litter = dict.fromkeys(["~$bid.docx", ".DS_Store", "Thumbs.db", "__MACOSX/甲/._b.txt", ".~lock.a.xlsx#"], "x")
    reading = read_paths([write(tmp_path, {"a.TXT": "a", "甲/b.txt": "b", **litter})])
    assert reading.sources == {"a.TXT": tmp_path / "a.TXT", "甲/b.txt": tmp_path / "甲/b.txt"}


def test_names_are_unique_and_a_file_given_twice_is_read_once(tmp_path):
    write(tmp_path, {"甲/报价.txt": "1", "乙/报价.txt": "2", "乙/简介.txt": "3"})
    reading = read_paths([tmp_path / "甲", tmp_path / "乙", tmp_path / "乙/../甲/报价.txt"])
    assert names(reading) == ["甲/报价.txt", "乙/报价.txt", "简介.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_and_looping_links(tmp_path):
    write(tmp_path, {"报价.txt".encode("gbk").decode("utf-8", "surrogateescape"): "1", "a\x1b[2J.txt": "2"})
    (tmp_path / "loop").symlink_to(tmp_path)
    assert sorted(names(read_paths([tmp_path]))) == ["a\ufffd[2J.txt", "报价.txt"]


def test_a_missing_path_and_an_empty_folder_are_errors_even_when_skipping(tmp_path):
    for path, cause in ((tmp_path / "gone", "no file or folder"), (tmp_path, "holds no files")):
        with pytest.raises(InputError, match=cause):
            read_paths([path], skip_unreadable=True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bids.zip", "PK", "Unpack"),
        ("bid.dwg", "x", "not supported"),
        ("bid.pdf", "", "empty"),
        ("bid.pdf", "<html>Sign in</html>", "not in that format"),
        ("bid.pdf", "%PDF-1.7\n1 0 obj", "damaged or truncated"),
        ("bid.docx", b"PK\x03\x04 cut", "damaged or truncated"),
        ("bid.png", b"\x89PNG cut", "damaged or truncated"),
        ("bid.txt", bytes(range(256)), "not text"),
        ("bid.txt", " \n", "no text"),
    ],
)
def test_an_unreadable_file_stops_the_run_unless_it_may_be_skipped(tmp_path, name, content, cause):
    write(tmp_path, {"a.txt": "fine", name: content})
    with pytest.raises(InputError, match=f"{name}.*{cause}.*--skip-unreadable"):
        read_paths([tmp_path])
    reading = read_paths([tmp_path], skip_unreadable=True)
    assert (names(reading), [unread.file for unread in reading.unread]) == (["a.txt"], [name])


def test_a_pdf_that_lost_its_end_is_not_read_as_if_whole(tmp_path):
    path = pdf(tmp_path, page, page)
    whole = path.read_bytes()
    path.write_bytes(whole[: whole.rindex(b"endstream") - 20] + b"\ntrailer" + whole.partition(b"trailer")[2][:-30])
    with pytest.raises(InputError, match="truncated"):
        read(path)


def test_a_file_is_read_by_its_content(tmp_path):
    assert texts(read(docx(tmp_path, paragraph("Price 90")).rename(tmp_path / "bid.doc"))) == ["Price 90"]


def picture(folder):
    Image.new("1", (9, 9)).save(folder / "a.png")
    return folder / "a.png"


@pytest.mark.parametrize(
    ("limit", "build"),
    [
        ("FILE_BYTES", lambda folder: pdf(folder, page)),
        ("PAGES", lambda folder: pdf(folder, page, page)),
        ("UNPACKED_BYTES", lambda folder: zipped(folder / "a.docx", {"a": "xx"})),
        ("XML_ELEMENTS", lambda folder: docx(folder, paragraph("x"))),
        ("CELLS", lambda folder: workbook(folder, [[1, 2]])),
        ("CELLS", lambda folder: write(folder, {"a.csv": "1,2"})),
        ("TEXT_LINES", lambda folder: write(folder, {"a.txt": "1\n2\n3"})),
        ("PIXELS", picture),
    ],
)
def test_past_a_limit_a_file_is_refused(tmp_path, monkeypatch, limit, build):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="over the limit"):
        read(build(tmp_path))


def test_a_far_cell_and_a_sheet_wide_merge_cost_nothing(tmp_path):
    def change(sheet):
        sheet["XFD1048576"] = "end"
        sheet.merged_cells.add("A1:XFD1")

    assert texts(read(workbook(tmp_path, [["start"]], change))) == ["start", "end"]


def test_doc_goes_through_libreoffice_or_says_how_to_convert(tmp_path, need, monkeypatch):
    source = python_docx.Document()
    source.add_paragraph("质保期：5年", style="List Number")
    source.save(tmp_path / "bid.docx")
    need("soffice")
    with libreoffice.converted(tmp_path / "bid.docx", "doc") as old:
        assert texts(read(old)) == ["1. 质保期：5年"]
        monkeypatch.setattr(libreoffice, "find_program", lambda: None)
        with pytest.raises(InputError, match=r"LibreOffice.*save it as \.docx"):
            read(old)


def test_processes_and_threads_read_the_same_as_one(tmp_path):
    reading = read_paths([DOSSIER])
    files = {f"{copy}/{name}": path for copy in range(8) for name, path in reading.sources.items()}
    outcomes = read_in_parallel(files | {"gone.pdf": tmp_path / "gone.pdf"}, 1)
    assert [outcomes[name].blocks for name in files] == [document.blocks for document in reading.documents] * 8
    assert "cannot be opened" in outcomes["gone.pdf"].reason.en
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(read_paths, [[DOSSIER]] * 4)) == [reading] * 4


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    script = (
        "import sys, pathlib\nfrom decision_arena.documents.worker import read_in_parallel\nprint('started')\n"
        "print(len(read_in_parallel({path.name: path for path in pathlib.Path(sys.argv[1]).iterdir()}, 2)))"
    )
    write(tmp_path, {"script.py": script})
    done = subprocess.run([sys.executable, tmp_path / "script.py", DOSSIER], capture_output=True, text=True, check=True)
    assert (done.stdout.split(), done.stderr) == (["started", "6"], "")


def test_the_command_prints_json_and_warns_in_the_documents_language(tmp_path):
    docx(tmp_path, paragraph("总价九十万元", run("隐藏", "<w:vanish/>")))
    write(tmp_path, {"more.zip": "x"})
    result = CliRunner().invoke(read_command, [str(tmp_path), "--json", "--skip-unreadable"])
    [document] = json.loads(result.stdout)["documents"]
    assert document["blocks"][0].items() >= {"locator": "¶1", "text": "总价九十万元"}.items()
    assert "隐藏文字" in document["warnings"][0]
    assert (result.exit_code, "已跳过“more.zip”" in result.stderr) == (6, True)


def test_the_command_passes_no_terminal_escapes(tmp_path):
    write(tmp_path, {"a.txt": "The price of the whole order is \x1b]0;x\x07 90 pounds, delivered."})
    result = CliRunner().invoke(read_command, [str(tmp_path)], color=True)
    assert result.stdout == "== a.txt\n[line 1] The price of the whole order is ]0;x 90 pounds, delivered.\n\n"


def test_a_picture_that_pillow_refuses_is_too_large_and_not_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr("PIL.Image.MAX_IMAGE_PIXELS", 10)
    (tmp_path / "scan.png").write_bytes(b"P1 8 8 " + b"0 " * 64)
    with pytest.raises(InputError, match="pixels"):
        read_paths([tmp_path / "scan.png"])


def test_text_has_a_size_limit_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 4)
    (tmp_path / "a.csv").write_text("a,b,c", "utf-8")
    with pytest.raises(InputError, match="limit"):
        read_paths([tmp_path / "a.csv"])
