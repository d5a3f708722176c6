"""What each document is: the rules of the contest, a change to them, an offer, or a record about the options."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal

from decision_arena.case.rules.award.rankings import says_who_wins
from decision_arena.case.rules.papers.passages import Place, places
from decision_arena.case.rules.vocabulary import find, has
from decision_arena.domain.document import Document

Kind = Literal["rules", "addendum", "offer", "record"]
_HEAD = 6


@dataclass(frozen=True, eq=False)
class Source:
    document: Document
    known_as: Kind | None = None
    """What the other documents show it to be."""

    @cached_property
    def places(self) -> list[Place]:
        return list(places(self.document))

    @cached_property
    def stem(self) -> str:
        """The file's name as words, without the numbers that only put files in order."""
        name = PurePosixPath(self.document.file).stem
        return re.sub(r"^(?:\d+[\s._-]+)+", "", name).replace("_", " ")

    @cached_property
    def titles(self) -> list[str]:
        """The headings and short lines at the top, before the first numbered section."""
        found: list[str] = []
        for place in self.places[:_HEAD]:
            text = place.block.text
            if found and place.is_heading and re.match(r"[\d一][.、 ]|第", text):
                break
            is_short = len(text) < 60 and not re.search("[。：:]", text)
            is_first = place is self.places[0] and len(text) < 120 and not re.search(r"。|[：:.]$", text)
            if not place.block.cells and (place.is_heading or is_short or is_first):
                found.append(re.sub(r"(?<![一-鿿]{2})(?<=[一-鿿]) +(?=[一-鿿](?: |$))", "", text))
            elif len(text) > 150:
                break
        return found

    @cached_property
    def name(self) -> str:
        return " ; ".join([self.stem, *self.titles])

    @cached_property
    def is_tender(self) -> bool:
        return sum(has("kind.bidders", place.block.text) for place in self.places[:300]) >= 10

    @cached_property
    def ranks(self) -> bool:
        """It says how the winner is chosen."""
        return any(map(says_who_wins, self.places)) or any(
            has("award.verb", text) and (has("award.lowest", text) or has("award.highest", text))
            for text in (place.block.text for place in self.places)
        )

    @cached_property
    def kind(self) -> Kind:
        if self.known_as:
            return self.known_as
        texts = [place.block.text for place in self.places]
        headings = [place.block.text for place in self.places if place.is_heading]
        voice = min(sum(has("kind.offer_voice", text) for text in texts), 3)
        demands = min(sum(has("kind.rules_voice", text) for text in texts), 3)
        demands += any(has("zone.gate", text) and not has("kind.offer", text) for text in headings)
        demands += 2 * any(has("zone.award", text) for text in headings)
        states_rule = self.ranks and any(has("zone.gate", t[:24]) or has("force.consequence", t) for t in texts)
        named = {kind: self._named(kind) for kind in ("addendum", "record", "offer", "rules")}
        if has("kind.inward", self.name) and not has("kind.person", self.name):
            # The buyer's own people also apply, submit and propose.
            voice = named["offer"] = 0
        if named["addendum"] and named["addendum"] >= named["rules"] - 1 and voice < 2 and named["offer"] < 3:
            return "addendum"
        if (
            has("kind.circular", " ; ".join([self.stem, *texts[:4]]))
            and len(texts) < 30
            and not named["rules"]
            and not states_rule
        ):
            return "addendum"
        columns = (" ; ".join(place.block.header or []) for place in self.places[:30])
        if any(has("kind.before_after", header) for header in columns) and not (
            states_rule or voice or named["offer"] or named["record"]
        ):
            return "addendum"
        if states_rule and not voice and not named["offer"] and not has("kind.outcome", self.name):
            return "rules"
        lists_gates = any(has("zone.gate", text) and len(text) < 40 for text in headings[1:])
        if lists_gates and not voice and not named["offer"] and not named["record"]:
            return "rules"
        quotes = any(has("kind.own_price", text) for text in texts) and not has("kind.inward", self.name)
        if quotes and not named["rules"] and not has("kind.record", self.stem) and not has("kind.several", self.stem):
            named["record"] = 0
        if named["record"] > max(named["offer"], named["rules"]) or (named["record"] and not voice and demands < 3):
            return "record"
        voice += 2 * (not named["rules"] and (quotes or self._is_a_firms_own))
        prose = [place.block.text for place in self.places if not place.block.cells]
        is_command = sum(has("force.modal", text) for text in prose) > 3 and not any(has("kind.we", t) for t in prose)
        if is_command and not voice and not has("kind.offer", self.stem):
            # A section called "Application" or "Tenders" makes no offer of a paper that only commands.
            named["offer"] = 0
        offer, rules = named["offer"] + voice, named["rules"] + demands
        return "offer" if offer > max(rules, 1) else "rules" if rules > 1 else "record"

    @property
    def _is_a_firms_own(self) -> bool:
        """It is signed by a bidder, or filed and headed under one firm's name, and it quotes a price."""
        texts = [place.block.text for place in self.places]
        first = re.match(r"[A-Z][a-z]{3,}|[一-鿿]{2}", self.stem)
        firms = [firm[0] for text in texts[:4] if (firm := find("name.organisation", text))]
        is_named = (first and any(first[0] in firm for firm in firms)) or sum(has("name.signed", t) for t in texts) == 1
        is_priced = any(has("price.grand", text) or has("price.bid", text) for text in texts)
        return bool(is_named) and is_priced and not has("kind.agreement", self.name)

    def _named(self, kind: str) -> int:
        """A title that says "response to the invitation" is an offer's."""

        def says(text: str) -> bool:
            return has(f"kind.{kind}", text) and not (kind == "rules" and has("kind.reply", text))

        return 2 * says(self.stem) + 2 * any(map(says, self.titles[:3]))
