"""A named tool that a candidate must have worked with, shown by a job in which they did."""

import re

from decision_arena.case.rules.careers.jobs import find_jobs, told
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without

_NAME = re.compile(r"(?<=.)(?<![A-Za-z])[A-Z][A-Za-z+#]+")


def read_skill(clause: Clause, evidence: Evidence) -> list[Reading]:
    names = terms(" ".join(_NAME.findall(clause.text)))
    if not names.atoms or not has("skill.used", clause.text) or has("holder.asked", clause.text):
        return []
    asked = terms(without("skill.used", clause.text))
    said = [each for each in told(evidence) if names.share_in(each.terms) == 1]
    if any(has(key, each.text) for each in said for key in ("skill.unused", "experience.hope", "skill.slight")):
        return []
    jobs = find_jobs(told(evidence)) if said else []
    return [
        Reading(each, met=True, working=each.text[:160])
        for each in said
        if asked.share_in(terms(each.place.block.text)) == 1
        if has("skill.used", each.text) or any(each.text in job.description for job in jobs)
    ][:1]
