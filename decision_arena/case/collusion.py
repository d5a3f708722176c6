"""Signs that rival bids came from one hand. They are warnings: a person has to ask why."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from decision_arena.domain.case import CaseFile, Notice
from decision_arena.domain.document import Citation, Document, cite
from decision_arena.domain.text import fold, one_line
from decision_arena.wording import listed, tr

_DEFAULT_AUTHOR = re.compile(
    r"(?:admin(?:istrator)?|user(?:name)?|owner|author|guest|unknown|anonymous|\(?unspecified\)?|default|none|null|pc|test|home"
    r"|lenovo|thinkpad|dell|hp|asus|acer|huawei|apple|mac(?:book)?|china|win(?:dows)?|office|word|excel|sky123\.org)[-_\d]*"
    r"|.*(?:microsoft|windows|wps|kingsoft|libreoffice|openoffice|python|openpyxl|reportlab|xlsxwriter|apachepoi|aspose"
    r"|sheetjs|phpword|phpspreadsheet|itext|acrobat|pdf|scanner|camscanner|微软|金山|扫描全能王).*"
    r"|作者|用户\d*|管理员|未知|未定义|匿名|佚名|联想|un-?named|\W*|.|\d+"
)
# Twelve Chinese characters, or about seven English words.
_RUN_BYTES = 36
_FEWEST_RUNS = 400
_ALIKE = 0.6


def likeness_notices(case: CaseFile, documents: Sequence[Document]) -> list[Notice]:
    owners = {file: option.id for option in case.options for file in option.files}
    bids = [document for document in documents if document.file in owners]
    shared = [document for document in documents if document.file not in owners]
    if len({owners[bid.file] for bid in bids}) < 2:
        return []
    return [*_same_author(case, bids, shared, owners), *_same_text(case, bids, shared, owners)]


def _same_author(
    case: CaseFile, bids: list[Document], shared: list[Document], owners: dict[str, str]
) -> Iterator[Notice]:
    """A bid written on the buyer's form carries the buyer's author."""
    buyers = {fold(document.author) for document in shared}
    by_author = defaultdict(list)
    for bid in bids:
        by_author[fold(bid.author)].append(bid)
    for author, files in sorted(by_author.items()):
        names = sorted({case.name_of(owners[bid.file]) for bid in files})
        if len(names) > 1 and author not in buyers and not _DEFAULT_AUTHOR.fullmatch(author):
            text = tr(
                case.lang,
                "safeguards.same_author",
                options=listed(case.lang, names),
                author=one_line(min(bid.author for bid in files)),
                files=listed(case.lang, sorted(bid.file for bid in files)),
            )
            yield Notice(kind="collusion", text=text)


def _same_text(
    case: CaseFile, bids: list[Document], shared: list[Document], owners: dict[str, str]
) -> Iterator[Notice]:
    given = {run for document in shared for block in document.blocks for run in _runs(block.text)}
    own: dict[str, set[bytes]] = defaultdict(set)
    for bid in bids:
        own[owners[bid.file]].update(run for block in bid.blocks for run in _runs(block.text) if run not in given)
    writers = defaultdict(list)
    for option in sorted(own):
        for run in own[option]:
            writers[run].append(option)
    common: Counter[tuple[str, str]] = Counter()
    for group, runs in Counter(map(tuple, writers.values())).items():
        # What nearly everyone in a large field writes is a form that was not handed in with the documents.
        if len(group) <= max(3, len(own) // 2):
            common.update(dict.fromkeys(combinations(group, 2), runs))
    for pair, runs in sorted(common.items()):
        share = runs / min(len(own[option]) for option in pair)
        if runs >= _FEWEST_RUNS and share >= _ALIKE:
            both = own[pair[0]] & own[pair[1]]
            first, second = map(case.name_of, pair)
            citations = [_likest([bid for bid in bids if owners[bid.file] == option], both) for option in pair]
            text = tr(case.lang, "safeguards.same_text", first=first, second=second, share=int(share * 100))
            yield Notice(kind="collusion", text=text, citations=citations)


def _runs(text: str) -> set[bytes]:
    """Figures are left out, so that a copy with other prices is still a copy."""
    letters = re.sub(r"[\W\d_]+", "", text.casefold()).encode(errors="replace")
    return {letters[at : at + _RUN_BYTES] for at in range(len(letters) - _RUN_BYTES + 1)}


def _likest(bids: list[Document], both: set[bytes]) -> Citation:
    places = [(bid, position) for bid in sorted(bids, key=lambda bid: bid.file) for position in range(len(bid.blocks))]
    bid, position = max(places, key=lambda place: len(_runs(place[0].blocks[place[1]].text) & both))
    return cite(bid, position)
