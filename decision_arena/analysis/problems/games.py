"""The kinds of `analyze` about games and information."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, Any, ClassVar

from pydantic import Field

from decision_arena.analysis import beliefs, games, trees
from decision_arena.analysis.problems.inputs import (
    Chance,
    Number,
    Part,
    Problem,
    Solution,
    between,
    parsed,
    require,
    require_keys,
    whole,
)

MOST_PAYOFFS = 20_000
MOST_PLAYERS, MOST_STRATEGIES = 8, 200
MOST_ITERATIONS, USUAL_ITERATIONS = 100_000, 10_000
MOST_WORK = 20_000_000
"""Payoffs × iterations."""
MOST_LISTED = 100
MOST_NODES = 5_000

Matrix = Annotated[list[Annotated[list[Number], Field(min_length=1)]], Field(min_length=1)]
Pair = Annotated[list[Number], Field(min_length=2, max_length=2)]


class _Cells(Part):
    payoffs: list[list[Number]]


class _Strategic(Problem):
    """Two matrices, or `payoffs` nested a level for each player, with the players' payoffs innermost."""

    row: Matrix | None = None
    column: Matrix | None = None
    payoffs: list[Any] | None = None

    def game(self) -> games.Game:
        game = self._read()
        require(max(game.shape) <= MOST_STRATEGIES, "too_many_strategies", limit=MOST_STRATEGIES)
        return game

    def _read(self) -> games.Game:
        require([bool(self.row), bool(self.column)] == [not self.payoffs] * 2, "game_form")
        if self.row and self.column:
            widths = {len(line) for line in self.row + self.column}
            require(len(self.row) == len(self.column) and len(widths) == 1, "ragged")
            require(2 * len(self.row) * max(widths) <= MOST_PAYOFFS, "game_too_large", limit=MOST_PAYOFFS)
            return games.Game.bimatrix(self.row, self.column)
        shape, cells = list[int](), [self.payoffs or []]
        while any(isinstance(inner, list) for cell in cells for inner in cell):
            shape.append(len(cells[0]))
            require(all(len(cell) == shape[-1] and all(isinstance(x, list) for x in cell) for cell in cells), "ragged")
            cells = [inner for cell in cells for inner in cell]
        require(all(len(cell) == len(shape) for cell in cells), "payoff_each", count=len(shape))
        require(2 <= len(shape) <= MOST_PLAYERS, "how_many_players", least=2, limit=MOST_PLAYERS, count=len(shape))
        require(prod(shape) * len(shape) <= MOST_PAYOFFS, "game_too_large", limit=MOST_PAYOFFS)
        return games.Game(shape, parsed(_Cells, {"payoffs": cells}).payoffs)

    def by_player(self, values: Sequence[object], key: str) -> Solution:
        return dict(zip(("row", "column"), values, strict=True)) if self.row else {key: values}

    def profile(self, game: games.Game, mixed: Sequence[games.Mixed]) -> Solution:
        return self.by_player(mixed, "strategies") | {"payoffs": games.expected_payoffs(game, mixed)}

    def dominant(self, game: games.Game) -> Solution:
        found = [games.dominant_strategy(game, player) for player in range(len(game.shape))]
        return self.by_player([each and each._asdict() for each in found], "players")


class Dominance(_Strategic):
    exact: ClassVar[bool] = False

    def solve(self) -> Solution:
        return {"dominant": self.dominant(self.game())}


class FictitiousPlay(_Strategic):
    exact: ClassVar[bool] = False
    iterations: Annotated[int, Field(ge=1, le=MOST_ITERATIONS)] | None = None

    def solve(self) -> Solution:
        return self.played(self.game())

    def played(self, game: games.Game) -> Solution:
        most = MOST_WORK // (len(game.cells) * len(game.shape))
        iterations = self.iterations or min(USUAL_ITERATIONS, most)
        require(iterations <= most, "too_many_iterations", limit=most)
        mixed = games.fictitious_play(game, iterations)
        return self.profile(game, mixed) | {
            "exploitability": games.exploitability(game, mixed),
            "iterations": iterations,
        }


class Nash(FictitiousPlay):
    exact: ClassVar[bool] = True

    def solve(self) -> Solution:
        game = self.game()
        if list(game.shape) == [2, 2]:
            sets = [box for box in games.equilibrium_sets(game) if any(low < high for low, high in box)]
            return {
                "equilibria": [self.profile(game, mixed) for mixed in games.equilibria(game)],
                "complete": True,
                "continua": [self.by_player(box, "strategies") for box in sets],
                "dominant": self.dominant(game),
            }
        pure, cells = games.pure_equilibria(game), dict(zip(game.profiles(), game.cells, strict=True))
        approximate = self.played(game)
        return {
            "equilibria": [
                self.by_player(_surely(game, each), "strategies") | {"payoffs": cells[each]}
                for each in pure[:MOST_LISTED]
            ],
            "complete": False,
            "pure_equilibria": len(pure),
            "fictitious_play": approximate,
            "dominant": self.dominant(game),
        }


def _surely(game: games.Game, profile: Sequence[int]) -> list[games.Mixed]:
    return [[Fraction(at == own) for at in range(count)] for count, own in zip(game.shape, profile, strict=True)]


class _Node(Part):
    player: str | None = None
    moves: "dict[str, _Node]" = {}
    payoffs: list[Number] = []

    def size(self) -> int:
        return 1 + sum(child.size() for child in self.moves.values())

    def built(self, players: list[str], place: str) -> trees.Node | list[Fraction]:
        if not self.moves:
            require(len(self.payoffs) == len(players) and self.player is None, "wrong_node", field=place)
            return self.payoffs
        require(self.player in players and not self.payoffs, "wrong_node", field=place)
        moves = {move: child.built(players, f"{place[-200:]}.{move}") for move, child in self.moves.items()}
        return trees.Node(players.index(self.player or ""), moves)


class Tree(Problem):
    players: list[str] = Field(min_length=1, max_length=MOST_PLAYERS)
    tree: _Node

    def solve(self) -> Solution:
        require(len(set(self.players)) == len(self.players), "twice", name=max(self.players, key=self.players.count))
        require(self.tree.size() <= MOST_NODES, "tree_too_large", limit=MOST_NODES)
        solved = trees.backward_induction(self.tree.built(self.players, "tree"))
        return {
            "path": solved.path,
            "payoffs": dict(zip(self.players, solved.payoffs, strict=True)),
            "unique": all(len(choice.best) == 1 for choice in solved.choices),
            "choices": [{"after": c.after, "player": self.players[c.player], "best": c.best} for c in solved.choices],
        }


class Beliefs(Problem):
    exact: ClassVar[bool] = False
    prior: dict[str, Chance] = Field(min_length=2, max_length=10)
    likelihoods: dict[str, dict[str, Chance]]
    observed: list[str] = Field(max_length=100)

    def solve(self) -> Solution:
        require_keys(self.likelihoods, self.prior, "likelihoods")
        belief, history = dict(zip(self.prior, whole(self.prior.values(), "prior"), strict=True)), []
        for kind, chances in self.likelihoods.items():
            total = sum(chances.values())
            require(total - 1 < 1e-12, "sum_not_one", field=f"likelihoods.{kind}", total=float(total))
            for move in self.observed:
                require(move in chances, "no_likelihood", kind=kind, move=move)
        for move in self.observed:
            belief = beliefs.updated(belief, {kind: chances[move] for kind, chances in self.likelihoods.items()})
            history.append({"move": move, "belief": belief})
        return {"posterior": belief, "history": history}


class Signalling(Problem):
    prior: dict[str, Annotated[Number, between(0, 1, "()")]] = Field(min_length=2, max_length=2)
    payoffs: dict[
        str,
        Annotated[
            dict[str, Annotated[dict[str, Pair], Field(min_length=1, max_length=6)]], Field(min_length=2, max_length=6)
        ],
    ]

    def solve(self) -> Solution:
        require_keys(self.payoffs, self.prior, "payoffs")
        (first, own), (second, other) = ((kind, self.payoffs[kind]) for kind in self.prior)
        require_keys(other, own, f"payoffs.{second}")
        for message, actions in own.items():
            require_keys(other[message], actions, f"payoffs.{second}.{message}")
        found = [
            {
                "kind": "pooling" if len(set(each.messages)) == 1 else "separating",
                "messages": dict(zip(self.prior, each.messages, strict=True)),
                "actions": {message: response.action for message, response in each.responses.items()},
                "beliefs": {message: response.belief for message, response in each.responses.items()},
            }
            for each in beliefs.signalling_equilibria(whole(self.prior.values(), "prior")[0], [own, other])
        ]
        return {"equilibria": found, "beliefs_in": first}


class Persuasion(Problem):
    prior: Chance
    threshold: Chance

    def solve(self) -> Solution:
        silent = Fraction(self.prior >= self.threshold)
        baselines = {"acts_if_told_nothing": silent, "acts_if_told_all": self.prior if self.threshold else Fraction(1)}
        return beliefs.persuasion(self.prior, self.threshold)._asdict() | baselines
