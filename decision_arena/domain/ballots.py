"""A debate's rules as it was started, its ballots and their tally."""

import re
import unicodedata
from typing import Literal

from decision_arena.domain.base import Data
from decision_arena.domain.text import fold, one_line
from decision_arena.errors import UsageError

Side = Literal["pros", "cons"]

SIDES: tuple[Side, Side] = ("pros", "cons")
ROUNDS = ("opening", "development", "cross_examination", "key_clash", "closing")
VOTES = 3
SPONSOR_WORDS = ("sponsor", "发起人")

_BALLOT = re.compile(r"(?:(?:投票|vote) ?:? ?)?(\d{1,3})(?: ?(?:——|[-‐‑–—−:比]|to) ?| )(\d{1,3}) ?票?[.。!]?", re.I)


class Voter(Data):
    seat: str
    """`sponsor`, `host`, `judge`, or `voter1`, `voter2`, …"""
    name: str
    person: bool

    def is_called(self, name: str | None) -> bool:
        """No name means the sponsor. One who was never named answers to the word in either language."""
        if name is None:
            return self.seat == "sponsor"
        return fold(name) in (SPONSOR_WORDS if self.name in SPONSOR_WORDS else [fold(self.name)])


class Rules(Data):
    rounds: int
    autonext: bool
    prompt: str
    debaters: dict[Side, str]
    voters: list[Voter]


class Ballot(Data):
    voter: Voter
    pros: int
    cons: int
    reason: str = ""


class Tally(Data):
    pros: int
    cons: int
    winner: Literal["pros", "cons", "tie"]
    ballots: list[Ballot]


def tally_of(ballots: list[Ballot]) -> Tally:
    pros, cons = sum(ballot.pros for ballot in ballots), sum(ballot.cons for ballot in ballots)
    return Tally(pros=pros, cons=cons, winner="tie" if pros == cons else SIDES[cons > pros], ballots=ballots)


def split_of(text: str) -> tuple[int, int] | None:
    """The votes for and against in `2-1` or `投票 3：0`, whatever their total."""
    found = _BALLOT.fullmatch(one_line(unicodedata.normalize("NFKC", text)))
    return (int(found[1]), int(found[2])) if found else None


def entitled(name: str | None, rules: Rules, cast: list[Ballot]) -> Voter:
    """The person of this name, who has yet to vote."""
    voter = next((each for each in rules.voters if each.is_called(name)), None)
    if voter is None:
        debates = fold(name or "") in map(fold, [*rules.debaters.values(), *SIDES, "正方", "反方"])
        raise UsageError("debate.debater_votes" if debates else "debate.not_a_voter", name=one_line(name or ""))
    if not voter.person:
        raise UsageError("debate.model_votes", name=voter.name)
    if any(ballot.voter == voter for ballot in cast):
        raise UsageError("debate.second_ballot", name=voter.name)
    return voter


def ballot_of(text: str, voter: Voter) -> Ballot:
    """A refusal never repeats what was typed, which would give the voter's leaning away."""
    split = split_of(text)
    if split is None or sum(split) != VOTES:
        raise UsageError("debate.wrong_total" if split else "debate.not_a_ballot")
    return Ballot(voter=voter, pros=split[0], cons=split[1])
