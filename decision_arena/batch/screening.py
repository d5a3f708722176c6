"""`screen`: the job's requirements once, each CV alone, and then the six-stage review of the shortlist."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from decision_arena.api.plan import Ask, checked_ask
from decision_arena.batch.ranking import Ranking, candidate_in, write_ranking
from decision_arena.batch.submission import Batch, Ended, Onlooker, Setup, opened
from decision_arena.batch.tasks import Failure, Kind, Spec, Task, files_under, hash_of
from decision_arena.core.history import History
from decision_arena.documents.reading import read_paths
from decision_arena.domain.case import CaseFile
from decision_arena.errors import ArenaError, ExitCode, InputError, UsageError, speaking
from decision_arena.formats.decision.screening import FRAMED
from decision_arena.records.files import check_file, digest
from decision_arena.records.home import home
from decision_arena.records.summary import Summary, summarise
from decision_arena.reports.screening import assessment_in
from decision_arena.wording import Lang, language_of, tr

WORKBOOK, SHORTLIST = "ranking.xlsx", "shortlist"


@dataclass(frozen=True)
class Screened:
    ranking: Ranking
    cautions: list[str]
    review: Summary | Failure | None
    """None when nobody is on the shortlist."""


class Screening:
    """Bad input is refused on construction, before anything is stored or paid for."""

    def __init__(
        self, job: Path, cvs: Path, setup: Setup, lang: Lang | None, constraints: Sequence[str], as_of: date | None
    ) -> None:
        with speaking(lang):
            if os.path.isdir(job):  # noqa: PTH112 (`Path` raises on a long name)
                raise UsageError("screen.job_is_folder", path=job)
            blocks = read_paths([job]).documents[0].blocks
        self.lang = lang or language_of(" ".join(block.text for block in blocks[:200]))
        self._setup = setup
        with speaking(self.lang):
            ask = checked_ask(Ask(topic=tr(self.lang, "screen.topic"), constraints=constraints))
            if cvs.resolve() == setup.folder.resolve():
                raise UsageError("screen.output_is_input", folder=cvs)
            check_file(setup.folder / WORKBOOK)
            (self._title, _), *found = files_under([job, cvs]).items()
            self._cvs = _without_outputs(found, cvs, setup.folder)
            if not self._cvs:
                raise InputError("read.empty_folder", path=cvs)
            self._job = Task(
                "",
                Spec(
                    kind="job",
                    offline=setup.is_offline(),
                    files=[(self._title, key := hash_of(job))],
                    topic=ask.topic,
                    type="招聘决策",
                    constraints=list(ask.constraints),
                    lang=self.lang,
                    as_of=as_of,
                ),
                setup.folder / "requirements",
                {key: job},
            )
        self._hashes: dict[str, str] = {}

    def run(self, top: int, onlooker: Onlooker) -> Screened:
        with speaking(self.lang), opened(self._setup, self._title, onlooker) as batch:
            job = self._requirements(batch)
            ranking = self._assess(batch, job)
            ranking.settle(top, self.lang)
            reviews = self._review(batch, ranking)
            cautions = self._cautions(ranking, job)
            # While the review goes on, and whatever becomes of it.
            write_ranking(self._setup.folder / WORKBOOK, self._title, ranking, job, cautions)
            ended = [r if isinstance(r, Failure) else summarise(r.start.run_id, r) for _, r in reviews]
        return Screened(ranking, cautions, ended[0] if ended else None)

    def _requirements(self, batch: Batch) -> CaseFile:
        [(_, history)] = batch.submit("job", [self._job])
        if isinstance(history, Failure):
            error = ArenaError(history.reason)
            error.exit_code = ExitCode(history.exit_code)
            raise error
        case = assessment_in(history).case
        if not any(each.force in ("gate", "preferred") for each in case.requirements):
            raise UsageError("screen.no_requirements", file=self._title)
        given = json.dumps(history.note(FRAMED)).encode()
        # Experience is counted to one day for everyone, however long the screening takes.
        shared = {"given": digest(given), "as_of": date.fromisoformat(history.note("brief")["as_of"])}
        contents = self._job.contents | {digest(given): given}
        self._job = Task("", self._job.spec.model_copy(update=shared), self._job.prefix, contents)
        return case

    def _assess(self, batch: Batch, job: CaseFile) -> Ranking:
        ranking, tasks = Ranking(), []
        first = {self._job.spec.files[0][1]: self._title}
        for name, path in self._cvs.items():
            try:
                key = self._hashes[name] = hash_of(path)
            except InputError as error:
                ranking.unread[name] = error.words.to(self.lang)
                continue
            if first.setdefault(key, name) != name:
                ranking.duplicates[name] = first[key]
            else:
                # Named by a hash, since a file's name often holds a person's.
                tasks.append(self._task("candidate", name, [name], f"candidates/{digest(name.encode())[:16]}"))
        for task, ended in batch.submit("candidate", tasks):
            if isinstance(ended, History):
                ranking.candidates.append(candidate_in(ended, task.label, f"candidates/{task.prefix.name}.md", job))
            else:
                ranking.unread[task.label] = ended.reason.to(self.lang)
        # A copy of a file that could not be read is no more assessed than that file.
        for name in [name for name, original in ranking.duplicates.items() if original in ranking.unread]:
            ranking.unread[name] = ranking.unread[ranking.duplicates.pop(name)]
        return ranking

    def _review(self, batch: Batch, ranking: Ranking) -> Iterator[Ended]:
        files = sorted(each.file for each in ranking.shortlist)
        if not files:
            return iter(())
        task = self._task("shortlist", "", files, SHORTLIST)
        # The signer must see that the field was wider. The topic only grows, so that a quote of it still holds.
        key = "screen.topic_tied" if ranking.left_out else "screen.topic_shortlist"
        topic = tr(self.lang, key, topic=task.spec.topic, count=len(files))
        return batch.submit("shortlist", [replace(task, spec=task.spec.model_copy(update={"topic": topic}))])

    def _task(self, kind: Kind, label: str, cvs: list[str], prefix: str) -> Task:
        job, files = self._job, [(name, self._hashes[name]) for name in cvs]
        spec = job.spec.model_copy(update={"kind": kind, "files": [*job.spec.files, *files]})
        contents = job.contents | {key: self._cvs[name] for name, key in files}
        return Task(label, spec, self._setup.folder / prefix, contents)

    def _cautions(self, ranking: Ranking, job: CaseFile) -> list[str]:
        applies = {
            "offline": self._job.spec.offline,
            "assumed": job.award is not None and job.award.assumed,
            "warnings": bool(job.doubts or job.notices),
            "tied": ranking.left_out > 0,
        }
        return [tr(self.lang, f"screen.caution_{key}", count=ranking.left_out) for key in applies if applies[key]]


def _without_outputs(files: list[tuple[str, Path]], cvs: Path, folder: Path) -> dict[str, Path]:
    """What an earlier screening wrote below the CVs' folder is not a CV."""
    ours = [place.resolve() for place in (folder, home()) if cvs.resolve() in place.resolve().parents]
    return {name: path for name, path in files if not any(path.resolve().is_relative_to(place) for place in ours)}
