"""What each document is, seen beside the others. Alone, a bid can look like a record, and the rules like a notice."""

import re
from collections import Counter
from collections.abc import Sequence

from decision_arena.case.rules.award.rankings import says_who_wins
from decision_arena.case.rules.options.finding import Names, find_options
from decision_arena.case.rules.options.gathering import bound_together
from decision_arena.case.rules.options.rolls import firms_in_headings
from decision_arena.case.rules.options.spellings import is_same, short_form
from decision_arena.case.rules.options.subjects import subject_of
from decision_arena.case.rules.papers.authors import authors, buyers_in, filed_as, firms, letterhead, stem_words
from decision_arena.case.rules.papers.circulars import without_the_buyers
from decision_arena.case.rules.papers.passages import Place
from decision_arena.case.rules.papers.sources import Kind, Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.references import refs_in
from decision_arena.case.rules.requirements.wordings import is_item
from decision_arena.case.rules.requirements.zones import zone_of
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.case.units import dimension
from decision_arena.domain.case import Option
from decision_arena.domain.document import Document

_A_NOTICE = 15
"""The most paragraphs that a notice has."""


def papers_and_options(
    documents: Sequence[Document], topic: str, people: Sequence[Option]
) -> tuple[list[Source], list[Option]]:
    """Once the options are known, a paper about several of them shows itself to be nobody's offer."""
    only = {person.files[0] for person in people if len(person.files) == 1}
    sources = [Source(each, "offer" if each.file in only else None) for each in documents]
    # A screening has one job and one CV, a thousand times over, and there is nothing to sort.
    if not (only and [source.kind for source in sources if not source.known_as] == ["rules"]):
        sources = sort_papers(sources)
    sources = [Source(s.document, "offer") if s.document.file in only and s.kind != "offer" else s for s in sources]
    options = find_options(topic, sources, people)
    again = [Source(s.document, kind) if (kind := _beside(options, s)) != s.kind else s for s in sources]
    names = Names(options)
    theirs = [source for source in again if _is_their_terms(source, names)]
    if theirs and any(source.ranks for source in again):
        again = [Source(s.document, "record") if s in theirs else s for s in again]
    return again, options if again == sources else find_options(topic, again, people)


def _is_their_terms(source: Source, names: Names) -> bool:
    """A contract commands as rules do, but under the name of an option."""
    if source.kind != "rules" or source.ranks:
        return False
    prose = [place for place in source.places if not place.is_heading]
    return bool(names.only(source.name)) or 2 * sum(bool(subject_of(place, names)) for place in prose) > len(prose)


def _beside(options: Sequence[Option], source: Source) -> Kind:
    if len(options) < 2:
        return source.kind
    names = Names(options)
    owner = next((option for option in options if source.document.file in option.files), None)
    said = [names.within(" ; ".join([*p.headings, *(p.block.header or []), p.block.text])) for p in source.places]
    others = {option for named in said for option in named} - {owner.id if owner else None}
    if len(others) < 2 or source.kind in ("rules", "record"):
        return source.kind
    if source.kind == "addendum":
        # The options' answers to the buyer's questions, where an addendum has the buyer's answers to theirs.
        prose = [named for named, place in zip(said, source.places, strict=True) if not place.is_heading]
        return "record" if 2 * sum(map(bool, prose)) > len(prose) else "addendum"
    has_sections = len(set(bound_together(source, names).values())) > 1
    if owner is None:
        return "offer" if has_sections else "record"
    # A bidder may well name its rivals.
    is_filed, texts = owner.id in names.within(source.stem), [place.block.text for place in source.places]
    if has("name.organisation", owner.name):
        is_own = is_filed or any(has("kind.we", text) for text in texts)
    else:
        is_own = is_filed and any(has("kind.own_price", text) for text in texts)
    return "offer" if is_own and not has_sections else "record"


def sort_papers(sources: list[Source]) -> list[Source]:
    sources = without_the_buyers(_with_filed_bids(_without_drafts(sources)))
    if any(source.kind == "record" and source.ranks and _limits(source) for source in sources):
        # Whatever its title, a paper that demands nothing gives way to one that sets limits and names the winner.
        sources = [Source(s.document, "record") if s.kind == "rules" and not _demands(s) else s for s in sources]
    if not any(source.kind == "rules" or (source.kind == "record" and source.ranks) for source in sources):
        ruling = [source for source in sources if _lays_down_rules(source)]
        sources = [Source(s.document, "rules") if ruling == [s] else s for s in sources]
    if sum(source.kind == "offer" for source in sources) > 1 and not any(s.kind == "rules" for s in sources):
        # Bids answer something.
        ruling = [source for source in sources if source.kind == "record" and _limits(source) > 1]
        ruling = [source for source in ruling if source.ranks] or ruling
        sources = [Source(s.document, "rules") if ruling == [s] else s for s in sources]
    ruling = [source for source in sources if source.kind == "rules" and source.ranks]
    sources = [Source(s.document, "addendum") if ruling and _only_amends(s) else s for s in sources]
    buyers, bidders = buyers_in(ruling or sources), [name for name, _, _ in authors(sources)]
    strays = [s for s in sources if s.kind == "record" or (s.kind != "offer" and ruling and not s.ranks)]
    strays = [source for source in strays if _is_another_bid(source, buyers, bidders, ruling)]
    return [Source(source.document, "offer") if source in strays else source for source in sources]


def _only_amends(source: Source) -> bool:
    """A notice bears the name of the rules that it changes, and would pass for a second set of them."""
    if source.kind != "rules" or source.ranks or len(source.places) > _A_NOTICE:
        return False
    texts = [place.block.text for place in source.places]
    is_added = any(has("addendum.adds", text) and refs_in(text) for text in texts)
    is_changed = is_added or any(has("addendum.becomes", text) for text in texts)
    return is_changed and not _listed_gates(source)


def _without_drafts(sources: list[Source]) -> list[Source]:
    """A draft of the rules, left in the folder beside the paper of the same name."""

    def name(source: Source) -> str:
        return re.sub(r"[\W_]|v?\d+", "", without("kind.final", without("kind.draft", source.stem))).lower()

    rules = [source for source in sources if source.kind == "rules"]
    drafts = [source for source in rules if has("kind.draft", source.stem) and not has("kind.final", source.stem)]
    issued = {name(source) for source in rules if source not in drafts}
    return [source for source in sources if source not in drafts or name(source) not in issued]


def _with_filed_bids(sources: list[Source]) -> list[Source]:
    """Whatever it calls itself, a priced paper filed under the name on its letterhead is that firm's bid."""
    unsigned = [source for source in sources if source.kind != "offer" and not letterhead(source)]
    chief = max(unsigned, key=lambda source: (source.ranks, source.kind == "rules", _limits(source)), default=None)
    is_settled = all(source is chief or source.kind == "offer" for source in sources)
    if chief is None or is_settled or not (chief.ranks or _limits(chief)):
        return sources
    top = " ".join(place.block.text for place in (*chief.places[:4], *chief.places[-3:])).lower()
    whole = " ".join(place.block.text for place in chief.places).lower()
    names = {source: letterhead(source) or _trading_name(source, chief) for source in sources if source is not chief}
    taken = {name for source, name in names.items() if source.kind == "offer"}
    rivals = taken | {name for s, name in names.items() if name.lower() not in whole and states_price(s)}
    # What the known bids' files are called, apart from the name.
    rests = Counter(s.stem.replace(name, "").strip() for s, name in names.items() if name and name in rivals)
    frames = [rest for rest, times in rests.items() if rest and times > 1]

    def is_bid(source: Source) -> bool:
        if source.kind == "offer" or has("kind.agreement", source.stem) or firms_in_headings(source):
            return False
        firm, name = letterhead(source), names.get(source, "")
        said = " ".join(place.block.text for place in source.places)
        frame = next((each for each in frames if each in source.stem), "")
        is_alike = bool(frame) and _answers(source, chief) and any(map(_has_a_sum, source.places))
        if is_alike and not name:
            name = short_form(source.stem.replace(frame, "").strip())
        if not firm and (not rivals - {name} or any(other in said for other in rivals - {name, ""})):
            return False
        is_new = name not in taken and name.lower() not in (top if firm else whole)
        is_priced = is_alike or states_price(source)
        return bool(name) and is_new and is_priced and not any(map(says_who_wins, source.places))

    return [Source(source.document, "offer") if is_bid(source) else source for source in sources]


def _trading_name(source: Source, rules: Source) -> str:
    """With no legal form to know it by, a name heads a letter and is no word that the letter uses otherwise."""
    texts = [place.block.text for place in source.places]
    speaks = any(has("kind.supplying", text) or has("kind.we", text) for text in texts)
    words = [word for word in stem_words(source) if any(word in text for text in texts[:3])]
    name = filed_as([*texts[:3], *texts[-3:], *(word for word in words if word.isascii())], source)
    if not name or has("kind.record", source.stem):
        return ""
    if not (speaks or has("kind.offer", " ; ".join(texts[:4])) or _answers(source, rules)):
        return ""
    is_word = name.isascii() and (name.islower() or any(name.lower() in text for text in texts))
    return "" if is_word or has("kind.inward", source.name) or has("kind.addendum", source.stem) else name


def _answers(source: Source, rules: Source) -> bool:
    """It has figures of most of the kinds on which the rules set limits."""
    asked = {dimension(a.quantity.unit) for p in rules.places for a in amounts(p.block.text) if a.comparator}
    given = {dimension(a.quantity.unit) for p in source.places for a in amounts(p.block.text)}
    return len(asked) > 1 and 2 * len(asked & given) >= max(len(asked), 3)


def _has_a_sum(place: Place) -> bool:
    return any(amount.is_money for amount in amounts(place.block.text))


def _limits(source: Source) -> int:
    return sum(any(amount.comparator for amount in amounts(place.block.text)) for place in source.places)


def _listed_gates(source: Source) -> int:
    return sum(zone_of(place) == "gate" and is_item(place) for place in source.places)


def _demands(source: Source) -> bool:
    return source.ranks or bool(_limits(source)) or any(has("force.modal", p.block.text) for p in source.places)


def _lays_down_rules(source: Source) -> bool:
    texts = [place.block.text for place in source.places]
    is_own = any(has("kind.own_price", text) for text in texts) or has("kind.addendum", source.stem)
    limits = _limits(source)
    lists_gates = _listed_gates(source) > 1
    return not is_own and (limits > 0 if source.ranks or lists_gates else limits > 1 and source.kind == "addendum")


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
        any(has(f"price.{key}", text) for key in ("total", "word", "offering", "tax"))
        for text in (" ; ".join([*(p.block.header or []), p.block.text]) for p in source.places)
        if re.search(r"\d,?\d{3}\b|\d ?万|[(（]万元[)）].*\d", text) or any(amount.is_money for amount in amounts(text))
    )
