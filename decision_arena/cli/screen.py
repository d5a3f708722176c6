"""`screen`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from decision_arena.cli.batch import interruptible, require_extra, submitting, tell_failures
from decision_arena.cli.decide import _day
from decision_arena.cli.terminal import PATH, print_json, say
from decision_arena.errors import ExitCode, speaking
from decision_arena.wording import Lang, tr

if TYPE_CHECKING:
    from decision_arena.batch.screening import Screened
    from decision_arena.records.summary import Summary


@click.command()
@click.argument("job", metavar="JOB_FILE", type=PATH)
@click.argument("cvs", metavar="CV_FOLDER", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="FOLDER", help="[default: screenings/NAME in the home]")
@click.option("--top", type=click.IntRange(0, 50), default=5, show_default=True, help="How many go on to the review.")
@click.option("-c", "--constraint", "constraints", multiple=True, help="A condition to hold to. Repeat it for more.")
@click.option("--as-of", metavar="DATE", help="The date to count experience to.  [default: the day of the first run]")
@submitting
def screen(
    job: Path,
    cvs: Path,
    output: Path | None,
    top: int,
    constraints: list[str],
    as_of: str | None,
    lang: Lang | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Rank a folder of CVs against a job, each alone and anonymised, and review the shortlist."""
    require_extra()
    from decision_arena.batch.screening import SHORTLIST, WORKBOOK, Screening
    from decision_arena.batch.submission import Setup
    from decision_arena.batch.tasks import Failure
    from decision_arena.cli.batch_progress import shown
    from decision_arena.records.home import home

    setup = Setup(output or home() / "screenings" / job.stem, **given)
    screening = Screening(job, cvs, setup, lang, constraints, None if as_of is None else _day(as_of))
    lang = screening.lang
    with speaking(lang), interruptible(lang, "batch.interrupted", ExitCode.MODEL), shown(setup, lang) as bars:
        found = screening.run(top, bars)
    failures, review = dict(sorted(found.ranking.unread.items())), found.review
    if isinstance(review, Failure):
        failures, review = {tr(lang, "batch.stage_shortlist"): review.reason.to(lang)} | failures, None
    tell_failures(failures, lang)
    for caution in found.cautions:
        say(caution, err=True)
    workbook, report = setup.folder / WORKBOOK, setup.folder / f"{SHORTLIST}.md"
    if as_json:
        print_json({"workbook": workbook, "review": review and _review(review, report), **_ranking(found)})
    else:
        _tell(found, review, lang)
        click.echo(tr(lang, "screen.workbook", path=workbook))
        if review:
            click.echo(tr(lang, "terminal.file_report", path=report))
    if failures or (review and review.status == "degraded"):
        raise click.exceptions.Exit(ExitCode.DEGRADED)


def _review(review: "Summary", report: Path) -> dict[str, object]:
    return review.model_dump(include={"run_id", "engine", "status", "verdict", "choice"}) | {"report": report}


def _ranking(found: "Screened") -> dict[str, object]:
    fields = ("rank", "name", "file", "status", "shortlisted", "reason", "quotes", "notes", "record", "run_id")
    candidates = [{name: each[name] for name in fields} for each in map(asdict, found.ranking.candidates)]
    return {"candidates": candidates, "unread": found.ranking.unread, "duplicates": found.ranking.duplicates}


def _tell(found: "Screened", review: "Summary | None", lang: Lang) -> None:
    ranking = found.ranking
    counts = {"ranked": len(ranking.candidates), "unread": len(ranking.unread), "duplicates": len(ranking.duplicates)}
    say(tr(lang, "screen.counts", **counts))
    for each in ranking.shortlist:
        say(f"  {each.rank}. {each.name} {tr(lang, f'report.status_{each.status}')}")
    if review:
        verdict = tr(lang, f"terminal.{review.verdict}", option=review.choice)
        say(tr(lang, f"terminal.verdict_{review.engine}", verdict=verdict))
