"""An addendum outranks what it amends. A change that cannot be placed, and could matter, is a doubt."""

import re
from dataclasses import replace

from decision_arena.case.dates import find_dates, with_year
from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import Place
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.additions import is_new_demand, new_demands
from decision_arena.case.rules.requirements.bounds import Amount, amounts, without_period
from decision_arena.case.rules.requirements.changes import (
    changes_in,
    could_be_for,
    explains,
    is_housekeeping,
    is_near_its_limit,
    is_plainly_about,
    is_same,
    new_limit,
    strange_figures,
    subject_of,
)
from decision_arena.case.rules.requirements.clauses import Clause, is_specific, read_clauses
from decision_arena.case.rules.requirements.force import is_price_limit
from decision_arena.case.rules.requirements.references import SAME_SUBJECT, may_cite, refs_in, share_named, surely_cites
from decision_arena.case.rules.requirements.wordings import Wording, wordings
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, is_only, without
from decision_arena.case.units import dimension
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import Limit

_QUOTED = re.compile(r'[“"]([^“”"]+)[”"]')
_OF_A_CAP = ("price.cap", "price.budget", "addendum.limit_word", "addendum.becomes", "addendum.deleted")


class Amendments:
    def __init__(self, clauses: list[Clause]) -> None:
        self.clauses = clauses
        self.unplaced: list[tuple[Citation, list[Clause]]] = []
        """Each with the clauses that it may be about."""

    def apply(self, source: Source) -> None:
        """An announcement such as "4.2 now reads:" takes its new wording from the block after it."""
        earlier, known = "", len(self.unplaced)
        for place in source.places:
            if place.is_heading:
                earlier = place.block.text
                continue
            for old, new, quote in changes_in(place):
                before = list(self.clauses)
                carried = earlier if not terms(old).atoms or has("addendum.becomes", earlier[-12:]) else ""
                self._change(
                    place, f"{carried} ; {old}", new, quote, announced=bool(old) or has("addendum.becomes", carried)
                )
                if self.clauses == before:
                    self._restate(place, f"{old} {new}", quote)
            text = place.block.text
            # A paragraph that merely ends in "not" or "was" gives no old wording.
            earlier = text if has("addendum.was", f"{text} x") or narrow(text).endswith(":") else ""
        self.unplaced[known:] = [
            (said, about) for said, about in self.unplaced[known:] if not self._led_up(said, about)
        ]

    def apply_decisions(self, record: Source) -> None:
        """A minute or an e-mail moves a limit only if it says that this was decided, and gives the figure that goes."""
        for place, sentence in ((each, text) for each in record.places for text in each.sentences):
            if has("caveat.decided", place.block.text) or has("addendum.in_effect", sentence):
                figures = [without_period(amount.quantity) for amount in amounts(sentence)]
                limits = (c.limits[0].quantity for c in self.clauses if c.force == "gate" and c.limits)
                if has("addendum.becomes", sentence) and any(limit in figures for limit in limits):
                    self._restate(place, sentence, sentence)

    def _led_up(self, said: Citation, about: list[Clause]) -> bool:
        was = [clause.wording.citation for clause in about if clause.force == "gate"]
        now = [c for c in self.clauses if c in about or any(citation in c.replaces for citation in was)]
        gates = [clause for clause in now if clause.force == "gate"]
        return bool(gates) and all(explains(gate, said) for gate in gates)

    def _restate(self, place: Place, text: str, quote: str) -> None:
        """Whatever the verb, words that are about one gate's limit and give one other figure for it have moved it."""
        gates = [c for c in self.clauses if c.force == "gate" and len(c.limits) == 1 and not c.is_opaque]
        moved = [(gate, amount) for gate in gates if (amount := new_limit(gate, text, place))]
        if len(moved) == 1 and moved[0][0].wording.place is not place:
            [(gate, amount)], wording = moved, Wording(place, text, quote)
            limit = Limit(comparator=gate.limits[0].comparator, quantity=without_period(amount.quantity))
            self._replace(gate, wording, limits=(limit,), text=_reworded(gate, wording, amount))
            self.unplaced = [(said, about) for said, about in self.unplaced if said != wording.citation]

    def _change(self, place: Place, old: str, new: str, quote: str, *, announced: bool) -> None:
        whole = f"{old} {new}"
        if not new.strip(" :："):
            return
        is_kept = has("addendum.unchanged", new) and (not announced or is_only("addendum.unchanged", new))
        if is_kept or (has("addendum.was", new[:12]) and not announced):
            return
        if announced and self._postpone(place, old, new, quote):
            return
        targets = self._targets(old, new)
        wording = replace(
            next(wordings(place), Wording(place, "", "")),
            text=_unquoted(new if old else new.rpartition(" ; ")[2]),
            quote=quote,
            label="",
        )
        is_on_gate = bool(targets) and targets[0].force == "gate"
        is_struck = has("addendum.deleted", new) and not any(a.comparator for a in amounts(_said_of(new, announced)))
        if has("addendum.award", whole) and (announced or has("addendum.adds", whole)):
            self.unplaced.append((wording.citation, []))
        elif (announced or is_struck) and is_on_gate and not is_plainly_about(targets[0], old, new):
            self.unplaced.append((wording.citation, targets))
        elif is_struck:
            self._demote(targets, wording, old)
        elif (announced and self._substitute(wording, old)) or (
            targets and self._amend(targets, wording, old, announced)
        ):
            return
        elif is_new_demand(whole):
            self.clauses += new_demands(wording, whole)
        elif is_housekeeping(old.replace(" ; ", " ") if place.block.cells else old, targets):
            return
        elif any(t.force == "gate" and (announced or _is_eased(t, place, new)) for t in targets) or (
            announced and not targets and not refs_in(old) and any(self._could_be_a_gates(a, old) for a in amounts(new))
        ):
            self.unplaced.append((wording.citation, targets))

    def _postpone(self, place: Place, old: str, new: str, quote: str) -> bool:
        """A new closing day, which may leave out the year."""
        target = next((clause for clause in self.clauses if clause.formality == "deadline"), None)
        was = find_dates(target.wording.text) if target else []
        if not (target and was and has("formality.deadline", old)):
            return False
        days = find_dates(with_year(new, was[-1].quantity))
        if days:
            limits = (Limit(comparator="<=", quantity=days[0].quantity),)
            self._replace(
                target, Wording(place, new, quote), limits=limits, text=target.text.replace(was[-1].text, days[0].text)
            )
        return bool(days)

    def _substitute(self, wording: Wording, old: str) -> bool:
        """Words in quotation marks give way to others, in the one clause that has them."""
        struck, put = _QUOTED.findall(old), _QUOTED.findall(wording.quote)
        holders = [c for c in self.clauses if len(struck) == 1 and len(put) == 2 and c.limits and struck[0] in c.text]
        if len(holders) != 1 or len(struck[0]) > 12:
            return False
        text = holders[0].text.replace(struck[0], put[1])
        read = [c for c in read_clauses(replace(holders[0].wording, text=text), strict=True) if c.limits]
        if len(read) == 1:
            self._replace(holders[0], wording, text=text, limits=read[0].limits)
        return len(read) == 1

    def _could_be_a_gates(self, amount: Amount, old: str) -> bool:
        """Not if the figure that it replaces is given, since no gate has that one."""
        if any(dimension(was.quantity.unit) == dimension(amount.quantity.unit) for was in amounts(old)) and not any(
            is_same(without_period(was.quantity), limit.quantity)
            for was in amounts(old)
            for clause in self.clauses
            for limit in clause.limits
            if clause.force == "gate"
        ):
            return False
        return any(could_be_for(clause, amount) for clause in self.clauses if clause.force == "gate")

    def _targets(self, old: str, new: str) -> list[Clause]:
        """By clause number, by subject and by the figure that is being replaced; the best agreement wins."""
        said, citing = terms(f"{old} ; {new}"), old if refs_in(old) else new
        is_bare = not subject_of(citing).atoms
        figures = [without_period(amount.quantity) for amount in amounts(old)]
        kinds = {dimension(amount.quantity.unit) for amount in amounts(new)}

        def agreement(clause: Clause) -> float:
            subject = share_named(clause, said)
            if is_price_limit(clause) and kinds & {"money", ""}:
                own = "price.cap" if clause.force == "gate" else "price.budget"
                subject = max(subject, 0.6 * has(own, f"{old} {new}"))
            elif is_price_limit(clause) and not any(has(key, f"{old} {new}") for key in _OF_A_CAP):
                # "Include it in your price" is not about the ceiling.
                subject = 0
            # A number that many lists use needs a word or a figure to bear it out.
            is_borne_out = subject > 0 or (is_bare and any(is_near_its_limit(clause, a) for a in amounts(new)))
            is_numbered = may_cite(citing, clause) and (is_borne_out or surely_cites(citing, clause, is_bare=is_bare))
            is_quoted = any(limit.quantity in figures for limit in clause.limits)
            fits = bool(clause.limits) and dimension(clause.unit) in kinds
            found = subject / (1 + clause.terms.differs_from(said)) + 0.6 * is_numbered + 0.5 * is_quoted
            return found + 0.2 * fits if found >= SAME_SUBJECT else 0

        scored = [(agreement(clause), clause) for clause in self.clauses if clause.is_shown]
        return [clause for score, clause in sorted(scored, key=lambda pair: -pair[0]) if score]

    def _amend(self, targets: list[Clause], wording: Wording, old: str, announced: bool) -> bool:
        figures = [a for a in amounts(wording.text) if not a.is_window and not has("addendum.was", a.before[-12:])]
        # "From three years to two" leaves the unit unsaid.
        units = [amount.quantity.unit for amount in amounts(old) if dimension(amount.quantity.unit) == "time"]
        if len(figures) == 1 and units and not figures[0].quantity.unit and not figures[0].near.strip(" ;.。"):
            quantity = figures[0].quantity.model_copy(update={"unit": units[-1]})
            figures = [replace(figures[0], mention=replace(figures[0].mention, quantity=quantity))]
        changed = False
        for amount in figures:
            fitting = [
                t
                for t in targets
                if t.limits and dimension(t.unit) == dimension(amount.quantity.unit) and t in self.clauses
            ]
            near = terms(f"{amount.opening} ; {amount.near}")
            fitting.sort(key=lambda target: share_named(target, near) < SAME_SUBJECT)
            if not fitting or (changed and not fitting[0].terms.share_in(near)):
                continue
            target, quantity = fitting[0], without_period(amount.quantity)
            if quantity == target.limits[0].quantity:
                changed = changed or not announced
            elif not has("addendum.by", amount.near) and (
                announced or has("addendum.now", wording.text) or _says_it_again(target, amount)
            ):
                # "Goes up to four years" leaves a floor a floor.
                before = target.limits[0].comparator
                is_turned = not amount.comparator or amount.comparator[0] != before[0]
                limit = Limit(comparator=before if is_turned else amount.comparator or before, quantity=quantity)
                self._replace(target, wording, limits=(limit,), text=_reworded(target, wording, amount))
                changed = True
            elif target.force == "gate":
                self.unplaced.append((wording.citation, [target]))
                changed = True
        target = targets[0]
        if announced and changed and target.force == "gate" and _QUOTED.search(wording.quote):
            # The new wording may ask for more than a figure.
            known = terms(target.wording.whole)
            more = [c for c in read_clauses(wording, strict=True) if is_specific(c) and c.terms.share_in(known) < 0.3]
            amended = {c.unit for c in self.clauses if c.wording.place is wording.place and c.limits}
            self.clauses += [replace(c, force="gate") for c in more if not (c.limits and c.unit in amended)]
        is_firm = has("addendum.mandatory", wording.text) or has("force.strong", wording.text)
        if announced and not changed and is_firm and target.force != "gate":
            text = "".join(_QUOTED.findall(wording.text)[-1:]) or target.text
            self._replace(target, wording, force="gate", text=text, subject=target.subject if target.limits else text)
            return True
        if (
            announced
            and not changed
            and not target.limits
            and re.search('[“"‘]', wording.quote)
            and not re.search('[“"‘]', old)
        ):
            self._replace(target, wording, text=wording.text, subject=wording.text)
            return True
        return changed

    def _demote(self, targets: list[Clause], wording: Wording, old: str) -> None:
        is_unsure = len(targets) > 1 and targets[0].wording.place is not targets[1].wording.place
        # A limit that goes, in a paragraph with another figure, may only be giving way to that one.
        is_replaced = any(strange_figures(target, wording.place.block.text) for target in targets[:1])
        if not targets:
            cited = [c for c in self.clauses if c.force == "gate" and may_cite(f"{old} {wording.text}", c)]
            self.unplaced += [(wording.citation, cited)] * bool(cited and not is_housekeeping(wording.text, cited))
        elif is_replaced or (is_unsure and not refs_in(f"{old} {wording.text}")):
            self.unplaced += [(wording.citation, targets)] * any(target.force == "gate" for target in targets)
        else:
            self._replace(targets[0], wording, force="preferred", if_answered=False)

    def _replace(self, target: Clause, wording: Wording, **changes: object) -> None:
        moved = replace(target.wording, place=wording.place, quote=wording.quote)
        outranked = (*target.replaces, target.wording.citation, *target.also)
        amended = replace(target, wording=moved, also=(), replaces=outranked, **changes)  # type: ignore[arg-type]
        self.clauses[self.clauses.index(target)] = amended


def _is_eased(gate: Clause, place: Place, answer: str) -> bool:
    """Leave to deliver in batches leaves the days as they are. Only talk of how much can ease a limit."""
    said = " ".join(block.text for block in place.document.blocks[max(place.position - 1, 0) : place.position + 1])
    asked = place.block.text if re.search("[?？]|问", place.block.text) else said
    is_on_limit = has("addendum.eases", asked) or has("addendum.limit_word", asked) or may_cite(asked, gate)
    is_on_limit = is_on_limit or any(could_be_for(gate, amount) for amount in amounts(asked))
    return has("addendum.allows", answer) and (not gate.limits or is_on_limit)


def _says_it_again(target: Clause, amount: Amount) -> bool:
    """A limit with no word of change. On the spare parts' delivery, it is no new limit on the whole's."""
    said = terms(without("addendum.limit_word", amount.near))
    return bool(amount.comparator) and (not said.atoms or said.share_in(terms(target.wording.whole)) > 0.75)


def _said_of(new: str, announced: bool) -> str:
    """With no replacement announced, words in quotation marks are those being struck out."""
    return new if announced or has("addendum.adds", new) or len(_QUOTED.findall(new)) > 1 else _QUOTED.sub("", new)


def _unquoted(text: str) -> str:
    """New wording in quotation marks ends where they close."""
    quoted = _QUOTED.match(without("addendum.following", text).strip(" :：")) or _QUOTED.match(text.strip(" :："))
    quoted = quoted and _QUOTED.search(text)
    return quoted[1] if quoted and (amounts(quoted[1]) or terms(quoted[1]).weight > 2) else text.strip(' “”"‘’:：')


def _reworded(target: Clause, wording: Wording, amount: Amount) -> str:
    """An addendum that gives only the new figure has it put into the old sentence."""
    old = [a.mention for a in amounts(target.text) if without_period(a.quantity) == target.limits[0].quantity]
    is_figure_only = target.terms.share_in(terms(wording.text)) < 0.9 or not _QUOTED.search(wording.quote)
    if old and is_figure_only and amount.comparator in (None, target.limits[0].comparator):
        is_unit_unsaid = not any(each.quantity.unit for each in amounts(amount.mention.text)) and " " in old[0].text
        unit = old[0].text[old[0].text.rindex(" ") :] if is_unit_unsaid and target.unit else ""
        return target.text[: old[0].start] + amount.mention.text + unit + target.text[old[0].end :]
    return wording.text.rstrip('。.”"')
