"""What the council, debate, forum and tournament share: the material, what a speaker is shown, and checked remarks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from decision_arena.analysis.echo import echoed
from decision_arena.case.evaluation import evaluate
from decision_arena.case.instructions import withhold_instructions
from decision_arena.case.rules.extract import extract_case
from decision_arena.core.events import End
from decision_arena.core.history import History
from decision_arena.core.run import Run
from decision_arena.core.speaker import Prompt, Reply, Request
from decision_arena.domain.brief import TYPED
from decision_arena.domain.case import CaseFile, Notice
from decision_arena.domain.debate import Claim
from decision_arena.domain.evaluation import Evaluation
from decision_arena.domain.meeting import Remark
from decision_arena.domain.text import estimate_tokens, one_line
from decision_arena.formats.dossier import Dossier, Place, content_hash, places_of
from decision_arena.formats.intake import Intake
from decision_arena.formats.prompting import build_prompt, window_of
from decision_arena.formats.prose import Prose
from decision_arena.formats.replies import PointReply
from decision_arena.settings import Role, Settings, in_language
from decision_arena.wording import tr

_SHARED_PROMPTS = Path(__file__).parent / "prompts"
_QUOTE_LENGTH = 200


class Meeting:
    def __init__(self, run: Run, prompts: Path) -> None:
        intake = Intake.thaw(History(run.journal.events()))
        self.brief, self.setup, self.lang = intake.brief, intake.setup or {}, run.start.lang
        self.settings = Settings.model_validate(run.start.settings)
        documents, notices = withhold_instructions(sorted(intake.documents, key=content_hash), self.lang)
        self.dossier = Dossier([self.brief.as_document(), *documents])
        self._prompts = [prompts, _SHARED_PROMPTS]
        self._room = window_of(self.settings)
        self.excerpt = self.dossier.best(self._cited_first(), self._room // 2)
        self.prose = Prose(CaseFile(lang=self.lang), (line.text.partition(" ")[2] for line in self.dossier.lines))
        if run.start.engine == "offline":
            # Offline speakers repeat code's own arithmetic.
            found = self.evaluation
            self.prose.know(" ".join(f"{cell.shown} {cell.working}" for cell in found.cells))
            self.prose.know(" ".join([*(flip.text for flip in found.flips), *(each.text for each in found.unknowns)]))
        run.seed = run.note("seed", int, lambda: self.dossier.seed)
        run.note("notices", list[Notice], lambda: [*notices, *self._cut_notices(run)])

    @cached_property
    def case(self) -> CaseFile:
        """As the rules read the material. Offline speakers argue from it; a model is shown the material itself."""
        return extract_case(self.brief, self.dossier.documents[1:], self.lang)

    @cached_property
    def evaluation(self) -> Evaluation:
        return evaluate(self.case)

    def prompt(self, run: Run, task: str, role: Role, *, most: int | None = None, **context: Any) -> Prompt:
        """`most` is how many of the latest remarks to show, in place of `history_limit`, as far as they fit."""
        heard = run.transcript.heard_by(role.name)
        shared = {
            "meeting": self,
            "brief": self.brief,
            "documents": self.excerpt.text,
            "role": role.title(self.lang),
            "duty": in_language(role.system_prompt, self.lang),
            "remarks": [entry.content for entry in heard],
        }
        files = [file for file in self.excerpt.files if file != TYPED]

        def showing(views: list[str]) -> Prompt:
            values = shared | context | {"remark_views": views, "omitted": len(heard) - len(views)}
            saw = [entry.key for entry in heard[len(heard) - len(views) :]]
            return build_prompt(self._prompts, self.lang, task, values, saw=saw, files=files)

        bare, views = showing([]), list[str]()
        room = self._room - estimate_tokens(bare.system + bare.user)
        for entry in reversed(heard[-(most or self.settings.history_limit) :]):
            view = self._view(entry.content)
            if (room := room - estimate_tokens(view)) < 0:
                break
            views.insert(0, view)
        return showing(views)

    def record(
        self,
        run: Run,
        role: Role,
        stage: str,
        text: str,
        points: Sequence[PointReply] = (),
        *,
        audience: list[str] | None = None,
        number: int | None = None,
    ) -> Remark:
        """Puts a remark on the record and in the transcript. Inside a branch, give a `number` that no sibling uses."""
        entries = run.transcript.entries
        place = number or (entries[-1].content.number + 1 if entries else 1)

        def checked() -> Remark:
            return Remark(
                number=place,
                seat=role.name,
                speaker=role.title(self.lang),
                stage=stage,
                text=self.prose.readable(text),
                claims=self._claims(place, points, self._recent_claims(run, role)),
                audience=audience,
            )

        remark = run.note(f"remark/{place}", Remark, checked)
        run.transcript.add(f"remark/{place}", remark, audience)
        return remark

    def end(self, *, voice_lost: bool = False) -> End:
        return End(status="degraded" if voice_lost or self.brief.unread else "complete")

    def _recent_claims(self, run: Run, role: Role) -> list[Claim]:
        """Bounded, so that checking for echoes does not grow with the length of a meeting."""
        heard = run.transcript.heard_by(role.name)[-self.settings.history_limit :]
        return [claim for entry in heard for claim in entry.content.claims]

    def _claims(self, number: int, points: Sequence[PointReply], earlier: list[Claim]) -> list[Claim]:
        claims: list[Claim] = []
        for at, point in enumerate(points, 1):
            citations, lost = self.dossier.locate(point.quotes)
            claim = Claim(
                id=f"c{number}.{at}",
                stance=point.stance,
                text=self.prose.readable(point.text),
                citations=citations,
                answers=point.answers or None,
                unlocated=lost,
                unchecked=self.prose.unchecked(point.text),
            )
            echoes = echoed(claim, [*earlier, *claims], self.settings.echo_threshold)
            claims.append(claim.model_copy(update={"echoes": echoes}))
        return claims

    def _view(self, remark: Remark) -> str:
        lines = [f"## {remark.number}. {remark.speaker} ({remark.stage})", f"> {remark.text}"]
        for claim in remark.claims:
            tags = [claim.stance, claim.answers and f"answers {claim.answers}"]
            tags += [claim.echoes and f"repeats {claim.echoes}", "QUOTE NOT FOUND" if claim.unlocated else None]
            quotes = " ".join(f"[{self.dossier.address(c)}] “{c.quote[:_QUOTE_LENGTH]}”" for c in claim.citations)
            lines.append(f"{claim.id} ({', '.join(filter(None, tags))}) {claim.text} {quotes}")
        return "\n".join(map(one_line, lines))

    def _cited_first(self) -> Iterator[Place]:
        """When the material does not all fit: the request, what the rules cite, then each file from its start."""
        places = [line.place for line in self.dossier.lines]
        yield from (place for place in places if place[0] == TYPED)
        yield from places_of(c for requirement in self.case.requirements for c in requirement.citations)
        yield from places_of(c for fact in self.case.facts for c in fact.citations)
        yield from sorted(places, key=lambda place: place[1])

    def _cut_notices(self, run: Run) -> list[Notice]:
        seen = sum(line.tokens for line in self.dossier.lines if line.place in self.excerpt.places)
        share = seen * 100 // sum(line.tokens for line in self.dossier.lines)
        text = tr(self.lang, "meeting.saw_part", share=share)
        return [Notice(kind="coverage", text=text)] if share < 100 and run.start.engine == "model" else []


def remarks_of(run: Run) -> list[Remark]:
    """Every remark so far, private ones too: for the protocol's own counting, never for a prompt."""
    return [entry.content for entry in run.transcript.entries]


class RuleSpeaker:
    """Plays a meeting offline: each task's reply is a function of its request."""

    def __init__(self, turns: Mapping[str, Callable[[Request], BaseModel]]) -> None:
        self._turns = turns

    def host(self, role: Role) -> None:
        return None

    async def reply(self, request: Request) -> Reply:
        return Reply(self._turns[request.prompt.task](request))
