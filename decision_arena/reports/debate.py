"""A debate's report: the result and every ballot, the judge's comments, and then the speeches."""

from decision_arena.domain.ballots import SIDES, Ballot, Rules, Tally
from decision_arena.domain.meeting import Remark
from decision_arena.domain.text import one_line
from decision_arena.errors import UsageError
from decision_arena.reports.layout import Block, Line, Paper, bullets, clipped, section, table
from decision_arena.reports.meeting import Minutes
from decision_arena.reports.places import place, quoted

_QUOTE_WIDTH = 90


def paper(minutes: Minutes) -> Paper:
    say, history = minutes.say, minutes.history
    rules = Rules.model_validate(history.note("setup"))
    remarks, front = minutes.remarks, list[Block]()
    if history.note("tally") is None:
        # Every export holds the answers or the journal, and ballots that were never counted stay sealed.
        if any(key.startswith("answer/ballot/") for key in history.bodies):
            raise UsageError("debate.still_sealed", run=minutes.start.run_id)
        front.append(Line(say("debate.no_result"), tone="open"))
    else:
        front += _result(minutes, Tally.model_validate(history.note("tally")))
        remarks = [remark for remark in remarks if remark.stage != say("debate.stage_tally")]
    facts = [say("debate.show_role", role=say(f"debate.role_{side}"), name=rules.debaters[side]) for side in SIDES]
    facts.append(say("debate.rounds_held", held=len(history.notes("held/")), rounds=rules.rounds))
    facts += [say("debate.show_prompt", prompt=rules.prompt)] if rules.prompt else []
    body = [
        section(say("debate.setup"), bullets(facts)),
        section(say("debate.stage_comment"), *(minutes.remark(r) for r in remarks if r.seat == "judge")),
        section(say("debate.speeches"), *(minutes.remark(r) for r in remarks if r.seat != "judge")),
    ]
    return minutes.paper(say("debate.kind"), front, body)


def spoken(minutes: Minutes, remark: Remark) -> str:
    """One remark as plain text, for a terminal or a chat."""
    lines = [minutes.say("meeting.remark", number=remark.number, speaker=remark.speaker, stage=remark.stage)]
    lines += [f"  {one_line(line)}" for line in remark.text.split("\n") if line.strip()]
    for claim in remark.claims:
        answers = minutes.say("debate.answering", point=claim.answers.removeprefix("c")) if claim.answers else ""
        lines.append(f"  {claim.id.removeprefix('c')} {answers}{one_line(claim.text)}")
        for cited in claim.citations:
            lines.append(f"      “{clipped(quoted(cited), _QUOTE_WIDTH)}” — {one_line(place(cited, minutes.lang))}")
        lines += [f"      ! {one_line(note.text)}" for note in minutes.claim(claim).below]
    return "\n".join(lines)


def _result(minutes: Minutes, tally: Tally) -> list[Block]:
    say = minutes.say

    def row(ballot: Ballot) -> list[str]:
        voter = ballot.voter
        played = "person" if voter.person else "model" if minutes.start.engine == "model" else "rule"
        role = say(f"debate.role_{voter.seat.rstrip('0123456789')}")
        return [voter.name, say(f"debate.by_{played}", role=role), str(ballot.pros), str(ballot.cons), ballot.reason]

    header = [say(f"debate.{key}") for key in ("role_voter", "capacity", "role_pros", "role_cons", "reason")]
    total = [say("debate.total"), "", str(tally.pros), str(tally.cons), ""]
    return [
        Line(label=say(f"debate.result_{tally.winner}", pros=tally.pros, cons=tally.cons)),
        table(header, [*map(row, tally.ballots), total], [2, 2.5, 1.5, 1.5, 6]),
        Line(say("debate.what_it_means"), tone="quiet"),
    ]
