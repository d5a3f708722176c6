"""What each document is, seen beside the others. Alone, a bid can look like a record, and the rules like a notice."""

import re
from collections.abc import Sequence

from decision_arena.case.rules.authors import authors, buyers_in, firms, stem_words
from decision_arena.case.rules.bounds import amounts
from decision_arena.case.rules.sources import Source
from decision_arena.case.rules.spellings import is_same, short_form
from decision_arena.case.rules.vocabulary import has
from decision_arena.domain.document import Document


def sort_papers(documents: Sequence[Document]) -> list[Source]:
    sources = [Source(document) for document in documents]
    if not any(source.kind == "rules" or (source.kind == "record" and source.ranks) for source in sources):
        ruling = [source for source in sources if _lays_down_rules(source)]
        sources = [Source(s.document, "rules") if ruling == [s] else s for s in sources]
    ruling = [source for source in sources if source.kind == "rules" and source.ranks]
    buyers, bidders = buyers_in(ruling or sources), [name for name, _, _ in authors(sources)]
    strays = [s for s in sources if s.kind == "record" or (s.kind != "offer" and ruling and not s.ranks)]
    strays = [source for source in strays if _is_another_bid(source, buyers, bidders, ruling)]
    return [Source(source.document, "offer") if source in strays else source for source in sources]


def _lays_down_rules(source: Source) -> bool:
    texts = [place.block.text for place in source.places]
    is_own = any(has("kind.own_price", text) for text in texts) or has("kind.addendum", source.stem)
    limits = sum(any(amount.comparator for amount in amounts(text)) for text in texts)
    return not is_own and (limits > 0 if source.ranks else limits > 1 and source.kind == "addendum")


def _is_another_bid(source: Source, buyers: Sequence[str], bidders: Sequence[str], rules: Sequence[Source]) -> bool:
    """It gives a price under the name of a firm that is not the buyer, and speaks of no bidder known so far."""
    texts = [place.block.text for place in source.places]
    whole = " ".join(texts)
    if has("kind.agreement", source.stem) or any(short_form(name) in whole for name in bidders if short_form(name)):
        return False
    words, named = stem_words(source), firms(source, buyers)
    is_signed = sum(has("name.signed", text) for text in texts if len(text) < 80 and text.count("|") < 2) == 1
    is_filed = any(is_same(word, name) for word in words for name, _ in named)
    is_headed = any(place is source.places[0] for _, place in named) and source.kind == "record"
    is_called = has("kind.offer", source.name) or any(has("price.offering", t) and has("kind.we", t) for t in texts)
    # A trading name has no legal form to know it by, but nobody else uses the word.
    is_unheard = bool(words) and not any(words[0].lower() in p.block.text.lower() for s in rules for p in s.places)
    is_trading = is_unheard and words[0] in " ".join(texts[:2]) and has("kind.we", whole) and source.kind == "record"
    if named and is_signed and (is_filed or is_called):
        return states_price(source)
    if not bidders or has("kind.record", source.stem) or has("kind.several", source.name):
        return False
    return (is_filed or ((is_headed or is_trading) and is_called)) and states_price(source)


def states_price(source: Source) -> bool:
    return any(
        has("price.total", text) or has("price.word", text) or has("price.offering", text)
        for text in (" ; ".join([*(p.block.header or []), p.block.text]) for p in source.places)
        if re.search(r"\d,?\d{3}\b|\d ?万", text) or any(amount.is_money for amount in amounts(text))
    )
