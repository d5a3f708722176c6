"""Tunes Python's garbage collector, in processes that are the product's own."""

import gc


def collect_seldom() -> None:
    """Documents and journals are many small objects with few cycles. The default searches took 15% of a batch's CPU."""
    gc.set_threshold(50_000, 10, 10)
