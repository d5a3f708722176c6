"""Whether one post is higher than another in the same line of work."""

from decision_arena.case.rules.kinds import bare
from decision_arena.case.rules.trades import asked_terms, shown_terms
from decision_arena.case.rules.vocabulary import has, keys, without


def outranks(post: str, asked: str, around: str) -> bool:
    """A finance director is above a finance manager. `around` may name the line of work."""
    ours, theirs = _rank(post), _rank(asked)
    if not ours or not theirs or ours <= theirs or has("experience.junior", post):
        return False
    for key in keys("ranks"):
        asked = without(key, asked)
    line = asked_terms(bare(asked))
    return line.share_in(shown_terms(f"{post} ; {around}")) >= 0.7 and line.share_in(shown_terms(post)) > 0


def _rank(words: str) -> int:
    return max((int(key[-1]) for key in keys("ranks") if has(key, words)), default=0)
