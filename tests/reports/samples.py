"""Records built by hand and evaluated by the real evaluator. The speeches are model-written."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from decision_arena.case.evaluation import evaluate
from decision_arena.core.events import Sent, Start, Turn, Usage
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import AwardRule, CaseFile, Fact, Measure, Notice, Option, Point, Requirement, Term
from decision_arena.domain.debate import Claim, Speech
from decision_arena.domain.document import Block, Document, cite
from decision_arena.domain.quantity import Limit, Quantity
from decision_arena.domain.ruling import Action, Dissent, Outcome, Question, Ruling, Weighed
from decision_arena.reports.record import DecisionRecord

TEXTS = {
    "zh": {
        "topic": "仓库叉车应向哪家供应商采购？",
        "names": ["甲公司", "乙公司", "丙公司"],
        "gates": ["质保期", "质保期不得少于3年。", "售后网点", "供应商须在本市设有售后网点。"],
        "award": ["价格", "技术", "总分＝价格分×40%＋技术分×60%，得分最高者中选。"],
        "bid": ["整机质保{}个月。", "含税总价{}元。", "技术得分{}分。", "本市设有售后网点。"],
        "roles": ["决策秘书", "倡导者", "反对者", "财务", "决策者"],
        "said": ["总体条件最好。", "质保承诺缺少厂家背书。",
                 "合同可以约定保证金。", "预算尚未批复。", "签订合同", "采购部"],
    },
    "en": {
        "topic": "Which supplier should provide the warehouse forklifts?",
        "names": ["Alder Ltd", "Birch Ltd", "Cedar Ltd"],
        "gates": ["Warranty", "The warranty must be at least 3 years.", "Local depot", "A local depot is required."],
        "award": ["Price", "Quality", "Price counts for 40% and quality for 60%; the highest total wins."],
        "bid": ["We give a warranty of {} months.", "Our price is CNY {}.", "Quality: {}.", "We run a local depot."],
        "roles": ["Secretary", "Advocate", "Opponent", "Finance", "Decision maker"],
        "said": ["It is best overall.", "The maker does not back the warranty.", "The contract can hold a retention.",
                 "The budget is not approved.", "Sign the contract", "Purchasing"],
    },
}  # fmt: skip
MONTHS = {"adopt": [36, 48, 24], "defer": [None, 48, 24], "reject": [12, 18, 24]}


def document(file, texts):
    blocks = [Block(locator=f"p. {n}", page=n, text=text) for n, text in enumerate(texts, 1)]
    return Document(file=file, sha256="ab" * 32, blocks=blocks, pages=len(blocks))


def case_and_documents(verdict, lang, options, terms):
    text = TEXTS[lang]
    warranty, warranty_text, depot, depot_text = text["gates"]
    price, quality, rule = text["award"]
    tender = document("tender.pdf", [warranty_text, depot_text, rule, *(f"{n}. {depot_text}" for n in range(terms))])
    limit = Limit(comparator=">=", quantity=Quantity(value=3, unit="year"))
    requirements = [
        Requirement(
            id="req1", name=warranty, text=warranty_text, force="gate", limits=[limit], citations=[cite(tender, 0)]
        ),
        Requirement(id="req2", name=depot, text=depot_text, force="gate", citations=[cite(tender, 1)]),
    ]
    for n in range(3, 3 + terms):
        cited = cite(tender, n)
        requirements.append(
            Requirement(id=f"req{n}", name=f"{depot} {n}", text=cited.quote, force="gate", citations=[cited])
        )
    documents, offers, facts = [tender], [], []
    for n in range(options):
        figures = [MONTHS[verdict][n % 3], 540000 + 20000 * n, 90 - n % 7 * 3, None]
        bid = document(
            f"bid_{n + 1}.pdf", [line.format(figure) for line, figure in zip(text["bid"], figures, strict=True)]
        )
        option = Option(id=f"opt{n + 1}", name=text["names"][n % 3] + (f" {n}" if n > 2 else ""), files=[bid.file])
        for at, (subject, unit) in enumerate([("req1", "month"), ("val1", "CNY"), ("val2", "")]):
            if figures[at]:
                quantity = Quantity(value=figures[at], unit=unit)
                facts.append(Fact(option=option.id, subject=subject, quantity=quantity, citations=[cite(bid, at)]))
        facts.append(Fact(option=option.id, subject="req2", met=True, citations=[cite(bid, 3)]))
        documents.append(bid)
        offers.append(option)
    award = AwardRule(
        text=rule,
        direction="highest",
        terms=[
            Term(name=price, weight=40, formula="lowest(val1) / val1"),
            Term(name=quality, weight=Decimal("0.6"), formula="val2"),
        ],
        citations=[cite(tender, 2)],
    )
    measures = [
        Measure(id="val1", name=price, unit="CNY", is_price=True),
        Measure(id="val2", name=quality, maximum=100),
    ]
    case = CaseFile(lang=lang, options=offers, requirements=requirements, measures=measures, award=award, facts=facts)
    return case, documents


def speeches_on(evaluation, lang, documents):
    secretary, advocate, opponent, advisor, chair = TEXTS[lang]["roles"]
    best, doubt, answer, budget = TEXTS[lang]["said"][:4]
    position = {"verdict": evaluation.verdict, "choice": evaluation.choice}
    claims = [
        Claim(id="c2.1", stance="support", text=best, citations=[cite(documents[-1], 1)]),
        Claim(id="c3.1", stance="oppose", text=doubt, answers="c2.1", unlocated=["2099"]),
        Claim(id="c3.2", stance="oppose", text=budget, answers="c2.1"),
        Claim(id="c4.1", stance="support", text=answer, answers="c3.1"),
        Claim(id="c4.2", stance="support", text=best, echoes="c2.1"),
    ]
    return [
        Speech(number=1, stage="statement", speaker=secretary, text=TEXTS[lang]["topic"]),
        Speech(number=2, stage="advocacy", speaker=advocate, text=best, claims=claims[:1], **position),
        Speech(number=3, stage="inquiry", speaker=opponent, text=budget, claims=claims[1:3], verdict="defer"),
        Speech(number=4, stage="advisors", round=1, speaker=advisor, text=answer, claims=claims[3:], **position),
        Speech(number=5, stage="draft", speaker=secretary, text=best, **position),
        Speech(number=6, stage="ruling", speaker=chair, text=best, **position),
    ]


def record(verdict="adopt", lang="zh", *, engine="model", options=3, terms=0):
    text = TEXTS[lang]
    _, doubt, answer, budget, task, owner = text["said"]
    case, documents = case_and_documents(verdict, lang, options, terms)
    evaluation = evaluate(case)
    ruling = Ruling(
        verdict=evaluation.verdict,
        choice=case.name_of(evaluation.choice) or None,
        reasons=evaluation.reasons,
        conditions=[Point(text=answer)] if evaluation.choice else [],
        accepted=[Weighed(claim="c2.1", reason=text["said"][0])],
        dismissed=[Weighed(claim="c3.1", reason=answer)],
        dissent=[Dissent(speaker=text["roles"][2], text=budget)] if verdict != "defer" else [],
        risks=[doubt],
        actions=[Action(task=task, owner=owner, due=date(2026, 3, 9), priority="high")],
        questions=[Question(option="opt1", text=doubt)] if options else [],
    )
    quotes = [{"at": "d2.1", "text": documents[-1].blocks[0].text}, {"at": "d2.2", "text": "2098"}]
    reply = {"facts": [{"option": "opt1", "subject": "req1", "value": "36", "met": None, "quotes": quotes}]}
    usage = Usage(requests=1, prompt_tokens=5200, completion_tokens=640, seconds=3.5)
    turn = Turn(
        speaker=text["roles"][0],
        stage="extraction",
        template="facts",
        request_hash="0",
        reply=reply,
        model="m-1",
        usage=usage,
    )
    settings = {"debate_rounds": 2, "temperature": 0.7, "echo_threshold": 0.72, "convergence_stall_rounds": 2}
    return DecisionRecord(
        start=Start(
            run_id="20260302-0930-4f2a",
            format="decision",
            protocol=1,
            software="0.1.0",
            engine=engine,
            lang=lang,
            settings=settings,
            team=[],
        ),
        started_at="2026-03-02T09:30:00+00:00",
        status="complete",
        brief=Brief(topic=text["topic"], type="采购决策", as_of=date(2026, 3, 2)),
        documents=documents,
        speeches=speeches_on(evaluation, lang, documents),
        outcome=Outcome(case=case, evaluation=evaluation, ruling=ruling, rounds=2, stopped="completed"),
        turns=[turn] if engine == "model" else [],
        turn_keys=["facts/opt1/1"] if engine == "model" else [],
        sent=[Sent(host="llm.example", files=["tender.pdf"])] if engine == "model" else [],
        signatures=[],
        erasures=[],
        anonymised=False,
        head="cd" * 32,
    )


def changed(original, *, brief=None, outcome=None, case=None, ruling=None, **fields):
    parts = {
        "case": original.outcome.case.model_copy(update=case),
        "ruling": original.outcome.ruling.model_copy(update=ruling),
    }
    outcome = original.outcome.model_copy(update=parts | (outcome or {}))
    return replace(original, brief=original.brief.model_copy(update=brief), outcome=outcome, **fields)


def crowded(lang):
    filler = "这是一句很长的说明文字，" if lang == "zh" else "This sentence is rather a long one, "
    texts = [f"{filler * 9}{n}" for n in range(100, 140)]
    points = [Point(text=text) for text in texts]
    return changed(
        record("adopt", lang, engine="offline", options=9),
        brief={"topic": filler * 20, "topic_drawn": True},
        case={
            "notices": [*(Notice(kind="missed", text=t) for t in texts[:7]), Notice(kind="instruction", text="Planted")]
        },
        ruling={
            "reasons": points[8:16],
            "conditions": points[16:24],
            "dissent": [Dissent(speaker=f"Speaker{n}", text=text) for n, text in enumerate(texts[24:28])],
            "actions": [Action(task=text, owner="X", due=date(2026, 4, 1), priority="low") for text in texts[32:]],
        },
    )
