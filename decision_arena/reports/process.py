"""The process log: every turn in full."""

import re
from collections.abc import Iterator

from decision_arena.core.events import Turn
from decision_arena.domain.debate import Claim, Speech
from decision_arena.reports import front
from decision_arena.reports.argument import why_stopped
from decision_arena.reports.evidence import value_of
from decision_arena.reports.layout import Block, Line, Paper, Section, bullets, present, section
from decision_arena.reports.markdown import markdown
from decision_arena.reports.provenance import usage
from decision_arena.reports.record import DecisionRecord
from decision_arena.reports.replies import Replies
from decision_arena.reports.view import View, paragraphs


def process_log(record: DecisionRecord) -> str:
    view = View(record)
    replies = Replies(view)
    # By key, since the journal has parallel turns in the order in which they happened to finish.
    keyed = sorted(zip(record.turn_keys, record.turns, strict=True), key=lambda pair: _in_order(pair[0]))

    def as_given(*templates: str) -> list[Section]:
        return [_turn(view, replies, key, turn) for each in templates for key, turn in keyed if turn.template == each]

    def spoken(stage: str) -> list[Section]:
        return [_speech(view, speech) for speech in record.speeches if speech.stage == stage]

    settled = [t for t in record.turns if t.template == "draft" and (t.reply.get("upheld") or t.reply.get("overruled"))]
    body = [
        section(view.say("stage_extraction"), *as_given("frame", "facts")),
        *(section(view.say(f"stage_{stage}"), *spoken(stage)) for stage in ("statement", "advocacy", "inquiry")),
        section(view.say("stage_advisors"), *spoken("advisors"), *as_given("scores")),
        section(view.say("why_stopped"), Line(why_stopped(view))),
        section(view.say("stage_draft"), *spoken("draft"), *(as_given("draft") if settled else [])),
        section(view.say("stage_ruling"), *as_given("ruling"), *spoken("ruling")),
        section(view.say("usage"), *usage(view)),
    ]
    ruling = Line(view.position(view.ruling.verdict, view.ruling.choice), view.say("stage_ruling"))
    opening = present([front.identity(view), front.cautions(view), ruling, Line(view.say("process_note"))])
    return markdown(
        Paper(view.lang, view.say("kind_process"), front.title(view), opening, [s for s in body if s.blocks])
    )


def _in_order(key: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(6), key)


def _turn(view: View, replies: Replies, key: str, turn: Turn) -> Section:
    steps = key.split("/")
    notes = [*filter(None, map(view.name, steps)), view.say("second_try" if steps[-1] == "again" else "as_given")]
    title = view.say(f"turn_{turn.template}", speaker=turn.speaker) + view.say("aside", text=view.listed(notes))
    lines = bullets(replies.lines(turn.reply))
    return section(title, lines if lines.items else Line(view.say("turn_empty")))


def _speech(view: View, speech: Speech) -> Section:
    def blocks() -> Iterator[Block]:
        if speech.verdict:
            yield Line(view.position(speech.verdict, view.name(speech.choice)), view.say("head_position"))
        yield from paragraphs(speech.text)
        yield bullets(_claim(view, claim) for claim in speech.claims)
        yield bullets(Line(text, view.say("alternative")) for text in speech.alternatives)

    return section(
        view.say("speech", number=speech.number, speaker=speech.speaker, stage=view.stage(speech)), *blocks()
    )


def _claim(view: View, claim: Claim) -> Line:
    about = [view.say(f"stance_{claim.stance}")]
    about += (
        [view.say("in_answer_to", point=view.point(claim.answers))]
        if claim.answers in view.claims and claim.answers
        else []
    )
    notes = view.doubts_on(claim)
    if claim.echoes:
        notes.append(Line(view.say("echo_of", point=view.point(claim.echoes)), view.say("echo")))
    if fact := claim.amendment:
        text = view.say(
            "amendment", option=view.name(fact.option), name=view.name(fact.subject), value=value_of(view, fact)
        )
        notes.append(Line(text))
    label = view.point(claim.id) + view.say("aside", text=view.listed(about))
    return Line(claim.text, label, claim.citations, "quote", notes)
