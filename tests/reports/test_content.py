import re

import pytest

from decision_arena.domain.case import Point, Quantity
from decision_arena.domain.document import Block, Citation, Document, Unread, cite
from decision_arena.domain.signature import Erasure, Signature
from decision_arena.reports.layout import Line, clipped, numbered, sources_of
from decision_arena.reports.markdown import madr, report
from decision_arena.reports.process import process_log
from decision_arena.wording import Words
from tests.reports.renderings import FULL_REPORTS, TEXT_OF, first_page, from_markdown
from tests.reports.samples import changed, crowded, record

HEADLINES = {
    "zh": {"adopt": "建议采纳：甲公司", "defer": "建议待议", "reject": "建议否决"},
    "en": {"adopt": "Adopt: Alder Ltd", "defer": "Defer: do not", "reject": "Reject: do not"},
}
AT = "2026-03-05T08:00:00+00:00"


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize("verdict", ["adopt", "defer", "reject"])
def test_every_rendering_gives_the_ruling_and_no_internal_word(verdict, lang):
    sample = record(verdict, lang)
    assert sample.outcome.ruling.verdict == verdict
    for kind in [*FULL_REPORTS, "madr", "process"]:
        text = TEXT_OF[kind](sample)
        assert not re.search(r"\b(opt|req|val)\d|\bc\d\.\d|not_met|None|True|False|[{}]", text), kind
        if lang == "zh":
            assert not re.search("adopt|defer|reject|eligible|unknown|computed|judged|support|oppose|high", text), kind
        else:
            assert not re.search("[\u4e00-\u9fff]", text), kind
        if kind != "process":
            assert [each for each, headline in HEADLINES[lang].items() if headline in text] == [verdict], kind
            assert all(reason.text in text for reason in sample.outcome.ruling.reasons), kind


@pytest.mark.parametrize("kind", FULL_REPORTS)
def test_a_signer_can_redo_the_checks_and_the_sums(kind):
    text = TEXT_OF[kind](record("adopt", "en"))
    for wanted in [
        "24 months = 2 years < 3 years",
        "“We give a warranty of 24 months.”",
        "bid_3.pdf, p. 1",
        "lowest(Price) ÷ Price",
        "40 × (540,000 ÷ 560,000) = 38.57",
        "found in source",
        "computed",
        "judged",
        "in place 2, so it was not selected",
        "Quote not found in source",
        "went to llm.example: tender.pdf",
        "--case",
    ]:
        assert wanted in text


@pytest.mark.parametrize("kind", TEXT_OF)
def test_what_changes_the_reading_of_a_paper_stands_at_the_top_of_each(kind):
    plain = record("adopt", "en")
    sample = changed(
        record("adopt", "en", engine="offline"),
        status="degraded",
        brief={
            "topic_drawn": True,
            "type": "招聘决策",
            "unread": [Unread(file="scan.pdf", reason=Words("加密", "locked"))],
        },
        outcome={"absent": ["Legal"]},
        case={"has_documents": False, "award": plain.outcome.case.award.model_copy(update={"assumed": True})},
        erasures=[Erasure(option="opt2", at=AT, events=[3], files=["ab"])],
    )
    cautions = ["no model took part", "incomplete", "scan.pdf", "Legal", "rests on no documents", "are assumptions"]
    cautions += ["drawn from the documents", "A person must make", "no claim of legal compliance", "erased"]
    top, unwarned = TEXT_OF[kind](sample)[:1500], TEXT_OF[kind](plain)
    assert [caution for caution in cautions if caution not in top] == []
    assert [caution for caution in cautions if caution in unwarned] == []


def test_a_deferral_names_the_missing_fact_who_owes_it_and_what_it_would_mean():
    page = first_page(record("defer", "en"))
    assert "whether Alder Ltd meets “Warranty”" in page
    assert "Answer owed by: Alder Ltd" in page
    assert "if not, it is out and Birch Ltd wins" in page
    assert "Rank so far" in page


@pytest.mark.parametrize("kind", [*FULL_REPORTS, "madr"])
def test_an_override_shows_beside_the_ruling_that_it_replaces(kind):
    signatures = [
        Signature(name="Ann Lee", stance="dissent", at=AT, reason="Too dear.", head="0"),
        Signature(
            name="Bo Wu", stance="override", at=AT, reason="Site visit.", verdict="adopt", choice="Birch Ltd", head="0"
        ),
    ]
    text = TEXT_OF[kind](changed(record("adopt", "en"), signatures=signatures))
    assert text.index("Bo Wu has overridden this recommendation and decided: Adopt Birch Ltd") < text.index(
        "Adopt: Alder"
    )
    assert all(each in text for each in ["Ann Lee", "Too dear.", "Site visit.", "2026-03-05 08:00 UTC", "by name only"])


def test_what_the_first_page_cuts_is_counted_there_and_given_in_full_after_it():
    sample = crowded("en")
    page, whole = first_page(sample), TEXT_OF["markdown"](sample)
    ruling = sample.outcome.ruling
    assert "more under “The findings in full”" in page
    assert "Planted" in page
    assert all(f"Speaker{n}" in page for n in range(4))
    assert all(item.text in whole for item in [*ruling.reasons, *ruling.conditions, *ruling.dissent])
    assert all(action.task in whole for action in ruling.actions)


def test_a_clipped_sentence_never_ends_inside_a_figure():
    assert clipped("The price is 1,200,000 in all", 19) == "The price is…"
    assert clipped("报价合计为120万元整", 15) == "报价合计为…"


@pytest.mark.parametrize("render", [report, madr, process_log])
@pytest.mark.parametrize("options", [0, 1, 3])
def test_no_section_is_empty(render, options):
    bare = {key: [] for key in ("conditions", "accepted", "dismissed", "dissent", "risks", "actions", "questions")}
    sample = changed(record("defer", "zh", engine="offline", options=options), ruling=bare, speeches=[])
    elements = list(from_markdown(render(sample)))
    for element, following in zip(elements, [*elements[1:], None], strict=True):
        if re.fullmatch(r"h\d", element.tag):
            assert following is not None
            assert not re.fullmatch(r"h\d", following.tag) or following.tag > element.tag, element.text


def test_a_tender_with_no_bids_lists_every_requirement_with_its_page():
    sample = record("defer", "zh", options=0, terms=120)
    rows = [row.text_content() for row in from_markdown(report(sample)).iter("tr")]
    for requirement in sample.outcome.case.requirements:
        assert any(requirement.text in row and f"第{requirement.citations[0].page}页" in row for row in rows)
    assert len(first_page(sample)) < 500


@pytest.mark.parametrize(("options", "terms"), [(200, 0), (12, 20), (30, 9)])
def test_a_large_matrix_keeps_every_cell_in_tables_that_fit(options, terms):
    sample = record("adopt", "en", options=options, terms=terms)
    matrix = from_markdown(report(sample).split("## Requirement matrix")[1].split("\n## ")[0])
    assert max(len(row) for row in matrix.iter("tr")) <= 6
    marks = [cell for cell in matrix.iter("td") if re.match("✓ Met|✗ Not met|. Unknown", cell.text_content())]
    assert len(marks) == options * (terms + 2)


def test_a_corrected_fact_shows_who_changed_it_and_what_it_replaced():
    sample = record("adopt", "en")
    first, *rest = sample.outcome.case.facts
    facts = [first.model_copy(update={"superseded": True}), first.model_copy(update={"source": "person"}), *rest]
    text = report(changed(sample, case={"facts": facts}))
    assert "Corrected by a person" in text
    assert "Reading set aside: 36 months" in text


def test_a_file_read_in_part_or_by_ocr_is_flagged_on_the_first_page():
    sample = record("adopt", "en")
    tender, first, *rest = sample.documents
    scanned = first.model_copy(update={"blocks": [block.model_copy(update={"ocr": True}) for block in first.blocks]})
    partial = tender.model_copy(update={"partial": True, "warnings": [Words("第2页空白", "Page 2 is blank")]})
    sample = changed(sample, documents=[partial, scanned, *rest])
    assert re.search(r"Only part .* tender\.pdf(?s:.*)OCR.* bid_1\.pdf", first_page(sample))
    assert "Page 2 is blank" in report(sample)


def test_the_process_log_has_every_turn_and_marks_what_counts_for_nothing():
    sample = changed(record("adopt", "en"), outcome={"stopped": "converged"})
    log = process_log(sample)
    assert all(speech.text in log and all(claim.text in log for claim in speech.claims) for speech in sample.speeches)
    assert "Secretary reads the facts (Alder Ltd, as given)" in log
    assert "“2098” (not found word for word in source)" in log
    assert "24 months.” (not found" not in log
    assert "supports nothing: “2099”" in log
    assert "Repeats Point 2.1" in log
    assert "ended early, after round 2" in log


def test_a_decision_record_is_proposed_until_someone_approves_it():
    sample = record("adopt", "en")
    signed = changed(sample, signatures=[Signature(name="Ann Lee", stance="approve", at=AT, head="0")])
    assert "**Status**: proposed" in madr(sample)
    assert "**Status**: accepted" in madr(signed)
    assert "**Decision-makers**: Ann Lee" in madr(signed)
    headings = [heading.text for heading in from_markdown(madr(sample)).iter("h2")]
    assert headings[:4] == [
        "Context and Problem Statement",
        "Decision Drivers",
        "Considered Options",
        "Decision Outcome",
    ]


def test_many_silences_of_one_option_are_one_sentence():
    text = report(record("adopt", "en", terms=6))
    assert text.count("whether Alder Ltd meets 6 of the requirements") == 1
    assert "whether Alder Ltd meets “Local depot 8”" not in text


def test_a_sentence_quoted_with_and_without_its_full_stop_is_one_source():
    whole = Citation(file="a.pdf", locator="p. 1", quote="It costs £5.")
    others = [whole.model_copy(update=each) for each in ({"quote": "It costs £5"}, {"file": "b.pdf"})]
    lines = [Line("x", citations=[whole, *others])]
    assert list(numbered(lines).values()) == [1, 1, 2]
    assert sources_of(lines) == {1: whole, 2: others[1]}


def test_a_figure_in_ten_thousands_shows_its_column_and_its_conversion():
    sample = record("adopt", "zh")
    cells = ["甲公司", "12", "42", "54"]
    row = Block(locator="p. 1", text=" | ".join(cells), cells=cells, header=["方案", "硬件", "软件", "合计（万元）"])
    sheet = Document(file="costs.pdf", sha256="0" * 64, blocks=[row])
    facts = [
        fact.model_copy(update={"citations": [cite(sheet, 0)]})
        if (fact.option, fact.subject) == ("opt1", "val1")
        else fact
        for fact in sample.outcome.case.facts
    ]
    text = report(changed(sample, case={"facts": facts}, documents=[*sample.documents, sheet]))
    assert "取自“合计（万元）”列" in text
    assert text.count("× 10,000") == text.count("54 × 10,000 = 540,000") == 1


def test_the_first_page_quotes_every_reason_before_it_quotes_one_twice():
    sample = record("adopt", "en", options=9)
    quotes = [cite(document, at) for document in sample.documents[1:] for at in range(4)]
    reasons = [Point(text=f"Reason {n}", citations=quotes[4 * n : 4 * n + 4]) for n in range(4)]
    page = first_page(changed(sample, ruling={"reasons": reasons, "dissent": [], "conditions": [], "actions": []}))
    assert "bid_4.pdf" in page


def test_the_map_gives_each_answer_in_words_and_only_once():
    text = report(record("adopt", "en"))
    argued = text[text.index("## The argument") : text.index("## Points accepted")]
    assert argued.count("The contract can hold a retention.") == 1
    assert "**Point 4.1 (Finance)**: The contract can hold a retention." in argued


def test_the_first_page_says_when_a_ranking_rests_on_one_of_two_figures():
    sample = record("adopt", "en")
    facts = sample.outcome.case.facts

    def page(option):
        price = next(fact for fact in facts if (fact.option, fact.subject) == (option, "val1"))
        digits = price.model_copy(update={"quantity": Quantity(value=506000, unit="CNY"), "superseded": True})
        return first_page(changed(sample, case={"facts": [*facts, digits]}))

    assert re.search(r"Birch Ltd is compared on a “Price” of \D*560,000.*also gives \D*506,000", page("opt2"))
    assert "506,000" not in page("opt3"), "it is out whichever figure holds"


def test_a_ruling_that_rules_drew_from_documents_says_what_to_check():
    caution = "can miss a condition"
    assert caution in first_page(record("adopt", "en", engine="offline"))
    assert caution not in first_page(record("adopt", "en"))
