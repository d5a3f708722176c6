"""Whether a candidate will work nights, travel or move."""

from decision_arena.case.rules.conditions.answers import says
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, keys, without


def read_willingness(clause: Clause, evidence: Evidence) -> list[Reading]:
    named = sorted((found.span(), key) for key in keys("duty") if (found := find(key, clause.text)))
    # In "night call-outs" the last word is the duty; "nights and weekends" are two.
    is_one = len(named) == 1 or (len(named) == 2 and named[1][0][0] - named[0][0][1] <= 1)
    if not is_one or not has("willing.asked", clause.text) or has("judge.forbids", clause.text):
        return []
    duty = named[-1][1]
    declined = duty.replace("duty", "declined")
    readings = [
        Reading(row, met=says("answer.yes", row.answer), working=row.text.replace(" ; ", " | ")[:160])
        for row in evidence.statements
        if has(duty, row.question) and not has("willing.unsure", row.answer)
        if has("willing.asked", row.question) and says("answer.yes", row.answer) != says("answer.no", row.answer)
    ]
    for statement in (each for each in evidence.statements if not each.question):
        pieces = parts(statement.text, "[，；;。,]")
        said = [piece for piece in pieces if has(duty, piece)]
        if declined in keys("declined") and any(has(declined, piece) for piece in pieces):
            readings.append(Reading(statement, met=False, working=statement.text[:160]))
        elif said and (has("willing.unsure", statement.text) or not all(_is_plain(p, duty, clause) for p in said)):
            return []
        elif any(has("willing.no", piece) for piece in said):
            readings.append(Reading(statement, met=False, working=statement.text[:160]))
        elif any(has("willing.yes", p) and not has("judge.loose_negation", without("willing.yes", p)) for p in said):
            readings.append(Reading(statement, met=True, working=statement.text[:160]))
    return readings


def _is_plain(piece: str, duty: str, clause: Clause) -> bool:
    """Any further word may turn it round: "I would not object to nights"."""
    is_answer = has("willing.no", piece) or has("willing.yes", piece)
    for key in (duty, "willing.no", "willing.yes", "willing.doing"):
        piece = without(key, piece)
    return not is_answer or all(atom.keys & clause.terms.keys for atom in terms(piece).atoms)
