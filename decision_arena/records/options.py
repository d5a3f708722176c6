"""Finding an option, or a verdict, from what a person typed."""

from decision_arena.core.events import Body
from decision_arena.core.history import History
from decision_arena.domain.evaluation import Verdict
from decision_arena.domain.text import fold
from decision_arena.errors import UsageError
from decision_arena.records.projection import bodies_of, outcome_of
from decision_arena.wording import Words, listed, words

VERDICTS: tuple[Verdict, ...] = ("adopt", "defer", "reject")


def verdict_words(verdict: str) -> Words:
    return words(f"records.verdict_{verdict}")


def find_verdict(typed: str) -> Verdict:
    for verdict in VERDICTS:
        if fold(typed) in (verdict, verdict_words(verdict).zh):
            return verdict
    raise UsageError("records.unknown_verdict", verdict=typed)


def options_of(history: History) -> list[Body]:
    """Each option as the journal has it, with `shown`, the name that readers see, and a person's own aliases."""
    outcome = outcome_of(history)
    if outcome is None:
        raise UsageError("records.no_options", run=history.start.run_id)
    people = {person["label"]: person for person in (history.note("identities") or {}).get("people", [])}
    named = [(option, people.get(option["name"], option)) for option in outcome["case"]["options"]]
    return [option | {"shown": known["name"], "aliases": known["aliases"]} for option, known in named]


def find_option(history: History, typed: str) -> Body:
    """By a whole name, label or alias. A part is not enough, since what follows cannot be undone."""
    erased = {erasure["option"] for erasure in bodies_of(history, "erasure")}
    options = [option for option in options_of(history) if option["id"] not in erased]
    found = [option for option in options if fold(typed) in (fold(option["shown"]), fold(option["name"]))]
    found = found or [option for option in options if fold(typed) in map(fold, option["aliases"])]
    if len(found) == 1:
        return found[0]
    names = [o["shown"] if len(found) < 2 else f"{o['shown']} ({o['name']})" for o in found or options] or ["-"]
    known = Words(zh=listed("zh", names), en=listed("en", names))
    raise UsageError("records.ambiguous_option" if found else "records.unknown_option", option=typed, known=known)
