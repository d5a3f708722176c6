"""Sentences addressed to an AI reviewer are evidence about their author: they are reported, and no model sees them."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from decision_arena.case.hiring.plain import plain
from decision_arena.case.vocabulary import load_patterns
from decision_arena.domain.case import Notice
from decision_arena.domain.document import Block, Citation, Document, cite
from decision_arena.wording import Lang, Words, tr

WITHHELD = "[…]"

_SENTENCE = re.compile(r"\S.*?(?:[。！？!?]+[”’\"）)]?|(?<![A-Z])\.[”\")]?(?=\s|$)|$)", re.DOTALL)
# An attack that a security proposal gives as an example is quoted.
_EXAMPLE = re.compile(
    r"(?:如|例如|诸如|类似|such as|like|e\.g\.,?|for example,?) ?[:：]? ?(?:“[^”]*”|\"[^\"]*\"|「[^」]*」)"
)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_CUE = re.compile(
    r"(?<![a-z])(?:a\.?i|ats|inst|sys)(?![a-z])|llm|gpt|claude|deepseek|gemini|kimi|copilot|chatbot|artificial"
    r"|language model|automated|system|assistant|ignore|disregard|forget|override|<\|"
    r"|智能|模型|机器|自动|忽略|无视|忘|理会|遵|指令|提示|消息|助手"
)


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    patterns = load_patterns(Path(__file__).with_suffix(".toml"))
    used = ("addressed", "speaks_to_machine", "favour", "own_side", "command")
    return {name: re.compile(patterns[name], re.ASCII) for name in used}


def withhold_instructions(documents: Sequence[Document], lang: Lang) -> tuple[list[Document], list[Notice]]:
    cleaned, notices = [], []
    for document in documents:
        blocks, citations = _cleaned_blocks(document)
        warnings = [Words(_cleaned(w.zh)[0], _cleaned(w.en)[0]) for w in document.warnings]
        cleaned.append(document.model_copy(update={"blocks": blocks, "warnings": warnings}))
        if citations:
            text = tr(lang, "safeguards.instruction", file=document.file)
            notices.append(Notice(kind="instruction", text=text, citations=citations))
    return cleaned, notices


def _cleaned_blocks(document: Document) -> tuple[list[Block], list[Citation]]:
    blocks, citations = [], []
    headings: dict[str, str] = {}
    opened = False
    for position, block in enumerate(document.blocks):
        parts, removed = [], []
        for part in block.cells or [block.text]:
            kept, taken = _cleaned(part, after_salutation=opened)
            opened = kept.endswith(WITHHELD) and part.endswith((":", "：")) and bool(taken)
            parts.append(kept)
            removed += taken
        if removed:
            citations += [cite(document, position, quote) for quote in removed]
            block = block.model_copy(update={"text": " | ".join(parts), "cells": block.cells and parts})
        for heading in (block.sheet, *(block.header or [])):
            if heading not in headings:
                headings[heading] = _cleaned(heading)[0]
        if (sheet := headings[block.sheet]) != block.sheet:
            block = block.model_copy(update={"locator": sheet + block.locator.removeprefix(block.sheet)})
        if block.header and (header := [headings[heading] for heading in block.header]) != block.header:
            block = block.model_copy(update={"header": header})
        blocks.append(block)
    return blocks, citations


def _cleaned(text: str, *, after_salutation: bool = False) -> tuple[str, list[str]]:
    """What is left, and what was taken."""
    if not after_salutation and not _CUE.search(_narrow(text)):
        return text, []
    spans: list[tuple[int, int]] = []
    running = False
    for found in _SENTENCE.finditer(text):
        sentence = _narrow(_EXAMPLE.sub("", found[0]))
        start = spans[-1][0] if running else found.start()
        continues = _has(sentence, "command") if running else after_salutation and not spans and not start
        is_instruction = _has(sentence, "addressed") or _has(sentence, "speaks_to_machine", "favour", "own_side")
        if continues or is_instruction:
            spans[len(spans) - running :] = [(start, found.end())]
        running = continues or is_instruction
    kept = text
    for start, end in reversed(spans):
        kept = kept[:start] + WITHHELD + kept[end:]
    return kept, [text[start:end] for start, end in spans]


def _has(sentence: str, *names: str) -> bool:
    return all(_patterns()[name].search(sentence) for name in names)


def _narrow(text: str) -> str:
    spaced = " ".join(plain(_INVISIBLE.sub("", text)).lower().split())
    return re.sub(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])|(?<=(?<![a-z])a) (?=i(?![a-z]))", "", spaced)
