"""One condition, read from a sentence or a row: what it is about and what it limits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from decision_arena.case.rules.papers.passages import parts, split_ref
from decision_arena.case.rules.requirements.bounds import Amount, amounts, opposite, period_of, without_period
from decision_arena.case.rules.requirements.limits import (
    comparator_of,
    implied_comparator,
    is_aside,
    is_bracketed,
    is_condition,
    is_span,
    is_two_edged,
)
from decision_arena.case.rules.requirements.wordings import Wording, labelled
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, keys, without
from decision_arena.case.units import dimension, is_money
from decision_arena.domain.case import Force
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import DATE, Limit, Quantity

_DEMANDS = r"[；;](?!\s*(?:或|or\b))| and (?=(?:shall|must) (?!be ))|, and (?=(?:\w+ ){0,4}(?:must|shall) )"
_NEXT_DEMAND = r", (?=(?:shall|must) )"
_NO_DEMAND = ("clause.aside", "clause.stands_in", "clause.outcome", "force.consequence", "force.soft")
_NAMED_FIGURES = ("price.cap", "price.budget", "formality.validity", "formality.bond")


@dataclass(frozen=True, eq=False)
class Clause:
    wording: Wording
    text: str
    subject: str
    """The words that say what is limited."""
    force: Force = "term"
    limits: tuple[Limit, ...] = ()
    period: int | None = None
    window: Quantity | None = None
    """How recent the thing must be."""
    is_opaque: bool = False
    """Alternatives or exceptions that the rules cannot weigh, so nothing is held for or against an option."""
    is_condition: bool = False
    """It says what follows if a figure is passed. Its limit is the side on which nothing does."""
    if_answered: bool = False
    """Its force is uncertain: it counts as a gate once any option speaks to it."""
    is_watched: bool = False
    """It is no gate as far as the rules can tell, yet an option that goes against it is not adopted."""
    is_shown: bool = True
    """It is listed among the requirements, and not only watched."""
    is_loose: bool = False
    """A demand of uncertain standing: it is a gate only if some option's papers speak of its subject."""
    is_stray: bool = False
    """A loose one that stands beside the list of gates, or that speaks of how the buyer proceeds."""
    is_eligibility: bool = False
    is_substantive: bool = False
    """A ban that a tender would carry as a stock phrase, but that these rules list among their few gates."""
    also: tuple[Citation, ...] = ()
    replaces: tuple[Citation, ...] = field(default=())

    @cached_property
    def terms(self) -> Terms:
        return terms(f"{self.wording.label} ; {self.subject}")

    @property
    def unit(self) -> str:
        return self.limits[0].quantity.unit if self.limits else ""

    @cached_property
    def formality(self) -> str:
        """Which administrative condition this is, if any."""
        text = f"{self.wording.label} ; {self.text}"
        units = {amount.quantity.unit for amount in amounts(self.text, self.wording.hint)}
        # A degree to be held by the closing day does not set that day.
        is_held = any(has(key, text) for key in ("judge.credential", "clause.work", *keys("ladders")))
        # It is listed where its figure or its answer is given, not wherever it is mentioned.
        is_given = {
            "validity": bool(units & {"day", "month", DATE}),
            "bond": any(map(is_money, units)) or "%" in units,
            "deadline": DATE in units and not is_held,
        }
        kinds = (key.partition(".")[2] for key in keys("formality") if has(key, text))
        given = (kind for kind in kinds if is_given.get(kind, _bars(f"formality.{kind}", text)))
        return "" if self.is_substantive else next(given, "")


def _bars(key: str, text: str) -> bool:
    """The ban and the thing stand in one part. "A consortium counts as one; members may not bid alone" bars none."""
    is_barred = any(has(key, part) and has("force.barred", part) for part in parts(text, "[，；。]|,(?= (?:but|and) )"))
    return is_barred and not has("clause.if", text.partition("：")[0]) and not has("force.allowed", text)


def is_specific(clause: Clause) -> bool:
    named = any(has(key, clause.text) for key in keys("ladders")) or has("judge.credential", clause.text)
    return (bool(clause.limits) or named) and not has("force.statutory", clause.text)


def read_clauses(wording: Wording, *, strict: bool) -> list[Clause]:
    """A sentence may set several conditions. In a `strict` one, a bare figure is a limit too."""
    found: list[Clause] = []
    # In "The price, with delivery, must …" the comma only closes an aside.
    is_series = re.search(r"\b(?:must|shall) ", re.split(_NEXT_DEMAND, wording.text)[0])
    pieces = parts(re.sub(r"[;,] (?:and|or)$", "", wording.text), _DEMANDS + f"|{_NEXT_DEMAND}" * bool(is_series))
    if (
        wording.label
        and len(pieces) > 1
        and all(split_ref(piece)[0].islower() and not amounts(piece) for piece in pieces)
    ):
        # Lettered parts of one named feature, which a bid answers as one.
        return [Clause(wording, wording.text, wording.text)]
    for piece in pieces:
        piece = split_ref(piece.removeprefix("and "))[1] or piece
        label, text = labelled(piece) if len(pieces) > 1 else ("", piece)
        own = replace(wording, label=label, text=text) if label else wording
        if piece is pieces[0] or not found or not (_is_remark(text) or _explains(text, pieces[0])):
            found += _in_piece(own, text, strict)
    return found


def _looks_back(amount: Amount, text: str) -> bool:
    """The age of a report, or the years of a clean record, say only how recent the thing must be."""
    return has("clause.clean", amount.after) or (has("judge.credential", text) and has("clause.age", amount.near))


def _is_remark(piece: str) -> bool:
    """However it opens, a piece that sets a limit of its own is no remark on the one before."""
    aside = find("clause.aside", piece)
    is_limited = any(a.comparator in ("<=", ">=") and a.quantity.unit != DATE for a in amounts(piece))
    return aside is not None and not (is_limited and not aside.start() and not has("figure.not_counted", piece))


def _explains(piece: str, first: str) -> bool:
    """A plain statement about the thing just asked for: "…; a forklift licence is another matter"."""
    is_demand = has("force.modal", piece) or bool(amounts(piece)) or has("clause.states", first)
    is_on_price = has("price.word", piece) and any(amount.is_money for amount in amounts(first))
    return not is_demand and (is_on_price or (has("clause.states", piece) and terms(piece).share_in(terms(first)) > 0))


def _in_piece(wording: Wording, text: str, strict: bool) -> list[Clause]:
    every = amounts(text, wording.hint)
    every = tuple(replace(a, is_window=True) if _looks_back(a, text) else a for a in every)
    window = next((amount.quantity for amount in every if amount.is_window), None)
    window = window or (Quantity(value=1, unit="year") if has("clause.last_year", text) else None)
    figures = [amount for amount in every if not amount.is_window and not is_aside(amount, text)]
    if conditions := [amount for amount in figures if is_condition(wording, amount, text)]:
        figures = [amount for amount in figures if amount not in conditions]
        if (first := conditions[0]).comparator and not any(amount.comparator for amount in figures):
            clear = (Limit(comparator=opposite(first.comparator), quantity=without_period(first.quantity)),)
            return [Clause(wording, text, first.before, limits=clear, is_opaque=True, is_condition=True)]
    bounded = [(amount, comparator_of(wording, amount, text)) for amount in figures if amount.comparator]
    outer = [amount for amount in figures if not is_bracketed(amount, text)]
    if (
        outer
        and wording.label
        and all(
            is_bracketed(a, text) and dimension(a.quantity.unit) == dimension(outer[0].quantity.unit)
            for a, _ in bounded
        )
    ):
        # "30 days (design within 3 days)": the brackets only break the period down.
        figures, bounded = outer, []
    if not bounded and (strict or wording.label or any(has(key, text) for key in _NAMED_FIGURES)):
        bare = [amount for amount in figures if amount.quantity.unit or wording.label or _is_count(amount, text)]
        bounded = [(amount, implied) for amount in bare if (implied := implied_comparator(wording, amount))]
    if not bounded:
        has_figure = any(amount.quantity.unit not in ("", DATE) for amount in figures)
        return _worded(wording, text, window) if not has_figure else [Clause(wording, text, text)]
    tenures = [pair for pair in bounded if pair[0].quantity.unit in ("year", "month") and ">" in pair[1]]
    if len(tenures) == 1 and len(bounded) > 1 and has("clause.work", work := tenures[0][0].clause):
        # In "five years on networks of 10 kV or more", the second figure only says what work counts.
        is_one = not has("clause.and", work)
        bounded = [pair for pair in bounded if pair in tenures or pair[0].clause != work or not is_one]
    if len(bounded) > 1 and has(
        "clause.or", without("clause.or_more", text[bounded[0][0].mention.end : bounded[-1][0].mention.start])
    ):
        return [Clause(wording, text, text, is_opaque=True)]
    clauses = []
    for amount, comparator in bounded:
        subject = f"{_opening(amount)} ; {amount.near}"
        # In "at most 2% of calls may be dropped", being dropped is what is counted.
        is_counted = comparator == amount.comparator == "<=" and amount.after.startswith(" of ")
        subject = subject if is_counted else without("force.consequence", subject)
        if not terms(f"{wording.label} ; {subject}").atoms:
            subject = text
        quantity = without_period(amount.quantity)
        limits = (Limit(comparator=comparator, quantity=quantity),)
        if quantity.upto is not None and quantity.unit != DATE and comparator == "=":
            low, high = (Quantity(value=end, unit=quantity.unit) for end in quantity.ends)
            limits = (Limit(comparator=">=", quantity=low), Limit(comparator="<=", quantity=high))  # type: ignore[assignment]
        is_whole = has("price.whole_life", text) or any(map(is_span, every))
        covered = f"{wording.label} ; {text if is_whole else subject} ; {wording.column}"
        period = period_of(covered, amount.quantity.unit) if amount.is_money else None
        shown = text if len(bounded) == 1 else amount.clause.strip()
        clauses.append(
            Clause(
                wording,
                shown,
                subject,
                limits=limits,
                period=period,
                window=window,
                is_opaque=_has_exception(text) or is_two_edged(wording, amount, comparator, text),
            )
        )
    others = [part for part in _conjuncts(text) if not any(amount.comparator for amount in amounts(part, wording.hint))]
    # Beside a ceiling on cost, a licence is one of the things paid for.
    is_cost = all(a.is_money and "<" in comparator for a, comparator in bounded) and not has("concepts.salary", text)
    extra = [part for part in others if len(others) < len(_conjuncts(text)) and _stands_alone(part)]
    # "Data must stay in the EU and be deleted within 30 days" asks for the place as well.
    extra += [part for part in others[:1] if part not in extra and text.startswith(part) and _names_a_place(part)]
    extra = [part for part in extra if not has("clause.outcome", part)]
    extra = [part for part in extra if not is_cost or has("clause.holding", part)]
    extra = extra if strict or has("clause.work", text) else []
    joined = _joined_demands(wording, text, extra) if strict and not is_cost else []
    joined += _own_demands(wording, text, [*extra, *(c.text for c in joined)]) if strict and not is_cost else []
    return [*clauses, *(Clause(wording, part, part) for part in extra), *joined]


def _own_demands(wording: Wording, text: str, read: Sequence[str]) -> list[Clause]:
    """Beside a limit, a part with a "must" and a subject of its own: "must be electric, with a range of …"."""
    pieces = parts(text, r"，|,(?=[一-鿿])|,? (?=with an? |and (?:have|be|carry|offer|come) )")
    limited = terms(" ; ".join(piece for piece in pieces if amounts(piece, wording.hint)))
    return [
        Clause(replace(wording, label=""), piece, piece, is_loose=True, is_stray=True)
        for piece in pieces
        if (modal := find("force.modal", piece)) and not amounts(piece, wording.hint)
        if (asked := terms(piece[modal.end() :])).atoms
        and not asked.keys & limited.keys
        and not has("price.word", piece)
        if not any(part in piece or piece in part for part in read) and not any(has(k, piece) for k in _NO_DEMAND)
    ]


def _joined_demands(wording: Wording, text: str, read: Sequence[str]) -> list[Clause]:
    """What "and" joins to a limit is demanded too, though its words may not show it."""
    pieces = parts(text, r"，|,(?!\d{3})|(?=并且|且)| (?=and )")
    joints = [at for at, piece in enumerate(pieces) if at and has("clause.also", piece)]
    limited = [at for at, piece in enumerate(pieces) if any(not a.is_window for a in amounts(piece, wording.hint))]
    # Between words, "and" may only join two nouns. After a figure, or a comma, it opens something new.
    is_chinese = len(text.encode()) > 2 * len(text)
    joints = [at for at in joints if is_chinese or _ends_in_a_figure(pieces[at - 1]) or f", {pieces[at]}" in text]
    found = [
        piece[also.end() :].strip() if (also := find("clause.also", piece)) else piece
        for at, piece in enumerate(pieces)
        if at not in limited and (at in joints or (is_chinese and joints and at < joints[-1]))
        if not any(part in piece or piece in part for part in read)
    ]
    found = [piece for piece in found if terms(piece).weight >= 2 and not any(has(key, piece) for key in _NO_DEMAND)]
    unsure = {piece: not has("force.strong", piece) for piece in found}
    return [Clause(replace(wording, label=""), p, p, is_loose=loose, is_stray=loose) for p, loose in unsure.items()]


def _ends_in_a_figure(text: str) -> bool:
    return any(not without("clause.or_more", amount.after).strip() for amount in amounts(text)[-1:])


def _has_exception(text: str) -> bool:
    """Parts that wear out are outside every warranty, which leaves its length as it is."""
    return any(
        has("clause.exception", part) and not has("clause.wearing", part)
        for part in parts(text, "[；;]|，(?=.{2,16}除外)")
    )


def _is_count(amount: Amount, text: str) -> bool:
    return has("force.tagged", text) or has("implied.reach", amount.before) or not amount.quantity.value


def _conjuncts(text: str) -> list[str]:
    return parts(
        text,
        r"，|,(?!\d{3})|(?=并且|且|并(?=[持具取提通]))"
        r"| and (?=(?:must |shall )?(?:hold|have|be|an?|at least|carry|provide|keep) )",
    )


def _names_a_place(part: str) -> bool:
    is_where = any(has(key, part) for key in ("contrasts.host_own", *keys("regions")))
    return is_where and has("clause.kept", part) and not amounts(part)


def _stands_alone(part: str) -> bool:
    is_credential = has("judge.credential", part) or any(has(key, part) for key in keys("ladders"))
    return (is_credential or has("clause.own_demand", part)) and not has("clause.aside", part)


def _worded(wording: Wording, text: str, window: Quantity | None) -> list[Clause]:
    pieces = [part for part in _conjuncts(text) if _stands_alone(part)]
    if len(pieces) > 1 and not any(has("clause.or", part[:3]) for part in _conjuncts(text)):
        return [Clause(wording, piece, piece, window=window) for piece in pieces]
    head, _, last = text.rpartition("，")
    is_joined = terms(head).weight >= 2 and has("clause.also", last) and not has("clause.exception", text)
    if is_joined and (joined := [each for each in _joined_demands(wording, text, []) if each.text in last]):
        return [Clause(wording, head, head, window=window), *joined]
    # "At least R250" is not met by repeating the words around it.
    is_unread = any(
        re.match(r"\s*[A-Z]{1,3}\d", text[m.end() :])
        for key in keys("before")
        if (m := find(key, text)) and not has("bound.of_time", m[0])
    )
    return [Clause(wording, text, text, window=window, is_opaque=is_unread or has("clause.exception", text))]


def _opening(amount: Amount) -> str:
    """Where a limit names its own subject, the reason for it and what it takes in are no part of the name."""
    if amount.is_money or terms(amount.before).weight < 1.5:
        return amount.opening
    return " ; ".join(part for part in amount.opening.split(" ; ") if not has("clause.preface", part.strip()))
