"""The score sheet set against the rules: which of its columns count, for how much, and out of what."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from decision_arena.case.mention import narrow
from decision_arena.case.quantities import parse_quantity
from decision_arena.case.rules.award.headings import Headings, criteria_marked, is_summary
from decision_arena.case.rules.award.proportions import has_share
from decision_arena.case.rules.award.rankings import divides, names_price
from decision_arena.case.rules.award.scores import Mark, is_scored, marks_for, scale_in, table_of
from decision_arena.case.rules.award.shares import (
    multiplied_in,
    weighted_above,
    weighted_in,
    weighted_in_turn,
)
from decision_arena.case.rules.award.weights import Criterion, columns_of_weights
from decision_arena.case.rules.papers.passages import Place, parts
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without
from decision_arena.domain.document import Citation

Marks = dict[str, list[Mark]]
"""By option."""
_OF_A_PART = ("total", "of_total", "weighing", "scoring", "refers_back", "price_name")


class Sheet:
    def __init__(self, marks: Mapping[str, list[Mark]], places: Sequence[Place]) -> None:
        """`places` are those of the rules that speak of scoring."""
        self.places = places
        rules = " ".join(narrow(f"{place.heading} {place.block.text}").lower() for place in places)
        self.names = max((criteria_marked(own, rules) for own in marks.values()), key=len, default=[])
        self.headings = Headings(self.names, self._price_name())
        scales = dict(self._scales())
        self.marks = {option: _scaled(own, scales) for option, own in marks.items()}

    def _price_name(self) -> str:
        words = (find("award.price_name", place.block.text) for place in self.places)
        word = next(filter(None, words), None)
        is_marked = any(pattern("award.price_name").search(name) for name in self.names)
        return "" if is_marked or not word else "price" if word[0].isascii() else "价格"

    def _scales(self) -> Iterator[tuple[str, Decimal]]:
        """What the rules say that each is marked out of, as in "a test marked out of 30"."""
        for sentence in (sentence for place in self.places for sentence in place.sentences):
            for piece in parts(sentence, r"[，；;。、]|,(?!\d)| and |(?<=分)[和与及]") if scale_in(sentence) else ():
                names = {each.name for each in self.headings.within(piece)}
                if len(names) == 1 and has("score.out_of", piece) and (scale := scale_in(piece)):
                    yield min(names), scale

    def criteria(self, listed: list[Criterion], rows: Sequence[Place]) -> list[Criterion]:
        """`listed` were read from the rules alone. They stand if the sheet has marks for them all."""
        if listed and self.holds(listed):
            return [self._as_on_sheet(criterion) for criterion in listed]
        listed = [] if self._is_background(listed, rows) else listed
        tabled = (
            own for own, is_whole in columns_of_weights(rows) if self.holds(own) and (is_whole or self.fills(own))
        )
        found = next(tabled, []) or weighted_in(self.places, self.headings)
        if not (found and self.holds(found)):
            in_turn = weighted_in_turn(self.places, self.headings)
            found = in_turn if self.fills(in_turn) else self._with_the_rest_for_price() or found
        if not (found or listed) and self.fills(multiples := multiplied_in(self.places, self.headings)):
            found = multiples
        # Weights that leave out the price, where the rules weigh it, only break down one part of the score.
        if any(names_price(c.name) for c in listed) and not any(names_price(c.name) for c in found):
            return found if self.holds(found) and _breaks_down_one(listed, found, rows) else listed
        return found or listed or weighted_above(self.marks.values())

    def _with_the_rest_for_price(self) -> list[Criterion]:
        """The sheet's own maximums, if the rules give none another, and the price just what they leave of a hundred."""
        own = max(self.marks.values(), key=len, default=[])
        pieces = [mark for mark in own if mark.scale and not _sums_up(mark, [m for m in own if m.scale])]
        tops = {name: {mark.scale for mark in marks_for(name, pieces, []) if mark.scale} for name in self.names}
        scales = {name: min(found) for name, found in tops.items() if len(found) == 1}
        rest = 100 - sum(scales.values(), Decimal(0))
        citation = self._points_for(self.headings.price).get(rest)
        if not scales or citation is None:
            return []
        found = [Criterion(self.headings.price, rest, True, citation)]
        for name, scale in scales.items():
            if (given := self._points_for(name)) and scale not in given:
                return []
            found.append(Criterion(name, scale, True, given.get(scale, citation)))
        return found

    def _points_for(self, name: str) -> dict[Decimal, Citation]:
        return {
            amount.quantity.value: place.cite(text)
            for place in reversed(self.places)
            for text in reversed(place.sentences)
            for amount in amounts(text)
            if amount.quantity.unit in ("point", "%", "")
            and name in {each.name for each in self.headings.within(amount.clause)}
        }

    def _is_background(self, listed: list[Criterion], rows: Sequence[Place]) -> bool:
        """Shares of something else add up to a hundred too. Their table speaks of no scoring, and none is marked."""
        cited = {criterion.citation for criterion in listed}
        own = [row for row in rows if row.cite() in cited]
        words = " ; ".join(text for row in own for text in (row.heading, row.lead, *(row.block.header or [])))
        is_marked = any(names_price(each.name) or self.holds([each]) for each in listed)
        is_on_scores = any(has(key, words) for key in ("award.scoring", "score.word", "award.weighted_total"))
        return bool(own) and not is_marked and not is_on_scores and not any(row in self.places for row in own)

    def _as_on_sheet(self, criterion: Criterion) -> Criterion:
        own = terms(criterion.name)
        same = [name for name in self.names if min(terms(name).share_in(own), own.share_in(terms(name))) > 0.9]
        return replace(criterion, name=same[0]) if len(same) == 1 and not names_price(criterion.name) else criterion

    def holds(self, criteria: Sequence[Criterion]) -> bool:
        names = [criterion.name for criterion in criteria if not names_price(criterion.name)]
        return all(any(marks_for(name, own, []) for own in self.marks.values()) for name in names)

    def fills(self, criteria: Sequence[Criterion]) -> bool:
        """They leave no column of their table over, which is the only check on weights that add up to no whole."""
        own = max(self.marks.values(), key=len, default=[])
        used = {mark for criterion in criteria for mark in marks_for(criterion.name, own, [])}
        tables = {table_of(mark) for mark in used}
        return bool(used) and all(m in used or is_summary(m.label) for m in own if table_of(m) in tables)

    def leaves_one_out(self, criteria: Sequence[Criterion]) -> bool:
        """A column of the marks table is named beside the weights, and has none."""
        own = max(self.marks.values(), key=len, default=[])
        names = [criterion.name for criterion in criteria]
        used = {mark for name in names for marks in self.marks_for(name, names).values() for mark in marks}
        tables = {table_of(mark) for mark in used}
        said = {piece for each in criteria for piece in parts(each.citation.quote, "[，；;。:|]")}
        found = [self.headings.within(piece) for piece in said if not has("award.denied", piece)]
        named = {each.name for own in found if any(e.name in names for e in own) for each in own if each.is_exact}
        # Or one criterion was found in another table, while theirs has a column to spare.
        counts = Counter(table_of(mark) for mark in own if mark in used and not has("score.rater", mark.label))
        spare = {table_of(mark) for mark in own if mark not in used and not is_summary(mark.label)}
        if len(counts) > 1 and all(table in spare for table in counts) and min(counts.values()) < max(counts.values()):
            return True
        columns = (marks_for(name, own, []) for name in named)
        return any(marks and used.isdisjoint(marks) and table_of(marks[0]) in tables for marks in columns)

    def marks_for(self, name: str, names: Sequence[str]) -> Marks:
        others = [other for other in names if other != name]
        return {option: marks_for(name, own, others) for option, own in self.marks.items()}

    def is_scored(self) -> bool:
        return any(sum(map(is_scored, own)) > 1 for own in self.marks.values())

    def lacks_price(self) -> bool:
        """The rules give marks for price, and the sheet has none."""
        said = (s for p in self.places for s in p.sentences if self.headings.price and has("award.price_name", s))
        return any(has("award.price_marks", s) or (has("award.lowest", s) and divides(s)) for s in said)

    def is_weighted(self) -> bool:
        """The rules speak of weights, whether or not they were understood."""
        for text in (sentence for place in self.places for sentence in place.sentences):
            plain = without("award.unweighted", text)
            is_on_scores = has("score.word", plain) or has("award.total", plain) or self.headings.within(plain)
            is_of_a_part = self.headings.within(plain) or any(has(f"award.{key}", plain) for key in _OF_A_PART)
            if is_on_scores and (has("award.unequal", plain) or (is_of_a_part and has_share(plain))):
                return True
        return False

    def _lists_more(self, count: int) -> bool:
        """The rules count or list a part that the sheet lacks."""
        for text in (narrow(sentence) for place in self.places for sentence in place.sentences):
            counted, named = find("award.parts_added", text), self.headings.within(text)
            if counted and (number := parse_quantity(counted[0])) and number.value > count:
                return True
            if len(named) > 1 and pattern("award.one_more").match(text[named[-1].end :].lstrip()):
                return True
        return False

    def of_the_panel(self) -> Marks:
        """One mark from each assessor, under whatever names: the rules count as many, and name none of the columns."""
        text = " ; ".join(narrow(place.block.text) for place in self.places)
        size = parse_quantity(found[0]) if (found := find("award.panel", text)) else None
        sheets = {option: own for option, own in self.marks.items() if own}
        is_pooled = has("award.averaged", text) or has("award.added", text)
        if not (size and is_pooled) or any(each.name != self.headings.price for each in self.headings.within(text)):
            return {}
        is_full = all(len(own) == size.value and len({m.scale for m in own}) == 1 for own in sheets.values())
        return sheets if is_full and not has("score.trimmed", text) else {}

    def added(self) -> Marks:
        """The marks that make the total as they stand: they are parts of a hundred, or the rules say to add them."""
        sheets = {option: own for option, own in self.marks.items() if own}
        scaled = {option: [mark for mark in own if mark.scale] for option, own in sheets.items()}
        if sheets and all(sum(mark.scale or 0 for mark in own) == 100 for own in scaled.values()):
            return scaled
        wholes = {option: [mark for mark in own if _sums_up(mark, own)] for option, own in scaled.items()}
        if sheets and all(len(own) == 1 for own in wholes.values()):
            return wholes
        texts = [
            p.block.text for p in self.places if has("award.added", p.block.text) or has("award.mean", p.block.text)
        ]
        for text in (*texts, *([" ; ".join(place.block.text for place in self.places)] if texts else ())):
            names = list(dict.fromkeys(e.name for e in self.headings.within(text) if e.name != self.headings.price))
            found = {o: [m for n in names for m in marks_for(n, own, [])] for o, own in sheets.items()}
            tables = {table_of(mark) for own in found.values() for mark in own}
            if (
                len(names) > 1
                and not self._lists_more(len(names))
                and all(
                    len(found[option]) == len(names) and {m for m in own if table_of(m) in tables} == set(found[option])
                    for option, own in sheets.items()
                )
            ):
                return found
        return {}


def _sums_up(mark: Mark, marks: list[Mark]) -> bool:
    """Whatever its heading, it is the total if both it and its scale are the sums of the others'."""
    others = [other for other in marks if other is not mark]
    is_sum = mark.value == sum(other.value for other in others)
    return len(others) > 1 and is_sum and mark.scale == sum(other.scale or 0 for other in others)


def _scaled(marks: list[Mark], scales: Mapping[str, Decimal]) -> list[Mark]:
    """Only where the marks fit: the sheet may have brought them to another scale."""
    stated = {}
    for name, scale in scales.items():
        if len(own := marks_for(name, marks, [])) == 1 and not own[0].scale and own[0].value <= scale:
            stated[own[0]] = scale
    return [replace(mark, scale=stated[mark]) if mark in stated else mark for mark in marks]


def _breaks_down_one(listed: Sequence[Criterion], found: Sequence[Criterion], rows: Sequence[Place]) -> bool:
    """Their table stands under the name of one of the criteria found, away from where those are weighted."""
    cited, weighted = ({(c.citation.file, c.citation.block) for c in group} for group in (listed, found))
    titles = " ; ".join(row.heading for row in rows if ((at := row.cite()).file, at.block) in cited - weighted)
    return sum(criterion.name.casefold() in titles.casefold() for criterion in found) == 1
