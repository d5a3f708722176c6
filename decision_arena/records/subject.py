"""The option that is being erased: which material is its own, and what is left of each event without it."""

from decision_arena.case.hiring.matcher import Context, Matcher
from decision_arena.core.events import Body, Event
from decision_arena.core.history import History
from decision_arena.domain.brief import Brief
from decision_arena.records.audit import with_names
from decision_arena.records.options import options_of
from decision_arena.records.projection import bodies_of, outcome_of, people_of
from decision_arena.records.redaction import Redactor, redact_blocks
from decision_arena.records.traces import Names, Wording, objects_in, strings_in
from decision_arena.wording import tr


class Subject:
    def __init__(self, history: History, option: Body) -> None:
        lang, is_person = history.start.lang, option["name"] in people_of(history)
        self.option = option
        self._mark = tr(lang, "records.mark")
        self._stand_in = tr(
            lang, "records.erased_person" if is_person else "records.erased_option", number=option["id"][3:]
        )
        rivals = [other for other in options_of(history) if other["id"] != option["id"]]
        self.names = _names(history, option, rivals)

        documents = history.notes("document/")
        owned = with_names(history, option["files"])
        taken = with_names(history, [file for rival in rivals for file in rival["files"]])
        own = [d for d in documents if d["file"] in owned or (d["file"] not in taken and self._is_named(d["file"]))]
        self._own = {document["file"] for document in own}
        self.own_hashes = [document["sha256"] for document in own]

        typed = Brief.model_validate(history.note("brief")).as_document().model_dump(mode="json")
        shared = [typed, *(document for document in documents if document["file"] not in self._own)]
        quotes, amounts, cited_alone = _evidence(history, option["id"])
        self._blocks = {
            d["file"]: redact_blocks(d["blocks"], self.names, self._mark, cited_alone.get(d["file"], set()))
            for d in shared
        }
        changes = [
            ((document["file"], position), old["text"], new["text"])
            for document in shared
            for position, (old, new) in enumerate(zip(document["blocks"], self._blocks[document["file"]], strict=True))
            if old["text"] != new["text"]
        ]
        private = [block["text"] for document in own for block in document["blocks"]] + [old for _, old, _ in changes]
        private += amounts
        self._public = [block["text"] for blocks in self._blocks.values() for block in blocks]
        self._redactor = Redactor(
            option=option,
            # A person keeps their label, which `identities` now resolves to the stand-in.
            stand_ins={option["shown"]: self._stand_in} | ({option["name"]: option["name"]} if is_person else {}),
            mark=self._mark,
            names=self.names,
            files=self._own | set(option["files"]),
            claims={c["id"] for s in history.notes("speech/") for c in s["claims"] if c["option"] == option["id"]},
            wording=Wording(private, quotes, self._public),
            changed_blocks={place: new for place, _, new in changes},
        )
        self.shared = {kept["file"]: kept["sha256"] for d in shared[1:] if (kept := self._document(d)) != d}
        """The hash of each other file that holds something of the option."""

    def remainder(self, event: Event, body: Body) -> Body | None:
        """The body as it is if it holds nothing of the option, and None if nothing of it may be kept."""
        if event.kind == "turn":
            about = self.option["id"] in event.key.split("/") or self._redactor.concerns(body["reply"])
            return body | {"reply": {}} if about else body
        if event.kind != "note":
            kept: Body = self._redactor.redact(body)
            return kept | {"public_key": None, "proof": None} if event.kind == "signature" and kept != body else kept
        value = body["value"]
        if event.key.startswith("document/"):
            return None if value["file"] in self._own else {"value": self._document(value)}
        if event.key == "identities":
            return {"value": value | {"people": list(map(self._person, value["people"]))}}
        return {"value": self._redactor.redact(value)}

    def _is_named(self, file: str) -> bool:
        return self.names.own_in(file) and not self.names.rival_in(file)

    def _document(self, document: Body) -> Body:
        described: Body = self._redactor.redact(document | {"blocks": []})
        return described | {"blocks": self._blocks[document["file"]]}

    def _person(self, person: Body) -> Body:
        """A referee or relative who is named nowhere else goes with the candidate."""
        if person["label"] == self.option["name"]:
            return person | {"name": self._stand_in, "aliases": [], "files": []}
        if person["candidate"] or any(map(Names(person["aliases"], []).own_in, self._public)):
            return person | {"files": self._redactor.redact(person["files"], "files")}
        return person | {"name": self._mark, "aliases": [], "files": []}


def _names(history: History, option: Body, rivals: list[Body]) -> Names:
    """For people, also each short form that the record uses, such as a surname or 小林."""
    options = [option, *rivals]
    spellings = [{each["name"], each["shown"], *each["aliases"]} for each in options]
    if option["name"] in people_of(history):
        matcher = Matcher([each["aliases"] for each in options])
        written = [history.note("brief"), history.notes("document/"), bodies_of(history, "signature")]
        for text in set(strings_in(written)):
            for found in matcher.find(text, Context()):
                if found.person is not None:
                    spellings[found.person].add(text[found.start : found.end])
    return Names(list(spellings[0]), [name for each in spellings[1:] for name in each])


def _evidence(history: History, option: str) -> tuple[list[str], list[str], dict[str, set[int]]]:
    """The quotes and amounts of this option's facts and, by file, the blocks that are cited for nothing else."""
    own: list[Body] = []
    amounts: list[str] = []
    others: set[tuple[str, int]] = set()
    for item in objects_in(with_names(history, [outcome_of(history), history.note("case")])):
        is_fact = "subject" in item and "met" in item
        if is_fact and item["option"] == option:
            own += item["citations"]
            amounts += [item["quantity"]["value"]] if item["quantity"] else []
        elif is_fact or "force" in item or "terms" in item:
            others |= {(citation["file"], citation["block"]) for citation in item["citations"]}
    alone: dict[str, set[int]] = {}
    for file, position in {(citation["file"], citation["block"]) for citation in own} - others:
        alone.setdefault(file, set()).add(position)
    return [citation["quote"] for citation in own], amounts, alone
