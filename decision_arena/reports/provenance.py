"""What was read, what it cost, what left the machine, and how to check or correct the result."""

from collections.abc import Iterator, Sequence

from decision_arena.domain.document import Document
from decision_arena.reports.layout import Block, Line, Section, bullets, section, sources_of, table
from decision_arena.reports.places import file_name
from decision_arena.reports.usage import STAGES, Spend, spending
from decision_arena.reports.view import RunView, View, moment


def files(view: RunView) -> Section:
    def row(document: Document) -> list[Line]:
        state = Line(view.say("file_partial"), tone="open") if document.partial else Line(view.say("file_read"))
        pages = [Line(view.say("file_pages", pages=document.pages), tone="quiet")] if document.pages else []
        return [
            Line(document.file, below=[Line(f"SHA-256 {document.sha256}", tone="quiet")]),
            Line(state.text, below=pages, tone=state.tone),
            Line(below=[Line(warning.to(view.lang)) for warning in document.warnings]),
        ]

    rows = [
        [Line(each.file), Line(view.say("file_unread"), tone="bad"), Line(each.reason.to(view.lang))]
        for each in view.brief.unread
    ]
    rows += map(row, view.record.documents)
    erased = [
        view.say("erasure", at=moment(e.at), option=view.name(e.option), files=len(e.files))
        for e in view.record.erasures
    ]
    return section(
        view.say("files"),
        table(view.heads("file", "state", "remarks"), rows, [45, 13, 42]),
        Line(view.record.outcome.coverage) if isinstance(view, View) else None,
        bullets(erased),
    )


def run_record(view: RunView) -> Section:
    record = view.record
    models = view.listed(sorted({turn.model for turn in record.turns if turn.model}))
    hosts: dict[str, set[str]] = {}
    for sent in record.sent:
        hosts.setdefault(sent.host, set()).update(file_name(file, view.lang) for file in sent.files)
    left = [
        view.say("sent_files" if f else "sent_topic", host=h, files=view.first_few(sorted(f), 12))
        for h, f in sorted(hosts.items())
    ]
    settings = {key: record.start.settings.get(key) for key in ("debate_rounds", "temperature", "echo_threshold")}
    facts = {
        "run": view.say(
            "run_value", run=record.start.run_id, at=moment(record.started_at), software=record.start.software
        ),
        "engine": view.say("caution_offline") if view.offline else view.say("engine_model", models=models or "—"),
        "settings": view.say("settings_offline" if view.offline else "settings_model", **settings),
        "sent": view.sentences(*left) or view.say("sent_nothing"),
        "masking": view.say("masking_value") if record.anonymised else "",
        "head": record.head,
        "verify": view.say("verify_value"),
        "correct": view.say("correct_value", run=record.start.run_id),
    }
    if not isinstance(view, View):
        facts |= {"settings": "", "correct": ""}
    lines = bullets(Line(text, view.say(f"record_{key}")) for key, text in facts.items() if text)
    return section(view.say("record"), lines, *usage(view))


def usage(view: RunView) -> Iterator[Block]:
    spent = spending(view.record.turns)
    if view.offline or not spent.total.turns:
        return

    def row(name: Line, spend: Spend) -> list[Line | str]:
        counts = (spend.requests, spend.prompt_tokens, spend.cached_tokens, spend.completion_tokens)
        cost = " + ".join(f"{amount:,.4f} {currency}".strip() for currency, amount in sorted(spend.cost.items()))
        return [name, *(f"{count:,}" for count in counts), f"{spend.seconds:,.1f}", cost]

    rows = [row(Line(stage_name(view, stage)), spend) for stage, spend in spent.by_stage.items()]
    rows.append(row(Line(label=view.say("all_stages")), spent.total))
    header = view.heads("stage", "requests", "tokens_in", "tokens_cached", "tokens_out", "seconds", "cost")
    yield table(header, rows, [20, 11, 14, 14, 14, 11, 16])
    unpriced = "usage_part_priced" if spent.total.cost else "usage_unpriced"
    notes = ["usage_estimated" * spent.total.estimated, unpriced * bool(spent.total.unpriced)]
    yield Line(view.sentences(*(view.say(key) for key in notes if key)), tone="quiet")


def stage_name(view: RunView, stage: str) -> str:
    return view.say(f"stage_{stage}") if stage in STAGES else stage


def sources(view: RunView, blocks: Sequence[Block]) -> Section:
    """The quotes that `blocks` cite by number."""
    rows = [[Line(str(number)), Line(citations=[c], cite="quote")] for number, c in sources_of(blocks).items()]
    note = Line(view.say("sources_note"), tone="quiet") if rows else None
    return section(view.say("sources"), note, table(view.heads("number", "quote"), rows, [7, 93]))
