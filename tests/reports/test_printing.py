"""The first page must be one page on paper, however much there is to say."""

import subprocess

import pytest
from pypdf import PdfReader

from decision_arena.reports.word import word_report
from tests.reports.samples import crowded


@pytest.mark.parametrize(
    ("lang", "last", "next_page"), [("zh", "签署人", "结论详情"), ("en", "Name and signature", "The findings in full")]
)
def test_a_crowded_first_page_fits_in_word(tmp_path, need, lang, last, next_page):
    (tmp_path / "report.docx").write_bytes(word_report(crowded(lang)))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [need("soffice"), profile, "--headless", "--convert-to", "pdf", "report.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    first, second = (page.extract_text() for page in PdfReader(tmp_path / "report.pdf").pages[:2])
    assert last in first
    assert next_page in second
