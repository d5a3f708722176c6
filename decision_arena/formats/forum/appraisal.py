"""The analysis of a forum's own discussion. Code observes the moves and computes; each figure keeps its origin."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import mean
from typing import NamedTuple

from decision_arena.analysis.bargaining import fair_share, proposers_shares
from decision_arena.analysis.beliefs import updated
from decision_arena.analysis.coalitions import shapley, voting_game
from decision_arena.analysis.games import Game, equilibria
from decision_arena.analysis.nudges import NUDGES
from decision_arena.analysis.prospect import TYPICAL, better_frame
from decision_arena.core.run import Run
from decision_arena.domain.forum import Analysis, Belief, Figure, Framing, Move, Origin, Outcome, Side
from decision_arena.formats.forum.replies import EstimateReply, EstimatesReply
from decision_arena.formats.forum.room import Room
from decision_arena.formats.forum.tracker import camps

LIKELIHOODS: dict[str, dict[Move, float]] = {
    "firm": {"hold": 0.65, "grant": 0.35, "switch": 0},
    "flexible": {"hold": 0.45, "grant": 0.45, "switch": 0.1},
}
"""Assumptions, which the report prints. The types are equally likely beforehand; a firm one never changes position."""


class Stakes(NamedTuple):
    discount: Fraction
    outside: Fraction
    win: Fraction
    compromise: Fraction
    concede: Fraction
    deadlock: Fraction


async def appraise(room: Room, run: Run, outcome: Outcome) -> None:
    def check(reply: EstimatesReply) -> None:
        if missing := room.personas.keys() - {room.speaker(each.speaker) for each in reply.speakers}:
            raise ValueError(f"give estimates for {', '.join(sorted(missing))} too")

    reply = await room.turn(run, "estimates", "estimates", room.analyst, EstimatesReply, check)
    estimates = {room.speaker(each.speaker): each for each in reply.speakers}
    origin: Origin = "model" if run.start.engine == "model" else "example"
    run.note("analysis", Analysis, lambda: _analysis(room, outcome, estimates, origin))


def firmness(moves: Sequence[Move]) -> Fraction:
    belief = dict.fromkeys(LIKELIHOODS, Fraction(1, 2))
    for move in moves:
        belief = updated(belief, {kind: _exact(chances[move]) for kind, chances in LIKELIHOODS.items()})
    return belief["firm"]


def _analysis(room: Room, outcome: Outcome, estimates: Mapping[str, EstimateReply], origin: Origin) -> Analysis:
    rounds, flagged = room.tracker.rounds, room.meeting.prose.flagged
    moves = {name: [held.moves[name] for held in rounds] for name in room.personas}
    for name, ballot in outcome.ballots.items():
        if ballot != rounds[-1].positions[name]:
            moves[name].append("switch")
    stakes = {
        name: {key: Figure(value=getattr(estimates[name], key), origin=origin) for key in Stakes._fields}
        | {key: Figure(value=given, origin="user") for key, given in room.setup.stakes.get(name, {}).items()}
        for name in room.personas
    }
    stands = [*(positions for held in rounds for positions in (held.opened, held.positions)), outcome.ballots]
    sides = _last_sides(stands)
    figures = [_pooled([stakes[name] for name in side]) for side in sides.values()]
    firm = [mean(firmness(moves[name]) for name in side) for side in sides.values()]
    votes = [_exact(room.agenda.weights[name].value) for name in room.personas]
    power = zip(room.personas, map(float, shapley(voting_game(votes))), strict=True)
    return Analysis(
        likelihoods=LIKELIHOODS,
        beliefs=[Belief(speaker=name, moves=made, firm=float(firmness(made))) for name, made in moves.items()],
        stakes=stakes,
        grounds={name: room.meeting.prose.readable(estimates[name].grounds) for name in room.personas},
        sides=[_side(p, sides[p], figures[at], figures[1 - at], firm[1 - at]) for at, p in enumerate(sides)],
        equilibria=_equilibria(*figures) if sides else [],
        power=dict(power) if room.setup.method == "vote" else {},
        loss_aversion=TYPICAL.loss_aversion,
        framings=[
            Framing(
                speaker=name,
                frame=better_frame(each.risky),
                wording=flagged(each.as_loss if better_frame(each.risky) == "loss" else each.as_gain),
                nudge=each.nudge.casefold() if each.nudge.casefold() in NUDGES.values() else None,
                how=flagged(each.how),
            )
            for name, each in ((name, estimates[name]) for name in room.personas)
        ],
    )


def _pooled(figures: Sequence[Mapping[str, Figure]]) -> Stakes:
    """A side's mean. What the user gave is not averaged with estimates, which are on another scale."""
    given = {key: [own[key] for own in figures if own[key].origin == "user"] for key in Stakes._fields}
    return Stakes(*(mean(_exact(f.value) for f in given[key] or [own[key] for own in figures]) for key in given))


def _last_sides(stands: Sequence[Mapping[str, str]]) -> dict[str, list[str]]:
    """The two largest camps when the speakers last differed."""
    divided = next((sides for sides in map(camps, reversed(stands)) if len(sides) > 1), {})
    return dict(sorted(sorted(divided.items(), key=lambda camp: -len(camp[1]))[:2]))


def _side(position: str, speakers: list[str], own: Stakes, rival: Stakes, rival_firm: Fraction) -> Side:
    """A firm rival is taken to hold to the end, and a flexible one to give way."""
    hold = rival_firm * own.deadlock + (1 - rival_firm) * own.win
    concede = rival_firm * own.concede + (1 - rival_firm) * own.compromise
    if_flexible, if_firm = own.win - own.compromise, own.deadlock - own.concede
    kept = proposers_shares([own.discount, rival.discount], [own.outside, rival.outside])
    return Side(
        position=position,
        speakers=speakers,
        rival_firm=float(rival_firm),
        hold=float(hold),
        concede=float(concede),
        advice="hold" if hold > concede else "concede" if hold < concede else "either",
        turning_point=float(if_flexible / (if_flexible - if_firm)) if if_flexible * if_firm < 0 else None,
        share_first=float(kept[0]) if kept else None,
        share_second=float(1 - kept[1]) if kept else None,
        fair_share=float(fair_share(kept)) if kept else None,
    )


def _equilibria(first: Stakes, second: Stakes) -> list[tuple[float, float]]:
    row = [[first.deadlock, first.win], [first.concede, first.compromise]]
    column = [[second.deadlock, second.concede], [second.win, second.compromise]]
    return [(float(p[0]), float(q[0])) for p, q in equilibria(Game.bimatrix(row, column))]


def _exact(number: float) -> Fraction:
    return Fraction(str(number))
