"""How high a post is."""

from decision_arena.case.rules.careers.jobs import Job
from decision_arena.case.rules.careers.kinds import bare
from decision_arena.case.rules.careers.trades import asked_terms, known, shown_terms, trades
from decision_arena.case.rules.vocabulary import has, keys, without

CHARGE = "@charge"
LEADING = frozenset([CHARGE, "@team"])


def outranks(post: str, asked: str, around: str) -> bool:
    """A finance director is above a finance manager. `around` may name the line of work."""
    ours, theirs = rank_of(post), rank_of(asked)
    if not ours or not theirs or ours <= theirs or has("experience.junior", post):
        return False
    is_same_trade = bool(trades(post) & trades(asked))
    for key in keys("ranks"):
        asked = without(key, asked)
    line = asked_terms(bare(asked))
    named, described = (line.share_in(shown_terms(text, known(line))) for text in (post, f"{post} ; {around}"))
    return described >= 0.7 and named > 0 if line.atoms else is_same_trade


def rank_of(words: str) -> int:
    return max((int(key[-1]) for key in keys("ranks") if has(key, words)), default=0)


def may_lead(job: Job) -> bool:
    return bool(LEADING & shown_terms(job.description, LEADING).keys) or (
        has("experience.may_lead", job.description) and not has("experience.operative", job.name)
    )
