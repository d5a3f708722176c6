"""Who has signed, who disagrees, and room for those who have yet to."""

from decision_arena.domain.signature import Signature
from decision_arena.reports.layout import Line, Section, bullets, clipped, section, table
from decision_arena.reports.view import RunView, View, moment

_MOST_ON_FRONT = 3


def overrides(view: View) -> list[Signature]:
    return [signature for signature in view.record.signatures if signature.stance == "override"]


def void_note(view: View, key: str = "overridden_part") -> Line | None:
    """For a section that tells people what to do or send, once a signer has decided otherwise."""
    return Line(view.say(key), tone="bad") if overrides(view) else None


def signed_lines(view: RunView, *, short: bool = False) -> list[Line]:
    signatures = view.record.signatures
    if not short:
        return [Line(_stance(view, each, each.reason), each.name, below=_key(view, each)) for each in signatures]
    shown = sorted(signatures, key=lambda each: each.stance == "approve")[:_MOST_ON_FRONT]
    lines = [Line(_stance(view, each, clipped(each.reason, 120)), clipped(each.name, 40)) for each in shown]
    if len(signatures) > len(shown):
        lines.append(
            Line(view.say("more", count=len(signatures) - len(shown), where=view.say("signatures")), tone="quiet")
        )
    return lines


def _stance(view: RunView, signature: Signature, reason: str) -> str:
    ruling = view.position(signature.verdict, signature.choice)
    stance = view.say(f"signed_{signature.stance}", ruling=ruling, at=moment(signature.at))
    return view.sentences(stance, view.say("signed_reason", reason=reason) if reason else "")


def _key(view: RunView, signature: Signature) -> list[Line]:
    text = view.say("signed_with_key", key=signature.public_key) if signature.proof else view.say("signed_by_name")
    return [Line(text, tone="quiet")]


def signatures(view: View, *, committee: bool = False) -> Section:
    roles = ["chair", *["member"] * 4] if committee else ["preparer", "reviewer", "approver"]
    rows = [[view.say(f"role_{role}"), "", view.say("tick_boxes"), "", ""] for role in roles]
    return section(
        view.say("signatures"),
        Line(view.say("machine_ruling", ruling=view.position(view.ruling.verdict, view.ruling.choice))),
        bullets(signed_lines(view)),
        table(view.heads("capacity", "name", "opinion", "signature", "date"), rows, [16, 16, 34, 19, 15], "form"),
        table(view.heads("dissenter", "dissent"), [["", ""], ["", ""]], [22, 78], "form"),
    )
