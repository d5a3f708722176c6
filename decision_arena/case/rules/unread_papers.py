"""Papers that no fact rests on: a later letter about an option, or an offer from someone who is not among them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from decision_arena.case.rules.concerns import Concern, Ledger
from decision_arena.case.rules.figures.sizes import is_alike
from decision_arena.case.rules.options.bystanders import is_bystander
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.options.finding import Names
from decision_arena.case.rules.options.rolls import is_name, made_no_bid
from decision_arena.case.rules.papers.passages import Place
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.requirements.force import is_price_limit
from decision_arena.case.rules.unread_rules import Gates, bears_on
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.domain.quantity import DATE

_NAMED_SUM = re.compile(r"\b[A-Z][a-z]{3,20}[:,]? (?:[a-z]+ ){0,3}[£$€]")


def letters(field: Sequence[Evidence], names: Names, gates: Gates, used: Ledger) -> Iterator[Concern]:
    """A paper about one option alone was put in the file for a reason."""
    subjects = Counter(source for each in field for source in {s.source for s in each.statements})
    for evidence in field:
        papers: dict[Source, list[Statement]] = {}
        for statement in (each for each in evidence.statements if each.place.block.locator != "topic"):
            papers.setdefault(statement.source, []).append(statement)
        main = max(papers, key=lambda each: _standing(each, papers[each], used), default=None)
        for source, statements in papers.items():
            is_single = subjects[source] == 1 and source.kind != "rules" and source is not main
            is_letter = is_single and (has("kind.letter", source.name) or (source.kind != "offer" and len(field) > 1))
            is_letter = is_letter and not _is_an_opinion(source, names)
            unread = [s for s in statements if not s.place.is_heading and s.citation not in used]
            # "Three weeks later than we said" is no delivery time, even if it was read as one.
            unread += [s for s in statements if is_letter and s not in unread and has("kind.shift", s.text)]
            telling = [s for s in unread if _tells(s, gates, is_letter, source is main) and source.kind != "rules"]
            telling += [s for s in unread if is_letter and _is_reported(s, names)]
            if is_letter and not telling and source.document.file not in used.files and _is_news(source):
                news = [] if _is_a_courtesy(unread, gates) else unread
                telling = sorted(news, key=lambda statement: len(statement.text))[-1:]
            for statement in telling:
                lifts = frozenset(key for key, gate in gates.items() if _touches(gate, statement) and is_letter)
                could_help = has("caveat.cheaper", statement.text) or has("caveat.rescored", statement.text)
                yield Concern("doubt_letter", statement.citation, evidence.option, lifts, could_help)


def _standing(source: Source, statements: Sequence[Statement], used: Ledger) -> tuple[bool, bool, bool, int]:
    """An option's main paper is its offer, or else the longest of its own that is no letter."""
    is_own = statements[0].is_own and not has("kind.letter", source.name) and len(statements) > 8
    return source.kind == "offer", is_own, source.document.file in used.files, len(statements)


def _is_an_opinion(source: Source, names: Names) -> bool:
    """One of the buyer's people says which they like. That is no news of the option."""
    texts = [text for place in source.places for text in place.sentences]
    is_theirs = any(has(key, text) for text in texts for key in ("kind.own_price", "remark.recorded", "caveat.amends"))
    return source.kind == "record" and not is_theirs and any(has("kind.opinion", t) and names.only(t) for t in texts)


def _is_a_courtesy(statements: Sequence[Statement], gates: Gates) -> bool:
    """It sends the offer or says that it stands, with no figure, denial or word on a requirement."""
    kept = [s for s in statements if has("addendum.unchanged", s.text) and has("kind.whole_offer", s.text)]
    polite = [*kept, *(s for s in statements if has("kind.covering", s.text))]
    return bool(polite) and not any(
        any(amount.quantity.unit != DATE for _, amount in s.figures)
        or any(bears_on(gate, s.text) for gate in gates.values() if s not in polite or not is_price_limit(gate))
        or any(has(key, without("addendum.unchanged", s.text)) for key in ("kind.but", "judge.loose_negation"))
        for s in statements
    )


def _is_reported(statement: Statement, names: Names) -> bool:
    """A paper filed as an option's own may be somebody else's bad news of it."""
    is_others = (
        statement.is_own and statement.source.kind == "record" and not has("kind.agreement", statement.source.name)
    )
    is_adverse = has("remark.recorded", statement.text) and not has("remark.denied", statement.text)
    return is_others and is_adverse and bool(names.within(statement.text))


def _is_news(source: Source) -> bool:
    """A letter may well be headed with the name of the contract."""
    is_filed_as_one = has("kind.letter", source.stem) and not has("kind.enclosure", source.stem)
    return (is_filed_as_one or not has("kind.enclosure", source.name)) and len(source.places) < 30


def _tells(statement: Statement, gates: Gates, is_letter: bool, is_main: bool) -> bool:
    text = statement.text
    if has("addendum.unchanged", text) and not has("caveat.amends", text):
        return False
    figures = [a for _, a in statement.figures if a.quantity.unit not in ("", DATE)]
    is_pointed = any(bears_on(gate, text) for gate in gates.values()) or has("price.bid", text)
    if not (is_main or statement.place.block.cells) and has("score.word", text) and has("caveat.rescored", text):
        return True
    if statement.is_own and has("kind.agreement", statement.source.name) and _goes_against(gates, statement):
        return True
    if not is_letter:
        is_aside = any(has(key, text) for key in ("price.optional", "remark.supposed", "remark.acknowledges"))
        # A paper cannot amend itself: a brochure or a CV that tells of a change tells of something else.
        is_story = is_main and not has("kind.restated", text)
        return has("caveat.amends", text) and is_pointed and not is_aside and not is_story
    is_figured = any(a.is_money or a.quantity.unit == "%" for a in figures) or any(
        _touches(gate, statement) for gate in gates.values()
    )
    return has("caveat.change", text) and (is_pointed or is_figured or (bool(figures) and has("caveat.amends", text)))


def _goes_against(gates: Gates, statement: Statement) -> bool:
    """A contract has the last word, so a sum in it below what a gate asks on that subject cannot be passed over."""
    return any(
        amount.is_money
        and amount.quantity.unit.partition("/")[0] == limit.quantity.unit.partition("/")[0]
        and limit.quantity.value / 20 < amount.quantity.value < limit.quantity.value
        for gate in gates.values()
        for limit in gate.limits
        if ">" in limit.comparator and gate.terms.keys & statement.terms.keys
        for _, amount in statement.figures
        if not has("price.word", f"{amount.opening} ; {amount.near}")
    )


def _touches(gate: Clause, statement: Statement) -> bool:
    return bears_on(gate, statement.text) or any(is_alike(gate, a.quantity) for _, a in statement.figures)


def refusals(field: Sequence[Evidence], gates: Gates, used: Ledger) -> Iterator[Concern]:
    """An offer says that it cannot do something, in a sentence with a word of a gate, and no fact rests on that."""
    asked = {key for gate in gates.values() for key in gate.terms.keys}
    for evidence in field:
        for said in evidence.about(asked):
            if (
                said.is_own
                and has("remark.unable", said.answer)
                and said.terms.keys & asked
                and said.citation not in used
            ):
                yield Concern("doubt_remark", said.citation, evidence.option)


def nameless_news(records: Sequence[Source], names: Names) -> Iterator[Concern]:
    """Bad news of "the cheapest bidder" could be of any option."""
    for place in (place for source in records for place in source.places):
        for text in place.sentences if not names.within(place.block.text) else ():
            is_adverse = has("remark.recorded", text) and has("name.described", text)
            if is_adverse and not has("remark.denied", text) and not has("remark.foreseen", text):
                yield Concern("doubt_nameless", place.cite(text))


def strangers(sources: Sequence[Source], names: Names, known: Ledger, prices: set[Decimal]) -> Iterator[Concern]:
    """A sum like the others' prices, or a name in line with theirs, that belongs to no option."""
    for source in sources:
        found = [*_in_line(source, names, sources)]
        if source.kind == "offer" and source.document.file not in known.files and source.places:
            found.append(source.places[0])
        if source.kind == "offer" or (source.kind == "record" and not has("kind.bygone", source.name)):
            # A paper that discusses the options has its other costs to tell of too.
            is_report = len(names.within(" ; ".join(place.block.text for place in source.places))) > 1
            found += [p for p in source.places if p.cite() not in known and _is_priced(p, prices, is_report)]
            found += _totals_of_nobody(source, names, prices) if source.document.file not in known.files else []
        yield from (Concern("doubt_stranger", place.cite(place.block.text[:300])) for place in found)


def _totals_of_nobody(source: Source, names: Names, prices: set[Decimal]) -> list[Place]:
    """A paper that names no option and ends a table with a sum like theirs, dearer or not."""
    if not prices or names.within(" ; ".join(place.block.text for place in source.places)):
        return []
    last_rows = {place.block.table: place for place in source.places if place.block.header}
    return [
        place
        for place in last_rows.values()
        if any(has(f"price.{key}", place.block.text) for key in ("total", "word"))
        and not has("price.not_ours", f"{source.name} ; {place.heading} ; {place.block.text}")
        and any(min(prices) / 2 < amount.quantity.value < max(prices) * 2 for amount in amounts(place.block.text))
    ]


def _is_priced(place: Place, prices: set[Decimal], is_report: bool) -> bool:
    text = place.block.text
    if not prices or has("remark.spent", text) or has("caveat.the_limit", text):
        return False
    if any(has(f"price.{key}", f"{place.heading} ; {text}") for key in ("not_ours", "other_money", "cap")):
        return False
    return any(
        min(prices) / 2 < amount.quantity.value < max(prices) and amount.quantity.value not in prices
        for sentence in place.sentences
        if not is_report or place.block.cells or _tells_of_an_offer(sentence)
        if not has("name.dismissed", sentence)
        for amount in amounts(sentence)
        if amount.is_money
    )


def _tells_of_an_offer(sentence: str) -> bool:
    """Somebody is named in it, or said to quote."""
    cues = ("price.offering", "price.bid", "name.organisation", "name.another")
    return any(has(key, sentence) for key in cues) or bool(_NAMED_SUM.search(sentence)) or len(sentence) < 30


def _in_line(source: Source, names: Names, sources: Sequence[Source]) -> Iterator[Place]:
    tables: dict[int | None, list[Place]] = {}
    for place in source.places:
        if place.block.header:
            tables.setdefault(place.block.table, []).append(place)
    for rows in tables.values():
        header = rows[0].block.header or []
        named = [at for at, heading in enumerate(header) if names.only(heading)]
        if len({names.only(header[at]) for at in named}) > 1:
            columns = range(named[0], min(named[-1] + 2, len(header)))
            beside = [header[at] for at in columns if not _holds_remarks(rows, at)]
            unknown = [each for each in beside if _is_unknown(each, names) and not has("table.ordinary", each)]
            if not all(is_bystander(each, rows[0], [header[at] for at in named], sources) for each in unknown):
                yield rows[0]
        for column in range(min(len(header), 3)):
            cells = [(row, (row.block.cells or [])[column : column + 1]) for row in rows]
            filled = [(row, cell[0]) for row, cell in cells if cell and len(set(row.block.cells or []) - {""}) > 1]
            known = [names.only(cell) for _, cell in filled if len(cell) < 40]
            if (
                not has("name.not_a_roll", header[column])
                and len(set(filter(None, known))) > 1
                and 2 * sum(map(bool, known)) >= len(filled)
            ):
                fellows = [cell for _, cell in filled if names.only(cell)]
                strays = [(row, cell) for row, cell in filled if _is_unknown(cell, names) and not made_no_bid(row)]
                yield from (row for row, cell in strays if not is_bystander(cell, row, fellows, sources))


def _holds_remarks(rows: Sequence[Place], column: int) -> bool:
    """Beside columns of figures it has words, and other words in each row."""
    table = [row.block.cells or [] for row in rows]
    own = {cell for cells in table for cell in cells[column : column + 1] if re.fullmatch(r"\D+", cell)}
    is_figured = all(sum(cell.replace(".", "").isdecimal() for cell in cells) > 1 for cells in table)
    return is_figured and len(own) == len(rows) > 1 and not any(has("score.unsettled", cell) for cell in own)


def _is_unknown(text: str, names: Names) -> bool:
    return is_name(text) and not names.within(text) and not has("name.everyone", text) and not has("name.no_one", text)
