"""The forum's analysis, with the origin of every figure that it rests on."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from decision_arena.domain.forum import Agenda, Analysis, Move, Round, Setup, Side
from decision_arena.reports.layout import Block, Line, Section, bullets, section, table
from decision_arena.reports.meeting import Minutes
from decision_arena.wording import listed

_STAKES = ("discount", "outside", "win", "compromise", "concede", "deadlock")
_MOVES: tuple[Move, ...] = ("hold", "grant", "switch")


def analysis_section(minutes: Minutes, setup: Setup, agenda: Agenda, rounds: Sequence[Round]) -> Section:
    view = _View(minutes, agenda)
    return section(
        view.say("analysis"),
        Line(view.say("analysis_note"), tone="quiet"),
        section(view.say("beliefs"), *view.beliefs()),
        section(view.say("stakes"), *view.stakes()),
        section(view.say("strategy"), *view.strategy()),
        section(view.say("split"), *view.split()),
        section(view.say("biases"), *view.biases(rounds)),
        section(view.say("framing"), *view.framing(setup.audience)),
    )


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _belief(chance: float) -> str:
    """Never rounded to a certainty. Only a change of position rules a type out."""
    return "> 99%" if chance > 0.99 else "< 1%" if 0 < chance < 0.01 else _percent(chance)


class _View:
    def __init__(self, minutes: Minutes, agenda: Agenda) -> None:
        self.minutes, self.agenda = minutes, agenda
        self.analysis = Analysis.model_validate(minutes.history.note("analysis"))

    def say(self, key: str, /, **values: object) -> str:
        return self.minutes.say(f"forum_report.{key}", **values)

    def beliefs(self) -> Iterator[Block]:
        header = [self.say("speaker"), *(self.say(f"move_{move}") for move in _MOVES), self.say("firm")]
        rows = [
            [each.speaker, *(str(each.moves.count(move)) for move in _MOVES), _belief(each.firm)]
            for each in self.analysis.beliefs
        ]
        yield table(header, rows, [3, 2, 2, 2, 3])
        assumed = {k: " / ".join(_percent(each[m]) for m in _MOVES) for k, each in self.analysis.likelihoods.items()}
        yield Line(self.say("beliefs_note", **assumed), tone="quiet")

    def stakes(self) -> Iterator[Block]:
        if not self.analysis.sides:
            return
        rows, grounds = [], []
        for name in (name for side in self.analysis.sides for name in side.speakers):
            figures = self.analysis.stakes[name]
            for origin in dict.fromkeys(figures[key].origin for key in _STAKES):
                cells = [f"{figures[key].value:.15g}" if figures[key].origin == origin else "" for key in _STAKES]
                rows.append([name, *cells, self.say(f"origin_{origin}")])
                grounds += [Line(self.analysis.grounds[name], name)] if origin == "model" else []
        header = [self.say("speaker"), *(self.say(f"stake_{key}") for key in _STAKES), self.say("origin")]
        yield table(header, rows, [3, 2, 2, 2, 2, 2, 2, 3])
        yield bullets(line for line in grounds if line.text)
        yield Line(self.say("stakes_note"), tone="quiet")

    def strategy(self) -> Iterator[Block]:
        if not self.analysis.sides:
            yield Line(self.say("no_sides"))
            return
        if self.minutes.history.note("result")["method"] == "concession":
            yield Line(self.say("in_hindsight"))
        yield bullets(Line(self._advice(side), self._name(side)) for side in self.analysis.sides)
        first, second = (side.position for side in self.analysis.sides)
        found = [
            self.say("equilibrium", first=self._plays(first, p), second=self._plays(second, q))
            for p, q in self.analysis.equilibria
        ]
        yield Line(self.say("equilibria"), below=[Line(each) for each in found])
        yield Line(self.say("strategy_note"), tone="quiet")

    def split(self) -> Iterator[Block]:
        sides = self.analysis.sides
        if sides and sides[0].fair_share is None:
            yield Line(self.say("no_deal"))
        elif sides:
            header = [self.say(key) for key in ("side", "fair_share", "share_first", "share_second")]
            rows = [
                [
                    self._name(s),
                    *(f"{Decimal(str(share)):.1%}" for share in (s.fair_share, s.share_first, s.share_second)),
                ]
                for s in sides
            ]
            yield table(header, rows, [4, 2, 2, 2])
            yield Line(self.say("split_note"), tone="quiet")
        if power := [f"{name} {_percent(share)}" for name, share in self.analysis.power.items()]:
            yield Line(self.say("power", shares=listed(self.minutes.lang, power)))

    def biases(self, rounds: Sequence[Round]) -> Iterator[Block]:
        lines = [
            Line(
                flag.reason,
                self.say("flag", bias=self.minutes.say(f"bias.{flag.bias}"), speaker=flag.citation.file),
                below=[Line(self.say("passage", quote=flag.citation.quote, number=flag.citation.locator))],
            )
            for held in rounds
            for flag in held.biases
        ]
        yield bullets(lines) if lines else Line(self.say("no_biases"))
        yield Line(self.say(f"biases_{self.minutes.start.engine}"), tone="quiet")

    def framing(self, audience: str) -> Iterator[Block]:
        yield Line(audience, self.say("audience"))
        yield bullets(
            Line(
                self.say(f"frame_{each.frame}"),
                each.speaker,
                below=[
                    Line(each.wording, self.say("wording")),
                    *([Line(each.how, self.say(f"nudge_{each.nudge}"))] if each.nudge and each.how else []),
                ],
            )
            for each in self.analysis.framings
        )
        yield Line(self.say("framing_note", factor=self.analysis.loss_aversion), tone="quiet")

    def _advice(self, side: Side) -> str:
        worths = {"hold": f"{side.hold:,.2f}", "concede": f"{side.concede:,.2f}"}
        turn = self.say("no_turn") if side.turning_point is None else self.say("turn", at=_percent(side.turning_point))
        firm = _belief(side.rival_firm)
        return self.say("advice", advice=self.say(f"should_{side.advice}"), firm=firm, turn=turn, **worths)

    def _plays(self, position: str, holds: float) -> str:
        key = {1.0: "plays_hold", 0.0: "plays_concede"}.get(holds, "plays_mixed")
        return self.say(key, position=position, share=_percent(holds))

    def _name(self, side: Side) -> str:
        return self.say("side_of", position=side.position, names=listed(self.minutes.lang, side.speakers))
