"""Games of perfect information."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple


class Node(NamedTuple):
    player: int
    moves: Mapping[str, "Node | list[Fraction]"]
    """Each leads to another node, or to the players' payoffs."""


class Choice(NamedTuple):
    after: Sequence[str]
    player: int
    best: list[str]
    """The first is played. With more than one, the game has other equilibria."""


class Solved(NamedTuple):
    payoffs: list[Fraction]
    path: list[str]
    choices: list[Choice]
    """At every node, reached or not."""


def backward_induction(node: Node | list[Fraction], after: Sequence[str] = ()) -> Solved:
    """V(leaf) = its payoffs, and V(node) = V(the child that is best for the mover): a subgame-perfect equilibrium.

    Kuhn, Extensive Games and the Problem of Information (1953).
    """
    if not isinstance(node, Node):
        return Solved(node, [], [])
    children = {move: backward_induction(child, [*after, move]) for move, child in node.moves.items()}
    most = max(child.payoffs[node.player] for child in children.values())
    best = [move for move, child in children.items() if child.payoffs[node.player] == most]
    choices = [Choice(after, node.player, best), *(choice for child in children.values() for choice in child.choices)]
    return Solved(children[best[0]].payoffs, [best[0], *children[best[0]].path], choices)
