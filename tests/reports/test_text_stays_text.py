from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import html

from decision_arena.domain.signature import Signature
from decision_arena.domain.text import one_line
from decision_arena.reports.html import html_report
from decision_arena.reports.layout import Banner, Bullets, Line, Paper, Section, Table
from decision_arena.reports.markdown import madr, markdown, report
from decision_arena.reports.process import process_log
from tests.reports.renderings import TEXT_OF, from_markdown
from tests.reports.samples import record

HOSTILE = (
    '<script>x</script> ![i](http://e.example/i.png) | **b** `c` "</style>\n# h\x00\x1b[31m\u202e\ufffe&lt;{{7*7}}'
)
PIECES = [
    *"\\`*_[]()<>|~&#!+-=.:$ \n\t1a文，",
    "<b>",
    "&amp;",
    "http://e.example",
    "1. ",
    "---",
    "```",
    "\x1b",
    "\u2028",
]
PROSE = {
    "text",
    "name",
    "quote",
    "file",
    "topic",
    "speaker",
    "reason",
    "task",
    "owner",
    "working",
    "shown",
    "label",
    "locator",
}


def poisoned(value, key=""):
    if isinstance(value, dict):
        return {name: poisoned(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [poisoned(item, "text" if key in ("risks", "unlocated") else key) for item in value]
    return HOSTILE + value if isinstance(value, str) and key in PROSE else value


def hostile_record():
    sample = record("adopt", "en")

    def spoil(model):
        return type(model).model_validate(poisoned(model.model_dump()))

    lists = {name: list(map(spoil, getattr(sample, name))) for name in ("documents", "speeches", "turns")}
    signature = Signature(name=HOSTILE, stance="dissent", at=sample.started_at, reason=HOSTILE, head="0")
    start = sample.start.model_copy(update={"run_id": HOSTILE})
    return replace(
        sample, start=start, brief=spoil(sample.brief), outcome=spoil(sample.outcome), signatures=[signature], **lists
    )


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(one_line))
@example("1. first")
@example("- - -")
@example("[a]: http://e.example")
@example("_a_ b_c_ __d__")
@example("a\\|b\\")
@example("title #")
@example("[1] (x)")
def test_markdown_shows_any_text_as_it_is_wherever_it_stands(text):
    line = Line(text)
    blocks = [
        line,
        Banner([line]),
        Bullets([Line(text, text, below=[line])]),
        Table([text, "x"], [[line, line]], [1, 1]),
    ]
    page = from_markdown(markdown(Paper("en", "K", text, [], [Section(text, blocks)])))
    tags = "div h1 h2 p blockquote p ul li strong ul li table thead tr th th tbody tr td td"
    assert [element.tag for element in page.iter()] == tags.split()
    assert {
        page.find(path).text for path in ("h2", "p", "blockquote/p", ".//strong", ".//li//li", ".//th", ".//td")
    } == {one_line(text)}


@pytest.mark.parametrize("render", [report, madr, process_log])
def test_markdown_gains_no_markup_from_a_hostile_record(render):
    text = render(hostile_record())
    assert not {element.tag for element in from_markdown(text).iter()} & {"script", "style", "img", "a", "code", "em"}
    assert "<script" not in text
    assert len(from_markdown(text).findall("h1")) == 1


def test_html_gains_no_markup_from_a_hostile_record():
    page = html.fromstring(html_report(hostile_record(), {}))
    assert page.xpath("//script | //img | //link | //iframe | //@src") == []
    assert all(link.startswith("#") for link in page.xpath("//@href"))
    assert [style.text.count("<") for style in page.iter("style")] == [0]


@pytest.mark.parametrize("kind", TEXT_OF)
def test_hostile_text_is_shown_without_its_control_characters(kind):
    text = TEXT_OF[kind](hostile_record())
    assert "<script>x</script> ![i](http://e.example/i.png) | **b** `c`" in text
    assert "&lt;{{7*7}}" in text
    assert not set(text) & set("\x00\x1b\u202e\ufffe")
