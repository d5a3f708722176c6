"""Finds and reads the personas that a user names. No other file is opened, and no link in one is followed."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from decision_arena.causes import cause_of
from decision_arena.documents.plain import text_of
from decision_arena.domain.forum import Persona
from decision_arena.domain.text import fold, one_line, printable
from decision_arena.errors import InputError, UsageError
from decision_arena.formats.forum.credentials import line_with_secret
from decision_arena.wording import Lang, tr

SHIPPED = Path(__file__).parents[2] / "personas"
MOST_PERSONAS = 8
MOST_BYTES = 200_000

_SUFFIXES = (".md", ".markdown", ".txt")
_FRONT_MATTER = re.compile(r"\A\s*---\n(.*?)\n---\n", re.DOTALL)
_VIEWS = re.compile(r"view|belief|principle|观点|主张|信念|原则|立场", re.IGNORECASE)
_VOICE = re.compile(r"voice|style|tone|expression|语气|风格|表达|口吻", re.IGNORECASE)
_NAME_LENGTH, _LINE_LENGTH, _MOST_VIEWS = 40, 300, 30


def find_personas(named: Sequence[str], lang: Lang) -> list[Path]:
    try:
        paths = [path for name in named for path in _files_of(name, lang)]
    except OSError as error:
        raise InputError("forum.unreadable", file=error.filename, reason=cause_of(error)) from None
    if not 2 <= len(paths) <= MOST_PERSONAS:
        raise UsageError("forum.how_many", count=len(paths), most=MOST_PERSONAS)
    resolved = [path.resolve() for path in paths]
    if twice := next((path for path in resolved if resolved.count(path) > 1), None):
        raise UsageError("forum.given_twice", file=twice)
    return paths


def read_personas(paths: Sequence[Path], lang: Lang) -> list[Persona]:
    """Where names clash, with each other or with an official's, the files' names tell them apart."""
    personas = [read_persona(path) for path in paths]
    officials = [tr(lang, f"forum.{name}") for name in ("moderator", "technical", "devil", "analyst")]
    for suffixes in ([_stem(path) for path in paths], list(range(1, len(paths) + 1))):
        taken = [fold(name) for name in (*officials, *(persona.name for persona in personas))]
        personas = [
            p.model_copy(update={"name": f"{p.name} ({suffix})"}) if taken.count(fold(p.name)) > 1 else p
            for p, suffix in zip(personas, suffixes, strict=True)
        ]
    return personas


def read_persona(path: Path) -> Persona:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise UsageError("forum.too_large", file=path, limit=MOST_BYTES // 1000)
        text = printable(text_of(path))
    except OSError as error:
        raise InputError("forum.unreadable", file=path, reason=cause_of(error)) from None
    except InputError as error:
        raise InputError("forum.unreadable", file=path, reason=error.words) from None
    if line := line_with_secret(text):
        raise UsageError("forum.holds_secret", file=path, line=line)
    front = _FRONT_MATTER.match(text + "\n")
    head, body = (front[1], text[front.end() :]) if front else ("", text)
    passages = list(_passages(body))
    statements = [(heading, line[:_LINE_LENGTH]) for tag, heading, line in passages if tag == "p"]
    about = _field(head, "description") or next((line for _, line in statements), "")
    if not about:
        raise InputError("forum.empty", file=path)
    title = next((line for tag, _, line in passages if tag == "h1"), "")
    ranked = sorted(statements, key=lambda each: not _VIEWS.search(each[0]))
    views = [line for heading, line in ranked if not _VOICE.search(heading) and line != about] or [about]
    return Persona(
        name=_name(_field(head, "name"), title, path),
        file=f"{path.absolute().parent.name}/{path.name}" if _is_skill(path) else path.name,
        text=text.strip(),
        about=about[:_LINE_LENGTH],
        views=list(dict.fromkeys(views))[:_MOST_VIEWS],
    )


def shipped(lang: Lang) -> list[Path]:
    return sorted((SHIPPED / lang).glob("*.md"))


def _files_of(name: str, lang: Lang) -> list[Path]:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (`Path` raises on an unknown user)
    if not name.strip() or not path.exists():
        path = _by_name(name, lang)
    if path.is_dir():
        return _in_folder(path)
    if not path.is_file() or path.suffix.casefold() not in _SUFFIXES:
        raise InputError("forum.not_markdown", file=path)
    return [path]


def _by_name(name: str, lang: Lang) -> Path:
    folder = Path(os.path.expanduser(os.environ.get("SKILLS_DIR", "")))  # noqa: PTH111
    entries = sorted(folder.iterdir()) if os.environ.get("SKILLS_DIR") and folder.is_dir() else []
    for path in (*entries, *shipped(lang)):
        stems = [path.name] if path.is_dir() else [path.name, path.stem] if path.suffix.casefold() in _SUFFIXES else []
        if fold(name) in map(fold, stems):
            return path
    for path in (*shipped("zh"), *shipped("en")):
        if fold(name) == fold(read_persona(path).name):
            return path
    raise InputError("forum.no_such_persona", name=name, known=", ".join(path.stem for path in shipped(lang)))


def _in_folder(folder: Path) -> list[Path]:
    """A folder with a SKILL.md is one persona. Any other holds one in each Markdown file and each such folder."""
    entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    files = [path for path in entries if _is_skill(path)]
    if not files:
        files = [path for path in entries if path.suffix.casefold() in _SUFFIXES[:2] and fold(path.stem) != "readme"]
        files += [path for inner in entries if inner.is_dir() for path in inner.iterdir() if _is_skill(path)]
    if outside := next((path for path in files if not path.resolve().is_relative_to(folder.resolve())), None):
        raise UsageError("forum.leads_outside", file=outside)
    if not (files := [path for path in files if path.is_file()]):
        raise InputError("forum.no_markdown", folder=folder)
    return files


def _is_skill(path: Path) -> bool:
    return path.name.casefold() == "skill.md"


def _stem(path: Path) -> str:
    return one_line(path.absolute().parent.name if _is_skill(path) else path.stem)


def _name(declared: str, title: str, path: Path) -> str:
    """A skill's declared name is often an identifier, and its title the name followed by a subtitle."""
    title = re.split(r" [·—–-] |[|｜]", title)[0].strip()
    declared = declared.partition("|")[0].strip()
    is_identifier = re.fullmatch(r"[a-z0-9_-]*", declared)
    return ((title or declared if is_identifier else declared) or _stem(path))[:_NAME_LENGTH].strip()


def _field(front_matter: str, key: str) -> str:
    found = re.search(rf"^{key}:[ \t]*(?:[|>][+-]?)?(.*(?:\n[ \t]+.*)*)", front_matter, re.MULTILINE | re.IGNORECASE)
    return one_line(found[1]).strip("\"'") if found else ""


def _passages(markdown: str) -> Iterator[tuple[str, str, str]]:
    """Each heading and paragraph as plain text, after its tag and the heading that it stands under."""
    tokens, heading = MarkdownIt().parse(markdown), ""
    for opener, token in pairwise(tokens):
        parts = [" " if c.type == "softbreak" else c.content for c in token.children or [] if c.type != "html_inline"]
        if token.type == "inline" and (line := one_line("".join(parts))):
            heading = heading if opener.tag == "p" else line
            yield opener.tag, heading, line
