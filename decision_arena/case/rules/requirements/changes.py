"""The sentences of an addendum: which announce a change, and which only ask for one or lead up to it."""

import re
from collections.abc import Sequence

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import Place, parts, segments, sentences, split_ref
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import Amount, amounts, without_period
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.requirements.force import is_price_limit
from decision_arena.case.rules.requirements.references import SAME_SUBJECT, may_cite, refs_in, share_named
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without
from decision_arena.case.units import convert, dimension, is_money
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import DATE, Quantity

_NOT_NEW_WORDING = ("supposed", "refused", "quotes")
_HEDGES = (
    *(f"addendum.{key}" for key in ("unchanged", "refused", "supposed", "declined", "only_some", "not_yet")),
    *(f"caveat.{key}" for key in ("if", "condition", "part_of", "further")),
)


def in_order_of_issue(sources: Sequence[Source]) -> list[Source]:
    def issued(source: Source) -> tuple[int, int]:
        number = re.search(r"(?<![\d/-])\d\d?(?![\d/-])|[一二三四五六七八九](?=[号次）)])", narrow(source.name))
        short = [p.block.text for p in (*source.places[:4], *source.places[-2:]) if len(p.block.text) < 120]
        day = min((int(found.quantity.value) for text in short for found in find_dates(text)), default=0)
        return (
            0 if not number else int(number[0]) if number[0].isdigit() else "一二三四五六七八九".index(number[0]) + 1
        ), day

    return sorted(sources, key=issued)


def changes_in(place: Place) -> list[tuple[str, str, str]]:
    """The words before and after each "is changed to", with the quote. A sentence with none has only an after."""
    block = place.block
    if block.cells:
        header = block.header or []
        after = [at for at, heading in enumerate(header) if has("addendum.new_column", heading)]
        answer = [at for at, heading in enumerate(header) if has("table.answer", heading)]
        if after:
            return [(" ; ".join(block.cells[: after[-1]]), block.cells[after[-1]], block.text)]
        if answer and _is_confirmation(block.cells[answer[-1] - 1], block.cells[answer[-1]]):
            return []
        if answer:
            asked = without("addendum.becomes", " ; ".join(block.cells[: answer[-1]]))
            found = [_split(sentence) for sentence in [block.cells[answer[-1]]]]
            return [
                (f"{asked} ; {old}" if old else "", new if old else f"{_bare(asked)} ; {new}", block.text)
                for old, new in found
            ]
        return [(*_split(" ; ".join(block.cells)), block.text)] if header or len(block.cells) == 2 else []
    changes = []
    before = place.document.blocks[place.position - 1] if place.position else block
    last = "" if before is block or before.cells else "".join(sentences(before.text)[-1:])
    question = last if last and _is_question(last) else ""
    asked = _bare(question).replace("?", "").replace("？", "")
    for sentence in sentences(block.text):
        if is_declined(sentence, place):
            continue
        if _is_question(sentence):
            asked = _bare(sentence).replace("?", "").replace("？", "")
            question = sentence
            continue
        if question and _is_confirmation(question, sentence):
            continue
        text = without_what_stays(without_own_number(sentence))
        pieces = parts(text, "[；;]")
        if len(pattern("addendum.becomes").findall(narrow(text))) > len(pieces):
            pieces = parts(text, r"[；;，]|, and | and (?=the )")
        for old, new in map(_split, pieces):
            changes.append(
                (f"{asked} ; {old}" if old else "", new if old else f"{asked} ; {new}".lstrip(" ;"), sentence)
            )
    return changes


def without_own_number(sentence: str) -> str:
    """In "M3 is deleted" the number is the subject, and not the addendum's own."""
    ref, rest = split_ref(sentence)
    is_change = has("addendum.becomes", rest) or has("addendum.deleted", rest)
    return sentence if is_change and refs_in(sentence) == {ref} and not subject_of(rest).atoms else rest


def subject_of(text: str) -> Terms:
    """What a change says that it is about, apart from a clause's number."""
    if verbs := list(pattern("addendum.becomes").finditer(narrow(text))):
        # "Cut the warranty to" holds its subject.
        text = text[: verbs[-1].start()] + "".join(re.findall(r" (?:the|our) .* ", verbs[-1][0]))
    for key in ("telling", "reference", "deleted", "mandatory", "limit_word", "generic"):
        text = without(f"addendum.{key}", text)
    return terms(text)


def is_plainly_about(gate: Clause, old: str, new: str) -> bool:
    """It gives the gate's number or figure, or names nothing else: the warranty on spares is another thing."""
    whole = f"{old} {new.lstrip()}"
    changing = [
        part
        for part in parts(whole, r"[，；;。:：]|,(?!\d{3})")
        if has("addendum.becomes", part) or has("addendum.deleted", part)
    ]
    said = "".join(changing[-1:])
    if has("addendum.not_yet", said) or has("addendum.provided", re.split('[“"]', whole)[0].rpartition(" ; ")[2]):
        return False
    is_quoted = any(is_same(without_period(a.quantity), each.quantity) for a in amounts(whole) for each in gate.limits)
    is_quoted = is_quoted or (bool(re.search('[“"]', new)) and share_named(gate, terms(new)) >= 0.7)
    said = without("price.word", without("price.cap", said)) if is_price_limit(gate) else said
    known = terms(gate.wording.whole).keys
    is_other = any(not atom.keys & known for atom in subject_of(said).atoms) or is_housekeeping(said, [gate])
    return not is_other or is_quoted or may_cite(whole, gate)


def _is_question(sentence: str) -> bool:
    """What somebody asked for is no change, unless the same sentence goes on to grant it."""
    asked = find("addendum.requested", sentence)
    if asked and not has("addendum.agreed", sentence[asked.end() :]):
        return True
    return narrow(sentence).endswith(("?", "？")) or has("addendum.question", sentence)


def _is_confirmation(question: str, answer: str) -> bool:
    """A plain yes to a question that asks for no leave changes nothing."""
    yes, *rest = parts(answer) or [""]
    is_plain = not any(amounts(part) or has("force.modal", part) or has("addendum.becomes", part) for part in rest)
    return (
        is_only("answer.yes", yes) and is_plain and not amounts(question) and not has("addendum.asks_leave", question)
    )


def without_what_stays(sentence: str) -> str:
    """Of "the budget is unchanged, but the ceiling is 52,000", the part that is news."""
    spans = segments(sentence, r"[，；;]|,(?!\d{3})| but ")
    kept = [(a, b) for a, b in spans if has("addendum.unchanged", sentence[a:b])]
    news = [sentence[a:b] for a, b in spans if (a, b) not in kept]
    if not any(has("addendum.becomes", part) or (amounts(part) and has("addendum.now", part)) for part in news):
        return sentence
    if has("addendum.supposed", sentence):
        return sentence
    for start, end in reversed(kept):
        if not has("addendum.becomes", sentence[start:end]):
            sentence = sentence[:start] + sentence[end + 1 :]
    return sentence.strip(" ，,；;")


def is_declined(sentence: str, place: Place) -> bool:
    """Somebody asked for a change, and the same sentence or the next says no."""
    if not has("addendum.requested", sentence) or sentence not in place.sentences[:12]:
        return False
    at = place.sentences.index(sentence)
    answer = " ".join(place.sentences[at : at + 2])
    return has("addendum.declined", answer) and not has("addendum.granted", without("addendum.declined", answer))


def _bare(question: str) -> str:
    """A question names the subject, but its figures are only what the asker hoped for."""
    for amount in amounts(question):
        question = question.replace(amount.mention.text, " ")
    return without("addendum.deleted", without("force.strong", without("addendum.mandatory", question)))


def _split(text: str) -> tuple[str, str]:
    # Whatever the verb, a clause's number and then a sentence in quotation marks give its new wording.
    reworded = re.fullmatch(r'([^“”"]+[:：])(\s*[“"][^“”"]{8,}[”"][.。]?)', text)
    if reworded and refs_in(reworded[1]) and not any(has(f"addendum.{key}", reworded[1]) for key in _NOT_NEW_WORDING):
        return reworded[1], reworded[2]
    found = list(pattern("addendum.becomes").finditer(narrow(text)))
    if not found or find("addendum.refused", text):
        return "", text
    return text[: found[-1].end()], text[found[-1].end() :]


def is_same(first: Quantity, second: Quantity) -> bool:
    converted = convert(first, second.unit)
    return converted is not None and converted.ends == second.ends


def explains(gate: Clause, said: Citation) -> bool:
    """Words that only lead up to a change that was understood, or say that the old figure has gone."""
    change = gate.wording.citation
    if (
        not gate.replaces
        or said.file != change.file
        or has("caveat.excuses", said.quote)
        or strange_figures(gate, said.quote)
    ):
        return False
    is_before = (said.block or 0) <= (change.block or 0)
    return is_before and (said.block == change.block or not has("addendum.deleted", said.quote))


def strange_figures(gate: Clause, text: str) -> list[Quantity]:
    """In the unit of its limit, and neither the limit nor one that it had."""
    if not gate.limits:
        return []
    known = [gate.limits[0].quantity, *(a.quantity for old in gate.replaces for a in amounts(old.quote))]
    alike = (without_period(a.quantity) for a in amounts(text) if convert(without_period(a.quantity), gate.unit))
    # A parking fee is no new ceiling on the price of a building.
    least = gate.limits[0].quantity.value / 20 if is_money(gate.unit) else 0
    alike = (figure for figure in alike if figure.value >= least)
    return [figure for figure in alike if not any(is_same(figure, without_period(each)) for each in known)]


def new_limit(gate: Clause, text: str, place: Place) -> Amount | None:
    """The one other figure in words that tell of a change, are plainly about this gate, and do not hedge."""
    limit = gate.limits[0].quantity
    alike = [a for a in amounts(text) if not a.is_window and convert(without_period(a.quantity), gate.unit)]
    old = [a for a in alike if is_same(without_period(a.quantity), limit)]
    others = [a for a in alike if a not in old]
    # "Down by 12,000, to 48,000".
    adds_up = len(others) == 2 and others[0].quantity.value == abs(others[1].quantity.value - limit.value)
    if len(others) != 1 + adds_up or any(has(key, text) for key in _HEDGES) or is_housekeeping(text, [gate]):
        return None
    new = others[-1]
    is_before_and_after = bool(old and place.block.cells) and alike[-1] is new
    is_told = any(has(f"addendum.{key}", text) for key in ("becomes", "now", "moved"))
    is_change = is_told or adds_up or is_before_and_after or any(map(_gives_way, old))
    is_change = is_change and is_plainly_about(gate, "", text)
    return new if is_change and _could_be_its_limit(gate, new) and _signs_of(gate, new, text) + bool(old) > 1 else None


def _gives_way(amount: Amount) -> bool:
    return has("addendum.gives_way", amount.before[-16:])


def _could_be_its_limit(gate: Clause, new: Amount) -> bool:
    is_refused = _gives_way(new) or has("judge.loose_negation", new.after[:8].partition("，")[0])
    size = convert(without_period(new.quantity), gate.unit)
    is_exact = size is not None and size.upto is None
    return is_exact and not (is_refused or has("addendum.step", new.before[-16:])) and is_near_its_limit(gate, new)


def is_near_its_limit(gate: Clause, amount: Amount, factor: float = 3) -> bool:
    size = convert(without_period(amount.quantity), gate.unit) if gate.limits and gate.unit != DATE else None
    if size is None:
        return False
    limit = float(gate.limits[0].quantity.value)
    return limit / factor <= float(size.value) <= limit * factor


def could_be_for(gate: Clause, amount: Amount) -> bool:
    """Of its limit's kind, and not plainly of another order: three days is no new length for a warranty."""
    kind = dimension(amount.quantity.unit)
    is_measured = gate.unit not in ("", DATE) and convert(without_period(amount.quantity), gate.unit) is not None
    if is_measured and gate.limits[0].quantity.value:
        return is_near_its_limit(gate, amount, 10)
    return bool(kind) and kind == dimension(gate.unit)


def _signs_of(gate: Clause, new: Amount, text: str) -> int:
    """How many of its subject, its number and the words for a limit are there."""
    said = terms(text)
    is_named = share_named(gate, said) >= SAME_SUBJECT and not gate.terms.differs_from(said)
    is_named = is_named or (is_price_limit(gate) and has("caveat.the_limit", text))
    is_limit = has("addendum.limit_word", text) or (new.comparator or " ")[0] == gate.limits[0].comparator[0]
    return sum([is_named, is_limit, may_cite(text, gate)])


def may_replace(gate: Clause, text: str) -> bool:
    """Words that do not name the gate, and yet hold a figure that could be its new limit."""
    if not gate.unit or not (strange := strange_figures(gate, text)):
        return False
    limit = gate.limits[0]
    if is_price_limit(gate) and has("addendum.funds", text) and not gate.replaces:
        return has("caveat.cheaper", text) or any(each.value >= limit.quantity.value / 2 for each in strange)
    near = [a for a in amounts(text) if without_period(a.quantity) in strange and is_near_its_limit(gate, a, 2)]
    is_insisted = has("force.modal", text) or has("implied.latest", text)
    # Where the figure that goes is given and is not this gate's, the change is to something else.
    is_told = has("addendum.becomes", text) or has("addendum.moved", text)
    is_told = is_told and not any(map(_gives_way, amounts(text))) and not has("addendum.only_some", text)
    is_insisted = is_insisted or (is_price_limit(gate) and any(is_near_its_limit(gate, a, 1.25) for a in near))
    return any(is_told or (is_insisted and a.comparator) for a in near) or _is_beside_its_limit(gate, text)


def _is_beside_its_limit(gate: Clause, text: str) -> bool:
    """The gate's own figure and then another of its kind, which may be a change in any words."""
    own = [a for a in amounts(text) if is_same(without_period(a.quantity), gate.limits[0].quantity)]
    return bool(own) and bool(strange_figures(gate, text[own[0].mention.end :]))


def is_housekeeping(subject: str, gates: Sequence[Clause]) -> bool:
    """What changes is an address, a meeting or the terms of payment, and none of these gates is about that."""
    named = [found[0].lower() for found in pattern("addendum.harmless").finditer(narrow(subject))]
    said = " ".join(gate.wording.whole for gate in gates if gate.force == "gate").lower()
    changing = [part for part in parts(subject) if has("addendum.becomes", part)]
    last = changing if len(changing) == 1 else parts(subject)[-1:]
    is_near = any(has("addendum.harmless", part) for part in last)
    return is_near and not any(word in said for word in named) and not refs_in(subject) & {g.wording.ref for g in gates}
