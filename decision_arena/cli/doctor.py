"""`decision-arena doctor`: checks the set-up and says what to fix."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from decision_arena.errors import ExitCode, UsageError
from decision_arena.wording import Lang, system_language, tr, words

if TYPE_CHECKING:
    from decision_arena.models.diagnosis import Check


@click.command()
@click.option("--config", metavar="FOLDER", type=click.Path(path_type=Path), help="A folder of your own settings.")
@click.option("--lang", type=click.Choice(["zh", "en"]), help="Language of the findings.  [default: the system's]")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def doctor(config: Path | None, lang: Lang | None, as_json: bool) -> None:
    """Check the settings, the model and the optional extras. Sends each model one short test request."""
    from decision_arena.domain.text import printable

    lang = lang or system_language()
    checks = [*_configuration(config), _home(), *_extras()]
    code = next((check.exit_code for check in checks if check.exit_code), ExitCode.OK)
    if as_json:
        found = [{"name": check.name, "status": check.status, "message": check.message.to(lang)} for check in checks]
        click.echo(json.dumps({"ok": not code, "checks": found}, ensure_ascii=False).encode("utf-8", "replace"))
    else:
        for check in checks:
            click.echo(printable(tr(lang, f"doctor.{check.status}", message=check.message)))
    raise click.exceptions.Exit(code)


def _configuration(config: Path | None) -> Iterator["Check"]:
    import asyncio

    from decision_arena.models.diagnosis import Check, check_models
    from decision_arena.models.profiles import load_profiles
    from decision_arena.models.speaker import is_configured
    from decision_arena.settings import load_settings, load_teams

    try:
        settings, teams = load_settings(config), load_teams(config)
        load_profiles(config)
        yield Check("settings", "ok", words("doctor.settings", folder=click.get_app_dir("decision-arena")))
        roles = [role for team in teams.teams.values() for role in team]
        if is_configured(settings) or any(role.base_url or role.command for role in roles):
            yield from asyncio.run(check_models(settings, roles, config))
        else:
            yield Check("model", "warning", words("doctor.offline"))
    except UsageError as error:
        yield Check("configuration", "failed", error.words, ExitCode.USAGE)


def _home() -> "Check":
    from decision_arena.models.diagnosis import Check
    from decision_arena.records.home import home

    folder = home()
    try:
        tempfile.TemporaryFile(dir=next(place for place in (folder, *folder.parents) if place.exists())).close()
    except (OSError, StopIteration):
        return Check("home", "failed", words("doctor.home_unwritable", folder=folder), ExitCode.USAGE)
    return Check("home", "ok", words("doctor.home", folder=folder))


def _extras() -> Iterator["Check"]:
    from decision_arena.documents import libreoffice, ocr
    from decision_arena.models.diagnosis import Check

    for name, present in (("ocr", ocr.is_installed()), ("libreoffice", libreoffice.find_program())):
        yield Check(name, "ok" if present else "warning", words(f"doctor.{name}" if present else f"doctor.no_{name}"))
