from random import Random

import pytest

from decision_arena.case.collusion import likeness_notices
from decision_arena.domain.case import CaseFile, Option
from tests.case.hiring_documents import document


def prose(seed, price=1):
    """Ten paragraphs that share no wording with those of another seed."""
    random = Random(seed)
    return ["".join(chr(random.randrange(0x4E00, 0x5E00)) for _ in range(60)) + f"{price * n}元" for n in range(10)]


def notices(*documents):
    options = [Option(id=d.file, name=d.file[0], files=[d.file]) for d in documents if d.file != "tender"]
    return likeness_notices(CaseFile(lang="en", options=options), documents)


def test_one_author_of_two_bids():
    [notice] = notices(document("A", "x", author="Wang Lei"), document("B", "y", author="wang lei"), document("C", "z"))
    assert notice.kind == "collusion" and "A, B" in notice.text and "Wang Lei" in notice.text


@pytest.mark.parametrize(
    "author", ["", "Administrator", "admin", "微软用户", "python-docx", "openpyxl", "Windows User", "lenovo"]
)
def test_default_authors_mean_nothing(author):
    assert notices(document("A", "x", author=author), document("B", "y", author=author)) == []


def test_the_author_of_the_buyers_form_means_nothing():
    assert notices(*(document(name, name, author="采购办小刘") for name in ("tender", "A", "B"))) == []


def test_a_copy_with_other_prices():
    [notice] = notices(
        document("A", *prose(1, 7)), document("B", *prose(1, 9), *prose(2)[:3]), document("C", *prose(3))
    )
    assert "A and B have 100%" in notice.text
    assert [citation.file for citation in notice.citations] == ["A", "B"]


def test_the_tender_copied_back_is_no_likeness():
    bids = [document(name, *prose(1), *prose(name)[:3]) for name in "AB"]
    assert len(notices(*bids)) == 1
    assert notices(document("tender", *prose(1)), *bids) == []


def test_a_few_shared_lines_and_a_form_that_all_use_are_no_likeness():
    assert notices(document("A", prose(1)[0]), document("B", prose(1)[0])) == []
    assert notices(*(document(name, *prose(1), prose(name)[0]) for name in "ABCDE")) == []
