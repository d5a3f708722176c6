"""The files that lie beside a tournament's report: a ZIP per match, their index, the summary and the pack."""

import io
from collections.abc import Sequence
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from decision_arena.domain.tournament import ON_THE_FLOOR, SIDES, Match, outcome_text
from decision_arena.reports.layout import Block, Line, bullets
from decision_arena.reports.markdown import markdown
from decision_arena.reports.meeting import Minutes
from decision_arena.reports.tournament import Papers
from decision_arena.reports.word import word_file
from decision_arena.wording import Lang, tr


def file_names(lang: Lang, matches: int) -> list[str]:
    """Every name that `tournament_files` may give."""
    twice = [
        tr(lang, f"tournament.file_{name}") + suffix for name in ("summary", "pack") for suffix in (".md", ".docx")
    ]
    archives = [tr(lang, "tournament.file_match", number=number) for number in range(1, matches + 1)]
    return [*archives, tr(lang, "tournament.file_index"), *twice]


def tournament_files(minutes: Minutes) -> dict[str, bytes]:
    """By name. No name holds a user's or a model's words."""
    papers, started = Papers(minutes), minutes.history.events[0].at
    files = {papers.say("file_match", number=m.number): _zipped(_pages(papers, m), started) for m in papers.matches}
    index = papers.titled(papers.say("index"), [*map(Line, papers.standing()), papers.results(list(files))])
    files[papers.say("file_index")] = markdown(index).encode()
    twice = {"file_summary": papers.summary()}
    if papers.rules.training_side and papers.matches:
        twice["file_pack"] = papers.pack(papers.rules.training_side)
    for name, paper in twice.items():
        files[f"{papers.say(name)}.md"] = markdown(paper).encode()
        files[f"{papers.say(name)}.docx"] = word_file(paper, started)
    return files


def _pages(papers: Papers, match: Match) -> dict[str, str]:
    say, said, number = papers.say, papers.season.said, match.number
    pages: dict[str, Sequence[Block]] = {
        say("page_comment"): papers.spoken(said(number, "comment")),
        say("page_scoreboard"): papers.scoreboard(match),
        say("page_transcript"): papers.spoken(said(number, *ON_THE_FLOOR)),
    }
    for side in SIDES:
        own = {
            "drafts": papers.spoken(said(number, "draft", side=side)),
            "discussion": papers.spoken(said(number, "discussion", side=side)),
            "speeches": papers.spoken(said(number, *ON_THE_FLOOR, side=side)),
            "thoughts": papers.spoken(said(number, "thought", side=side)),
            "analysis": list(map(papers.lesson, said(number, "analysis", "methods", "weaknesses", side=side))),
            "summary": list(map(papers.lesson, said(number, "summary", "advice", "replies", side=side))),
        }
        pages |= {f"{say(f'folder_{side}')}/{say(f'page_{name}')}": blocks for name, blocks in own.items()}
    for judge in range(1, papers.rules.judges + 1):
        records = [each for each in said(number, "score") if each.seat == f"judge-{judge}"]
        pages[say("page_judge", number=judge)] = papers.spoken(records)
    readme: Sequence[Block] = [
        Line(outcome_text(papers.lang, match)),
        Line(say("readme")),
        bullets(f"{name}.md" for name in pages),
    ]
    texts = {}
    for name, blocks in {"README": readme, **pages}.items():
        title = say("in_match", number=number, what=name.replace("/", " · "))
        texts[f"{name}.md"] = markdown(papers.titled(title, blocks or [Line(say("empty"))]))
    return texts


def _zipped(texts: dict[str, str], started: str) -> bytes:
    """`zipfile` flags a name that is not ASCII as UTF-8, which Windows needs. A fixed date gives a fixed hash."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, text in texts.items():
            member = ZipInfo(name, datetime.fromisoformat(started).timetuple()[:6])
            member.external_attr = 0o100644 << 16
            archive.writestr(member, text, ZIP_DEFLATED)
    return content.getvalue()
