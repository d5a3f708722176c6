"""The commands that work on stored runs: `verify`, `export`, `sign`, `keygen`, `erase` and `runs`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from decision_arena.domain.text import printable
from decision_arena.errors import ExitCode
from decision_arena.wording import Lang, Words, language_of, listed, system_language, tr, words

if TYPE_CHECKING:
    from decision_arena.records.home import StoredRun

_PATH = click.Path(path_type=Path, readable=False)
_MOST_PROBLEMS = 20
_lang = click.option("--lang", type=click.Choice(["zh", "en"]), help="Language of messages.  [default: the run's]")


@click.command()
@click.argument("file", type=_PATH)
@click.option("--public-key", type=_PATH, help="Require a signature made with this key.")
@click.option("--head", help="Require this journal hash, which you kept elsewhere.")
@click.option("--report", "reports", type=_PATH, multiple=True, help="Also check a renamed or exported report.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@_lang
def verify(
    file: Path, public_key: Path | None, head: str | None, reports: tuple[Path, ...], as_json: bool, lang: Lang | None
) -> None:
    """Check an audit JSON and the reports beside it, or an archive ZIP."""
    from decision_arena.records import verification

    found = verification.verify(file, public_key=public_key, head=head, reports=reports)
    lang = lang or found.lang
    groups = {"proved": found.proved, "notices": found.notices} if found.ok else {"problems": found.problems}
    if as_json:
        texts = {name: [each.to(lang) for each in groups.get(name, [])] for name in ("problems", "proved", "notices")}
        _json({"ok": found.ok, "head": found.head, **texts})
    else:
        _say(tr(lang, "records_verify.passed" if found.ok else "records_verify.failed", file=file))
        for name, items in groups.items():
            _section(lang, f"records_verify.{name}", items if found.ok else items[:_MOST_PROBLEMS])
        if len(found.problems) > _MOST_PROBLEMS:
            _say(tr(lang, "records_verify.more", count=len(found.problems) - _MOST_PROBLEMS))
        if found.ok:
            _say(tr(lang, "records.head", head=found.head))
    if not found.ok:
        raise click.exceptions.Exit(ExitCode.FAILED)


@click.command()
@click.argument("reference", metavar="RUN")
@click.option(
    "--to",
    required=True,
    type=click.Choice(["html", "docx", "xlsx", "zip", "md", "madr", "json"], case_sensitive=False),
    help="zip is the archive; json writes the audit JSON afresh, with its two reports.",
)
@click.option("-o", "--output", type=_PATH, help="The file to write.  [default: the run's id, in this folder]")
@_lang
def export(reference: str, to: str, output: Path | None, lang: Lang | None) -> None:
    """Write a run's report in another form, or the archive that holds everything."""
    from decision_arena.records import export as exporting

    run, lang = _open(reference, lang)
    for path in exporting.export(run, to, output):
        _say(str(path))
    if to == "zip":
        if absent := run.absent_inputs():
            _say(tr(lang, "records.originals_absent", files=listed(lang, absent)), err=True)
        _say(tr(lang, "records.head", head=run.journal.events()[-1].hash), err=True)


@click.command()
@click.argument("reference", metavar="RUN")
@click.option("--name", required=True, help="Who signs. With nothing else, they approve the ruling.")
@click.option("--dissent", is_flag=True, help="Disagree, and leave the ruling as it is.")
@click.option("--override", metavar="VERDICT", help="Decide otherwise: adopt, defer or reject (采纳, 待议, 否决).")
@click.option("--choice", metavar="OPTION", help="The option that an override adopts.")
@click.option("--reason", default="", help="Needed for a dissent or an override.")
@click.option("--key", type=_PATH, help="An Ed25519 private key, such as keygen makes.")
@click.option("--passphrase", is_flag=True, help="Ask for the key's passphrase.")
@_lang
def sign(reference: str, name: str, passphrase: bool, lang: Lang | None, **decision: Any) -> None:
    """Add a person's approval, dissent or override, and write the outputs afresh."""
    from decision_arena.records import signing

    run, lang = _open(reference, lang)
    secret = click.prompt(tr(lang, "records.passphrase"), hide_input=True, err=True) if passphrase else ""
    signature, outputs, head = signing.sign(run, name, passphrase=secret, **decision)
    if signature.get("choice_status") in ("disqualified", "undetermined"):
        _say(tr(lang, f"records.adopts_{signature['choice_status']}", choice=signature["choice"]), err=True)
    _say(tr(lang, "records.signed", name=signature["name"], stance=words(f"records.stance_{signature['stance']}")))
    for path in outputs:
        _say(str(path))
    _say(tr(lang, "records.head", head=head))


@click.command()
@click.argument("prefix", type=_PATH)
@click.option("--passphrase", is_flag=True, help="Ask for a passphrase that protects the private key.")
@click.option("--lang", type=click.Choice(["zh", "en"]), default=system_language, help="[default: the system's]")
def keygen(prefix: Path, passphrase: bool, lang: Lang) -> None:
    """Make a key pair for signing: PREFIX.key to keep secret, and PREFIX.pub to hand out."""
    from decision_arena.records.keys import make_key_pair

    question = tr(lang, "records.passphrase")
    secret = click.prompt(question, hide_input=True, confirmation_prompt=True, err=True) if passphrase else ""
    private, public = make_key_pair(prefix, secret)
    _say(tr(lang, "records.private_key", path=private))
    _say(tr(lang, "records.public_key", path=public))


@click.command()
@click.argument("reference", metavar="RUN")
@click.option("--option", required=True, metavar="NAME", help="The candidate, or other option, to erase.")
@_lang
def erase(reference: str, option: str, lang: Lang | None) -> None:
    """Remove one candidate's files and words from a stored run, for good and without asking."""
    from decision_arena.records import erasure

    run, lang = _open(reference, lang)
    erased = erasure.erase(run, option)
    _say(tr(lang, "records.erased", files=erased.files, events=erased.events))
    for path in erased.outputs:
        _say(str(path))
    _section(lang, "records.still_shared", erased.shared)
    _section(lang, "records.still_exported", erased.leftovers)
    _section(lang, "records.still_kept", erased.kept)
    _section(lang, "records.still_in_runs", erased.other_runs)
    _say(tr(lang, "records.still_elsewhere"))


@click.command()
@click.option("--search", default="", metavar="TEXT", help="Words of a topic, option, verdict or signer.")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
@click.option("--lang", type=click.Choice(["zh", "en"]), help="Language of verdicts.  [default: each run's]")
def runs(search: str, as_json: bool, lang: Lang | None) -> None:
    """List stored runs, newest first."""
    from decision_arena.records.home import home
    from decision_arena.records.listing import describe, list_runs

    found = list_runs(search)
    if as_json:
        _json([summary.model_dump(mode="json") for summary in found])
        return
    for summary in found:
        _say(describe(summary, lang or summary.lang))
    if not found:
        lang = lang or (language_of(search) if search else system_language())
        _say(tr(lang, "records.no_match" if search else "records.no_runs", home=home()), err=True)


def _open(reference: str, lang: Lang | None) -> tuple["StoredRun", Lang]:
    from decision_arena.records.home import find_run

    run = find_run(reference)
    lang = click.get_current_context().meta["lang"] = lang or run.lang()  # also for a refusal
    return run, lang


def _section(lang: Lang, title: str, items: Sequence[object]) -> None:
    if items:
        _say(tr(lang, title))
    for item in items:
        _say(f"  - {item.to(lang) if isinstance(item, Words) else item}")


def _say(line: str, err: bool = False) -> None:
    """On one line, so that a name in a checked file cannot pose as a finding of ours."""
    click.echo(printable(line).replace("\n", " "), err=err)


def _json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))


COMMANDS = [verify, export, sign, keygen, erase, runs]
