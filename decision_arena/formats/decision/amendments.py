"""What the debate changes in the case file. It can amend a fact; it cannot move a gate or a weight."""

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal

from decision_arena.case.formula import rounded
from decision_arena.case.matrix import unique
from decision_arena.case.units import plain, show
from decision_arena.domain.case import CaseFile, Fact, Notice
from decision_arena.domain.debate import Claim
from decision_arena.domain.quantity import Quantity
from decision_arena.formats.decision.replies import ScoresReply
from decision_arena.formats.dossier import Dossier
from decision_arena.wording import tr


def amended(
    case: CaseFile, claims: Sequence[Claim], upheld: Collection[str] = (), overruled: Collection[str] = ()
) -> CaseFile:
    """An amendment fills a gap at once. One that contradicts a fact is a conflict until the secretary settles it."""
    offered = [(claim, claim.amendment) for claim in claims if claim.amendment]
    for claim, fact in offered:
        rivals = case.standing(fact.option, fact.subject)
        if any(rival.source == "person" or _reading(rival) == _reading(fact) for rival in rivals):
            continue
        # Several speakers may offer the same amendment, and the secretary need only name one of them.
        twins = {
            c.id
            for c, f in offered
            if (f.option, f.subject, _reading(f)) == (fact.option, fact.subject, _reading(fact))
        }
        if twins & set(overruled):
            continue
        settled = bool(twins & set(upheld)) or not rivals
        facts = [f.model_copy(update={"superseded": True}) if settled and f in rivals else f for f in case.facts]
        text = tr(
            case.lang,
            "decision.amended" if settled else "decision.contested",
            point=tr(case.lang, "decision.point", number=claim.id[1:]),
            option=case.name_of(fact.option),
            name=case.name_of(fact.subject),
            value=show(fact.quantity, case.lang) if fact.quantity else fact.working,
        )
        notice = Notice(kind="amendment", text=text, citations=fact.citations)
        case = case.model_copy(update={"facts": [*facts, fact], "notices": [*case.notices, notice]})
    return case


def scored(case: CaseFile, scores: Mapping[str, Sequence[ScoresReply]], dossier: Dossier) -> CaseFile:
    """Each option's mark on each assumed criterion is the mean of the advisors' marks."""
    facts = []
    for option, replies in scores.items():
        for measure in case.measures:
            given = [
                s for reply in replies for s in {s.subject: s for s in reply.scores}.values() if s.subject == measure.id
            ]
            if not given:
                continue
            mean = rounded(sum((each.score for each in given), Decimal(0)) / len(given), 2)
            marks = " + ".join(plain(each.score) for each in given)
            facts.append(
                Fact(
                    option=option,
                    subject=measure.id,
                    quantity=Quantity(value=mean),
                    working=tr(case.lang, "decision.mean_score", marks=marks, count=len(given), mean=plain(mean)),
                    citations=unique(c for each in given for c in dossier.locate(each.quotes).citations)[:3],
                    source="model",
                )
            )
    return case.model_copy(update={"facts": [*case.facts, *facts]})


def _reading(fact: Fact) -> tuple[Quantity | None, bool | None]:
    return fact.quantity, fact.met
