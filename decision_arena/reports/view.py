"""A record with its ids turned into names and its fixed values into words."""

from collections.abc import Iterable

from decision_arena.domain.case import Point
from decision_arena.domain.debate import Claim, Speech
from decision_arena.domain.evaluation import Standing
from decision_arena.reports.layout import Line, Tone
from decision_arena.reports.record import DecisionRecord, Record
from decision_arena.wording import listed, tr

_TYPES = {
    "技术选型": "tech",
    "采购决策": "procurement",
    "招聘决策": "hiring",
    "风险审批": "risk",
    "通用决策": "general",
}
TONES: dict[str, Tone] = {
    **dict.fromkeys(["met", "eligible", "adopt"], "good"),
    **dict.fromkeys(["not_met", "disqualified", "reject"], "bad"),
    **dict.fromkeys(["unknown", "undetermined", "defer"], "open"),
}


class RunView:
    """What the report of any format can say."""

    def __init__(self, record: Record) -> None:
        self.record, self.brief, self.lang = record, record.brief, record.start.lang
        self.offline = record.start.engine == "offline"
        self.about_people = False
        self.names: dict[str, str] = {}

    def say(self, key: str, /, **values: object) -> str:
        return tr(self.lang, f"report.{key}", **values)

    def heads(self, *keys: str) -> list[str]:
        return [self.say(f"head_{key}") for key in keys]

    def listed(self, items: Iterable[str]) -> str:
        return listed(self.lang, list(items))

    def first_few(self, items: list[str], most: int = 5) -> str:
        shown = self.listed(items[:most])
        return shown if len(items) <= most else self.say("and_others", names=shown, count=len(items))

    def sentences(self, *texts: str) -> str:
        return ("" if self.lang == "zh" else " ").join(filter(None, texts))

    def name(self, identifier: str | None) -> str:
        return self.names.get(identifier or "", "")

    def position(self, verdict: str | None, option: str | None) -> str:
        return self.say(f"verdict_{verdict}") if verdict else ""

    def may_be_pictured(self, file: str) -> bool:
        return True


class View(RunView):
    record: DecisionRecord

    def __init__(self, record: DecisionRecord) -> None:
        super().__init__(record)
        self.case, self.evaluation, self.ruling = record.outcome.case, record.outcome.evaluation, record.outcome.ruling
        self.type = _TYPES.get(self.brief.type)
        self.about_people = record.anonymised or self.type == "hiring"
        self.names = {each.id: each.name for each in self.case.options}
        self.names |= {each.id: each.name for each in self.case.requirements}
        self.names |= {each.id: each.name for each in self.case.measures}
        self.blocks = {document.file: document.blocks for document in record.documents}
        self.cells = {(cell.option, cell.requirement): cell for cell in self.evaluation.cells}
        self.claims = {claim.id: (speech, claim) for speech in record.speeches for claim in speech.claims}
        self.chosen = next((option.id for option in self.case.options if option.name == self.ruling.choice), None)

    def is_erased(self, text: str) -> bool:
        return bool(self.record.erasures) and text == tr(self.lang, "records.mark")

    def may_be_pictured(self, file: str) -> bool:
        """A picture is of the original, which still shows whatever was masked or erased."""
        return not self.about_people and (not self.record.erasures or any(file in o.files for o in self.case.options))

    @property
    def type_name(self) -> str:
        return self.say(f"type_{self.type}") if self.type else self.brief.type

    @property
    def party(self) -> str:
        """What the options are called, as a key of `heads`."""
        if self.record.anonymised:
            return "candidate"
        return "supplier" if self.type == "procurement" and self.case.has_documents else "option"

    def position(self, verdict: str | None, option: str | None) -> str:
        """`option` is a name."""
        if verdict == "adopt" and option and len(self.case.options) > 1:
            return self.say("appoint_named" if self.record.anonymised else "adopt_named", option=option)
        return super().position(verdict, option)

    def status(self, standing: Standing) -> Line:
        return Line(self.say(f"status_{standing.status}"), tone=TONES[standing.status])

    def stage(self, speech: Speech) -> str:
        return self.say("stage_round", round=speech.round) if speech.round else self.say(f"stage_{speech.stage}")

    def point(self, claim: str) -> str:
        return self.say("point", number=claim.removeprefix("c"))

    def doubts_on(self, claim: Claim) -> list[Line]:
        """What code found wanting in a point, and any bias that it flags."""
        texts = [self.say("quote_unlocated", quote=quote) for quote in claim.unlocated]
        if claim.unchecked:
            texts.append(self.say("figures_unchecked", figures=self.listed(claim.unchecked)))
        if claim.bias:
            texts.append(self.say("bias_seen", bias=tr(self.lang, f"bias.{claim.bias}")))
        return [Line(text, tone="open") for text in texts]


def cited(point: Point, label: str = "") -> Line:
    return Line(point.text, label, point.citations)


def paragraphs(text: str) -> list[Line]:
    return [Line(part) for part in text.split("\n")]


def moment(stamp: str) -> str:
    """From ISO 8601 in UTC. A local time would make the rendering depend on the machine."""
    return f"{stamp[:10]} {stamp[11:16]} UTC"
