"""What the roles argued, what the ruling made of it, and what is to be done."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from decision_arena.domain.debate import Claim, Speech
from decision_arena.domain.evaluation import OptionStatus
from decision_arena.domain.ruling import Weighed
from decision_arena.reports.layout import Block, Line, Section, Table, bullets, clipped, section, table
from decision_arena.reports.signing import void_note
from decision_arena.reports.view import TONES, View, cited, paragraphs

_GIST = 150


def argument(view: View) -> Section:
    def blocks(stage: str) -> Iterator[Block]:
        for speech in _speeches(view, stage):
            if stage == "draft":
                yield Line(view.position(speech.verdict, view.name(speech.choice)), view.say("head_position"))
            yield from paragraphs(speech.text)
            yield bullets(_claim(view, claim) for claim in speech.claims if stage != "inquiry")
            yield bullets(Line(text, view.say("alternative")) for text in speech.alternatives)

    return section(
        view.say("argument"),
        section(view.say("stage_advocacy"), *blocks("advocacy")),
        section(view.say("stage_inquiry"), *blocks("inquiry"), _challenge_map(view)),
        section(view.say("stage_advisors"), *_advisors(view)),
        # By rule the draft only repeats the reasons.
        section(view.say("stage_draft"), *([] if view.offline else blocks("draft"))),
        section(view.say("stage_ruling"), *([] if view.offline else blocks("ruling"))),
    )


def _speeches(view: View, stage: str) -> list[Speech]:
    return [speech for speech in view.record.speeches if speech.stage == stage]


def _claim(view: View, claim: Claim) -> Line:
    return Line(claim.text, view.point(claim.id), claim.citations, below=view.doubts_on(claim))


def _challenge_map(view: View) -> Table:
    """Each challenge, who answered it, and what the ruling made of it."""
    accepted, dismissed = ({each.claim for each in side} for side in (view.ruling.accepted, view.ruling.dismissed))
    rows = []
    for claim in (claim for speech in _speeches(view, "inquiry") for claim in speech.claims):
        replies = [
            replace(_claim(view, reply), label=view.say("reply", speaker=speech.speaker, point=view.point(reply.id)))
            for speech, reply in view.claims.values()
            if reply.answers == claim.id
        ]
        answer = (
            Line(view.say("answered"), below=replies, tone="good")
            if replies
            else Line(view.say("unanswered"), tone="open")
        )
        fate = "accepted" if claim.id in accepted else "dismissed" if claim.id in dismissed else "unweighed"
        target = view.point(claim.answers) if claim.answers in view.claims and claim.answers else ""
        rows.append([Line(target), _claim(view, claim), answer, Line(view.say(f"challenge_{fate}"))])
    return table(view.heads("target", "challenge", "answer", "fate"), rows, [13, 37, 36, 14], "map")


def _advisors(view: View) -> Iterator[Block]:
    """Their answers to challenges stand in the map."""
    mapped = {claim.id for speech in _speeches(view, "inquiry") for claim in speech.claims}
    by_speaker: dict[str, list[Speech]] = {}
    for speech in _speeches(view, "advisors"):
        by_speaker.setdefault(speech.speaker, []).append(speech)
    for speaker, speeches in by_speaker.items():
        positions = [view.position(speech.verdict, view.name(speech.choice)) for speech in speeches]
        changed = view.say("changed_mind", first=positions[0]) if positions[0] != positions[-1] else ""
        yield Line(view.sentences(view.say("holds", position=positions[-1]), changed), speaker)
        fresh = (c for speech in speeches for c in speech.claims if not c.echoes and c.answers not in mapped)
        yield bullets(_claim(view, claim) for claim in fresh)


def weighed(view: View) -> Section:
    def points(side: Sequence[Weighed]) -> Table:
        by_reason: dict[str, list[Line]] = {}
        for each in (each for each in side if each.claim in view.claims):
            speech, claim = view.claims[each.claim]
            label = view.say("reply", speaker=speech.speaker, point=view.point(claim.id))
            by_reason.setdefault(each.reason, []).append(Line(clipped(claim.text, _GIST), label))
        rows = [[Line(below=lines), Line(reason)] for reason, shared in by_reason.items() for lines in _few(shared)]
        return table(view.heads("point", "reason"), rows, [66, 34])

    return section(
        view.say("weighed"),
        section(view.say("accepted"), points(view.ruling.accepted)),
        section(view.say("dismissed"), points(view.ruling.dismissed)),
    )


def _few(lines: list[Line]) -> list[list[Line]]:
    """A row cannot break across pages."""
    return [lines[at : at + 5] for at in range(0, len(lines), 5)]


def risks(view: View) -> Section:
    return section(view.say("risks"), bullets(view.ruling.risks))


def actions(view: View) -> Section:
    rows = [[a.task, a.owner, str(a.due), view.say(f"priority_{a.priority}")] for a in view.ruling.actions]
    note = void_note(view) if rows else None
    return section(
        view.say("actions"), note, table(view.heads("task", "owner", "due", "priority"), rows, [52, 23, 14, 11])
    )


def losers(view: View, statuses: Sequence[str] = get_args(OptionStatus)) -> Section:
    standings = [s for s in view.evaluation.standings if s.option != view.chosen and s.status in statuses]
    rows = [[Line(view.name(s.option), below=[view.status(s)]), cited(s.reason)] for s in standings if s.reason]
    note = (void_note(view, "overridden_letters") or Line(view.say("losers_note"), tone="quiet")) if rows else None
    title = view.say("losers_so_far" if view.ruling.verdict == "defer" else "losers")
    return section(title, note, table(view.heads(view.party, "reason"), rows, [27, 73]))


def questions(view: View) -> Section:
    asked: dict[str, list[Line]] = {}
    for question in view.ruling.questions:
        lines = asked.setdefault(question.option, [])
        lines.append(Line(f"({len(lines) + 1}) {question.text}"))
    rows = [[Line(view.name(option)), Line(below=lines)] for option, lines in asked.items()]
    note = void_note(view, "overridden_letters") if rows else None
    return section(view.say("questions"), note, table(view.heads(view.party, "question"), rows, [27, 73]))


def digest(view: View) -> Section:
    def row(speech: Speech) -> list[Line]:
        echoes = sum(claim.echoes is not None for claim in speech.claims)
        counts = view.say("digest_echoes" if echoes else "digest_points", count=len(speech.claims), echoes=echoes)
        return [
            Line(str(speech.number)),
            Line(speech.speaker, below=[Line(view.stage(speech), tone="quiet")]),
            Line(view.position(speech.verdict, view.name(speech.choice)), tone=TONES.get(speech.verdict or "", "")),
            Line(clipped(speech.text, _GIST), below=[Line(counts, tone="quiet")] if speech.claims else []),
        ]

    rows = list(map(row, view.record.speeches))
    turns = table(view.heads("number", "speaker", "position", "gist"), rows, [7, 19, 24, 50])
    return section(view.say("digest"), turns, Line(why_stopped(view)))


def why_stopped(view: View) -> str:
    outcome, settings = view.record.outcome, view.record.start.settings
    stopped = view.say(
        f"stopped_{outcome.stopped}", rounds=outcome.rounds, stall=settings.get("convergence_stall_rounds")
    )
    absent = view.say("caution_absent", names=view.listed(outcome.absent)) if outcome.absent else ""
    return view.sentences(stopped, absent)
