"""The argument tracker. The moderator judges; code decides which judgements may count, and does the sums."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from decision_arena.analysis.echo import echoed
from decision_arena.domain.debate import Claim
from decision_arena.domain.forum import POINTS, Agenda, Kind, Method, Round, Score
from decision_arena.domain.meeting import Remark
from decision_arena.formats.forum.replies import SummaryReply


def claim_id(said: str) -> str:
    """Models also write `3.2` and `C3.2`."""
    found = re.search(r"\d+\.\d+", said)
    return f"c{found[0]}" if found else said


@dataclass
class Tracker:
    speakers: list[str]
    """The personas. Nobody else gains or loses points."""
    echo_threshold: float
    authors: dict[str, str] = field(default_factory=dict)
    """By claim."""
    rounds: list[Round] = field(default_factory=list)
    _made: dict[str, list[Claim]] = field(default_factory=dict)
    _fresh: dict[str, Claim] = field(default_factory=dict)
    """This round's claims that repeat no other."""

    def hear(self, remark: Remark) -> None:
        own = self._made.setdefault(remark.speaker, [])
        for claim in remark.claims:
            self.authors[claim.id] = remark.speaker
            # A remark is checked only against recent ones, and an old point must not score again.
            if not claim.echoes and not echoed(claim, own, self.echo_threshold):
                self._fresh[claim.id] = claim
                own.append(claim)

    def close(self, held: Round) -> None:
        self.rounds.append(held)
        self._fresh = {}

    def new_points(self) -> int:
        return sum(self.authors[claim] in self.speakers for claim in self._fresh)

    def eligible(self, unsound: Collection[str] = ()) -> dict[str, Claim]:
        return {key: claim for key, claim in self._fresh.items() if not claim.unlocated and key not in unsound}

    def scores(self, judged: SummaryReply, asked: Mapping[int, str], unsound: Collection[str] = ()) -> list[Score]:
        """`asked` gives the addressee of each of the round's questions, by the number of its remark."""
        eligible = self.eligible(unsound)
        scores = list(self._rebuttals(judged, eligible))
        scored = {score.subject for score in scores if score.kind == "rebuttal"}
        valid = set(map(claim_id, judged.valid)) | {claim_id(ruling.id) for ruling in judged.rebuttals}
        scores += [_score(self.authors[key], "valid", key) for key in eligible if key in valid - scored]
        dodged = {re.sub(r"^\D+|\D+$", "", ruling.id): ruling.reason for ruling in judged.dodges}
        scores += [_score(to, "dodge", str(n), dodged[str(n)]) for n, to in asked.items() if str(n) in dodged]
        return [score for score in scores if score.speaker in self.speakers]

    def totals(self) -> dict[str, int]:
        totals = dict.fromkeys(self.speakers, 0)
        for score in (score for held in self.rounds for score in held.scores):
            totals[score.speaker] += score.points
        return totals

    def _rebuttals(self, judged: SummaryReply, eligible: Mapping[str, Claim]) -> Iterator[Score]:
        """A point can be knocked down once, and not by its own author."""
        fallen = {score.subject for held in self.rounds for score in held.scores if score.kind == "rebutted"}
        for ruling in judged.rebuttals:
            claim = eligible.get(claim_id(ruling.id))
            target = claim_id(claim.answers or "") if claim else ""
            if claim and target in self.authors.keys() - fallen and self.authors[target] != self.authors[claim.id]:
                fallen.add(target)
                yield _score(self.authors[claim.id], "rebuttal", claim.id, ruling.reason)
                yield _score(self.authors[target], "rebutted", target)


def _score(speaker: str, kind: Kind, subject: str, reason: str = "") -> Score:
    return Score(speaker=speaker, kind=kind, points=POINTS[kind], subject=subject, reason=reason)


def tally(
    method: Method, agenda: Agenda, argued: Mapping[str, str], ballots: Mapping[str, str], points: Mapping[str, int]
) -> dict[str, Fraction]:
    """Points go to the position that a speaker `argued`, as a mean, so that a side does not win by its size."""
    if method == "points":
        return {p: Fraction(sum(points[name] for name in side), len(side)) for p, side in camps(argued).items()}
    votes = camps(ballots)
    return {p: sum((Fraction(str(agenda.weights[n].value)) for n in votes[p]), Fraction()) for p in votes}


def camps(positions: Mapping[str, str]) -> dict[str, list[str]]:
    """The speakers for each position that has any."""
    return {p: [name for name in positions if positions[name] == p] for p in sorted(set(positions.values()))}


def have_differed(rounds: Sequence[Round]) -> bool:
    return any(len(camps(positions)) > 1 for held in rounds for positions in (held.opened, held.positions))
