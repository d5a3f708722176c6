"""What each role of a tournament returns."""

from pydantic import Field

from decision_arena.formats.replies import Reply, Said


class Note(Reply):
    text: Said


class Drafts(Reply):
    drafts: dict[str, Said]
    """By stage."""


class Spoken(Reply):
    thought: Said
    speech: Said
    last: bool = False
    """An asker has no further question."""


class Score(Reply):
    comment: Said
    score: float = Field(ge=0, le=10)


class Objection(Reply):
    attack: Said
    reply: Said


class Lessons(Reply):
    methods: list[Said] = Field(min_length=1)
    weaknesses: list[Said] = Field(min_length=1)
    advice: list[Said] = Field(min_length=1)
    replies: list[Objection] = Field(min_length=1)


class Review(Lessons):
    analysis: Said
    summary: Said


class Pack(Lessons, Drafts):
    pass
