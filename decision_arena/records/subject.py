"""The option that is being erased: which material is its own, and what is left of each event without it."""

from decision_arena.core.events import Body, Event
from decision_arena.core.history import History
from decision_arena.domain.brief import Brief
from decision_arena.records.audit import with_names
from decision_arena.records.options import options_of
from decision_arena.records.projection import outcome_of
from decision_arena.records.redaction import Redactor, redact_blocks
from decision_arena.records.traces import Names, Wording, objects_in
from decision_arena.wording import tr


class Subject:
    def __init__(self, history: History, option: Body) -> None:
        self.option = option
        lang, recorded = history.start.lang, [outcome_of(history), history.note("case"), *history.notes("speech/")]
        self._mark = tr(lang, "records.mark")
        people = {person["label"]: person for person in (history.note("identities") or {}).get("people", [])}
        rivals = [other for other in options_of(history) if other["id"] != option["id"]]
        self.names = Names(_spellings(option, people), [name for rival in rivals for name in _spellings(rival, people)])

        documents = history.notes("document/")
        owned = set(with_names(history, option)["files"])
        others = {file for rival in with_names(history, rivals) for file in rival["files"]}
        own = [d for d in documents if d["file"] in owned or (d["file"] not in others and self._is_named(d["file"]))]
        self._own = {document["file"] for document in own}

        typed = Brief.model_validate(history.note("brief")).as_document().model_dump(mode="json")
        shared = [typed, *(document for document in documents if document["file"] not in self._own)]
        cited, cited_for_others = _cited(with_names(history, recorded), option["id"])
        alone = {(c["file"], c["block"]) for c in cited} - {(c["file"], c["block"]) for c in cited_for_others}
        self._blocks = {
            d["file"]: redact_blocks(d["blocks"], self.names, self._mark, {at for f, at in alone if f == d["file"]})
            for d in shared
        }
        changed = {
            (document["file"], position): (old["text"], new["text"])
            for document in shared
            for position, (old, new) in enumerate(zip(document["blocks"], self._blocks[document["file"]], strict=True))
            if old["text"] != new["text"]
        }
        private = [block["text"] for document in own for block in document["blocks"]]
        private += [old for old, _ in changed.values()]
        public = [block["text"] for blocks in self._blocks.values() for block in blocks]
        self._redactor = Redactor(
            option=option,
            stand_in=tr(lang, "records.erased_option", number=option["id"].removeprefix("opt")),
            mark=self._mark,
            names=self.names,
            files=self._own | set(option["files"]),
            wording=Wording(private, [citation["quote"] for citation in cited], public),
            changed_blocks={place: new for place, (_, new) in changed.items()},
        )
        self.own_hashes = [document["sha256"] for document in own]
        self.shared = {kept["file"]: kept["sha256"] for d in shared[1:] if (kept := self._document(d)) != d}
        """The hash of each other file that holds something of the option."""

    def remainder(self, event: Event, body: Body) -> Body | None:
        """The body itself if it holds nothing of the option, and None if nothing of it may be kept."""
        if event.kind == "turn":
            about = self.option["id"] in event.key.split("/") or self._redactor.concerns(body["reply"])
            return body | {"reply": {}} if about else body
        if event.kind == "signature":
            kept: Body = self._redactor.redact(body)
            return body if kept == body else kept | {"public_key": None, "proof": None}
        if event.kind != "note":
            return dict(self._redactor.redact(body))
        value = body["value"]
        if event.key.startswith("document/"):
            return None if value["file"] in self._own else {"value": self._document(value)}
        if event.key == "identities":
            return {"value": value | {"people": [p for p in value["people"] if p["label"] != self.option["name"]]}}
        return {"value": self._redactor.redact(value)}

    def _is_named(self, file: str) -> bool:
        return self.names.own_in(file) and not self.names.rival_in(file)

    def _document(self, document: Body) -> Body:
        described: Body = self._redactor.redact(document | {"blocks": []})
        return described | {"blocks": self._blocks[document["file"]]}


def _spellings(option: Body, people: dict[str, Body]) -> list[str]:
    return [option["name"], option["shown"], *option["aliases"]]


def _cited(recorded: object, option: str) -> tuple[list[Body], list[Body]]:
    """The citations behind this option's facts, and those behind any other option's, or a requirement."""
    own: list[Body] = []
    others: list[Body] = []
    for item in objects_in(recorded):
        if "subject" in item and "met" in item:
            (own if item["option"] == option else others).extend(item["citations"])
        elif "force" in item or "terms" in item:
            others += item["citations"]
    return own, others
