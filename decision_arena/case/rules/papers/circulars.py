"""The buyer's own letters, which may change the rules without calling themselves addenda."""

from collections.abc import Sequence

from decision_arena.case.rules.options.spellings import short_form
from decision_arena.case.rules.papers.authors import authors, buyers_in, firms, letterhead, stem_words
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.vocabulary import has
from decision_arena.domain.text import fold


def without_the_buyers(sources: list[Source]) -> list[Source]:
    """A paper under the rules' own letterhead is no offer, unless it is a form that bidders fill in."""
    heads = {source: fold(source.places[0].block.text) for source in sources if source.places}
    ours = {head for source, head in heads.items() if source.kind == "rules" and len(head) > 3}
    rules, found = [s for s in sources if s.kind == "rules" or (s.kind == "record" and s.ranks)], []
    bidders = {short_form(name) for name, _, _ in authors(sources)} - {""}
    for source in sources:
        texts = [place.block.text for place in source.places]
        is_ours = source.kind in ("offer", "record") and heads.get(source) in ours and not letterhead(source)
        is_form = sum(other.kind == "offer" and heads.get(other) == heads.get(source) for other in sources) > 1
        is_signed = any(has("name.signed", text) or has("kind.own_price", text) for text in texts)
        is_loose = source.kind in ("offer", "record") and not (source.known_as or is_signed)
        if is_ours and not is_form and not is_signed and not has("kind.person", source.name):
            is_sent = any(has("kind.to_all", text) for text in (source.stem, *texts[:6]))
            source = Source(source.document, "addendum" if is_sent else "record")
        elif (is_loose and _is_a_circular(source, rules, bidders)) or _is_a_sequel(source, rules, bidders):
            source = Source(source.document, "addendum")
        found.append(source)
    return found


def _is_a_sequel(source: Source, rules: Sequence[Source], bidders: set[str]) -> bool:
    """A notice looks like rules when it has their number in its title, but it is shorter and names no winner."""
    if source.kind != "rules" or source.ranks:
        return False
    is_lesser = any(other.ranks and len(other.places) > len(source.places) for other in rules)
    return is_lesser and _lays_down_a_change(source, bidders)


def _is_a_circular(source: Source, rules: Sequence[Source], bidders: set[str]) -> bool:
    """It is no other firm's, and it rewords a clause, lets the rest stand, or moves a limit for all."""
    texts = [place.block.text for place in source.places]
    if source in rules or not rules or firms(source, buyers_in(rules)) or has("kind.outcome", source.name):
        return False
    if source.kind == "offer" and any(short_form(word) in text for word in stem_words(source) for text in texts[-2:]):
        return False
    if source.kind == "record" and _lays_down_a_change(source, bidders):
        return True
    if not any(has("kind.to_all", text[:60]) for text in (source.stem, *texts[:6])):
        return False
    limits = {a.quantity for each in rules for p in each.places for a in amounts(p.block.text) if a.comparator}
    return any(
        amount.quantity in limits and sum(other.quantity.unit == amount.quantity.unit for other in found) > 1
        for found in map(amounts, texts)
        for amount in found
    )


def _lays_down_a_change(source: Source, bidders: set[str]) -> bool:
    """It is neither one bidder's letter nor somebody's wish."""
    said = [text for place in source.places if not place.block.cells for text in place.sentences]
    if not any(map(_only_the_buyer_says, said)):
        return False
    whole = " ; ".join([source.stem, *said])
    return not has("kind.unsettled", whole) and sum(name in whole for name in bidders) != 1


def _only_the_buyer_says(text: str) -> bool:
    is_reworded = has("addendum.becomes", text) and has("addendum.reference", text)
    return is_reworded or (has("kind.the_rest", text) and has("addendum.unchanged", text))
