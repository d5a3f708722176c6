"""One condition, read from a sentence or a row: what it is about and what it limits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import parts, split_ref
from decision_arena.case.rules.requirements.bounds import Amount, amounts, opposite, period_of, without_period
from decision_arena.case.rules.requirements.wordings import Wording, labelled
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, keys, pattern, without
from decision_arena.case.units import dimension, is_money
from decision_arena.domain.case import Force
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import DATE, Comparator, Limit, Quantity

_DEMANDS = r"[；;](?!\s*(?:或|or\b))| and (?=(?:shall|must) (?!be ))|, and (?=(?:\w+ ){0,4}(?:must|shall) )"
_NEXT_DEMAND = r", (?=(?:shall|must) )"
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
        is_barred = has("force.barred", text) and not has("clause.if", text.partition("：")[0])
        kinds = (key.partition(".")[2] for key in keys("formality") if has(key, text))
        return "" if self.is_substantive else next((kind for kind in kinds if is_given.get(kind, is_barred)), "")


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
    if has("judge.credential", text):
        # A report "no more than a year old" is asked for, and its age only says how recent it must be.
        every = tuple(replace(a, is_window=True) if has("clause.age", a.after) else a for a in every)
    window = next((amount.quantity for amount in every if amount.is_window), None)
    window = window or (Quantity(value=1, unit="year") if has("clause.last_year", text) else None)
    figures = [amount for amount in every if not amount.is_window and not _is_aside(amount, text)]
    if conditions := [amount for amount in figures if _is_condition(wording, amount, text)]:
        figures = [amount for amount in figures if amount not in conditions]
        if (first := conditions[0]).comparator and not any(amount.comparator for amount in figures):
            clear = (Limit(comparator=opposite(first.comparator), quantity=without_period(first.quantity)),)
            return [Clause(wording, text, first.before, limits=clear, is_opaque=True, is_condition=True)]
    bounded = [(amount, _comparator(wording, amount, text)) for amount in figures if amount.comparator]
    outer = [amount for amount in figures if not _is_bracketed(amount, text)]
    if (
        outer
        and wording.label
        and all(
            _is_bracketed(a, text) and dimension(a.quantity.unit) == dimension(outer[0].quantity.unit)
            for a, _ in bounded
        )
    ):
        # "30 days (design within 3 days)": the brackets only break the period down.
        figures, bounded = outer, []
    if not bounded and (strict or wording.label or any(has(key, text) for key in _NAMED_FIGURES)):
        bare = [amount for amount in figures if amount.quantity.unit or wording.label or _is_count(amount, text)]
        bounded = [(amount, implied) for amount in bare if (implied := _implied(wording, amount))]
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
        subject = without("force.consequence", f"{_opening(amount)} ; {amount.near}")
        if not terms(f"{wording.label} ; {subject}").atoms:
            subject = text
        quantity = without_period(amount.quantity)
        limits = (Limit(comparator=comparator, quantity=quantity),)
        if quantity.upto is not None and quantity.unit != DATE and comparator == "=":
            low, high = (Quantity(value=end, unit=quantity.unit) for end in quantity.ends)
            limits = (Limit(comparator=">=", quantity=low), Limit(comparator="<=", quantity=high))  # type: ignore[assignment]
        is_whole = has("price.whole_life", text) or any(map(_is_span, every))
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
                is_opaque=_has_exception(text) or _is_two_edged(wording, amount, comparator, text),
            )
        )
    others = [part for part in _conjuncts(text) if not any(amount.comparator for amount in amounts(part, wording.hint))]
    # Beside a ceiling on cost, a licence is one of the things paid for.
    is_cost = all(a.is_money and "<" in comparator for a, comparator in bounded) and not has("concepts.salary", text)
    extra = [part for part in others if len(others) < len(_conjuncts(text)) and _stands_alone(part)]
    extra = [part for part in extra if not has("clause.outcome", part)]
    extra = [part for part in extra if not is_cost or has("clause.holding", part)]
    extra = extra if strict or has("clause.work", text) else []
    joined = _joined_demands(wording, text, extra) if strict and not is_cost else []
    return [*clauses, *(Clause(wording, part, part) for part in extra), *joined]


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
    others = ("clause.aside", "clause.stands_in", "clause.outcome", "force.consequence", "force.soft")
    found = [piece for piece in found if terms(piece).weight >= 2 and not any(has(key, piece) for key in others)]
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
        text, r"，|,(?!\d{3})|(?=并且|且|并(?=[持具取提通]))| and (?=(?:must |shall )?(?:hold|have|be|an?|at least) )"
    )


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
    is_unread = any(re.match(r"\s*[A-Z]{1,3}\d", text[m.end() :]) for key in keys("before") if (m := find(key, text)))
    return [Clause(wording, text, text, window=window, is_opaque=is_unread or has("clause.exception", text))]


def _is_a_degree(text: str) -> bool:
    return any(has(key, text) for key in keys("ladders") if "degree" in key)


def _opening(amount: Amount) -> str:
    """Where a limit names its own subject, the reason for it and what it takes in are no part of the name."""
    if amount.is_money or terms(amount.before).weight < 1.5:
        return amount.opening
    return " ; ".join(part for part in amount.opening.split(" ; ") if not has("clause.preface", part.strip()))


def _is_bracketed(amount: Amount, text: str) -> bool:
    before = narrow(text[: amount.mention.start])
    return before.count("(") > before.count(")")


def _is_span(amount: Amount) -> bool:
    """ "Over three years" beside a sum says what the sum covers."""
    return amount.quantity.unit in ("year", "month") and has("clause.span", amount.before)


def _is_aside(amount: Amount, text: str) -> bool:
    """A date to count to, a rate of tax or a penalty is no limit."""
    if amount.quantity.unit == DATE:
        if has("clause.by_then", text) and _is_a_degree(text):
            return True
        is_counted_to = any(
            a.comparator == ">=" and a.clause == amount.clause for a in amounts(text) if a is not amount
        )
        is_as_of = has("clause.as_of", amount.before) and not (amount.comparator and not amount.before.strip())
        return is_as_of or (is_counted_to and amount.comparator == "<=" and has("clause.tenure", text))
    if _qualifies_a_limit(amount, text) or (
        has("clause.no_record", amount.before) and has("clause.record", amount.after)
    ):
        return True
    is_a_turn = has("clause.rank", amount.before) or has("clause.in_every", amount.following)
    if is_a_turn and amount.quantity.value == 1 and amount.quantity.unit != "month":
        return True
    if amount.quantity.value == 1 and has(
        "clause.any_one", f"{amount.before[-2:]}{amount.mention.text}{amount.after[:3]}"
    ):
        return True
    if amount.quantity.value == 1 and amount.mention.text.endswith("次") and has("bound.often", amount.clause):
        return any(a.comparator and a.clause == amount.clause for a in amounts(text) if a is not amount)
    if _is_span(amount):
        return any(each.is_money for each in amounts(text)) or has("award.lowest", text) or has("price.word", text)
    if has("formality.bond", text) and dimension(amount.quantity.unit) == "time":
        return not has("formality.validity", text)
    is_tax = amount.quantity.unit == "%" and has("price.tax", amount.near)
    return is_tax or (_is_bracketed(amount, text) and not amount.comparator and len(amounts(text)) > 1)


def _qualifies_a_limit(amount: Amount, text: str) -> bool:
    """After a limit, a figure may say how it is measured or what is left out of it."""
    earlier = [a for a in amounts(text) if a.comparator and a.mention.start < amount.mention.start]
    is_run = has("clause.span", amount.before) and any(a.clause == amount.clause for a in earlier)
    is_run = is_run and not has("clause.and", amount.clause)
    return bool(earlier) and (is_run or has("clause.setting", amount.before) or has("clause.left_out", amount.clause))


def _is_condition(wording: Wording, amount: Amount, text: str) -> bool:
    """ "If uptime falls below 95%, the warranty is extended" says what follows from a figure, and sets no limit."""
    rest = text[amount.mention.end :]
    is_opening = has("clause.supposing", amount.before) or has("clause.in_which_case", rest)
    is_fatal = any(has(key, text) for key in ("force.consequence", "clause.refuses")) or has("caveat.unusable", rest)
    is_listed = has("force.consequence", wording.place.lead) or has("zone.failures", wording.place.heading)
    return amount.comparator in ("<", ">") and is_opening and not (is_fatal or is_listed)


def _comparator(wording: Wording, amount: Amount, text: str) -> Comparator:
    """A sentence that names what fails ("over 40 days is rejected") allows the opposite."""
    assert amount.comparator
    is_fine = "±" in amount.before or dimension(amount.quantity.unit) == "length" or amount.after.startswith("级")
    if is_fine and amount.comparator == ">=" and has("figure.precision", amount.before):
        # A precision of "no lower than ±0.5%" allows no larger an error.
        return "<="
    if amount.comparator == "<=" and has("clause.capacity", amount.before) and not has("bound.negated", amount.before):
        # What must "carry up to a tonne" may carry more.
        return ">="
    rest, lead, is_strict = text[amount.mention.end :], wording.place.lead, amount.comparator in ("<", ">")
    is_denied = has("force.modal", amount.before) or has("bound.negated", amount.before)
    is_refused = has("clause.will_not_do", amount.after) and not is_denied
    is_refused = is_refused or has("clause.refuses", text[: amount.mention.start])
    if is_strict and is_refused and not has("clause.exception", text):
        return opposite(amount.comparator)
    lists_failures = has("zone.failures", f"{lead or wording.place.heading} {wording.column}") or (
        has("force.consequence", lead) and not any(has(f"zone.{key}", lead) for key in ("gate", "missing", "all_of"))
    )
    is_failure = has("force.consequence", rest) or has("clause.fails_if", amount.before) or lists_failures
    is_demand = (
        has("force.modal", amount.before) or has("clause.otherwise", rest) or has("bound.negated", amount.before + "_")
    )
    is_reversed = is_failure and not is_demand and (is_strict or has("clause.if", amount.near))
    return opposite(amount.comparator) if is_reversed else amount.comparator


def _is_two_edged(wording: Wording, amount: Amount, comparator: Comparator, text: str) -> bool:
    """ "Over" or "under" in a sentence that denies something may name what is wanted or what is not."""
    elsewhere = text.replace(amount.before.strip()[-6:] + amount.mention.text, " ")
    is_bare = comparator in ("<", ">") and not has("force.modal", amount.before)
    is_denied = has("caveat.unusable", elsewhere) and not has("clause.otherwise", text)
    return is_bare and (is_denied or _is_unwanted(amount, comparator) or _is_among_faults(wording, amount, comparator))


def _is_among_faults(wording: Wording, amount: Amount, comparator: Comparator) -> bool:
    """Nothing showed that the list is one of faults, but another of its items can only be a fault."""
    place = wording.place
    near = place.document.blocks[max(place.position - 3, 0) : place.position + 4]
    items = [block.text for block in near if split_ref(block.text)[0] and not has("force.modal", block.text)]
    strict = [each for text in items for each in amounts(text) if each.comparator in ("<", ">")]
    return comparator == amount.comparator and any(_is_unwanted(a, a.comparator or "=") for a in strict)


def _is_unwanted(amount: Amount, comparator: Comparator) -> bool:
    """Nobody asks for a short warranty or a long wait."""
    more, less = has("implied.more", amount.near), any(has(f"implied.{key}", amount.near) for key in ("sooner", "less"))
    less = less or (amount.is_money and has("price.word", amount.near))
    return more != less and comparator == ("<" if more else ">")


def _is_of_faults(wording: Wording, amount: Amount) -> bool:
    return has("implied.less", wording.whole) or (not amount.quantity.unit and has("force.modal", amount.before))


def _implied(wording: Wording, amount: Amount) -> Comparator | None:
    """The direction of a figure given with no comparator: a warranty of 3 years is at least that."""
    near = f"{wording.label} ; {amount.opening} ; {amount.near} ; {wording.column}"
    if has("formality.validity", near) or has("formality.bond", near):
        return ">="
    for key, comparator in (("implied.ceiling", "<="), ("implied.floor", ">=")):
        if find(key, near):
            return comparator  # type: ignore[return-value]
    if amount.quantity.upto is not None and amount.quantity.unit != DATE:
        return None
    if has("implied.barred", amount.before):
        return "<"
    if has("implied.latest", amount.clause) or (not amount.quantity.value and _is_of_faults(wording, amount)):
        return "<="
    is_reached = has("implied.reach", amount.before) or has("implied.reach", f"{amount.mention.text}{amount.after}")
    is_reached = is_reached or has("implied.reach", amount.after)
    is_denied = has("bound.negated", amount.before) or has("implied.less", near) or amount.quantity.unit == DATE
    if is_reached and not is_denied and not amount.is_money and not has("implied.sooner", amount.before[-6:]):
        return ">="
    if (
        amount.quantity.unit == "year"
        and pattern("experience.spent").match(amount.after.lstrip(" '’"))
        and not is_denied
    ):
        return ">="
    kind = dimension(amount.quantity.unit)
    if amount.is_money:
        is_cap = any(has(f"price.{key}", near) for key in ("budget", "cap")) or has("implied.no_more", wording.text)
        return "<=" if is_cap else ">=" if has("implied.more", near) else None
    if kind in ("time", DATE) and has("implied.sooner", near) != has("implied.more", near):
        return "<=" if has("implied.sooner", near) else ">="
    return None
