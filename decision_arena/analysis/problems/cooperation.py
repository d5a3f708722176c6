"""The kinds of `analyze` about cooperating and dividing."""

import re
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field, model_validator

from decision_arena.analysis import bargaining, coalitions, repeated
from decision_arena.analysis.problems.inputs import (
    LARGEST,
    Chance,
    Number,
    Positive,
    Problem,
    Solution,
    between,
    require,
    require_keys,
)
from decision_arena.domain.text import fold

MOST_PLAYERS = 12
MOST_LISTED = 20

_SEPARATOR = re.compile("[,，、+;；]")
Pair = Annotated[list[Chance], Field(min_length=2, max_length=2)]


class Repeated(Problem):
    temptation: Number
    reward: Number
    punishment: Number
    sucker: Number
    discount: Annotated[Number, between(0, 1, "[)")] | None = None

    def solve(self) -> Solution:
        require(self.temptation > self.reward > self.punishment > self.sucker, "not_dilemma")
        game = repeated.Dilemma(self.temptation, self.reward, self.punishment, self.sucker)
        least = {"grim_trigger": repeated.grim_threshold(game), "tit_for_tat": repeated.tit_for_tat_threshold(game)}
        if self.discount is None:
            return {"least_discount": least}
        return {
            "least_discount": least,
            "sustains": {name: needed is not None and self.discount >= needed for name, needed in least.items()},
            "payoffs": {
                own: {
                    other: repeated.discounted_payoff(game, own, other, self.discount) for other in repeated.STRATEGIES
                }
                for own in repeated.STRATEGIES
            },
        }


class Bargaining(Problem):
    discounts: Pair
    outside: Pair = [Fraction(0), Fraction(0)]
    round: int = Field(1, ge=1)
    offer: Chance | None = None

    def solve(self) -> Solution:
        require(min(self.discounts) < 1, "both_patient")
        kept = bargaining.proposers_shares(self.discounts, self.outside)
        shares = {
            "shares": [kept[0], 1 - kept[0]] if kept else None,
            "fair_shares": [bargaining.fair_share(kept), 1 - bargaining.fair_share(kept)] if kept else None,
        }
        return shares | bargaining.advise(self.discounts, self.outside, self.round, self.offer)._asdict()


class Coalitions(Problem):
    players: list[str]
    values: dict[str, Number] | None = None
    by_size: list[Number] | None = None
    weights: list[Annotated[Number, between(0, LARGEST)]] | None = None
    quota: Positive | None = None
    allocation: dict[str, Number] | None = None

    @model_validator(mode="before")
    @classmethod
    def _refuse_early(cls, content: Any) -> Any:
        if isinstance(players := content.get("players"), list):
            count = len(players)
            require(1 <= count <= MOST_PLAYERS, "how_many_players", least=1, limit=MOST_PLAYERS, count=count)
        return content

    def solve(self) -> Solution:
        worths, unstated = self._worths()
        values, stable = coalitions.shapley(worths), coalitions.core_point(worths)
        structure = coalitions.best_structure(worths)
        answer = {"shapley": self._each(values), **self._stability(worths, values)}
        if self.allocation is not None:
            require_keys(self.allocation, self.players, "allocation")
            answer["allocation"] = self._stability(worths, [self.allocation[name] for name in self.players])
        every = sorted(range(1, len(worths)), key=lambda each: (each.bit_count(), coalitions.members(each)))
        return answer | {
            "core_empty": stable is None,
            "core_point": stable and self._each(stable),
            "best_structure": [self._names(part) for part in structure],
            "best_value": sum(worths[part] for part in structure),
            "values": {",".join(self._names(each)): worths[each] for each in every},
            "assumed_zero": [",".join(self._names(each)) for each in every if each in unstated],
        }

    def _worths(self) -> tuple[list[Fraction], set[int]]:
        count, forms = len(self.players), (self.values, self.by_size, self.weights)
        require(sum(form is not None for form in forms) == 1 and (self.weights or not self.quota), "coalition_form")
        for name in self.players:
            require(fold(name) and not _SEPARATOR.search(name), "wrong_name", name=name)
            require([fold(each) for each in self.players].count(fold(name)) == 1, "twice", name=name)
        if self.values is None:
            field, given = ("weights", self.weights) if self.weights else ("by_size", self.by_size or [])
            require(len(given) == count, "one_each", field=field, count=count)
            if self.weights:
                return coalitions.voting_game(given, self.quota), set()
            return [Fraction(0), *(given[each.bit_count() - 1] for each in range(1, 1 << count))], set()
        stated = self._stated(self.values)
        require((1 << count) - 1 in stated, "no_grand_coalition", name=",".join(self.players))
        require(not stated.get(0), "empty_coalition")
        return [stated.get(each, Fraction(0)) for each in range(1 << count)], set(range(1 << count)) - stated.keys()

    def _stated(self, values: dict[str, Fraction]) -> dict[int, Fraction]:
        bits, stated = {fold(name): 1 << at for at, name in enumerate(self.players)}, dict[int, Fraction]()
        for key, worth in values.items():
            names = list(filter(None, map(fold, _SEPARATOR.split(key))))
            require(bits.keys() >= set(names), "unknown_player", name=key, known=", ".join(self.players))
            coalition = sum(bits[name] for name in set(names))
            require(coalition not in stated and coalition.bit_count() == len(names), "twice", name=key)
            stated[coalition] = worth
        return stated

    def _stability(self, worths: list[Fraction], allocation: list[Fraction]) -> Solution:
        gains = coalitions.blocking(worths, allocation)
        worst = sorted(gains, key=gains.__getitem__, reverse=True)[:MOST_LISTED]
        return {
            "in_core": not gains and sum(allocation) == worths[-1],
            "blocking": [{"coalition": self._names(each), "gain": gains[each]} for each in worst],
        }

    def _names(self, coalition: int) -> list[str]:
        return [self.players[at] for at in coalitions.members(coalition)]

    def _each(self, amounts: list[Fraction]) -> dict[str, Fraction]:
        return dict(zip(self.players, amounts, strict=True))
