"""From the form that starts a run to its plan. No field is ever taken as a path."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from decision_arena.api.council import plan_council
from decision_arena.api.debate_setup import Setup as DebateSetup
from decision_arena.api.forum import MOST_ROUNDS, ForumAsk, plan_forum
from decision_arena.api.plan import Ask, Plan, checked_ask, make_plan, plan_meeting
from decision_arena.api.tournament import plan_tournament
from decision_arena.domain.ballots import ROUNDS
from decision_arena.domain.council import Setup as CouncilSetup
from decision_arena.domain.text import fold, one_line
from decision_arena.domain.tournament import part_name, side_name
from decision_arena.errors import UsageError
from decision_arena.formats.forum.personas import shipped
from decision_arena.formats.tournament.rules import load_choices
from decision_arena.models.endpoints import TypedService
from decision_arena.settings import load_settings
from decision_arena.web.fields import Fields
from decision_arena.wording import Lang, Words, language_of, tr, words

FORMATS = ("decision", "council", "debate", "forum", "tournament")
MODES = ("exploratory", "adversarial", "decision")
MODERATORS = ("rational", "sharp", "integrative")
_GROUPS = ("debaters", "judges", "coaches")
_LANGS: dict[str, Lang | None] = {"": None, "zh": "zh", "en": "en"}


def plan_of(kind: str, form: Fields, files: Sequence[Path], personas: Sequence[Path], service: TypedService) -> Plan:
    if not form.text("topic") and not (kind == "decision" and files):
        raise UsageError("web.no_question" if kind == "decision" else "web.no_topic")
    ask = Ask(
        paths=files,
        topic=form.text("topic") or None,
        background=form.text("background"),
        constraints=form.lines("constraints"),
        offline=form.on("offline"),
        lang=_LANGS[form.one_of("lang", list(_LANGS))],
        skip_unreadable=form.on("skip_unreadable"),
        service=service,
    )
    match kind:
        case "decision":
            return _decision(ask, form)
        case "council":
            setup = CouncilSetup(rounds=form.count("rounds", 1, 50, 3), cap=form.count("members", 3, 8, 6))
            return plan_council(ask, setup)
        case "debate":
            return _debate(checked_ask(ask), form)
        case "forum":
            return _forum(ask, form, personas)
    return _tournament(ask, form)


def stage_title(stage: str) -> Words:
    side, _, part = stage.partition("-")

    def title(lang: Lang) -> str:
        named = side_name(lang, "pro" if side == "pro" else "con")
        return tr(lang, "tournament.stage", side=named, part=part_name(lang, part))

    return Words(title("zh"), title("en"))


def _decision(ask: Ask, form: Fields) -> Plan:
    try:
        as_of = date.fromisoformat(form.text("as_of")) if form.text("as_of") else None
    except ValueError:
        raise UsageError("web.bad_date") from None
    rounds = form.count("rounds", 1, 50, load_settings().debate_rounds)
    kind, names = form.text("type") or None, form.lines("name")
    return make_plan(replace(ask, type=kind, rounds=rounds, names=names, as_of=as_of, hold=form.on("hold")))


def _debate(ask: Ask, form: Fields) -> Plan:
    lang = ask.lang or "en"
    setup = DebateSetup(rounds=form.count("rounds", 1, len(ROUNDS), len(ROUNDS)), autonext=not form.on("stepwise"))
    for seat in ("pros", "cons", "host", "judge"):
        setup = setup.added(seat, form.text(seat) or tr(lang, f"web.default_{seat}"))
    for voter in form.lines("voters"):
        setup = setup.added("voter", voter)
    sponsor = one_line(form.text("sponsor")) or tr(lang, "debate.sponsor")
    if fold(sponsor) in map(fold, setup.names):
        raise UsageError("debate.two_roles", name=sponsor, role=words("debate.sponsor"))
    return plan_meeting("debate", ask, setup.rules(sponsor), setup.team(lang))


def _forum(ask: Ask, form: Fields, uploaded: Sequence[Path]) -> Plan:
    bundled = [path for path in shipped(ask.lang or language_of(ask.topic or "")) if path.stem in form.all("persona")]
    forum = ForumAsk(
        personas=[str(path) for path in (*bundled, *uploaded)],
        mode=form.one_of("mode", MODES),
        rounds=form.count("rounds", 1, MOST_ROUNDS, ForumAsk.rounds),
        moderator=form.one_of("moderator", MODERATORS),
        technical=form.on("technical"),
        devil=form.on("devil"),
        analysis=form.on("analysis"),
    )
    return plan_forum(ask, forum)[0]


def _tournament(ask: Ask, form: Fields) -> Plan:
    usual = load_choices(None, {})
    stages = {
        name: {
            "enabled": name in form.all("stage"),
            "minutes": form.number(f"minutes-{name}", 0.1, 30, stage.minutes, stage_title(name)),
        }
        for name, stage in usual.stages.items()
    }
    return plan_tournament(
        replace(ask, rounds=form.count("match_count", 1, 100, usual.matches)),
        judges=form.count("judges", 1, 3, usual.judges),
        preparation_minutes=form.number("preparation_minutes", 0.5, 30, usual.preparation_minutes),
        preparation_turns=form.count("preparation_turns", 1, 100, usual.preparation_turns),
        training_side=form.one_of("training_side", ("", "pro", "con")) or None,
        stop_early=form.on("stop_early"),
        threshold=form.number("threshold", 0, 100, usual.threshold),
        pace=form.number("pace", 1, 60, usual.pace),
        wait=form.on("wait"),
        stages=stages,
        prompts={group: form.text(group + "_prompt") for group in _GROUPS if form.text(group + "_prompt")},
    )
