"""What each document is: the rules of the contest, a change to them, an offer, or a record about the options."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal

from decision_arena.case.rules.passages import Place, places
from decision_arena.case.rules.vocabulary import has
from decision_arena.domain.document import Document

Kind = Literal["rules", "addendum", "offer", "record"]
_HEAD = 6


@dataclass(frozen=True, eq=False)
class Source:
    document: Document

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
            if not place.block.cells and (place.is_heading or (len(text) < 60 and not re.search("[。：:]", text))):
                found.append(text)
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
        return any(
            has("award.verb", text) and (has("award.lowest", text) or has("award.highest", text))
            for text in (place.block.text for place in self.places)
        )

    @cached_property
    def kind(self) -> Kind:
        texts = [place.block.text for place in self.places]
        headings = [place.block.text for place in self.places if place.is_heading]
        voice = min(sum(has("kind.offer_voice", text) for text in texts), 3)
        demands = min(sum(has("kind.rules_voice", text) for text in texts), 3)
        demands += any(has("zone.gate", text) and not has("kind.offer", text) for text in headings)
        demands += 2 * any(has("zone.award", text) for text in headings)
        states_rule = self.ranks and any(has("zone.gate", t[:24]) or has("force.consequence", t) for t in texts)
        named = {kind: self._named(kind) for kind in ("addendum", "record", "offer", "rules")}
        if named["addendum"] and named["addendum"] >= named["rules"] - 1 and voice < 2 and named["offer"] < 3:
            return "addendum"
        if (
            has("kind.circular", " ; ".join([self.stem, *texts[:4]]))
            and len(texts) < 30
            and not named["rules"]
            and not states_rule
        ):
            return "addendum"
        if states_rule and not voice and not named["offer"] and not has("kind.outcome", self.name):
            return "rules"
        if named["record"] > max(named["offer"], named["rules"]) or (named["record"] and not voice and demands < 3):
            return "record"
        voice += 2 * (not named["rules"] and any(has("kind.own_price", text) for text in texts))
        offer, rules = named["offer"] + voice, named["rules"] + demands
        return "offer" if offer > max(rules, 1) else "rules" if rules > 1 else "record"

    def _named(self, kind: str) -> int:
        """A title that says "response to the invitation" is an offer's."""

        def says(text: str) -> bool:
            return has(f"kind.{kind}", text) and not (kind == "rules" and has("kind.reply", text))

        return 2 * says(self.stem) + 2 * any(map(says, self.titles[:3]))
