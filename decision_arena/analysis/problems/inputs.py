"""Reads a JSON file of numbers exactly, and names the field at fault."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from math import lcm
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, PlainValidator, ValidationError

from decision_arena.causes import cause_of, fault_of
from decision_arena.documents.plain import text_of
from decision_arena.errors import InputError, UsageError
from decision_arena.wording import words

MOST_BYTES = 2_000_000
MOST_DEPTH = 210
LARGEST, FINEST = 10**15, 10**30

_NUMBER = re.compile(r"([+-]?(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:[eE][+-]?\d{1,2})?)(?: ?(%)|/([1-9]\d{0,8}))?")
_FAULTS = {"missing": "missing", "extra_forbidden": "unknown_field", "list_type": "not_list", "tuple_type": "not_list"}
_FAULTS |= {"dict_type": "not_object", "model_type": "not_object", "too_long": "too_many", "too_short": "too_few"}
_FAULTS |= {"literal_error": "not_one_of"}

Solution = dict[str, Any]
Shape = TypeVar("Shape", bound=BaseModel)


def refusal(key: str, /, **values: object) -> ValueError:
    """For a validator to raise, so that the field's place is added."""
    return ValueError(words(f"analysis.{key}", **values))


def _spelled(text: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip().replace("−", "-"))


def _number(given: object) -> Fraction:
    """A decimal is taken as written, so 0.9 is 9/10. "1/3" and "15%" are numbers too."""
    found = _spelled(str(given))
    if found is None:
        raise refusal("not_number")
    number = Fraction(found[1]) / (100 if found[2] else int(found[3] or 1))
    if abs(number) > LARGEST or number.denominator > FINEST:
        raise refusal("number_size")
    return number


def between(low: float, high: float, brackets: str = "[]") -> AfterValidator:
    def check(number: Fraction) -> Fraction:
        least, most = Fraction(str(low)), Fraction(str(high))
        is_excluded = (number == least and "(" in brackets) or (number == most and ")" in brackets)
        if is_excluded or not least <= number <= most:
            raise refusal("out_of_range", range=f"{brackets[0]}{low:g}, {high:g}{brackets[1]}")
        return number

    return AfterValidator(check)


Number = Annotated[Fraction, PlainValidator(_number)]
Chance = Annotated[Number, between(0, 1)]
Positive = Annotated[Number, between(0, LARGEST, "(]")]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)


class Problem(Part):
    exact: ClassVar[bool] = True

    def solve(self) -> Solution:
        raise NotImplementedError


def require(holds: object, key: str, /, **values: object) -> None:
    if not holds:
        raise UsageError(f"analysis.{key}", **values)


def whole(chances: Collection[Fraction], field: str) -> list[Fraction]:
    """Probabilities that sum to 1. Thirds that a program wrote as 0.3333333333333333 are made to."""
    total = sum(chances, Fraction(0))
    require(abs(total - 1) < 1e-12, "sum_not_one", field=field, total=float(total))
    return [chance / total for chance in chances]


def require_keys(given: Collection[str], wanted: Collection[str], field: str) -> None:
    require(set(given) == set(wanted), "other_keys", field=field, wanted=", ".join(wanted))


def parsed(shape: type[Shape], content: Mapping[str, Any]) -> Shape:
    try:
        return shape.model_validate(content)
    except ValidationError as error:
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        context = fault.get("ctx", {})
        cause = context["error"].args[0] if "error" in context else fault_of(fault)
        if fault["type"] in _FAULTS:
            cause = words(f"analysis.{_FAULTS[fault['type']]}", **context)
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])
        raise UsageError("analysis.wrong_field", field=place.removeprefix(".")[-200:], cause=cause) from None


def read_json(path: Path) -> dict[str, Any]:
    try:
        require(path.stat().st_size <= MOST_BYTES, "file_too_large", file=path, limit=MOST_BYTES // 10**6)
        if not path.is_file():
            raise InputError("analysis.not_a_file")
        content = json.loads(text_of(path), object_pairs_hook=_without_repeats)
    except OSError as error:
        raise InputError("analysis.unreadable", file=path, reason=cause_of(error)) from None
    except InputError as error:
        raise InputError("analysis.unreadable", file=path, reason=error.words) from None
    except ValueError as error:
        raise UsageError("settings.not_json", file=path, cause=cause_of(error)) from None
    except RecursionError:
        raise UsageError("analysis.too_deep", limit=MOST_DEPTH) from None
    if not isinstance(content, dict):
        raise UsageError("settings.not_object", file=path)
    _check_size(content)
    return content


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        require(count == 1, "twice", name=key)
    return dict(pairs)


def _check_size(content: object) -> None:
    """Exact sums grow with the common denominator, so unrelated fractions must not pile up."""
    level, denominator = [content], 1
    for _ in range(MOST_DEPTH):
        for text in {each for each in level if isinstance(each, str)}:
            if (found := _spelled(text)) and found[3]:
                denominator = lcm(denominator, int(found[3]))
            require(denominator <= FINEST, "denominators")
        nested = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [inner for each in nested for inner in each]
    require(not level, "too_deep", limit=MOST_DEPTH)
