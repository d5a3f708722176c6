"""A model's value once code has found it in the quotes, or the reason why not."""

from typing import NamedTuple

from decision_arena.domain.quantity import Quantity


class UngroundedError(ValueError):
    """Worded for the model that gave the value."""


class Grounded(NamedTuple):
    quantity: Quantity
    working: str
