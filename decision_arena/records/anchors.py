"""What ties a journal to something outside it: a signer's key, or a hash that was kept elsewhere."""

import re

from decision_arena.core.events import Event
from decision_arena.core.history import History
from decision_arena.errors import UsageError
from decision_arena.records.findings import Findings
from decision_arena.records.keys import proof_holds
from decision_arena.wording import words


def clean_head(head: str) -> str:
    """As copied from paper: in any case, in groups, or cut short."""
    digits = re.sub(r"[\s.…-]", "", head).lower()
    if not re.fullmatch("[0-9a-f]{16,64}", digits):
        raise UsageError("records.bad_head")
    return digits


def check_anchors(history: History, public_key: str | None, head: str | None, findings: Findings) -> None:
    anchors = _check_signatures(history, public_key, findings)
    if public_key is not None and not anchors:
        findings.fail("key_not_found")
    if head is not None:
        if found := next((event for event in history.events if event.hash.startswith(head)), None):
            findings.prove("head_found", seq=found.seq)
            anchors.append(found.seq)
        else:
            findings.fail("head_not_found", head=head)
    if anchors:
        _say_what_follows(history.events, max(anchors), findings)
    else:
        findings.notice("no_anchor")


def _check_signatures(history: History, public_key: str | None, findings: Findings) -> list[int]:
    """The positions of the signatures that were made with the given key."""
    anchors = []
    for event in (event for event in history.events if event.kind == "signature"):
        signature = history.bodies[event.key]
        who = {"name": signature["name"], "stance": words(f"records.stance_{signature['stance']}"), "seq": event.seq}
        keyed = signature["proof"] is not None or signature["public_key"] is not None
        if signature["head"] != event.prev or (keyed and not proof_holds(signature)):
            findings.fail("bad_signature", **who)
        elif not keyed:
            findings.notice("typed_signature" if event.body else "restated_signature", **who)
        elif signature["public_key"] == public_key:
            findings.prove("signed", **who)
            anchors.append(event.seq)
        else:
            findings.notice("unknown_key", key=signature["public_key"][:16], **who)
        if signature.get("choice_status") == "disqualified":
            findings.notice("disqualified_override", name=signature["name"], choice=signature["choice"])
    return anchors


def _say_what_follows(events: list[Event], anchor: int, findings: Findings) -> None:
    later = events[anchor + 1 :]
    if later:
        findings.notice("after_anchor", seq=anchor, count=len(later))
    if any(event.kind == "erasure" for event in later):
        findings.notice("erased_after_anchor")
    if any(event.key == "end" for event in later):
        findings.notice("ended_after_anchor")
