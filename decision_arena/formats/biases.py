"""Bias flags, for any format: what a model is told, what it replies, and which of its flags stand."""

from collections.abc import Callable, Iterable

from decision_arena.domain.bias import BIASES, Bias, BiasFlag
from decision_arena.domain.document import Citation
from decision_arena.domain.text import fold
from decision_arena.formats.replies import Quote, Reply
from decision_arena.wording import Lang, tr


class BiasReply(Reply):
    bias: str
    quote: Quote
    reason: str = ""


def bias_guide(lang: Lang) -> str:
    """A paragraph for a prompt: the shape of a BIAS, and the catalogue."""
    return f"{tr(lang, 'bias.guide')}\n{bias_catalogue(lang)}"


def bias_catalogue(lang: Lang) -> str:
    return "\n".join(f"- {bias}: {tr(lang, f'bias.{bias}_is')}" for bias in BIASES)


def located_biases(replies: Iterable[BiasReply], locate: Callable[[Quote], Citation | None]) -> list[BiasFlag]:
    """A flag is dropped unless its bias is in the catalogue and its passage is found."""
    flags: dict[tuple[Bias, Citation], BiasFlag] = {}
    for reply in replies:
        if (bias := bias_named(reply.bias)) and (citation := locate(reply.quote)):
            flags.setdefault((bias, citation), BiasFlag(bias=bias, reason=reply.reason, citation=citation))
    return list(flags.values())


def bias_named(said: str) -> Bias | None:
    for bias in BIASES:
        if fold(said) in map(fold, (bias, bias.replace("_", " "), tr("zh", f"bias.{bias}"), tr("en", f"bias.{bias}"))):
            return bias
    return None
