"""Checks a request and reads its files. Bad input is refused here, before anything is stored or paid for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from decision_arena import __version__
from decision_arena.api.formats import format_named
from decision_arena.case.hiring.finding import file_names
from decision_arena.case.identities import Identities, find_identities
from decision_arena.case.masking import mask, mask_corrections, mask_file, mask_text
from decision_arena.case.names import is_name, tidy
from decision_arena.case.rules.extract import draw_topic
from decision_arena.core.events import Engine, Start
from decision_arena.documents.reading import Reading, read_paths
from decision_arena.domain.brief import Brief
from decision_arena.domain.document import Document
from decision_arena.domain.text import one_line, printable
from decision_arena.errors import UsageError, speaking
from decision_arena.formats.intake import Intake
from decision_arena.models.endpoints import TypedService, advising
from decision_arena.models.speaker import ModelSpeaker, is_configured
from decision_arena.records.home import find_run
from decision_arena.records.outputs import check_writable
from decision_arena.settings import DEFAULT_TEAM, LOCAL, Role, Settings, load_settings, load_teams
from decision_arena.wording import Lang, language_of

if TYPE_CHECKING:
    from decision_arena.case.corrections import Corrected

MOST_TYPED = 50_000
"""Characters of topic, background and constraints together. Anything longer belongs in a file."""


@dataclass(frozen=True)
class Ask:
    paths: Sequence[Path] = ()
    topic: str | None = None
    type: str | None = None
    background: str | None = None
    constraints: Sequence[str] = ()
    rounds: int | None = None
    offline: bool = False
    lang: Lang | None = None
    case: Path | None = None
    names: Sequence[str] = ()
    as_of: date | None = None
    skip_unreadable: bool = False
    config: Path | None = None
    token_budget: int | None = None
    output: Path | None = None
    hold: bool = False
    """A decision waits after its case file, for a person to look at it and correct it."""
    service: TypedService = field(default_factory=TypedService)


@dataclass(frozen=True)
class Plan:
    ask: Ask
    intake: Intake
    sources: dict[str, Path]
    settings: Settings
    team: list[Role]
    engine: Engine
    lang: Lang
    format: str = "decision"
    passed_over: Sequence[str] = ()

    def start(self, run_id: str) -> Start:
        return Start(
            run_id=run_id,
            format=self.format,
            protocol=format_named(self.format).protocol,
            software=__version__,
            engine=self.engine,
            lang=self.lang,
            settings=self.settings.model_dump(mode="json", exclude=LOCAL),
            team=[role.model_dump(mode="json", exclude=LOCAL, exclude_none=True) for role in self.team],
        )


def make_plan(ask: Ask, reading: Reading | None = None) -> Plan:
    """`reading` is of `ask.paths`, where they have been read already."""
    corrected = None
    if ask.case:
        from decision_arena.case.corrections import read_corrections  # loads openpyxl

        corrected = read_corrections(ask.case)
        ask = _as_before(ask, corrected)
    ask = checked_ask(ask)
    with speaking(ask.lang):
        settings = ask.service.over(load_settings(ask.config, debate_rounds=ask.rounds, token_budget=ask.token_budget))
        teams = load_teams(ask.config)
        kind = teams.resolve(DEFAULT_TEAM if ask.type is None else ask.type)
        before = corrected.brief.type if corrected and corrected.brief else kind
        team, anonymised = teams.members(kind), kind in teams.anonymised or before in teams.anonymised
        if ask.names and not anonymised:
            raise UsageError("decision.names_need_hiring", kind=kind)
        engine = _engine(ask, settings, team)
        check_writable(ask.output)
        reading = reading or _read(ask, corrected)
        check_writable(ask.output, [*reading.sources.values(), *filter(None, [ask.case])])
    documents = mask(reading.documents) if anonymised else reading.documents
    lang = ask.lang or language_of(" ".join(block.text for each in documents for block in each.blocks[:200]))
    shown = mask_text if anonymised else str
    brief = Brief(
        topic=shown(ask.topic or draw_topic(documents, lang)),
        type=kind,
        as_of=ask.as_of or date.today(),
        background=shown(ask.background or ""),
        constraints=[shown(constraint) for constraint in ask.constraints],
        topic_drawn=not ask.topic,
        unread=[u.model_copy(update={"file": mask_file(u.file)}) if anonymised else u for u in reading.unread],
    )
    identities, case = None, corrected.case if corrected else None
    if anonymised:
        typed = "\n".join(block.text for block in brief.as_document().blocks)
        skipped = [name for each in brief.unread for name in file_names(each.file)[:1]]
        identities = find_identities(documents, lang, [*_names_before(corrected), *ask.names, *skipped], typed)
        case = case and mask_corrections(case)
        if engine == "model" and documents and not identities.people:
            with speaking(lang):
                raise UsageError("decision.no_names")
    intake = Intake(brief, documents, identities, case, {"hold": True} if ask.hold else None)
    return Plan(ask, intake, reading.sources, settings, team, engine, lang, passed_over=reading.passed_over)


def plan_meeting(name: str, ask: Ask, setup: BaseModel, team: Sequence[Role] = ()) -> Plan:
    """Any format but the decision. `team` holds the roles that are known before it starts."""
    ask = checked_ask(replace(ask, topic=ask.topic or ""))
    lang = ask.lang or "en"
    with speaking(lang):
        settings = ask.service.over(load_settings(ask.config, token_budget=ask.token_budget))
        engine = _engine(ask, settings, team)
        check_writable(ask.output)
        reading = read_paths(ask.paths, skip_unreadable=ask.skip_unreadable)
        check_writable(ask.output, reading.sources.values())
    brief = Brief(
        topic=ask.topic or "",
        type=name,
        as_of=ask.as_of or date.today(),
        background=ask.background or "",
        constraints=list(ask.constraints),
        unread=reading.unread,
    )
    intake = Intake(brief, reading.documents, setup=setup.model_dump(mode="json"))
    return Plan(ask, intake, reading.sources, settings, list(team), engine, lang, name, reading.passed_over)


def _engine(ask: Ask, settings: Settings, team: Sequence[Role]) -> Engine:
    if ask.offline or not (is_configured(settings) or any(role.base_url or role.command for role in team)):
        return "offline"
    with advising("models.or_offline"):
        ModelSpeaker(settings, team, ask.config)  # refuses a wrong configuration
    return "model"


def _as_before(ask: Ask, corrected: "Corrected") -> Ask:
    """A corrected case file answers the question that it was drawn up for, in its own language."""
    ask, brief = replace(ask, lang=corrected.case.lang), corrected.brief
    if brief is None:
        return replace(ask, topic=ask.topic or corrected.case.goal or None)
    given, before = ({mask_text(one_line(text)) for text in each} for each in (ask.constraints, brief.constraints))
    if given - before - {""}:
        with speaking(ask.lang):
            raise UsageError("decision.case_and_constraints")
    return replace(
        ask,
        topic=ask.topic or brief.topic,
        type=ask.type or brief.type,
        background=ask.background or brief.background,
        constraints=brief.constraints,
        as_of=ask.as_of or brief.as_of,
    )


def checked_ask(ask: Ask) -> Ask:
    topic, background = one_line(ask.topic or ""), printable(ask.background or "").strip()
    constraints = list(dict.fromkeys(filter(None, map(one_line, ask.constraints))))
    lang = ask.lang or (language_of(topic) if topic else None)
    if lang not in (None, "zh", "en"):
        raise UsageError("decision.unknown_language", lang=lang)
    with speaking(lang):
        if not topic and (ask.topic is not None or not (ask.paths or ask.case)):
            raise UsageError("decision.no_topic")
        if len(topic) + len(background) + sum(map(len, constraints)) > MOST_TYPED:
            raise UsageError("decision.typed_too_long", limit=MOST_TYPED)
    return replace(ask, topic=topic, background=background, constraints=constraints, lang=lang)


def _read(ask: Ask, corrected: "Corrected | None") -> Reading:
    """Given only a corrected case file, the documents are those of the run that it came from."""
    if ask.paths or corrected is None or not corrected.case.has_documents:
        return read_paths(ask.paths, skip_unreadable=ask.skip_unreadable)
    try:
        run = find_run(corrected.run_id or "")
    except UsageError:
        raise UsageError("decision.case_needs_files", file=ask.case) from None
    history = run.history()
    documents = [Document.model_validate(value) for value in history.notes("document/")]
    return Reading(documents, Brief.model_validate(history.note("brief")).unread, run.inputs())


def _names_before(corrected: "Corrected | None") -> list[str]:
    """Whoever the first run hid stays hidden, and so does a candidate whom only the case file names."""
    if corrected is None:
        return []
    try:
        known = Identities.model_validate(find_run(corrected.run_id or "").history().note("identities") or {})
    except UsageError:
        known = Identities()
    options = [option.name for option in corrected.case.options if option.name == tidy(option.name)]
    return [*("=".join(person.aliases) for person in known.people), *(o for o in options if is_name(o, labelled=True))]
