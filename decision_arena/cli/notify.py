"""`--notify`, for every command that moves a run on. A run remembers it, so later commands go on posting."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

import click

from decision_arena.errors import UsageError

if TYPE_CHECKING:
    from decision_arena.records.home import StoredRun

_ASKED = "chat targets"


def _read(ctx: click.Context, _: click.Parameter, given: tuple[str, ...]) -> None:
    """A wrong account is refused here, before anything is stored or paid for."""
    if not given:
        return
    from decision_arena.integrations.chat.accounts import webhook_named

    targets: dict[str, bool] = {}
    for text in () if given == ("off",) else given:
        name, colon, what = (part.strip() for part in text.replace("：", ":").partition(":"))
        if colon and what.casefold() != "all":
            raise UsageError("notify.not_a_name")
        webhook_named(name)
        targets[name] = targets.get(name, False) or bool(colon)
    ctx.meta[_ASKED] = targets


notify_option = click.option(
    "--notify",
    multiple=True,
    metavar="ACCOUNT[:all]",
    expose_value=False,
    callback=_read,
    help="Post the conclusion to a chat in your chat.json; with :all, each speech too. `off` ends it.",
)


def check_accounts(names: Iterable[str]) -> None:
    """A role's own account matters only when speeches are to be posted."""
    if any(click.get_current_context().meta.get(_ASKED, {}).values()):
        from decision_arena.integrations.chat.accounts import webhook_named

        for name in names:
            webhook_named(name)


def notifying(stored: "StoredRun") -> AbstractContextManager[None]:
    if (asked := click.get_current_context().meta.get(_ASKED)) is not None:
        stored.remember("notify", asked)
    if not (targets := stored.recall("notify")):
        return nullcontext()
    from decision_arena.integrations.chat.notifier import Notifier

    return Notifier(stored, targets, lambda line: click.echo(line, err=True)).following()
