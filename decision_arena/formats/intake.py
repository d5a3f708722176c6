"""The inputs of a review: frozen in the journal at the start, and read back from it by every process that drives it."""

from collections.abc import Sequence
from dataclasses import dataclass

from decision_arena.case.identities import Identities
from decision_arena.core.events import Body
from decision_arena.core.history import History
from decision_arena.core.journal import JournalStore
from decision_arena.documents.locate import Sources
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import CaseFile, Notice
from decision_arena.domain.document import Citation, Document
from decision_arena.errors import UsageError
from decision_arena.wording import listed, tr

_CARRIED_OVER = ("correction", "disagreement", "missed")


@dataclass(frozen=True)
class Intake:
    brief: Brief
    documents: list[Document]
    identities: Identities | None = None
    """Set when the options are people."""
    corrected: CaseFile | None = None
    """A case file that a person has corrected, which takes the place of extraction."""
    setup: Body | None = None
    """A meeting's own choices, such as its roster and rounds."""

    def freeze(self, journal: JournalStore) -> None:
        notes: dict[str, object] = {f"document/{n}": d.model_dump(mode="json") for n, d in enumerate(self.documents, 1)}
        if self.identities is not None:
            notes["identities"] = self.identities.model_dump(mode="json")
        if self.corrected is not None:
            notes["corrections"] = (self.identities or Identities()).hide(self.corrected.model_dump(mode="json"))
        if self.setup is not None:
            notes["setup"] = self.setup
        # The brief goes last, and so marks the intake as whole.
        for key, value in (notes | {"brief": self.brief.model_dump(mode="json")}).items():
            journal.append(key, "note", {"value": value})

    @classmethod
    def thaw(cls, history: History) -> "Intake":
        """As the review sees it: people under their labels."""
        if history.note("brief") is None:
            raise UsageError("decision.never_started", run=history.start.run_id)
        documents = [Document.model_validate(value) for value in history.notes("document/")]
        corrected = history.note("corrections") and CaseFile.model_validate(history.note("corrections"))
        if history.note("identities") is None:
            return cls(Brief.model_validate(history.note("brief")), documents, None, corrected, history.note("setup"))
        identities = Identities.model_validate(history.note("identities"))
        brief = Brief.model_validate(identities.hide(history.note("brief")))
        return cls(brief, identities.hide_documents(documents), identities, corrected)


def relocated(case: CaseFile, documents: Sequence[Document]) -> CaseFile:
    """A corrected case file against today's documents. A quote that is no longer there supports nothing."""
    sources, lost = Sources(documents), []

    def checked(value: object) -> object:
        if isinstance(value, dict):
            return {
                key: located(item) if key in ("citations", "replaces") else checked(item) for key, item in value.items()
            }
        return [checked(item) for item in value] if isinstance(value, list) else value

    def located(citations: list[object]) -> list[Citation]:
        found = []
        for old in map(Citation.model_validate, citations):
            places = (
                sources.locate(old.quote, file, old.block)
                for file in ([old.file] if old.file in sources.documents else sources.documents)
            )
            if new := next(filter(None, places), None):
                found.append(new)
            else:
                lost.append(old.file)
        return found

    mentioned = case.model_dump_json()
    notices = [notice for notice in case.notices if notice.kind in _CARRIED_OVER]
    options = [o.model_copy(update={"files": [f for f in o.files if f in sources.documents]}) for o in case.options]
    case = CaseFile.model_validate(
        checked(case.model_copy(update={"notices": notices, "options": options}).model_dump())
    )
    assumed = case.award is not None and case.award.assumed
    facts = [
        fact
        for fact in case.facts
        if fact.citations or fact.source == "person" or (assumed and fact.subject.startswith("val"))
    ]
    unused = [document.file for document in documents[1:] if document.file not in mentioned]
    warnings = [("decision.quotes_gone", sorted(set(lost))), ("decision.files_unused", unused)]
    notices = [
        Notice(kind="files", text=tr(case.lang, key, files=listed(case.lang, files)))
        for key, files in warnings
        if files
    ]
    return case.model_copy(update={"facts": facts, "notices": [*case.notices, *notices]})
