"""Finds people's names in text, in time that does not grow with the number of people."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from decision_arena.case.hiring.details import EN_TITLE, ZH_TITLE
from decision_arena.case.hiring.plain import HAN, plain
from decision_arena.case.names import pattern

Key = tuple[str, ...]

_WORD = r"[A-Za-z\u00c0-\u052f]+"
_TOKEN = re.compile(rf"{HAN}|{_WORD}")
_NEXT = re.compile(rf"[ \n·•・]{{0,2}}({HAN})|(?:\s{{1,2}}|[_.'-]|, ?|(?<![A-Za-z]{{2}})\. )({_WORD})")
_ZH_ADDRESS = re.compile(
    rf" ?{re.escape(ZH_TITLE)}|同学|同志|老师|博士|经理|某某?|[工总](?![程作资艺厂地业具时期人结体计监部经额共分])"
)
_ZH_OPENING = re.compile(
    r"(?:^|[^\u3400-\u9fff]|[和与及对给让由向同比但而是叫请问]|认为|觉得|推荐|录用|建议|感谢|相比|[优高低强弱]于)$"
)
_SMALL_THING = re.compile("[时区米麦]|程序|范围|金额|项目|高层|[平尺]台|成本|周期|单元|房")
_IN_SENTENCE = re.compile(r"\b(?!in |of |by |since |from |until |the |an? )[a-z]+,? $")
_ACTS = re.compile(r"'s |:| (?:said|gave|spoke|told|knew|led|did|[a-z]{3,}ed) (?!by\b)")
_EN_TITLE = re.compile(rf"(?:{re.escape(EN_TITLE)}|\b(?:Dr|Prof)\.?) $")
_CAPITAL_BEFORE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+ $|& $")
_CAPITAL_AFTER = re.compile(r" (?:& )?[A-Z][a-z]")


@dataclass(frozen=True)
class Found:
    start: int
    end: int
    person: int | None
    """None where the name could be any of several people's."""


@dataclass
class Context:
    """What one document has shown so far, which settles whose a shared name or surname is."""

    owner: int | None = None
    named: dict[int, int] = field(default_factory=dict)
    """When each person was last named in full."""
    clock: int = 0


def key_of(name: str) -> Key:
    return tuple(token.casefold() for token in _TOKEN.findall(plain(name)))


def full_forms(name: str) -> set[Key]:
    """`Jane Ann Doe` is also `Doe, Jane`, `Jane Doe`, `Jane A. Doe` and `JaneDoe`."""
    key = key_of(name)
    if len(key) < 2 or re.match(HAN, key[0]):
        return {key}
    words = [key_of(word) for word in re.split(r"[\s,]+", name) if key_of(word)]
    first, last = words[0], words[-1]
    initials = tuple(word[0][0] for word in words[1:-1])
    return {key, first + last, last + first, last + key[: -len(last)], first + initials + last, ("".join(key),)} - {()}


def _short_forms(name: str) -> Iterator[tuple[Key, str]]:
    narrow = plain(name)
    if not re.match(HAN, narrow):
        words = [key_of(word) for word in re.split(r"[\s,]+", narrow) if key_of(word)]
        yield from ((word, "word") for word in words if len(words) > 1 and len("".join(word)) > 1)
        if len(words) > 1:
            yield (words[0][0][0], *words[-1]), "initial"
            yield (*words[-1], words[0][0][0]), "initial_last"
    elif re.search("[·•・]", narrow):
        yield from ((key_of(part), "given") for part in re.split("[·•・]", narrow) if len(part) > 1)
    else:
        surname = pattern("surname").match(narrow)
        split = surname.end() if surname and surname.end() < len(narrow) else 1
        yield key_of(narrow[:split]), "surname"
        if len(narrow) - split > 1:
            yield key_of(narrow[split:]), "given"


class Matcher:
    def __init__(self, people: Sequence[Sequence[str]]) -> None:
        """Each person is a list of spellings, and is known by position."""
        self._forms: dict[Key, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        for person, spellings in enumerate(people):
            for spelling in filter(key_of, spellings):
                for key in full_forms(spelling):
                    self._forms[key]["full"].add(person)
                for key, kind in _short_forms(spelling):
                    self._forms[key][kind].add(person)
        self._prefixes = {key[:length] for key in self._forms for length in range(1, len(key) + 1)}
        firsts = "".join(sorted({key[0] for key in self._forms if key and re.match(HAN, key[0])}))
        self._starts = re.compile(f"[{firsts}]|{_WORD}" if firsts else _WORD)

    def find(self, text: str, context: Context) -> list[Found]:
        narrow = plain(text)
        found: list[Found] = []
        for first in self._starts.finditer(narrow):
            done = found[-1].end if found else 0
            if first.start() >= done and (first[0].casefold(),) in self._prefixes:
                hit = self._longest(narrow, first, context)
                if hit and hit.start >= done:
                    found.append(hit)
        return found

    def _longest(self, text: str, first: re.Match[str], context: Context) -> Found | None:
        key: Key = (first[0].casefold(),)
        steps = [(key, first.end())]
        while (step := _NEXT.match(text, steps[-1][1])) and (key := (*key, (step[1] or step[2]).casefold())):
            if key not in self._prefixes:
                break
            steps.append((key, step.end()))
        for key, end in reversed(steps):
            for kind, people in sorted(self._forms.get(key, {}).items()):
                in_rival_file = kind != "full" and context.owner is not None and context.owner not in people
                if not in_rival_file and (span := _span(kind, text, first.start(), end)):
                    return Found(*span, _whose(people, context, in_full=kind == "full"))
        return None


def _whose(people: set[int], context: Context, *, in_full: bool) -> int | None:
    if context.owner in people:
        return context.owner
    if len(people) > 1:
        named = [
            person for person in min(people, context.named, key=len) if person in people and person in context.named
        ]
        return max(named, key=context.named.__getitem__, default=None)
    [person] = people
    if in_full:
        context.clock += 1
        context.named[person] = context.clock
    return person


def _span(kind: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    """The name with its title, if what surrounds it shows that it is a name."""
    before, name = text[max(start - 24, 0) : start], text[start:end]
    if re.match(HAN, name):
        return _chinese_span(kind, text, start, end)
    title = _EN_TITLE.search(before)
    span = (start - len(title[0]) if title and EN_TITLE in title[0] else start), end
    everyday = all(pattern("everyday").fullmatch(word) for word in _TOKEN.findall(name))
    if kind == "full":
        return span if name[0].isupper() or not everyday else None
    if not (name[0].isupper() and name.split()[-1][0].isupper()) or pattern("particle").fullmatch(name):
        return None
    if kind == "initial_last":
        # In `Lee, A report` and `Lee, I think` the letter is a word.
        return None if re.match(r"['-]| [a-z]", text[end:]) else span
    if title or kind == "initial" or name == text.strip():
        return span
    if _CAPITAL_BEFORE.search(before) or _CAPITAL_AFTER.match(text, end):
        return None
    in_sentence = _IN_SENTENCE.search(before) and not re.match(r",? \d", text[end : end + 3])
    return (
        span
        if not everyday or (in_sentence and not pattern("proper").fullmatch(name)) or _ACTS.match(text, end)
        else None
    )


def _chinese_span(kind: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    before, address = text[max(start - 4, 0) : start], _ZH_ADDRESS.match(text, end)
    titled = address is not None and ZH_TITLE in address[0]
    stop = address.end() if address and titled else end
    opens = _ZH_OPENING.search(before) is not None
    if kind == "full":
        in_word = pattern("everyday").fullmatch(text, start, end) and not opens and re.match(HAN, text[end : end + 1])
        return None if in_word else (start, stop)
    if kind == "surname":
        if address and (titled or opens):
            return start, address.end()
        familiar = (
            before[-1:] in ("小", "老") and _ZH_OPENING.search(before[:-1]) and not _SMALL_THING.match(text, start)
        )
        return (start - 1, end) if familiar else None
    everyday = pattern("everyday").fullmatch(text, start, end) or pattern("organisation").match(text, end)
    return (start, stop) if titled or text[start:end] == text.strip() or (opens and not everyday) else None
