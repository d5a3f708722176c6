"""A tournament's papers: its report, the summary of all matches, and the training side's preparation pack."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import fmean

from decision_arena.domain.tournament import (
    ON_THE_FLOOR,
    SIDES,
    Kind,
    Marks,
    Match,
    Side,
    Utterance,
    clock_text,
    outcome_text,
    part_name,
    side_name,
    void_parts,
    wins_of,
)
from decision_arena.reports.layout import Block, Line, Paper, Section, Table, bullets, section, table
from decision_arena.reports.meeting import Minutes
from decision_arena.reports.tournament_record import PACK, Season
from decision_arena.reports.view import paragraphs
from decision_arena.wording import listed

LESSONS: tuple[Kind, ...] = ("methods", "weaknesses", "advice", "replies")


def paper(minutes: Minutes) -> Paper:
    return Papers(minutes).report()


class Papers:
    def __init__(self, minutes: Minutes) -> None:
        self.minutes, self.lang, self.season = minutes, minutes.lang, Season(minutes.history)
        self.rules, self.matches = self.season.rules, self.season.matches
        self._blank = minutes.paper("", [], [])

    def say(self, key: str, /, **values: object) -> str:
        return self.minutes.say(f"tournament.{key}", **values)

    def titled(self, kind: str, front: Iterable[Block], *body: Section) -> Paper:
        """With the cautions that every paper carries, since each may be read alone."""
        sections = [*self._blank.body, *(each for each in body if each.blocks)]
        return replace(self._blank, kind=kind, front=[*self._blank.front, *section("", *front).blocks], body=sections)

    def report(self) -> Paper:
        return self.titled(self.say("report"), self._overview(), self._averages(), self._rules())

    def summary(self) -> Paper:
        matches = map(self._match_summary, self.matches)
        return self.titled(self.say("summary"), self._overview(), self._averages(), *matches)

    def pack(self, side: Side) -> Paper:
        """If the coach never wrote it, the last finished match's review and speeches stand in."""
        finals = self.season.said(PACK, "final")
        source = PACK if self.season.said(PACK, "advice") else self.matches[-1].number
        front = [Line(self.say("pack_for", side=side_name(self.lang, side))), *map(Line, self.standing())]
        if source != PACK:
            front.append(Line(self.say("pack_unwritten", number=source), tone="open"))
            finals = self.season.said(source, "speech", "question", side=side)
        lessons = [self.lesson(each) for each in self.season.said(source, *LESSONS, side=side)]
        texts = [self._numbered(m, self.spoken(self.season.said(m.number, *ON_THE_FLOOR))) for m in self.matches]
        speeches = section(self.say("finals"), *self.spoken(finals))
        return self.titled(self.say("pack"), front, *lessons, speeches, section(self.say("full_text"), *texts))

    def standing(self) -> Iterator[str]:
        played, rules = len(self.matches), self.rules
        wins = {str(side): wins_of(side, self.matches) for side in SIDES}
        yield self.say("standing", played=played, planned=rules.matches, ties=wins_of(None, self.matches), **wins)
        if rules.training_side and played:
            side = side_name(self.lang, rules.training_side)
            yield self.say("win_rate", side=side, rate=round(100 * wins[rules.training_side] / played, 1))
        if self.season.is_stopped:
            yield self.say("was_stopped")
        elif played < rules.matches:
            yield self.say("trained", threshold=rules.threshold)
        if not rules.is_even:
            yield self.say("uneven")

    def results(self, files: Iterable[str] | None = None) -> Table:
        names = files or [""] * len(self.matches)
        header = [self.say("match"), *(side_name(self.lang, side) for side in SIDES), self.say("result")]
        rows = [
            [str(match.number), *(f"{match.totals[side]:g}" for side in SIDES), self._winner(match), name]
            for match, name in zip(self.matches, names, strict=True)
        ]
        return table([*header, self.say("file")], rows, [1, 2, 2, 2, 3])

    def scoreboard(self, match: Match) -> list[Block]:
        marks = self.season.marks[match.number]
        judges = [self.say("judge", number=number) for number in range(1, self.rules.judges + 1)]
        header = [self.say("stage_heading"), self.say("time"), *judges, self.say("counted")]
        rows = [self._row(each, void_parts(marks)) for each in marks]
        note = Line(self.say("void_note") if void_parts(marks) else "", tone="quiet")
        board = table(header, rows, [4, 2, *[1.5] * len(judges), 2])
        return [Line(outcome_text(self.lang, match), self.say("result")), board, note]

    def spoken(self, utterances: Iterable[Utterance]) -> list[Section]:
        return [self._utterance(each) for each in utterances]

    def lesson(self, said: Utterance) -> Section:
        items = [bullets(said.text.split("\n"))] if said.kind in LESSONS else paragraphs(said.text)
        return section(said.stage[:1].upper() + said.stage[1:], *items, self._unchecked(said))

    def _overview(self) -> list[Block]:
        return [*map(Line, self.standing()), self.results()]

    def _averages(self) -> Section:
        scores: dict[str, dict[Side, list[float]]] = {stage.part: {"pro": [], "con": []} for stage in self.rules.stages}
        for marks in (each for match in self.matches for each in self.season.marks[match.number]):
            scores[marks.stage.part][marks.stage.side] += marks.scores
        rows = [
            [part_name(self.lang, part), *(f"{fmean(given[side]):.1f}" if given[side] else "—" for side in SIDES)]
            for part, given in scores.items()
            if self.matches
        ]
        header = [self.say("stage_heading"), *(side_name(self.lang, side) for side in SIDES)]
        return section(self.say("averages"), table(header, rows, [2, 1, 1]))

    def _rules(self) -> Section:
        rules = self.rules
        stages = listed(self.lang, [f"{stage.title(self.lang)} {clock_text(stage.seconds)}" for stage in rules.stages])
        values = rules.model_dump() | {"preparation": clock_text(rules.preparation_seconds), "stages": stages}
        keys = ("rule_preparation", "rule_stages", "rule_clock", "rule_score")
        return section(self.say("rules"), bullets(self.say(key, **values) for key in keys))

    def _match_summary(self, match: Match) -> Section:
        closing = self.season.said(match.number, "comment") + self.season.said(match.number, "summary")
        comments = [section(each.speaker, *paragraphs(each.text)) for each in closing]
        return self._numbered(match, [*self.scoreboard(match), *comments])

    def _numbered(self, match: Match, blocks: Iterable[Block]) -> Section:
        return section(self.say("in_match", number=match.number, what=self._winner(match)), *blocks)

    def _winner(self, match: Match) -> str:
        return self.say("winner", side=side_name(self.lang, match.winner)) if match.winner else self.say("tied")

    def _row(self, marks: Marks, void: set[str]) -> list[str]:
        scores = [f"{score:g}" for score in marks.scores] or ["—"] * self.rules.judges
        counted = self.say("void") if marks.stage.part in void else f"{round(sum(marks.scores), 2):g}"
        time = f"{clock_text(marks.seconds)} / {clock_text(marks.stage.seconds)}"
        return [marks.stage.title(self.lang), time, *scores, counted if marks.scores else self.say("skipped")]

    def _utterance(self, said: Utterance) -> Section:
        limit = next((stage.seconds for stage in self.rules.stages if stage.id == said.stage_id), 0)
        time = clock_text(said.seconds) + (f" / {clock_text(limit)}" if said.kind == "final" else "")
        title = " · ".join([said.speaker, said.stage, *([time] if said.seconds else [])])
        cut = Line(self.say("cut_off", text=said.unspoken), tone="quiet") if said.unspoken else None
        return section(title, *paragraphs(said.text), cut, self._unchecked(said))

    def _unchecked(self, said: Utterance) -> Line | None:
        text = self.say("unchecked", figures=listed(self.lang, said.unchecked))
        return Line(text, tone="open") if said.unchecked else None
