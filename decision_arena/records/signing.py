"""`sign`: a named person's approval, dissent or override, added after the machine's ruling."""

from pathlib import Path
from typing import Literal, NamedTuple

from decision_arena.core.chain import now
from decision_arena.core.events import Body
from decision_arena.core.history import History
from decision_arena.domain.signature import Signature
from decision_arena.domain.text import printable
from decision_arena.errors import UsageError
from decision_arena.records.home import StoredRun
from decision_arena.records.keys import read_private_key, with_proof
from decision_arena.records.options import find_option, find_verdict, options_of
from decision_arena.records.outputs import Outputs, check_writable, usual_prefix, write_outputs
from decision_arena.records.projection import bodies_of, outcome_of, result_of
from decision_arena.records.verification import require_intact

MOST_NAME = 200
MOST_REASON = 10_000


class Signed(NamedTuple):
    signature: Body
    outputs: Outputs
    head: str


def sign(
    run: StoredRun,
    name: str,
    *,
    dissent: bool = False,
    override: str | None = None,
    choice: str | None = None,
    reason: str = "",
    key: Path | None = None,
    passphrase: str = "",
) -> Signed:
    """`override` is the verdict that the signer gives instead, and `choice` the option that it adopts."""
    name, reason = " ".join(printable(name).split()), printable(reason).strip()
    stance = _stance(dissent, override, choice, reason)
    if not name or len(name) > MOST_NAME or len(reason) > MOST_REASON:
        raise UsageError("records.bad_signer", name=MOST_NAME, reason=MOST_REASON)
    private = read_private_key(key, passphrase) if key else None
    with run.locked():
        history = run.history()
        require_intact(run.journal.path, history.events)
        if history.end is None or history.end.status == "stopped":
            raise UsageError("run.no_ruling", run=run.id)
        instead = _override(history, override, choice) if override is not None else {}
        check_writable(usual_prefix(run))
        if not bodies_of(history, "rendering"):
            write_outputs(run)  # so that the signature covers a report
        last = run.journal.events()[-1]
        signature = Signature(name=name, stance=stance, at=now(), reason=reason, head=last.hash).model_dump() | instead
        if private is not None:
            signature = with_proof(signature, private)
        run.journal.append(f"signature/{last.seq + 1}", "signature", signature)
        outputs = write_outputs(run)
        return Signed(signature, outputs, run.journal.events()[-1].hash)


def _stance(
    dissent: bool, override: str | None, choice: str | None, reason: str
) -> Literal["approve", "dissent", "override"]:
    if dissent and override is not None:
        raise UsageError("records.two_stances")
    if choice is not None and (override is None or find_verdict(override) != "adopt"):
        raise UsageError("records.stray_choice")
    if (dissent or override is not None) and not reason:
        raise UsageError("records.needs_reason")
    return "dissent" if dissent else "approve" if override is None else "override"


def _override(history: History, typed: str, choice: str | None) -> Body:
    verdict, options, option = find_verdict(typed), options_of(history), None
    if verdict == "adopt":
        if choice is None and len(options) != 1:
            raise UsageError("records.needs_choice")
        option = find_option(history, options[0]["name"] if choice is None else choice)
    result = result_of(outcome_of(history) or {})
    if (verdict, option and option["id"]) == (result["verdict"], result["choice"]):
        raise UsageError("records.same_ruling")
    if option is None:
        return {"verdict": verdict}
    return {"verdict": verdict, "choice": option["shown"], "choice_status": result["statuses"].get(option["id"])}
