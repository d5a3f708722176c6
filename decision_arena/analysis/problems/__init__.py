"""What `analyze` takes and gives. Each kind checks its JSON input, and calls the mathematics."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from decision_arena.analysis.problems import behaviour, cooperation, games
from decision_arena.analysis.problems.inputs import Problem, parsed
from decision_arena.errors import UsageError
from decision_arena.wording import Lang, Words

KINDS: dict[str, type[Problem]] = {
    "nash": games.Nash,
    "dominance": games.Dominance,
    "fictitious-play": games.FictitiousPlay,
    "tree": games.Tree,
    "beliefs": games.Beliefs,
    "signalling": games.Signalling,
    "persuasion": games.Persuasion,
    "repeated": cooperation.Repeated,
    "bargaining": cooperation.Bargaining,
    "shapley": cooperation.Coalitions,
    "prospect": behaviour.Prospect,
    "fourfold": behaviour.Fourfold,
    "framing": behaviour.Framing,
    "satisficing": behaviour.Satisficing,
    "anchoring": behaviour.Anchoring,
    "availability": behaviour.Availability,
    "representativeness": behaviour.Representativeness,
    "fast-slow": behaviour.FastSlow,
    "attention": behaviour.Attention,
    "nudges": behaviour.Nudges,
}


def kind_named(name: str) -> type[Problem]:
    kind = KINDS.get(name.strip().casefold().replace("_", "-").replace("signaling", "signalling"))
    if kind is None:
        raise UsageError("analysis.unknown_kind", kind=name, known=", ".join(KINDS))
    return kind


def analyze(kind: type[Problem], content: Mapping[str, Any], lang: Lang = "en") -> dict[str, Any]:
    """Numbers are floats. Where the kind is exact, `exact` repeats the answer with fractions such as "30/47"."""
    answer = parsed(kind, content).solve()
    plain: dict[str, Any] = _plain(answer, lang, float)
    if not kind.exact:
        return plain
    exact = _plain(answer, lang, str)
    return plain | {"exact": {key: value for key, value in exact.items() if value != plain[key]}}


def _plain(value: Any, lang: Lang, number: type[float | str]) -> Any:
    match value:
        case Fraction():
            return number(value)
        case Words():
            return value.to(lang)
        case dict():
            return {key: _plain(each, lang, number) for key, each in value.items()}
        case list() | tuple():
            return [_plain(each, lang, number) for each in value]
    return value
