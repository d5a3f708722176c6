"""The kinds of `analyze` about how people really choose."""

from collections.abc import Collection
from fractions import Fraction
from math import isclose
from typing import Annotated, ClassVar

from pydantic import Field

from decision_arena.analysis import heuristics, nudges, prospect
from decision_arena.analysis.problems.inputs import (
    Chance,
    Number,
    Part,
    Positive,
    Problem,
    Solution,
    between,
    require,
    require_keys,
    whole,
)
from decision_arena.wording import words

_SOME = Field(min_length=1, max_length=1000)
Lottery = Annotated[list[tuple[Number, Chance]], _SOME]
Scores = Annotated[dict[str, Number], _SOME]
Pair = Annotated[list[Number], Field(min_length=2, max_length=2)]
# Below 0.28 the weighting function no longer rises throughout.
Exponent = Annotated[Number, between(0.28, 1)]


class _Felt(Problem):
    exact: ClassVar[bool] = False
    curvature: Exponent | None = None
    loss_aversion: Annotated[Number, between(0.1, 100)] | None = None
    gain_weighting: Exponent | None = None
    loss_weighting: Exponent | None = None

    @property
    def taste(self) -> prospect.Taste:
        given = {name: getattr(self, name) for name in prospect.Taste._fields}
        return prospect.Taste(**{name: float(number) for name, number in given.items() if number is not None})

    def appraised(self, lottery: prospect.Lottery) -> Solution:
        return {
            "value": prospect.prospect_value(lottery, self.taste),
            "certainty_equivalent": prospect.certainty_equivalent(lottery, self.taste),
            "expected_value": prospect.expected_value(lottery),
            "attitude": prospect.attitude(lottery, self.taste),
        }


def _lottery(outcomes: prospect.Lottery, field: str) -> prospect.Lottery:
    amounts, chances = zip(*outcomes, strict=True)
    return list(zip(amounts, whole(chances, field), strict=True))


class Prospect(_Felt):
    outcomes: Lottery

    def solve(self) -> Solution:
        lottery, taste = _lottery(self.outcomes, "outcomes"), self.taste
        each = [
            {
                "value": prospect.value(float(amount), taste),
                "weight": prospect.weight(float(chance), taste.loss_weighting if amount < 0 else taste.gain_weighting),
            }
            for amount, chance in lottery
        ]
        return self.appraised(lottery) | {"outcomes": each, "parameters": taste._asdict()}


class Fourfold(_Felt):
    amount: Positive
    unlikely: Chance = Fraction(5, 100)
    likely: Chance = Fraction(95, 100)

    def solve(self) -> Solution:
        return {
            f"{odds}_{side}": self.appraised([(amount, chance), (Fraction(0), 1 - chance)])
            for side, amount in (("gain", self.amount), ("loss", -self.amount))
            for odds, chance in (("likely", self.likely), ("unlikely", self.unlikely))
        }


class Framing(_Felt):
    options: dict[str, Lottery] = Field(min_length=2, max_length=20)
    frames: dict[str, Number] = Field(min_length=2, max_length=10)

    def solve(self) -> Solution:
        options = {name: _lottery(outcomes, f"options.{name}") for name, outcomes in self.options.items()}
        values = {
            frame: {n: prospect.prospect_value(prospect.reframed(o, reference), self.taste) for n, o in options.items()}
            for frame, reference in self.frames.items()
        }
        best = {frame: [n for n in v if isclose(v[n], max(v.values()))] for frame, v in values.items()}
        return {"values": values, "preferred": best, "reversal": not set.intersection(*map(set, best.values()))}


class _Choosing(Problem):
    options: Annotated[dict[str, Scores], _SOME]

    def require_scores(self, criteria: Collection[str]) -> None:
        for name, scores in self.options.items():
            require_keys(scores, criteria, f"options.{name}")


class Satisficing(_Choosing):
    exact: ClassVar[bool] = False
    aspirations: Scores

    def solve(self) -> Solution:
        self.require_scores(self.aspirations)
        choice, names = heuristics.satisfice(self.options, self.aspirations), list(self.options)
        if choice is None:
            return {"choice": None, "examined": len(names), "missed": []}
        chosen = self.options[choice]
        missed = [n for n, x in self.options.items() if x != chosen and all(x[k] >= chosen[k] for k in chosen)]
        return {"choice": choice, "examined": names.index(choice) + 1, "missed": missed}


class FastSlow(_Choosing):
    weights: Annotated[dict[str, Positive], _SOME]

    def solve(self) -> Solution:
        self.require_scores(self.weights)
        scores = heuristics.slow_scores(self.options, self.weights)
        fast = heuristics.fast_choice(self.options, self.weights)
        slow = max([fast, *scores], key=scores.__getitem__)
        return {"fast": fast, "slow": slow, "scores": scores, "cost_of_haste": scores[slow] - scores[fast]}


class Anchoring(Problem):
    anchors: Pair
    estimates: Pair

    def solve(self) -> Solution:
        require(self.anchors[0] != self.anchors[1], "same_anchors")
        index = heuristics.anchoring_index(self.anchors, self.estimates)
        free = heuristics.unanchored(self.estimates[0], self.anchors[0], index) if 0 <= index < 1 else None
        return {"index": index, "unanchored": free}


class Availability(Problem):
    frequencies: Annotated[dict[str, Positive], _SOME]
    ease: dict[str, Positive]

    def solve(self) -> Solution:
        require_keys(self.ease, self.frequencies, "ease")
        actual = heuristics.as_recalled(self.frequencies, dict.fromkeys(self.ease, Fraction(1)))
        return {"actual": actual, "perceived": heuristics.as_recalled(self.frequencies, self.ease)}


class Representativeness(Problem):
    base_rate: Chance
    hit_rate: Chance
    false_alarm_rate: Chance

    def solve(self) -> Solution:
        rates = (self.hit_rate, self.false_alarm_rate)
        felt, true = (heuristics.with_base_rate(base, *rates) for base in (Fraction(1, 2), self.base_rate))
        return {"by_resemblance": felt, "by_bayes": true, "error": felt - true}


class _Noticed(Part):
    visible: Number
    opaque: Number


class Attention(Problem):
    options: Annotated[dict[str, _Noticed], _SOME]
    inattention: Chance

    def solve(self) -> Solution:
        seen, true = (
            {name: heuristics.as_noticed(each.visible, each.opaque, theta) for name, each in self.options.items()}
            for theta in (self.inattention, Fraction(0))
        )
        chosen = max(seen, key=seen.__getitem__)
        best = max([chosen, *true], key=true.__getitem__)
        return {"perceived": seen, "actual": true, "chosen": chosen, "best": best, "loss": true[best] - true[chosen]}


class Nudges(Problem):
    exact: ClassVar[bool] = False
    option: str = Field(min_length=1, max_length=200)
    obstacles: list[nudges.Obstacle] = list(nudges.NUDGES)
    adoption: Chance | None = None
    risky: bool = False

    def solve(self) -> Solution:
        fitting = nudges.nudges_for(self.obstacles, self.adoption, self.risky)
        values = {"option": self.option, "share": float(self.adoption or 0)}
        advice = {nudge: words(f"analysis.advice_{name}", **values) for nudge, name in fitting.items()}
        return {"advice": advice, "caution": words("analysis.advice_caution")}
