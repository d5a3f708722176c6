"""One condition and one bidder's answer to it."""

from tests.case.rules.two_bids import table, two_bids


def status(asked, said, background=""):
    """`met`, `not_met` or `unknown`. Quotations close on 15 June 2026."""
    found = two_bids(asked, a=said, background=background)
    gates = {r.id for r in found.case.requirements if r.force == "gate" and not r.measure}
    option = next(o.id for o in found.case.options if "Alder" in o.name or "安岭" in o.name)
    cells = {c.status for c in found.evaluation.cells if c.option == option and c.requirement in gates}
    return next((each for each in ("not_met", "unknown", "met") if each in cells), "no gate")


def row(label, answer, *more):
    return table("Item|Answer" if label.isascii() else "项目|内容", f"{label}|{answer}", *more)
