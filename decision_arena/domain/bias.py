"""The biases that a speaker may flag. Their names and definitions are in `locales/bias.toml`."""

from typing import Literal, get_args

from decision_arena.domain.base import Data
from decision_arena.domain.document import Citation

Bias = Literal[
    "anchoring",
    "availability",
    "representativeness",
    "loss_aversion",
    "framing",
    "sunk_cost",
    "status_quo",
    "confirmation",
    "overconfidence",
    "herding",
    "satisficing",
    "fast_thinking",
    "limited_attention",
]
BIASES: tuple[Bias, ...] = get_args(Bias)


class BiasFlag(Data):
    """Code has found the passage. That it shows the bias is the speaker's judgement."""

    bias: Bias
    reason: str
    citation: Citation
