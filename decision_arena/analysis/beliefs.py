"""Beliefs about a participant's type, and games in which one side knows what the other does not."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from decision_arena.analysis.games import Interval, not_negative
from decision_arena.errors import UsageError

Payoffs = Mapping[str, Mapping[str, Sequence[Fraction]]]
"""For one type, by message and then action: the sender's payoff and the receiver's."""


class Response(NamedTuple):
    action: str
    belief: Interval
    """In the first type. For a message that is never sent, every belief that makes the action best."""


class Signalling(NamedTuple):
    messages: tuple[str, ...]
    """Each type's. They are the same in a pooling equilibrium, and differ in a separating one."""
    responses: dict[str, Response]


class Persuasion(NamedTuple):
    recommend_if_good: Fraction
    recommend_if_bad: Fraction
    posterior: Fraction | None
    """After a recommendation, where one is ever made."""
    acts: Fraction
    """How often the receiver acts."""


def updated(prior: Mapping[str, Fraction], likelihood: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """P(type | move) = P(move | type) P(type) / Σ over t of P(move | t) P(t). Bayes (1763); Harsanyi (1967)."""
    joint = {kind: chance * likelihood[kind] for kind, chance in prior.items()}
    total = sum(joint.values())
    if not total:
        raise UsageError("analysis.impossible")
    return {kind: chance / total for kind, chance in joint.items()}


def signalling_equilibria(prior: Fraction, types: Sequence[Payoffs]) -> Iterator[Signalling]:
    """The pure perfect Bayesian equilibria for two types, of which the first has the probability `prior`.

    A message that is sent is read by Bayes' rule and gets a best response. One that is not gets an action that is best
    under some belief. No type may gain by another message. Gibbons, A Primer in Game Theory (1992), section 4.2.
    """
    options = {message: list(_responses(types, message)) for message in types[0]}
    for sent in product(options, repeat=2):
        beliefs = {sent[0]: prior} if sent[0] == sent[1] else {sent[0]: Fraction(1), sent[1]: Fraction(0)}
        on_path = [
            [Response(r.action, (belief, belief)) for r in options[message] if r.belief[0] <= belief <= r.belief[1]]
            for message, belief in beliefs.items()
        ]
        for chosen in product(*on_path):
            played = dict(zip(beliefs, chosen, strict=True))
            earned = [(own, own[message][played[message].action][0]) for own, message in zip(types, sent, strict=True)]
            responses = {
                message: response
                for message in options
                for response in ([played[message]] if message in played else reversed(options[message]))
                if all(own[message][response.action][0] <= payoff for own, payoff in earned)
            }
            if len(responses) == len(options):
                yield Signalling(sent, responses)


def _responses(types: Sequence[Payoffs], message: str) -> Iterator[Response]:
    first, second = ({action: payoffs[1] for action, payoffs in own[message].items()} for own in types)
    for action in first:
        ranges = [not_negative(second[action] - second[other], first[action] - first[other]) for other in first]
        if all(ranges):
            lows, highs = zip(*filter(None, ranges), strict=True)
            if max(lows) <= min(highs):
                yield Response(action, (max(lows), min(highs)))


def persuasion(prior: Fraction, threshold: Fraction) -> Persuasion:
    """The signal that makes a receiver act most often, who acts once P(good) reaches `threshold`.

    It recommends acting whenever the state is good, and when it is bad with probability μ(1 - t) / (t(1 - μ)), so that
    the receiver acts with probability μ / t. Kamenica and Gentzkow, Bayesian Persuasion (2011).
    """
    if prior >= threshold:
        return Persuasion(Fraction(1), Fraction(1), prior, Fraction(1))
    if_bad = prior * (1 - threshold) / (threshold * (1 - prior))
    return Persuasion(Fraction(1), if_bad, threshold if prior else None, prior / threshold)
