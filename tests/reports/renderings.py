"""Each rendering read back as a reader's program would read it."""

import io

import docx
from docx.oxml.ns import qn
from lxml import html
from markdown_it import MarkdownIt

from decision_arena.reports.html import html_report
from decision_arena.reports.markdown import madr, report
from decision_arena.reports.process import process_log
from decision_arena.reports.word import word_report


def from_markdown(text):
    """With raw HTML allowed, as the laxest viewer has it."""
    return html.fromstring(f"<div>{MarkdownIt('commonmark').enable(['table', 'strikethrough']).render(text)}</div>")


def from_word(content):
    return docx.Document(io.BytesIO(content))


def word_text(content):
    paragraphs = from_word(content).element.body.iter(qn("w:p"))
    return "\n".join("".join(text.text or "" for text in paragraph.iter(qn("w:t"))) for paragraph in paragraphs)


def html_text(page):
    return " ".join(html.fromstring(page).find(".//main").itertext())


TEXT_OF = {
    "markdown": lambda record: from_markdown(report(record)).text_content(),
    "html": lambda record: html_text(html_report(record, {})),
    "word": lambda record: word_text(word_report(record)),
    "madr": lambda record: from_markdown(madr(record)).text_content(),
    "madr word": lambda record: word_text(word_report(record, madr=True)),
    "process": lambda record: from_markdown(process_log(record)).text_content(),
}
FULL_REPORTS = ["markdown", "html", "word"]


def first_page(record):
    return html.fromstring(html_report(record, {})).get_element_by_id("front").text_content()
