"""Whether a candidate will work nights, travel or move."""

from decision_arena.case.rules.clauses import Clause
from decision_arena.case.rules.evidence import Evidence
from decision_arena.case.rules.figures import Reading
from decision_arena.case.rules.passages import parts
from decision_arena.case.rules.vocabulary import has, keys, without


def read_willingness(clause: Clause, evidence: Evidence) -> list[Reading]:
    duties = [key for key in keys("duty") if has(key, clause.text)]
    if len(duties) != 1 or not has("willing.asked", clause.text) or has("judge.forbids", clause.text):
        return []
    instead = duties[0].replace("duty", "instead")
    readings = []
    for statement in (each for each in evidence.statements if not each.question):
        pieces = parts(statement.text, "[，；;。,]")
        said = [piece for piece in pieces if has(duties[0], piece)]
        if instead in keys("instead") and any(has(instead, piece) for piece in pieces):
            readings.append(Reading(statement, met=False, working=statement.text[:160]))
        elif said and has("willing.unsure", statement.text):
            return []
        elif any(has("willing.no", piece) for piece in said):
            readings.append(Reading(statement, met=False, working=statement.text[:160]))
        elif any(has("willing.yes", p) and not has("judge.loose_negation", without("willing.yes", p)) for p in said):
            readings.append(Reading(statement, met=True, working=statement.text[:160]))
    return readings
