"""`runs`: the stored runs, newest first, and a search over them."""

from datetime import datetime
from functools import cache

from decision_arena.domain.text import fold
from decision_arena.records.home import JOURNAL, run_folders
from decision_arena.records.options import verdict_words
from decision_arena.records.summary import Summary, read_summary
from decision_arena.wording import Lang, Words, listed, tr, words


def list_runs(search: str = "") -> list[Summary]:
    """Every word must stand somewhere in a run's id, topic, type, options, verdict, status or signers."""
    wanted = [fold(word) for word in search.split()]
    summaries = (read_summary(folder / JOURNAL) for folder in run_folders())
    return [summary for summary in summaries if not wanted or _matches(summary, wanted)]


@cache
def state_words(verdict: str | None, status: str) -> Words:
    return verdict_words(verdict) if verdict else words(f"records.status_{status}")


def _matches(summary: Summary, wanted: list[str]) -> bool:
    state = state_words(summary.verdict, summary.status)
    texts = [summary.run_id, summary.topic, summary.type, *summary.options, *summary.signed_by]
    folded = [fold(text) for text in (*texts, state.zh, state.en, summary.status)]
    return all(any(word in text for text in folded) for word in wanted)


def describe(summary: Summary, lang: Lang) -> str:
    started = summary.started_at and f"{datetime.fromisoformat(summary.started_at).astimezone():%Y-%m-%d %H:%M}"
    state = " ".join(filter(None, [state_words(summary.verdict, summary.status).to(lang), summary.choice]))
    signed = "records.overridden_by" if summary.overridden else "records.signed_by"
    signers = tr(lang, signed, names=listed(lang, summary.signed_by)) if summary.signed_by else ""
    topic = summary.topic if len(summary.topic) <= 80 else summary.topic[:79] + "…"
    return "  ".join(filter(None, [summary.run_id, started, topic, f"[{state}]", signers]))
