"""The summary. The chair sorts what was said; supporters, arguments and main points come from the record."""

from functools import partial

from decision_arena.domain.council import Argument, Disagreement, Finding, Route, Summary, Voice
from decision_arena.domain.council_outline import as_text, outline
from decision_arena.formats.council.neutrality import check_neutral
from decision_arena.formats.council.replies import DisagreementReply, FindingReply, SummaryReply
from decision_arena.formats.council.room import Room


async def sum_up(room: Room, key: str, stage: str) -> None:
    reply = await room.consult(key, "summary", SummaryReply, partial(_check, room))
    summary = room.run.note(f"summary/{key}", Summary, lambda: _summary(room, reply))
    room.announce(room.say(f"stage_{stage}"), [as_text(outline(summary, room.lang), room.lang)], aside=True)


def _check(room: Room, reply: SummaryReply) -> None:
    for part, fewest in (("consensus", 2), ("insights", 2), ("flags", 1)):
        for finding in getattr(reply, part):
            if len(_speakers(room, finding.claims)) < fewest:
                raise ValueError(f"each item of `{part}` needs in `claims` the ids of {fewest} or more members' claims")
    for each in reply.disagreements:
        if len(_speakers(room, each.sides)) < 2:
            raise ValueError("a disagreement's `sides` are the ids of each side's best claim, by different members")
    closed = {each.path for each in reply.paths if each.ruled_out and room.settled}
    held = {m.path: m.name for m in room.present if m.said and m.path not in closed}
    argued = {room.claims[side].member.path for each in reply.disagreements for side in each.sides}
    if len(held) > 1 and (silent := [path for path in held if path not in argued]):
        raise ValueError(f"{held[silent[0]]} still holds {silent[0]}: give that side in one of the `disagreements`")
    if missing := [path for path in room.paths if not any(p.path == path and p.risks for p in reply.paths)]:
        raise ValueError(f"give the `risks` of {', '.join(missing)} too")
    check_neutral(finding.text for finding in (*reply.consensus, *reply.insights, *reply.flags))
    check_neutral(text for each in reply.disagreements for text in (each.question, each.breaker))
    check_neutral(risk for path in reply.paths for risk in path.risks)


def _speakers(room: Room, claims: list[str]) -> list[str]:
    if unknown := [claim for claim in claims if claim not in room.claims]:
        raise ValueError(f"{unknown[0]} is not the id of a member's claim")
    return list(dict.fromkeys(room.claims[claim].member.name for claim in claims))


def _summary(room: Room, reply: SummaryReply) -> Summary:
    def finding(said: FindingReply) -> Finding:
        return Finding(text=room.readable(said.text), members=_speakers(room, said.claims), claims=said.claims)

    def disagreement(said: DisagreementReply) -> Disagreement:
        held = [room.claims[side] for side in dict.fromkeys(said.sides)]
        sides = [Argument(member=member.name, claim=claim) for member, claim in held]
        return Disagreement(question=room.readable(said.question), sides=sides, breaker=room.readable(said.breaker))

    def route(path: str) -> Route:
        """Paths stay in the order in which they arose, which ranks nothing."""
        backers = [member for member in room.members if member.said and member.path == path]
        names = [room.say("left", name=member.name) if member.dropped else member.name for member in backers]
        risks = [room.readable(risk) for said in reply.paths if said.path == path for risk in said.risks]
        return Route(text=room.paths[path], supporters=names, risks=risks)

    return Summary(
        rounds=room.round,
        restated=room.restated,
        tensions=room.tensions,
        consensus=list(map(finding, reply.consensus)),
        disagreements=list(map(disagreement, reply.disagreements)),
        insights=list(map(finding, reply.insights)),
        paths=list(map(route, room.paths)),
        flags=list(map(finding, reply.flags)),
        voices=[Voice(card=m.card, main_point=m.main_point, dropped=m.dropped) for m in room.members],
        changes=room.changes,
        settled=room.settled,
        undecided=room.undecided,
        untested=room.untested,
        unheard=room.unheard,
    )
