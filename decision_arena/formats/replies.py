"""What the replies of every format are made of. Nothing here is trusted until code has checked it."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from decision_arena.domain.debate import Stance

_SPELLINGS = {"采纳": "adopt", "待议": "defer", "否决": "reject", "高": "high", "中": "medium", "低": "low"}
_SPELLINGS |= {"支持": "support", "反对": "oppose", "中立": "neutral", "≤": "<=", "≥": ">=", "==": "="}


def _standard(word: Any) -> Any:
    return _SPELLINGS.get(word.strip(), word.strip().casefold()) if isinstance(word, str) else word


Lenient = BeforeValidator(_standard)
Said = Annotated[str, Field(min_length=1)]


class Reply(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, content: Any) -> Any:
        return {k: v for k, v in content.items() if v is not None} if isinstance(content, dict) else content


class Quote(Reply):
    at: str = ""
    text: str


class Quoted(Reply):
    text: Said
    quotes: list[Quote] = []


class PointReply(Quoted):
    stance: Annotated[Stance, Lenient] = "neutral"
    answers: str | None = None
