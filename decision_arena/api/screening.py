"""Plans a screening's runs: the job's requirements, and each candidate alone."""

from dataclasses import replace

from decision_arena.api.plan import Ask, Plan, make_plan
from decision_arena.case.identities import Identities
from decision_arena.documents.reading import Reading
from decision_arena.errors import InputError, UsageError


def plan_job(ask: Ask, reading: Reading) -> Plan:
    plan = _planned(ask, reading)
    if plan.intake.identities and any(person.files for person in plan.intake.identities.people):
        raise UsageError("screen.job_is_cv", file=reading.documents[0].file)
    return _among(plan, Identities(people=[p.model_copy(update={"candidate": False}) for p in _people(plan).people]))


def plan_candidate(ask: Ask, reading: Reading) -> Plan:
    """The documents are the job's and then the CV. A file that is not one person's is never sent."""
    plan = _planned(ask, reading)
    cv, people = plan.intake.documents[1].file, _people(plan).people
    if not any(cv in person.files for person in people):
        raise InputError("screen.several_people" if len(people) > 1 else "screen.not_a_cv")
    return _among(plan, Identities(people=[p.model_copy(update={"candidate": cv in p.files}) for p in people]))


def _planned(ask: Ask, reading: Reading) -> Plan:
    """Planned as offline, since a review with a model insists on finding names, and a job description has none."""
    plan = make_plan(replace(ask, offline=True), reading)
    return replace(plan, format="screening", engine="offline" if ask.offline else "model")


def _people(plan: Plan) -> Identities:
    return plan.intake.identities or Identities()


def _among(plan: Plan, identities: Identities) -> Plan:
    return replace(plan, intake=replace(plan.intake, identities=identities))
