"""The corrections in an audit JSON, whose journal shows what its `case` was before, or in a bare case file."""

import json
from collections import defaultdict
from typing import Any

from pydantic import ValidationError

from decision_arena.case.corrections.editor import Editor
from decision_arena.case.corrections.soundness import check_sound
from decision_arena.case.identities import Identities
from decision_arena.causes import fault_of
from decision_arena.core.events import Event
from decision_arena.core.history import History
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import CaseFile, Fact, Measure, Option
from decision_arena.domain.document import Document
from decision_arena.errors import InputError


def corrected_by_json(content: bytes, file: str) -> tuple[CaseFile, Brief | None, str | None]:
    whole = _parsed(content, file)
    body = whole.get("case", whole)
    if not isinstance(body, dict) or "options" not in body:
        raise InputError("workbook.not_a_case", file=file)
    case = _validated(body, file)
    if "events" not in whole:
        return _without_original(case, body), None, None
    try:
        history = History([Event.model_validate(event) for event in whole["events"]])
        brief = Brief.model_validate(history.note("brief"))
        documents = [brief.as_document(), *map(Document.model_validate, history.notes("document/"))]
        identities = Identities.model_validate(history.note("identities") or {})
        original = CaseFile.model_validate(identities.restore(history.note("outcome")["case"], documents))
        return _compared(original, case), brief, history.start.run_id
    except (ValidationError, TypeError, LookupError):
        raise InputError("workbook.damaged_journal", file=file) from None


def _parsed(content: bytes, file: str) -> dict[str, Any]:
    """Notepad may have saved it with a byte order mark, as UTF-16 or as GBK."""
    try:
        try:
            whole = json.loads(content)
        except UnicodeDecodeError:
            whole = json.loads(content.decode("gb18030"))
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise InputError("workbook.not_a_case", file=file) from None
        raise InputError("workbook.bad_json", file=file, line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError):
        raise InputError("workbook.not_a_case", file=file) from None
    return whole if isinstance(whole, dict) else {}


def _validated(body: dict[str, Any], file: str) -> CaseFile:
    try:
        case = CaseFile.model_validate(body)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"]).lstrip(".")
        raise InputError("workbook.bad_field", file=file, place=place, cause=fault_of(first)) from None
    check_sound(case, file)
    for at, (requirement, given) in enumerate(zip(case.requirements, body.get("requirements", []), strict=True)):
        # `hard` follows from `force`. Where they differ, only an edit of `force` can be meant.
        if given.get("hard", requirement.hard) != requirement.hard:
            raise InputError("workbook.hard_and_force", file=file, place=f"requirements[{at}]")
    return case


def _without_original(case: CaseFile, body: dict[str, Any]) -> CaseFile:
    facts = [
        fact if "source" in given else fact.model_copy(update={"source": "person"})
        for fact, given in zip(case.facts, body.get("facts", []), strict=True)
    ]
    editor = Editor(case.model_copy(update={"facts": facts}))
    editor.note(editor.say("no_original"))
    return editor.case


def _compared(original: CaseFile, edited: CaseFile) -> CaseFile:
    editor = Editor(original)
    _compare_named(editor, "option", original.options, edited.options)
    _compare_named(editor, "measure", original.measures, edited.measures)
    editor.update(options=edited.options, measures=edited.measures, goal=edited.goal, background=edited.background)
    for requirement in edited.requirements:
        editor.set_requirement(requirement)
    kept = {requirement.id for requirement in edited.requirements}
    for requirement in (each for each in original.requirements if each.id not in kept):
        editor.remove_requirement(requirement)
    _compare_facts(editor, edited)
    editor.set_award(edited.award)
    for doubt in (each for each in original.doubts if each not in edited.doubts):
        editor.settle(doubt)
    for doubt in (each for each in edited.doubts if each not in original.doubts):
        editor.raise_doubt(doubt)
    return editor.case


def _compare_named(
    editor: Editor, kind: str, old: list[Option] | list[Measure], new: list[Option] | list[Measure]
) -> None:
    before, after = ({each.id: each for each in items} for items in (old, new))
    for identifier in before | after:
        was, now = before.get(identifier), after.get(identifier)
        if was and now and was != now:
            differing = {name for name, value in was if value != getattr(now, name)}
            editor.changed(was.name, was.model_dump_json(include=differing), now.model_dump_json(include=differing))
        elif was and not now:
            editor.note(editor.say(f"removed_{kind}", name=was.name))
            editor.update(facts=[fact for fact in editor.case.facts if identifier not in (fact.option, fact.subject)])
        elif now and not was:
            editor.note(editor.say(f"added_{kind}", name=now.name))


def _compare_facts(editor: Editor, edited: CaseFile) -> None:
    def standing(case: CaseFile) -> dict[tuple[str, str], list[Fact]]:
        groups = defaultdict(list)
        for fact in case.facts:
            if not fact.superseded:
                groups[fact.option, fact.subject].append(fact)
        return groups

    before, after = standing(editor.case), standing(edited)
    for option, subject in list(before | after):
        old, new = before[option, subject], after[option, subject]
        if [(fact.quantity, fact.met) for fact in old] != [(fact.quantity, fact.met) for fact in new]:
            editor.set_facts([_as_typed(fact, old) for fact in new] or [Fact(option=option, subject=subject)])


def _as_typed(fact: Fact, old: list[Fact]) -> Fact:
    """A changed figure must not borrow the quote and the working of the one that it replaces."""
    if fact in old:
        return fact
    quotes = [citation for citation in fact.citations if not any(citation in each.citations for each in old)]
    working = "" if any(fact.working == each.working for each in old) else fact.working
    return fact.model_copy(update={"citations": quotes, "working": working})
